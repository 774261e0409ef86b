"""The ways in which a user names a place."""

import math
import re

from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point
from mazelens.solver.places import Cell

Where = str | Cell | Point | tuple[float, float]
"""A place: "X,Y" or a cell's name as text, a Cell, or an (x, y) pixel."""

_NUMBER = r"\s*([-+]?[0-9]{1,9}(?:\.[0-9]*)?)\s*"
_PIXEL = re.compile(rf"\(?{_NUMBER}[,; ]{_NUMBER}\)?")


def parse_place(where: Where) -> Cell | Point:
    """Tell a cell from a pixel.

    >>> parse_place("C1"), parse_place("40, 12.5")
    (Cell(row=0, column=2), Point(x=40.0, y=12.5))
    """
    if isinstance(where, Cell):
        return where
    if not isinstance(where, str):
        if not all(map(math.isfinite, where)):
            raise BadInput(f"{where} is no place: give two finite numbers.")
        return Point(float(where[0]), float(where[1]))
    if match := _PIXEL.fullmatch(where.strip()):
        return Point(float(match[1]), float(match[2]))
    try:
        return Cell.named(where)
    except BadInput:
        raise BadInput(f"{where!r} is no place: give a pixel as in 120,45 or a cell as in C1.") from None
