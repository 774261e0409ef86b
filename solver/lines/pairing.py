"""Pair loose ends at the least cost, for a whole picture at once, and list the pairings that come close.

The ends are taken in an order that keeps rivals together. A state is the set of ends ahead that are already
spoken for, so a sweep forwards and one back give the best pairing that uses each link.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from heapq import nsmallest
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import reverse_cuthill_mckee

MOST_STATES = 80  # kept at each end; with fewer rivals than this the result is exact
_NO_LINK = -1


class Link(NamedTuple):
    one: int
    other: int
    cost: float


@dataclass(frozen=True)
class Pairing:
    links: frozenset[int]
    """Indices of the links used. No two share an end."""
    margin: float
    """How much more it costs than the best."""


class _Move(NamedTuple):
    before: int
    after: int
    link: int
    cost: float


_Best = dict[int, tuple[float, _Move | None]]


def best_pairings(alone: Sequence[float], links: Sequence[Link], within: float) -> list[Pairing]:
    """The best pairing, then for each choice it did not make the best one that does, up to a margin.

    `alone` is what it costs to leave each end unpaired.

    >>> links = [Link(0, 1, 1), Link(2, 3, 1), Link(0, 2, 0), Link(1, 3, 3)]
    >>> [(sorted(each.links), each.margin) for each in best_pairings([9] * 4, links, within=5)]
    [([0, 1], 0.0), ([2, 3], 1.0)]
    """
    moves, forwards = _sweep(_choices(alone, links))
    backwards: list[_Best] = [{} for _ in moves] + [{0: (0.0, None)}]
    through: dict[tuple[int, int], tuple[float, _Move]] = {}
    least = forwards[-1][0][0]
    for place in reversed(range(len(moves))):
        for move in moves[place]:
            if move.after not in backwards[place + 1]:
                continue
            rest = move.cost + backwards[place + 1][move.after][0]
            if move.before not in backwards[place] or rest < backwards[place][move.before][0]:
                backwards[place][move.before] = rest, move
            margin = forwards[place][move.before][0] + rest - least
            if not move.before & 1 and margin < through.get((place, move.link), (within,))[0]:
                through[place, move.link] = margin, move
    found = {_traced(forwards, [], 0, 0): 0.0}
    for (place, link), (margin, move) in sorted(through.items(), key=lambda each: each[1][0]):
        if margin > 1e-9 or (link != _NO_LINK and link not in next(iter(found))):
            used = _traced(forwards[: place + 1], backwards[place + 1 :], move.before, move.after)
            found.setdefault((used | {link}) - {_NO_LINK}, margin)
    return [Pairing(used, float(margin)) for used, margin in found.items()]


def _choices(alone: Sequence[float], links: Sequence[Link]) -> list[list[tuple[int, int, float]]]:
    """For each end in sweeping order: (link, bit of the end ahead that it takes, cost)."""
    if not len(alone):
        return []
    ends = np.array([link[:2] for link in links], np.int32).reshape(-1, 2)
    rivals = csr_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), shape=(len(alone), len(alone)))
    order = reverse_cuthill_mckee(rivals).tolist()
    places = np.argsort(order).tolist()
    # Each end's least share is taken off, so that states which have paid for different ends compare fairly.
    floor = list(alone)
    for one, other, cost in links:
        floor[one], floor[other] = min(floor[one], cost / 2), min(floor[other], cost / 2)
    choices = [[(_NO_LINK, 0, alone[end] - floor[end])] for end in order]
    for index, (one, other, cost) in enumerate(links):
        first, last = sorted((places[one], places[other]))
        choices[first].append((index, 1 << last - first, cost - floor[one] - floor[other]))
    return choices


def _sweep(choices: list[list[tuple[int, int, float]]]) -> tuple[list[list[_Move]], list[_Best]]:
    """The moves open at each end, and the cheapest way to each state. Bit 0 of a state is the end in hand."""
    moves, forwards = [], [_Best({0: (0.0, None)})]
    for options in choices:
        here = [
            _Move(state, (state | bit) >> 1, link, cost)
            for state in forwards[-1]
            for link, bit, cost in ([(_NO_LINK, 0, 0.0)] if state & 1 else options)
            if not state & bit
        ]
        reached: _Best = {}
        for move in here:
            cost = forwards[-1][move.before][0] + move.cost
            if move.after not in reached or cost < reached[move.after][0]:
                reached[move.after] = cost, move
        if len(reached) > MOST_STATES:
            reached = dict(nsmallest(MOST_STATES, reached.items(), key=lambda each: each[1][0]))
        moves.append(here)
        forwards.append(reached)
    return moves, forwards


def _traced(forwards: list[_Best], backwards: list[_Best], before: int, after: int) -> frozenset[int]:
    """The links on the cheapest way to the state `before`, and on from the state `after`."""
    used = set()
    for best in reversed(forwards):
        if move := best[before][1]:
            used.add(move.link)
            before = move.before
    for best in backwards:
        if move := best[after][1]:
            used.add(move.link)
            after = move.after
    return frozenset(used - {_NO_LINK})
