"""Writing the text form, which `read` takes back."""

from mazelens.solver.errors import BadInput
from mazelens.solver.symbols.text import format_grid
from mazelens.solver.walls.text import format_lattice

from ..model.base import MazeData
from ..model.symbols import SymbolData
from ..model.walls import WallData


def to_text(maze: MazeData) -> str:
    match maze:
        case SymbolData():
            return format_grid(maze.puzzle.maze)
        case WallData():
            cells = maze.require_cells("it has no text form: write an .svg, .graphml or .maze.json")
            cells.lattice.require_walkable()
            return format_lattice(cells.lattice, cells.first, cells.last)
    raise BadInput("This kind of maze has no text form: write an .svg or .maze.json.")
