"""A wall maze of rows and columns: from a workbook, from text, or found in a floor plan."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazelens.solver.errors import BadInput
from mazelens.solver.places import Cell
from mazelens.solver.search import shortest
from mazelens.solver.walls import routing
from mazelens.solver.walls.lattice import Direction, Lattice, LatticeWalk
from mazelens.solver.walls.mesh import Mesh
from mazelens.solver.walls.text import format_lattice
from mazelens.vision.readings import Point

from ..drawing import wall_plan
from ..drawing.shapes import REACHED, Drawing, Points, Shade
from ..drawing.wall_route import REACH_OPACITY
from .base import NO_ROUTE, Json, Where, parse_place
from .strokes import as_stroke
from .walls import Walls, WallSolution

if TYPE_CHECKING:
    from mazelens.solver.walls.graph import JunctionGraph

    from .surveys import Survey
    from .terrains import LatticeTerrain

_CORRIDOR_SHARE = 0.85  # of the pitch
_STROKE_SAMPLES = 10  # for each cell
_A1 = Cell(0, 0)


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class LatticeMaze(Walls):
    """`first` and `last` count from the lattice's corner. All other cells count from A1 of its sheet."""

    lattice: Lattice
    mesh: Mesh
    first: Cell | None = None
    """The start, unless the source leaves it unclear."""
    last: Cell | None = None
    """The goal, or None to get out."""
    corner: Cell = _A1
    """The cell of the sheet where the lattice begins."""
    pictured: bool = False
    """Whether it was found in a picture. Such a maze has no cells outside for an escape to end with."""

    @classmethod
    def unplaced(
        cls, lattice: Lattice, first: Cell | None, last: Cell | None, corner: Cell = _A1
    ) -> "LatticeMaze":
        """A maze with no picture, which lies where its clean drawing puts it."""
        return cls(
            lattice=lattice, mesh=wall_plan.clean_mesh(lattice, 0), first=first, last=last, corner=corner
        )

    @property
    def start(self) -> Point | None:
        return self.first and Point(*self.mesh.at(self.first).tolist())

    @property
    def goal(self) -> Point | None:
        return self.last and Point(*self.mesh.at(self.last).tolist())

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
        start, goal = (end and Cell(2 * end.row + 1, 2 * end.column + 1) for end in (self.first, self.last))
        return junction_graph(
            plan,
            routing.gates(plan),
            (start, goal),
            place=lambda at: self.mesh.at((at - 1) / 2),
            scale=self.corridor,
        )

    def on_sheet(self, cell: Cell) -> Cell:
        return Cell(cell.row + self.corner.row, cell.column + self.corner.column)

    def in_lattice(self, cell: Cell) -> Cell:
        return Cell(cell.row - self.corner.row, cell.column - self.corner.column)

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

    def solve(self) -> WallSolution:
        walk = self.moves()
        found = shortest(walk)
        route, cells = self.course(list(map(walk.cell, found.states))) if found else (NO_ROUTE, None)
        return WallSolution(maze=self, route=route, cells=cells, doubts=self.doubts)

    def moves(self, priority: Sequence[Direction] = tuple(Direction)) -> LatticeWalk:
        if self.first is None:
            raise BadInput(
                "It is not clear where this maze begins: give --start, as in --start B2, and any --goal."
            )
        return LatticeWalk(self.lattice, self.first, self.last, priority)

    def course(self, cells: list[Cell]) -> tuple[Points, tuple[Cell, ...]]:
        """A way through the lattice as points on the page, and as cells of the sheet."""
        listed = cells[:-1] if self.pictured and not self.lattice.holds(cells[-1]) else cells
        return self.mesh.at(cells), tuple(map(self.on_sheet, listed))

    def with_ends(self, start: Where | None = None, goal: Where | None = None) -> Self:
        first = self.first if start is None else self._floor_at(start)
        last = self.last if goal is None else self._floor_at(goal)
        return replace(self, first=first, last=last, flagged=self._doubts_about_walls())

    def starting_at(self, start: Where) -> Self:
        moved = self.with_ends(start)
        if moved.first == self.last:
            return replace(moved, last=self.first)
        at_gates = {cell for opening in self.lattice.openings() for cell in opening}
        return replace(moved, last=None) if self.last in at_gates and moved.first not in at_gates else moved

    def with_wall(self, stroke: ArrayLike) -> Self:
        return self._with_edges(stroke, walled=True)

    def without_wall(self, stroke: ArrayLike) -> Self:
        return self._with_edges(stroke, walled=False)

    def redrawn(self, top: float = 0) -> tuple[Self, Drawing]:
        mesh = wall_plan.clean_mesh(self.lattice, top)
        zoom = mesh.pitch / self.mesh.pitch
        doubts = (
            replace(d, at=Point(*mesh.at(self.mesh.locate(d.at)).tolist()), radius=d.radius * zoom)
            if d.at
            else d
            for d in self.flagged
        )
        return replace(self, mesh=mesh, flagged=tuple(doubts)), wall_plan.clean_lattice(self.lattice, mesh)

    def to_text(self) -> str:
        self.lattice.require_walkable()
        return format_lattice(self.lattice, self.first, self.last)

    def facts(self) -> Json:
        return super().facts() | self.end_cells()

    def end_cells(self) -> Json:
        ends = {"start_cell": self.first, "goal_cell": self.last}
        return {name: end and list(self.on_sheet(end)) for name, end in ends.items()}

    def describe(self) -> str:
        far = self.on_sheet(Cell(self.shape[0] - 1, self.shape[1] - 1))
        return super().describe() + ("" if self.corner == _A1 else f" in {self.corner.name}:{far.name}")

    def terrain(self, priority: Sequence[Direction] = tuple(Direction)) -> "LatticeTerrain":
        from .terrains import LatticeTerrain

        return LatticeTerrain(self, self.moves(priority))

    def survey(self) -> "Survey":
        from .surveys import survey_lattice

        return survey_lattice(self)

    def reach(self) -> Shade:
        """It is drawn square, as a maze with no picture is."""
        walk = self.moves()
        first = walk.cell(walk.start)
        mask = routing.reachable(self.lattice.plan, Cell(2 * first.row + 1, 2 * first.column + 1))[1::2, 1::2]
        return Shade(mask, Point(*self.mesh.at(_A1)), self.mesh.pitch, REACHED, REACH_OPACITY)

    def _floor_at(self, where: Where) -> Cell:
        place = parse_place(where)
        if isinstance(place, Point):
            if not self.holds(place):
                raise BadInput(f"{place.x:.0f},{place.y:.0f} lies outside the maze: give a cell, as in B2.")
            return routing.nearest(~self.lattice.solid, Cell(*self.cells_under(np.array(place)).tolist()))
        if not self.holds(place):
            far = self.on_sheet(Cell(self.shape[0] - 1, self.shape[1] - 1))
            raise BadInput(
                f"{place.name} is outside the maze: name a cell from {self.corner.name} to {far.name}."
            )
        if self.lattice.solid[self.in_lattice(place)]:
            raise BadInput(f"{place.name} is a wall: name an open cell.")
        return self.in_lattice(place)

    def _with_edges(self, stroke: ArrayLike, *, walled: bool) -> Self:
        points = as_stroke(stroke, self, self.mesh.pitch / _STROKE_SAMPLES)
        ends = [end for end in (self.first, self.last) if end]
        lattice = self.lattice.stroked(self.mesh.locate(points), ends, walled=walled)
        return replace(self, lattice=lattice, flagged=self._doubts_away_from(points))
