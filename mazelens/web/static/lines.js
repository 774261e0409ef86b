// Tangled lines: a tap on a tip shows its strand alone, and crossings are marked for correcting.

import { svg } from "./dom.js";
import { distance, least } from "./geometry.js";
import { pinned } from "./stage.js";
import { maze, state } from "./state.js";

const TIP_REACH = 3; // units; a tap on the drawing at a tip counts too

let picked = null; // the maze as it was then, since a correction may change its strands, and the strand

export const pickedStrand = () => (picked?.maze === maze() && state.mode === "solve" ? picked.strand : null);

/** A tap away from the tips, or no point, picks none. Where strands share a tip, taps go through them in turn. */
export function pickStrand(point) {
  const { strands, unit } = maze();
  if (!point || !strands) return (picked = null);
  const away = ({ tips }) => Math.min(...tips.map((tip) => distance(tip, point)));
  const nearest = away(least(strands, away));
  const near = strands.filter((strand) => away(strand) < Math.min(nearest + unit / 3, TIP_REACH * unit));
  picked = { maze: maze(), strand: near.sort((a, b) => away(a) - away(b))[near.indexOf(pickedStrand()) + 1] };
}

/** Where the strands on show lead. */
export function strandWords() {
  const shown = pickedStrand() ? [pickedStrand()] : state.revealed[state.number] === 1 ? maze().strands : [];
  return shown.map(({ words }) => words);
}

const spot = (radius) => (at) => pinned(at, { class: "spot" }, svg("circle", { r: radius }));

export const tipMarks = () => (maze().strands ?? []).flatMap(({ tips }) => tips.map(spot(5)));
export const crossingMarks = () => maze().crossings.map(spot(4));
