"""What every maze and every solution offers."""

import math
import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, ClassVar, Literal, Self

import numpy as np

from mazelens.solver.errors import BadInput
from mazelens.solver.places import Cell
from mazelens.vision.readings import Doubt, Point

from ..drawing.shapes import Drawing, Points, Shape, distances_along

if TYPE_CHECKING:
    from .checking import Report
    from .surveys import Survey
    from .walking import Board, Walk

Status = Literal["solved", "no-route", "unsure", "read"]
Where = str | Cell | Point | tuple[float, float]
"""A place: "X,Y" or a cell's name as text, a Cell, or an (x, y) pixel."""
Json = dict[str, Any]

MOST_LISTED_CELLS = 250_000
NO_ROUTE: Points = np.empty((0, 2))

_NUMBER = r"\s*([-+]?[0-9]{1,9}(?:\.[0-9]*)?)\s*"
_PIXEL = re.compile(rf"\(?{_NUMBER}[,; ]{_NUMBER}\)?")


def parse_place(where: Where) -> Cell | Point:
    """Tell a cell from a pixel.

    >>> parse_place("C1"), parse_place("40, 12.5")
    (Cell(row=0, column=2), Point(x=40.0, y=12.5))
    """
    if isinstance(where, Cell):
        return where
    if not isinstance(where, str):
        if not all(map(math.isfinite, where)):
            raise BadInput(f"{where} is no place: give two finite numbers.")
        return Point(float(where[0]), float(where[1]))
    if match := _PIXEL.fullmatch(where.strip()):
        return Point(float(match[1]), float(match[2]))
    try:
        return Cell.named(where)
    except BadInput:
        raise BadInput(f"{where!r} is no place: give a pixel as in 120,45 or a cell as in C1.") from None


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Maze(ABC):
    """A maze and where it lies on its page. It never changes: each correction gives a new one."""

    kind: ClassVar[Literal["walls", "symbols"]]
    title: str = ""
    notes: tuple[str, ...] = ()
    """Remarks for the user that cast no doubt."""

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
    def shape(self) -> tuple[int, int] | None:
        """Rows and columns, if the maze has cells."""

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
    def solve(self) -> "Solution":
        """A shortest route."""

    @abstractmethod
    def redrawn(self, top: float = 0) -> tuple["Maze", Drawing]:
        """A clean upright drawing that begins `top` pixels down a sheet, and the maze as it lies there."""

    @abstractmethod
    def end_shapes(self) -> list[Shape]:
        """Marks for the start and the goal."""

    @abstractmethod
    def to_text(self) -> str:
        """The text form, which `read` takes back."""

    @abstractmethod
    def describe(self) -> str:
        """A few words on what the maze is."""

    @abstractmethod
    def board(self) -> "Board[Any]":
        """The legal moves, for `walk`."""

    @abstractmethod
    def survey(self) -> "Survey":
        """The counts in an author's report."""

    @property
    def status(self) -> Status:
        return "unsure" if self.doubts else "read"

    @property
    def span(self) -> float:
        """The longer side of its box, in pixels."""
        top_left, bottom_right = self.bounds
        return max(bottom_right.x - top_left.x, bottom_right.y - top_left.y)

    @property
    def is_listed(self) -> bool:
        """Whether it has cells, and few enough for `read` to print them."""
        return self.shape is not None and math.prod(self.shape) <= MOST_LISTED_CELLS

    def starting_at(self, start: Where) -> Self:
        """What --start alone means. Inside a wall maze whose goal is a gate, it is: find the way out."""
        return self.with_ends(start)

    def with_title(self, title: str) -> Self:
        return replace(self, title=title)

    def walk(self) -> "Walk":
        """A game on this maze, standing at the start."""
        from .walking import Walk

        return Walk(self.board())

    def check(self, route: str | Sequence[Cell] | None = None) -> "Report":
        """An author's report, with a verdict on a route such as "A1,B2,C2" if one is given."""
        from .checking import check

        return check(self, route)

    def to_dict(self) -> Json:
        """The maze as `read --json` gives it."""
        return self.facts()

    def facts(self) -> Json:
        """The fields that every command's JSON has."""
        return {
            "kind": self.kind,
            "status": self.status,
            "doubts": doubts_as_json(self.doubts),
            **({"title": self.title} if self.title else {}),
            **({"shape": list(self.shape)} if self.shape else {}),
            "start": self.start and points_as_json(self.start),
            "goal": self.goal and points_as_json(self.goal),
        }

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.describe()}>"


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Solution(ABC):
    """A maze's answer. With any doubt it is a best guess."""

    maze: Maze
    route: Points
    """(x, y) pixels from the start to the goal; empty if there is no route."""
    cells: tuple[Cell, ...] | None
    """The cells from the start to the goal, if the maze has cells and a route."""
    doubts: tuple[Doubt, ...]

    @property
    def status(self) -> Status:
        return "unsure" if self.doubts else "solved" if len(self.route) else "no-route"

    @property
    def moves(self) -> int | None:
        return len(self.cells) - 1 if self.cells else None

    @property
    def length(self) -> float | None:
        """The route's length in pixels."""
        return float(distances_along(self.route)[-1]) if len(self.route) else None

    @property
    def extent(self) -> str:
        """The route's length in words: moves where there are cells, else pixels."""
        return f"{self.length or 0:,.0f} pixels" if self.moves is None else counted(self.moves, "move")

    @abstractmethod
    def shapes(self) -> list[Shape]:
        """The route and the ends, to draw on the maze's page."""

    def with_legend(self, drawing: Drawing) -> Drawing:
        """The page's drawing with any key that the answer needs beneath it."""
        return drawing

    def describe(self) -> list[str]:
        """The whole answer in words, as lines."""
        return self.headlines()

    def headlines(self) -> list[str]:
        """How it ended and what is in doubt."""
        if self.doubts:
            verdict = f"unsure, best guess {self.extent}" if len(self.route) else "unsure, found no route"
        else:
            verdict = f"solved in {self.extent}" if len(self.route) else "no route"
        return [f"{self.maze.describe()}: {verdict}.", *doubt_lines(self.doubts)]

    def to_dict(self) -> Json:
        """The solution as `solve --json` gives it."""
        fields = self.maze.facts() | {
            "status": self.status,
            "doubts": doubts_as_json(self.doubts),
            "route": points_as_json(self.route),
        }
        if self.length is not None:
            fields["length"] = round(self.length, 1)
        if self.cells:
            fields |= {"cells": list(map(list, self.cells)), "moves": self.moves}
        return fields

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.headlines()[0]}>"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def points_as_json(points: Points | Point) -> list[Any]:
    return list(np.asarray(points, np.float64).round(2).tolist())


def doubts_as_json(doubts: tuple[Doubt, ...]) -> list[Json]:
    return [
        {"message": doubt.message}
        | ({"at": points_as_json(doubt.at), "radius": round(float(doubt.radius), 2)} if doubt.at else {})
        for doubt in doubts
    ]


def doubt_lines(doubts: tuple[Doubt, ...]) -> list[str]:
    return [f"Check{f' at {d.at.x:.0f},{d.at.y:.0f}' if d.at else ''}: {d.message}" for d in doubts]
