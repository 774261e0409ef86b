// The Correct mode: tools that turn taps, drags and keys into corrections.

import { askForRule, askForSymbol, offerTarget, targetAt } from "./dialogs.js";
import { $, $$, drawn, enable, onPress, svg } from "./dom.js";
import { between, distance, least, pathData, toward } from "./geometry.js";
import { arrowHeading } from "./keys.js";
import { crossingMarks } from "./lines.js";
import { answers, doubtRings } from "./marks.js";
import { showDoubts, showRule, showVerdict } from "./panel.js";
import { follow, isFitted, pinned, screenPixel, stage } from "./stage.js";
import { correct, maze, state, undo } from "./state.js";

const MOST_POINTS = 400; // of a stroke
const KEY_STEP = 0.25; // corridors
const FINE_RUBBER = 16; // screen pixels, for a stroke in a close-up
const SHIFT_STEPS = 4;
const TAG_COLOUR = "#0b62c4";
const HELP = {
  start: "Tap where the route begins, or drag the green S.",
  goal: "Tap where the route ends, or drag the blue G.",
  via: "Tap each place that the route must visit. A second tap drops it.",
  wall: "Drag along the missing wall, or tap its two ends.",
  rubber: "Tap a false wall to open a door, or drag along the path. Zoom in for a finer rubber.",
  symbol: "Each tag shows what was read. Tap a cell to change it.",
  crossing: "Tap a crossing to change which strand goes where. The third tap puts it back.",
  none: "Drag S and G, or choose a tool.",
};

const section = $("#correct");
let tool = "none";
let anchor = null; // the first tap of a wall
let goalFollows = false; // both ends are being placed, one after the other
let aim = null; // the keyboard's crosshair

export function enter() {
  aim = null;
  takeUp({ symbols: "symbol", lines: "crossing" }[maze().kind] ?? (maze().start ? "none" : "start"));
}

export function show() {
  showVerdict(section);
  showRule(section);
  showDoubts(section);
  enable($("#undo"), maze().corrections > 0);
  enable($("#swap"), maze().start && maze().goal);
  $("#invert").hidden = !maze().walls;
  $("#mode-layer").replaceChildren(
    asRead(),
    ...answers(),
    ...doubtRings(),
    ...(maze().strands ? crossingMarks() : ["start", "goal"].flatMap(handle)),
  );
  showPen();
}

export function takeUp(name, at = null) {
  if (name === "rule") return askForRule();
  [tool, anchor, goalFollows] = [name === "ends" ? "start" : name, null, name === "ends"];
  if (at) aim = at;
  for (const button of $$("[data-tool]")) button.setAttribute("aria-pressed", button.dataset.tool === tool);
  const legend = tool === "none" && maze().walls ? " Blue shows what was read as wall." : "";
  $("#tool-help").textContent = HELP[tool] + legend;
  stage.dataset.cursor = { none: "", symbol: "choose" }[tool] ?? "aim";
  showPen();
}

export function tap(point) {
  if (tool === "none") offerTarget(point);
  if (tool === "start" || tool === "goal") placeEnd(targetAt(point) ?? point);
  if (tool === "via" || tool === "crossing") correct({ type: tool, at: point });
  if (tool === "rubber") correct({ type: "rubber", points: [point] });
  if (tool === "symbol" && distance(cellNear(point).at, point) < maze().unit) askForSymbol(cellNear(point));
  if (tool !== "wall") return;
  if (anchor) correct({ type: "wall", points: [anchor, point] });
  anchor = anchor ? null : point;
  showPen();
}

export function drag(from, target) {
  const grip = target.closest(".handle");
  if (!grip) return tool === "wall" || tool === "rubber" ? stroke(from) : null;
  const end = grip.dataset.end;
  const held = (point) => point.map((value, axis) => value + maze()[end][axis] - from[axis]);
  return {
    move: (point) => grip.setAttribute("transform", `translate(${held(point)})`),
    end: (point) => correct({ type: "ends", [end]: held(point) }),
    cancel: show,
  };
}

