"""Carve a maze from a tiling. The result is geometry with exact truth, not yet a picture."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal

import numpy as np

from mazelens.solver.geometry import Points

from .tilings import Polygon

Ends = Literal["gates", "centre", "inside", "escape"]
OUTSIDE = -1
NARROWEST_DOOR = 0.5


@dataclass(frozen=True)
class Design:
    """Lines are arrays of (first, second) points; points are (x, y)."""

    walls: Points
    border: Points
    """The walls that face the outside."""
    passages: Points
    """Centre lines of all corridors."""
    edges: Points
    """Every cell edge, open or not."""
    cells: list[Polygon]
    route: Points
    """A shortest way from start to goal, through cell centres and doors."""
    porches: Points
    """For each gate, the gate and a point one cell further out. The start's and the goal's come first."""
    room: Points
    """The centre of the room, if there is one."""
    decoys: int = 0
    """How many of the last porches are entrances that lead nowhere."""
    crossings: Points = field(default_factory=lambda: np.empty((0, 3, 2)))
    """In a weave: each crossing, and the points half a cell along its lower and its upper corridor."""

    @property
    def gated_ends(self) -> int:
        return len(self.porches) - self.decoys

    @property
    def cell_centres(self) -> Points:
        """None in a maze that has only an outline."""
        return np.array([cell.mean(axis=0) for cell in self.cells])[: None if len(self.cells) > 1 else 0]

    def room_round(self, at: Points) -> float:
        """How far it is to the nearest wall."""
        first, runs = self.walls[:, 0], self.walls[:, 1] - self.walls[:, 0]
        along = (((at - first) * runs).sum(axis=1) / ((runs**2).sum(axis=1) + 1e-9)).clip(0, 1)
        return float(np.hypot(*(first + runs * along[:, None] - at).T).min())

    def moved(self, move: Callable[[Points], Points]) -> "Design":
        lines = ("walls", "border", "passages", "edges", "route", "porches", "room", "crossings")
        corners = move(np.vstack(self.cells))
        cells = np.split(corners, np.cumsum([len(cell) for cell in self.cells[:-1]]))
        moved: dict[str, Any] = {name: move(getattr(self, name)) for name in lines}
        return replace(self, cells=cells, **moved)


def carve(
    tiling: list[Polygon],
    rng: np.random.Generator,
    *,
    ends: Ends = "gates",
    loops: float = 0.0,
    room: float = 0.0,
    winding: float = 0.0,
    quartered: bool = False,
    near: Points | None = None,
    decoys: int = 0,
    blocked: bool = False,
) -> Design:
    """Make a maze.

    `loops` is the share of spare walls knocked out, `room` the radius of a centre room, and
    `winding` the wish for long corridors that circle the centre. In a `quartered` maze they mostly turn
    back at the two axes, as in a cathedral's labyrinth. The ends lie close to the two points
    in `near`. Up to `decoys` more entrances lead nowhere, and a `blocked` maze has a wall across its route.
    """
    centres = np.array([cell.mean(axis=0) for cell in tiling])
    shared = _shared_edges(tiling)
    doors = {pair: lines for pair, lines in shared.items() if pair[0] != OUTSIDE}
    radii = np.hypot(*centres.T)
    quarters = ((centres > 1e-6) @ (1, 2)).tolist()
    neighbours = defaultdict(list)
    for (first, second), lines in doors.items():
        if quartered and first and quarters[first] != quarters[second] and rng.random() < 0.75:
            continue
        if len(lines) > 1 or np.hypot(*(lines[0][0] - lines[0][1])) >= NARROWEST_DOOR:
            neighbours[first].append(second)
            neighbours[second].append(first)
    middle = int(radii.argmin())
    heights = _contours(centres, rng) if winding and not room and rng.random() < 0.5 else radii
    opened = _spanning_tree(neighbours, middle, heights.tolist(), winding, rng)
    opened |= {pair for pair in doors if rng.random() < loops or max(radii[pair[0]], radii[pair[1]]) < room}

    steps = _search(opened, middle)
    rim = [cell for other, cell in shared if other == OUTSIDE and cell in steps]
    rim = [cell for cell in rim if _width(_gate(shared[OUTSIDE, cell])) >= NARROWEST_DOOR]
    choices = list(steps) if ends == "inside" else rim
    start = int(rng.choice(choices))
    far = sorted(choices, key=lambda cell: -np.hypot(*(centres[cell] - centres[start])))
    goal = middle if ends == "centre" else int(rng.choice(far[: max(1, len(far) // 4)]))
    if ends == "escape":
        goal = int(rng.choice(list(steps)[: len(steps) // 2 + 1]))
    if near is not None:
        start = min(choices, key=lambda cell: np.hypot(*(centres[cell] - near[0])))
        last = min(choices, key=lambda cell: (cell == start, np.hypot(*(centres[cell] - near[1]))))
        goal = last if ends in ("gates", "inside") else goal

    towards_goal = _search(opened, goal)
    way = _way(towards_goal, start)
    gated = {"gates": [start, goal], "centre": [start], "escape": [start], "inside": []}[ends]
    spare: list[int] = []
    for cell in rng.permutation(rim).tolist() if decoys and gated else ():
        branch = [each for each in _way(towards_goal, cell) if each not in way]
        apart = all(np.hypot(*(centres[cell] - centres[other])) > 2.5 for other in gated + spare)
        if len(spare) < decoys and len(branch) > 2 and apart:
            opened.discard(_pair(branch[-1], towards_goal[branch[-1]]))
            spare.append(cell)

    porches = []
    for cell in gated + spare:
        lines = _gate(shared[OUTSIDE, cell])
        shared[OUTSIDE, cell] = shared[OUTSIDE, cell][len(lines) :]
        gate = np.mean(lines, axis=(0, 1))
        outward = gate - centres[cell]
        porches.append([gate, gate + outward / np.hypot(*outward)])

    door_at = {pair: np.sum(doors[pair], axis=(0, 1)) / (2 * len(doors[pair])) for pair in opened}
    route = [centres[start]]
    for last, cell in pairwise(way):
        route += [door_at[_pair(cell, last)], centres[cell]]
    route = [porch[0] for porch in porches[:1]] + route + [porch[0] for porch in porches[1 : len(gated)]]
    if blocked and len(way) > 1:
        at = rng.choice([0, int(rng.integers(len(way) - 1)), len(way) - 2])
        opened.remove(shut := _pair(way[at], way[at + 1]))
        del door_at[shut]
    passages = [[centres[cell], door] for pair, door in door_at.items() for cell in pair]
    passages += [[centres[cell], porch[1]] for cell, porch in zip(gated + spare, porches, strict=True)]
    return Design(
        walls=np.array([line for pair, lines in shared.items() if pair not in opened for line in lines]),
        border=np.array([line for pair, lines in shared.items() if pair[0] == OUTSIDE for line in lines]),
        passages=np.array(passages),
        edges=np.array([line for lines in doors.values() for line in lines]),
        cells=tiling,
        route=np.array(route),
        porches=np.array(porches).reshape(-1, 2, 2),
        room=centres[[middle] if room else []],
        decoys=len(spare),
    )


def _pair(one: int, other: int) -> tuple[int, int]:
    return min(one, other), max(one, other)


def _way(towards: dict[int, int], cell: int) -> list[int]:
    way = [cell]
    while towards[way[-1]] != way[-1]:
        way.append(towards[way[-1]])
    return way


def _shared_edges(tiling: list[Polygon]) -> dict[tuple[int, int], list[Points]]:
    """The lines between each pair of cells, the lower number first."""
    owners = defaultdict(list)
    corners, sizes = np.vstack(tiling), np.array([len(cell) for cell in tiling])
    following = np.arange(len(corners)) + 1
    following[sizes.cumsum() - 1] -= sizes
    lines = np.stack([corners, corners[following]], axis=1)
    middles = np.round(lines.sum(axis=1) * 1000 + 0.123).tolist()
    for number, middle, line in zip(
        np.arange(len(sizes)).repeat(sizes).tolist(), middles, lines, strict=True
    ):
        owners[tuple(middle)].append((number, line))
    shared = defaultdict(list)
    for found in owners.values():
        shared[found[0][0] if len(found) > 1 else OUTSIDE, found[-1][0]].append(found[0][1])
    return dict(shared)


def _gate(lines: list[Points]) -> list[Points]:
    """The first of a cell's outer lines, with those that carry on in about its direction."""
    headings = np.array([line[1] - line[0] for line in lines])
    headings /= np.hypot(*headings.T)[:, None]
    return lines[: int(np.cumprod(headings @ headings[0] > 0.8).sum())]


