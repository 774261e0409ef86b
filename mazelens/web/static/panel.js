// The parts of the panel that several modes share: the verdict, the rule and the doubts.

import { $, counted, html } from "./dom.js";
import { fit, stage } from "./stage.js";
import { correct, events, isBusy, maze, state } from "./state.js";

const SOURCES = { given: "Your rule", caption: "Rule, from the caption", inferred: "Rule, worked out" };
const ROUND_A_DOUBT = 4; // corridors or cells

export function say(section, headline, detail, status = "") {
  $(".verdict", section).replaceChildren(
    html("h2", { "data-status": status }, headline),
    html("p", {}, detail),
  );
}

export function showVerdict(section) {
  const { status, title, summary, route } = maze();
  const blocked =
    status === "no-route" && maze().kind === "walls" ? " All that the start can reach is shaded." : "";
  const hidden = route.length && !state.revealed[state.number] ? " The route is hidden." : "";
  say(section, headline(maze()), `${title ? `${title}. ` : ""}${summary}.${blocked}${hidden}`, status);
}

function headline({ status, start, route, moves }) {
  if (!start) return "Where does it begin?";
  const extent = moves === null ? "" : counted(moves, "move");
  if (status === "solved") return extent ? `Solved in ${extent}` : "Solved";
  if (status === "no-route") return "There is no route";
  if (!route.length) return "Unsure: no route found";
  return extent ? `Unsure: best guess ${extent}` : "Unsure: this is a best guess";
}

/** Text with each picture's name, such as p1, replaced by the picture. */
export function withPictures(text) {
  const pictures = maze().pictures ?? {};
  return text
    .split(/\b(p\d+)\b/)
    .map((part) =>
      Object.hasOwn(pictures, part)
        ? html("img", { class: "picture", src: pictures[part], alt: part })
        : part,
    );
}

export function showRule(section) {
  const { rule } = maze();
  const parts = rule ? [html("b", {}, `${SOURCES[rule.source]}: `), ...withPictures(rule.text)] : [];
  $(".rule", section).replaceChildren(...parts);
}

export function showDoubts(section) {
  const list = $(".doubts", section);
  if (list.contains(document.activeElement)) stage.focus();
  list.replaceChildren(...ruleChange(), ...maze().doubts.map(doubtItem));
}

/** A rule that is worked out follows the cells, and must not change unseen. */
function ruleChange() {
  if (!state.formerRule) return [];
  const keep = () => correct({ type: "rule", words: state.formerRule });
  const notice = html(
    "p",
    { role: "alert" },
    html("b", {}, "The rule has changed: "),
    withPictures(maze().rule.text),
  );
  return [
    html(
      "li",
      {},
      notice,
      html("div", { class: "row" }, html("button", { click: keep }, "Keep the old rule")),
    ),
  ];
}

function doubtItem(doubt, index) {
  const showIt = { class: "number", "aria-label": `Show doubt ${index + 1}`, click: () => closeIn(doubt) };
  const buttons = doubt.remedies.map((remedy) =>
    html("button", { click: () => apply(remedy, doubt) }, withPictures(remedy.label)),
  );
  return html(
    "li",
    {},
    doubt.at ? [html("button", showIt, index + 1)] : [],
    html("p", {}, withPictures(doubt.message)),
    html("div", { class: "row" }, buttons),
  );
}

function apply({ correction, tool }, doubt) {
  // Doubts are settled by number, so a second press must not reach the one that takes this one's place.
  if (!maze().doubts.includes(doubt) || isBusy()) return;
  if (correction) return correct(correction);
  if (doubt.at && tool !== "ends") closeIn(doubt);
  events.dispatchEvent(new CustomEvent("tool", { detail: { tool, at: doubt.at } }));
}

function closeIn({ at: [x, y], radius }) {
  const reach = radius + ROUND_A_DOUBT * maze().unit;
  fit(
    [
      [x - reach, y - reach],
      [x + reach, y + reach],
    ],
    { isWhole: false },
  );
}
