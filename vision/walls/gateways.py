"""Find a plan's gates, and check in the picture itself that each is open."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import Mask

from . import masks
from .ground import Ground
from .ink import Ink
from .views import View

FULL_WIDTH = 0.6  # of a corridor: a narrower gate counts for less
WIDEST = 4.5  # corridors: a longer stretch without a wall is more often a misread outline
BARRING = 0.5  # of the walls' contrast: a line this dark across a gate shuts it
RULED = 0.5  # where this share of the corridors is barred too, lines mean nothing
DARK_GROUND = 0.3  # with less clear paper than this outside, a gate cannot show that it is open
SHUT = 0.25  # what is left of a barred gate's weight


@dataclass(frozen=True)
class Gate:
    place: Cell
    weight: float
    """1 for a wide, clear opening."""


def find_gates(ground: Ground, view: View, ink: Ink) -> list[Gate]:
    plan = ground.plan
    outside = np.pad(~plan.inside, 1, constant_values=True)
    found = masks.parts(masks.grown(outside, 1.5)[1:-1, 1:-1] & ground.roomy, corners=True)
    if not found.areas.any():
        return []
    clear = ~((ink.darkness > BARRING) | ink.solid | plan.walls)
    # The network may imagine a wall across a gate where there is no ink at all.
    wall_chance = np.minimum(
        np.maximum.reduce([look.walls for look in view.looks]), 3 * ink.darkness + ink.solid
    )
    ruled = None
    gates = []
    for number in found.over(0):
        box, own = found.cut_out(number)
        row, column = masks.peak(ground.clearance[box] * own)
        place = Cell(row + box[0].start, column + box[1].start)
        half = float(ground.clearance[place])
        faint_wall = float(wall_chance[masks.around(place, max(1, int(0.4 * half)))].max())
        weight = min(1, 2 * half / (FULL_WIDTH * _corridor_behind(ground, place))) * float(
            np.clip(1.4 - 1.6 * faint_wall, 0.3, 1)
        )
        if max(own.shape) > WIDEST * plan.corridor:
            weight *= 0.7
        if weight > SHUT and not _leads_out(ground, clear, place):
            ruled = _is_ruled(ground, clear) if ruled is None else ruled
            weight *= 1 if ruled else SHUT
        gates.append(Gate(place, weight))
    return gates


def _floor_around(ground: Ground, place: Cell, reach: int) -> tuple[tuple[slice, slice], Mask]:
    """A window round a place, and the floor in it that can be walked to from there."""
    box = masks.around(place, reach)
    return box, masks.part_at(
        ground.plan.floor[box], Cell(place.row - box[0].start, place.column - box[1].start)
    )


def _corridor_behind(ground: Ground, gate: Cell) -> float:
    """The width of the corridor that a gate opens on, if that is narrower than most."""
    corridor = ground.plan.corridor
    box, own = _floor_around(ground, gate, int(1.5 * corridor) + 1)
    return float(np.clip(2 * ground.clearance[box][own].max(), corridor / 2, corridor))


def _leads_out(ground: Ground, clear: Mask, gate: Cell) -> bool:
    """Whether clear paper joins the floor behind a gate to the outside."""
    corridor = ground.plan.corridor
    box, own = _floor_around(ground, gate, int(2 * corridor) + 2)
    inside = ground.plan.inside[box]
    outward, inward = masks.distance_to(inside), masks.distance_to(~inside) * own
    if inside.all() or outward.max() < 0.5 * corridor or inward.max() < 0.3 * corridor:
        return True  # the picture ends here
    if clear[box][outward > 0.3 * corridor].mean() < DARK_GROUND:
        return True
    paper = clear[box] & (own | ~inside)
    spaces = masks.parts(cv2.erode(masks.as_bytes(paper), np.ones((2, 2), np.uint8)).view(np.bool_)).numbers
    beyond = spaces[outward > min(0.6 * corridor, 0.7 * outward.max())]
    behind = spaces[inward > min(0.8 * corridor, 0.7 * inward.max())]
    return bool(np.intersect1d(beyond, behind).any())


def _is_ruled(ground: Ground, clear: Mask) -> bool:
    """Whether dark lines cross the corridors all over, as on squared paper or paving."""
    reach = int(2 * ground.plan.corridor) + 2
    middles = np.argwhere(ground.roomy & (ground.clearance > 0.4 * ground.plan.corridor))
    barred = []
    for row, column in middles[:: len(middles) // 15 + 1].tolist():
        box, own = _floor_around(ground, Cell(row, column), reach)
        barred.append(masks.parts(own & clear[box]).areas.max() < 0.7 * own.sum())
    return bool(barred) and bool(np.mean(barred) > RULED)
