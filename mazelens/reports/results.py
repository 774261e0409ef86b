"""A maze or a solution of any kind, as lines and as JSON."""

from ..model.base import MazeData, SolutionData
from ..model.lines import LinesData
from ..model.symbols import SymbolData
from ..model.walls import WallData
from .base import Reporter
from .doubts import doubt_lines, doubts_as_json
from .fields import Json, points_as_json
from .lines import LinesReporter
from .symbols import SymbolReporter
from .walls import WallReporter


def reporter_for(maze: MazeData) -> Reporter:
    match maze:
        case WallData():
            return WallReporter(maze)
        case SymbolData():
            return SymbolReporter(maze)
        case LinesData():
            return LinesReporter(maze)
    raise TypeError(f"{type(maze).__name__} has no reporter")


def headlines(solution: SolutionData) -> list[str]:
    """How it ended and what is in doubt."""
    found, reporter = len(solution.route) > 0, reporter_for(solution.maze)
    extent = reporter.extent(solution)
    if solution.doubts:
        verdict = f"unsure, best guess {extent}".rstrip() if found else "unsure, found no route"
    else:
        verdict = (f"solved in {extent}" if extent else "solved") if found else "no route"
    return [f"{reporter.summary()}: {verdict}.", *doubt_lines(solution.doubts), *reporter.headlines(solution)]


def solution_lines(solution: SolutionData) -> list[str]:
    return [*headlines(solution), *reporter_for(solution.maze).details(solution)]


def maze_as_json(maze: MazeData) -> Json:
    return _common_fields(maze, maze) | reporter_for(maze).unsolved_fields()


def solution_as_json(solution: SolutionData) -> Json:
    fields = _common_fields(solution.maze, solution) | {"route": points_as_json(solution.route)}
    if solution.length is not None:
        fields["length"] = round(solution.length, 1)
    if solution.cells:
        fields |= {"cells": list(map(list, solution.cells)), "moves": solution.moves}
    return fields | reporter_for(solution.maze).solution_fields(solution)


def _common_fields(maze: MazeData, judged: MazeData | SolutionData) -> Json:
    return {
        "kind": maze.kind,
        "status": judged.status,
        "confidence": round(float(judged.confidence), 3),
        "doubts": doubts_as_json(judged.doubts),
        **({"title": maze.title} if maze.title else {}),
        **({"shape": list(maze.shape)} if maze.shape else {}),
        "start": maze.start and points_as_json(maze.start),
        "goal": maze.goal and points_as_json(maze.goal),
        **reporter_for(maze).fields(),
    }
