"""Test a route against other readings of the same picture, and repair a reading that has none."""

from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.doubts import DoubtKind
from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze
from mazelens.solver.walls.routing import Route, nearest, shortest_route
from mazelens.solver.walls.walking import FloorGraph, Places

from . import masks
from .floors import mended
from .ink import Ink
from .network import Chances
from .views import View

LIKELY_WALL = 0.7  # one look this sure of a wall across the route is a doubt
LIKELY_OPEN = 0.35  # one look this sure of a gap that shortens the route is a doubt
FIRM_INK = 0.6  # darkness
FADED_WALL, FADED_INK = 0.25, 0.18  # the least chance of wall, and darkness, that count as a trace
LONE_LINES = 0.08  # of the corridors' length, at most, in such ink
DOOR = 0.45  # of a corridor: a narrower gap would be mended anyway
BURNT, BRIGHTER = 245, 12  # grey levels: outright, and above the usual floor
SURVIVORS = 4  # corridor widths of dark wall in a burnt patch, which show that it hides none
MOST_SQUEEZES = 4
SHORTCUT = 0.85  # a way of less than this share of the route's length is another answer
CROSSING_COST = 400.0  # of a step through sure wall, in corridor widths
SOLID = 0.88  # mean of darkness and the chance of wall, that no repair may overrule

BLOCKED = DoubtKind.POSSIBLE_WALL
GLARE = DoubtKind.GLARE
SQUEEZED = DoubtKind.POSSIBLE_WALL
BYPASSED = DoubtKind.POSSIBLE_GAP
REPAIRED = DoubtKind.ONLY_THROUGH_WALL


@dataclass(frozen=True)
class Spot:
    """A doubt on the plan."""

    kind: DoubtKind
    place: Cell | None = None
    about_ends: bool = False


def route_doubts(maze: WallMaze, view: View, ink: Ink) -> list[Spot]:
    plan, route = maze.plan, shortest_route(maze)
    assert route is not None
    found = []
    chances = [look.walls for look in view.looks]
    highest = np.maximum.reduce(chances)
    surely_open = plan.floor & (highest < LIKELY_WALL)
    if (place := _obstacle(maze, route, surely_open)) is not None:
        found.append(Spot(BLOCKED, place))
    else:
        found += _lone_lines(maze, route, ink.overlooked(FIRM_INK, plan.inside))
    found = found or _faded_wall(maze, route, (highest > FADED_WALL) | ink.unmarked(FADED_INK))
    found += _glare(maze, route, view)
    maybe_open = plan.inside & (np.minimum.reduce(chances) < LIKELY_OPEN) & (view.layers.walls > 0.5)
    maybe_open &= ~masks.grown(ink.unmarked(FIRM_INK), 1)
    if maybe_open.any() and (
        place := _shortcut(maze, mended(replace(plan, floor=plan.floor | maybe_open), DOOR))
    ):
        found.append(Spot(BYPASSED, place))
    return found


def passes_under_a_mark(maze: WallMaze, view: View) -> bool:
    """Whether a drawing fills the route's corridor on the way, where it could hide a wall."""
    route, found = shortest_route(maze), masks.parts(view.layers.marks > 0.4)
    if route is None or not found.areas.any():
        return False
    ends = _near_ends(maze.plan, route, 0.5)
    on_the_way = found.only((found.areas > 0) & (found.counts(ends) == 0))
    return _obstacle(maze, route, maze.plan.floor & ~masks.grown(on_the_way, 2)) is not None


def without_squeezes(maze: WallMaze) -> WallMaze:
    """The maze with each narrow gap on its route shut, wherever another way remains."""
    clearance = masks.distance_to(maze.plan.walls)
    corridor = maze.plan.corridor
    for _ in range(MOST_SQUEEZES):
        route = shortest_route(maze)
        assert route is not None
        places = route.round().astype(int)
        away = np.minimum(np.hypot(*(route - route[0]).T), np.hypot(*(route - route[-1]).T)) > 1.5 * corridor
        widths = np.where(away, 2 * clearance[places[:, 0], places[:, 1]] - 1, np.inf)
        if widths.min() >= DOOR * corridor:
            break
        plug = masks.grown(masks.trail(clearance.shape, route[[widths.argmin()] * 2]), widths.min() / 2 + 2)
        floor = maze.plan.floor & ~plug
        beside = masks.parts(floor & masks.grown(plug, 2), corners=True)
        if len(beside.over(0)) > 1 and masks.part_at(floor, maze.start)[maze.goal]:
            maze = replace(maze, plan=replace(maze.plan, floor=floor))
        clearance[masks.grown(plug, corridor / 2)] = corridor
    return maze


def tightest_spot(maze: WallMaze) -> Spot:
    route = shortest_route(maze)
    assert route is not None
    places = route.round().astype(int)
    clearance = masks.distance_to(maze.plan.walls)[places[:, 0], places[:, 1]]
    return Spot(SQUEEZED, Cell(*places[clearance.argmin()].tolist()))


