"""The answer of someone who escapes from a wall maze on foot."""

from dataclasses import dataclass

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell

from .base import SolutionData
from .walls import WallData

DEFAULT_PRIORITY = "down,right,left,up"


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class EscapeData(SolutionData):
    """Its route is that of the last hike."""

    maze: WallData
    priority: str
    shortest: SolutionData
    added_walls: Points
    """The two ends of each wall put up, in order: (n, 2, 2)."""
    walled_cells: tuple[tuple[Cell, Cell], ...] | None
    """The cells that each of them parts, the walker's side first, if the maze has cells."""

    @property
    def hikes(self) -> int:
        return len(self.added_walls) + 1
