"""Keep a route out of the margin between a maze and the frame of its page."""

from dataclasses import replace

import numpy as np

from mazelens.solver.walls.plan import Mask, WallMaze
from mazelens.solver.walls.routing import shortest_route

from . import masks

# Lengths are in corridor widths.
ROOM = 0.9  # from the middle of an open space to its walls
LONG_WALL = 3.0
SIDES = 2


def ways_round(maze: WallMaze) -> Mask:
    """The lanes to shut, if the ends stand in open space with ways both round the walls and through them."""
    plan, shut = maze.plan, np.zeros_like(maze.plan.floor)
    room = masks.depth_in(plan.floor)
    if any(room[masks.around(end, round(plan.corridor))].max() < ROOM * plan.corridor for end in maze.stops):
        return shut
    page = masks.hull(masks.part_at(plan.floor, maze.start))
    inner = masks.parts(plan.walls & (masks.depth_in(page) > plan.corridor), corners=True)
    # Long walls only, since the lines of the drawings at the ends may pass for walls.
    long = (inner.areas > 0) & (inner.boxes[:, 2:].max(axis=1) > LONG_WALL * plan.corridor)
    among_walls = masks.hull(inner.only(long))
    deep = masks.depth_in(among_walls) > plan.corridor / 2
    lanes = masks.parts(plan.floor & ~among_walls & ~masks.opened(plan.floor, 2 * ROOM * plan.corridor))
    holds_no_end = ~np.isin(np.arange(len(lanes.areas)), [lanes.numbers[end] for end in maze.stops])
    for _ in range(SIDES + 1):
        route = shortest_route(replace(maze, plan=replace(plan, floor=plan.floor & ~shut)))
        if route is None:
            break
        trail = masks.trail(shut.shape, route)
        if (trail & deep).sum() > LONG_WALL * plan.corridor:
            return shut
        shut |= lanes.only(holds_no_end & (lanes.counts(trail) > plan.corridor))
    return np.zeros_like(shut)
