"""Corridors that pass beneath others, in a weave."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.walls.plan import Bridge, FloorPlan, PlanPixel

from . import masks
from .evidence import OPEN, SOLID, Openness
from .network import STEP, SUREST, Labels, Layer
from .paper import Paper

GAP = 2.5  # log odds against floor, from which bare paper is a gap between tubes
MANY, DENSE = 3, 15  # clear crossings
FAINT, LIKELY = 0.08, 0.45  # heights of the network's peak at a crossing
FURTHEST = 3.0  # corridor widths from a crossing to where its lower corridor comes out


def is_dense_weave(labels: Labels) -> bool:
    return len(masks.peaks(labels.chance("crossing"), LIKELY, 1)) >= DENSE


def floor_odds(labels: Labels, paper: Paper) -> Layer:
    """The network's. In a dense weave it takes short tubes for gaps, so there bare paper counts as floor."""
    if not is_dense_weave(labels):
        return labels.floor
    by_ink = (SUREST * (1 - 2 * paper.ink)).clip(-SUREST, SUREST)
    return np.where((labels.floor > -GAP) & (by_ink > 0), np.maximum(labels.floor, by_ink), labels.floor)


def with_bridges(plan: FloorPlan, openness: Openness, labels: Labels) -> tuple[FloorPlan, Openness]:
    """A bridge's two ends get the openness of the bridge, so that a route over it is judged by that."""
    hills = masks.peaks(labels.chance("crossing"), FAINT, 1)
    if not hills or hills[0][0] < LIKELY:
        return plan, openness
    floors = masks.parts(plan.floor)
    networks = np.arange(len(floors.areas))
    joining: dict[Bridge, float] = {}
    spare: dict[Bridge, float] = {}
    for height, at in hills:
        if bridge := _bridge_at(plan, labels, at):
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
        openness[first] = openness[second] = OPEN * min(1, 0.3 * ((first, second) in joining) + height)
    return replace(plan, floor=openness > 0, bridges=tuple(heights)), openness


def _bridge_at(plan: FloorPlan, labels: Labels, at: NDArray[np.float64]) -> Bridge | None:
    spot = tuple(np.rint(at).astype(int))
    turn = np.arctan2(labels.map("sin")[spot], labels.map("cos")[spot]) / 2
    heading, middle = np.array([np.sin(turn), np.cos(turn)]), at * STEP + (STEP - 1) / 2
    first, second = (_landing(plan, middle, side * heading) for side in (-1, 1))
    return None if first is None or second is None else (first, second)


def _landing(plan: FloorPlan, middle: NDArray[np.float64], heading: NDArray[np.float64]) -> PlanPixel | None:
    """The floor just past the first wall in a direction."""
    ray = np.rint(middle + np.arange(FURTHEST * plan.corridor + STEP)[:, None] * heading).astype(int)
    ray = ray[((ray >= 0) & (ray < plan.floor.shape)).all(axis=1)]
    floor = plan.floor[ray[:, 0], ray[:, 1]]
    entries = np.flatnonzero(floor[2:] & floor[1:-1] & ~floor[:-2]) + 2
    entries = entries[entries > plan.corridor / 2]
    return PlanPixel(*ray[entries[0]].tolist()) if len(entries) else None
