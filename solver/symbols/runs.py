"""Counts and alphabets, which run once from their first symbol to their last."""

from dataclasses import replace

from ..places import Cell
from .grid import GOAL
from .trials import Trial, retry

CHANCE_RUN = 1
"""Decoys often continue a count by this many cells."""


def whole_run(trial: Trial) -> Trial:
    """A count is meant whole, though it may pass beside the START or FINISH cell on its way.

    The route then begins or ends beside that cell, where the count does.
    """
    game, run = trial.game, run_of(trial)
    if not run:
        return trial

    def length(first: Cell, last: Cell) -> int:
        return retry(game.between(first, (last,)), game.maze).moves or 0

    start, goal = trial.cells[0], trial.cells[-1]
    first, last = run[0], run[-1]
    if start != first and not game.maze.start:
        earliest = max(game.maze.beside(start), key=lambda cell: length(cell, last))
        if length(earliest, last) > length(first, last):
            start = first = earliest
    if goal != last and not game.maze.goal:
        latest = max(game.maze.beside(goal), key=lambda cell: length(first, cell))
        if length(first, latest) > length(first, last):
            goal = latest
    if (start, goal) == (trial.cells[0], trial.cells[-1]):
        return trial
    return replace(retry(game.between(start, (goal,)), game.maze), ends_weight=trial.ends_weight)


def run_of(trial: Trial) -> list[Cell]:
    """The cells of a route that hold a count or an alphabet, if that is its rule."""
    order, maze = trial.game.movement.order, trial.game.maze
    return [cell for cell in trial.cells if maze[cell].symbol != GOAL] if order and order.runs_once else []


def runs_on(trial: Trial) -> bool:
    """Whether a count or an alphabet continues past the end of its route, further than decoys would."""
    layer = set(trial.positions[-1:]) if run_of(trial) else set()
    for _ in range(CHANCE_RUN + 1):
        layer = {to for position in layer for to in trial.game.moves(position)}
    return bool(layer)
