"""How much a reading looks like a maze: about 3.2 for a clean one, and under 2.5 for a poor one."""

import numpy as np

from mazelens.solver.walls.plan import FloorPlan

from . import masks
from .layouts import Layout
from .views import View

COARSE, ROUGH = 5.0, 9.0  # pixels: a narrower corridor was looked at from much, or a little, too far


def quality_of(layout: Layout, view: View, belief: float, disputed: float, doubts: int) -> float:
    """`belief` is the network's in the outline, and `disputed` the share of it where the looks differ."""
    ground, plan, choice = layout.ground, layout.ground.plan, layout.choice
    quality = 1 - 3 * (1 - belief) + ground.connected + ground.floor_share + min(choice.weight, 2) / 4
    quality -= 5 * disputed + 0.2 * min(3, doubts)
    quality -= 0.3 * (view.inverted + (plan.corridor < COARSE) + (not doubts and not layout.joined))
    quality -= 0.3 * (view.inverted and ground.floor_share < 0.6)  # at equal widths, walls are the dark part
    quality -= 0.15 * (plan.corridor < ROUGH)
    quality += 0.25 * bool(plan.bridges)  # the ground between the corridors of a weave is not floor
    quality -= 0.6 * (view.inverted and _lies_on_wall_tone(view, plan))
    return quality


def _lies_on_wall_tone(view: View, plan: FloorPlan) -> bool:
    """Whether the ground round a maze is nearer in tone to its walls than to its floor."""
    around = masks.grown(plan.inside, 2 * plan.corridor) & ~plan.inside
    if not around.any():
        return False
    ground, walls, floor = (
        float(np.median(view.pixels[mask][::5])) for mask in (around, plan.walls, plan.floor)
    )
    return abs(ground - walls) < abs(ground - floor)
