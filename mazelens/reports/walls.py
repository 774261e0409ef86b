"""What is reported of a wall maze."""

import math
from dataclasses import dataclass

from mazelens.solver.walls.text import format_lattice

from ..model.base import MazeData, SolutionData
from ..model.escape import EscapeData
from ..model.plan import PlanData
from ..model.walls import A1, LatticeData, WallData
from .base import Reporter, Survey, extent
from .fields import Json, counted, points_as_json

MOST_LISTED_CELLS = 250_000


def is_listed(maze: MazeData) -> bool:
    """Whether a maze has cells, and few enough for `read` to print them."""
    return maze.shape is not None and math.prod(maze.shape) <= MOST_LISTED_CELLS


@dataclass(frozen=True)
class WallReporter(Reporter):
    maze: WallData

    def summary(self) -> str:
        maze = self.maze
        size = f" of {maze.shape[0]:,} rows and {maze.shape[1]:,} columns" if maze.shape else ""
        if isinstance(maze, LatticeData) and maze.corner != A1:
            size += f" in {maze.corner.name}:{maze.far_corner.name}"
        return f"Wall maze{size}"

    def survey(self) -> Survey:
        from .wall_surveys import survey_lattice, survey_plan

        if cells := self.maze.as_cells:
            return survey_lattice(cells)
        assert isinstance(self.maze, PlanData)
        return survey_plan(self.maze)

    def fields(self) -> Json:
        others = [
            {"at": points_as_json(at), "reachable": reachable} for at, reachable in self.maze.other_ends
        ]
        fields: Json = {}
        if cells := self.maze.as_cells:
            ends = {"start_cell": cells.first, "goal_cell": cells.last}
            fields = {name: end and list(cells.on_sheet(end)) for name, end in ends.items()}
        return fields | {"other_ends": others}

    def unsolved_fields(self) -> Json:
        cells = self.maze.as_cells
        if cells and not is_listed(cells):
            return {}
        graph = self.maze.graph
        nodes = [{"kind": node.kind, "at": [round(node.x, 2), round(node.y, 2)]} for node in graph.nodes]
        corridors = [
            {"ends": [way.first, way.second], "length": round(way.length, 1)} for way in graph.corridors
        ]
        walls = (
            {"walls": format_lattice(cells.lattice, cells.first, *cells.goals).splitlines()} if cells else {}
        )
        listed = {"nodes": nodes, "corridors": corridors, "start": graph.start, "goal": graph.goal}
        return {**walls, "graph": listed}

    def solution_fields(self, solution: SolutionData) -> Json:
        return _escape_fields(solution) if isinstance(solution, EscapeData) else {}

    def details(self, solution: SolutionData) -> list[str]:
        lines = [_escape_line(solution)] if isinstance(solution, EscapeData) else []
        lines += [
            f"Another end at {at.x:.0f},{at.y:.0f} is {'in' if reachable else 'out of'} the start's reach."
            for at, reachable in self.maze.other_ends
            if isinstance(self.maze, PlanData)
        ]
        if not len(solution.route):
            aim = "" if self.maze.goal else "There is no way out; to aim for a place inside, give --goal. "
            lines.append(f"{aim}All that the start can reach is shaded.")
        return lines


def _escape_line(escape: EscapeData) -> str:
    effort = f"On foot: {counted(escape.hikes, 'hike')}, {counted(len(escape.added_walls), 'wall')} added"
    if not len(escape.route):
        return f"{effort}, and the start is walled in."
    return f"{effort}; the way found is {extent(escape)}, the shortest {extent(escape.shortest)}."


def _escape_fields(escape: EscapeData) -> Json:
    walls = points_as_json(escape.added_walls)
    if escape.walled_cells is not None:
        walls = [[list(here), list(there)] for here, there in escape.walled_cells]
    length, moves = escape.shortest.length, escape.shortest.moves
    best = (
        None if length is None else {"length": round(length, 1)} | ({} if moves is None else {"moves": moves})
    )
    return {"added_walls": walls, "hikes": escape.hikes, "shortest": best}
