"""Corridors that pass beneath others, in a weave."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.geometry import Points
from mazelens.solver.walls.plan import Bridge, FloorPlan, Mask, PlanPixel

from . import masks
from .evidence import OPEN, SOLID, Openness
from .inked_signs import VIVID
from .network import STEP, SUREST, Labels, Layer
from .paper import Paper

GAP = 1.5  # log odds against floor, from which a colour lies between the tubes or outlines them
MANY, DENSE = 3, 15  # clear crossings
FAINT, LIKELY = 0.04, 0.45  # heights of the network's peak at a crossing
ASKEW = 0.35  # what a crossing counts for if the floor is not shaped like one
RUNS_ON, WIDTHS = 1.6, (0.45, 1.7)  # in corridor widths: the upper corridor, and the ends of the lower
LONGEST = 1.75  # corridor widths of bridge for each corridor that it passes beneath
FURTHEST = 3.0  # corridor widths from a crossing to where its lower corridor comes out


class _Span(NamedTuple):
    ends: Bridge
    is_square: bool
    """Whether a corridor ends on either side of those that run on between them."""


def is_dense_weave(labels: Labels) -> bool:
    return len(masks.peaks(labels.chance("crossing"), LIKELY, 1)) >= DENSE


def floor_odds(labels: Labels, paper: Paper) -> Layer:
    """The network's, but it takes a short tube between two crossings for a gap, so there the ink decides."""
    crossed = labels.chance("crossing") > LIKELY
    if not crossed.any():
        return labels.floor
    pitch = float(np.median(labels.pitch[crossed]))
    by_ink = (SUREST * (1 - 2 * paper.ink)).clip(-SUREST, SUREST).astype(np.float32)
    found = masks.parts(by_ink > 0)
    short = (found.areas > 0) & (found.areas < pitch**2 / 2)
    if not is_dense_weave(labels):
        near = labels.enlarged(masks.grown(crossed, pitch / 2 / STEP).astype(np.float32)) > 0.5
        return np.where(found.only(short & (found.counts(near) > 0)), by_ink, labels.floor)
    # Broad gaps are left to the network, and so is a tube that opens onto the paper round the maze.
    between = found.only(~short & (found.counts(labels.floor > 0) < found.areas / 3))
    on_tubes = masks.grown(paper.foreign > VIVID, 1) & (labels.floor > -GAP)  # marks, or a printed answer
    return np.where(on_tubes, SUREST, np.where(between, labels.floor, by_ink)).astype(np.float32)


def with_bridges(plan: FloorPlan, openness: Openness, labels: Labels) -> tuple[FloorPlan, Openness]:
    """A bridge's two ends get the openness of the bridge, so that a route over it is judged by that."""
    hills = masks.peaks(labels.chance("crossing"), FAINT, 1)
    if not hills or hills[0][0] < LIKELY:
        return plan, openness
    floors = masks.parts(plan.floor)
    networks = np.arange(len(floors.areas))
    joining: dict[Bridge, float] = {}
    spare: dict[Bridge, float] = {}
    for bridge, height in _proposed(plan, labels, hills):
        one, other = (networks[floors.numbers[end]] for end in bridge)
        networks[networks == one] = other
        (spare if one == other else joining)[bridge] = height
    # In a weave nearly every crossing joins floor that nothing else does, which bears out the faint ones.
    clear, looping = (
        {bridge: height for bridge, height in each.items() if height > LIKELY} for each in (joining, spare)
    )
    if len(clear) <= len(looping):
        return plan, openness
    heights = (joining if len(clear) >= MANY else clear) | looping
    openness = openness.copy()
    if len(clear) >= DENSE:  # floor that meets no crossing is the ground between the tubes
        met = [floors.numbers[at] for ends in heights for at in (*ends, tuple(np.sum(ends, axis=0) // 2))]
        openness[plan.floor & ~np.isin(floors.numbers, met)] = SOLID
    for (first, second), height in heights.items():
        openness[first] = openness[second] = OPEN * height
    return replace(plan, floor=openness > 0, bridges=tuple(heights)), openness


def _proposed(
    plan: FloorPlan, labels: Labels, hills: list[tuple[float, Points]]
) -> list[tuple[Bridge, float]]:
    """One bridge for each crossing, the likeliest first. Its shape raises or lowers the network's chance."""
    found: dict[Bridge, float] = {}
    taken = np.zeros_like(plan.floor)
    askew = ASKEW * (not is_dense_weave(labels))
    crossed = labels.enlarged(labels.chance("crossing")) > FAINT
    rated = [
        (span.ends, height**0.7 if span.is_square else height * askew)
        for height, at in hills
        if (span := _span_at(plan, labels, crossed, at))
    ]
    for bridge, height in sorted(rated, key=lambda each: -each[1]):
        middle = PlanPixel(*(np.sum(bridge, axis=0) // 2).tolist())
        if height > FAINT and not taken[middle]:
            found[bridge] = height
            taken[masks.around(middle, round(plan.corridor / 2))] = True
    return list(found.items())


def _run(plan: FloorPlan, start: Points, heading: Points) -> Mask:
    """The floor under a straight line, which ends on none."""
    ray = np.rint(start + np.arange(FURTHEST * plan.corridor + STEP)[:, None] * heading).astype(int)
    ray = ray[((ray >= 0) & (ray < plan.floor.shape)).all(axis=1)]
    return np.append(plan.floor[ray[:, 0], ray[:, 1]], False)


def _width_at(plan: FloorPlan, at: ArrayLike, heading: Points) -> float:
    """Of the floor across a direction, in corridor widths."""
    aside = heading[::-1] * (1, -1)
    return float(sum(_run(plan, np.asarray(at), side * aside).argmin() for side in (-1, 1)) / plan.corridor)


def _span_at(plan: FloorPlan, labels: Labels, crossed: Mask, at: Points) -> _Span | None:
    spot = tuple(np.rint(at).astype(int))
    turn = np.arctan2(labels.map("sin")[spot], labels.map("cos")[spot]) / 2
    heading, middle = np.array([np.sin(turn), np.cos(turn)]), at * STEP + (STEP - 1) / 2
    before, after = (_landings(plan, crossed, middle, side * heading) for side in (-1, 1))
    if not before or not after:
        return None
    ends, beneath = (before[-1], after[-1]), len(before) + len(after) - 1
    longest = max(LONGEST * plan.corridor, 2 * labels.pitch[spot] - plan.corridor)  # with two broad walls
    is_square = (
        math.dist(*ends) < beneath * longest + 1.5 * STEP
        and _width_at(plan, middle, heading) > RUNS_ON
        and all(WIDTHS[0] < _width_at(plan, end, heading) < WIDTHS[1] for end in ends)
    )
    return _Span(ends, is_square)


def _landings(plan: FloorPlan, crossed: Mask, middle: Points, heading: Points) -> list[PlanPixel]:
    """The floor just past the first wall in a direction, and past the next while it too is an upper corridor.

    Between two of those, the lower corridor may show as no more than a hairline.
    """
    floor = _run(plan, middle, heading)
    entries = np.flatnonzero(floor[2:] & floor[1:-1] & ~floor[:-2]) + 2
    entries = entries[entries > plan.corridor / 2]
    if not len(entries):
        return []
    landing = PlanPixel(*np.rint(middle + entries[0] * heading).astype(int).tolist())
    is_upper = crossed[landing] and _width_at(plan, landing, heading) > WIDTHS[1]
    beyond = landing + heading * (plan.corridor / 2 - 2)
    return [landing, *(_landings(plan, crossed, beyond, heading) if is_upper else ())]
