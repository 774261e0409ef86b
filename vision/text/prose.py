"""The lines of prose round a maze: which they are, which way up they lie, and what they say."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.geometry import Point

from .ocr import TextBox
from .page import PageText, TextLine

MOST_READ = 150
"""The length of print that is read round one maze, in line heights: some six full lines."""
SHORTEST_TITLE, SHORTEST_SENTENCE = 3.0, 6.0
"""In line heights."""
_FEWEST_LETTERS, _WELL_READ = 6, 0.85
_PARAGRAPH_GAP, _OTHER_TYPE = 1.8, 1.6  # against the taller of two lines, and the shorter


def lines_round(
    page: PageText, outline: ArrayLike, others: Sequence[ArrayLike] = (), *, shortest: float = SHORTEST_TITLE
) -> list[TextLine]:
    """The lines nearest to a maze, given as (x, y) points, and no further off than it is long.

    Lines that are nearer to one of the `others` are theirs.
    """
    hulls = [cv2.convexHull(np.asarray(points, np.float32).reshape(-1, 2)) for points in (outline, *others)]
    reach, budget = np.ptp(hulls[0], axis=0).max(), float(MOST_READ)

    def distances(box: TextBox) -> list[float]:
        return [-cv2.pointPolygonTest(hull, box.centre, True) for hull in hulls]

    away = {box: distances(box) for box in page.boxes if box.length > shortest * box.thickness}
    near = [box for box, (own, *rest) in away.items() if 0 < own < reach and own <= min(rest, default=own)]
    chosen = []
    for box in sorted(near, key=lambda box: away[box][0]):
        if budget > 0:
            chosen.append(box)
            budget -= box.length / box.thickness
    # Print within the maze is no tail, or a label beside a grid would run on into its row.
    scraps = [box for box in page.boxes if box.length <= SHORTEST_TITLE * box.thickness]
    scraps = [box for box in scraps if distances(box)[0] > 0]
    return page.read(_with_tail(box, scraps) for box in chosen)


def turns_of(lines: Iterable[TextLine]) -> int | None:
    """The quarter turns to the left that set most of the print upright, if there is enough to tell."""
    letters: Counter[int] = Counter()
    for line in lines:
        if line.score > _WELL_READ:
            letters[line.turns] += sum(map(str.isalpha, line.text))
    return next((turns for turns, count in letters.most_common(1) if count >= _FEWEST_LETTERS), None)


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
        shorter, taller = sorted((above.box.thickness, line.box.thickness))
        gap = down @ np.subtract(line.box.centre, above.box.centre)
        titled = above.text.istitle() and line.text[0].isupper()
        apart = titled or gap > _PARAGRAPH_GAP * taller or taller > _OTHER_TYPE * shorter
        text += (".\n" if apart and text[-1] not in ".!?:," else "\n") + line.text
    return text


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