def repaired(maze: WallMaze, view: View, ink: Ink) -> tuple[WallMaze, list[Spot], bool]:
    """The maze with its weakest walls opened until there is a route, the openings, and if any is solid."""
    plan = maze.plan
    chance: Chances = np.minimum.reduce([look.walls for look in view.looks])
    chance = (chance + np.maximum(ink.darkness.clip(0, 1), ink.solid)) / 2
    effort = 1 + plan.walls * (0.02 + chance**4) * CROSSING_COST * plan.corridor
    way = FloorGraph(plan.inside, plan.bridges, effort).walk_from(maze.start).way_to(maze.goal)
    if way is None:
        return maze, [Spot(REPAIRED)], False
    rows, columns = way.T
    # A diagonal step may slip between two pixels of wall.
    aslant = (np.abs(np.diff(way, axis=0)) == 1).all(axis=1)
    slips = aslant & plan.walls[rows[:-1], columns[1:]] & plan.walls[rows[1:], columns[:-1]]
    blocked = np.vstack([way[plan.walls[rows, columns]], way[1:][slips]])
    breach = np.zeros_like(plan.floor)
    breach[blocked[:, 0], blocked[:, 1]] = True
    opened = replace(
        plan, floor=plan.floor | (masks.grown(breach, max(1.5, plan.corridor / 4)) & plan.inside)
    )
    spots = masks.parts(breach, corners=True)
    places = [Cell(*spots.centres[number].round().astype(int).tolist()) for number in spots.over(0)]
    solid = bool((chance[masks.grown(breach, 1.5)] > SOLID).any())
    return replace(maze, plan=opened), [Spot(REPAIRED, place) for place in places], solid


def _glare(maze: WallMaze, route: Route, view: View) -> list[Spot]:
    """A burnt-out patch with no walls, where the route may take any way it likes."""
    plan = maze.plan
    lightness = view.pixels.min(axis=2)
    burnt = lightness >= max(BURNT, np.median(lightness[plan.floor][::9]) + BRIGHTER)
    if not burnt.any():
        return []
    patch = (
        burnt
        & plan.inside
        & (view.layers.marks < 0.2)
        & (masks.distance_to(plan.walls) > 1.2 * plan.corridor)
    )
    if not patch.any():
        return []
    away, wall = masks.distance_to(patch) / plan.corridor, masks.stroke_width(plan.walls)
    survivors = masks.closed(burnt, wall / 2 + 3) & plan.walls & (lightness < BURNT / 2) & (away < 1.8)
    if survivors.sum() > SURVIVORS * plan.corridor * wall:
        return []  # the paper is merely overexposed
    places = route.round().astype(int)
    crossed = places[away[places[:, 0], places[:, 1]] <= 1.2]
    return [Spot(GLARE, Cell(*crossed[len(crossed) // 2].tolist()))] if len(crossed) else []


def _lone_lines(maze: WallMaze, route: Route, ink: Mask) -> list[Spot]:
    """Firm ink right across the route. Where such lines are all over the floor, they are ruling or paving."""
    plan = maze.plan
    if (ink & plan.floor).sum() > LONE_LINES * plan.floor.sum() / plan.corridor:
        return []
    place = _obstacle(maze, route, plan.floor & ~(ink & ~_near_ends(plan, route, 1)))
    return [Spot(BLOCKED, place)] if place else []


def _faded_wall(maze: WallMaze, route: Route, traces: Mask) -> list[Spot]:
    """A trace of a line across the route, where another way meets none: the loop may be a lost wall."""
    plan = maze.plan
    clear = plan.floor & ~(traces & ~_near_ends(plan, route, 0.5))
    if not masks.part_at(clear, maze.start)[maze.goal]:
        return []
    place = _obstacle(maze, route, clear)
    return [Spot(BLOCKED, place)] if place else []


def _near_ends(plan: FloorPlan, route: Route, corridors: float) -> Mask:
    ends = masks.trail(plan.floor.shape, route[[0, 0]]) | masks.trail(plan.floor.shape, route[[-1, -1]])
    return masks.grown(ends, corridors * plan.corridor)


def _obstacle(maze: WallMaze, route: Route, floor: Mask) -> Cell | None:
    """Where the route's corridor is first cut, if only this floor counts."""
    plan = maze.plan
    under = masks.trail(floor.shape, route)
    if not (under & plan.floor & ~floor).any():
        return None
    corridor = masks.spread(under, plan.floor, round(1.5 * plan.corridor)) & floor
    corridor |= masks.trail(floor.shape, np.array([route[0], route[0]]))
    for first, second in plan.bridges:
        if under[first] and under[second]:
            corridor |= masks.trail(floor.shape, np.array([first, second], np.float64))
    reached = masks.part_at(corridor, maze.start)
    if np.hypot(*np.subtract(nearest(reached, maze.goal), maze.goal)) < plan.corridor / 2:
        return None
    places = route.round().astype(int)
    return Cell(*places[np.flatnonzero(reached[places[:, 0], places[:, 1]])[-1]].tolist())


def _shortcut(maze: WallMaze, generous: FloorPlan) -> Cell | None:
    """Where a much shorter way passes through wall, if this plan has one."""
    plan = maze.plan
    floor = generous.floor | plan.floor

    if (floor == plan.floor).all():
        return None

    def way(over: Mask) -> Places | None:
        return FloorGraph(over, plan.bridges).walk_from(maze.start).way_to(maze.goal)

    shorter, usual = way(floor), way(plan.floor)
    if shorter is None or usual is None or len(shorter) > SHORTCUT * len(usual) - 2 * plan.corridor:
        return None
    through = shorter[~plan.floor[shorter[:, 0], shorter[:, 1]]]
    depth = masks.distance_to(plan.floor)[through[:, 0], through[:, 1]]
    return Cell(*through[depth.argmax()].tolist())
