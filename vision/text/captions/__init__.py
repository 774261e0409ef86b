"""What a caption says about a symbol maze's rule and its ends."""

import re
from collections.abc import Iterator

from mazelens.solver.places import Cell
from mazelens.solver.symbols.clues import CLEAR_MARK, Clues, EndMark
from mazelens.solver.symbols.grid import SymbolMaze

from .normalising import normalised
from .orders import listed_order, named_range
from .rules import stated_rule
from .twists import stances
from .unexplained import unexplained

_CORNER = (
    r"\b(start|begin|from|reach|to|end|finish)(?:s|ing|ning)? (?:(?:at|in|on|from) )?(?:the )?"
    r"(top|upper|bottom|lower) (left|right)"
)


def read_clues(caption: str, maze: SymbolMaze, *, both_cases: bool = False) -> Clues:
    """What the caption states outright. Whatever it leaves unsaid, or says both ways, stays open.

    `both_cases` says that the grid has capitals and small letters, which its tiles do not tell apart.

    >>> from mazelens.solver.symbols.text import parse_grid
    >>> clues = read_clues("Colour the even numbers, but not diagonally.", parse_grid("1 2 3"))
    >>> clues.stated, clues.denied
    (('path', 'only=even'), ('diagonal',))
    """
    text = normalised(caption, maze.kind)
    rule = stated_rule(text, maze)
    twists = stances(text, maze, rule)
    stated = (*rule, *(word for word, allowed in twists.items() if allowed))
    denied = [word for word, allowed in twists.items() if allowed is False]
    if "sequence" in rule and listed_order(text, maze) == maze.symbols:
        denied.append("order")
    first, last = named_range(text, maze) or (None, None)
    return Clues(
        stated, tuple(denied), first, last, unexplained(caption, maze, stated, both_cases=both_cases)
    )


def named_corners(caption: str, maze: SymbolMaze) -> Iterator[EndMark]:
    """As in "begin at the top left and reach the bottom right"."""
    likely, unlikely = CLEAR_MARK + 1, -CLEAR_MARK
    for verb, height, side in re.findall(_CORNER, normalised(caption, maze.kind)):
        row = 0 if height in ("top", "upper") else maze.rows - 1
        cell = Cell(row, 0 if side == "left" else maze.columns - 1)
        if cell in maze.filled:
            starts = verb in ("start", "begin", "from")
            yield EndMark((cell,), likely, unlikely) if starts else EndMark((cell,), unlikely, likely)
