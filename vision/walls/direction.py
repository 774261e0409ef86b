"""Which way a route runs where no word says: a character sets out for its prize."""

import math

import numpy as np

from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import PlanPixel

from ..readings import Pixels
from .cast import Cast
from .end_features import direction_features
from .evidence import Sign
from .figures import Figure, figure_in
from .found import Found
from .roles import mark_frame
from .weights import fitted, weighed

FIGURE_ODDS = 2.5  # for a clear character; against a clear prize, it outweighs the reading order
CAST_WEIGHT = 0.4  # the cast sees each drawing whole, but coarsely
USUAL_DRAWING = 0.24  # of the maze's size


def right_way_round(found: Found, picture: Pixels, cast: Cast | None) -> Found:
    if found.has_a_named_end:
        return found
    maze, signs = found.reading.maze, {sign.place: sign for sign in found.signs}
    first, last = (signs.get(end, Sign(end)) for end in maze.stops)
    features = direction_features(maze.plan, found.signs, first, last)
    forwards, by_colour = weighed("direction", features), fitted("direction")["green"] * features["green"]
    if forwards - max(0, by_colour) > 2 * FIGURE_ODDS:  # as with arrows
        return found
    start, goal = (_figure_at(picture, found, end) for end in maze.stops)
    forwards -= start.drawn * goal.drawn * by_colour  # a red ladybird may well be on its way to a green leaf
    forwards += FIGURE_ODDS * (start.liveliness - goal.liveliness)
    forwards += CAST_WEIGHT * cast.forwards(found.ends) if cast else 0
    return found if forwards >= 0 else found.swapped()


def _figure_at(picture: Pixels, found: Found, end: PlanPixel) -> Figure:
    """Only the near part of a drawing may have been seen, so a second look reaches further out."""
    if (frame := mark_frame(found.view, end)) is None:
        return Figure()
    (middle, side), region = frame, found.region
    wider = max(side, USUAL_DRAWING * math.sqrt(region.area))
    outwards = np.subtract(middle, ((region.left + region.right) / 2, (region.top + region.bottom) / 2))
    further = middle + outwards / (np.abs(outwards).max() + 1) * (wider - side) / 2
    seen = figure_in(picture, middle, side), figure_in(picture, Point(*further.tolist()), wider)
    return Figure(*np.average(seen, axis=0, weights=[each.drawn**3 for each in seen]).tolist())
