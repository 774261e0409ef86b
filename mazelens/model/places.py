"""The ways in which a user names a place."""

import math
import re
from collections.abc import Iterable
from contextlib import suppress
from operator import index

from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point
from mazelens.solver.places import Cell

Where = str | Cell | Point | tuple[float, float]
"""A place: "X,Y" or a cell's name as text, a Cell, or an (x, y) pixel."""
NamedRoute = str | Iterable[str | Cell | tuple[int, int]]
"""Cells: their names in one text or in a list, or (row, column) pairs as in a solution's `cells`."""

_NUMBER = r"\s*([-+]?[0-9]{1,9}(?:\.[0-9]*)?)\s*"
_PIXEL = re.compile(rf"\(?{_NUMBER}[,; ]{_NUMBER}\)?")
_BETWEEN_CELLS = re.compile(r"[\s,;>→-]+")


def parse_place(where: Where) -> Cell | Point:
    """Tell a cell from a pixel.

    >>> parse_place("C1"), parse_place("40, 12.5")
    (Cell(row=0, column=2), Point(x=40.0, y=12.5))
    """
    if isinstance(where, Cell):
        return where
    if not isinstance(where, str):
        with suppress(TypeError, ValueError):
            x, y = map(float, where)
            if math.isfinite(x) and math.isfinite(y):
                return Point(x, y)
        raise BadInput(f"{where!r} is no place: give two finite numbers, or a cell as in C1.")
    if match := _PIXEL.fullmatch(where.strip()):
        return Point(float(match[1]), float(match[2]))
    try:
        return Cell.named(where)
    except BadInput:
        raise BadInput(f"{where!r} is no place: give a pixel as in 120,45 or a cell as in C1.") from None


def parse_route(route: NamedRoute) -> list[Cell]:
    """
    >>> parse_route("A1, B1") == parse_route(["A1", "B1"]) == parse_route([(0, 0), (0, 1)])
    True
    """
    named = filter(None, _BETWEEN_CELLS.split(route)) if isinstance(route, str) else route
    try:
        return [Cell.named(cell) if isinstance(cell, str) else Cell(*map(index, cell)) for cell in named]
    except TypeError:
        raise BadInput('This is no route: give its cells from the start on, as in ["A1", "B1"].') from None
