"""The best order in which to visit some places on the way to a goal."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from ..errors import BadInput
from ..places import Cell
from ..search import shortest
from .distances import distances_from
from .lattice import Lattice, LatticeWalk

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


def shortest_tour(lattice: Lattice, walk: LatticeWalk, via: Sequence[Cell]) -> Sequence[int]:
    """The states of a shortest walk that visits all the cells, or none if there is no such walk."""
    if not via:
        return found.states if (found := shortest(walk)) else ()
    stops = [walk.cell(walk.start), *via]
    endings = [shortest(walk, walk.state(stop)) for stop in stops]
    steps = (distances_from(lattice, [stop]) for stop in stops)
    lengths = [
        [*(away[other] for other in stops), len(ending.states) if ending else math.inf]
        for away, ending in zip(steps, endings, strict=True)
    ]
    if (order := best_order(lengths)) is None:
        return ()
    legs = [shortest(LatticeWalk(lattice, stops[here], stops[there])) for here, there in pairwise(order[:-1])]
    return [walk.start, *(state for leg in (*legs, endings[order[-2]]) if leg for state in leg.states[1:])]
