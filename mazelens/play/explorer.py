"""The escape on foot, placed on the page."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell
from mazelens.solver.walls import explorer

from ..model.base import NO_ROUTE
from ..model.escape import EscapeData
from ..model.plan import PlanData
from ..model.walls import WallData
from .wall_boards import wall_board


@dataclass(frozen=True, eq=False)
class Step:
    """One thing the explorer does.

    "step" lengthens the path by `points`. "dead-end" takes the last step back and walls it off, and "loop"
    walls off a step that would meet the path; for both, `points` are the two ends of the wall.
    """

    action: explorer.Action
    points: Points
    cell: Cell | None
    """Where the path now ends, if the maze has cells."""
    hike: int
    """Counted from 1. Each wall ends a hike."""


def explore(maze: WallData, priority: str) -> EscapeData:
    board = wall_board(maze, explorer.parse_priority(priority))
    trail, walls = explorer.outcome(board.ground)
    route, cells = NO_ROUTE, None
    if trail is not None:
        ways = [(step.passage, step.there) for step in trail]
        route = _from_end_to_end(maze, board.path(board.ground.start, ways))
        cells = board.cells([board.ground.start, *(step.there for step in trail)])
    sides = ((board.cell(wall.here), board.cell(wall.there)) for wall in walls)
    return EscapeData(
        maze=maze,
        route=route,
        cells=cells,
        doubts=maze.doubts,
        priority=priority,
        shortest=maze.shortest(),
        added_walls=board.barriers(walls),
        walled_cells=tuple((here, there) for here, there in sides if here and there)
        if maze.as_cells
        else None,
    )


def steps(maze: WallData, priority: str) -> Iterator[Step]:
    board = wall_board(maze, explorer.parse_priority(priority))
    hike = 1
    for event in explorer.explore(board.ground):
        if event.action == "step":
            points = board.path(event.here, [(event.passage, event.there)])
            yield Step("step", points, board.cell(event.there), hike)
        else:
            yield Step(event.action, board.barriers([event])[0], board.cell(event.here), hike)
            hike += 1


def _from_end_to_end(maze: WallData, route: Points) -> Points:
    """A plan's ends need not lie on a cell's centre or a junction, so the route is carried on to them."""
    if not isinstance(maze, PlanData):
        return route
    return np.vstack([maze.start, route] if maze.any_way_out else [maze.start, route, maze.goal])
