"""Mazes as text: reading what people type, and writing the text form, which `read` takes back."""

from dataclasses import replace

import webencodings

from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.text import format_grid
from mazelens.solver.typed.mazes import TypedGrid, TypedWalls
from mazelens.solver.typed.settings import WAY_OUT, Settings, format_settings
from mazelens.solver.walls.text import format_lattice

from ..model.base import MazeData
from ..model.symbols import SymbolData
from ..model.walls import LatticeData, WallData

_MOST_UNREADABLE = 0.05  # of the characters; more than the accents of a title


def decode(data: bytes) -> str:
    """UTF-16 by its byte order mark, else UTF-8. Detectors that guess take rows of arrows for Cyrillic."""
    text: str = webencodings.decode(data, "utf-8", errors="replace")[0]
    if text.count("\ufffd") > _MOST_UNREADABLE * len(text):
        raise BadInput("This is neither a picture nor Unicode text: if it is text, save it as UTF-8.")
    return text


def read_text(text: str, given: Settings) -> list[MazeData]:
    from mazelens.solver.typed.reader import parse_text

    mazes = parse_text(text, given)
    return [
        from_typed_grid(maze) if isinstance(maze, TypedGrid) else from_typed_walls(maze) for maze in mazes
    ]


def from_typed_grid(typed: TypedGrid) -> SymbolData:
    return SymbolData.unplaced(SymbolPuzzle(typed.maze)).with_rules(typed.rules)


def from_typed_walls(typed: TypedWalls) -> LatticeData:
    maze = LatticeData.unplaced(typed.lattice, typed.start, None).with_goals(typed.goals)
    doubts = (
        replace(doubt, cell=None, at=Point(*maze.mesh.at(doubt.cell).tolist()), radius=maze.corridor)
        if doubt.cell
        else doubt
        for doubt in typed.doubts
    )
    return replace(maze, flagged=tuple(doubts), notes=typed.notes)


def stated_rules(maze: SymbolData) -> str | None:
    """The rule that the user or the caption gave, which the grid alone does not tell."""
    return str(maze.rules or maze.answer.rules) if maze.rules or maze.puzzle.clues else None


def to_text(maze: MazeData) -> str:
    match maze:
        case SymbolData():
            grid = maze.puzzle.maze
            return format_grid(grid) + format_settings(grid.start, grid.goal, stated_rules(maze))
        case WallData():
            cells = maze.require_cells("it has no text form: write an .svg, .graphml or .maze.json")
            cells.lattice.require_walkable()
            steps_out = cells.first and not cells.last and not cells.pictured
            walls = format_lattice(cells.lattice, cells.first, *cells.goals)
            return walls + format_settings(goal=WAY_OUT if steps_out else None)
    raise BadInput("This kind of maze has no text form: write an .svg or .maze.json.")
