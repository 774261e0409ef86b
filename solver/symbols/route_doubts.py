"""What a route leaves unexplained on its page, and the unclear cells that could change it."""

from ..doubts import Doubt, DoubtKind
from ..errors import BadInput
from ..places import Cell
from .ends import unused_marks
from .evidence import evidence
from .grid import Tile
from .puzzle import SymbolPuzzle
from .runs import run_of
from .traces import retracing
from .trials import Trial, retry
from .words import Toggle

MOST_CHECKED = 80
"""With more doubtful cells than this, the reading as a whole is in doubt."""
RUINED = 5.0
"""A reading that costs the route this much evidence is taken for false."""


def unaccounted(puzzle: SymbolPuzzle, best: Trial, *, doubted: bool) -> list[Doubt]:
    """What is printed on the page, and plays no part in a rule that was worked out."""
    doubts = [
        Doubt(DoubtKind.INSTRUCTION_UNUSED, details=(sentence,), choices=(str(best.rules),))
        for sentence in puzzle.clues.unexplained[:1]
    ]
    # Circles along the route are somebody's answer.
    circled = [cell for cell, tile in puzzle.maze.filled.items() if tile.circled and cell not in best.cells]
    if 2 < len(circled) < len(puzzle.maze.filled) / 2 and not best.rules.has(Toggle.name) and not doubted:
        doubts.append(Doubt(DoubtKind.SYMBOL_UNUSED, details=("circles",), choices=(str(best.rules),)))
    return doubts


def cut_short(puzzle: SymbolPuzzle, best: Trial) -> list[Doubt]:
    """Whether the route lacks an end that the caption names, and has no mark in its place."""
    maze, clues, run = puzzle.maze, puzzle.clues, run_of(best)
    held = {None, *(maze[cell].symbol for cell in run)}
    for end, given, named in ((0, maze.start, clues.first), (-1, maze.goal, clues.last)):
        if run and run[end] == best.cells[end] and not given and named not in held:
            return [Doubt(DoubtKind.RUN_CUT_SHORT, cell=run[end], details=(run[end].name,))]
    return []


def unused_ends(puzzle: SymbolPuzzle, best: Trial) -> list[Doubt]:
    marks = unused_marks(puzzle, best.game.start, best.goal)
    return [Doubt(DoubtKind.MARK_UNUSED, cell=m.cells[0], details=(m.cells[0].name,)) for m in marks[:1]]


def reading_doubts(puzzle: SymbolPuzzle, best: Trial) -> list[Doubt]:
    if len(puzzle.alternatives) > MOST_CHECKED:
        return list(puzzle.doubts())

    def merit(trial: Trial) -> float:
        return evidence(trial) + retracing(puzzle, trial)

    least_merit = merit(best) - RUINED if puzzle.alternatives else 0

    def matters(cell: Cell, tile: Tile) -> bool:
        if cell == best.game.start and not tile.symbol:
            return False
        try:
            other = retry(best.game, puzzle.maze.with_tiles({cell: tile}))
        except BadInput:  # this reading would leave no maze at all
            return False
        # A printed maze has a composed route, so a reading that only loses or ruins it is not plausible.
        return bool(other.positions) and not best.agrees_with(other) and merit(other) > least_merit

    decisive = {
        cell: tile
        for cell, others in puzzle.alternatives.items()
        if (tile := next((other for other in others if matters(cell, other)), None)) is not None
    }
    return [*puzzle.warnings, *puzzle.cell_doubts(decisive, DoubtKind.CELL_DECIDES)]
