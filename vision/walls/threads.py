"""Labyrinths whose path is the drawn line, not the space between lines."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import FloorGraph

from . import masks

LEAST_WINDING = 8.0  # the line's length, in widths of the whole drawing
MOST_TIPS = 3  # loose ends; the simplest labyrinth of walls has four
LEAST_COVERAGE, FULL_COVERAGE = 0.5, 0.85  # of the line, by the way from its start to its goal
CENTRAL = 0.2  # of the drawing's width, from its middle


@dataclass(frozen=True)
class Thread:
    maze: WallMaze
    whole: bool
    """Whether the route uses all of the line, as in a true labyrinth."""


def as_thread(plan: FloorPlan, marked: Mask) -> Thread | None:
    """The maze that follows the plan's walls from rim to centre, if they are one long line."""
    line = masks.parts(plan.walls).largest()
    size = float(np.sqrt(plan.inside.sum()))
    thickness = masks.distance_to(~np.pad(line, 1))[1:-1, 1:-1]
    width = masks.usual_width(line, thickness)
    if line.sum() < max(0.6 * plan.walls.sum(), LEAST_WINDING * size * width):
        return None
    tips = _tips(line, thickness, width)
    if len(tips) > MOST_TIPS:
        return None

    middle = np.argwhere(plan.inside[::4, ::4]).mean(axis=0) * 4
    rim_distance = masks.distance_to(~np.pad(plan.inside, 1))[1:-1, 1:-1]
    # A solid or hatched centre looks like a mark, yet it is where the line leads.
    centre = marked & (rim_distance > 0.75 * rim_distance.max())
    line = masks.parts(
        line | masks.closed(centre, 3) | (masks.grown(centre, 3) & masks.grown(line, 3))
    ).largest()
    graph = FloorGraph(line)
    inner = [tip for tip in tips if np.hypot(*(tip - middle)) < CENTRAL * size and not centre.any()]
    goal = min(
        [*inner] or [nearest(line, Cell(*middle.astype(int).tolist()))],
        key=lambda tip: np.hypot(*(tip - middle)),
    )
    walk = graph.walk_from(goal)
    outer = [tip for tip in tips if rim_distance[tip] < plan.corridor + 2 * width]
    ways = [walk.way_to(end) for end in outer or [walk.farthest() or goal]]
    way = max((way for way in ways if way is not None), key=len)
    covered = masks.spread(masks.trail(line.shape, way.astype(np.float64)), line, round(2 * width))
    coverage = float(covered.sum() / line.sum())
    if coverage < LEAST_COVERAGE:
        return None
    thread = FloorPlan(line, masks.grown(plan.inside | line, 2), width)
    return Thread(WallMaze(thread, Cell(*way[-1].tolist()), goal), coverage > FULL_COVERAGE)


def _tips(line: Mask, thickness: NDArray[np.float32], width: float) -> list[Cell]:
    """The line's loose ends: where it leaves a small disc on one side only, so its mass is lopsided."""
    reach = int(1.2 * width) + 2
    rows, columns = np.mgrid[-reach : reach + 1, -reach : reach + 1].astype(np.float32)
    disc = (np.hypot(rows, columns) <= reach).astype(np.float32)
    ink = line.astype(np.float32)
    mass, down, right = (cv2.filter2D(ink, -1, kernel) for kernel in (disc, disc * rows, disc * columns))
    lopsided = masks.parts(
        (np.hypot(down, right) > 0.27 * reach * mass) & (thickness > 0.3 * width), corners=True
    )
    tips: list[Cell] = []
    for number in lopsided.over(0):
        place = nearest(line, Cell(*lopsided.centres[number].round().astype(int).tolist()))
        if all(np.hypot(*np.subtract(place, tip)) > 2.5 * reach for tip in tips) and _is_tip(
            line, place, 2 * reach
        ):
            tips.append(place)
        if len(tips) > MOST_TIPS:
            break
    return tips


def _is_tip(line: Mask, place: Cell, reach: int) -> bool:
    top, left = max(0, place.row - reach - 3), max(0, place.column - reach - 3)
    near = line[top : place.row + reach + 4, left : place.column + reach + 4]
    seed = np.zeros_like(near)
    seed[place.row - top, place.column - left] = True
    front = masks.spread(seed, near, reach + 2) & ~masks.spread(seed, near, reach)
    return len(masks.parts(front, corners=True).areas) <= 2
