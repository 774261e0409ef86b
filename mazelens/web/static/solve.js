// The Solve mode: the answer, the hint slider and the downloads.

import { getFile } from "./api.js";
import { $, $$, enable, html, onPress, toast } from "./dom.js";
import { offerTarget } from "./dialogs.js";
import { pickStrand, strandWords, tipMarks } from "./lines.js";
import { answers, doubtRings } from "./marks.js";
import { showDoubts, showRule, showVerdict, withPictures } from "./panel.js";
import { maze, mazePath, remember, state } from "./state.js";

const MOST_NOTCHES = 100;
const KEPT_MS = 60_000;
const ENDINGS = {
  overlay: (file) => (file.type === "image/jpeg" ? ".solved.jpg" : ".solved.png"),
  svg: () => ".svg",
  json: () => ".maze.json",
};

const section = $("#solve");
const slider = $("#reveal-share");

const revealed = () => state.revealed[state.number];

export function show() {
  const { route, moves, steps, notes } = maze();
  $("#reveal").hidden = !route.length;
  slider.max = Math.max(1, steps ? moves : Math.min(moves ?? MOST_NOTCHES, MOST_NOTCHES));
  slider.value = Math.round(revealed() * slider.max);
  $("#notes").textContent = notes.join(" ");
  showRule(section);
  showDoubts(section);
  reveal();
}

export function tap(point) {
  if (!maze().strands) return offerTarget(point);
  pickStrand(point);
  reveal();
}

function reveal() {
  const words = revealedWords();
  $("#reveal-words").replaceChildren(...withPictures(words));
  slider.setAttribute("aria-valuetext", words);
  showVerdict(section);
  const steps = maze().strands ? strandWords() : (maze().steps ?? []).slice(0, slider.valueAsNumber);
  $("#moves").replaceChildren(...steps.map((step) => html("li", {}, withPictures(step))));
  $("#mode-layer").replaceChildren(...answers(), ...tipMarks(), ...doubtRings());
}

function revealedWords() {
  if (revealed() === 0) return "None of it";
  if (revealed() === 1) return "All of it";
  return maze().steps?.[slider.value - 1] ?? `${Math.round(100 * revealed())}%`;
}

async function download(button) {
  const what = button.dataset.download;
  const stem = state.draft.name.replace(/(\.maze)?\.\w+$/, "") || "maze";
  const page = state.draft.pages > 1 ? `-page-${state.draft.page}` : "";
  const chosen = state.draft.mazes.length > 1 ? `-maze-${state.number + 1}` : "";
  enable(button, false);
  try {
    const file = await getFile(mazePath(`downloads/${what}`));
    const href = URL.createObjectURL(file);
    html("a", { href, download: stem + page + chosen + ENDINGS[what](file) }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  } catch (error) {
    toast(error.message);
  }
  enable(button, true);
}

function slide(notches) {
  pickStrand(null);
  slider.valueAsNumber += notches;
  state.revealed[state.number] = slider.value / slider.max;
  remember();
  reveal();
}

slider.addEventListener("input", () => slide(0));
onPress($("#reveal-less"), () => slide(-1));
onPress($("#reveal-more"), () => slide(1));
for (const button of $$("[data-download]")) onPress(button, () => download(button));
