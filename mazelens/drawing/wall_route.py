"""The shapes that show a wall maze's answer."""

from collections.abc import Sequence

import numpy as np

from mazelens.solver.geometry import Points, length_of, stretch

from .shapes import ADDED_WALL, GOAL, PAPER, ROUTE, START, Area, Colour, Disc, Line, Place, Ring, Shape

REACH_OPACITY = 0.4

# Shares are of the corridor's width, or where they say so of the maze's span.
_ROUTE_WIDTH, _WIDEST_OF_SPAN = 0.32, 0.011
_SEEN_OF_SPAN = 0.004  # a thinner route fills more of its corridor, and gets a glow of twice this
_THINNEST_SMOOTH = 2.5  # pixels; a thinner line fades when smoothed, so it is one solid pixel
_CASING_WIDTH = 1.6  # route widths; a pale edge sets the route off from dark paper
_NARROWEST_CASED = 10  # pixels of corridor
_GLOW: Colour = (255, 225, 0)
_END_RADIUS, _LARGEST_END_OF_SPAN = 0.5, 0.035
_EASILY_SEEN = 0.012  # of the maze's span: no end's ring is smaller
_DASHES = np.array([[0.06, 0.28], [0.39, 0.61], [0.72, 0.94]])  # along a wall
_NARROWEST_DASHED = 3  # pixels of corridor; below this, dashes would only blot the maze out
_DASH_WIDTH = 0.14


def route_line(
    route: Points, corridor: float, span: float, beneath: Sequence[tuple[float, float]] = ()
) -> list[Shape]:
    """The route, broken off where it passes beneath another corridor."""
    width = min(
        max(_ROUTE_WIDTH * corridor, min(0.7 * corridor, _SEEN_OF_SPAN * span)), _WIDEST_OF_SPAN * span
    )
    width = max(_THINNEST_SMOOTH, width) if corridor > 1.5 * _THINNEST_SMOOTH else 1.0
    gaps = [stop for begin, end in beneath for stop in (begin - width / 2, end + width / 2)]
    pieces = [route]
    if gaps:
        stops = np.reshape([0, *gaps, length_of(route)], (-1, 2))
        pieces = [stretch(route, begin, max(begin, end)) for begin, end in stops]
    under = [Line(stretch(route, begin, end), ROUTE, width / 2, opacity=0.3) for begin, end in beneath]
    if width < 0.8 * _SEEN_OF_SPAN * span and corridor > 1:
        under.append(Line(route, _GLOW, 2.5 * _SEEN_OF_SPAN * span, opacity=0.45))
    elif corridor >= _NARROWEST_CASED:
        under += [Line(piece, PAPER, _CASING_WIDTH * width) for piece in pieces]
    return [*under, *(Line(piece, ROUTE, width) for piece in pieces)]


def clear_of_ends(route: Points, corridor: float, span: float) -> Points:
    """The route from one end's ring to the other's, so that what marks the ends stays in view."""
    length, radius = length_of(route), _end_radius(corridor, span)
    return (
        stretch(route, radius, length - radius)
        if corridor >= _NARROWEST_CASED and length > 4 * radius
        else route
    )


def end_marks(start: Place | None, goal: Place | None, corridor: float, span: float) -> list[Shape]:
    return [*end_ring(start, START, corridor, span), *end_ring(goal, GOAL, corridor, span)]


def end_ring(place: Place | None, colour: Colour, corridor: float, span: float) -> list[Shape]:
    radius = _end_radius(corridor, span)
    if place is None:
        return []
    if corridor >= _NARROWEST_CASED:
        return [Ring(place, radius, PAPER, radius / 2.6), Ring(place, radius, colour, max(1.5, radius / 4.5))]
    if corridor > _THINNEST_SMOOTH:  # a dot alone would be lost at the end of the route
        radius = max(radius, corridor)
        return [Disc(place, 0.4 * corridor, colour), Ring(place, radius, colour, radius / 4)]
    dot = Line(np.array([place] * 2), colour, 1)
    return [dot, Ring(place, radius, colour, radius / 4)] if radius > max(corridor, 2) else [dot]


def _end_radius(corridor: float, span: float) -> float:
    return float(np.clip(_END_RADIUS * corridor, _EASILY_SEEN * span, _LARGEST_END_OF_SPAN * span))


def dashed_walls(walls: Points, corridor: float) -> Area:
    """(n, 2, 2) walls as three dashes each, all in one shape, since an explorer may put up a great many."""
    if corridor < _NARROWEST_DASHED:
        return Area([], ADDED_WALL)
    begin, span = walls[:, None, None, 0], walls[:, None, None, 1] - walls[:, None, None, 0]
    aside = span[..., ::-1] * (1, -1) / np.linalg.norm(span, axis=-1, keepdims=True).clip(1e-9)
    along = _DASHES[:, [0, 1, 1, 0], None]
    corners = begin + span * along + aside * np.array([[1], [1], [-1], [-1]]) * _DASH_WIDTH * corridor / 2
    return Area(list(corners.reshape(-1, 4, 2)), ADDED_WALL)
