"""Labyrinths: one long way that never forks, as a corridor or as the drawn line itself."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import FloorGraph, Places

from . import masks, tones
from .evidence import CLEAR_SIGN, Sign
from .network import MAPS, STEP, SUREST, Labels
from .views import View

UNFORKED, FLAWLESS = 0.8, 0.96  # of a strip, which its longest way takes in
MOST_OF_THE_INK = 0.7
WINDING = 5.0  # a labyrinth's way is at least so many times as long as the labyrinth is wide
LONG_WAY = 200  # corridor widths; a smaller maze has few dead ends, and they are short
RING = 1.5  # of the line's width
MOST_RINGS = 2
SPIRAL = 2.5  # turns round the middle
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
    # The longest way may end in a blind alley beside the true entrance.
    openings = [sign for sign in signs if sign.opening > CLEAR_SIGN]
    gate, centre = (
        next((sign for sign in likely if math.dist(sign.place, tip) < SAME_TIP * size), Sign(tip))
        for tip, likely in ((outer, clear + openings), (inner, clear))
    )
    others = (sign for sign in clear if sign not in (gate, centre))
    return replace(gate, gate=1, opening=1), replace(centre, centre=1), *others


class LineView(NamedTuple):
    view: View
    is_flawless: bool
    """Where a line touches itself or breaks, a route along it leaves some out."""


def with_line_as_floor(view: View, *, light: bool = False) -> LineView | None:
    """The view relabelled, if what seemed its walls is one long line. No maze's walls are that.

    A `light` line may run out into the white page, so it is told from that by being fine.
    """
    pitch = float(np.median(view.labels.pitch))
    pixels = tones.inverted(view.pixels) if light else view.pixels
    ink = tones.fine_lines(pixels, pitch) if light else view.paper.ink > INKED
    found = masks.parts(masks.grown(ink, 1))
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
    if covered <= FLAWLESS and (unframed := _within_a_ring(line, way, width)) is not None:
        line, covered = unframed, 1
    maps = np.full_like(view.labels.maps, -SUREST)
    maps[MAPS.index("pitch")] = view.labels.map("pitch")
    maps[MAPS.index("inside")][masks.grown(masks.hull(line), STEP)[::STEP, ::STEP]] = SUREST
    labels = Labels(np.where(line, SUREST, -SUREST).astype(np.float32), maps)
    is_flawless = min(covered, shares.max() / shares.sum()) > FLAWLESS
    return LineView(replace(view, pixels=pixels, labels=labels), is_flawless)


def _within_a_ring(line: Mask, way: Places, width: float) -> Mask | None:
    """The line without a ring or two that frame it, if they are all that its way leaves out."""
    bearings = np.unwrap(np.arctan2(*(way - way.mean(axis=0)).T))
    if np.ptp(bearings) > SPIRAL * 2 * np.pi:  # it may as well be the wall of one
        return None
    for _ in range(MOST_RINGS):
        within = masks.depth_in(masks.hull(masks.trail(line.shape, way))) > RING * width
        if not len(steps := np.flatnonzero(within[tuple(way.T)])):
            break
        way = way[steps[0] : steps[-1] + 1]
        unframed = _along(way, line, width)
        if unframed[line & within].mean() > FLAWLESS:
            return unframed
    return None


def _is_a_labyrinth(way: Places, covered: float, width: float, size: float) -> bool:
    return covered >= (UNFORKED if len(way) > LONG_WAY * width else FLAWLESS) and len(way) >= WINDING * size


def longest_way(strip: Mask, width: float, between: Mask | None = None) -> tuple[Places, float]:
    """The way from tip to tip of a connected strip, and the share of the strip that it takes in."""
    graph, tip = FloorGraph(strip), nearest(strip, PlanPixel(0, 0))
    for _ in range(2):
        walk = graph.walk_from(tip)
        tip = walk.farthest(between)
    way = np.asarray(walk.way_to(tip))
    return way, float(_along(way, strip, width)[strip].mean())


def _along(way: Places, strip: Mask, width: float) -> Mask:
    return masks.spread(masks.trail(strip.shape, way), strip, round(2 * width))
