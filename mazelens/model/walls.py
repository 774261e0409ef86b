"""What all wall mazes share, and the wall maze of cells, which a floor plan may turn out to be too."""

from abc import abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazelens.solver.doubts import Doubt
from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point, Points
from mazelens.solver.places import Cell
from mazelens.solver.walls import routing
from mazelens.solver.walls.distances import distances_from, nearest_of
from mazelens.solver.walls.lattice import Direction, Lattice, LatticeWalk
from mazelens.solver.walls.mesh import Mesh
from mazelens.solver.walls.plan import PlanPixel
from mazelens.solver.walls.tours import require_few, shortest_tour

from .base import NO_ROUTE, MazeData, SolutionData
from .places import Where, parse_place
from .strokes import as_stroke

if TYPE_CHECKING:
    from mazelens.solver.walls.graph import JunctionGraph

A1 = Cell(0, 0)

_CORRIDOR_SHARE = 0.85  # of the pitch
_STROKE_SAMPLES = 10  # for each cell


class OtherEnd(NamedTuple):
    """A further entrance or goal that a maze offers."""

    at: Point
    reachable: bool
    """From the start."""


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class WallData(MazeData):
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
    def as_cells(self) -> "LatticeData | None":
        """The maze as cells and their walls, if it is rectangular."""

    @property
    @abstractmethod
    def graph(self) -> "JunctionGraph":
        """Its junctions, dead ends, rooms, gates and corridors, placed on the page."""

    @property
    @abstractmethod
    def other_ends(self) -> tuple[OtherEnd, ...]: ...

    @abstractmethod
    def with_wall(self, stroke: ArrayLike) -> Self:
        """The maze with a wall drawn along (x, y) points."""

    @abstractmethod
    def without_wall(self, stroke: ArrayLike, width: float | None = None) -> Self:
        """The maze with the walls under (x, y) points rubbed out. One point makes a door.

        On a floor plan the rubber is nearly a corridor wide, unless a smaller `width` is given in pixels.
        """

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.flagged

    def without_doubt(self, doubt: Doubt) -> Self:
        return self._with_doubts(tuple(other for other in self.flagged if other != doubt))

    def require_cells(self, purpose: str) -> "LatticeData":
        if self.as_cells is None:
            raise BadInput(f"This maze has no rows and columns of cells, so {purpose}.")
        return self.as_cells

    def _with_doubts(self, doubts: tuple[Doubt, ...]) -> Self:
        """Once the user has settled the last doubt, the reader's estimate is out of date."""
        return replace(self, flagged=doubts, estimate=None if self.flagged and not doubts else self.estimate)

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
class LatticeData(WallData):
    """A wall maze of rows and columns: from a workbook, from text, or found in a floor plan.

    Its ends and `via_cells` count from the lattice's corner. All other cells count from A1 of its sheet.
    """

    lattice: Lattice
    mesh: Mesh
    first: Cell | None = None
    """The start, unless the source leaves it unclear."""
    last: Cell | None = None
    """The goal, or None to get out."""
    other_goals: tuple[Cell, ...] = ()
    """Goals that would do as well, and are no nearer to the start than `last`."""
    via_cells: tuple[Cell, ...] = ()
    corner: Cell = A1
    """The cell of the sheet where the lattice begins."""
    hidden_rows: tuple[int, ...] = ()
    """The rows of the sheet that the lattice skips, in order."""
    hidden_columns: tuple[int, ...] = ()
    pictured: bool = False
    """Whether it was found in a picture. Such a maze has no cells outside for an escape to end with."""

    @classmethod
    def unplaced(cls, lattice: Lattice, first: Cell | None, last: Cell | None, corner: Cell = A1) -> Self:
        """A maze with no picture. Its cells are one pixel wide until it is drawn."""
        mesh = Mesh.flat((0, 0), 1, lattice.shape)
        return cls(lattice=lattice, mesh=mesh, first=first, last=last, corner=corner)

    @property
    def start(self) -> Point | None:
        return self.first and Point(*self.mesh.at(self.first).tolist())

    @property
    def goal(self) -> Point | None:
        return self.last and Point(*self.mesh.at(self.last).tolist())

    @property
    def via(self) -> tuple[Point, ...]:
        return tuple(Point(*self.mesh.at(cell).tolist()) for cell in self.via_cells)

    @property
    def goals(self) -> tuple[Cell, ...]:
        return (self.last, *self.other_goals) if self.last else ()

    @property
    def shape(self) -> tuple[int, int]:
        return self.lattice.shape

    @property
    def corridor(self) -> float:
        return _CORRIDOR_SHARE * self.mesh.pitch

    @property
    def bounds(self) -> tuple[Point, Point]:
        knots = self.mesh.knots
        return Point(*knots.min(axis=(0, 1)).tolist()), Point(*knots.max(axis=(0, 1)).tolist())

    @property
    def as_cells(self) -> Self:
        return self

    @cached_property
    def graph(self) -> "JunctionGraph":
        from mazelens.solver.walls.tracing import junction_graph

        self.lattice.require_walkable()
        plan = self.lattice.plan
        start, goal = (end and Lattice.on_plan(end) for end in (self.first, self.last))
        return junction_graph(
            plan,
            routing.gates(plan),
            (start, goal),
            place=lambda at: self.mesh.at((at - 1) / 2),
            scale=self.corridor,
        )

    @property
    def far_corner(self) -> Cell:
        """The cell of the sheet where the lattice ends."""
        return self.on_sheet(Cell(self.shape[0] - 1, self.shape[1] - 1))

    def on_sheet(self, cell: Cell) -> Cell:
        row, column = cell.row + self.corner.row, cell.column + self.corner.column
        return Cell(_skipping(row, self.hidden_rows), _skipping(column, self.hidden_columns))

    def in_lattice(self, cell: Cell) -> Cell:
        row = cell.row - bisect_left(self.hidden_rows, cell.row)
        column = cell.column - bisect_left(self.hidden_columns, cell.column)
        return Cell(row - self.corner.row, column - self.corner.column)

    def centre(self, cell: Cell) -> Point:
        return Point(*self.mesh.at(self._floor_at(cell)).tolist())

    def cells_under(self, points: Points) -> NDArray[np.intp]:
        """The lattice's nearest (row, column) to each point."""
        return np.asarray(np.rint(self.mesh.locate(points)).clip(0, np.array(self.shape) - 1), np.intp)

    def holds(self, where: Where) -> bool:
        place = parse_place(where)
        if isinstance(place, Cell):
            return self.lattice.holds(self.in_lattice(place))
        return self.lattice.holds(Cell(*np.rint(self.mesh.locate(place)).tolist()))

    def shortest(self) -> SolutionData:
        walk = self.moves()
        states = shortest_tour(self.lattice, walk, self.via_cells)
        route, cells = self.course(list(map(walk.cell, states))) if states else (NO_ROUTE, None)
        return SolutionData(maze=self, route=route, cells=cells, doubts=self.doubts)

    def with_via(self, places: Sequence[Where]) -> Self:
        require_few(len(places))
        return replace(self, via_cells=tuple(map(self._floor_at, places)))

    @property
    def other_ends(self) -> tuple[OtherEnd, ...]:
        if not self.other_goals or self.first is None:
            return ()
        steps = distances_from(self.lattice, [self.first])
        return tuple(
            OtherEnd(Point(*self.mesh.at(goal).tolist()), bool(steps[goal] < np.inf))
            for goal in self.other_goals
        )

    def moves(self, priority: Sequence[Direction] = tuple(Direction)) -> LatticeWalk:
        if self.first is None:
            raise BadInput(
                "It is not clear where this maze begins: give --start, as in --start B2, and any --goal."
            )
        return LatticeWalk(self.lattice, self.first, self.last, priority, self.other_goals)

    def course(self, cells: list[Cell]) -> tuple[Points, tuple[Cell, ...]]:
        """A way through the lattice as points on the page, and as cells of the sheet."""
        listed = cells[:-1] if self.pictured and not self.lattice.holds(cells[-1]) else cells
        return self.mesh.at(cells), tuple(map(self.on_sheet, listed))

    def with_goals(self, goals: Sequence[Cell]) -> Self:
        """The maze that any of these cells of the lattice ends. With none, the aim is to get out."""
        last = nearest_of(self.lattice, goals, [self.first or goals[0]]) if goals else None
        return replace(self, last=last, other_goals=tuple(sorted(set(goals) - {last})))

    def with_ends(self, start: Where | None = None, goal: Where | None = None) -> Self:
        first = self.first if start is None else self._floor_at(start)
        goals = self.goals if goal is None else [self._floor_at(goal)]
        return replace(self, first=first).with_goals(goals)._with_doubts(self._doubts_about_walls())

    def starting_at(self, start: Where) -> Self:
        moved = self.with_ends(start)
        if moved.first == self.last:
            return moved.with_goals([self.first] if self.first else [])
        at_gates = {cell for opening in self.lattice.openings() for cell in opening}
        return moved.with_goals([]) if self.last in at_gates and moved.first not in at_gates else moved

    def with_wall(self, stroke: ArrayLike) -> Self:
        return self._with_edges(stroke, walled=True)

    def without_wall(self, stroke: ArrayLike, width: float | None = None) -> Self:
        return self._with_edges(stroke, walled=False)

    def _floor_at(self, where: Where) -> Cell:
        place = parse_place(where)
        if isinstance(place, Point):
            if not self.holds(place):
                raise BadInput(f"{place.x:.0f},{place.y:.0f} lies outside the maze: give a cell, as in B2.")
            under = PlanPixel(*self.cells_under(np.array(place)).tolist())
            return Cell(*routing.nearest(~self.lattice.solid, under))
        if place.row in self.hidden_rows or place.column in self.hidden_columns:
            raise BadInput(f"{place.name} is hidden: name a cell that shows.")
        self.lattice.require_floor(self.in_lattice(place), self.on_sheet)
        return self.in_lattice(place)

    def _with_edges(self, stroke: ArrayLike, *, walled: bool) -> Self:
        points = as_stroke(stroke, self, self.mesh.pitch / _STROKE_SAMPLES)
        ends = [end for end in (self.first, *self.via_cells, *self.goals) if end]
        lattice = self.lattice.stroked(self.mesh.locate(points), ends, walled=walled)
        return (
            replace(self, lattice=lattice).with_goals(self.goals)._with_doubts(self._doubts_away_from(points))
        )


def _skipping(shown: int, hidden: tuple[int, ...]) -> int:
    """The number of a row or column, given how many shown ones come before it."""
    return shown + bisect_right(range(len(hidden)), shown, key=lambda index: hidden[index] - index)
