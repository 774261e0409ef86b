"""Doubts as the page words them: the problem, and a button for each remedy that would settle it."""

import numpy as np

from mazelens.solver.doubts import Doubt, DoubtKind, Remedy
from mazelens.solver.geometry import resampled

from ..mazes import LineMaze, Solution, SymbolGrid, Walls
from ..reports.fields import Json, points_as_json

_RETAKES = (Remedy.SHARPER, Remedy.WHOLE, Remedy.ANGLE)  # no button can do these, so they are said
_WALL_REACH = 0.6  # corridors, to each side of the route
_ALL_RIGHT = {
    DoubtKind.POSSIBLE_WALL: "It is no wall",
    DoubtKind.POSSIBLE_GAP: "It is no gap",
    DoubtKind.ONLY_THROUGH_WALL: "It is open",
}


def doubt_view(solution: Solution, number: int) -> Json:
    """Each remedy is a correction to make or a tool to take up. `targets` are other likely ends."""
    doubt = solution.doubts[number]
    remedies = _end_remedies(solution, doubt) if doubt.about_ends else _remedies(solution, doubt)
    if _can_be_waved_through(solution, doubt):
        label = (
            "The ends are right" if doubt.about_ends else _ALL_RIGHT.get(doubt.kind, "It was read rightly")
        )
        remedies.append(_correction(label, type="settle", doubt=number))
    rivals = [doubt.at] if doubt.kind is DoubtKind.RIVAL_ENDS and doubt.at else []
    return {
        "message": doubt.message if doubt.remedy in _RETAKES else doubt.problem,
        "at": doubt.at,
        "radius": float(doubt.radius),
        "targets": list(dict.fromkeys([*rivals, *doubt.places])),
        "remedies": remedies,
    }


def _end_remedies(solution: Solution, doubt: Doubt) -> list[Json]:
    maze = solution.maze
    placing = (
        _tool("Place the ends", "ends")
        if isinstance(maze, Walls | SymbolGrid)
        else _tool("Place the start", "start")
    )
    if doubt.kind is not DoubtKind.RIVAL_ENDS or doubt.at is None:
        return [placing]
    # To prefer this end to one of the others is to accept the remaining one.
    return [
        _correction("Start here", type="ends", start=doubt.at, goal=maze.goal),
        _correction("End here", type="ends", start=maze.start, goal=doubt.at),
        placing,
    ]


def _remedies(solution: Solution, doubt: Doubt) -> list[Json]:
    if doubt.cell and doubt.remedy is Remedy.CELL:
        return [
            _correction(f"It is {symbol or 'empty'}", type="symbol", cell=doubt.cell.name, symbol=symbol)
            for symbol in doubt.choices
        ]
    if isinstance(solution.maze, SymbolGrid):
        offered = doubt.choices if doubt.remedy is Remedy.RULE else ()
        rules = [
            _correction(f"Use {words.replace(',', ', ')}", type="rule", words=words) for words in offered
        ]
        return [*rules, _tool("Choose the rule", "rule"), _tool("Check the cells", "symbol")]
    if isinstance(maze := solution.maze, LineMaze):
        known = (
            doubt.kind is DoubtKind.CROSSING_UNCLEAR and doubt.at and maze.crossing_near(doubt.at) is not None
        )
        other = [_correction("Pair them the other way", type="crossing", at=doubt.at)] if known else []
        return [*other, _tool("Check the crossings", "crossing")]
    if not isinstance(solution.maze, Walls):
        return []
    if doubt.remedy is Remedy.VIA:
        return [_tool("Mark the places to visit", "via")]
    if doubt.at and doubt.kind is DoubtKind.POSSIBLE_GAP:
        return [_correction("It is a gap", type="rubber", points=[doubt.at])]
    if doubt.kind in (DoubtKind.POSSIBLE_WALL, DoubtKind.ONLY_THROUGH_WALL) and (
        wall := _across_the_route(solution, doubt, solution.maze.corridor)
    ):
        return [_correction("It is a wall", type="wall", points=wall)]
    return [_tool("Draw a wall", "wall"), _tool("Rub one out", "rubber")]


def _across_the_route(solution: Solution, doubt: Doubt, corridor: float) -> list[list[float]]:
    """The two ends of a wall that cuts the route within a doubt's ring, if the route passes there."""
    if doubt.at is None or (solution.length or 0) < corridor:
        return []
    route = resampled(solution.route, corridor / 8)
    gaps = np.hypot(*(route - doubt.at).T)
    nearest = int(gaps.argmin())
    if gaps[nearest] > max(doubt.radius, corridor):
        return []
    right, down = route[min(nearest + 2, len(route) - 1)] - route[max(nearest - 2, 0)]
    aside = np.array([-down, right]) * _WALL_REACH * corridor / np.hypot(right, down)
    return points_as_json([route[nearest] - aside, route[nearest] + aside])


def _can_be_waved_through(solution: Solution, doubt: Doubt) -> bool:
    maze = solution.maze
    if doubt.remedy is Remedy.RULE:  # accepting the rule may leave it as unclear as it was
        return doubt not in maze.without_doubt(doubt).solve().doubts
    return maze.start is not None


def _correction(label: str, **fields: object) -> Json:
    return {"label": label, "correction": fields}


def _tool(label: str, name: str) -> Json:
    return {"label": label, "tool": name}
