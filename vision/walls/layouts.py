"""A floor plan with its ends chosen, from the most cautious set of walls that still makes a maze."""

from dataclasses import dataclass

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze

from . import masks
from .bridges import with_bridges
from .choosing import Choice, choose_ends
from .ends import possible_ends
from .floors import floor_plan, mended, unframed
from .gateways import find_gates
from .ground import Ground
from .ink import overlooked
from .marks import find_marks
from .network import Chances
from .views import View

Given = tuple[Cell | None, Cell | None]

WHOLE = 0.7  # where one part has this share of the floor, there is no weave to look for
INK_LEVELS = (0.3, 0.55)  # darkness, from faint lines to firm ones
STILL_CONNECTED = 0.8  # of the largest floor, that true walls leave in one piece


@dataclass(frozen=True)
class Layout:
    rough: FloorPlan
    """Before its breaks were mended."""
    ground: Ground
    choice: Choice

    @property
    def maze(self) -> WallMaze:
        return WallMaze(self.ground.plan, self.choice.start.place, self.choice.goal.place)

    @property
    def joined(self) -> bool:
        return self.ground.joins(self.choice.start.place, self.choice.goal.place)


def lay_out(view: View, outline: Mask, dark: Chances, given: Given) -> Layout | None:
    """The network's walls, with any ink it overlooked that fits in as walls.

    Ruled lines, paving and stains shatter the floor when taken for walls. True walls never do.
    """
    walls = view.layers.walls > 0.5
    # The outline can stop just short of a faint outer wall.
    fringe = masks.grown(outline, 0.25 * float(np.median(view.layers.pitch[::4, ::4][outline[::4, ::4]])))
    plain = _layout(view, floor_plan(walls, outline), given)
    if plain is None or plain.ground.plan.bridges:
        return plain
    for level in INK_LEVELS:
        extra = overlooked(view, dark, level, fringe)
        if not extra.any():
            break
        rough = floor_plan(walls | extra, outline | masks.spread(extra & outline, extra, 40))
        least_floor = STILL_CONNECTED * (plain.ground.areas.max() - 2 * extra.sum())
        if rough is None or masks.parts(rough.floor).areas.max() < least_floor:
            continue
        cautious = _layout(view, rough, given)
        if (
            cautious is not None
            and cautious.joined
            and cautious.ground.areas.max() >= max(least_floor, 0.5 * plain.ground.areas.max())
            and cautious.ground.plan.corridor > 0.3 * plain.ground.plan.corridor
            and cautious.choice.weight > min(plain.choice.weight, 2) - 0.3
        ):
            return cautious
    return plain


def _layout(view: View, rough: FloorPlan | None, given: Given) -> Layout | None:
    if rough is None:
        return None
    ground = Ground(mended(rough))
    if ground.connected < WHOLE and (weave := with_bridges(rough)).bridges:
        ground = Ground(weave)
    plan = ground.plan
    pitch = plan.corridor * min(3, float(plan.inside.sum() / plan.floor.sum()))
    found = possible_ends(ground, find_gates(ground, view), find_marks(view, plan, pitch), pitch)
    layout = Layout(rough, ground, choose_ends(ground, found, *given))
    return (layout.choice.guessed and _layout(view, unframed(rough), given)) or layout
