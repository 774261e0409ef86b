"""From a puzzle to its answer: the rule, the route, and the doubts that could change them."""

from dataclasses import dataclass
from itertools import islice
from typing import Literal

from ..doubts import Doubt, DoubtKind
from ..errors import BadInput
from ..places import Cell
from .grid import GOAL, Kind, SymbolMaze, Tile
from .inference import MOST_PERMUTED, Clues, Trial, merit, rank_orders, rank_rules
from .puzzle import SymbolPuzzle
from .rules import Family, Rules
from .walk import LONG_RUN

TIE = 0.95
"""A runner-up with this share of the winner's merit leaves the rule in doubt."""
MOST_RUNNERS_UP = 4
MOST_CHECKED = 40
"""With more doubtful cells than this, the reading as a whole is in doubt."""
FEWEST_COMPOSED_MOVES = 5

Source = Literal["given", "caption", "inferred"]


@dataclass(frozen=True, eq=False)
class Answer(Trial):
    """The route under one rule. With any doubt it is a best guess; with no stands there is no route."""

    source: Source
    runners_up: tuple[Trial, ...] = ()
    doubts: tuple[Doubt, ...] = ()

    @property
    def status(self) -> Literal["solved", "no-route", "unsure"]:
        return "unsure" if self.doubts else "solved" if self.stands else "no-route"


def decide(puzzle: SymbolPuzzle, rules: Rules | None = None) -> Answer:
    """Solve under the user's rule, else the caption's, else the likeliest."""
    admitted = _trials(puzzle.maze, puzzle.clues, rules)
    best = admitted[0]
    doubts = _reading_doubts(puzzle, best, rules)
    if rules is not None:
        doubts += _ties(best, admitted)
        return Answer(best.walk, best.stands, best.count, "given", _runners_up(best, admitted), tuple(doubts))
    everything = rank_rules(puzzle.maze, Clues()) if puzzle.clues else admitted
    source: Source = "caption" if puzzle.clues.settle(best.rules) else "inferred"
    if not best.stands and everything[0].stands:
        best, source = everything[0], "inferred"
        doubts.append(_offering(DoubtKind.CAPTION_HAS_NO_ROUTE, best))
    elif puzzle.pictured and not _looks_composed(puzzle, best):
        doubts.append(Doubt(DoubtKind.NO_RULE_SUITS))
    doubts += _ties(best, admitted)
    return Answer(best.walk, best.stands, best.count, source, _runners_up(best, everything), tuple(doubts))


def _trials(maze: SymbolMaze, clues: Clues, given: Rules | None) -> list[Trial]:
    return rank_orders(maze, given) if given else rank_rules(maze, clues)


def _offering(kind: DoubtKind, *trials: Trial) -> Doubt:
    moves, rules = tuple(str(t.moves) for t in trials), tuple(str(t.rules) for t in trials)
    return Doubt(kind, details=moves, choices=rules)


def _runners_up(best: Trial, trials: list[Trial]) -> tuple[Trial, ...]:
    """The plainest rule for each other route."""
    by_route = {best.cells: best, (): best}
    for trial in trials:
        by_route.setdefault(trial.cells, trial)
    return tuple(islice((trial for trial in by_route.values() if trial is not best), MOST_RUNNERS_UP))


def _ties(best: Trial, admitted: list[Trial]) -> list[Doubt]:
    maze = best.walk.maze
    if maze.kind is Kind.PICTURE and len(maze.symbols) > MOST_PERMUTED and not best.rules.order:
        return [Doubt(DoubtKind.ORDER_UNKNOWN)]
    ties = (t for t in admitted if t.stands and merit(t) >= TIE * merit(best) and not _agree(best, t))
    if tie := next(ties, None):
        return [_offering(DoubtKind.RULES_TIE, best, tie)]
    return []


def _looks_composed(puzzle: SymbolPuzzle, best: Trial) -> bool:
    """Tell a maze from a word search, a sudoku or a table, through which a route may run by chance."""
    maze = puzzle.maze
    if not best.stands:
        whole = len(maze.filled) == maze.rows * maze.columns and not puzzle.alternatives
        return whole and puzzle.clues.settle(best.rules)
    if _is_magic(maze):
        return False
    if len(best.stands) <= FEWEST_COMPOSED_MOVES:
        return puzzle.clues.family is not None or (bool(maze.holding(GOAL)) and best.count == 1)
    if best.rules.family is Family.SEQUENCE:
        return len(best.stands) >= min(len(best.walk.order), LONG_RUN)
    sparse = 2 * len(maze.filled) < maze.rows * maze.columns
    return bool(maze.holding(GOAL) or maze.start or puzzle.clues) or (best.count == 1 and not sparse)


def _is_magic(maze: SymbolMaze) -> bool:
    if not all(maze[cell].symbol.isdecimal() for cell in maze.cells()):
        return False
    rows = [[int(tile.symbol) for tile in row] for row in maze.tiles]
    return len({sum(line) for line in (*rows, *zip(*rows, strict=True))}) == 1


def _agree(best: Trial, other: Trial) -> bool:
    """Whether the best route is a shortest one for the other trial too."""
    if not best.stands or best.moves != other.moves:
        return best.moves == other.moves
    stands = other.walk.follow(best.cells)
    return len(stands) == len(best.stands) and other.walk.is_goal(stands[-1])


def _reading_doubts(puzzle: SymbolPuzzle, best: Trial, given: Rules | None) -> list[Doubt]:
    if len(puzzle.alternatives) > MOST_CHECKED:
        return list(puzzle.doubts())

    def matters(cell: Cell, tile: Tile) -> bool:
        maze = puzzle.maze.with_tiles({cell: tile})
        try:
            other = _trials(maze, puzzle.clues, given)[0]
        except BadInput:  # this reading would leave no maze at all
            return False
        # A printed maze has a route, so a reading that only loses it to a stray symbol is not plausible.
        stray = not other.stands and tile.symbol not in {t.symbol for t in puzzle.maze.filled.values()}
        return not stray and not _agree(best, other)

    decisive = {
        cell: tile
        for cell, others in puzzle.alternatives.items()
        if (tile := next((other for other in others if matters(cell, other)), None)) is not None
    }
    return [*puzzle.warnings, *puzzle.cell_doubts(decisive, DoubtKind.CELL_DECIDES)]
