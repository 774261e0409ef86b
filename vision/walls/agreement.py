"""Whether one reading of a maze bears out the route of another."""

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.routing import Route, route_length, shortest_route

from . import masks
from .candidates import Candidate
from .doubting import SHORTCUT

SAME_WAY, SAME_END, BESIDE = 1.5, 4.0, 0.5  # corridor widths


def objection(one: Candidate, other: Candidate) -> Cell | None:
    """Where, on the first one's plan, the other contradicts its route. None if it does not."""
    own, theirs = shortest_route(one.maze), shortest_route(other.maze)
    if own is None or theirs is None:
        return None if own is theirs else one.maze.start
    theirs, plan = _moved(theirs, other, one), one.maze.plan
    corridor = max(
        plan.corridor, other.maze.plan.corridor * other.view.placement.scale / one.view.placement.scale
    )
    size = np.sqrt(plan.inside.sum())
    end_slack = max(float(np.clip(SAME_END * corridor, 0.12 * size, 0.25 * size)), SAME_WAY * corridor)
    for route, beside in ((own, theirs), (theirs, own)):
        places = route.round().astype(int).clip(0, np.subtract(plan.floor.shape, 1))
        away = masks.distance_to(masks.trail(plan.floor.shape, beside))[places[:, 0], places[:, 1]]
        from_ends = np.minimum(np.hypot(*(route - route[0]).T), np.hypot(*(route - route[-1]).T))
        astray = away > np.where(from_ends < end_slack, end_slack, SAME_WAY * corridor)
        if astray.any():
            as_good = _same_ends(own, theirs, end_slack) and route_length(theirs) > SHORTCUT * route_length(
                own
            )
            if as_good and _can_walk(other, _moved(own, one, other)):
                return None  # it merely took the other side of a loop
            return Cell(*places[astray.argmax()].tolist())
    return None


def _moved(route: Route, source: Candidate, target: Candidate) -> Route:
    placement = target.view.placement
    return ((source.view.placement.to_picture(route) - placement.origin) / placement.scale)[:, ::-1]


def _same_ends(own: Route, theirs: Route, reach: float) -> bool:
    return any(np.hypot(*(own[[0, -1]] - theirs[order]).T).max() < reach for order in ([0, -1], [-1, 0]))


def _can_walk(candidate: Candidate, route: Route) -> bool:
    """Whether the floor close beside a route joins the candidate's ends."""
    maze = candidate.maze
    plan = (
        candidate.layout.ground.plan if candidate.layout else maze.plan
    )  # with its narrower doors still open
    near = masks.grown(masks.trail(plan.floor.shape, route), BESIDE * plan.corridor)
    for end in (maze.start, maze.goal):
        near[masks.around(end, int(SAME_END * plan.corridor))] = True
    return bool(masks.part_at(near & plan.floor, maze.start)[maze.goal])
