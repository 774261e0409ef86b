"""The sentences printed round a maze, and those that ask for more than the way from start to goal."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.geometry import Point

from ..readings import Pixels
from .ocr import DETECTION_SIDE, TextBox
from .page import PageText, TextLine

MOST_READ = 150
"""The length of print that is read round one maze, in line heights: some six full lines."""
REACH = 1.0
"""How far from a maze its instruction may be, in the maze's longer sides."""
LONGEST_QUOTE = 140

Bounds = tuple[Point, Point]

_SHORTEST_TITLE, _SHORTEST_SENTENCE = 3.0, 6.0  # times their height
_FAINTEST_PRINT, _SMALLEST_SENTENCE = 18, 400  # grey levels across an edge, and values on edges
_COUNT = r"(?:all|every|each|both|\d+|two|three|four|five|six|seven|eight|nine|ten)"
_COLLECT = (
    r"\b(?:collect|gather|grab|pick up|visit|eat|rescue|(?:pass|go|going|passing) (?:through"
    rf"|by))\w* {_COUNT}\b"
    r"(?! (?:of )?(?:the )?letters)"
    r"|\b(?:collect|gather|grab|pick up|fetch|visit|get)\w* (?:the|a) \w+ (?:before|first|to (?:open|unlock))"
    r"|\b(?:ramasse|recoge|sammle|raccogli|recolhe)\w* (?:tou|tod|alle|tutt)"
)
_RESTRICT = (
    r"\bone ?way (?:street|arrow|door|gate|road|sign)|\bagainst (?:an|the|any) (?:\w+ )?arrow"
    r"|\b(?:no|never|not|cannot|cant|dont|without|only)(?: \w+){0,2} (?:(?:left|right) turns?"
    r"|turn\w* (?:left|right))"
    r"|\b(?:avoid\w*|without touching|(?:not|dont|never) touch|(?:stay|keep) away from)"
    r"(?! (?:\w+ ){0,2}(?:walls?|lines?|sides?|edges?|dead|hedges?|borders?|getting)\b)"
    r"|\b(?:teleport|portal|warp)s?\b|\bexactly once\b|\bevery (?:square|cell|room|dot|space)\b.* once"
)
_ADDRESSES_THE_READER = (
    r"\b(?:you|your|help|must)\b|^(?:\w+ )?(?:collect|gather|grab|pick|visit|eat|rescue|pass"
    r"|go|get|fetch|find|avoid|no"
    r"|never|dont|do|stay|keep|follow|use|make|draw|guide|lead|try|be|start|begin|colou?r"
    r"|shade|move|trace|circle|add"
    r"|solve|connect|ramasse|recoge|sammle|raccogli|recolhe)"
)


def lines_round(
    page: PageText, outline: ArrayLike, others: Sequence[ArrayLike] = (), *, prose_only: bool = False
) -> list[TextLine]:
    """The lines of prose nearest to a maze, given as (x, y) points. Those nearer to `others` are theirs."""
    hulls = [cv2.convexHull(np.asarray(points, np.float32).reshape(-1, 2)) for points in (outline, *others)]
    reach, budget = REACH * np.ptp(hulls[0], axis=0).max(), float(MOST_READ)

    def distances(box: TextBox) -> list[float]:
        return [-cv2.pointPolygonTest(hull, box.centre, True) for hull in hulls]

    shortest = _SHORTEST_SENTENCE if prose_only else _SHORTEST_TITLE
    away = {box: distances(box) for box in page.boxes if box.length > shortest * box.thickness}
    near = [box for box, (own, *rest) in away.items() if 0 < own < reach and own <= min(rest, default=own)]
    chosen = []
    for box in sorted(near, key=lambda box: away[box][0]):
        if budget > 0:
            chosen.append(box)
            budget -= box.length / box.thickness
    scraps = [box for box in page.boxes if box.length <= _SHORTEST_TITLE * box.thickness]
    return page.read(_with_tail(box, scraps) for box in chosen)


