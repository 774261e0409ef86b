"""An answer in words."""

from itertools import pairwise

from .answer import SymbolAnswer
from .game import Position, SymbolGame

_DIRECTIONS = {-1: ("up", "left"), 0: ("", ""), 1: ("down", "right")}
_SOURCES = {"given": "as given", "caption": "from the caption", "inferred": "worked out"}


def rule_lines(answer: SymbolAnswer) -> list[str]:
    """The rule in plain words, and the runners-up with their move counts."""
    lines = [f"Rule ({_SOURCES[answer.source]}: {answer.rules}): {answer.game.describe()}"]
    if answer.runners_up:
        others = "; ".join(f"{trial.rules} in {trial.moves}" for trial in answer.runners_up)
        lines.append(f"Other rules, with their moves: {others}.")
    return lines


def move_lines(answer: SymbolAnswer) -> list[str]:
    """One line a move, such as "3. down to B2 (* as c)"."""
    return [
        f"{number}. {_direction(answer.game, here, there)} {_landing(answer.game, there)}"
        for number, (here, there) in enumerate(pairwise(answer.positions), 1)
    ]


def _direction(game: SymbolGame, here: Position, there: Position) -> str:
    layout = game.maze.layout
    down, right = (b - a for a, b in zip(layout.place(here.cell), layout.place(there.cell), strict=True))
    parts = _DIRECTIONS[(down > 0) - (down < 0)][0], _DIRECTIONS[(right > 0) - (right < 0)][1]
    way, distance = "-".join(filter(None, parts)), max(abs(down), abs(right))
    if layout.is_honeycomb:
        distance = (abs(down) + abs(right)) // 2
    return f"{way} {distance}" if distance > 1 else way


def _landing(game: SymbolGame, position: Position) -> str:
    if position.cell not in game.maze.filled:
        return "and out"
    stood_for = game.stood_for(position)
    return f"to {position.cell.name} ({game.maze[position.cell]}{f' as {stood_for}' if stood_for else ''})"
