"""The junction graph of a wall maze: its junctions, dead ends, rooms and gates, and the corridors between."""

import heapq
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from ..geometry import Points, distances_along, length_of
from .lattice import Direction

NodeKind = Literal["junction", "dead-end", "room", "gate", "passage"]
"""A passage is a start or goal in the middle of a corridor."""

Way = tuple[int, int]
"""A corridor, and the node it leads to. Both are numbered by their place in the graph."""


@dataclass(frozen=True)
class Node:
    kind: NodeKind
    x: float
    y: float
    clearance: float
    """How far away the nearest wall is."""


@dataclass(frozen=True, eq=False)
class Corridor:
    first: int
    second: int
    path: Points
    """(x, y) points down its middle, from the first node to the second."""

    @cached_property
    def length(self) -> float:
        return length_of(self.path)

    def path_from(self, node: int) -> Points:
        return self.path if node == self.first else self.path[::-1]


@dataclass(frozen=True, eq=False)
class JunctionGraph:
    """Nodes in reading order, placed on the picture. `start` and `goal` are numbers of nodes, if known."""

    nodes: tuple[Node, ...]
    corridors: tuple[Corridor, ...]
    width: float
    """The usual width of a corridor."""
    start: int | None
    goal: int | None

    @cached_property
    def ways(self) -> list[list[Way]]:
        """The ways that lead from each node."""
        ways: list[list[Way]] = [[] for _ in self.nodes]
        for number, corridor in enumerate(self.corridors):
            ways[corridor.first].append((number, corridor.second))
            ways[corridor.second].append((number, corridor.first))
        return ways

    def search(self, origin: int) -> tuple[dict[int, float], dict[int, Way]]:
        """How far each node is from `origin`, nearest first, and the way back from it."""
        distances: dict[int, float] = {}
        back: dict[int, Way] = {}
        frontier = [(0.0, origin, (-1, origin))]
        while frontier:
            distance, node, way = heapq.heappop(frontier)
            if node not in distances:
                distances[node], back[node] = distance, way
                for corridor, there in self.ways[node]:
                    if there not in distances:
                        heapq.heappush(
                            frontier, (distance + self.corridors[corridor].length, there, (corridor, node))
                        )
        return distances, back

    def threshold(self, node: int, corridor: int) -> tuple[Points, Points]:
        """The point where a corridor leaves a node's open space, and its direction there."""
        path = self.corridors[corridor].path_from(node)
        along = distances_along(path)
        clear = np.hypot(*(path - path[0]).T) >= self.nodes[node].clearance + self.width / 2
        reach = min(along[clear.argmax()] if clear.any() else math.inf, along[-1] / 2)
        stops = reach + np.array([-0.25, 0, 0.25]) * self.width
        before, point, after = np.column_stack([np.interp(stops, along, axis) for axis in path.T])
        return point, (after - before) / max(float(np.hypot(*(after - before))), 1e-9)


class GraphWalk:
    """The ways through a junction graph, ranked by their direction on the page: an `explorer.Ground`."""

    def __init__(
        self,
        graph: JunctionGraph,
        start: int,
        goals: set[int],
        priority: Sequence[Direction] = tuple(Direction),
    ) -> None:
        self.graph, self.start, self.goals = graph, start, goals
        self._headings = np.array([direction.value[::-1] for direction in priority])

    def is_goal(self, state: int) -> bool:
        return state in self.goals

    def ways(self, place: int) -> list[Way]:
        def rank(way: Way) -> tuple[int, float]:
            node = self.graph.nodes[place]
            alignment = self._headings @ (self.graph.threshold(place, way[0])[0] - (node.x, node.y))
            return int(alignment.argmax()), -alignment.max()

        return sorted(self.graph.ways[place], key=rank)

    def shortest(self, origin: int) -> list[Way] | None:
        """The ways to take to the nearest goal."""
        distances, back = self.graph.search(origin)
        node = next((node for node in distances if node in self.goals), None)
        if node is None:
            return None
        ways = []
        while node != origin:
            ways.append((back[node][0], node))
            node = back[node][1]
        return ways[::-1]

    def has_rival(self, route: Sequence[Way]) -> bool:
        """Whether another route is as short as this shortest one, to within a corridor's width."""
        graph = self.graph
        distances, back = graph.search(self.start)
        end = route[-1][1] if route else self.start
        if any(distances.get(goal, math.inf) <= distances[end] + graph.width for goal in self.goals - {end}):
            return True
        return any(
            distances[there] + graph.corridors[corridor].length <= distances[node] + graph.width
            for arrival, node in route
            for corridor, there in graph.ways[node]
            if corridor not in (arrival, back[there][0])
        )
