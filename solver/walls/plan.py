"""The model of a wall maze of any shape: a floor plan and its ends."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Mask = NDArray[np.bool_]


class PlanPixel(NamedTuple):
    """A pixel of a floor plan, counted from 0."""

    row: int
    column: int


Bridge = tuple[PlanPixel, PlanPixel]


@dataclass(frozen=True, eq=False)
class FloorPlan:
    """Which places are floor. Each is wall (inside, not floor), floor, or outside.

    Floor that borders the outside or the edge of the array is a gate.
    """

    floor: Mask
    inside: Mask
    corridor: float
    """The usual width of a corridor, in plan pixels."""
    bridges: tuple[Bridge, ...] = ()
    """Pairs of floor places joined by a straight passage beneath another corridor."""

    def __post_init__(self) -> None:
        if self.floor.ndim != 2 or self.floor.shape != self.inside.shape:
            raise ValueError("floor and inside must be two-dimensional and of one shape")

    @cached_property
    def walls(self) -> Mask:
        return self.inside & ~self.floor


@dataclass(frozen=True, eq=False)
class WallMaze:
    """A floor plan with its ends, which lie on floor."""

    plan: FloorPlan
    start: PlanPixel
    goal: PlanPixel
    via: tuple[PlanPixel, ...] = ()
    """Places that the route must visit, in any order."""

    @property
    def stops(self) -> tuple[PlanPixel, ...]:
        return self.start, *self.via, self.goal
