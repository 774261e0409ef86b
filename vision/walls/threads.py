"""Labyrinths whose path is the drawn line, not the space between lines."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import FloorGraph, Places

from . import masks
from .ground import apart
from .ink import Ink
from .network import Chances, Layers

# The least darkness, or chance of wall: usual, lean, very lean, generous.
INKS = ((0.3, 0.5), (0.5, 0.97), (0.65, 1.0), (0.18, 0.25))
BROAD = 0.9  # of a corridor
MENDING = 2.0  # pixels by which a line is thickened to close its breaks
LEAST_WINDING = 8.0  # the line's length, in widths of the whole drawing
MOST_TIPS = 3  # loose ends; the simplest labyrinth of walls has four
PLAINLY_WALLS = 12  # loose ends, at which other inks are not worth trying
LEAST_COVERAGE, FULL_COVERAGE = 0.5, 0.75  # of the line, by the way from its start to its goal
CENTRAL = 0.2  # of the drawing's width, from its middle


@dataclass(frozen=True)
class Thread:
    maze: WallMaze
    length: int
    coverage: float
    spiral: bool
    from_rim: bool

    @property
    def whole(self) -> bool:
        """Whether the route comes from outside and uses about all of the line, as in a true labyrinth."""
        return self.from_rim and self.coverage > FULL_COVERAGE


def as_thread(plan: FloorPlan, layers: Layers, ink: Ink) -> Thread | None:
    """The maze that follows the plan's ink from rim to centre, if that is one long line."""
    if len(_tips(plan.walls, PLAINLY_WALLS)) > PLAINLY_WALLS:
        return None
    # At the rim only true strokes count, or a line would run on into a margin of its own colour.
    span = masks.hull(plan.inside & (layers.inside > 0.5))
    core = masks.depth(plan.inside) > 2 * plan.corridor
    near = core | (
        (plan.inside | masks.grown(span, 1.5 * plan.corridor)) & masks.grown(ink.darkness > INKS[-1][0], 1.5)
    )
    # Too little ink breaks the line, and too much makes it touch itself. Either shortens the way.
    inks = [((ink.darkness > dark) | (layers.walls > chance) | ink.solid) & near for dark, chance in INKS]
    inks.append(
        masks.grown(inks[0] & (core | (span & (layers.marks < 0.3))), min(MENDING, plan.corridor / 6))
    )
    threads = [thread for each in inks for thread in _threads_in(each, layers.marks > 0.3, plan.corridor)]
    best = max(threads, key=lambda thread: (thread.whole, thread.length), default=None)
    # A later ink that is hardly longer has only run on along a frame.
    return best and next(
        each for each in threads if each.whole == best.whole and each.length > 0.98 * best.length
    )


def is_broad_line(plan: FloorPlan) -> bool:
    """Whether the walls could be the path: as broad as the floor, with a loose end outside and few within."""
    width = masks.stroke_width(plan.walls)
    if width < BROAD * plan.corridor or width > 3 * plan.corridor:
        return False
    tips = _tips(plan.walls, 2 * MOST_TIPS)
    depth = masks.depth(plan.inside)
    one_piece = masks.parts(plan.walls).areas.max() > 0.95 * plan.walls.sum()
    return one_piece and len(tips) <= 2 * MOST_TIPS and sum(depth[tip] < width for tip in tips) == 1


def _threads_in(ink: Mask, marked: Mask, gap: float) -> Iterator[Thread]:
    line = masks.parts(ink, corners=True).largest()
    if line.sum() < 0.75 * ink.sum():
        return
    line = masks.spread(line, ~line, 1) if masks.stroke_width(line) < 3 else masks.parts(line).largest()
    shape = masks.without_holes(masks.closed(line, 1.5 * gap))
    if line.sum() < LEAST_WINDING * np.sqrt(shape.sum()) * masks.stroke_width(line):
        return
    depth = masks.depth(shape)
    if len(tips := _tips(line, MOST_TIPS)) <= MOST_TIPS:
        yield from _followed(line, tips, depth, gap)
        return
    # A hatched centre has many loose ends and looks like a mark, yet it is where the line leads.
    centre = masks.closed(marked & (depth > 0.75 * depth.max()), 3)
    if centre.any():
        tips = [tip for tip in _tips(line & ~centre, 2 * MOST_TIPS) if apart(nearest(centre, tip), tip) > gap]
        if len(tips) <= MOST_TIPS:
            yield from _followed(masks.parts(line | masks.grown(centre, 2)).largest(), tips, depth, gap)


