"""What was seen of a wall maze, kept with its plan so that any route through it can be judged."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.doubts import SURE
from mazelens.solver.walls.plan import Mask, PlanPixel

Openness = NDArray[np.int8]

LEVELS = 2  # steps of openness for each unit of log odds
OPEN, SOLID = 8 * LEVELS, -8 * LEVELS
CLEAR_SIGN = 0.5  # a strength
_CLEAR_ARROW = 4.0  # log odds
_INKED = 0.7  # how far the picture alone, without the network, makes a gate or a mark


@dataclass(frozen=True)
class Sign:
    """A place on the floor that may be an end. Each reason has a strength from 0 to 1."""

    place: PlanPixel
    gate: float = 0.0
    marked: float = 0.0
    """By an arrow, a picture, a spot or print."""
    centre: float = 0.0
    word: float = 0.0
    """Above 0 for a word that names the start, and below for the goal."""
    opening: float = 0.0
    """Whether bare paper leads out of the maze here. `gate` is the network's view of that."""
    spot: float = 0.0
    """Of colour."""
    green: float = 0.0
    """The spot's hue, from -1 for red to 1 for green."""
    walled: float = 0.0
    """1 if it was seen behind a wall from this place, which is only the nearest floor."""
    start_odds: float = 0.0
    """The log odds that its mark is a start's rather than a goal's."""

    @property
    def way_in(self) -> float:
        return 1 - (1 - self.gate) * (1 - _INKED * self.opening)

    @property
    def mark(self) -> float:
        return 1 - (1 - self.marked) * (1 - _INKED * self.spot) * (1 - abs(self.word))

    @property
    def is_an_entrance(self) -> bool:
        """A clear gate with some mark, as a gap in a worn wall has none."""
        return min(self.way_in, 2 * self.mark) > SURE

    @property
    def is_an_arrow(self) -> bool:
        return abs(self.start_odds) >= _CLEAR_ARROW

    @property
    def is_shut(self) -> bool:
        """Whether it was seen behind a wall, and no bare paper leads out here."""
        return bool(self.walled and not self.opening)

    @property
    def strength(self) -> float:
        return max(self.way_in, self.mark, self.centre)


@dataclass(frozen=True, eq=False)
class Evidence:
    openness: Openness
    """For each pixel of the plan, how surely it can be passed, from SOLID to OPEN. Above 0 it is floor."""
    glare: Mask
    """Where walls may be burnt out."""
    signs: tuple[Sign, ...]
    risks: Mapping[str, float]
    """Those of confidence.RISKS that hold for every route, and as 0 any that the user dismissed."""

    def confirmed(self, floor: Mask, where: Mask) -> "Evidence":
        """The evidence once the user has said that this floor is right in some place."""
        openness = np.where(where, np.where(floor, OPEN, SOLID), self.openness).astype(np.int8)
        return replace(self, openness=openness, glare=self.glare & ~where)
