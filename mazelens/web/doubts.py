"""Doubts as the page words them: the problem, and a button for each remedy."""

from mazelens.solver.doubts import Doubt, Remedy

from ..mazes import Maze, SymbolGrid
from ..reports.fields import Json

_RETAKES = (Remedy.SHARPER, Remedy.WHOLE, Remedy.ANGLE)  # no button can do these, so they are said


def doubt_view(maze: Maze, doubt: Doubt, number: int) -> Json:
    """Each remedy is a correction to make or a tool to take up."""
    remedies = _remedies(maze, doubt)
    if maze.start is not None:
        remedies.append(_correction("It was read rightly", type="settle", doubt=number))
    message = doubt.message if doubt.remedy in _RETAKES else doubt.problem
    return {"message": message, "at": doubt.at, "radius": float(doubt.radius), "remedies": remedies}


def _remedies(maze: Maze, doubt: Doubt) -> list[Json]:
    if doubt.about_ends and doubt.at:
        return [
            _correction("Start here", type="ends", start=doubt.at),
            _correction("End here", type="ends", goal=doubt.at),
        ]
    if doubt.about_ends:
        return [{"label": "Place the start", "tool": "start"}, {"label": "Place the goal", "tool": "goal"}]
    if doubt.cell:
        return [
            _correction(f"It is {symbol or 'empty'}", type="symbol", cell=doubt.cell.name, symbol=symbol)
            for symbol in doubt.choices
        ]
    if isinstance(maze, SymbolGrid):
        return [{"label": "Choose the rule", "tool": "rule"}, {"label": "Check the cells", "tool": "symbol"}]
    return [{"label": "Draw a wall", "tool": "wall"}, {"label": "Rub one out", "tool": "rubber"}]


def _correction(label: str, **fields: object) -> Json:
    return {"label": label, "correction": fields}