export function key(event) {
  const heading = arrowHeading(event);
  if (heading !== undefined) moveAim(heading, event.shiftKey ? SHIFT_STEPS : 1);
  else if (["Enter", " "].includes(event.key) && event.target === stage && aim) tap(aim);
  else if (event.key === "Escape") takeUp(anchor ? tool : "none");
  else if (event.key.toLowerCase() === "u") undo();
  else return false;
  return true;
}

export { undo };

async function placeEnd(point) {
  const both = goalFollows;
  if ((await correct({ type: "ends", [tool]: point })) && both) takeUp("goal");
}

function stroke(from) {
  const points = [from];
  const width = isFitted() ? null : FINE_RUBBER * screenPixel();
  anchor = null;
  $("#pen-layer").style.setProperty("--finest", `${width ?? maze().unit}px`);
  return {
    move(point) {
      if (distance(point, points.at(-1)) > 2 * screenPixel()) points.push(point);
      showPen(points);
    },
    end(point) {
      const every = Math.ceil(points.length / MOST_POINTS);
      correct({ type: tool, width, points: [...points.filter((_, i) => i % every === 0), point] });
    },
    cancel: showPen,
  };
}

function moveAim(heading, steps) {
  const { cells, unit, bounds } = maze();
  const from = aim ?? maze()[tool === "goal" ? "goal" : "start"] ?? between(...bounds, 0.5);
  const to = toward(from, heading, steps * (cells ? unit : Math.max(1, KEY_STEP * unit)));
  aim = cells ? cellNear(to).at : to;
  stage.focus();
  follow(aim);
  showPen();
}

const cellNear = (point) => least(maze().cells, (cell) => distance(cell.at, point));

function showPen(points = anchor && [anchor, aim ?? anchor]) {
  const cross = () => svg("path", { d: "M-16 0h11M5 0h11M0-16v11M0 5v11" });
  $("#pen-layer").replaceChildren(
    ...(points ? [svg("path", { class: `pen ${tool}`, d: pathData(points) })] : []),
    ...(aim ? [pinned(aim, { class: "crosshair" }, cross(), cross())] : []),
  );
}

/** On a grid a handle sits at its cell's corner, to leave the symbol in view. */
function handle(end) {
  const { [end]: at, cells, unit } = maze();
  if (!at) return [];
  const corner = cells ? 0.36 * unit : 0;
  const knob = pinned(
    [corner, -corner],
    {},
    svg("circle", { class: "reach", r: 22 }),
    svg("circle", { class: "knob", r: 12 }),
    svg("text", { y: 5 }, end[0].toUpperCase()),
  );
  return svg("g", { class: "handle", "data-end": end, transform: `translate(${at})` }, knob);
}

function asRead() {
  const { walls, cells } = maze();
  if (!cells) return drawn(walls ?? "");
  return svg("g", { class: "as-read" }, state.draft.pictured ? cells.flatMap(tag) : []);
}

function tag({ at, symbol }) {
  if (!symbol) return [];
  const [picture, side] = [maze().pictures[symbol], 0.3 * maze().unit];
  const [x, y] = at.map((value) => value - 1.6 * side);
  const [words, colour] = symbol.split(":").reverse();
  const fill = colour && CSS.supports("color", colour) ? colour : TAG_COLOUR;
  const width = picture ? side : side * Math.max(1, 0.25 + 0.42 * words.length);
  const face = picture
    ? svg("image", {
        href: picture,
        x: x + side / 12,
        y: y + side / 12,
        width: side / 1.2,
        height: side / 1.2,
      })
    : svg("text", { x: x + width / 2, y: y + 0.77 * side, "font-size": 0.8 * side }, words);
  return [svg("rect", { x, y, width, height: side, rx: side / 5, fill }), face];
}

for (const button of $$("[data-tool]")) {
  onPress(button, () => takeUp(button.dataset.tool === tool ? "none" : button.dataset.tool));
}
onPress($("#choose-rule"), askForRule);
onPress($("#swap"), () => correct({ type: "swap" }));
onPress($("#invert"), () => correct({ type: "invert" }));
onPress($("#undo"), undo);
