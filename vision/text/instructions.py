"""Printed instructions that ask for more than the way from start to goal."""

import re
from collections.abc import Sequence

import cv2
import numpy as np

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.geometry import Point

from ..readings import Pixels
from .ocr import DETECTION_SIDE
from .page import PageText
from .prose import SHORTEST_SENTENCE, as_text, lines_round

Bounds = tuple[Point, Point]

LONGEST_QUOTE = 140
_FAINTEST_PRINT = 18  # grey levels across an edge
_FEWEST_EDGES = 400  # in a sentence, as pixels times their three colours

_COUNT = r"(?:all|every|each|both|\d+|two|three|four|five|six|seven|eight|nine|ten)"
COLLECT = (
    r"\b(?:collect|gather|grab|pick up|visit|eat|rescue|(?:pass|go|going|passing) (?:through|by))\w* "
    rf"{_COUNT}\b(?! (?:of )?(?:the )?letters)"
    r"|\b(?:collect|gather|grab|pick up|fetch|visit|get)\w* (?:the|a) \w+ (?:before|first|to (?:open|unlock))"
    r"|\b(?:ramasse|recoge|sammle|raccogli|recolhe)\w* (?:tou|tod|alle|tutt)"
)
RESTRICT = (
    r"\bone ?way (?:street|arrow|door|gate|road|sign)|\bagainst (?:an|the|any) (?:\w+ )?arrow"
    r"|\b(?:no|never|not|cannot|cant|dont|without|only)(?: \w+){0,2} "
    r"(?:(?:left|right) turns?|turn\w* (?:left|right))"
    r"|\b(?:avoid\w*|without touching|(?:not|dont|never) touch|(?:stay|keep) away from)"
    r"(?! (?:\w+ ){0,2}(?:walls?|lines?|sides?|edges?|dead|hedges?|borders?|getting|wrong)\b)"
    r"|\b(?:teleport|portal|warp)s?\b|\bexactly once\b|\bevery (?:square|cell|room|dot|space)\b.* once"
)
_ADDRESSES_THE_READER = (
    r"\b(?:you|your|help|must)\b|^(?:\w+ )?"
    r"(?:collect|gather|grab|pick|visit|eat|rescue|pass|go|get|fetch|find|avoid|no|never|dont|do|stay|keep"
    r"|follow|use|make|draw|guide|lead|try|be|start|begin|colou?r|shade|move|trace|circle|add|solve|connect"
    r"|ramasse|recoge|sammle|raccogli|recolhe)"
)


def doubts_from_print(picture: Pixels, bounds: Bounds, others: Sequence[Bounds] = ()) -> list[Doubt]:
    """For the wall maze within these corners. `others` are the corners of its neighbours on the page."""
    if _is_blank_round(picture, (bounds, *others)):
        return []
    outline, *rest = ([(x.x, y.y) for x in corners for y in corners] for corners in (bounds, *others))
    lines = lines_round(PageText(picture), outline, rest, shortest=SHORTEST_SENTENCE)
    return instruction_doubts(as_text(lines))


def instruction_doubts(text: str) -> list[Doubt]:
    """What the print asks for that a shortest way between two ends does not heed.

    >>> [doubt.details for doubt in instruction_doubts("Treasure Maze. Collect all three keys!")]
    [('Collect all three keys!',)]
    """
    for demand, kind in ((COLLECT, DoubtKind.THINGS_TO_COLLECT), (RESTRICT, DoubtKind.EXTRA_RULE)):
        if quotes := asking(text, demand):
            return [Doubt(kind, details=(quotes[0],))]
    return []


def asking(text: str, demand: str) -> list[str]:
    """The sentences that tell the reader to do something which matches a pattern, fit to be quoted."""
    quotes = []
    for sentence in dict.fromkeys(_sentences(text)):
        words = re.sub(r"\W+", " ", re.sub("['\u2019]", "", sentence.lower())).strip()
        if re.search(demand, words) and re.search(_ADDRESSES_THE_READER, words):
            quotes.append(
                sentence if len(sentence) <= LONGEST_QUOTE else sentence[: LONGEST_QUOTE - 3] + "..."
            )
    return quotes


def _sentences(text: str) -> list[str]:
    joined = re.sub(r"\s+", " ", re.sub(r"(?<=[a-z]{2})-\s*\n\s*", "", text))
    return [sentence.strip() for sentence in re.findall(r"[^.!?]+[.!?]?", joined) if sentence.strip()]


def _is_blank_round(picture: Pixels, mazes: Sequence[Bounds]) -> bool:
    """Whether the paper round the mazes has too few edges for a sentence. That spares a slow search."""
    step = max(1, round(np.sqrt(picture.shape[0] * picture.shape[1]) / DETECTION_SIDE))
    small = cv2.resize(picture, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_LINEAR)
    edges = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > _FAINTEST_PRINT
    for (left, top), (right, bottom) in (np.divide(mazes, step).astype(int) + np.array([[-3], [4]])).clip(0):
        edges[top:bottom, left:right] = False
    return bool(np.count_nonzero(edges) < _FEWEST_EDGES)