def _with_tail(box: TextBox, scraps: Sequence[TextBox]) -> TextBox:
    """A list such as "a, b, c" at the end of a line is often found letter by letter."""
    along = np.array([np.cos(np.radians(box.angle)), np.sin(np.radians(box.angle))])
    for scrap in sorted(scraps, key=lambda scrap: float(along @ scrap.centre)):
        offset = np.subtract(scrap.centre, box.centre)
        added = float(offset @ along + (scrap.width - box.width) / 2)
        in_line = abs(offset @ (-along[1], along[0])) < box.height / 3 and scrap.height < 1.3 * box.height
        if in_line and 0 < added < scrap.width + box.height and not box.is_sideways:
            box = replace(
                box, centre=Point(*(box.centre + along * added / 2).tolist()), width=box.width + added
            )
    return box


def turns_of(lines: Iterable[TextLine]) -> int | None:
    """The quarter turns to the left that set most of the print upright, if there is enough to tell."""
    letters: Counter[int] = Counter()
    for line in lines:
        letters[line.turns] += sum(map(str.isalpha, line.text)) * (line.score > 0.85)
    return next((turns for turns, count in letters.most_common(1) if count >= 6), None)


def as_text(lines: Sequence[TextLine]) -> str:
    """The lines in reading order. One that stands apart, as a title does, ends its sentence."""
    if not lines:
        return ""
    longest = max(lines, key=lambda line: line.box.length)
    angle = np.radians(longest.box.angle + 90 * (turns_of(lines) or 0))
    down = np.array([-np.sin(angle), np.cos(angle)])
    ordered = sorted(lines, key=lambda line: float(down @ line.box.centre))
    text = ordered[0].text
    for above, line in pairwise(ordered):
        heights = sorted((above.box.thickness, line.box.thickness))
        gap = down @ np.subtract(line.box.centre, above.box.centre)
        titled = above.text.istitle() and line.text[0].isupper()
        apart = titled or gap > 1.8 * heights[1] or heights[1] > 1.6 * heights[0]
        text += (".\n" if apart and text[-1] not in ".!?:," else "\n") + line.text
    return text


def sentences(text: str) -> list[str]:
    joined = re.sub(r"\s+", " ", re.sub(r"(?<=[a-z]{2})-\s*\n\s*", "", text))
    return [sentence.strip() for sentence in re.findall(r"[^.!?]+[.!?]?", joined) if sentence.strip()]


def asking(text: str, demand: str = f"{_COLLECT}|{_RESTRICT}") -> list[str]:
    """The sentences that tell the reader to do something which matches a pattern, fit to be quoted."""
    plain = {s: re.sub(r"\W+", " ", re.sub("['\u2019]", "", s.lower())).strip() for s in sentences(text)}
    return [
        sentence if len(sentence) <= LONGEST_QUOTE else sentence[: LONGEST_QUOTE - 3] + "..."
        for sentence, words in plain.items()
        if re.search(demand, words) and re.search(_ADDRESSES_THE_READER, words)
    ]


def doubts_from_print(picture: Pixels, bounds: Bounds, others: Sequence[Bounds] = ()) -> list[Doubt]:
    """For the wall maze within these corners. `others` are the corners of its neighbours on the page."""
    if _is_blank_round(picture, (bounds, *others)):
        return []
    outline, *rest = ([(x.x, y.y) for x in corners for y in corners] for corners in (bounds, *others))
    return instruction_doubts(as_text(lines_round(PageText(picture), outline, rest, prose_only=True)))


def _is_blank_round(picture: Pixels, mazes: Sequence[Bounds]) -> bool:
    """Whether the paper round the mazes has too few edges for a sentence. That spares a slow search."""
    step = max(1, round(np.sqrt(picture.shape[0] * picture.shape[1]) / DETECTION_SIDE))
    small = cv2.resize(picture, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_LINEAR)
    edges = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > _FAINTEST_PRINT
    for (left, top), (right, bottom) in (np.divide(mazes, step).astype(int) + np.array([[-3], [4]])).clip(0):
        edges[top:bottom, left:right] = False
    return bool(np.count_nonzero(edges) < _SMALLEST_SENTENCE)


def instruction_doubts(text: str) -> list[Doubt]:
    """What the print asks for that a shortest way between two ends does not heed.

    >>> [doubt.details for doubt in instruction_doubts("Treasure Maze. Collect all three keys!")]
    [('Collect all three keys!',)]
    """
    if things := asking(text, _COLLECT):
        return [Doubt(DoubtKind.THINGS_TO_COLLECT, details=(things[0],))]
    return [Doubt(DoubtKind.EXTRA_RULE, details=(sentence,)) for sentence in asking(text, _RESTRICT)[:1]]
