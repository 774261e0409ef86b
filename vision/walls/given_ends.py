"""Put an end that the user points at on the floor, and notice when that takes a leap."""

import math
from collections.abc import Sequence

import numpy as np

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import FloorPlan, PlanPixel
from mazelens.solver.walls.routing import gates, nearest

from ..readings import PlanPlacement
from . import masks
from .confidence import ringed
from .evidence import CLEAR_SIGN, Sign
from .signs import standing_room

# Lengths are in corridor widths.
SLIP = 1.0  # a tap may miss the floor by this much
GATE_DETOUR = 2.0  # from outside, a gate is meant if it is only so much further than the nearest floor
FURTHEST_GATE = 6.0
SMALLEST_UNIT = 4  # plan pixels: a fine line is no easier to hit than this
CENTRAL = 0.15  # of the maze's size
FAINT_CENTRE, FAINT_GATE = 0.15, 0.2


def on_floor(
    plan: FloorPlan, placement: PlanPlacement, point: Point, signs: Sequence[Sign]
) -> tuple[PlanPixel, tuple[Doubt, ...]]:
    """The place that is meant, and a doubt if it lies far off or behind a wall."""
    place, kind = _meant(plan, wanted := placement.to_plan(point), signs)
    leap = math.dist(place, wanted) > SLIP / 2 * plan.corridor
    if leap and any(sign.is_shut and math.dist(sign.place, place) < plan.corridor for sign in signs):
        kind = DoubtKind.END_WALLED_OFF
    return place, (ringed(kind, place, plan.corridor, placement),) if kind else ()


def _meant(plan: FloorPlan, wanted: PlanPixel, signs: Sequence[Sign]) -> tuple[PlanPixel, DoubtKind | None]:
    place, unit = nearest(standing_room(plan), wanted), max(plan.corridor, SMALLEST_UNIT)
    distance = math.dist(place, wanted) / unit
    if distance == 0:
        return place, None
    if nearest(plan.inside, wanted) != wanted:
        # A drawing may hide its gate, but a mark that lies within the walls is no way in.
        ways_in = [
            *gates(plan),
            *(sign.place for sign in signs if sign.way_in > CLEAR_SIGN),
            *(
                sign.place
                for sign in signs
                if sign.mark > CLEAR_SIGN
                and sign.way_in > FAINT_GATE
                and math.dist(sign.place, wanted) / unit < distance + SLIP
            ),
        ]
        gate = min(ways_in, key=lambda gate: math.dist(gate, wanted), default=None)
        if gate and (away := math.dist(gate, wanted) / unit) <= distance + GATE_DETOUR:
            return gate, DoubtKind.END_FAR_FROM_FLOOR if away > FURTHEST_GATE else None
        if distance > SLIP / 2:
            return place, DoubtKind.END_FAR_FROM_FLOOR if distance > GATE_DETOUR else DoubtKind.END_WALLED_OFF
    return place, DoubtKind.END_FAR_FROM_FLOOR if distance > SLIP else None


def centre_of(plan: FloorPlan, signs: Sequence[Sign]) -> PlanPixel:
    """The centre that the network saw, or else the roomiest place near the middle."""
    seen = max(signs, key=lambda sign: sign.centre, default=None)
    if seen and seen.centre > FAINT_CENTRE:
        return seen.place
    rows, columns = (np.flatnonzero(plan.inside.any(axis=axis)) for axis in (1, 0))
    middle = nearest(
        standing_room(plan), PlanPixel(int(rows[0] + rows[-1]) // 2, int(columns[0] + columns[-1]) // 2)
    )
    window = masks.around(middle, round(CENTRAL * min(len(rows), len(columns))))
    room = masks.distance_to(~plan.floor)[window]
    if room.max() < plan.corridor:
        return middle
    roomiest = np.add(np.argwhere(room >= room.max() - 0.5), (window[0].start, window[1].start))
    return PlanPixel(*roomiest[np.hypot(*(roomiest - middle).T).argmin()].tolist())
