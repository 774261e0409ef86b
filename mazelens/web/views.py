"""A maze and its answer as the page shows them. Shapes travel as SVG, drawn as in every other output."""

import base64
from collections.abc import Iterable
from string import ascii_lowercase, digits

import numpy as np

from mazelens import LineMaze, Maze, PlanMaze, SymbolGrid, Walls
from mazelens.solver.symbols.descriptions import move_lines
from mazelens.solver.symbols.grid import ARROWS, GOAL, WILDCARD, Kind, Tile

from ..drawing.encoding import encode
from ..drawing.painters import painter_for
from ..drawing.shapes import Shade, Shape
from ..drawing.svg import element
from ..mazes import attempt
from ..reports.fields import Json, points_as_json
from .doubts import doubt_view
from .lines import lines_view

_READ_WALL = (0, 150, 255)
_READ_WALL_OPACITY = 0.55
_MOST_OFFERED_SYMBOLS = 40
_ALPHABETS: dict[Kind | None, Iterable[str]] = {
    Kind.LETTER: ascii_lowercase,
    Kind.NUMBER: digits,
    Kind.ARROW: ARROWS,
}
_UNITS_ACROSS = 30  # for a maze that has neither corridors nor cells


def maze_view(maze: Maze) -> Json:
    solution, painter = attempt(maze), painter_for(maze)
    view = {
        "kind": maze.kind,
        "title": maze.title,
        "summary": maze.describe(),
        "notes": maze.notes,
        "status": solution.status,
        "doubts": [doubt_view(solution, number) for number in range(len(solution.doubts))],
        "bounds": maze.bounds,
        "start": maze.start,
        "goal": maze.goal,
        "route": points_as_json(solution.route),
        "moves": solution.moves,
        "answer": markup(painter.solution_shapes(solution)),
        "ends": markup(painter.end_shapes()),
    }
    if isinstance(maze, SymbolGrid):
        return view | _symbols(maze)
    if isinstance(maze, LineMaze):
        view |= lines_view(maze)
    if not isinstance(maze, Walls):
        return view | {"unit": maze.span / _UNITS_ACROSS}
    return view | {
        "unit": maze.corridor,
        "via": maze.via,
        "traced": maze.as_cells is None,
        "walls": markup(_walls_as_read(maze)),
    }


def markup(shapes: Iterable[Shape]) -> str:
    return "".join(map(element, shapes))


def _walls_as_read(maze: Walls) -> list[Shape]:
    """A maze that is no plan lies on a drawing of those very walls."""
    if not isinstance(maze, PlanMaze):
        return []
    origin, scale = maze.placement.origin, maze.placement.scale
    return [Shade(maze.plan.walls, origin, scale, _READ_WALL, _READ_WALL_OPACITY)]


def _symbols(maze: SymbolGrid) -> Json:
    rule, choices = str(maze.answer.rules), maze.rule_choices()
    return {
        "unit": maze.placement.pitch,
        "cells": [
            {
                "name": cell.name,
                "at": points_as_json(maze.centre(cell)),
                "symbol": str(maze.puzzle.maze[cell]),
            }
            for cell in maze.puzzle.maze.cells()
        ],
        "palette": _palette(maze),
        "pictures": {
            name: "data:image/png;base64," + base64.b64encode(encode(np.array(cut), "png")).decode()
            for name, cut in maze.reading.key.items()
        },
        "rule": {"words": rule, "text": choices[rule], "source": maze.answer.source},
        "rules": [{"words": words, "text": text} for words, text in choices.items()],
        "order": maze.answer.game.order,
        "steps": move_lines(maze.answer),
    }


def _palette(maze: SymbolGrid) -> list[str]:
    """What was read, and then every other symbol of that kind, in the grid's colours."""
    grid = maze.puzzle.maze
    tiles = sorted(set(grid.filled.values()), key=lambda tile: (tile.colour, len(tile.symbol), tile))
    held = [str(tile) for tile in tiles if tile.symbol not in (WILDCARD, GOAL)][:_MOST_OFFERED_SYMBOLS]
    alphabet = _ALPHABETS.get(grid.kind, ())
    others = [str(Tile(symbol, colour)) for colour in grid.colours or [""] for symbol in alphabet]
    return list(dict.fromkeys([*held, WILDCARD, GOAL, "", *others]))
