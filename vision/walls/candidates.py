"""One reading of one outline in a view, with its doubts and its quality."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mazelens.solver.doubts import DoubtKind
from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import Mask, WallMaze
from mazelens.solver.walls.routing import gates, route_length, shortest_route

from ..readings import Pixels
from . import doubting
from .choosing import runs_backward
from .colours import with_colour_spots
from .covered import with_covered_walls
from .doubting import Spot
from .end_doubts import end_doubts, straying, triviality
from .floors import mended_around
from .ground import Ground
from .ink import Ink
from .layouts import Given, Layout, lay_out
from .marks import word_role
from .quality import quality_of
from .threads import Thread, as_thread, is_broad_line
from .views import View

SMALLEST_NETWORK = 6.0  # square corridor widths of connected floor
LEAST_CONNECTED = 0.24  # share of the floor; less is a table, a pattern or a drawing
# The network's mean chance that an outline holds a maze: to read it, to offer a guess, to say "no route".
LEAST_BELIEF, FIRM_BELIEF, SURE_BELIEF = 0.85, 0.92, 0.975
CRISP = 0.02  # the share of disputed pixels below which a reading is trusted to say "no route"
WIDE_GAPS, NARROW_GAPS = (0.55, 0.42), (0.15, 0.0)  # in corridor widths
LEAST_DARK_FLOOR = 0.3  # of the outline; thinner dark lines are walls or a ruling
WHOLE_FLOOR = 0.995  # connected; between two gates, such a floor may be a little less crisp
FINE = 4.0  # pixels of the picture: narrower corridors are always read more than once
LEAST_QUALITY, GOOD_QUALITY = 1.5, 2.85
UNFORKED = 0.95  # of a line, that its route covers
THREAD_QUALITY = 3.4  # as good as a clean reading of walls

EITHER_TONE = DoubtKind.HARD_TO_READ
NO_OUTLINE = DoubtKind.HARD_TO_READ
PART_OF_LINE = DoubtKind.HARD_TO_READ


@dataclass(frozen=True)
class Request:
    """The picture, and the ends that the user gave."""

    picture: Pixels
    start: Point | None
    goal: Point | None

    def ends_in(self, view: View) -> Given:
        return self.start and view.placement.to_plan(self.start), self.goal and view.placement.to_plan(
            self.goal
        )


@dataclass(frozen=True, eq=False)
class Candidate:
    maze: WallMaze
    view: View
    doubts: list[Spot]
    quality: float
    plain: bool
    """Whether another reading has nothing to add."""
    layout: Layout | None = None
    """None where the path is the drawn line."""

    @property
    def closed(self) -> bool:
        """Whether a wall parted its ends, be it since opened or not."""
        return self.layout is not None and not self.layout.joined

    def directed_maze(self, picture: Pixels) -> WallMaze:
        """The maze with its start first. This may call Tesseract, so only the chosen reading does it."""
        maze, layout = self.maze, self.layout
        if layout and runs_backward(layout.choice, layout.ground, partial(word_role, picture, self.view)):
            return replace(maze, start=maze.goal, goal=maze.start)
        return maze


def read_outline(request: Request, view: View, outline: Mask) -> Candidate | None:
    """The maze within an outline, or None if what is there is no maze."""
    believed = view.layers.inside[outline & (view.layers.inside > 0.5)]
    belief = float(believed.mean()) if believed.size else 0.0
    if belief < LEAST_BELIEF:
        return None
    view = with_colour_spots(view, outline)
    given, ink = request.ends_in(view), Ink(view, outline)
    view = with_covered_walls(view, outline, ink)
    layout = lay_out(view, outline, ink, given)
    if layout is None:
        return None
    thread = _thread(view, layout, ink)
    either_tone = is_broad_line(layout.rough) and not (thread and thread.coverage > UNFORKED)
    if thread is not None and not either_tone and (thread.whole or not layout.leads_to_centre):
        return _along(thread, view, given)
    if not _could_be_maze(layout, view):
        return None

    ground, plan, choice = layout.ground, layout.ground.plan, layout.choice
    disputed = float((np.abs(view.looks[0].walls - view.looks[-1].walls)[plan.inside] > 0.5).mean())
    doubts = end_doubts(layout, given)
    if view.cuts(outline, request.picture):
        doubts.append(Spot(NO_OUTLINE))
    if either_tone:
        doubts.append(Spot(EITHER_TONE))
    maze, more = _routed(
        layout, view, ink, may_be_closed=not doubts and disputed < CRISP and belief > SURE_BELIEF
    )
    doubts += more or ([] if doubts or any(given) else triviality(maze, layout) or straying(maze, view))

    quality = quality_of(layout, view, belief, disputed, len(doubts))
    if quality < LEAST_QUALITY or (belief < FIRM_BELIEF and not choice.clear and not any(given)):
        return None
    textbook = ground.connected > WHOLE_FLOOR and choice.start.kind == choice.goal.kind == "gate"
    crisp = plan.corridor * view.placement.scale > FINE and disputed < (CRISP if textbook else CRISP / 2)
    plain = either_tone or (
        not doubts
        and layout.joined
        and choice.clear
        and quality > GOOD_QUALITY
        and crisp
        and belief > SURE_BELIEF
        and not doubting.passes_under_a_mark(maze, view)
    )
    return Candidate(maze, view, doubts, quality, plain, layout)


def _could_be_maze(layout: Layout, view: View) -> bool:
    ground = layout.ground
    doodle = layout.choice.clear and layout.joined  # it may have many closed rooms
    return (
        ground.areas.max() > SMALLEST_NETWORK * ground.plan.corridor**2
        and ground.connected > LEAST_CONNECTED / (1 + doodle)
        and (ground.floor_share > LEAST_DARK_FLOOR or not view.inverted)
    )


def _routed(layout: Layout, view: View, ink: Ink, *, may_be_closed: bool) -> tuple[WallMaze, list[Spot]]:
    """The maze with as many gaps shut as its route can spare, or opened where it has none."""
    maze, ground = layout.maze, layout.ground
    if layout.joined:
        if not maze.plan.bridges:
            maze = replace(maze, plan=mended_around(maze.plan, maze.start, maze.goal, WIDE_GAPS) or maze.plan)
            maze = doubting.without_squeezes(maze)
        return maze, doubting.route_doubts(maze, view, ink)
    if (loose := mended_around(layout.rough, maze.start, maze.goal, NARROW_GAPS)) is not None:
        maze = replace(maze, plan=loose)
        return maze, [doubting.tightest_spot(maze)]
    opened, breaches, solid = doubting.repaired(maze, view, ink)
    # An end shut into a pocket is more often a drawing, or a missed crossing, than a fault of the maze.
    pocket = min(ground.share(maze.start), ground.share(maze.goal)) < 0.05
    # With more than two gates, the way may lead over floor that was taken for the outside.
    leaky = sum(ground.roomy[gate] for gate in gates(ground.plan)) > 2
    shut = may_be_closed and solid and not (pocket or leaky or maze.plan.bridges)
    return (maze, []) if shut else (opened, breaches)


def _thread(view: View, layout: Layout, ink: Ink) -> Thread | None:
    rough = layout.rough
    thread = as_thread(rough, view.layers, ink)
    # A spiral reads either way. Where the space between its lines is a labyrinth too, that is the path.
    between = shortest_route(layout.maze) if thread and thread.spiral else None
    return (
        None
        if between is not None and route_length(between) * rough.corridor > 0.7 * rough.floor.sum()
        else thread
    )


def _along(thread: Thread, view: View, given: Given) -> Candidate:
    line, (start, goal) = Ground(thread.maze.plan), given
    maze = WallMaze(
        line.plan, line.snapped(start or thread.maze.start), line.snapped(goal or thread.maze.goal)
    )
    quality = THREAD_QUALITY - 0.8 * (not thread.whole) - 0.7 * view.inverted
    return Candidate(maze, view, [] if thread.whole else [Spot(PART_OF_LINE)], quality, plain=thread.whole)
