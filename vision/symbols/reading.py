"""What reading a symbol maze from a picture yields."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.places import Cell
from mazelens.solver.symbols.puzzle import CellDoubt, SymbolPuzzle

from ..readings import Doubt, Pixels, Point

RING = 0.55
"""The radius of the ring round a doubtful cell, in cells."""


@dataclass(frozen=True, eq=False)
class GridPlacement:
    """Where the cells lie: their (rows, columns, 2) centres as x and y, through any perspective and curl."""

    centres: NDArray[np.float64]

    @property
    def pitch(self) -> float:
        """The usual distance to the nearest neighbour."""
        steps = [np.diff(self.centres, axis=axis) for axis in (0, 1)]
        return min((float(np.median(np.linalg.norm(s, axis=-1))) for s in steps if s.size), default=1.0)

    def to_picture(self, cells: Sequence[Cell]) -> NDArray[np.float64]:
        """The (n, 2) centres of cells. They may lie one step off the grid."""
        ringed = np.pad(self.centres, ((1, 1), (1, 1), (0, 0)), "reflect", reflect_type="odd")
        return np.array([ringed[row + 1, column + 1] for row, column in cells]).reshape(-1, 2)

    def to_cell(self, point: Point) -> Cell | None:
        """The cell under a point, or None if it is off the grid."""
        distances = np.linalg.norm(self.centres - point, axis=-1)
        row, column = np.unravel_index(distances.argmin(), distances.shape)
        return Cell(int(row), int(column)) if distances[row, column] <= self.pitch else None

    def locate(self, doubt: CellDoubt) -> Doubt:
        if doubt.cell is None:
            return Doubt(doubt.message)
        return Doubt(doubt.message, Point(*map(float, self.centres[doubt.cell])), RING * self.pitch)


@dataclass(frozen=True, eq=False)
class SymbolReading:
    """A grid of symbols found in a picture."""

    puzzle: SymbolPuzzle
    placement: GridPlacement
    key: Mapping[str, Pixels] = field(default_factory=dict)
    """A small upright cut-out of each picture: p1, p2, ..."""
    notes: tuple[str, ...] = ()
    """Remarks for the user that cast no doubt."""