def _width(lines: list[Points]) -> float:
    return sum(float(np.hypot(*(line[1] - line[0]))) for line in lines)


def _contours(centres: Points, rng: np.random.Generator) -> Points:
    """Heights for winding corridors to keep to, so that they circle several points."""
    eyes = rng.choice(centres, rng.integers(1, 7))
    return np.asarray(np.linalg.norm(centres[:, None] - eyes, np.inf, axis=2).min(axis=1))


def _spanning_tree(
    neighbours: dict[int, list[int]],
    root: int,
    heights: list[float],
    winding: float,
    rng: np.random.Generator,
) -> set[tuple[int, int]]:
    branching = 0 if winding else rng.choice([0, 0.1, 0.5])
    opened, seen, growing = set(), {root}, [root]
    while growing:
        index = rng.integers(len(growing)) if rng.random() < branching else -1
        cell = growing[index]
        fresh = [other for other in neighbours[cell] if other not in seen]
        if not fresh:
            growing.pop(index)
            continue
        step = min(fresh, key=lambda other: rng.random() + winding * abs(heights[other] - heights[cell]))
        opened.add(_pair(cell, step))
        seen.add(step)
        growing.append(step)
    return opened


def _search(opened: set[tuple[int, int]], root: int) -> dict[int, int]:
    """For each cell that can be reached, the next one on a shortest way to the root."""
    ways = defaultdict(list)
    for first, second in opened:
        ways[first].append(second)
        ways[second].append(first)
    towards, queue = {root: root}, deque([root])
    while queue:
        cell = queue.popleft()
        for other in ways[cell]:
            if other not in towards:
                towards[other] = cell
                queue.append(other)
    return towards
