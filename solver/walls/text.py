"""The text form of a wall maze with cells.

+---+---+
| S |###|
+   +---+
|     G
+---+---+
"""

import re

import numpy as np

from ..errors import BadInput
from ..places import Cell
from .lattice import MOST_CELLS, Lattice
from .plan import Mask

_RULED_LINE = re.compile(r"\+(?:(?:-+| +)\+)+")
_CELL_WIDTH = 4


def is_lattice_text(text: str) -> bool:
    """Whether text draws walls. A table of symbols may be ruled too, but holds more than two ends."""
    lines = text.splitlines()
    ruled = _ruled(lines)
    if not ruled:
        return False
    drawn = "".join(lines[ruled[0] : ruled[-1]])
    return len(re.findall(r"[^-+|#\s]", drawn)) <= 2


def _ruled(lines: list[str]) -> list[int]:
    return [number for number, line in enumerate(lines) if _RULED_LINE.fullmatch(line.strip())]


def format_lattice(lattice: Lattice, start: Cell | None, goal: Cell | None) -> str:
    rows, columns = lattice.shape
    sheet = np.full((2 * rows + 1, _CELL_WIDTH * columns + 1), ord(" "), np.uint8)
    sheet[::2, ::_CELL_WIDTH] = ord("+")
    sheet[1::2, ::_CELL_WIDTH][lattice.beside] = ord("|")
    for offset in range(1, _CELL_WIDTH):
        sheet[::2, offset::_CELL_WIDTH][lattice.above] = ord("-")
        sheet[1::2, offset::_CELL_WIDTH][lattice.solid] = ord("#")
    for cell, mark, offset in ((start, "S", 2), (goal, "G", 3 if goal == start else 2)):
        if cell is not None:
            sheet[2 * cell.row + 1, _CELL_WIDTH * cell.column + offset] = ord(mark)
    return "".join(line.tobytes().decode().rstrip() + "\n" for line in sheet)


def parse_lattice(text: str) -> tuple[Lattice, Cell | None, Cell | None]:
    """The lattice, and its cells marked S and G. Words above and below it are passed over."""
    lines = text.upper().splitlines()
    ruled = _ruled(lines)
    if len(ruled) < 2:
        raise BadInput("The walls are not drawn in full: begin and end with a line like +---+---+.")
    posts = [at for at, mark in enumerate(lines[ruled[0]]) if mark == "+"]
    if (len(ruled) - 1) * (len(posts) - 1) > MOST_CELLS:
        raise BadInput(f"The maze has more than {MOST_CELLS:,} cells: give it as a picture.")
    for row, number in enumerate(ruled):
        if (
            number != ruled[0] + 2 * row
            or [at for at, mark in enumerate(lines[number]) if mark == "+"] != posts
        ):
            raise BadInput(
                f"Line {number + 1} is out of step: put a + at every corner, on every second line."
            )
    width = posts[-1] + 1
    drawn = "".join(line[:width].ljust(width) for line in lines[ruled[0] : ruled[-1] + 1])
    sheet = np.frombuffer(drawn.encode("ascii", "replace"), np.uint8).reshape(-1, width)
    if (stray := np.delete(sheet[1::2], posts, axis=1) == ord("|")).any():
        number = ruled[0] + 2 * int(stray.any(axis=1).argmax()) + 2
        raise BadInput(f"Line {number} has a | out of place: put each one beneath a +.")

    def holding(mark: str) -> Mask:
        return np.logical_or.reduceat(sheet[1::2] == ord(mark), posts[:-1], axis=1)

    above = sheet[::2, np.add(posts[:-1], 1)] == ord("-")
    start, goal = (next((Cell(*at) for at in np.argwhere(holding(mark)).tolist()), None) for mark in "SG")
    solid = holding("#") & ~holding("S") & ~holding("G")
    return Lattice.of(solid, above, sheet[1::2, posts] == ord("|")), start, goal
