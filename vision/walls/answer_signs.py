"""What an answer drawn in colour says of the ends: they are at its tips, and nowhere along it."""

import math
from dataclasses import replace

import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.walking import Places

from . import masks
from .drawn_answers import TINGED, answer_in
from .evidence import Sign
from .inked_signs import VIVID, greenness
from .paper import Paper
from .views import View

ALL_THE_COLOUR = 0.97  # in the maze
RIVAL, CLEAR_TIP, VAGUE_TIP = 0.3, 0.9, 0.18  # strengths
# Lengths are in corridor widths.
DASH_GAP = 1.3
BESIDE, SAME_PLACE, AT_A_TIP = 1.0, 1.5, 3.0


def with_answer_tips(signs: tuple[Sign, ...], plan: FloorPlan, view: View) -> tuple[Sign, ...]:
    """An answer may have been given up halfway, so its tips count only where no other place has a claim."""
    # Against one colour for the whole floor, since a broad stretch of paint passes for the paper there.
    usual = np.median(view.pixels[plan.floor][::5], axis=0).astype(np.float32)
    paper = replace(view.paper, residue=view.pixels - usual)
    colour = (paper.foreign > TINGED) & plan.inside
    if not colour.any():
        return signs
    joined = masks.spread(colour & plan.floor, plan.floor, round(DASH_GAP / 2 * plan.corridor))
    if (found := answer_in(colour, joined, plan.corridor)) is None:
        return signs
    _, way = found

    def near(places: Places, widths: float) -> Mask:
        return masks.spread(masks.trail(colour.shape, places), plan.floor, round(widths * plan.corridor))

    along = near(way, BESIDE)
    tips = [near(way[[index, index]], AT_A_TIP) & along for index in (0, -1)]
    midway = along & ~tips[0] & ~tips[1]
    kept = [sign for sign in signs if sign.word or not midway[sign.place]]
    others = [sign for sign in kept if not any(tip[sign.place] for tip in tips)]
    if any(sign.strength > RIVAL for sign in others):
        return tuple(kept)
    is_whole = masks.grown(near(way, 2 * BESIDE), 2)[colour].mean() > ALL_THE_COLOUR
    ends = (
        _end_at(PlanPixel(*tip), [sign for sign in kept if around[sign.place]], paper, is_whole=is_whole)
        for tip, around in zip(way[[0, -1]].tolist(), tips, strict=True)
    )
    return (*ends, *others)


def _end_at(tip: PlanPixel, near: list[Sign], paper: Paper, *, is_whole: bool) -> Sign:
    """Where the colour fades, or some of it lies off the floor, the answer may go on unseen."""
    window = masks.around(tip, round(paper.corridor))
    vividness = paper.foreign[window].ravel()
    strength = CLEAR_TIP if is_whole and vividness.max() > VIVID else VAGUE_TIP
    reach = SAME_PLACE * paper.corridor
    own = (sign for sign in near if sign.word or sign.way_in > RIVAL or math.dist(sign.place, tip) < reach)
    end = next(own, Sign(tip))
    green = end.green or greenness(paper.residue[window].reshape(-1, 3)[vividness.argmax()])
    return replace(end, marked=max(end.marked, strength), spot=max(end.spot, strength), green=green)
