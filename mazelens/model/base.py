"""What every maze and every solution holds."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Literal, Self

import numpy as np

from mazelens.solver.doubts import Doubt, confidence_of
from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point, Points, length_of
from mazelens.solver.places import Cell

from .places import Where

MazeKind = Literal["walls", "symbols", "lines"]
Status = Literal["solved", "no-route", "unsure", "read"]
Review = Literal["no-maze", "no-route"]

NO_ROUTE: Points = np.empty((0, 2))


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class MazeData(ABC):
    """A maze and where it lies on its page. It never changes: each correction gives a new one."""

    kind: ClassVar[MazeKind]
    title: str = ""
    notes: tuple[str, ...] = ()
    """Remarks for the user that cast no doubt."""
    estimate: float | None = None
    """The reader's chance that the answer is right. None if nothing was judged, or the user has since."""

    @property
    @abstractmethod
    def doubts(self) -> tuple[Doubt, ...]:
        """What is uncertain about the reading. A solution keeps those that could change the answer."""

    @property
    @abstractmethod
    def start(self) -> Point | None: ...

    @property
    @abstractmethod
    def goal(self) -> Point | None:
        """None where the aim is to get out."""

    @property
    @abstractmethod
    def bounds(self) -> tuple[Point, Point]:
        """The top left and bottom right corners of a box round the maze."""

    @abstractmethod
    def holds(self, where: Where) -> bool:
        """Whether a pixel or a cell lies within the maze."""

    @abstractmethod
    def with_ends(self, start: Where | None = None, goal: Where | None = None) -> Self:
        """The maze with one end moved, or both."""

    @abstractmethod
    def without_doubt(self, doubt: Doubt) -> Self:
        """The maze with one of its doubts, or of its solution's, settled: it was read rightly."""

    @abstractmethod
    def shortest(self) -> "SolutionData":
        """A shortest route."""

    @property
    def shape(self) -> tuple[int, int] | None:
        """Rows and columns, if the maze has cells."""
        return None

    @property
    def status(self) -> Status:
        return "unsure" if self.doubts else "read"

    @property
    def confidence(self) -> float:
        return confidence_of(self.estimate, self.doubts)

    @property
    def span(self) -> float:
        """The longer side of its box, in pixels."""
        top_left, bottom_right = self.bounds
        return max(bottom_right.x - top_left.x, bottom_right.y - top_left.y)

    @property
    def middle(self) -> Point:
        """What the goal "centre" means."""
        return Point(*np.mean(self.bounds, axis=0).tolist())

    @property
    def via(self) -> tuple[Point, ...]:
        """The places that its route must visit, in any order."""
        return ()

    def with_via(self, places: Sequence[Where]) -> Self:
        """The maze with these places to visit, in place of any that it had."""
        raise BadInput("Only a wall maze's route can be sent by way of other places: leave them out.")

    def without_via(self) -> Self:
        return self.with_via(()) if self.via else self

    def starting_at(self, start: Where) -> Self:
        """What --start alone means. Inside a wall maze whose goal is a gate, it is: find the way out."""
        return self.with_ends(start)

    def with_title(self, title: str) -> Self:
        return replace(self, title=title)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class SolutionData:
    """A maze's answer. With any doubt it is a best guess."""

    maze: MazeData
    route: Points
    """(x, y) pixels from the start to the goal; empty if there is no route."""
    cells: tuple[Cell, ...] | None
    """The cells from the start to the goal, if the maze has cells and a route."""
    doubts: tuple[Doubt, ...]
    estimate: float | None = None
    """The chance that it is right, if that was judged while solving. Else the maze's estimate holds."""

    @property
    def status(self) -> Status:
        return "unsure" if self.doubts else "solved" if len(self.route) else "no-route"

    @property
    def confidence(self) -> float:
        """The chance, from 0 to 1, that this answer is right."""
        return confidence_of(self.maze.estimate if self.estimate is None else self.estimate, self.doubts)

    @property
    def moves(self) -> int | None:
        return len(self.cells) - 1 if self.cells else None

    @property
    def length(self) -> float | None:
        """The route's length in pixels."""
        return length_of(self.route) if len(self.route) else None


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class PageData:
    """The mazes of one input, in reading order. Their pixels are those of a sheet `width` by `height`."""

    mazes: tuple[MazeData, ...]
    width: int
    height: int
    name: str = ""
    """The name of the file that the mazes were first read from, without its folder."""
    number: int = 1
    review: Review | None = None
    """What a collection's curator has found: that this is no maze, or that it truly has no route."""


def overall_status(statuses: Iterable[Status]) -> Status:
    """The status of several mazes: the one that most needs a look."""
    return min(statuses, key=("unsure", "no-route", "solved", "read").index)
