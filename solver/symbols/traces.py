"""An answer that is already drawn on the page, and how far a route bears it out."""

from itertools import pairwise

from ..errors import BadInput
from ..places import Cell
from .grid import EMPTY, Tile
from .puzzle import SymbolPuzzle
from .trials import Trial, retry

RETRACED, EACH_MISS = 8.0, 2.0
"""Log odds for a route that is just what was drawn, and against each drawn cell that it leaves out."""
FEWEST_MOVES = 5


def retracing(puzzle: SymbolPuzzle, trial: Trial) -> float:
    """In log odds. It is never against a route, since the drawn answer may be wrong or only begun."""
    drawn = puzzle.drawn
    if (trial.moves or 0) < FEWEST_MOVES or not drawn >= {trial.cells[0], trial.cells[-1]}:
        return 0.0
    # Of several shortest routes, any may be the drawn one.
    maze = trial.game.maze
    maze = maze.with_tiles({cell: Tile(EMPTY) for cell in maze.filled.keys() - drawn})
    try:
        along = retry(trial.game, maze)
    except BadInput:  # the rule names something that the line never meets
        return 0.0
    if along.moves != trial.moves:
        return 0.0
    return max(0.0, RETRACED - EACH_MISS * len(drawn - _passed_over(along.cells)))


def _passed_over(route: tuple[Cell, ...]) -> set[Cell]:
    cells = set(route)
    for here, there in pairwise(route):
        down, right = there.row - here.row, there.column - here.column
        length = max(abs(down), abs(right))
        cells |= {
            Cell(here.row + n * down // length, here.column + n * right // length) for n in range(length)
        }
    return cells
