"""Reasons to doubt that a maze's ends were found."""

import numpy as np

from mazelens.solver.doubts import DoubtKind
from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import WallMaze
from mazelens.solver.walls.routing import gates, route_length, shortest_route

from . import masks
from .doubting import Spot
from .ends import CENTRAL, VIVID_MARK, End
from .ground import Ground, apart
from .layouts import Given, Layout
from .views import View

TRIVIAL, CORNER = 0.4, 0.45  # of the maze's size: a route's length, and its span
TRIVIAL_TO_CENTRE = 0.9  # a way to the centre winds more
STRAIGHT = 1.06  # a route's length, over the distance between its ends
SLIGHT = 0.08  # of the floor, on the route
FAR_CORRIDORS, FAR_SHARE = 6, 0.3  # a given end further than both from the floor was meant for something else
DOUBTFUL_GROUND, STRAY = 0.8, 0.45  # a chance of lying inside, and the share of a route below it
NEAR_GOAL = 0.07  # of the maze's size
MOSTLY_REACHED = 0.6  # of the floor
SMALL_MARK = 1.6  # corridors; a larger one is a drawing, with closed shapes of its own
MOST_AT_EDGE = 2  # gates along one edge of the picture

FAR_END = DoubtKind.END_FAR_FROM_FLOOR
CUT_OFF = DoubtKind.CUT_OFF
WALLED_IN = DoubtKind.END_WALLED_OFF
DEEPER = DoubtKind.RIVAL_ENDS
NO_ENDS = DoubtKind.ENDS_UNCLEAR
RIVAL_END = DoubtKind.RIVAL_ENDS


def triviality(maze: WallMaze, layout: Layout) -> list[Spot]:
    """Nobody sets a route that is straight, very short, or all in one corner: an end was missed."""
    route = shortest_route(maze)
    if route is None:
        return []
    ground, choice = layout.ground, layout.choice
    least = TRIVIAL_TO_CENTRE if "centre" in (choice.start.kind, choice.goal.kind) else TRIVIAL
    length, span = route_length(route), float(np.ptp(route, axis=0).max())
    slight = length * maze.plan.corridor < SLIGHT * ground.areas.max() and span < CORNER * ground.size
    straight = length < STRAIGHT * np.hypot(*(route[0] - route[-1]))
    return [Spot(NO_ENDS, about_ends=True)] if slight or straight or length < least * ground.size else []


def straying(maze: WallMaze, view: View) -> list[Spot]:
    """A route that runs largely over ground that may be outside the maze has false ends."""
    route = shortest_route(maze)
    if route is None:
        return []
    belief = view.layers.inside[tuple(route.round().astype(int).T)]
    return [Spot(NO_ENDS, about_ends=True)] if (belief < DOUBTFUL_GROUND).mean() > STRAY else []


def _is_cut_off(ground: Ground, gate: Cell) -> bool:
    """Whether a gate is just one of many corridors that run into the same edge of the picture."""
    shape, corridor = ground.plan.floor.shape, ground.plan.corridor
    edges = [
        (axis, line) for axis in (0, 1) for line in (0, shape[axis] - 1) if abs(gate[axis] - line) < corridor
    ]
    found = gates(ground.plan) if edges else []
    openings = [place for place in found if ground.roomy[place] and ground.clearance[place] > corridor / 4]
    return any(
        sum(abs(place[axis] - line) < corridor for place in openings) > MOST_AT_EDGE for axis, line in edges
    )


def _is_walled_in(ground: Ground, end: End) -> bool:
    """Whether a small mark stands on a scrap of floor with corridors on more than one side."""
    if end.kind != "mark" or end.marks[0].size > SMALL_MARK * ground.plan.corridor:
        return False
    middle = end.marks[0].centre
    if not ground.plan.floor[middle] or ground.joins(middle, end.place):
        return False
    sides = masks.parts(
        ground.roomy[masks.around(middle, int(apart(middle, end.place) + ground.plan.corridor / 4) + 2)]
    )
    return len(sides.over(0)) > 1


def _sealed_centre(layout: Layout, entrance: Cell, goal: Cell) -> Cell | None:
    """Floor near the middle that was reached before narrow places were taken for breaks in walls."""
    ground = layout.ground
    lost = masks.parts(
        masks.part_at(layout.rough.floor, entrance)
        & ground.roomy
        & (ground.networks != ground.networks[entrance])
    )
    for number in lost.over(2 * ground.plan.corridor**2):
        place = Cell(*lost.centres[number].round().astype(int).tolist())
        if (
            np.hypot(*(place - ground.middle)) < CENTRAL * ground.size
            and apart(place, goal) > NEAR_GOAL * ground.size
        ):
            return place
    return None


def end_doubts(layout: Layout, given: Given) -> list[Spot]:
    choice, ground = layout.choice, layout.ground
    # The centre is a guess where much of the floor was not reached: the way out may lie there.
    to_centre = choice.to_centre
    entrance, inner = sorted((choice.start, choice.goal), key=lambda end: end.kind == "centre")
    lone_mark = to_centre and "mark" in (choice.start.kind, choice.goal.kind)  # its twin was missed
    if choice.guessed or lone_mark or (to_centre and ground.share(entrance.place) < MOSTLY_REACHED):
        return [Spot(NO_ENDS, about_ends=True)]
    if to_centre and (beyond := _sealed_centre(layout, entrance.place, inner.place)):
        return [Spot(DEEPER, beyond, about_ends=True)]
    if any(
        _is_cut_off(ground, end.place)
        for end in (choice.start, choice.goal)
        if end.kind == "gate" and end.weight < VIVID_MARK
    ):
        return [Spot(CUT_OFF)]
    far = max(FAR_CORRIDORS * ground.plan.corridor, FAR_SHARE * ground.size)
    doubts = [
        Spot(FAR_END, used.place, about_ends=True)
        for place, used in zip(given, (choice.start, choice.goal), strict=True)
        if place and apart(place, used.place) > far
    ]
    doubts += [
        Spot(WALLED_IN, end.place) for end in (choice.start, choice.goal) if _is_walled_in(ground, end)
    ]
    return doubts + ([Spot(RIVAL_END, choice.rival.place, about_ends=True)] if choice.rival else [])
