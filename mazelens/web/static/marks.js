// Shapes that several modes put on the picture.

import { drawn, svg } from "./dom.js";
import { angle, beginning, lengthOf, pathData, toward } from "./geometry.js";
import { pickedStrand } from "./lines.js";
import { pinned } from "./stage.js";
import { maze, state } from "./state.js";

// In corridors or cells.
const CLEARANCE = 0.3;
const LANE = 0.1;
const BARB = 0.14;
const SMALLEST_RING = 0.6;

const cased = (d) => svg("g", {}, svg("path", { class: "casing", d }), svg("path", { class: "trail", d }));

/** Moves made so far, each a path: one line between walls, or an arrow a move over symbols. */
export function trail(moves) {
  if (maze().kind === "symbols") return svg("g", { class: "hops" }, moves.map(hop));
  return moves.length ? cased(pathData(moves.flat())) : svg("g");
}

/** Arrows keep to the right, so that a move and its reverse both show. */
function hop([here, there]) {
  const [{ unit }, heading] = [maze(), angle(here, there)];
  const [tail, tip] = [
    toward(here, heading, CLEARANCE * unit),
    toward(there, heading, -CLEARANCE * unit),
  ].map((end) => toward(end, heading + Math.PI / 2, LANE * unit));
  const [left, right] = [-2.55, 2.55].map((turn) => toward(tip, heading + turn, BARB * unit));
  return cased(pathData([tail, tip]) + pathData([left, tip, right]));
}

export function player([cx, cy]) {
  const { kind, unit } = maze();
  return svg("circle", { class: kind === "symbols" ? "player hollow" : "player", cx, cy, r: 0.42 * unit });
}

/** The page's answers, each as far as its slider reveals it. */
export function answers() {
  return state.draft.mazes.map(({ kind, route, ends, answer }, number) => {
    const share = state.revealed[number];
    if (number === state.number && pickedStrand()) return drawn(pickedStrand().answer, { class: "answer" });
    if (share === 1 || !route.length) return drawn(answer, { class: "answer" });
    if (number !== state.number) return drawn(ends);
    const count = Math.round(share * (route.length - 1));
    const moves =
      kind === "symbols"
        ? route.slice(1, count + 1).map((point, i) => [route[i], point])
        : [beginning(route, share * lengthOf(route))];
    const head = share && moves.length ? [player(moves.at(-1).at(-1))] : [];
    return svg("g", { class: "hint" }, trail(moves), drawn(ends), head);
  });
}

export function rectangle([one, other], attributes, margin = 0) {
  const [x, y] = [0, 1].map((axis) => Math.min(one[axis], other[axis]) - margin);
  const [width, height] = [0, 1].map((axis) => Math.abs(one[axis] - other[axis]) + 2 * margin);
  return svg("rect", { ...attributes, x, y, width, height });
}

/** The other likely ends. */
export const targets = () => maze().doubts.flatMap((doubt) => doubt.targets);

export function doubtRings() {
  const marks = targets().map((at) =>
    pinned(at, { class: "target" }, svg("circle", { r: 11 }), svg("text", { y: 5 }, "?")),
  );
  const rings = maze().doubts.flatMap(({ at, radius }, index) => {
    if (!at) return [];
    const circle = { cx: at[0], cy: at[1], r: Math.max(radius, SMALLEST_RING * maze().unit) };
    const number = [svg("circle", { cx: 5, cy: -5, r: 10 }), svg("text", { x: 5, y: -0.5 }, index + 1)];
    const badge = pinned(toward(at, -Math.PI / 4, circle.r), { class: "badge" }, number);
    return svg("g", { class: "doubt" }, svg("circle", circle), svg("circle", circle), badge);
  });
  return [...rings, ...marks];
}
