"""The sentences of a caption that ask for something which no rule word covers."""

import re
from collections.abc import Sequence

from mazelens.solver.symbols.grid import Kind, SymbolMaze

from ..demands import COLLECT, OTHER_AIM, RESTRICT, asking
from ..end_words import folded

_OTHER_MOVES = (
    r"\bknights?\b|\bwraps? a?round|\bdiagonally only|\bonly (?:\w+ )?diagonally"
    r"|^(?!.*\b(?:up|left)\b).*\bonly (?:\w+ ){0,3}(?:right|down) (?:or|and) (?:\w+ ){0,2}(?:right|down)\b"
    r"|\b(?:two|three|[23]) (?:squares|cells|spaces|steps) at a time"
)
_OTHER_JUMPS = (
    r"\b(?:up to|at most|no more than) (?:that|as|the number)|\bor (?:fewer|less)\b"
    r"|\b(?:are|is) blocked|\bobstacles?\b"
)
_BACKWARDS = r"\bopposite (?:direction|way)"
_ARITHMETIC = (
    r"\b(?:adds? up|sums?|multiply|equals?|equivalent|rounds? to|(?:ones|tens|hundreds) place)\b"
    r"|\bsubtract(?! \d+ (?:each|every))|\b(?:increase|decrease)s? by (?!\d)|\bbetween \d"
    r"|(?<!\d )\b(?:greater|less|more|bigger|smaller|larger|higher|lower) than "
    r"(?:\d|the (?:last|one|number|previous))"
    r"|\b(?:square|cube|composite|triangular|negative|digit|teen) numbers"
    r"|\bnumbers (?:(?:that|which) (?:have|contain|end|begin|start)|(?:end|start|contain)ing (?:in|with|a))"
    r"|\b(?:bigger|larger|higher|greater|smaller|lower) number"
    r"|\bnot (?:a )?(?:multiple|divisible|prime)|\b(?:multiples of|divisible by) (?:both )?\d+ (?:and|or) \d"
    r"|\b(?:plus (?:grand|petit)|[a-z]+erieur|m(?:ay|en|ai|aggi|in)or|grosser|kleiner)\w* (?:que|a|als|di) \d"
)
_WORD_SEARCH = r"\bhidden (?!path|route|trail|way)|\bfind (?:\w+ ){0,3}words?\b"
_SEVERAL_LETTERS = r"\bconsonants|\bletters (?P<one>[a-z]) (?:and|or) (?!(?P=one))[a-z]\b"
_MEANING = (
    r"\b(?:rhym\w+|synonyms?|nouns?|verbs?)\b|\b(?:that|which) (?:begin|start|end)s? (?:with|in)"
    r"|\b(?:begins?|starts?|ends?)(?:ning|ing)? with the (?:\w+ )?sound"
)
_DEMANDS = {
    Kind.NUMBER: _ARITHMETIC,
    Kind.LETTER: f"{_WORD_SEARCH}|{_SEVERAL_LETTERS}",
    Kind.WORD: _MEANING,
    Kind.PICTURE: _MEANING,
}
"""A demand counts only over a grid that it could be about. Elsewhere it is the sheet's next exercise."""
_CASES = (
    r"\b(?:upper[- ]?case|upper (?:and|or)|capitals?|big (?:letter|[a-z]\b)|ma[ijy]usc|grossbuch|hoofdlet)",
    r"\b(?:lower[- ]?case|lower (?:and|or)|(?:small|little) (?:letter|[a-z]\b)|minusc|kleinbuch|kleine let)",
)


def unexplained(caption: str, maze: SymbolMaze, rule: Sequence[str], *, both_cases: bool) -> tuple[str, ...]:
    """`rule` holds the rule words that the caption states."""
    demands = [_OTHER_MOVES, OTHER_AIM]
    if maze.kind is Kind.NUMBER and not {"path", "sequence"} & set(rule):
        demands.append(_OTHER_JUMPS)
    if maze.kind is Kind.ARROW and "alternate" not in rule:
        demands.append(_BACKWARDS)
    if maze.kind in _DEMANDS:
        demands.append(_DEMANDS[maze.kind])
    # A path's own symbols are what it collects, and the others are what it avoids.
    if maze.kind is not Kind.PICTURE and "path" not in rule:
        demands += [RESTRICT] if "sequence" in rule else [RESTRICT, COLLECT]
    named_cases = [case for case in _CASES if re.search(case, folded(caption))]
    if both_cases and len(named_cases) == 1:
        demands += named_cases
    return tuple(asking(caption, "|".join(demands)))