def _followed(line: Mask, tips: list[Cell], depth: Chances, gap: float) -> Iterator[Thread]:
    """The thread along a line, if it has one. `depth` is each pixel's distance from the drawing's rim."""
    size, width = float(np.sqrt((depth > 0).sum())), masks.stroke_width(line)
    middle = Cell(*(np.argwhere(depth[::4, ::4] > 0).mean(axis=0) * 4).astype(int).tolist())
    tips = [nearest(line, tip) for tip in tips]
    inner = [tip for tip in tips if apart(tip, middle) < CENTRAL * size]
    goals = _solid_centre(line, middle, width) or inner or [nearest(line, middle)]
    ways = [_way_out(line, goal, tips, depth < width + gap / 2) for goal in goals]
    way = max(ways, key=len)
    covered = masks.spread(masks.trail(line.shape, way.astype(np.float64)), line, round(2 * width))
    coverage = float(covered.sum() / line.sum())
    if coverage > LEAST_COVERAGE:
        plan = FloorPlan(line, masks.grown((depth > 0) | line, 2), width)
        spiral = bool(np.corrcoef(np.arange(len(way)), depth[way[:, 0], way[:, 1]])[0, 1] < -0.9)
        maze = WallMaze(plan, Cell(*way[-1].tolist()), Cell(*way[0].tolist()))
        yield Thread(maze, len(way), coverage, spiral, from_rim=depth[maze.start] < width + 1.5 * gap)


def _solid_centre(line: Mask, middle: Cell, width: float) -> list[Cell]:
    """The blob in the middle of the line, if it has one."""
    thickness = masks.distance_to(~line)
    thickest = masks.peak(thickness)
    central = apart(thickest, middle) < CENTRAL * np.sqrt(line.size) / 2
    return [thickest] if central and thickness[thickest] > 0.85 * width + 1 else []


def _way_out(line: Mask, goal: Cell, tips: list[Cell], rim: Mask) -> Places:
    """The way from the goal to a loose end on the rim, or else to where the line joins the border."""
    walk = FloorGraph(line).walk_from(goal)
    outer = [tip for tip in tips if rim[tip]]
    ways = (walk.way_to(end) for end in outer or [walk.farthest() or goal])
    way = max((way for way in ways if way is not None), key=len)
    within = np.flatnonzero(~rim[way[:, 0], way[:, 1]])
    return way if outer or not len(within) else way[: within[-1] + 2]


def _tips(line: Mask, enough: int) -> list[Cell]:
    """The line's loose ends: where it leaves a small disc on one side only, so its mass is lopsided."""
    thickness = masks.distance_to(~line)
    width = masks.usual_width(line, thickness)
    reach = int(1.2 * width) + 2
    rows, columns = np.mgrid[-reach : reach + 1, -reach : reach + 1].astype(np.float32)
    disc = (np.hypot(rows, columns) <= reach).astype(np.float32)
    ink = line.astype(np.float32)
    mass, down, right = (cv2.filter2D(ink, -1, kernel) for kernel in (disc, disc * rows, disc * columns))
    lopsided = line & (down**2 + right**2 > (0.27 * reach * mass) ** 2) & (thickness > 0.3 * width)
    found = masks.parts(lopsided, corners=True)
    tips: list[Cell] = []
    for number in found.over(0):
        place = nearest(line, Cell(*found.centres[number].round().astype(int).tolist()))
        if all(apart(place, tip) > 2.5 * reach for tip in tips) and _is_tip(line, place, 2 * reach):
            tips.append(place)
        if len(tips) > enough:
            break
    return tips


def _is_tip(line: Mask, place: Cell, reach: int) -> bool:
    """Whether a walk along the line from here goes one way only."""
    top, left = max(0, place.row - reach - 3), max(0, place.column - reach - 3)
    near = line[top : place.row + reach + 4, left : place.column + reach + 4]
    seed = np.zeros_like(near)
    seed[place.row - top, place.column - left] = True
    front = masks.spread(seed, near, reach + 2) & ~masks.spread(seed, near, reach)
    return len(masks.parts(front, corners=True).over(0)) <= 1
