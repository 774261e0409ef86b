"""The board for each kind of maze."""

from typing import Any

from mazelens.solver.errors import BadInput

from ..model.base import MazeData
from ..model.symbols import SymbolData
from ..model.walls import WallData
from .symbol_board import SymbolBoard
from .walk import Board
from .wall_boards import wall_board


def board_for(maze: MazeData) -> Board[Any]:
    match maze:
        case WallData():
            return wall_board(maze)
        case SymbolData():
            return SymbolBoard(maze)
    raise BadInput("This kind of maze offers no choice of moves: solve it instead.")
