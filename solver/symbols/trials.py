"""Solving a grid under one rule, between each likely pair of ends."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ..places import Cell
from ..search import Spread
from .ends import EndChoice, EndChoices
from .game import Position, SymbolGame
from .grid import SymbolMaze
from .puzzle import SymbolPuzzle
from .rules import Rules

MOST_DEAD_ENDS = 4
FEWEST_UNMARKED_MOVES = 4


@dataclass(frozen=True, eq=False)
class Trial:
    """What one rule gives between two ends: a shortest route, if any, and how many are that short."""

    game: SymbolGame
    positions: tuple[Position, ...]
    count: int
    explored: int = 0
    """How many positions are no farther from the start than the goal is."""
    ends_weight: float = 0.0

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def cells(self) -> tuple[Cell, ...]:
        """From start to goal. Under `exit` the last one is empty or off the grid."""
        return tuple(position.cell for position in self.positions)

    @property
    def goal(self) -> Cell | None:
        """The one that is reached or, with no route, the first. None if the aim is to get out."""
        if not self.game.goals:
            return None
        return self.positions[-1].cell if self.positions else self.game.goals[0]

    @property
    def moves(self) -> int | None:
        return len(self.positions) - 1 if self.positions else None

    def agrees_with(self, other: "Trial") -> bool:
        """Whether this route, one way or the other, is a shortest one for the other trial too."""
        if not self.positions or self.moves != other.moves:
            return self.moves == other.moves
        for cells in (self.cells, self.cells[::-1]):
            followed = other.game.follow(cells)
            if len(followed) == len(cells) and other.game.is_goal(followed[-1]):
                return True
        return False


def attempt(maze: SymbolMaze, rules: Rules) -> Trial:
    """Between the maze's own ends, or the usual ones."""
    game = SymbolGame(maze, rules)
    return retry(game, maze)


def retry(game: SymbolGame, maze: SymbolMaze) -> Trial:
    """The same rule and ends on another reading of the grid."""
    game = game if maze is game.maze else SymbolGame(maze, game.rules).between(game.start, game.goals)
    return next(_search(game, EndChoice((game.start,), 0), [EndChoice(game.goals, 0)], None))


def trials(puzzle: SymbolPuzzle, rules: Rules) -> list[Trial]:
    """One for each pair of ends worth trying. There is at least one."""
    game = SymbolGame(puzzle.maze, rules)
    ends = EndChoices(puzzle, game)
    found: dict[tuple[Cell, Cell], Trial] = {}
    for start in ends.starts():
        roaming = ends if ends.may_end_unmarked(start.cells) else None
        for trial in _search(game, start, ends.goals(start.cells), roaming):
            pair = trial.game.start, (trial.cells or trial.game.goals or (trial.game.start,))[-1]
            weight = trial.ends_weight + ends.pair(*pair)
            if pair not in found or weight > found[pair].ends_weight:
                found[pair] = replace(trial, ends_weight=weight)
    return list(found.values()) or [retry(game, puzzle.maze)]


def _search(
    game: SymbolGame, start: EndChoice, goals: list[EndChoice], roaming: EndChoices | None
) -> Iterator[Trial]:
    spread = Spread(map(game.opening, start.cells), game.advance())
    pending = {goal: game.between(start.cells[0], goal.cells) for goal in goals}
    history: list[tuple[dict[Position, int], int]] = []

    def trial(end: Position, count: int, explored: int, goal: EndChoice) -> Trial:
        route = spread.route_to(end)
        played = game.between(route[0].cell, goal.cells)
        return Trial(played, route, count, explored, start.weight + goal.weight)

    for layer in spread:
        history.append((layer, len(spread)))
        for goal, played in list(pending.items()):
            if reached := list(filter(played.is_goal, layer)):
                del pending[goal]
                yield trial(reached[0], sum(layer[end] for end in reached), len(spread), goal)
        if not pending and not roaming:
            return
    for goal, played in pending.items():
        yield Trial(played, (), 0, len(spread), start.weight + goal.weight)
    if roaming:
        dead_ends = [
            (roaming.unmarked_goal(end, farthest=depth == len(history) - 1), depth, end)
            for depth, end in _dead_ends(game, [layer for layer, _ in history])
        ]
        for weight, depth, end in sorted(dead_ends, key=lambda d: -d[0] - 0.3 * d[1])[:MOST_DEAD_ENDS]:
            layer, explored = history[depth]
            yield trial(end, layer[end], explored, EndChoice((end.cell,), weight))


def _dead_ends(game: SymbolGame, layers: list[dict[Position, int]]) -> Iterator[tuple[int, Position]]:
    """The positions where a trail gives out, each with its distance from the start."""
    seen: set[Cell] = set()
    for depth, (layer, further) in enumerate(zip(layers, [*layers[1:], {}], strict=True)):
        for end in layer:
            fresh = end.cell not in seen and depth >= FEWEST_UNMARKED_MOVES
            seen.add(end.cell)
            if fresh and not any(to in further for to in game.moves(end)):
                yield depth, end
