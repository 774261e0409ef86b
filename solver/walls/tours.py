"""The best order in which to visit some places on the way to a goal."""

import math
from collections.abc import Sequence
from functools import cache

from ..errors import BadInput

MOST_PLACES = 12  # the search doubles with each


def require_few(count: int) -> None:
    if count > MOST_PLACES:
        raise BadInput(f"A route can be sent by way of at most {MOST_PLACES} places: give fewer.")


def best_order(lengths: Sequence[Sequence[float]]) -> list[int] | None:
    """All the stops, from the first to the last, or None if some cannot be reached.

    There is a row of lengths from every stop but the last, with a column for every stop.

    >>> best_order([[0, 5, 1, 9], [5, 0, 4, 1], [1, 4, 0, 8]])
    [0, 2, 1, 3]
    """
    last = len(lengths)

    @cache
    def rest(here: int, left: frozenset[int]) -> tuple[float, tuple[int, ...]]:
        if not left:
            return lengths[here][last], (here, last)
        ways = ((lengths[here][stop], *rest(stop, left - {stop})) for stop in left)
        return min((leg + onward, (here, *order)) for leg, onward, order in ways)

    length, order = rest(0, frozenset(range(1, last)))
    return list(order) if math.isfinite(length) else None
