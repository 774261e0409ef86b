"""The order that a normalised caption gives: a list of symbols, a word to spell, a range, or a step."""

import re

from mazelens.solver.symbols.grid import Kind, SymbolMaze
from mazelens.solver.symbols.movement import LONG_RUN

_RANGE = (
    r"(?<!\bages )(?<!\bgrades )\b(\d{1,4}|[a-z]) "
    r"(?:to|through|thru|al?|alla|ate|bis|tot|do|hasta|jusqua)(?: la| el| zu[mr]?)? (\d{1,4}|[a-z])\b"
)
_SHORTEST_RANGE = 6
"""In symbols. A shorter one is more likely a level or an age."""
_SPELLED = r"\bspell\w* (?:out )?(?:the (?:word|name) )?(\w{3,})|\b(\w{2,5}) pattern"
_STEPS = (
    r"\bcount\w*(?: \w+){0,3}? (?:by|in|in steps of) (\d{1,3})(?: ?s)?\b",
    r"\b(?:de|di) (\d{1,3}) (?:en|em|in) \1\b",
    r"\b(?:add|subtract|take away) (\d{1,3}) (?:each|every) (?:time|step)",
    r"\b(?:(?:in|de)creas\w+|go\w* (?:up|down)) by (\d{1,3})\b",
    r"\b(\d{1,3}) (?:more|less) than the (?:last|previous|one before|number before)",
)
_DOWNWARDS = r"\bcount\w* (?:\w+ ){0,3}(?:back\w*|down)\b|\b(?:subtract|take away|decreas|down by|less than)"


def counting_step(text: str) -> int | None:
    """As in "count backwards by 5s", "add 3 each time" or "de 5 en 5"."""
    for wording in _STEPS:
        if (match := re.search(wording, text)) and (step := int(match[1])):
            return -step if re.search(_DOWNWARDS, text) else step
    return None


def named_range(text: str, maze: SymbolMaze) -> tuple[str, str] | None:
    """The first and last symbol of "from 1 to 20" or "from A to Z".

    A START or FINISH cell may stand in the place of one, and the next symbol then serves.
    """
    if len(maze.symbols) < LONG_RUN:
        return None
    for first, last in re.findall(_RANGE, text):
        low, high = sorted((first, last), key=_rank)
        within = [symbol for symbol in maze.symbols if _rank(low) <= _rank(symbol) <= _rank(high)]
        if first.isdecimal() == last.isdecimal() and len(within) >= _SHORTEST_RANGE:
            return (within[0], within[-1]) if first == low else (within[-1], within[0])
    return None


def listed_order(text: str, maze: SymbolMaze) -> tuple[str, ...]:
    """The longest list of the grid's own colours or symbols that does not merely begin a longer one."""
    if named_range(text, maze):  # "de A a Z" is no list
        text = re.sub(_RANGE, "", text)
    candidates = [(maze.colours, _lists(text, maze.colours))]
    if maze.kind is not Kind.PICTURE:
        spelled = _spellings(text, maze.symbols) if maze.kind is Kind.LETTER else []
        candidates.append((maze.symbols, _lists(text, maze.symbols) + spelled))
    for names, lists in candidates:
        rounds = [_period(run) for run in lists if set(run) == set(names) or not _begins(run, names)]
        if len(longest := max(rounds, key=len, default=())) > 1:
            return longest
    return ()


def _rank(symbol: str) -> tuple[int, str]:
    return len(symbol), symbol


def _lists(text: str, names: tuple[str, ...]) -> list[list[str]]:
    """Each run of three or more of the names."""
    if len(names) < 2:
        return []
    one = "(?:{})".format("|".join(map(re.escape, names)))
    runs = re.findall(rf"\b{one}(?:,? (?:then |and )?{one}\b){{2,}}", text)
    return [re.findall(rf"\b{one}\b", run) for run in runs]


def _spellings(text: str, letters: tuple[str, ...]) -> list[list[str]]:
    words = map("".join, re.findall(_SPELLED, text))
    return [list(word) for word in words if set(word) <= set(letters) and word not in ("the", "out", "your")]


def _begins(run: list[str], names: tuple[str, ...]) -> bool:
    """Whether a list may be only the first of a longer count or of the alphabet."""
    if len(set(run)) < len(run):
        return False
    return run[0].isdecimal() or "".join(run) in "".join(names) or "".join(run)[::-1] in "".join(names)


def _period(run: list[str]) -> tuple[str, ...]:
    """The shortest beginning of which the run is a repetition: a, b, c, a, b gives a, b, c."""
    length = next(n for n in range(1, len(run) + 1) if run[n:] == run[: len(run) - n])
    return tuple(run[:length])
