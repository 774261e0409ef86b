"""The shapes that show a wall maze's answer. Every size follows the corridor's width."""

from collections.abc import Iterable, Sequence

import numpy as np

from mazelens.solver.doubts import Doubt
from mazelens.solver.geometry import Points, distances_along, stretch

from .shapes import ADDED_WALL, DOUBT, GOAL, PAPER, ROUTE, START, Area, Disc, Line, Place, Ring, Shape

REACH_OPACITY = 0.4

_ROUTE_WIDTH = 0.32
_THINNEST_SMOOTH = 2.5  # pixels; a thinner line fades when smoothed, so it is one solid pixel
_CASING_WIDTH = 0.5  # a pale edge sets the route off from dark or red paper
_NARROWEST_CASED = 10  # pixels of corridor
_END_RADIUS = 0.38
_EASILY_SEEN = 0.012  # of the maze's span: smaller marks get a ring of this radius
_DASHES = np.array([[0.06, 0.28], [0.39, 0.61], [0.72, 0.94]])  # along a wall
_NARROWEST_DASHED = 3  # pixels of corridor; below this, dashes would only blot the maze out
_DASH_WIDTH = 0.14


def route_line(route: Points, corridor: float, beneath: Sequence[tuple[float, float]] = ()) -> list[Shape]:
    """The route, broken off where it passes beneath another corridor."""
    width = max(_THINNEST_SMOOTH, _ROUTE_WIDTH * corridor) if corridor > 2 * _THINNEST_SMOOTH else 1.0
    pieces = [route]
    if beneath:
        gaps = [stop for begin, end in beneath for stop in (begin - width / 2, end + width / 2)]
        stops = np.reshape([0, *gaps, distances_along(route)[-1]], (-1, 2))
        pieces = [stretch(route, begin, max(begin, end)) for begin, end in stops]
    under = [Line(stretch(route, begin, end), ROUTE, width / 2, opacity=0.3) for begin, end in beneath]
    casings = [
        Line(piece, PAPER, _CASING_WIDTH * corridor) for piece in pieces if corridor >= _NARROWEST_CASED
    ]
    return [*under, *casings, *(Line(piece, ROUTE, width) for piece in pieces)]


def end_marks(start: Place | None, goal: Place | None, corridor: float, span: float) -> list[Shape]:
    radius, seen = _END_RADIUS * corridor, _EASILY_SEEN * span
    shapes: list[Shape] = []
    for place, colour in ((start, START), (goal, GOAL)):
        if place is None:
            continue
        if corridor >= _NARROWEST_CASED:
            shapes.append(Disc(place, 1.2 * radius, PAPER))
        shapes.append(Disc(place, radius, colour) if radius >= 1 else Line(np.array([place] * 2), colour, 1))
        if seen > 2 * max(radius, 1):
            shapes.append(Ring(place, seen, colour, seen / 4))
    return shapes


def dashed_walls(walls: Points, corridor: float) -> Area:
    """(n, 2, 2) walls as three dashes each, all in one shape, since an explorer may put up a great many."""
    if corridor < _NARROWEST_DASHED:
        return Area([], ADDED_WALL)
    begin, span = walls[:, None, None, 0], walls[:, None, None, 1] - walls[:, None, None, 0]
    aside = span[..., ::-1] * (1, -1) / np.linalg.norm(span, axis=-1, keepdims=True).clip(1e-9)
    along = _DASHES[:, [0, 1, 1, 0], None]
    corners = begin + span * along + aside * np.array([[1], [1], [-1], [-1]]) * _DASH_WIDTH * corridor / 2
    return Area(list(corners.reshape(-1, 4, 2)), ADDED_WALL)


def doubt_rings(doubts: Iterable[Doubt], span: float) -> list[Shape]:
    shapes: list[Shape] = []
    for doubt in doubts:
        if doubt.at is not None:
            radius = max(doubt.radius, 2 * _EASILY_SEEN * span)
            width = max(1.5, min(radius / 6, _EASILY_SEEN * span))
            shapes += [Ring(doubt.at, radius, PAPER, 1.7 * width), Ring(doubt.at, radius, DOUBT, width)]
    return shapes
