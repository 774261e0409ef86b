// The Walk mode. The server lists the legal moves; this only shows them and picks the one that is meant.

import { post } from "./api.js";
import { $, counted, drawn, enable, html, icon, onPress, svg, toast } from "./dom.js";
import { angle, beginning, distance, distanceToPath, least, pathData, toward } from "./geometry.js";
import { COMPASS, EIGHTH, compassPoint } from "./keys.js";
import { player, trail } from "./marks.js";
import { say, showRule, withPictures } from "./panel.js";
import { closeUpOn, follow, screenPixel, stage } from "./stage.js";
import { inTurn, isBusy, isOpen, maze, mazePath, sheetPath } from "./state.js";

// In corridors or cells.
const SETTING_OFF = 1.1;
const ON_A_CELL = 0.7;
// In screen pixels.
const FINGER = 30;
const NARROWEST_WALKED = 7;
const SMALLEST_MARK = 20;

const section = $("#walk");
let walk = null; // as the server's walk_view gives it
let begunOn = null;
let picked = null; // among several moves that lie the same way
let lure = null; // the point that the player is making for

export function enter() {
  stage.dataset.cursor = "choose";
  // A correction gives a new view of the maze, and so a new walk.
  if (begunOn !== maze()) begin();
  if (maze().start) closeUpOn(walk?.here ?? maze().start, NARROWEST_WALKED);
}

export function show() {
  if (section.hidden) return;
  showRule(section);
  $("#walk-unsure").hidden = !maze().start || !maze().doubts.length;
  const marks = walk
    ? [trail(walk.taken), drawn(maze().ends), ...walk.options.map(optionMark), player(walk.here)]
    : [];
  $("#mode-layer").replaceChildren(...marks);
  pad.forEach((button, point) => {
    const ways = optionsToward(point);
    button.hidden = point % 2 === 1 && !ways.length;
    button.classList.toggle("hinted", ways.includes(hinted()));
    enable(button, ways.length > 0);
  });
  $("#pad-go").hidden = !picked;
  enable($("#walk-hint"), walk && !walk.finished);
  for (const id of ["#walk-undo", "#walk-again"]) enable($(id), walk?.taken.length);
  if (walk) say(section, ...(walk.finished ? outcome() : progress()));
}

export function tap(point) {
  if (!walk || walk.finished) return;
  if (goesByCells()) return makeFor(point);
  inTurn(() => {
    if (maze().kind === "walls") return go(least(walk.options, ({ path }) => distanceToPath(path, point)));
    const option = walk.options.find(({ path }) => distance(path.at(-1), point) < ON_A_CELL * maze().unit);
    return option ? go(option) : toast("The rule does not allow that move: tap a ringed cell.");
  });
}

/** From cell to cell, a finger can lead the player along. */
export function drag(from) {
  const near = walk && distance(from, walk.here) < Math.max(maze().unit, FINGER * screenPixel());
  return near && goesByCells() ? { move: makeFor } : null;
}

export function key(event) {
  const [point, letter] = [compassPoint(event), event.key.toLowerCase()];
  if (event.repeat && isBusy()) return true;
  if (point >= 0) {
    stage.focus();
    head(point);
  } else if (["enter", " "].includes(letter) && event.target === stage) inTurn(() => go(picked));
  else if (letter === "h") hint();
  else if (["u", "backspace"].includes(letter)) undo();
  else return false;
  return true;
}

export const undo = () => inTurn(() => turn({ action: "undo" }));
const hint = () => inTurn(() => turn({ action: "hint" }));
const go = (option) => option && turn({ action: "go", option: walk.options.indexOf(option) });
const goesByCells = () => maze().kind === "walls" && walk.options.some(({ cell }) => cell);
const hinted = () => walk?.options[walk.hint?.option];

function begin() {
  [walk, begunOn] = [null, maze()];
  say(section, "Getting ready", "");
  inTurn(
    async () => update(begunOn, await post(`${mazePath()}/walk`)),
    (sentence) =>
      say(section, "This maze cannot be walked", maze().start ? sentence : "Place its start, under Correct."),
  );
}

async function turn(fields) {
  if (walk) update(begunOn, await post(`${sheetPath()}/walk`, fields));
}

function update(askedOn, view) {
  if (askedOn !== begunOn || !isOpen(askedOn)) return;
  [walk, picked] = [view, null];
  show();
  follow(walk.here);
}

