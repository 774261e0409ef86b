"""Reasons to doubt that a maze's ends were found."""

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import WallMaze
from mazelens.solver.walls.routing import gates, route_length, shortest_route

from .doubting import Spot
from .ground import Ground, apart
from .layouts import Given, Layout

TRIVIAL, CORNER = 0.4, 0.45  # of the maze's size: a route's length, and its span
SLIGHT = 0.08  # of the floor, on the route
FAR_CORRIDORS, FAR_SHARE = 6, 0.3  # a given end further than both from the floor was meant for something else
MOSTLY_REACHED = 0.6  # of the floor
MOST_AT_EDGE = 2  # gates along one edge of the picture

FAR_END = "The given end is far from this maze, and was moved here. Check --start and --goal."
CUT_OFF = "This maze runs off the edge of the picture. Retake it with the whole maze in view."
NO_ENDS = "The ends of this maze are not clear. Give them with --start and --goal."
RIVAL_END = "This could be an end too. Choose with --start and --goal."


def triviality(maze: WallMaze, ground: Ground) -> list[Spot]:
    """Nobody sets a route that is very short, or keeps to one corner of a large maze: an end was missed."""
    route = shortest_route(maze)
    if route is None:
        return []
    length, span = route_length(route), float(np.ptp(route, axis=0).max())
    slight = length * maze.plan.corridor < SLIGHT * ground.areas.max() and span < CORNER * ground.size
    return [Spot(NO_ENDS, about_ends=True)] if slight or length < TRIVIAL * ground.size else []


def _is_cut_off(ground: Ground, gate: Cell) -> bool:
    """Whether a gate is just one of many corridors that run into the same edge of the picture."""
    shape, corridor = ground.plan.floor.shape, ground.plan.corridor
    edges = [
        (axis, line) for axis in (0, 1) for line in (0, shape[axis] - 1) if abs(gate[axis] - line) < corridor
    ]
    openings = [place for place in gates(ground.plan) if ground.roomy[place]] if edges else []
    return any(
        sum(abs(place[axis] - line) < corridor for place in openings) > MOST_AT_EDGE for axis, line in edges
    )


def end_doubts(layout: Layout, given: Given) -> list[Spot]:
    choice, ground = layout.choice, layout.ground
    # The centre is a guess where much of the floor was not reached: the way out may lie there.
    to_centre = any(end.kind == "centre" and not end.marks for end in (choice.start, choice.goal))
    entrance = choice.goal if choice.start.kind == "centre" else choice.start
    lone_mark = to_centre and "mark" in (choice.start.kind, choice.goal.kind)  # its twin was missed
    if choice.guessed or lone_mark or (to_centre and ground.share(entrance.place) < MOSTLY_REACHED):
        return [Spot(NO_ENDS, about_ends=True)]
    if any(_is_cut_off(ground, end.place) for end in (choice.start, choice.goal) if end.kind == "gate"):
        return [Spot(CUT_OFF)]
    far = max(FAR_CORRIDORS * ground.plan.corridor, FAR_SHARE * ground.size)
    doubts = [
        Spot(FAR_END, used.place, about_ends=True)
        for place, used in zip(given, (choice.start, choice.goal), strict=True)
        if place and apart(place, used.place) > far
    ]
    return doubts + ([Spot(RIVAL_END, choice.rival.place, about_ends=True)] if choice.rival else [])
