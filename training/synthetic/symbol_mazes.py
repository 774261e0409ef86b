"""Composing symbol mazes: change one cell at a time, and keep what makes the answer longer."""

from collections.abc import Sequence
from typing import TypeVar

from numpy.random import Generator

from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import SymbolMaze, Tile
from mazelens.solver.symbols.rules import Rules
from mazelens.solver.symbols.text import parse_tile
from mazelens.solver.symbols.trials import attempt

Item = TypeVar("Item")


def pick(rng: Generator, items: Sequence[Item]) -> Item:
    return items[int(rng.integers(len(items)))]


def scatter(rng: Generator, shape: tuple[int, int], words: Sequence[str], goal: str = "") -> SymbolMaze:
    """Cells drawn at random from `words`, the first of them at the start, and any `goal` at the end."""
    tiles = [parse_tile(word) for word in words]
    rows = tuple(tuple(tiles[i] for i in row) for row in rng.integers(len(tiles), size=shape))
    last = {Cell(shape[0] - 1, shape[1] - 1): parse_tile(goal)} if goal else {}
    return SymbolMaze(rows).with_tiles({Cell(0, 0): tiles[0], **last})


def compose(
    rng: Generator,
    rules: Rules,
    shape: tuple[int, int],
    words: Sequence[str],
    goal: str = "",
    *,
    moves: int,
    patience: int | None = None,
) -> SymbolMaze:
    """A maze with one shortest route, of at least `moves`, or the best after `patience` changes."""

    def worth(maze: SymbolMaze) -> float:
        trial = attempt(maze, rules)
        return min(trial.moves or 0, moves) - (trial.count > 1) * (1.5 - 1 / max(1, trial.count))

    tiles: list[Tile] = [parse_tile(word) for word in words]
    while True:
        maze = scatter(rng, shape, words, goal)
        best = worth(maze)
        for _ in range(patience or 60 * shape[0] * shape[1]):
            cell = Cell(*divmod(int(rng.integers(1, shape[0] * shape[1] - 1)), shape[1]))
            changed = maze.with_tiles({cell: tiles[rng.integers(len(tiles))]})
            if (score := worth(changed)) >= best:
                maze, best = changed, score
            if best >= moves:
                return maze
        if patience and best > 2:
            return maze
