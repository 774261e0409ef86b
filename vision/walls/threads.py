"""Labyrinths whose path is the drawn line, not the space between lines."""

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze
from mazelens.solver.walls.walking import FloorGraph

from . import masks

LEAST_COVERAGE = 0.62  # of the line, by the one longest way along it; true walls branch far more
LEAST_WINDING = 9.0  # that way's length, in widths of the whole drawing
SOLID_CENTRE = 2.5  # line widths across


def as_thread(plan: FloorPlan) -> tuple[WallMaze, float] | None:
    """The maze that follows the plan's walls, and how much of them it uses, if they are one long thread."""
    line = masks.parts(plan.walls).largest()
    size = np.sqrt(plan.inside.sum())
    thickness = masks.distance_to(~np.pad(line, 1))[1:-1, 1:-1]
    width = masks.usual_width(line, thickness)
    if line.sum() < max(0.6 * plan.walls.sum(), LEAST_WINDING * size * width * 0.8):
        return None
    graph = FloorGraph(line)
    first = graph.walk_from(masks.peak(thickness)).farthest()
    assert first is not None
    walk = graph.walk_from(first)
    second = walk.farthest()
    assert second is not None
    way = walk.way_to(second)
    assert way is not None
    covered = masks.spread(masks.trail(line.shape, way.astype(np.float64)), line, round(2 * width))
    coverage = float(covered.sum() / line.sum())
    if coverage < LEAST_COVERAGE:
        return None
    middle = np.argwhere(plan.inside[::4, ::4]).mean(axis=0) * 4
    goal, start = sorted((first, second), key=lambda end: np.hypot(*(end - middle)))
    goal = _inner_end(line, thickness, width, goal, middle, size)
    thread = FloorPlan(line, masks.grown(plan.inside, 2), width)
    return WallMaze(thread, start, goal), coverage


def _inner_end(
    line: Mask, thickness: np.ndarray, width: float, tip: Cell, middle: np.ndarray, size: float
) -> Cell:
    """A solid centre, where the line has one, and else its tip."""
    thickest = masks.peak(thickness)
    if 2 * thickness[thickest] > SOLID_CENTRE * width and np.hypot(*(thickest - middle)) < 0.15 * size:
        return thickest
    return tip
