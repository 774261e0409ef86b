"""Thinning a floor plan to the middle lines of its corridors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ..places import Cell
from .plan import FloorPlan, Mask
from .regions import regions

_LARGEST_SPECK = 0.12  # of a square one corridor wide
_NARROWEST_TIP = 0.25  # clearance in corridors, below which a line's end shrinks back
_AROUND = ((0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1))


@dataclass(frozen=True, eq=False)
class Skeleton:
    """Arrays are the plan's with one more pixel on every side, so that no line touches their edge."""

    lines: Mask
    """Lines whose pixels are side neighbours, joined exactly as the floor is."""
    clearance: NDArray[np.float32]
    """How far each pixel lies from a wall."""

    def index(self, cell: Cell) -> int:
        return (cell.row + 1) * int(self.lines.shape[1]) + cell.column + 1


def thin(plan: FloorPlan, kept: Sequence[Cell]) -> Skeleton:
    """Peel the floor from its walls inwards, sparing the `kept` places."""
    floor = np.pad(_without_specks(plan), 1)
    clearance = _clearance(floor, plan.corridor)
    skeleton = Skeleton(floor, clearance)
    alive, width = floor.reshape(-1), floor.shape[1]
    around = np.array([down * width + right for down, right in _AROUND])
    removable, tips = _tables()

    pixels = np.setdiff1d(np.flatnonzero(alive), [skeleton.index(cell) for cell in kept], assume_unique=True)
    depths = np.ceil(clearance.reshape(-1)[pixels])
    pending = pixels[:0]
    for depth in np.unique(depths):
        pending = np.concatenate([pending, pixels[depths == depth]])
        may_go = removable if depth + 0.5 <= _NARROWEST_TIP * plan.corridor else removable & ~tips
        while True:
            # No two pixels of one quarter are neighbours, so all of them may be judged at once.
            quarters = pending // width % 2 * 2 + pending % width % 2
            for quarter in (0, 3, 1, 2):
                judged = pending[quarters == quarter]
                patterns = sum(alive[judged + step].view(np.uint8) << bit for bit, step in enumerate(around))
                alive[judged[may_go[patterns]]] = False
            if alive[pending].all():
                break
            pending = pending[alive[pending]]
    return skeleton


def _without_specks(plan: FloorPlan) -> Mask:
    """The floor, with crumbs of wall that would each make a loop swept away."""
    if plan.corridor == 1:
        return plan.floor
    parts = regions(~plan.floor, corners_join=True)
    return np.asarray(plan.floor | (np.bincount(parts.ravel()) < _LARGEST_SPECK * plan.corridor**2)[parts])


def _clearance(floor: Mask, corridor: float) -> NDArray[np.float32]:
    distances = (
        ndimage.distance_transform_cdt(floor) if corridor == 1 else ndimage.distance_transform_edt(floor)
    )
    return np.asarray(distances, np.float32) - np.float32(0.5)


def _tables() -> tuple[Mask, Mask]:
    """For each pattern of eight neighbours: whether the pixel joins nothing, and whether it ends a line."""
    present = np.arange(256)[:, None] >> np.arange(8) & 1
    sides, corners = present[:, ::2], present[:, 1::2]
    separate_sides = (sides - sides * corners * np.roll(sides, -1, axis=1)).sum(axis=1)
    return separate_sides == 1, sides.sum(axis=1) == 1