/** Take the move that lies this way. If several do, pick the next of them, for Enter to take. */
function head(point) {
  inTurn(() => {
    const ways = optionsToward(point);
    if (ways.length < 2) return go(ways[0]);
    picked = ways[(ways.indexOf(picked) + 1) % ways.length];
    return show();
  });
}

/** Keep moving while that brings the player nearer, so that a tap can cover a whole straight. */
function makeFor(point) {
  const underWay = lure && isBusy();
  lure = point;
  if (underWay) return;
  inTurn(async () => {
    const gap = ({ path }) => distance(path.at(-1), lure);
    for (let from = null; walk && walk !== from;) {
      from = walk;
      const best = least(walk.options, gap);
      if (best && gap(best) < distance(walk.here, lure)) await go(best);
    }
  }).then(() => (lure = null));
}

/** Between walls there are four ways. A grid has eight, judged as if it lay square on the screen. */
function optionsToward(point) {
  const { cells, unit } = maze();
  const slope = cells?.length > 1 ? angle(cells[0].at, cells[1].at) : 0;
  const tilt = slope - 2 * EIGHTH * Math.round(slope / (2 * EIGHTH));
  const stride = cells ? 1 : 2;
  return (walk?.options ?? []).filter(({ path }) => {
    const heading = angle(path[0], beginning(path, SETTING_OFF * unit).at(-1)) - tilt;
    return (stride * Math.round(heading / (stride * EIGHTH)) + 8) % 8 === point;
  });
}

function optionMark(option) {
  const [{ kind, unit }, { path }] = [maze(), option];
  const marked = option === (picked ?? hinted());
  const style = marked ? "option marked" : "option";
  if (kind === "symbols")
    return svg("circle", { class: style, cx: path.at(-1)[0], cy: path.at(-1)[1], r: 0.4 * unit });
  const size = Math.max(unit, SMALLEST_MARK * screenPixel());
  const at = beginning(path, SETTING_OFF * size).at(-1);
  const corners = [0, 2.3, -2.3].map((turn) => toward(at, angle(path[0], at) + turn, 0.34 * size));
  const way = marked && !option.cell ? [svg("path", { class: "option-way", d: pathData(path) })] : [];
  return svg("g", {}, way, svg("path", { class: style, d: `${pathData(corners)}Z` }));
}

function progress() {
  const made = walk.taken.length ? `${counted(walk.taken.length, "move")} so far` : "You are at the start";
  if (!walk.options.length) return ["No move from here", `${made}. Undo, and try another way.`, "no-route"];
  const headline = walk.due ? ["Next: ", html("span", { class: "due" }, withPictures(walk.due))] : made;
  return [headline, `${walk.due ? `${made}. ` : ""}${advice()}`];
}

function advice() {
  if (picked) return "Press the arrow again for another, or Go (Enter).";
  if (!walk.hint)
    return maze().kind === "symbols" ? "Tap a ringed cell." : "Tap where to go, or use the arrows.";
  if (!hinted()) return "The goal is out of reach from here.";
  const point = COMPASS.findIndex((_, each) => optionsToward(each).includes(hinted()));
  const cell = maze().kind === "symbols" && hinted().cell ? ` to ${hinted().cell}` : "";
  return `Go ${COMPASS[point].name}${cell}: ${counted(walk.hint.remaining, "move")} left.`;
}

function outcome() {
  const { taken, fewest, detour } = walk;
  const further = detour && taken.length <= fewest ? ` Yours is ${Math.ceil(100 * detour)}% longer.` : "";
  const verdict = detour
    ? `The shortest way takes ${fewest}.${further}`
    : "That is the shortest way. Well done!";
  return [`You made it in ${counted(taken.length, "move")}`, verdict, "solved"];
}

const pad = COMPASS.map(({ name }, point) => {
  const button = html("button", { "aria-label": `Move ${name}` }, icon("arrow"));
  const [across, down] = toward([2, 2], point * EIGHTH, 1).map(Math.round);
  button.style.gridArea = `${down} / ${across}`;
  button.firstChild.style.rotate = `${point * EIGHTH}rad`;
  button.addEventListener("click", () => head(point));
  return button;
});
$("#pad").prepend(...pad);
onPress($("#pad-go"), () => inTurn(() => go(picked)));
onPress($("#walk-hint"), hint);
onPress($("#walk-undo"), undo);
onPress($("#walk-again"), begin);
