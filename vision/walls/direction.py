"""Which way a route runs where no word says: a character sets out for its prize."""

from ..readings import Pixels
from .cast import Cast
from .end_features import direction_features
from .evidence import Sign
from .found import Found
from .roles import figure_at
from .weights import fitted, weighed

FIGURE_ODDS = 2.5  # for a clear character; against a clear prize, it outweighs the reading order
CAST_WEIGHT = 0.4  # the cast sees each drawing whole, but coarsely


def right_way_round(found: Found, picture: Pixels, cast: Cast | None) -> Found:
    if found.has_a_named_end:
        return found
    maze, signs = found.reading.maze, {sign.place: sign for sign in found.signs}
    first, last = (signs.get(end, Sign(end)) for end in maze.stops)
    features = direction_features(maze.plan, found.signs, first, last)
    forwards, by_colour = weighed("direction", features), fitted("direction")["green"] * features["green"]
    if forwards - max(0, by_colour) > 2 * FIGURE_ODDS:  # as with arrows
        return found
    start, goal = (figure_at(picture, found.view, found.region, end) for end in found.ends)
    forwards -= start.drawn * goal.drawn * by_colour  # a red ladybird may well be on its way to a green leaf
    forwards += FIGURE_ODDS * (start.liveliness - goal.liveliness)
    forwards += CAST_WEIGHT * cast.forwards(found.ends) if cast else 0
    return found if forwards >= 0 else found.swapped()
