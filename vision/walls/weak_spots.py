"""Where a route may be wrong: the likeliest wall across it, and the likeliest gap that would shorten it."""

from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.geometry import resampled
from mazelens.solver.walls.plan import Mask, PlanPixel, WallMaze
from mazelens.solver.walls.routing import Route, shortest_route
from mazelens.solver.walls.walking import FloorGraph, Places

from . import masks
from .connections import bottleneck, networks
from .evidence import LEVELS, OPEN, SOLID, Openness

DOUBTFUL = 2 * LEVELS  # a way that is less open than this is shut if there is a firmer one
FIRMER = 3  # most mazes have no loops, so of two ways the doubtful one is seldom real
MOST_SHUT = 4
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


def likeliest_wall(maze: WallMaze, route: Route, openness: Openness) -> WeakSpot | None:
    plan = maze.plan
    places = np.rint(resampled(route, 1)).astype(int)
    trail = masks.trail(openness.shape, route) & plan.floor
    lane = masks.spread(trail, plan.floor, round(0.8 * plan.corridor) + 1)
    # The floor fades out at a gate and beneath a mark, which does not bear on the route.
    at_ends = np.logical_or.reduce([masks.disc(lane.shape, end, 0.45 * plan.corridor) for end in maze.stops])
    firm = np.where(lane & at_ends, OPEN, openness).astype(np.int8)
    along = np.where(lane, firm, SOLID).astype(np.int8)
    level = bottleneck(along, plan.bridges, maze.stops)
    if level >= CLEARLY_OPEN:
        return None
    numbers = networks(along > level, plan.bridges)
    passed = np.flatnonzero(numbers[places[:, 0], places[:, 1]] == numbers[maze.start])
    place = PlanPixel(*places[min(passed.max(initial=0) + 1, len(places) - 1)].tolist())
    firm[lane & masks.disc(lane.shape, place, 1.2 * plan.corridor) & (firm <= level + 1)] = SOLID
    return WeakSpot(place, level, bottleneck(firm, plan.bridges, maze.stops))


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


def by_the_firmest_way(maze: WallMaze, openness: Openness) -> WallMaze:
    """The maze with doubtful gaps on its route shut, where a firmer way goes round."""
    for _ in range(MOST_SHUT):
        route, plan = shortest_route(maze), maze.plan
        spot = None if route is None else likeliest_wall(maze, route, openness)
        if spot is None or spot.openness >= DOUBTFUL or spot.detour < spot.openness + FIRMER:
            break
        plug = masks.disc(openness.shape, spot.place, 1.2 * plan.corridor) & (openness <= spot.openness + 1)
        floor = plan.floor & ~plug
        bridges = tuple(bridge for bridge in plan.bridges if floor[bridge[0]] and floor[bridge[1]])
        if bottleneck(floor.view(np.int8), bridges, maze.stops) < 1:
            break
        maze = replace(maze, plan=replace(plan, floor=floor, bridges=bridges))
    return maze


def forced_open(maze: WallMaze, openness: Openness) -> WallMaze:
    """A maze that has no route, with its weakest walls opened until it has."""
    plan = maze.plan
    effort = 1 + plan.walls * (1 - np.minimum(openness, 0)) ** 2.0 * WALL_COST * plan.corridor / LEVELS**2
    walk = FloorGraph(plan.inside, plan.bridges, effort).walk_from(maze.start)
    breach = np.zeros_like(plan.floor)
    for stop in maze.stops[1:]:
        if (way := walk.way_to(stop)) is not None:
            breach[way[:, 0], way[:, 1]] = True
            # A diagonal step may slip between two pixels of wall.
            breach[way[:-1, 0], way[1:, 1]] |= np.abs(np.diff(way, axis=0)).max(axis=1) == 1
    doors = masks.grown(breach & ~plan.floor, max(1.5, plan.corridor / 4)) & plan.inside
    return replace(maze, plan=replace(plan, floor=plan.floor | doors))
