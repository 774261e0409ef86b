"""Thinning a floor plan to the middle lines of its corridors."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from .plan import FloorPlan, Mask, PlanPixel
from .regions import regions

_LARGEST_SPECK = 0.12  # of a square one corridor wide
_NARROWEST_WAY = 0.6  # corridors; a narrower dead end is a crack
_AROUND = ((0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1))


@dataclass(frozen=True, eq=False)
class Skeleton:
    """Arrays are the plan's with one more pixel on every side, so that no line touches their edge."""

    lines: Mask
    """Lines whose pixels are side neighbours, joined exactly as the floor is."""
    clearance: NDArray[np.float32]
    """How far each pixel lies from a wall."""

    def index(self, pixel: PlanPixel) -> int:
        return (pixel.row + 1) * int(self.lines.shape[1]) + pixel.column + 1


def thin(plan: FloorPlan, kept: Sequence[PlanPixel]) -> Skeleton:
    """Peel the floor from its walls inwards, sparing the `kept` places."""
    floor = np.pad(_without_specks(plan), 1)
    spared = np.zeros_like(floor)
    for row, column in kept:
        spared[row + 1, column + 1] = True
    removable, tips = _tables()
    if plan.corridor == 1:
        distances = np.asarray(ndimage.distance_transform_cdt(floor), np.float32)
    else:
        nearest: NDArray[np.int32] = np.asarray(
            ndimage.distance_transform_edt(floor, return_distances=False, return_indices=True)
        )
        distances = np.hypot(*(nearest - np.indices(floor.shape, np.int32)), dtype=np.float32)
        _peel(floor, distances, spared | _ridges(nearest, _NARROWEST_WAY * plan.corridor), removable)
    _peel(floor, distances, spared, removable & ~tips)
    return Skeleton(floor, distances - np.float32(0.5))


def _ridges(nearest: NDArray[np.int32], least_width: float) -> Mask:
    """The middles of corridors: where the nearest wall leaps from one side to the other."""
    ridges = np.zeros(nearest.shape[1:], bool)
    ridges[:-1] = np.hypot(*np.diff(nearest, axis=1), dtype=np.float32) >= least_width
    ridges[:, :-1] |= np.hypot(*np.diff(nearest, axis=2), dtype=np.float32) >= least_width
    return ridges


def _peel(floor: Mask, distances: NDArray[np.float32], spared: Mask, may_go: Mask) -> None:
    """Clear pixels in place, the outermost first, wherever the pattern of their neighbours allows."""
    alive, width = floor.reshape(-1), floor.shape[1]
    around = [down * width + right for down, right in _AROUND]
    pixels = np.flatnonzero(floor & ~spared)
    depths = np.ceil(distances.reshape(-1)[pixels])
    pending = pixels[:0]
    for depth in np.unique(depths):
        pending = np.concatenate([pending, pixels[depths == depth]])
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


def _without_specks(plan: FloorPlan) -> Mask:
    """The floor, with crumbs of wall that would each make a loop swept away."""
    if plan.corridor == 1:
        return plan.floor
    parts = regions(~plan.floor, corners_join=True)
    return np.asarray(plan.floor | (np.bincount(parts.ravel()) < _LARGEST_SPECK * plan.corridor**2)[parts])


def _tables() -> tuple[Mask, Mask]:
    """For each pattern of eight neighbours: whether the pixel joins nothing, and whether it ends a line."""
    present = np.arange(256)[:, None] >> np.arange(8) & 1
    sides, corners = present[:, ::2], present[:, 1::2]
    separate_sides = (sides - sides * corners * np.roll(sides, -1, axis=1)).sum(axis=1)
    return separate_sides == 1, sides.sum(axis=1) == 1
