"""The walls and marks of a typed maze, before its ends are chosen."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..errors import BadInput
from ..places import Cell
from ..text_lines import NumberedLine
from ..walls.lattice import MOST_CELLS, Lattice
from ..walls.plan import Mask
from ..walls.regions import cell_regions

START_MARKS = ("s", "start", "begin", "entrance", "entry", "in")
GOAL_MARKS = ("g", "goal", "e", "end", "f", "finish", "exit", "out", "target")
END_MARKS = (*START_MARKS, *GOAL_MARKS, "a", "b")
PLAIN_FLOOR = ("", " ", ".", "_", "·")

_MOST_OPEN = 0.2  # of the outline


@dataclass(frozen=True, eq=False)
class MarkedWalls:
    lattice: Lattice
    line_numbers: list[int]
    """The line of the text for each row."""
    marks: dict[str, list[Cell]] = field(default_factory=dict)
    """Whatever is neither wall nor floor, in lower case."""
    other_lines: list[NumberedLine] = field(default_factory=list)
    """The text above and below the maze."""
    column_numbers: list[int] = field(default_factory=list)
    """For a maze on a sheet, whose lines are its rows, the sheet's column for each of its own."""

    def named(self, cell: Cell) -> Cell:
        """The cell as the user knows it."""
        if not self.column_numbers:
            return cell
        return Cell(self.line_numbers[cell.row] - 1, self.column_numbers[cell.column])

    @cached_property
    def regions(self) -> NDArray[np.int32]:
        return cell_regions(self.lattice)

    @cached_property
    def open_sides(self) -> NDArray[np.int8]:
        """How many of each cell's sides lie open to the outside. A missing corner block is no gap."""
        above, beside = self.lattice.above, self.lattice.beside
        sides = np.zeros(self.lattice.shape, np.int8)
        for edge in (0, -1):
            sides[edge] += ~above[edge]
            sides[:, edge] += ~beside[:, edge]
        if self.lattice.is_of_blocks and min(self.lattice.shape) > 2:
            sides[~np.isin(self.regions, np.unique(self.regions[1:-1, 1:-1]))] = 0
        return sides

    @cached_property
    def is_walled(self) -> bool:
        """Whether it has an outer wall, gaps aside."""
        above, beside = self.lattice.above[[0, -1]], self.lattice.beside[:, [0, -1]]
        outline = above.size + beside.size
        closed = 2 * (above.sum() + beside.sum()) >= outline
        return bool(closed and self.open_sides.sum() <= max(2, _MOST_OPEN * outline))

    @cached_property
    def gaps(self) -> list[list[Cell]]:
        """The openings in the outer wall, in reading order."""
        if not self.is_walled:
            return []
        return [gap for gap in self.lattice.openings() if self.open_sides[gap[0]]]

    def joins(self, starts: list[Cell], goals: list[Cell]) -> bool:
        return bool(({self.regions[cell] for cell in starts} - {0}) & {self.regions[cell] for cell in goals})

    def is_floor(self, cell: Cell) -> bool:
        return self.lattice.holds(cell) and not self.lattice.solid[cell]


def cells_of(mask: Mask) -> list[Cell]:
    return list(map(Cell._make, np.argwhere(mask).tolist()))


def require_cell_count(count: int) -> None:
    if count > MOST_CELLS:
        raise BadInput(f"The maze has more than {MOST_CELLS:,} cells: give it as a picture.")
