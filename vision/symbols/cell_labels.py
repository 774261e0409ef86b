"""START and FINISH printed within a cell: in the place of its symbol, or as a small tag beside it."""

from collections.abc import Iterator

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import EMPTY, GOAL, kind_of

from ..readings import Pixels
from ..text.end_words import EndWord, Role, end_words
from ..text.ocr import TextBox, cut_out
from ..text.page import PageText
from .cells import ReadCells
from .flattening import pitches
from .scripts import START

CENTRED, WITHIN = 0.2, 0.58
"""How far from a cell's middle a word lies, at most, in cells."""
PLAIN_WORD = 0.6
"""The strength of a label that cannot be a sight word, such as "in" or "go"."""
SHORTEST_LABEL, LONGEST_LABEL = 1.3, 9.0
"""A box's length over its thickness."""


def is_label_shaped(box: TextBox) -> bool:
    return SHORTEST_LABEL < box.length / box.thickness < LONGEST_LABEL


def without_tags(picture: Pixels, cells: ReadCells) -> Pixels | None:
    """The picture with its tags painted out, since they spoil the symbols. None if it has none."""
    tags = [word.line.box for _, word in _labels(picture, cells, centred=False)]
    if not tags:
        return None
    clean = picture.copy()
    for box in tags:
        ground = np.median(cut_out(picture, box), axis=(0, 1))
        cv2.fillConvexPoly(clean, np.rint(print_corners(box)).astype(np.int32), ground.tolist())
    return clean


def with_end_words(picture: Pixels, cells: ReadCells) -> ReadCells:
    """The cells, with each that holds such a word alone read as that end."""
    for cell, word in _labels(picture, cells, centred=True):
        cells = cells.with_symbol(cell, START if word.role is Role.START else GOAL)
    return cells


def print_corners(box: TextBox) -> Points:
    """The corners of a box without its margin, in which an arrow or part of a symbol may lie."""
    margin = 0.2 * box.thickness
    return TextBox(box.centre, box.width - margin, box.height - margin, box.angle).corners


def _labels(picture: Pixels, cells: ReadCells, *, centred: bool) -> Iterator[tuple[Cell, EndWord]]:
    centres, spacing = cells.cutouts.centres, pitches(cells.cutouts.centres)
    page, sureness = PageText(picture), cells.sureness
    for box in filter(is_label_shaped, page.boxes):
        away = np.linalg.norm(centres - box.centre, axis=2) / min(spacing)
        cell = Cell(*map(int, np.unravel_index(away.argmin(), away.shape)))
        if box.length > 1.2 * max(spacing) or away[cell] > WITHIN or cells.drawn[cell]:
            continue
        # Reading is slow, and in a grid of numbers or words every cell has a box.
        plain = kind_of(cells.names[cell]) and sureness[cell] > 0.9 and not cells.holds_pictures
        alone = away[cell] < CENTRED or cells.names[cell] == EMPTY
        if alone == centred and not (centred and plain):
            yield from ((cell, word) for word in end_words(page.read([box])) if word.strength > PLAIN_WORD)
