"""The shortest way through a floor plan, down the middle of its corridors."""

import math
from collections.abc import Sequence
from itertools import pairwise
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from ..geometry import length_of
from .clearance import clearance_within, local_peak
from .plan import FloorPlan, Mask, PlanPixel, WallMaze
from .rooms import way_by_rooms
from .tours import best_order
from .walking import FloorGraph, Places

Route = NDArray[np.float64]
"""One (row, column) point a row."""

PIXEL_CORRIDOR = 1.5  # up to this width a corridor has no middle to find
WALL_SHYNESS = 12.0  # how much dearer a step along a wall is than one down the middle
SMOOTHING = 0.3  # of a corridor's width

# A reader solves a maze to judge its reading, and the caller then asks for the same route.
_solved: WeakKeyDictionary[WallMaze, Route | None] = WeakKeyDictionary()


def shortest_route(maze: WallMaze) -> Route | None:
    """Points from start to goal, or None if there is no way. A bridge is one straight segment."""
    if maze not in _solved:
        _solved[maze] = _search(maze)
    return _solved[maze]


def reachable(plan: FloorPlan, start: PlanPixel) -> Mask:
    return FloorGraph(plan.floor, plan.bridges).walk_from(start).reached()


def nearest_floor(plan: FloorPlan, place: PlanPixel) -> PlanPixel:
    """The floor pixel nearest to a place, which may lie off the plan."""
    return nearest(plan.floor, place)


def on_nearest_floor(plan: FloorPlan, stops: Sequence[PlanPixel]) -> WallMaze:
    """The maze whose start, places to visit and goal are the floor nearest to these."""
    start, *via, goal = (nearest_floor(plan, stop) for stop in stops)
    return WallMaze(plan, start, goal, tuple(via))


def nearest(mask: Mask, place: PlanPixel) -> PlanPixel:
    """The nearest pixel that is set."""
    reach = 4
    while True:
        corner = np.maximum(np.subtract(place, reach), 0)
        end = np.maximum(np.add(place, reach + 1), 0)
        found = np.argwhere(mask[corner[0] : end[0], corner[1] : end[1]]) + corner
        distances = np.hypot(*(found - place).T)
        if len(found) and distances.min() <= reach:
            return PlanPixel(*found[distances.argmin()].tolist())
        if not len(found) and not corner.any() and (end >= mask.shape).all():
            raise ValueError("there is no floor")
        reach *= 3


def gates(plan: FloorPlan) -> list[PlanPixel]:
    """The middle of each stretch of floor that borders the outside, in reading order."""
    enclosed = np.pad(plan.inside, 1)
    enclosed = enclosed[:-2, 1:-1] & enclosed[2:, 1:-1] & enclosed[1:-1, :-2] & enclosed[1:-1, 2:]
    spots = np.flatnonzero(plan.floor & ~enclosed).tolist()
    remaining = {divmod(spot, plan.floor.shape[1]) for spot in spots}
    found = []
    while remaining:
        stretch = [remaining.pop()]
        for row, column in stretch:
            touching = {
                (row + down, column + right) for down in (-1, 0, 1) for right in (-1, 0, 1)
            } & remaining
            remaining -= touching
            stretch += touching
        places = np.array(sorted(stretch))
        found.append(PlanPixel(*places[np.hypot(*(places - places.mean(axis=0)).T).argmin()].tolist()))
    return sorted(found)


def _search(maze: WallMaze) -> Route | None:
    plan = maze.plan
    if plan.corridor <= PIXEL_CORRIDOR:
        if (
            not (maze.via or plan.bridges)
            and (way := way_by_rooms(plan.floor, maze.start, maze.goal)) is not None
        ):
            return way.astype(np.float64)
        legs = _legs(FloorGraph(plan.floor, plan.bridges), maze)
        return (
            None if legs is None else np.vstack([legs[0], *(leg[1:] for leg in legs[1:])], dtype=np.float64)
        )
    clearance = clearance_within(plan.walls, int(0.8 * plan.corridor) + 1)
    # The middle is where clearance peaks locally, so that wide and narrow corridors cost alike.
    peak = local_peak(clearance, int(0.4 * plan.corridor)).clip(1, None)
    off_middle = 1 - clearance / peak
    legs = _legs(FloorGraph(plan.floor, plan.bridges, 1 + WALL_SHYNESS * off_middle**2), maze)
    if legs is None:
        return None
    return np.vstack(
        [_smoothed(part, clearance, plan.corridor) for leg in legs for part in _between_bridges(leg)]
    )


def _legs(graph: FloorGraph, maze: WallMaze) -> list[Places] | None:
    """The ways from stop to stop, in the best order."""
    walks = (graph.walk_from(stop) for stop in maze.stops[:-1])
    ways = [[walk.way_to(stop) for stop in maze.stops] for walk in walks]
    order = best_order([[math.inf if way is None else length_of(way) for way in row] for row in ways])
    return None if order is None else [np.asarray(ways[here][there]) for here, there in pairwise(order)]


def _between_bridges(way: Places) -> list[Places]:
    return np.split(way, np.flatnonzero(np.abs(np.diff(way, axis=0)).max(axis=1, initial=0) > 1) + 1)


def _smoothed(way: Places, clearance: NDArray[np.float32], corridor: float) -> Route:
    """The way without its pixel stairs. No point moves as far as the nearest wall."""
    sigma = max(1.0, SMOOTHING * corridor)
    margin = min(int(3 * sigma) + 1, len(way) - 1)
    if margin < 2:
        return way.astype(np.float64)
    extended = np.pad(way.astype(np.float64), ((margin, margin), (0, 0)), "reflect", reflect_type="odd")
    bell = np.exp(-0.5 * (np.arange(-margin, margin + 1) / sigma) ** 2)
    shift = np.column_stack([np.convolve(line, bell / bell.sum(), "valid") for line in extended.T]) - way
    allowed = (clearance[way[:, 0], way[:, 1]] - 0.6) * 0.6
    smooth: Route = way + shift * np.minimum(1, allowed / np.hypot(*shift.T).clip(1e-9))[:, None]
    smooth[[0, -1]] = way[[0, -1]]
    every = max(1, int(corridor / 5))
    return smooth[[*range(0, len(smooth) - 1, every), -1]]
