"""What the two kinds of wall maze share."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.errors import BadInput
from mazelens.solver.walls.lattice import Direction
from mazelens.vision.readings import Doubt

from ..drawing import wall_route
from ..drawing.shapes import Points, Shade, Shape
from .base import Json, Maze, Solution

if TYPE_CHECKING:
    from mazelens.solver.walls.graph import JunctionGraph

    from .exploring import Exploration, Step
    from .lattice import LatticeMaze
    from .terrains import Terrain
    from .walking import Board

DEFAULT_PRIORITY = "down,right,left,up"


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Walls(Maze):
    """A wall maze of any shape."""

    kind = "walls"
    flagged: tuple[Doubt, ...] = ()
    """The doubts that the reading raised, less those settled since."""

    @property
    @abstractmethod
    def corridor(self) -> float:
        """The usual width of a corridor, in pixels."""

    @property
    @abstractmethod
    def as_cells(self) -> "LatticeMaze | None":
        """The maze as cells and their walls, if it is rectangular."""

    @property
    @abstractmethod
    def graph(self) -> "JunctionGraph":
        """Its junctions, dead ends, rooms, gates and corridors, placed on the page."""

    @abstractmethod
    def solve(self) -> "WallSolution": ...

    @abstractmethod
    def with_wall(self, stroke: ArrayLike) -> Self:
        """The maze with a wall drawn along (x, y) points."""

    @abstractmethod
    def without_wall(self, stroke: ArrayLike) -> Self:
        """The maze with the walls under (x, y) points rubbed out. One point makes a door."""

    @abstractmethod
    def terrain(self, priority: Sequence[Direction] = tuple(Direction)) -> "Terrain":
        """The places and passages that a walker meets: cells if there are any, else the junction graph."""

    @abstractmethod
    def reach(self) -> Shade:
        """A tint over all that the start can reach."""

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.flagged

    def beneath(self, route: Points) -> tuple[tuple[float, float], ...]:
        """The stretches of a route that pass under another corridor, as distances along it."""
        return ()

    def from_end_to_end(self, route: Points) -> Points:
        """A walker's route, which joins cells or junctions, carried on to the very ends."""
        return route

    def without_doubt(self, doubt: Doubt) -> Self:
        return replace(self, flagged=tuple(other for other in self.flagged if other != doubt))

    def explore(self, priority: str = DEFAULT_PRIORITY) -> "Exploration":
        """The escape on foot of someone who cannot see the plan."""
        from .exploring import explore

        return explore(self, priority)

    def steps(self, priority: str = DEFAULT_PRIORITY) -> Iterator["Step"]:
        """That escape, one step or wall at a time."""
        from .exploring import steps

        return steps(self, priority)

    def board(self) -> "Board[Any]":
        return self.terrain()

    def end_shapes(self) -> list[Shape]:
        return wall_route.end_marks(self.start, self.goal, self.corridor, self.span)

    def describe(self) -> str:
        size = f" of {self.shape[0]:,} rows and {self.shape[1]:,} columns" if self.shape else ""
        return f"Wall maze{size}"

    def to_dict(self) -> Json:
        if self.shape and not self.is_listed:
            return self.facts()
        graph = self.graph
        nodes = [{"kind": node.kind, "at": [round(node.x, 2), round(node.y, 2)]} for node in graph.nodes]
        corridors = [
            {"ends": [way.first, way.second], "length": round(way.length, 1)} for way in graph.corridors
        ]
        walls = {"walls": self.to_text().splitlines()} if self.shape else {}
        listed = {"nodes": nodes, "corridors": corridors, "start": graph.start, "goal": graph.goal}
        return self.facts() | walls | {"graph": listed}

    def require_cells(self, purpose: str) -> "LatticeMaze":
        if self.as_cells is None:
            raise BadInput(f"This maze has no rows and columns of cells, so {purpose}.")
        return self.as_cells

    def _doubts_away_from(self, stroke: Points) -> tuple[Doubt, ...]:
        """A wall drawn or rubbed out within a doubt's ring settles it."""
        return tuple(
            doubt
            for doubt in self.flagged
            if doubt.at is None
            or doubt.about_ends
            or np.hypot(*(stroke - doubt.at).T).min() > max(doubt.radius, self.corridor)
        )

    def _doubts_about_walls(self) -> tuple[Doubt, ...]:
        return tuple(doubt for doubt in self.flagged if not doubt.about_ends)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class WallSolution(Solution):
    maze: Walls

    def shapes(self) -> list[Shape]:
        if not len(self.route):
            return [self.maze.reach(), *self.maze.end_shapes()]
        line = wall_route.route_line(self.route, self.maze.corridor, self.maze.beneath(self.route))
        return [*line, *self.maze.end_shapes()]

    def describe(self) -> list[str]:
        if len(self.route):
            return super().describe()
        aim = "" if self.maze.goal else "There is no way out; to aim for a place inside, give --goal. "
        return [*super().describe(), f"{aim}All that the start can reach is shaded."]
