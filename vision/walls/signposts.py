"""Words that are printed within an arrow, and so name the place that it points at."""

import cv2
import numpy as np

from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import Mask

from ..readings import Pixels
from ..text.ocr import TextBox
from . import masks

LENGTH, SPAN = 80, 4  # pixels along the word, and words' lengths across the patch round it
CORE = 0.5  # of a word's box, which may be as large as the whole arrow
SAME_COLOUR = 40  # levels
TIP = 0.1  # of the arrow's length
POINTED = 0.5  # of the breadth at its tail


def arrow_point(picture: Pixels, word: TextBox) -> Point | None:
    """None unless the word lies on a board that comes to a point at just one end."""
    turn = np.radians(word.angle + 90 * (word.height > word.width))
    along = np.array([np.cos(turn), np.sin(turn)]) * word.length / LENGTH
    axes, middle = np.column_stack([along, (-along[1], along[0])]), SPAN * LENGTH // 2
    to_picture = np.column_stack([axes, word.centre - axes @ (middle, middle)])
    patch = cv2.warpAffine(
        picture, to_picture, (2 * middle,) * 2, flags=cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    )
    offsets = np.abs(np.arange(2 * middle) - middle) / (CORE * LENGTH / 2)
    printed = (offsets[:, None] < word.thickness / word.length) & (offsets < 1)
    board = _board_under(printed, np.asarray(patch, np.uint8))
    if not board.any() or masks.reaching_edge(board).any():
        return None
    columns = np.flatnonzero(board.any(axis=0))
    breadths, tip = board.sum(axis=0)[columns], round(TIP * len(columns))
    first, last = breadths[:tip].mean(), breadths[-tip:].mean()
    if min(first, last) > POINTED * max(first, last):
        return None
    column = columns[0 if first < last else -1]
    return Point(*(to_picture @ (column, np.flatnonzero(board[:, column]).mean(), 1)).tolist())


def _board_under(printed: Mask, patch: Pixels) -> Mask:
    """Letters may touch both its edges, so they count as part of it."""
    colours = patch[printed].astype(np.int16)
    commonest = colours[(np.abs(colours[:, None] - colours).max(axis=2) < SAME_COLOUR).sum(axis=1).argmax()]
    found = masks.parts(np.abs(patch - commonest).max(axis=2) < SAME_COLOUR)
    return masks.without_holes(found.only(found.counts(printed) > 0) | printed)
