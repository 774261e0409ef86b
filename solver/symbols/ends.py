"""Where a route may begin and end, and how likely each choice is before any route is known.

Weights are log odds, against 0 for the usual corners of a grid with no marks.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..places import Cell
from .clues import CLEAR_MARK, EndMark
from .game import Position, SymbolGame
from .grid import GOAL, WILDCARD, Tile
from .movement import Count
from .puzzle import SymbolPuzzle
from .words import OnPath

NAMED_SYMBOL = 4.0
"""For a cell that holds the symbol which the instruction gives as an end."""
GOAL_SYMBOL, LONE_GOAL = 4.0, 3.0
OUTERMOST_SYMBOL = 0.5
"""For the first or last symbol of an order that runs once, such as A or Z."""
UNMARKED_CORNER, UNMARKED_RIM, UNMARKED_INSIDE = -1.5, -3.0, -6.0
UNFIT_START = -3.0
"""For a start on a tile that the rule keeps off."""
OFF_THE_RIM = -2.0
"""For a path's end. A marked cell there is as likely a stain, or an example of what to colour."""
MIDDLE_OF_AN_ISLAND, PASSED_OVER = 3.0, -2.0
UNUSUAL_PAIR, UPWARDS = -1.0, -0.7
"""For ends other than the first and last cells, and for a start below and right of its goal."""
FAINT_MARK = 0.5
"""A mark of no more weight is one ornament among many."""
MOST_MARKS, MOST_UNMARKED = 8, 12
LARGEST_UNMARKED = 1200
"""In cells. A larger grid is no worksheet, so its ends are the marked or the usual ones."""


class EndChoice(NamedTuple):
    """An end that may be any of these cells, whichever gives the shortest route."""

    cells: tuple[Cell, ...]
    weight: float


def first_tiles(puzzle: SymbolPuzzle) -> list[Tile]:
    """The tiles that an order may begin with."""
    maze = puzzle.maze
    marked = [cell for mark in _marks(puzzle, "start") for cell in mark.cells]
    starts = [maze.start] if maze.start else [*marked, *list(maze.filled)[:1]]
    cells = (c for start in starts for c in (maze.beside(start) if maze[start].symbol == GOAL else [start]))
    return list(dict.fromkeys(maze[cell] for cell in cells))


def best_marking(puzzle: SymbolPuzzle) -> float:
    """The weight of the ends that the page points to, whether or not a route joins them."""
    maze, marks = puzzle.maze, puzzle.marks
    marked = {cell for mark in marks for cell in mark.cells} | set(maze.holding(GOAL)[:MOST_MARKS])
    starts = {cell: _weight(marks, cell, "start") for cell in marked if not maze.start}
    goals = {
        cell: _weight(marks, cell, "goal") + GOAL_SYMBOL * (maze[cell].symbol == GOAL)
        for cell in marked
        if not maze.goal
    }
    pairs = (starts[first] + goals[last] for first in starts for last in goals if first != last)
    return max([0.0, *starts.values(), *goals.values(), *pairs])


def unused_marks(puzzle: SymbolPuzzle, start: Cell, goal: Cell | None) -> list[EndMark]:
    """The clear marks that a route between these ends passes over. Of several exits, one will do."""
    maze = puzzle.maze
    clear = [mark for mark in puzzle.marks if max(mark.start, mark.goal) >= CLEAR_MARK]
    begun = maze.start or any(start in mark.cells and mark.start > 0 for mark in clear)
    ended = maze.goal or any(goal in mark.cells and mark.goal > 0 for mark in clear)
    # A goal mark may be a misread cell, so it excuses only the marks that a given start has replaced.
    if maze.start and goal in maze.holding(GOAL):
        ended = ended or all(mark.start > 0 for mark in clear)
    return [
        mark
        for mark in clear
        if start not in mark.cells and goal not in mark.cells
        if (mark.start >= CLEAR_MARK and not begun) or (mark.goal >= CLEAR_MARK and not ended)
    ]


