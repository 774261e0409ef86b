"""Places in a maze, and their names."""

import re
from typing import NamedTuple

from .errors import BadInput

_ALPHABET = 26
_CELL_NAME = re.compile(r"\$?([A-Za-z]{1,3})\$?([1-9][0-9]{0,6})")


def column_name(column: int) -> str:
    """A column's letters in spreadsheet style.

    >>> [column_name(column) for column in (0, 25, 26)]
    ['A', 'Z', 'AA']
    """
    rest, last = divmod(column, _ALPHABET)
    return (column_name(rest - 1) if rest > 0 else "") + chr(ord("A") + last)


class Cell(NamedTuple):
    """A cell of a grid, counted from 0."""

    row: int
    column: int

    @property
    def name(self) -> str:
        """The name in spreadsheet style: C1 is column 3, row 1."""
        return f"{column_name(self.column)}{self.row + 1}"

    @classmethod
    def named(cls, name: str) -> "Cell":
        """The cell with a name in spreadsheet style, in either case.

        >>> Cell.named("c1")
        Cell(row=0, column=2)
        """
        match = _CELL_NAME.fullmatch(name.strip())
        if not match:
            raise BadInput(
                f"{name!r} is not a cell: give its column's letter and its row's number, as in C1."
            )
        column = 0
        for letter in match[1].upper():
            column = column * _ALPHABET + ord(letter) - ord("A") + 1
        return cls(int(match[2]) - 1, column - 1)
