"""What marks an end from outside a grid: words, arrows and drawings."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import compress

import cv2
import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.geometry import Point, Points
from mazelens.solver.places import Cell
from mazelens.solver.symbols.clues import EndMark
from mazelens.solver.symbols.grid import GOAL, SymbolMaze

from ..readings import Pixels
from ..text.end_words import EndWord, Role, end_words
from ..text.ocr import TextBox
from ..text.page import PageText, TextLine
from .cell_labels import CENTRED, LONGEST_LABEL, WITHIN, is_label_shaped
from .cells import ReadCells
from .flattening import pitches
from .mark_weights import (
    BESIDE_DRAWING,
    BESIDE_STUB,
    MISNAMED,
    NAMED,
    NEXT_TO_DRAWING,
    POINTED_INTO,
    POINTED_OUT_OF,
)
from .surroundings import Figure, figures_round, reach_of

USUAL_DRAWINGS = 3
"""A traveller, a prize and a mascot. The more there are beyond these, the likelier each is ornament."""
SMALLEST_DRAWING, ARROW_REACH = 0.55, 1.8
"""In cells."""
PLAINLY_READ = 0.85
"""A word of this strength has its full weight."""


def marks_without(
    picture: Pixels, cells: ReadCells, maze: SymbolMaze, prose: list[TextLine]
) -> Iterator[EndMark]:
    """Words and arrows that point to a cell, and drawings that stand by one. `prose` is the caption."""
    centres, page = cells.cutouts.centres, PageText(picture)
    rim = _Rim(centres, maze)
    lines = page.lines(rim.may_be_labelled_by)
    if len(roles := {word.role for word in end_words(lines)}) == 1:  # such words come in pairs
        again = page.read(filter(rim.may_be_labelled_by, _boxes_round_rim(picture, centres)))
        lines += [word.line for word in end_words(again) if word.role not in roles]
    printed = [box for box in page.boxes if box.length > LONGEST_LABEL * box.thickness]
    printed += [line.box for line in lines if sum(map(str.isalnum, line.text)) > 1]
    figures = figures_round(picture, centres, list(maze.filled), printed)
    arrows = {figure: mark for figure in figures if (mark := rim.pointed_at_by(figure))}
    yield from arrows.values()
    # With the prose, the last word of a sentence is told from a label.
    for word in end_words([*lines, *(line for line in prose if len(line.text.split()) > 3)]):
        yield from _named(word, rim, arrows)
    if maze[max(maze.filled)].symbol != GOAL:
        yield from _beside_stubs(figures, rim)
        yield from _beside_drawings(figures, rim, centres[cells.drawn])


class _Rim:
    """The outer cells of a grid, and their places in the picture."""

    def __init__(self, centres: Points, maze: SymbolMaze) -> None:
        self.pitch, self._reach = min(pitches(centres)), reach_of(centres) + 1
        self._cells = sorted(maze.rim)
        self._places = centres[tuple(np.array(self._cells).T)]
        self._filled = centres[tuple(np.array(list(maze.filled)).T)]

    def away(self, points: ArrayLike) -> Points:
        """For each outer cell, how many cells it lies from the nearest of the points."""
        offsets = self._places[:, None] - np.reshape(points, (-1, 2))
        return np.asarray(np.linalg.norm(offsets, axis=2).min(axis=1) / self.pitch, np.float64)

    def nearest(self, points: ArrayLike, slack: float) -> tuple[Cell, ...]:
        away = self.away(points)
        return tuple(compress(self._cells, away <= away.min() + slack))

    def may_be_labelled_by(self, box: TextBox) -> bool:
        """Whether the print lies outside the grid, or is a tag at the edge of an outer cell."""
        away = np.linalg.norm(self._filled - box.centre, axis=1).min() / self.pitch
        is_tag = away > CENTRED and box.length < 1.2 * self.pitch and self.away(box.centre).min() < 1
        return bool(is_label_shaped(box) and (is_tag or WITHIN < away < self._reach))

    def pointed_at_by(self, figure: Figure) -> EndMark | None:
        """The cell that an arrow points into or out of."""
        if figure.way is None:
            return None
        offsets = (self._places - figure.middle) / self.pitch
        along = offsets @ figure.way
        aside = np.linalg.norm(offsets - along[:, None] * figure.way, axis=1)
        misses = np.where(aside < WITHIN, np.abs(along) + aside, np.inf)
        best = misses.argmin()
        if misses[best] > ARROW_REACH + figure.size / self.pitch / 2:
            return None
        return EndMark((self._cells[best],), *(POINTED_INTO if along[best] > 0 else POINTED_OUT_OF))


def _boxes_round_rim(picture: Pixels, centres: Points) -> list[TextBox]:
    """The print that a closer look finds, with the symbols hidden, since a label may merge with its row."""
    pitch, places = min(pitches(centres)), centres.reshape(-1, 2)
    margin = (reach_of(centres) + 1) * pitch
    low, high = np.maximum([places.min(axis=0) - margin, places.max(axis=0) + margin], 0).astype(int)
    part = picture[low[1] : high[1], low[0] : high[0]].copy()
    paper = np.median(part[::8, ::8], axis=(0, 1)).tolist()
    hull = cv2.convexHull((places - low).astype(np.int32))
    cv2.fillConvexPoly(part, hull, paper)
    cv2.polylines(part, [hull], True, paper, round(2 * CENTRED * pitch))
    return [replace(box, centre=Point(*(box.centre + low).tolist())) for box in PageText(part).boxes]


def _named(word: EndWord, rim: _Rim, arrows: Mapping[Figure, EndMark]) -> Iterator[EndMark]:
    """A word names the cell that holds it or that its arrow points to, or else those nearby.

    The nearest of those is named twice.
    """
    middle = word.line.box.centre
    arrow = min(arrows, key=partial(_gap, word), default=None)
    if rim.away(middle).min() < WITHIN:
        near = nearest = rim.nearest(middle, 0)
    elif arrow and _gap(word, arrow) < rim.pitch:
        near = nearest = arrows[arrow].cells
    else:
        near, nearest = rim.nearest(middle, 0.9), rim.nearest(middle, 0.2)
    for named, share in ((near, 1.0), (nearest, 0.9)):
        strength = share * min(1.0, word.strength / PLAINLY_READ)
        weights = (NAMED, MISNAMED) if word.role is Role.START else (MISNAMED, NAMED)
        yield EndMark(named, *(strength * weight for weight in weights))


def _beside_stubs(figures: list[Figure], rim: _Rim) -> Iterator[EndMark]:
    """A small figure squarely against one cell is often an arrow, which lost its head to the cell."""
    small = [f.middle for f in figures if f.way is None and f.size <= SMALLEST_DRAWING * rim.pitch]
    touched = [rim.nearest(middle, 0.35) for middle in small if rim.away(middle).min() < 0.9]
    if len(touched) <= 2:
        yield from (EndMark(cells, *BESIDE_STUB) for cells in touched if len(cells) == 1)


def _beside_drawings(figures: list[Figure], rim: _Rim, counted: Points) -> Iterator[EndMark]:
    """`counted` are the centres of the cells whose drawings `marks_within` has seen to."""
    drawings = [f for f in figures if f.way is None and f.size > SMALLEST_DRAWING * rim.pitch]
    share = min(1.0, USUAL_DRAWINGS / max(len(drawings), 1))
    for drawing in drawings:
        if not (np.linalg.norm(counted - drawing.middle, axis=1) < rim.pitch).any():
            yield EndMark(rim.nearest(drawing.outline, 0.5), *[share * BESIDE_DRAWING] * 2)
            yield EndMark(rim.nearest(drawing.middle, 0.12), *[share * NEXT_TO_DRAWING] * 2)


def _gap(word: EndWord, figure: Figure) -> float:
    outline = word.line.box.corners.astype(np.float32)
    return -float(cv2.pointPolygonTest(outline, figure.middle.tolist(), True)) - figure.size / 2