def lacks_a_mark(puzzle: SymbolPuzzle, game: SymbolGame, route: Sequence[Cell]) -> bool:
    """Whether a route has one end clearly marked, and nothing to show for the other.

    A page marks both ends or neither, so a mark was missed, and any cell on the rim may have it. A count
    shows where it ends, and also where it begins unless that is part of the way up.
    """
    maze, order = puzzle.maze, game.movement.order
    if not route or maze.start or maze.goal:
        return False
    if isinstance(order, Count):
        natural = ("0", "1", str(order.step), maze.symbols[-1], puzzle.clues.first)
        needed = set() if maze[route[0]].symbol in natural else {route[0]}
    else:
        needed = {route[0], route[-1]} if game.rules.has(OnPath.name) else set()
    shown = {cell for mark in puzzle.marks if max(mark.start, mark.goal) > FAINT_MARK for cell in mark.cells}
    shown |= {*maze.holding(GOAL), min(maze.filled), max(maze.filled)}
    return best_marking(puzzle) >= CLEAR_MARK and not shown >= needed


class EndChoices:
    """The choices of ends under one rule."""

    def __init__(self, puzzle: SymbolPuzzle, game: SymbolGame) -> None:
        self._puzzle, self._game, self._maze = puzzle, game, puzzle.maze
        order = game.movement.order
        self._counts = isinstance(order, Count)
        self._runs_once = bool(order and order.runs_once and not self._maze.holding(WILDCARD))
        self._is_path = order is None and game.rules.family.takes_steps
        self._unmarked = PASSED_OVER * (best_marking(puzzle) > 1.5 * CLEAR_MARK)
        self._unmarked += PASSED_OVER * (not self._is_path and not self._runs_once)  # a cycle leads anywhere
        small = len(self._maze.filled) <= LARGEST_UNMARKED
        self._roams = small and (self._is_path or self._runs_once or (puzzle.pictured and self._is_natural()))

    def starts(self) -> list[EndChoice]:
        maze, usual = self._maze, self._game.start
        if maze.start:
            return [EndChoice((usual,), 0.0)]
        weights = {self._fitting(mark.cells): 0.0 for mark in _marks(self._puzzle, "start")}
        clear = [mark for mark in self._puzzle.marks if mark.start >= CLEAR_MARK]
        if not any(mark.start > mark.goal or maze.holding(GOAL) for mark in clear):
            weights[usual,] = 0.0
        if (
            self._game.movement.leaves_grid
            and self._puzzle.pictured
            and (middle := Cell(maze.rows // 2, maze.columns // 2)) in maze.filled
        ):
            weights[middle,] = MIDDLE_OF_AN_ISLAND
        if self._roams and not clear and (self._puzzle.pictured or not self._may_begin(usual)):
            found = sorted(self._unmarked_starts(), key=lambda choice: -choice.weight)[:MOST_UNMARKED]
            weights = {cells: weight + self._unmarked for cells, weight in found} | weights
        return [EndChoice(cells, weight) for cells, weight in weights.items()]

    def goals(self, start: Sequence[Cell]) -> list[EndChoice]:
        """The marked goals and the usual one. None has no cells if the aim is to get out."""
        maze, usual = self._maze, self._game.usual_goals(start[0])
        if maze.goal or not usual:
            return [EndChoice(usual, 0.0)]
        weights = {mark.cells: 0.0 for mark in _marks(self._puzzle, "goal")}
        weights |= {(cell,): 0.0 for cell in maze.holding(self._puzzle.clues.last or "")[:MOST_MARKS]}
        weights[usual] = LONE_GOAL * (list(usual) == self._game.rules.family.lone_goal(maze))
        return [EndChoice(cells, weight) for cells, weight in weights.items() if set(cells).isdisjoint(start)]

    def may_end_unmarked(self, start: Sequence[Cell]) -> bool:
        """Whether the goal may be where a trail gives out. A typed grid keeps to its corner if it can."""
        maze, game = self._maze, self._game
        if not self._roams or maze.goal or any(cell not in start for cell in maze.holding(GOAL)):
            return False
        moved = tuple(start) != (next(iter(maze.filled)),) and self._runs_once
        return self._puzzle.pictured or moved or self._counts or not game.accepts(maze[game.goals[0]])

    def unmarked_goal(self, end: Position, *, farthest: bool) -> float:
        """The weight of a dead end as the goal."""
        order, symbol = self._game.movement.order, self._maze[end.cell].symbol
        weight = self._unmarked
        if self._runs_once and order and symbol == (order.names or self._numbers())[-1]:
            return weight + OUTERMOST_SYMBOL
        for_distance = 1.5 if self._counts else 0.0 if self._runs_once else 1.0
        return weight + self._placed(end.cell) + farthest * for_distance

    def pair(self, start: Cell, goal: Cell) -> float:
        """What the page says for these very ends, beyond the weights of their choices."""
        puzzle, maze, weight = self._puzzle, self._maze, 0.0
        if not maze.start:
            weight += _weight(puzzle.marks, start, "start")
            weight += NAMED_SYMBOL * (maze[start].symbol == puzzle.clues.first)
        if not self._may_begin(start) and not maze.start:
            weight += UNFIT_START
        if not maze.goal and goal in maze.filled:
            weight += _weight(puzzle.marks, goal, "goal") + GOAL_SYMBOL * (maze[goal].symbol == GOAL)
            weight += NAMED_SYMBOL * (maze[goal].symbol == puzzle.clues.last)
        if maze.start or maze.goal:
            return weight
        if self._is_path and puzzle.pictured:
            inner = (cell for cell in (start, goal) if cell not in maze.rim and maze[cell].symbol != GOAL)
            weight += OFF_THE_RIM * sum(any(cell in mark.cells for mark in puzzle.marks) for cell in inner)
        usual = start == self._game.start and goal in self._game.goals
        if not usual:
            weight += UNUSUAL_PAIR + UPWARDS * (sum(start) > sum(goal))
        return weight

    def _is_natural(self) -> bool:
        """Whether the order is the alphabet's. Guessing ends as well as a pattern would find one anywhere."""
        if self._maze.holding(WILDCARD) or self._maze.holding(GOAL):
            return False
        stated = self._puzzle.clues.settle(self._game.rules)
        return self._game.rules.family.takes_steps and (stated or self._game.order == self._maze.symbols)

    def _numbers(self) -> tuple[str, ...]:
        order = self._game.movement.order
        return self._maze.symbols[:: -1 if isinstance(order, Count) and order.step < 0 else 1]

    def _may_begin(self, cell: Cell) -> bool:
        game, tile = self._game, self._maze[cell]
        if tile.symbol in (GOAL, WILDCARD) or not game.rules.family.takes_steps:
            return True
        if self._counts:
            return not self._leads_into(cell) and any(game.moves(game.opening(cell)))
        return game.accepts(tile) and game.opening(cell).phase == 0

    def _leads_into(self, cell: Cell) -> bool:
        game = self._game
        return any(
            to.cell == cell
            for other in self._maze.beside(cell)
            if self._maze[other].symbol.isdecimal()
            for to in game.moves(game.opening(other))
        )

    def _fitting(self, cells: tuple[Cell, ...]) -> tuple[Cell, ...]:
        return tuple(filter(self._may_begin, cells)) or cells

    def _unmarked_starts(self) -> Iterator[EndChoice]:
        maze, game = self._maze, self._game
        first = (game.order or self._numbers())[0]
        for cell in maze.filled if self._runs_once else sorted(maze.rim):
            if not self._may_begin(cell) or not (ways := sum(1 for _ in game.moves(game.opening(cell)))):
                continue
            symbol = maze[cell].symbol
            if self._runs_once and symbol in (first, self._puzzle.clues.first):
                yield EndChoice((cell,), OUTERMOST_SYMBOL + 0.2 * (self._placed(cell) - UNMARKED_CORNER))
            elif self._counts and self._trail(cell) >= 4:
                yield EndChoice((cell,), self._placed(cell) + 2)
            elif not self._counts and (ways == 1 or self._placed(cell) == UNMARKED_CORNER):
                yield EndChoice((cell,), self._placed(cell))

    def _trail(self, cell: Cell) -> int:
        """How many moves can be made from a cell, up to four."""
        layer, moves = {self._game.opening(cell)}, 0
        while moves < 4 and (layer := {to for state in layer for to in self._game.moves(state)}):
            moves += 1
        return moves

    def _placed(self, cell: Cell) -> float:
        maze = self._maze
        if cell.row in (0, maze.rows - 1) and cell.column in (0, maze.columns - 1):
            return UNMARKED_CORNER
        return UNMARKED_RIM if cell in maze.rim else UNMARKED_INSIDE


def _marks(puzzle: SymbolPuzzle, role: str) -> list[EndMark]:
    marks = [mark for mark in puzzle.marks if getattr(mark, role) > 0]
    return sorted(marks, key=lambda mark: -getattr(mark, role))[:MOST_MARKS]


def _weight(marks: Sequence[EndMark], cell: Cell, role: str) -> float:
    return sum((getattr(mark, role) for mark in marks if cell in mark.cells), 0.0)
