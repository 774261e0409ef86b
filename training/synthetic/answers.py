"""A generated page's true answer, and whether another is the same."""

from dataclasses import replace

import numpy as np
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points
from mazelens.solver.walls.plan import FloorPlan, PlanPixel, WallMaze
from mazelens.solver.walls.routing import nearest_floor, shortest_route

from .pages import Page


def shows_its_ends(page: Page) -> bool:
    """Whether a person could tell the two ends: they are in view, and no other place has as good a claim."""
    if len(page.ends) < 2 or not all(
        ((end.at > 0) & (end.at < page.inside.shape[::-1])).all() for end in page.ends
    ):
        return False
    rivals = (end for end in page.ends[2:] if (end.gate or end.marked) and not end.ornament)
    if any(true_route(replace(page, ends=(end, own))) is not None for end in rivals for own in page.ends[:2]):
        return False
    claims = [end.marked or end.gate or end.centre for end in page.ends[:2]]
    return all(claims) and (true_route(page) is not None or not any(end.gate for end in page.ends[2:]))


def true_route(page: Page) -> Points | None:
    """The (x, y) way between the page's ends over its true floor, if there is one."""
    if len(page.crossings):  # a bridge's fine edges do not show in the floor, but a weave has only one way
        return page.route
    plan = FloorPlan(page.floor > 0.5, page.inside > 0.5, page.pitch / 2)
    start, goal = (
        nearest_floor(plan, PlanPixel(round(end.at[1]), round(end.at[0]))) for end in page.ends[:2]
    )
    route = shortest_route(WallMaze(plan, start, goal))
    return None if route is None else route[:, ::-1]


def is_right(route: Points, page: Page) -> bool:
    """Whether a route, which is empty for "no route", joins the page's ends by a short way over the floor."""
    truth = true_route(page)
    if truth is None or len(route) < 2:
        return truth is None and len(route) < 2
    if same_way(route, truth, page.pitch):
        return True
    misses = [np.hypot(*(route[[0, -1]] - ends).T).max() for ends in (truth[[0, -1]], truth[[-1, 0]])]
    columns, rows = np.rint(_dense(route, 2)).astype(int).clip(0, np.subtract(page.inside.shape[::-1], 1)).T
    lengths = [len(_dense(each, page.pitch)) for each in (route, truth)]
    reaches = min(misses) < 2 * page.pitch
    return bool(reaches and (page.floor[rows, columns][8:-8] > 0.2).all() and lengths[0] < 1.3 * lengths[1])


def same_way(route: Points, truth: Points, pitch: float, *, end_slack: float = 2.0) -> bool:
    """Whether two routes keep to the same corridors. Near the ends, they may differ by some pitches."""
    if len(route) < 2:
        return False
    own, true = _dense(np.asarray(route), pitch), _dense(truth, pitch)
    for points, other in ((own, true), (true, own)):
        near_end = KDTree(true[[0, -1]]).query(points)[0] < end_slack * pitch
        if (KDTree(other).query(points)[0] > pitch * np.where(near_end, end_slack, 0.85)).any():
            return False
    return True


def _dense(points: Points, pitch: float) -> Points:
    walked = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    stops = np.linspace(0, walked[-1], int(4 * walked[-1] / pitch) + 2)
    return np.column_stack([np.interp(stops, walked, axis) for axis in points.T])
