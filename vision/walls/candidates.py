"""One reading of one outline in a view, scored by how much it looks like a maze."""

from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze
from mazelens.solver.walls.routing import route_length, shortest_route

from ..readings import Pixels, Point
from . import doubting, masks
from .bridges import WHOLE, with_bridges
from .choosing import Choice, choose_ends, directed
from .doubting import Spot
from .ends import Ground, apart, possible_ends
from .floors import floor_plan, mended, mended_around, unframed
from .marks import find_marks, word_role
from .threads import as_thread
from .views import View

SMALLEST_NETWORK = 6.0  # square corridor widths of connected floor
LEAST_CONNECTED = 0.2  # share of the floor; less is a table, a pattern or a drawing
LEAST_BELIEF = 0.8  # the network's mean chance that the outline holds a maze
CRISP = 0.02  # the share of disputed pixels below which a reading is trusted to say "no route"
WIDE_GAPS, NARROW_GAPS = (0.55, 0.42), (0.15, 0.0)  # in corridor widths

FAR_CORRIDORS, FAR_SHARE = 6, 0.3  # a given end further than both from the floor was meant for something else

FAR_END = "The given end is far from this maze, and was moved here. Check --start and --goal."
NO_ENDS = "The ends of this maze are not clear. Give them with --start and --goal."
RIVAL_END = "This could be an end too. Choose with --start and --goal."
UNCLEAR = "The walls are hard to make out. Retake the picture closer, in even light."
PART_OF_LINE = "The drawn line was taken for the path, but it touches itself. Check the route."


@dataclass(frozen=True)
class Request:
    """The picture, and the ends that the user gave."""

    picture: Pixels
    start: Point | None
    goal: Point | None

    def ends_in(self, view: View) -> tuple[Cell | None, Cell | None]:
        return self.start and view.placement.to_plan(self.start), self.goal and view.placement.to_plan(
            self.goal
        )


@dataclass(frozen=True)
class Candidate:
    maze: WallMaze
    view: View
    doubts: list[Spot]
    quality: float
    facts: dict[str, float]

    @property
    def settled(self) -> bool:
        return not self.doubts


def read_outline(request: Request, view: View, outline: Mask) -> Candidate | None:
    """The maze within an outline, or None if what is there is no maze."""
    belief = float(view.layers.inside[outline].mean())
    rough = floor_plan(view.layers.walls > 0.5, outline)
    if rough is None or belief < LEAST_BELIEF:
        return None
    ground, choice = _with_ends(request, view, rough)
    if choice.guessed and (within := unframed(rough)) is not None:
        rough, (ground, choice) = within, _with_ends(request, view, within)
    plan = ground.plan
    connected = float(ground.areas.max() / ground.areas.sum())
    disputed = float((np.abs(view.looks[0].walls - view.looks[-1].walls)[plan.inside] > 0.5).mean())
    facts = {
        "conn": connected,
        "disp": disputed,
        "belief": belief,
        "cor": plan.corridor,
        "w": choice.weight,
        "floor": float(plan.floor.sum() / plan.inside.sum()),
        "net": float(ground.areas.max() / plan.corridor**2),
    }
    if not view.inverted and (line := _thread_candidate(request, view, rough, ground, choice)) is not None:
        return replace(line, facts=facts | {"thread": 1})
    if ground.areas.max() < SMALLEST_NETWORK * plan.corridor**2 or connected < LEAST_CONNECTED:
        return None

    choice = directed(choice, ground, lambda mark: word_role(request.picture, view, mark))
    maze = WallMaze(plan, choice.start.place, choice.goal.place)
    doubts = _end_doubts(choice)
    for given, used in zip(request.ends_in(view), (maze.start, maze.goal), strict=True):
        if given and apart(given, used) > max(FAR_CORRIDORS * plan.corridor, FAR_SHARE * ground.size):
            doubts.append(Spot(FAR_END, used, about_ends=True))
    if ground.joins(maze.start, maze.goal):
        if not plan.bridges:
            maze = replace(maze, plan=mended_around(plan, maze.start, maze.goal, WIDE_GAPS) or plan)
        doubts += doubting.route_doubts(maze, view)
    elif (loose := mended_around(rough, maze.start, maze.goal, NARROW_GAPS)) is not None:
        maze = replace(maze, plan=loose)
        doubts.append(doubting.tightest_spot(maze))
    else:
        opened, breaches, solid = doubting.repaired(maze, view)
        roomy = min(ground.share(maze.start), ground.share(maze.goal))
        facts["solid"], facts["roomy"] = solid, roomy
        if doubts or not solid or disputed > CRISP or plan.bridges or roomy < 0.05:
            maze, doubts = opened, doubts + breaches
    quality = belief + connected + facts["floor"] + min(choice.weight, 2) / 4
    quality -= 5 * disputed + 0.2 * min(3, len(doubts)) + 0.3 * view.inverted
    facts["q"] = quality
    return Candidate(maze, view, doubts, quality, facts)


def _with_ends(request: Request, view: View, rough: FloorPlan) -> tuple[Ground, Choice]:
    plan = mended(rough)
    if (
        masks.parts(plan.floor).areas.max() < WHOLE * plan.floor.sum()
        and (weave := with_bridges(rough)).bridges
    ):
        plan = weave
    ground = Ground(plan)
    pitch = plan.corridor * min(3, float(plan.inside.sum() / plan.floor.sum()))
    wall_chance = np.maximum.reduce([look.walls for look in view.looks])
    found = possible_ends(ground, find_marks(view, plan, pitch), pitch, wall_chance)
    return ground, choose_ends(ground, found, *request.ends_in(view))


def _thread_candidate(
    request: Request, view: View, rough: FloorPlan, ground: Ground, choice: Choice
) -> Candidate | None:
    thread = as_thread(rough, view.layers.marks > 0.3)
    if thread is None:
        return None
    # A spiral reads either way. Where the space between its lines is a labyrinth too, that is the path.
    between = shortest_route(WallMaze(ground.plan, choice.start.place, choice.goal.place))
    if between is not None and route_length(between) * rough.corridor > 0.7 * rough.floor.sum():
        return None
    line = Ground(thread.maze.plan)
    start, goal = request.ends_in(view)
    maze = WallMaze(
        line.plan, line.snapped(start or thread.maze.start), line.snapped(goal or thread.maze.goal)
    )
    return Candidate(maze, view, [] if thread.whole else [Spot(PART_OF_LINE)], 3.0 + 0.3 * thread.whole, {})


def _end_doubts(choice: Choice) -> list[Spot]:
    if choice.guessed:
        return [Spot(NO_ENDS, about_ends=True)]
    return [Spot(RIVAL_END, choice.rival.place, about_ends=True)] if choice.rival else []
