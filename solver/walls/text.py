"""Writing the text form of a wall maze with cells. `typed.ruled` reads it.

+---+---+
| S |###|
+   +---+
|     G
+---+---+
"""

import numpy as np

from ..places import Cell
from .lattice import Lattice

_CELL_WIDTH = 4


def format_lattice(lattice: Lattice, start: Cell | None, *goals: Cell | None) -> str:
    rows, columns = lattice.shape
    sheet = np.full((2 * rows + 1, _CELL_WIDTH * columns + 1), ord(" "), np.uint8)
    sheet[::2, ::_CELL_WIDTH] = ord("+")
    sheet[1::2, ::_CELL_WIDTH][lattice.beside] = ord("|")
    for offset in range(1, _CELL_WIDTH):
        sheet[::2, offset::_CELL_WIDTH][lattice.above] = ord("-")
        sheet[1::2, offset::_CELL_WIDTH][lattice.solid] = ord("#")
    for cell, mark, offset in ((start, "S", 2), *((goal, "G", 3 if goal == start else 2) for goal in goals)):
        if cell is not None:
            sheet[2 * cell.row + 1, _CELL_WIDTH * cell.column + offset] = ord(mark)
    return "".join(line.tobytes().decode().rstrip() + "\n" for line in sheet)
