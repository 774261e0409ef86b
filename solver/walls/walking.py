"""Search over the pixels of a floor, in compiled code."""

import math
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
import scipy  # its parts load when first used
from numpy.typing import NDArray

from .plan import Bridge, Mask, PlanPixel

Places = NDArray[np.intp]
"""One (row, column) a row."""

SIDES = ((0, 1), (1, 0), (0, -1), (-1, 0))
CORNERS = ((1, 1), (1, -1), (-1, -1), (-1, 1))


class FloorGraph:
    """Floor pixels and the steps between them.

    Without `effort`, every step goes to a side neighbour and counts one. With it, steps may be
    diagonal too, and cost their length times the effort of the pixel they leave.
    """

    def __init__(
        self, floor: Mask, bridges: tuple[Bridge, ...] = (), effort: NDArray[np.floating] | None = None
    ) -> None:
        self._shape = floor.shape
        padded = np.pad(floor, 1).ravel()
        self._stride = floor.shape[1] + 2
        self._spots = np.flatnonzero(padded).astype(np.int32)
        count = len(self._spots)
        own = np.arange(count, dtype=np.int32)
        numbers = np.full(len(padded), -1, np.int32)
        numbers[self._spots] = own

        # Every pixel gets the same number of steps, and a blocked one leads back to itself:
        # such a table is a sparse matrix already, with no sorting or copying.
        steps = SIDES if effort is None else SIDES + CORNERS
        beyond = defaultdict(list)
        for first, second in (*bridges, *(bridge[::-1] for bridge in bridges)):
            if floor[first] and floor[second]:
                beyond[first].append(second)
        most_bridges = max(map(len, beyond.values()), default=0)
        table = np.empty((count, len(steps) + most_bridges), np.int32)
        for slot, (down, right) in enumerate(steps):
            target = numbers[self._spots + (down * self._stride + right)]
            if down and right:
                target[~(padded[self._spots + down * self._stride] & padded[self._spots + right])] = -1
            table[:, slot] = np.where(target < 0, own, target)
        if effort is None:
            costs = np.broadcast_to(1.0, table.size)
        else:
            lengths = [np.hypot(*step) for step in steps] + [1.0] * most_bridges
            costs = np.outer(effort[floor], lengths).ravel()
        if beyond:
            table[:, len(steps) :], costs = own[:, None], costs.copy()
            for first, others in beyond.items():
                for slot, second in enumerate(others, len(steps)):
                    table[self.number(first), slot] = self.number(second)
                    costs[self.number(first) * table.shape[1] + slot] = math.dist(first, second)
        starts = np.arange(0, table.size + 1, table.shape[1], dtype=np.int32)
        self._steps = scipy.sparse.csr_array((costs, table.ravel(), starts), shape=(count, count))
        self._even = effort is None and not bridges

    def number(self, place: PlanPixel) -> int:
        spot = (place[0] + 1) * self._stride + place[1] + 1
        number = int(np.searchsorted(self._spots, np.int32(spot)))
        if number == len(self._spots) or self._spots[number] != spot:
            raise ValueError(f"{place} is not on the floor")
        return number

    def places(self, numbers: NDArray[np.integer]) -> Places:
        return np.column_stack(np.divmod(self._spots[numbers], self._stride)).astype(np.intp) - 1

    def walk_from(self, start: PlanPixel) -> "SearchTree":
        """The cheapest ways from one pixel to all others."""
        if self._even:
            order, previous = scipy.sparse.csgraph.breadth_first_order(self._steps, self.number(start))
            return SearchTree(self, order, previous)
        costs, before = scipy.sparse.csgraph.dijkstra(
            self._steps, indices=[self.number(start)], return_predecessors=True
        )
        return SearchTree(self, np.argsort(costs[0])[: np.isfinite(costs).sum()], before[0])

    def shares_nearer(self, start: PlanPixel, others: list[PlanPixel]) -> list[float]:
        """For each place, the share of the start's floor that lies nearer; 1 if it is out of reach."""
        order = scipy.sparse.csgraph.breadth_first_order(
            self._steps, self.number(start), return_predecessors=False
        )
        ranks = np.full(len(self._spots), len(order), np.int32)
        ranks[order] = np.arange(len(order))
        return [ranks[self.number(other)] / len(order) for other in others]

    def mask(self, numbers: NDArray[np.integer]) -> Mask:
        padded = np.zeros((self._shape[0] + 2, self._stride), np.bool_)
        padded.ravel()[self._spots[numbers]] = True
        return padded[1:-1, 1:-1]


@dataclass(frozen=True)
class SearchTree:
    graph: FloorGraph
    order: NDArray[np.integer]
    """The pixels reached, nearest first."""
    previous: NDArray[np.int32]

    def reached(self) -> Mask:
        return self.graph.mask(self.order)

    def farthest(self, among: Mask | None = None) -> PlanPixel:
        places = self.graph.places(self.order[-1:] if among is None else self.order)
        return PlanPixel(*(places if among is None else places[among[tuple(places.T)]])[-1].tolist())

    def way_to(self, goal: PlanPixel) -> Places | None:
        way = traced(self.previous, self.graph.number(goal))
        return self.graph.places(way) if way[0] == self.order[0] else None


def traced(previous: NDArray[np.int32], last: int) -> NDArray[np.intp]:
    """The numbers that lead to one, from as far back as a search's predecessors go."""
    way, before = [last], previous.data
    while (number := before[way[-1]]) >= 0:
        way.append(number)
    return np.array(way[::-1], np.intp)
