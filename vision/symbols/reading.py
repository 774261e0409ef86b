"""What reading a symbol maze from a picture yields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazelens.solver.doubts import Doubt
from mazelens.solver.geometry import Point
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import SymbolMaze
from mazelens.solver.symbols.puzzle import SymbolPuzzle

from ..readings import Pixels

RING = 0.55
"""The radius of the ring round a doubtful cell, in cells."""


@dataclass(frozen=True, eq=False)
class GridPlacement:
    """Where the cells lie: their (rows, columns, 2) centres as x and y, through any perspective and curl."""

    centres: NDArray[np.float64]

    @classmethod
    def regular(cls, maze: SymbolMaze, pitch: float = 1.0, margin: float = 0.0) -> "GridPlacement":
        """Even rows and columns, or an even honeycomb. The first centre is `margin` cells from the corner."""
        units = {"rows": (0.5, 0.75**0.5), "columns": (0.75**0.5, 0.5)}.get(
            maze.layout.split("-")[-1], (1, 1)
        )
        places = np.array([maze.layout.place(cell)[::-1] for cell in maze.cells()], np.float64)
        return cls((places.reshape(maze.rows, maze.columns, 2) * units + margin) * pitch)

    @cached_property
    def pitch(self) -> float:
        """The usual distance to the nearest neighbour."""
        steps = [np.diff(self.centres, axis=axis) for axis in (0, 1)]
        return min((float(np.median(np.linalg.norm(s, axis=-1))) for s in steps if s.size), default=1.0)

    def to_picture(self, cells: Sequence[Cell]) -> NDArray[np.float64]:
        """The (n, 2) centres of cells. They may lie off the grid."""
        return self.between(cells)

    def between(self, places: ArrayLike) -> NDArray[np.float64]:
        """Turn (n, 2) rows and columns, whole or not, into x and y."""
        centres = self.centres
        if centres.shape[0] == 1:
            centres = np.concatenate([centres, centres + np.array([0, self.pitch])], axis=0)
        if centres.shape[1] == 1:
            centres = np.concatenate([centres, centres + np.array([self.pitch, 0])], axis=1)
        wanted = np.asarray(places, np.float64).reshape(-1, 2)
        row, column = np.clip(np.floor(wanted), 0, np.array(centres.shape[:2]) - 2).astype(int).T
        down, right = wanted[:, :1] - row[:, None], wanted[:, 1:] - column[:, None]
        upper, lower = (
            centres[r, column] * (1 - right) + centres[r, column + 1] * right for r in (row, row + 1)
        )
        return np.asarray(upper * (1 - down) + lower * down, np.float64)

    def to_cell(self, point: Point) -> Cell | None:
        """The cell under a point, or None if it is off the grid."""
        distances = np.linalg.norm(self.centres - point, axis=-1)
        row, column = np.unravel_index(distances.argmin(), distances.shape)
        return Cell(int(row), int(column)) if distances[row, column] <= self.pitch else None

    def locate(self, doubt: Doubt) -> Doubt:
        """The doubt with a ring round its cell, if it has one."""
        if doubt.cell is None:
            return doubt
        return replace(doubt, at=Point(*map(float, self.centres[doubt.cell])), radius=RING * self.pitch)


@dataclass(frozen=True, eq=False)
class SymbolReading:
    """A grid of symbols found in a picture."""

    puzzle: SymbolPuzzle
    placement: GridPlacement
    key: Mapping[str, Pixels] = field(default_factory=dict)
    """A small upright cut-out of each picture: p1, p2, ..."""
