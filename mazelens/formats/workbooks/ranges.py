"""A rectangle of cells on a sheet."""

from typing import NamedTuple

from openpyxl.utils.cell import range_boundaries

from mazelens.solver.places import Cell

SHEET_ROWS, SHEET_COLUMNS = 1_048_576, 16_384


class CellRange(NamedTuple):
    """Cells from `top` and `left` up to, but without, `bottom` and `right`."""

    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def named(cls, name: str) -> "CellRange":
        """
        >>> CellRange.named("B2:C5")
        CellRange(top=1, left=1, bottom=5, right=3)
        """
        left, top, right, bottom = range_boundaries(name)
        return cls((top or 1) - 1, (left or 1) - 1, bottom or SHEET_ROWS, right or SHEET_COLUMNS)

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    @property
    def size(self) -> int:
        return (self.bottom - self.top) * (self.right - self.left)

    def holds(self, cell: Cell) -> bool:
        return self.top <= cell.row < self.bottom and self.left <= cell.column < self.right

    def gap_to(self, other: "CellRange") -> int:
        """Negative where they overlap."""
        return max(
            self.top - other.bottom, other.top - self.bottom, self.left - other.right, other.left - self.right
        )

    def joined(self, other: "CellRange") -> "CellRange":
        return CellRange(*map(min, self[:2], other[:2]), *map(max, self[2:], other[2:]))
