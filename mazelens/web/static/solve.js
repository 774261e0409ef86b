// The Solve mode: the answer, the hint slider and the downloads.

import { getFile } from "./api.js";
import { $, $$, enable, html, onPress, toast } from "./dom.js";
import { answers, doubtRings } from "./marks.js";
import { showDoubts, showRule, showVerdict, withPictures } from "./panel.js";
import { maze, sheetPath, state } from "./state.js";

const MOST_NOTCHES = 100;
const KEPT_MS = 60_000;
const ENDINGS = {
  overlay: (file) => (file.type === "image/jpeg" ? ".solved.jpg" : ".solved.png"),
  svg: () => ".svg",
  json: () => ".maze.json",
};

const section = $("#solve");
const slider = $("#reveal-share");

export function show() {
  const { route, moves, steps, notes } = maze();
  $("#reveal").hidden = !route.length;
  slider.max = Math.max(1, steps ? moves : Math.min(moves ?? MOST_NOTCHES, MOST_NOTCHES));
  slider.value = Math.round(state.revealed * slider.max);
  $("#notes").textContent = notes.join(" ");
  showRule(section);
  showDoubts(section);
  reveal();
}

function reveal() {
  const words = revealedWords();
  $("#reveal-words").replaceChildren(...withPictures(words));
  slider.setAttribute("aria-valuetext", words);
  showVerdict(section);
  $("#mode-layer").replaceChildren(...answers(), ...doubtRings());
}

function revealedWords() {
  if (state.revealed === 0) return "None of it";
  if (state.revealed === 1) return "All of it";
  return maze().steps?.[slider.value - 1] ?? `${Math.round(100 * state.revealed)}%`;
}

async function download(button) {
  const what = button.dataset.download;
  const stem = state.sheet.name.replace(/(\.maze)?\.\w+$/, "") || "maze";
  const page = state.sheet.pages > 1 ? `-page-${state.sheet.page}` : "";
  enable(button, false);
  try {
    const file = await getFile(`${sheetPath()}/downloads/${what}`);
    const href = URL.createObjectURL(file);
    html("a", { href, download: stem + page + ENDINGS[what](file) }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  } catch (error) {
    toast(error.message);
  }
  enable(button, true);
}

function slide(notches) {
  slider.valueAsNumber += notches;
  state.revealed = slider.value / slider.max;
  reveal();
}

slider.addEventListener("input", () => slide(0));
onPress($("#reveal-less"), () => slide(-1));
onPress($("#reveal-more"), () => slide(1));
for (const button of $$("[data-download]")) onPress(button, () => download(button));
