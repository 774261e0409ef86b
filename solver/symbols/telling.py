"""An answer in words."""

from itertools import pairwise

from .answer import Answer
from .walk import Stand, Walk

_DIRECTIONS = {-1: ("up", "left"), 0: ("", ""), 1: ("down", "right")}
_SOURCES = {"given": "as given", "caption": "from the caption", "inferred": "worked out"}


def rule_lines(answer: Answer) -> list[str]:
    """The rule in plain words, and the runners-up with their move counts."""
    lines = [f"Rule ({_SOURCES[answer.source]}: {answer.rules}): {answer.walk.describe()}"]
    if answer.runners_up:
        others = "; ".join(f"{trial.rules} in {trial.moves}" for trial in answer.runners_up)
        lines.append(f"Other rules, with their moves: {others}.")
    return lines


def move_lines(answer: Answer) -> list[str]:
    """One line a move, such as "3. down to B2 (* as c)"."""
    return [
        f"{number}. {_direction(here, there)} {_landing(answer.walk, there)}"
        for number, (here, there) in enumerate(pairwise(answer.stands), 1)
    ]


def _direction(here: Stand, there: Stand) -> str:
    down, right = there.cell.row - here.cell.row, there.cell.column - here.cell.column
    parts = _DIRECTIONS[(down > 0) - (down < 0)][0], _DIRECTIONS[(right > 0) - (right < 0)][1]
    way, distance = "-".join(filter(None, parts)), max(abs(down), abs(right))
    return f"{way} {distance}" if distance > 1 else way


def _landing(walk: Walk, stand: Stand) -> str:
    if stand.cell not in walk.maze.filled:
        return "and out"
    stood_for = walk.stood_for(stand)
    return f"to {stand.cell.name} ({walk.maze[stand.cell]}{f' as {stood_for}' if stood_for else ''})"
