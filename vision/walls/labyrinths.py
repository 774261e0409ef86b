"""Labyrinths: one long way that never forks, as a corridor or as the drawn line itself."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import FloorGraph, Places

from . import masks
from .evidence import CLEAR_SIGN, Sign
from .network import MAPS, STEP, SUREST, Labels
from .views import View

UNFORKED, FLAWLESS = 0.8, 0.96  # of a strip, which its longest way takes in
MOST_OF_THE_INK = 0.7
WINDING = 5.0  # a labyrinth's way is at least so many times as long as the labyrinth is wide
LONG_WAY = 200  # corridor widths; a smaller maze has few dead ends, and they are short
INKED = 0.35  # of the usual line's ink
SAME_TIP, GATE = 1 / 6, 1 / 10  # of the labyrinth's width


def with_tips(signs: tuple[Sign, ...], plan: FloorPlan) -> tuple[Sign, ...]:
    """A labyrinth has its ends at the tips of its way, whether or not anything marks them."""
    size = math.sqrt(plan.inside.sum())
    found = masks.parts(plan.floor)
    way, covered = longest_way(found.numbers == found.areas.argmax(), plan.corridor)
    if (
        not _is_a_labyrinth(way, covered, plan.corridor, size)
        or found.areas.max() < UNFORKED * plan.floor.sum()
    ):
        return signs
    middle = np.argwhere(plan.inside[::STEP, ::STEP]).mean(axis=0) * STEP
    inner, outer = sorted(map(PlanPixel._make, way[[0, -1]].tolist()), key=lambda tip: math.dist(tip, middle))
    # The rest are where the way turns or brushes the outside.
    clear = [sign for sign in signs if max(sign.gate, sign.mark, sign.centre) > CLEAR_SIGN]
    gate, centre = (
        next((sign for sign in clear if math.dist(sign.place, tip) < SAME_TIP * size), Sign(tip))
        for tip in (outer, inner)
    )
    others = (sign for sign in clear if sign not in (gate, centre))
    return replace(gate, gate=1, opening=1), replace(centre, centre=1), *others


class LineView(NamedTuple):
    view: View
    is_flawless: bool
    """Where a line touches itself or breaks, a route along it leaves some out."""


def with_line_as_floor(view: View) -> LineView | None:
    """The view relabelled, if what seemed its walls is one long line. No maze's walls are that."""
    found = masks.parts(masks.grown(view.paper.ink > INKED, 1))
    pitch = float(np.median(view.labels.pitch))
    shares = found.counts(masks.grown(view.floor, pitch))
    if shares.max() <= MOST_OF_THE_INK * shares.sum():
        return None
    line = found.numbers == shares.argmax()
    if (width := masks.usual_width(line)) > 2 * pitch:  # it is the page round a floor of another colour
        return None
    way, covered = longest_way(line, width)
    size = np.ptp(way, axis=0).max()
    if not _is_a_labyrinth(way, covered, width, size):
        return None
    if math.dist(way[0], way[-1]) < GATE * size:  # its tips are the posts of a gate, so it edges a road
        return None
    maps = np.full_like(view.labels.maps, -SUREST)
    maps[MAPS.index("pitch")] = view.labels.map("pitch")
    maps[MAPS.index("inside")][masks.grown(masks.hull(line), STEP)[::STEP, ::STEP]] = SUREST
    labels = Labels(np.where(line, SUREST, -SUREST).astype(np.float32), maps)
    return LineView(replace(view, labels=labels), min(covered, shares.max() / shares.sum()) > FLAWLESS)


def _is_a_labyrinth(way: Places, covered: float, width: float, size: float) -> bool:
    return covered >= (UNFORKED if len(way) > LONG_WAY * width else FLAWLESS) and len(way) >= WINDING * size


def longest_way(strip: Mask, width: float, between: Mask | None = None) -> tuple[Places, float]:
    """The way from tip to tip of a connected strip, and the share of the strip that it takes in."""
    graph, tip = FloorGraph(strip), nearest(strip, PlanPixel(0, 0))
    for _ in range(2):
        walk = graph.walk_from(tip)
        tip = walk.farthest(between)
    way = np.asarray(walk.way_to(tip))
    return way, float(
        masks.spread(masks.trail(strip.shape, way), strip, round(2 * width)).sum() / strip.sum()
    )
