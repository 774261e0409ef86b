"""Where a route may be wrong: the likeliest wall across it, and the likeliest gap that would shorten it."""

import math
from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.geometry import resampled
from mazelens.solver.walls.plan import Mask, PlanPixel, WallMaze
from mazelens.solver.walls.routing import Route, shortest_route
from mazelens.solver.walls.walking import FloorGraph, Places

from . import masks
from .connections import bottleneck, networks
from .evidence import LEVELS, OPEN, SOLID, Openness

DOUBTFUL = 4 * LEVELS  # a way that is less open than this is shut if there is a firmer one
FIRMER = 3  # most mazes have no loops, so of two ways the doubtful one is seldom real
MOST_SPOTS = 12
AT_AN_END, SIDESTEP, PLUG, NEARBY = 0.45, 1.2, (0.7, 1.7), 3.5  # corridor widths
GAP_LEVELS = tuple(LEVELS * odds for odds in (-4, -3, -2, -1, 0))
SHORTCUT = 0.75  # a way of less than this share of the route's length is another answer
WALL_COST = 30.0  # of a step through wall, in corridor widths for each unit of log odds
CLEARLY_OPEN = 6 * LEVELS


@dataclass(frozen=True)
class WeakSpot:
    place: PlanPixel
    openness: int
    detour: int = SOLID
    """For a wall across the route: the openness of the best way round it."""
    is_slight: bool = False
    """Whether that way keeps close by, as in a room, and so gives the same answer."""


def by_the_firmest_way(maze: WallMaze, openness: Openness) -> tuple[WallMaze, list[WeakSpot]]:
    """The maze with doubtful gaps shut where a firmer way goes round, and those that its route needs."""
    needed: list[WeakSpot] = []
    # The floor fades out at a gate and beneath a mark, which does not bear on the route.
    at_ends = [masks.disc(openness.shape, end, AT_AN_END * maze.plan.corridor) for end in maze.stops]
    known = np.where(np.logical_or.reduce(at_ends) & maze.plan.floor, OPEN, openness).astype(np.int8)
    trusted = known.copy()
    for tried in range(MOST_SPOTS + 1):
        route, plan = shortest_route(maze), maze.plan
        if route is None or (found := _likeliest_wall(maze, route, trusted)) is None:
            break
        spot, plug = found
        if tried < MOST_SPOTS and spot.openness < DOUBTFUL and spot.detour >= max(1, spot.openness + FIRMER):
            floor = plan.floor & ~plug
            bridges = tuple(bridge for bridge in plan.bridges if floor[bridge[0]] and floor[bridge[1]])
            maze = replace(maze, plan=replace(plan, floor=floor, bridges=bridges))
            known[plug] = SOLID
            trusted, needed = known.copy(), []
        else:
            needed.append(spot)
            trusted[plug & plan.floor] = OPEN
    return maze, needed


def _likeliest_wall(maze: WallMaze, route: Route, openness: Openness) -> tuple[WeakSpot, Mask] | None:
    """The least open place that the route cannot sidestep, and the pixels that would shut it."""
    plan = maze.plan
    places = np.rint(resampled(route, 1)).astype(int)
    trail = masks.trail(openness.shape, route) & plan.floor
    lane = masks.spread(trail, plan.floor, round(SIDESTEP * plan.corridor) + 1)
    along = np.where(lane, openness, SOLID).astype(np.int8)
    level = bottleneck(along, plan.bridges, maze.stops)
    if level >= CLEARLY_OPEN:
        return None
    numbers = networks(along > level, plan.bridges)
    passed = np.flatnonzero(numbers[places[:, 0], places[:, 1]] == numbers[maze.start])
    place = PlanPixel(*places[min(passed.max(initial=0) + 1, len(places) - 1)].tolist())
    # An end may be left by its far side, so the plug stops short of that.
    to_an_end = min(math.dist(place, end) for end in maze.stops) / plan.corridor
    near = masks.disc(lane.shape, place, np.clip(to_an_end, *PLUG) * plan.corridor)
    plug = near & (lane | ~plan.floor) & (openness <= level + 1)
    # The rest of the route counts as open, so that another weak spot does not hide a way round this one.
    round_it = np.where(plug, SOLID, np.where(trail & ~near, OPEN, openness)).astype(np.int8)
    nearby = np.where(trail | masks.disc(lane.shape, place, NEARBY * plan.corridor), round_it, SOLID)
    detour, sidestep = (
        bottleneck(each.astype(np.int8), plan.bridges, maze.stops) for each in (round_it, nearby)
    )
    return WeakSpot(place, level, detour, detour <= sidestep), plug


def likeliest_gap(maze: WallMaze, openness: Openness) -> WeakSpot | None:
    plan = maze.plan

    def way(over: Mask) -> Places:
        found = FloorGraph(over, plan.bridges).walk_from(maze.start).way_to(maze.goal)
        return np.empty((0, 2), np.intp) if found is None else found

    usual, found = len(way(plan.floor)), None
    for level in GAP_LEVELS:
        shorter = way(plan.floor | (openness > level))
        if len(shorter) > SHORTCUT * usual - 2 * plan.corridor:
            break
        through = shorter[~plan.floor[shorter[:, 0], shorter[:, 1]]]
        depth = masks.distance_to(plan.floor)[through[:, 0], through[:, 1]]
        found = WeakSpot(PlanPixel(*through[depth.argmax()].tolist()), level)
    return found


def forced_open(maze: WallMaze, openness: Openness) -> WallMaze:
    """A maze that has no route, with its weakest walls opened until it has."""
    plan = maze.plan
    effort = 1 + plan.walls * (1 - np.minimum(openness, 0)) ** 2.0 * WALL_COST * plan.corridor / LEVELS**2
    weakest = bottleneck(np.where(plan.floor, OPEN, openness).astype(np.int8), plan.bridges, maze.stops)
    passable = plan.floor | (plan.inside & (openness >= weakest - LEVELS))
    walk = FloorGraph(passable, plan.bridges, effort).walk_from(maze.start)
    breach = np.zeros_like(plan.floor)
    for stop in maze.stops[1:]:
        if (way := walk.way_to(stop)) is not None:
            breach[way[:, 0], way[:, 1]] = True
            # A diagonal step may slip between two pixels of wall.
            breach[way[:-1, 0], way[1:, 1]] |= (np.abs(np.diff(way, axis=0)).max(axis=1) == 1) & ~plan.floor[
                way[1:, 0], way[:-1, 1]
            ]
    doors = masks.grown(breach & ~plan.floor, max(1.5, plan.corridor / 4)) & passable
    return replace(maze, plan=replace(plan, floor=plan.floor | doors))
