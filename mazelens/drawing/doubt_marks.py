"""What makes an unsure answer look unsure: a broken route, a question mark, and a ring round each doubt."""

from collections.abc import Sequence
from dataclasses import replace

from mazelens.solver.doubts import Doubt

from ..model.base import MazeData
from .shapes import DOUBT, INK, PAPER, ROUTE, Disc, Line, Ring, Shape, Text

_BADGE, _SMALLEST_BADGE = 0.035, 7  # of the maze's span, and pixels
_SMALLEST_RING = 0.024  # of the maze's span
_DASH, _THINNEST_DASHED = 3.0, 2  # line widths, and pixels


def with_doubts(maze: MazeData, shapes: list[Shape], doubts: Sequence[Doubt]) -> list[Shape]:
    if not doubts:
        return shapes
    return [
        *map(_broken, shapes),
        *_badge(maze),
        *(ring for doubt in doubts for ring in _rings(doubt, maze.span)),
    ]


def _broken(shape: Shape) -> Shape:
    if isinstance(shape, Line) and shape.colour == ROUTE and shape.width >= _THINNEST_DASHED:
        return replace(shape, dash=_DASH * shape.width)
    return shape


def _badge(maze: MazeData) -> list[Shape]:
    """In the top right corner, where an end is least often."""
    radius, (top_left, bottom_right) = max(_SMALLEST_BADGE, _BADGE * maze.span), maze.bounds
    at = bottom_right.x - radius, top_left.y + radius
    return [Disc(at, radius, PAPER), Disc(at, 0.85 * radius, DOUBT), Text(at, "?", 1.4 * radius, INK)]


def _rings(doubt: Doubt, span: float) -> list[Shape]:
    if doubt.at is None:
        return []
    radius = max(doubt.radius, _SMALLEST_RING * span)
    width = max(1.5, min(radius / 6, _SMALLEST_RING * span / 2))
    return [Ring(doubt.at, radius, PAPER, 1.7 * width), Ring(doubt.at, radius, DOUBT, width)]
