"""A user's stroke of the pen or the rubber, and what it covers on a floor plan."""

import math

import cv2
import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Points, resampled
from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import Places
from mazelens.vision.readings import PlanPlacement

from .base import MazeData

# Lengths are in corridor widths.
_DRAWN_WALL = 0.3
_WALL_REACH = 0.5  # from each end of a stroke, so that one a little short still meets a wall
_DOOR = 0.8


def as_stroke(stroke: ArrayLike, maze: MazeData, spacing: float) -> Points:
    """Points along a stroke, about `spacing` apart, and not far from the maze."""
    try:
        points = np.asarray(stroke, np.float64).reshape(-1, 2)
    except (TypeError, ValueError):
        points = np.empty((0, 2))
    if not len(points) or not np.isfinite(points).all():
        raise BadInput("A stroke needs one or more points: give them as pairs of x and y.")
    top_left, bottom_right = np.array(maze.bounds)
    return resampled(points.clip(top_left - maze.span, bottom_right + maze.span), spacing)


def on_plan(points: Points, placement: PlanPlacement) -> Places:
    return np.asarray(np.rint(placement.to_places(points)), np.intp)


def floor_with_wall(plan: FloorPlan, stroke: Places) -> Mask:
    walls = plan.walls

    def anchor(place: PlanPixel) -> PlanPixel:
        wall = nearest(walls, place) if walls.any() else place
        return wall if math.dist(wall, place) <= _WALL_REACH * plan.corridor else place

    first, last = (anchor(PlanPixel(*end)) for end in stroke[[0, -1]].tolist())
    return plan.floor & ~_covered(plan, np.array([first, *stroke, last]), _DRAWN_WALL * plan.corridor)


def floor_without_wall(plan: FloorPlan, stroke: Places, width: float | None) -> Mask:
    """A stroke lays floor beyond the outline too, since the reader may have missed a part of the maze."""
    return plan.floor | _covered(plan, stroke, min(width or math.inf, _DOOR * plan.corridor))


def _covered(plan: FloorPlan, stroke: Places, width: float) -> Mask:
    covered = np.zeros(plan.floor.shape, np.uint8)
    line = np.ascontiguousarray(stroke[:, ::-1], np.int32)
    cv2.polylines(covered, [line], False, 1, max(1, round(width)), cv2.LINE_4)
    return covered.view(np.bool_)
