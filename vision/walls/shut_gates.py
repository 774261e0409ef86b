"""Ends that were seen at a gate which is not there."""

from collections.abc import Iterable

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.walls.plan import FloorPlan, PlanPixel

from . import masks
from .confidence import ringed
from .evidence import Sign
from .inked_signs import BARE, VIVID
from .network import STEP
from .network_signs import WALL_INK, WALL_ODDS
from .views import View

LEGIBLE = 12  # pixels of the picture; an arrow may plug the gate of a narrower corridor
UNMARKED = 0.01  # of the floor round an end is inked


def shut_gates(ends: Iterable[Sign], plan: FloorPlan, view: View) -> tuple[Doubt, ...]:
    return tuple(
        ringed(DoubtKind.END_WALLED_OFF, end.place, plan.corridor, view.placement)
        for end in ends
        if end.is_shut or _is_an_arrow_at_a_wall(end, plan, view)
    )


def _is_an_arrow_at_a_wall(end: Sign, plan: FloorPlan, view: View) -> bool:
    """The network takes a wall for the head of an arrow that touches it, and so for a gate."""
    if end.opening or not end.is_an_arrow or plan.corridor * view.placement.scale < LEGIBLE:
        return False
    rows, columns = window = masks.around(end.place, round(plan.corridor) + STEP)
    ink = view.paper.ink[window]
    wall = (view.labels.floor[window] < WALL_ODDS) & (ink > WALL_INK) & (view.paper.foreign[window] < VIVID)
    own = masks.part_at(~wall, PlanPixel(end.place.row - rows.start, end.place.column - columns.start))
    outside, middle = ~view.inside[window], masks.depth_in(own & plan.floor[window]) > 1
    is_shut_in = outside.any() and middle.any() and not (own & outside).any()
    return bool(is_shut_in and (ink[middle] > BARE).mean() < UNMARKED)  # else the arrow stands inside
