"""One reading of one outline in a view, scored by how much it looks like a maze."""

from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.walls.plan import Mask, WallMaze
from mazelens.solver.walls.routing import route_length, shortest_route

from ..readings import Pixels, Point
from . import doubting, masks
from .bridges import with_bridges
from .choosing import Choice, choose_ends, directed
from .doubting import Spot
from .ends import Ground, possible_ends
from .floors import floor_plan, mended
from .marks import find_marks, word_role
from .threads import as_thread
from .views import View

SMALLEST_NETWORK = 6.0  # square corridor widths of connected floor
LEAST_CONNECTED = 0.2  # share of the floor; less is a table, a pattern or a drawing
CRISP = 0.02  # the share of undecided pixels below which a reading is trusted to say "no route"

NO_ENDS = "The ends of this maze are not clear. Give them with --start and --goal."
RIVAL_END = "This could be an end too. Choose with --start and --goal."
UNCLEAR = "The walls are hard to make out. Retake the picture closer, in even light."


@dataclass(frozen=True)
class Candidate:
    maze: WallMaze
    view: View
    doubts: list[Spot]
    quality: float
    facts: dict[str, float]


def read_outline(
    picture: Pixels, view: View, outline: Mask, start: Point | None, goal: Point | None
) -> Candidate | None:
    """The maze within an outline, or None if what is there is no maze."""
    rough = floor_plan(view.layers.walls > 0.5, outline)
    if rough is None:
        return None
    ground = Ground(with_bridges(mended(rough)))
    plan = ground.plan
    connected = float(ground.areas.max() / ground.areas.sum())
    undecided = float((np.abs(view.looks[0].walls - view.looks[-1].walls)[plan.inside] > 0.5).mean())
    belief = float(view.layers.inside[plan.inside].mean())
    facts = {
        "conn": connected,
        "undec": undecided,
        "belief": belief,
        "cor": plan.corridor,
        "floor": float(plan.floor.sum() / plan.inside.sum()),
        "net": float(ground.areas.max() / plan.corridor**2),
    }
    given = [end and view.placement.to_plan(end) for end in (start, goal)]
    pitch = plan.corridor * float(plan.inside.sum() / plan.floor.sum())
    found = possible_ends(ground, find_marks(view, plan, pitch), pitch)
    choice = choose_ends(ground, found, *given)
    facts["w"] = choice.weight
    maze = WallMaze(plan, choice.start.place, choice.goal.place)

    thread = as_thread(rough)
    if thread is not None:
        facts["thread"] = thread[1]
        own = shortest_route(maze)
        facts["cover"] = 0 if own is None else route_length(own) * plan.corridor / plan.floor.sum()
        if facts["cover"] < 0.6:
            ends = Ground(thread[0].plan)
            line = WallMaze(
                ends.plan,
                *(
                    ends.snapped(place) if place else end
                    for place, end in zip(given, (thread[0].start, thread[0].goal), strict=True)
                ),
            )
            return Candidate(line, view, [], belief + 2, facts)

    if ground.areas.max() < SMALLEST_NETWORK * plan.corridor**2 or connected < LEAST_CONNECTED:
        return None
    choice = directed(choice, ground, lambda mark: word_role(picture, view, mark))
    maze = WallMaze(plan, choice.start.place, choice.goal.place)
    doubts = _end_doubts(choice)
    if ground.joins(maze.start, maze.goal) and (route := shortest_route(maze)) is not None:
        doubts += doubting.route_doubts(maze, route, view)
    else:
        opened, breaches, solid = doubting.repaired(maze, view)
        facts["solid"] = solid
        if doubts or not solid or undecided > CRISP or not (start and goal):
            maze, doubts = opened, doubts + breaches
    quality = (
        belief
        + connected
        + facts["floor"]
        + min(choice.weight, 2) / 4
        - 5 * undecided
        - 0.2 * min(3, len(doubts))
    )
    return Candidate(maze, view, doubts, quality, facts)


def _end_doubts(choice: Choice) -> list[Spot]:
    if choice.guessed:
        return [Spot(NO_ENDS, about_ends=True)]
    return [Spot(RIVAL_END, choice.rival.place, about_ends=True)] if choice.rival else []
