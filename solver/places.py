"""Places in a maze."""

from typing import NamedTuple


class Cell(NamedTuple):
    """A cell of a grid, or a pixel of a floor plan, counted from 0."""

    row: int
    column: int
