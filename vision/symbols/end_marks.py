"""What marks the ends of a symbol maze: odd cells within the grid, and words, arrows and drawings round it.

Weights are log odds, and those of one cell add up.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import compress

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazelens.solver.geometry import Point, Points
from mazelens.solver.places import Cell
from mazelens.solver.symbols.clues import CLEAR_MARK, EndMark
from mazelens.solver.symbols.grid import GOAL, SymbolMaze

from ..readings import Pixels
from ..text.end_words import EndWord, Role, end_words
from ..text.ocr import TextBox
from ..text.page import PageText, TextLine
from .cell_labels import CENTRED, LONGEST_LABEL, WITHIN, is_label_shaped
from .cells import ReadCells
from .flattening import pitches
from .odd_cells import odd_ones_out, tagged_cells
from .reading import GridPlacement
from .scripts import START
from .spots import square
from .surroundings import Figure, figures_round, reach_of

BY_HUE = {"green": (4.5, 1.0), "red": (3.0, 4.0)}
UNNAMED = 3.5, 3.5
"""For a cell that stands out, as the start or as the goal."""
NAMED, MISNAMED = 3.0, -3.0
MAY_BE_START = CLEAR_MARK - 0.1
POINTED_INTO, POINTED_OUT_OF = (3.5, 1.0), (-1.0, 3.5)
BESIDE_DRAWING, NEXT_TO_DRAWING = 1.3, 1.0
BESIDE_STUB = 1.5, 1.5
UNDER_A_LINE = 1.5, 0.0
TAGGED = 2.0, 2.0
USUAL_DRAWINGS = 3
"""A traveller, a prize and a mascot. The more there are beyond these, the likelier each is ornament."""
SMALLEST_DRAWING, ARROW_REACH = 0.55, 1.8
"""In cells."""
PLAINLY_READ = 0.85
"""A word of this strength has its full weight."""


def marks_within(cells: ReadCells, maze: SymbolMaze, links: ArrayLike) -> Iterator[EndMark]:
    """Cells that are tinted, framed, circled or labelled, beside a drawing, or under a drawn line."""
    filled = np.array([[bool(tile.symbol) for tile in row] for row in maze.tiles])
    yield from _standing_out(cells, maze, filled)
    yield from _holding_marks(cells, maze)
    yield from _beside_drawn_cells(cells.drawn & ~filled, maze, filled)
    lined = cells.cutouts.lined & filled & (cells.cutouts.lined.mean() < 0.1)  # else it is a ruling
    to_cell = GridPlacement(cells.cutouts.centres).to_cell
    joined = Counter(to_cell(Point(*point)) for point in np.reshape(links, (-1, 2)))
    if drawn := tuple(cell for cell in maze.filled if joined[cell]):
        yield EndMark(drawn, 0.0, 0.0)
    # A line of jumps doubles back, and has a tip wherever it does.
    if len(tips := [cell for cell in drawn if joined[cell] == 1]) > 2:
        return
    yield from (EndMark((cell,), *UNDER_A_LINE) for cell in sorted(maze.rim & {*_cells(lined), *tips}))


def _standing_out(cells: ReadCells, maze: SymbolMaze, filled: NDArray[np.bool_]) -> Iterator[EndMark]:
    trusted = cells.holds_pictures | (cells.sureness > 0.7)  # a tint makes a picture itself less sure
    odd = odd_ones_out(cells.cutouts, filled & trusted, by_ink=cells.script is not None)
    circled = [cell for cell, tile in maze.filled.items() if tile.circled]
    for cell in dict.fromkeys([*odd, *(circled if len(circled) <= 2 else ())]):
        if maze[cell].symbol != GOAL:
            yield EndMark((cell,), *BY_HUE.get(odd.get(cell, ""), UNNAMED))
    if cells.holds_pictures:  # some are taller than others
        return
    for cell in tagged_cells(cells.cutouts, filled):
        if cell in maze.rim and cell not in odd and maze[cell].symbol != GOAL:
            yield EndMark((cell,), *TAGGED)


def _holding_marks(cells: ReadCells, maze: SymbolMaze) -> Iterator[EndMark]:
    """The word START, and goal marks that may be the start: one of two, or one in the first cell."""
    for cell in _cells(cells.names == START):
        if at := [cell] if cell in maze.filled else maze.beside(cell):
            yield EndMark(tuple(at), 2 * NAMED, MISNAMED)
    if len(goals := maze.holding(GOAL)) > 1 or goals == list(maze.filled)[:1]:
        yield from (EndMark((cell,), MAY_BE_START, 0.0) for cell in goals if cells.names[cell] != START)


def _beside_drawn_cells(
    drawn: NDArray[np.bool_], maze: SymbolMaze, filled: NDArray[np.bool_]
) -> Iterator[EndMark]:
    count, drawings = cv2.connectedComponents(drawn.astype(np.uint8), connectivity=4)
    for number in range(1, count):
        drawing = (drawings == number).astype(np.uint8)
        touching = tuple(_cells((cv2.dilate(drawing, square(3)) > 0) & filled))
        beside = tuple(sorted({other for cell in _cells(drawing > 0) for other in maze.beside(cell)}))
        nearby = (touching, BESIDE_DRAWING), (beside, NEXT_TO_DRAWING)
        yield from (EndMark(near, weight, weight) for near, weight in nearby if near)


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


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    return [Cell(row, column) for row, column in np.argwhere(mask).tolist()]
