"""The escape on foot, placed on the page."""

from collections.abc import Iterator
from dataclasses import dataclass

from mazelens.solver.places import Cell
from mazelens.solver.walls import explorer

from ..drawing.shapes import Points, Shape
from ..drawing.wall_route import dashed_walls
from .base import NO_ROUTE, Json, counted, points_as_json
from .walls import Walls, WallSolution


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


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Exploration(WallSolution):
    """Its route is that of the last hike."""

    priority: str
    shortest: WallSolution
    added_walls: Points
    """The two ends of each wall put up, in order: (n, 2, 2)."""
    walled_cells: tuple[tuple[Cell, Cell], ...] | None
    """The cells that each of them parts, the walker's side first, if the maze has cells."""

    @property
    def hikes(self) -> int:
        return len(self.added_walls) + 1

    def steps(self) -> Iterator[Step]:
        return steps(self.maze, self.priority)

    def shapes(self) -> list[Shape]:
        return [*super().shapes(), dashed_walls(self.added_walls, self.maze.corridor)]

    def describe(self) -> list[str]:
        headline, *rest = super().describe()
        effort = f"On foot: {counted(self.hikes, 'hike')}, {counted(len(self.added_walls), 'wall')} added"
        if not len(self.route):
            return [headline, f"{effort}, and the start is walled in.", *rest]
        return [
            headline,
            f"{effort}; the way found is {self.extent}, the shortest {self.shortest.extent}.",
            *rest,
        ]

    def to_dict(self) -> Json:
        walls = points_as_json(self.added_walls)
        if self.walled_cells is not None:
            walls = [[list(here), list(there)] for here, there in self.walled_cells]
        best = {key: value for key, value in self.shortest.to_dict().items() if key in ("moves", "length")}
        return super().to_dict() | {"added_walls": walls, "hikes": self.hikes, "shortest": best or None}


def explore(maze: Walls, priority: str) -> Exploration:
    terrain = maze.terrain(explorer.parse_priority(priority))
    trail, walls = explorer.outcome(terrain.ground)
    route, cells = NO_ROUTE, None
    if trail is not None:
        ways = [(step.passage, step.there) for step in trail]
        route = maze.from_end_to_end(terrain.path(terrain.ground.start, ways))
        cells = terrain.cells([terrain.ground.start, *(step.there for step in trail)])
    sides = ((terrain.cell(wall.here), terrain.cell(wall.there)) for wall in walls)
    return Exploration(
        maze=maze,
        route=route,
        cells=cells,
        doubts=maze.doubts,
        priority=priority,
        shortest=maze.solve(),
        added_walls=terrain.barriers(walls),
        walled_cells=tuple((here, there) for here, there in sides if here and there)
        if maze.as_cells
        else None,
    )


def steps(maze: Walls, priority: str) -> Iterator[Step]:
    terrain = maze.terrain(explorer.parse_priority(priority))
    hike = 1
    for event in explorer.explore(terrain.ground):
        if event.action == "step":
            points = terrain.path(event.here, [(event.passage, event.there)])
            yield Step("step", points, terrain.cell(event.there), hike)
        else:
            yield Step(event.action, terrain.barriers([event])[0], terrain.cell(event.here), hike)
            hike += 1
