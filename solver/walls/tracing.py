"""From a floor plan to its junction graph: trace the skeleton, then clear away what is only its noise."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from scipy import ndimage

from ..geometry import Points
from .graph import Corridor, JunctionGraph, Node, NodeKind
from .plan import FloorPlan, PlanPixel
from .regions import regions
from .skeleton import Skeleton, thin

# Lengths are in corridor widths.
_ROOM_CLEARANCE = 1.15
_SHALLOWEST_DEAD_END = 0.5
_OPEN_SPACE = 0.8  # the clearance at which a dead end's depth begins to count
_SHORTEST_CORRIDOR = 0.7
_NARROWEST_POCKET = 0.3
_SMOOTHING = 0.3

Path = list[int]
"""Skeleton pixels, each numbered by its place in the flattened array."""


def junction_graph(
    plan: FloorPlan,
    gates: Sequence[PlanPixel],
    ends: tuple[PlanPixel | None, PlanPixel | None],
    *,
    place: Callable[[Points], Points],
    scale: float,
) -> JunctionGraph:
    """The graph, with `place` turning (row, column) on the plan into (x, y), `scale` times as large."""
    placed = [end and _gate_or(end, gates, plan.corridor) for end in ends]
    given = [end for end in placed if end is not None]
    skeleton = thin(plan, [*gates, *given, *(end for bridge in plan.bridges for end in bridge)])
    net = _Net(skeleton, plan.corridor, gates, given)
    net.trace([(skeleton.index(first), skeleton.index(second)) for first, second in plan.bridges])
    while net.prune() or net.merge():
        pass

    pixels = sorted(pixel for pixel in net.meeting if not net.is_pocket(pixel))
    numbers = {pixel: number for number, pixel in enumerate(pixels)}
    points = place(net.places(pixels)).tolist()
    nodes = (
        Node(net.kind(p), x, y, net.clearance(p) * scale) for p, (x, y) in zip(pixels, points, strict=True)
    )
    paths = list(net.paths.values())
    lines = _placed([_smoothed(net.places(path), plan.corridor) for path in paths], place)
    corridors = (Corridor(numbers[p[0]], numbers[p[-1]], line) for p, line in zip(paths, lines, strict=True))
    start, goal = (None if end is None else numbers[net.ends[skeleton.index(end)]] for end in placed)
    return JunctionGraph(tuple(nodes), tuple(corridors), plan.corridor * scale, start, goal)


def _gate_or(end: PlanPixel, gates: Sequence[PlanPixel], corridor: float) -> PlanPixel:
    """An end that lies in a gateway is that gate."""
    return next((gate for gate in gates if math.dist(gate, end) < _SHORTEST_CORRIDOR * corridor), end)


def _smoothed(places: Points, corridor: float) -> Points:
    reach = round(_SMOOTHING * corridor)
    if not reach:
        return places
    padded = np.pad(places, ((reach, reach), (0, 0)), "reflect", reflect_type="odd")
    smooth = ndimage.uniform_filter1d(padded, 2 * reach + 1, axis=0)[reach:-reach]
    return np.concatenate([places[:1], smooth[reach:-1:reach], places[-1:]])


def _placed(lines: list[Points], place: Callable[[Points], Points]) -> list[Points]:
    if not lines:
        return []
    return np.split(place(np.concatenate(lines)), np.cumsum([len(line) for line in lines[:-1]], dtype=int))


class _Net:
    """Paths of skeleton pixels that meet at nodes, while they are being simplified."""

    def __init__(
        self, skeleton: Skeleton, corridor: float, gates: Sequence[PlanPixel], ends: Sequence[PlanPixel]
    ) -> None:
        self._skeleton, self._corridor = skeleton, corridor
        self._width = int(skeleton.lines.shape[1])
        self._clearances = skeleton.clearance.reshape(-1)
        self._gates = {skeleton.index(gate) for gate in gates}
        self._rooms = self._room_centres()
        self.ends = {skeleton.index(end): skeleton.index(end) for end in ends}
        """The node that stands for each end."""
        self.paths: dict[int, Path] = {}
        self.meeting: dict[int, list[int]] = {}
        """The paths at each node. A loop is there twice."""
        self._added = 0

    def places(self, pixels: Sequence[int]) -> Points:
        return np.array(np.divmod(np.array(pixels, int) - self._width - 1, self._width), np.float64).T

    def clearance(self, pixel: int) -> float:
        return float(self._clearances[pixel])

    def kind(self, node: int) -> NodeKind:
        if node in self._gates:
            return "gate"
        if self._is_wide(node):
            return "room"
        ways = len(self.meeting[node])
        return "junction" if ways > 2 else "passage" if ways == 2 else "dead-end"

    def is_pocket(self, node: int) -> bool:
        narrow = self.clearance(node) < _NARROWEST_POCKET * self._corridor
        return narrow and not self.meeting[node] and not self._is_fixed(node)

    def trace(self, bridges: Sequence[tuple[int, int]]) -> None:
        lines = self._skeleton.lines
        sides = ndimage.convolve(lines.view(np.uint8), [[0, 1, 0], [1, 0, 1], [0, 1, 0]])
        nodes = {*np.flatnonzero(lines & (sides != 2)).tolist(), *self._gates, *self.ends, *self._rooms}
        self.meeting = {node: [] for node in sorted(nodes.union(*bridges))}
        untraced = bytearray(lines.tobytes())
        for node in list(self.meeting):
            self._trace_from(node, untraced)
        ring = 0
        while (ring := untraced.find(1, ring)) >= 0:  # a closed ring has no node until it is given one
            self.meeting[ring] = []
            self._trace_from(ring, untraced)
        for bridge in bridges:
            self._add(list(bridge))

    def prune(self) -> bool:
        """Remove the spurs that lead only into corners and bumps. Says whether there were any."""
        before = len(self.paths)
        for node in list(self.meeting):
            if node not in self.meeting:
                continue
            gains = ((self._gain(self._from(node, number)), number) for number in self.meeting[node])
            least = _SHALLOWEST_DEAD_END * self._corridor
            for _, number in sorted(spur for spur in gains if spur[0] < least):
                # The last spur at the end of a line stays, or a rough dead end would be nibbled away.
                if len(self.meeting[node]) > 2 or self._is_wide(node) or self._is_fixed(node):
                    del self.meeting[self._take(node, number)[-1]]
            self._dissolve(node)
        return len(self.paths) < before

    def merge(self) -> bool:
        """Join the nodes that are one place: within a room, or a step apart. Says whether there were any."""
        before = len(self.paths)
        for number in sorted(self.paths, key=lambda number: len(self.paths[number])):
            path = self.paths.get(number)
            if path is None or not self._is_one_place(path):
                continue
            kept, lost = sorted((path[0], path[-1]), key=self._standing, reverse=True)
            link = self._take(kept, number)
            while kept != lost and self.meeting[lost]:
                onward = self._take(lost, self.meeting[lost][0])
                joined = _joined(link, _joined(onward, link[::-1]) if onward[-1] == lost else onward)
                if joined[-1] != kept or not self._is_one_place(joined):
                    self._add(joined)
            if kept != lost:
                del self.meeting[lost]
                if self._is_wide(lost):
                    self._rooms.add(kept)
                self.ends = {end: kept if node == lost else node for end, node in self.ends.items()}
            self._dissolve(kept)
        return len(self.paths) < before

    def _room_centres(self) -> set[int]:
        wide = self._skeleton.lines & (self._skeleton.clearance >= _ROOM_CLEARANCE * self._corridor)
        pixels = np.flatnonzero(wide)
        pixels = pixels[np.argsort(-self._clearances[pixels], kind="stable")]
        rooms = regions(wide).reshape(-1)[pixels]
        return set(pixels[np.unique(rooms, return_index=True)[1]].tolist())

    def _trace_from(self, node: int, untraced: bytearray) -> None:
        steps = (1, self._width, -1, -self._width)
        for first in steps:
            if not untraced[node + first]:
                continue
            path = [node, node + first]
            while (here := path[-1]) not in self.meeting:
                untraced[here] = 0
                path.append(next(here + s for s in steps if untraced[here + s] and here + s != path[-2]))
            self._add(path)
        untraced[node] = 0

    def _add(self, path: Path) -> None:
        self._added += 1
        self.paths[self._added] = path
        self.meeting[path[0]].append(self._added)
        self.meeting[path[-1]].append(self._added)

    def _from(self, node: int, number: int) -> Path:
        path = self.paths[number]
        return path if path[0] == node else path[::-1]

    def _take(self, node: int, number: int) -> Path:
        """Remove a path, and give it as it runs from a node."""
        path = self._from(node, number)
        del self.paths[number]
        self.meeting[path[0]].remove(number)
        self.meeting[path[-1]].remove(number)
        return path

    def _dissolve(self, node: int) -> None:
        """Make one path of the two at a node that marks nothing."""
        numbers = self.meeting[node]
        if len(numbers) == len(set(numbers)) == 2 and not self._is_fixed(node):
            first, second = (self._take(node, number) for number in list(numbers))
            del self.meeting[node]
            self._add(_joined(first[::-1], second))

    def _is_wide(self, pixel: int) -> bool:
        return pixel in self._rooms or self.clearance(pixel) >= _ROOM_CLEARANCE * self._corridor

    def _is_fixed(self, node: int) -> bool:
        return node in self._gates or node in self._rooms or node in self.ends.values()

    def _standing(self, node: int) -> tuple[bool, bool, bool, float]:
        """Which of two merging nodes keeps its place."""
        return node in self._gates, node in self.ends.values(), node in self._rooms, self.clearance(node)

    def _span(self, path: Path) -> float:
        """How far a path gets from its beginning, judged at its middle and its end."""
        origin = divmod(path[0], self._width)
        return max(
            math.dist(origin, divmod(pixel, self._width)) for pixel in (path[len(path) // 2], path[-1])
        )

    def _gain(self, path: Path) -> float:
        """How far a dead end reaches beyond the open space where it begins. Other paths have no limit."""
        tip = path[-1]
        return math.inf if len(self.meeting[tip]) > 1 or self._is_fixed(tip) else self._depth(path)

    def _depth(self, path: Path) -> float:
        roomy = np.flatnonzero(self._clearances[path] >= _OPEN_SPACE * self._corridor)
        path = path[roomy[-1] :] if len(roomy) else path
        return self._span(path) + self.clearance(path[-1]) - self.clearance(path[0])

    def _is_one_place(self, path: Path) -> bool:
        first, last = path[0], path[-1]
        if first == last:
            return len(path) <= max(5, 2 * self._corridor)
        at_gate = [node in self._gates for node in (first, last)]
        if any(at_gate) and (all(at_gate) or max(len(self.meeting[first]), len(self.meeting[last])) > 2):
            return False
        if self._span(path) < _SHORTEST_CORRIDOR * self._corridor or all(map(self._is_wide, path)):
            return True
        # An end that lies off to one side of a room belongs to it.
        return any(
            self._is_wide(way[0])
            and way[-1] not in self._gates
            and len(self.meeting[way[-1]]) == 1
            and self._depth(way) < _SHALLOWEST_DEAD_END * self._corridor
            for way in (path, path[::-1])
        )


def _joined(first: Path, second: Path) -> Path:
    """One path after another, less any stretch that the second would walk straight back along."""
    shared = 1
    while shared < min(len(first), len(second)) - 1 and first[-1 - shared] == second[shared]:
        shared += 1
    return first[: len(first) - shared] + second[shared - 1 :]
