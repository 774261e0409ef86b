"""Keep the route from vanishing among walls of its own colour."""

from dataclasses import replace

import numpy as np

from mazelens.solver.geometry import Point
from mazelens.vision.readings import Pixels

from .shapes import ROUTE, Colour, Line, Shape

ON_RED: Colour = (0, 70, 255)

_SAMPLES = 300  # each way
_REDDER = 60  # levels above green
_MUCH_RED = 0.012  # of the maze's box


def set_off(shapes: list[Shape], picture: Pixels | None, bounds: tuple[Point, Point]) -> list[Shape]:
    """The shapes, with the route in blue where much of the maze is red, pink or orange."""
    if picture is None:
        return shapes
    (left, top), (right, bottom) = np.maximum(bounds, 0).astype(int)
    step = max(right - left, bottom - top) // _SAMPLES | 1
    red, green, blue = picture[top : bottom + 1 : step, left : right + 1 : step].astype(np.int16).T
    if ((red > green + _REDDER) & (red > blue)).sum() <= _MUCH_RED * red.size:
        return shapes
    return [replace(s, colour=ON_RED) if isinstance(s, Line) and s.colour == ROUTE else s for s in shapes]
