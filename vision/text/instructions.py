"""Doubts about a wall maze whose page asks for more than the way from start to goal."""

from collections.abc import Sequence

import cv2
import numpy as np

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.geometry import Point

from ..readings import Pixels
from .demands import AMONG_WALLS_COLLECT, AMONG_WALLS_RESTRICT, COLLECT, OTHER_AIM, RESTRICT, asking
from .ocr import DETECTION_SIDE
from .page import PageText
from .prose import SHORTEST_SENTENCE, as_text, lines_round

Bounds = tuple[Point, Point]

_DEMANDS = {
    DoubtKind.THINGS_TO_COLLECT: (COLLECT, AMONG_WALLS_COLLECT),
    DoubtKind.EXTRA_RULE: (RESTRICT, AMONG_WALLS_RESTRICT, OTHER_AIM),
}
_FAINTEST_PRINT = 18  # grey levels across an edge
_FEWEST_EDGES = 400  # in a sentence, as pixels times their three colours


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
    for kind, demands in _DEMANDS.items():
        if quotes := asking(text, "|".join(demands)):
            return [Doubt(kind, details=(quotes[0],))]
    return []


def _is_blank_round(picture: Pixels, mazes: Sequence[Bounds]) -> bool:
    """Whether the paper round the mazes has too few edges for a sentence. That spares a slow search."""
    step = max(1, round(np.sqrt(picture.shape[0] * picture.shape[1]) / DETECTION_SIDE))
    small = cv2.resize(picture, None, fx=1 / step, fy=1 / step, interpolation=cv2.INTER_LINEAR)
    edges = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)) > _FAINTEST_PRINT
    for (left, top), (right, bottom) in (np.divide(mazes, step).astype(int) + np.array([[-3], [4]])).clip(0):
        edges[top:bottom, left:right] = False
    return bool(np.count_nonzero(edges) < _FEWEST_EDGES)
