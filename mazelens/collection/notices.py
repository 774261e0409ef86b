"""The line in the answer book that keeps a printed guess from being taken for an answer."""

import math
from collections.abc import Sequence

import numpy as np

from ..drawing.shapes import PAPER, Text
from .records import Findings

_WORDS = {"unsure": "unsure, so check the answer", "no-route": "no route"}
_COLOUR = (190, 80, 0)
_SIZE = 0.035  # of a length between the mazes' and the sheet's


def notice(mazes: Sequence[Findings], sheet: tuple[int, int], *, has_margin: bool) -> Text | None:
    """One line beneath all the mazes of a sheet, since one beneath each could cover the next.

    A sheet that is printed with a margin has the line there if its mazes fill it.
    """
    remarks = []
    for status, words in _WORDS.items():
        # Release 0.1.0, which stored no confidence, drew a notice among the maze's own marks.
        named = [str(n) for n, m in enumerate(mazes, 1) if m.status == status and m.confidence is not None]
        if named:
            remarks.append(f"maze {', '.join(named)}: {words}" if len(mazes) > 1 else words)
    if not remarks:
        return None
    words, (width, height) = "; ".join(remarks).capitalize(), sheet
    boxes = np.array([(0, 0, *maze.canvas) if maze.canvas else maze.bounds for maze in mazes])
    (left, top), (right, bottom) = boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)
    size = min(_SIZE * math.sqrt(max(right - left, bottom - top) * width), 1.5 * width / len(words))
    lowest = height + (0.7 if has_margin else -0.7) * size
    half = size * len(words) / 3
    place = float(np.clip((left + right) / 2, half, width - half)), min(bottom + 1.2 * size, lowest)
    return Text(place, words, size, _COLOUR, PAPER)
