"""A doubt for the page: its message without the command line's options, and remedies in their place."""

import re

from mazelens import Doubt, Maze, SymbolGrid

from ..mazes.base import Json

_OFFERED_RULE = re.compile(r"--rules \S+ \((\d+ moves)\)(?= does)")
_CLAUSE_END = re.compile(r"(?<=[.:]) +")


def doubt_view(maze: Maze, doubt: Doubt, number: int) -> Json:
    """Each remedy is a correction to make or a tool to take up."""
    remedies = _symbol_remedies(maze, doubt) if isinstance(maze, SymbolGrid) else _wall_remedies(doubt)
    if maze.start is not None:
        remedies.append(_correction("It was read rightly", type="settle", doubt=number))
    message = without_options(doubt.message)
    return {"message": message, "at": doubt.at, "radius": float(doubt.radius), "remedies": remedies}


def without_options(message: str) -> str:
    """The clauses that name no option or command.

    >>> without_options("The ends are a guess: give --start and --goal.")
    'The ends are a guess.'
    """
    clauses = _CLAUSE_END.split(_OFFERED_RULE.sub(r"another rule (\1)", message))
    kept = [clause for clause in clauses if "--" not in clause and "`" not in clause]
    return " ".join(kept or clauses).rstrip(".:") + "."


def _wall_remedies(doubt: Doubt) -> list[Json]:
    if doubt.about_ends and doubt.at:
        return [
            _correction("Start here", type="ends", start=doubt.at),
            _correction("End here", type="ends", goal=doubt.at),
        ]
    if doubt.about_ends:
        return [{"label": "Place the start", "tool": "start"}, {"label": "Place the goal", "tool": "goal"}]
    return [{"label": "Draw a wall", "tool": "wall"}, {"label": "Rub one out", "tool": "rubber"}]


def _symbol_remedies(maze: SymbolGrid, doubt: Doubt) -> list[Json]:
    if doubt.at is None:
        return [{"label": "Choose the rule", "tool": "rule"}, {"label": "Check the cells", "tool": "symbol"}]
    cell = maze.cell_at(doubt.at)
    return [
        _correction(f"It is {str(tile) or 'empty'}", type="symbol", cell=cell.name, symbol=str(tile))
        for tile in maze.puzzle.alternatives.get(cell, ())
    ]


def _correction(label: str, **fields: object) -> Json:
    return {"label": label, "correction": fields}
