"""What marks the ends of a symbol maze: odd cells within the grid, and words, arrows and drawings round it.

Weights are log odds, and those of one cell add up.
"""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazelens.solver.places import Cell
from mazelens.solver.symbols.clues import EndMark
from mazelens.solver.symbols.grid import GOAL, SymbolMaze

from ..readings import Pixels
from ..text.end_words import EndWord, Role, end_words
from ..text.ocr import TextBox
from ..text.page import PageText, TextLine
from .cells import ReadCells
from .colours import odd_ones_out
from .flattening import pitches
from .lattice import Points
from .scripts import START
from .spots import square
from .surroundings import Figure, figures_round, reach_of

BY_HUE = {"green": (4.5, 1.0), "red": (3.0, 4.0)}
UNNAMED = 3.5, 3.5
"""For a cell that stands out, as the start or as the goal."""
NAMED, MISNAMED = 3.0, -3.0
POINTED_INTO, POINTED_OUT_OF = (3.5, 1.0), (-1.0, 3.5)
BESIDE_DRAWING, NEXT_TO_DRAWING = 1.3, 1.0
UNDER_A_LINE = 1.5, 0.0
USUAL_DRAWINGS = 3
"""A traveller, a prize and a mascot. The more there are beyond these, the likelier each is ornament."""


def marks_within(cells: ReadCells, maze: SymbolMaze, tips: ArrayLike) -> Iterator[EndMark]:
    """Cells that are tinted, framed, circled or labelled, beside a drawing, or at a drawn line's tip."""
    filled = np.array([[bool(tile.symbol) for tile in row] for row in maze.tiles])
    odd = odd_ones_out(
        cells.cutouts,
        filled & (cells.beliefs.max(axis=1) > 0.7).reshape(filled.shape),
        by_ink=cells.script is not None,
    )
    circled = [cell for cell, tile in maze.filled.items() if tile.circled]
    for cell in dict.fromkeys([*odd, *(circled if len(circled) <= 2 else ())]):
        if maze[cell].symbol != GOAL:
            yield EndMark((cell,), *BY_HUE.get(odd.get(cell, ""), UNNAMED))
    for cell in _cells(cells.names == START):
        if at := [cell] if cell in maze.filled else maze.beside(cell):
            yield EndMark(tuple(at), 2 * NAMED, MISNAMED)
    if len(goals := maze.holding(GOAL)) > 1 or goals == list(maze.filled)[:1]:
        yield from (EndMark((cell,), NAMED - 0.1, 0.0) for cell in goals if cells.names[cell] != START)
    count, drawings = cv2.connectedComponents((cells.drawn & ~filled).astype(np.uint8), connectivity=4)
    for number in range(1, count):
        drawing = (drawings == number).astype(np.uint8)
        touching = tuple(_cells((cv2.dilate(drawing, square(3)) > 0) & filled))
        beside = tuple(sorted({other for cell in _cells(drawing > 0) for other in maze.beside(cell)}))
        nearby = (touching, BESIDE_DRAWING), (beside, NEXT_TO_DRAWING)
        yield from (EndMark(near, weight, weight) for near, weight in nearby if near)
    lined = cells.cutouts.lined & filled & (cells.cutouts.lined.mean() < 0.1)
    for tip in np.reshape(tips, (-1, 2)):
        lined |= np.linalg.norm(cells.cutouts.centres - tip, axis=2) < min(pitches(cells.cutouts.centres)) / 2
    yield from (EndMark((cell,), *UNDER_A_LINE) for cell in _cells(lined) if cell in maze.rim)


def marks_without(
    picture: Pixels, cells: ReadCells, maze: SymbolMaze, prose: list[TextLine]
) -> Iterator[EndMark]:
    """Words and arrows that point to a cell, and drawings that stand by one. `prose` is the caption."""
    centres, page = cells.cutouts.centres, PageText(picture)
    rim = sorted(maze.rim)
    places, pitch = centres[tuple(np.array(rim).T)], min(pitches(centres))
    filled = centres[tuple(np.array(list(maze.filled)).T)]

    def may_be_label(box: TextBox) -> bool:
        """Outside the grid, or in small print at the edge of an outer cell."""
        away = np.linalg.norm(filled - box.centre, axis=1).min() / pitch
        is_tag = (
            away > 0.2 and box.length < pitch and np.linalg.norm(places - box.centre, axis=1).min() < pitch
        )
        return bool(1.3 < box.length / box.thickness < 9 and (is_tag or 0.62 < away < reach_of(centres) + 1))

    def nearest(points: Points, slack: float) -> tuple[Cell, ...]:
        away = np.linalg.norm(places[:, None] - points, axis=2).min(axis=1) / pitch
        return tuple(cell for cell, distance in zip(rim, away, strict=True) if distance <= away.min() + slack)

    lines = page.lines(may_be_label)
    printed = [box for box in page.boxes if box.length > 9 * box.thickness]
    printed += [line.box for line in lines if sum(map(str.isalnum, line.text)) > 1]
    figures = figures_round(picture, centres, list(maze.filled), printed)
    pointers = [(figure, *aim) for figure in figures if (aim := _aim(figure, rim, places, pitch))]
    yield from (EndMark((cell,), *weights) for _, cell, weights in pointers)
    for word in end_words([*lines, *(line for line in prose if len(line.text.split()) > 3)]):
        middle = np.array([word.line.box.centre])
        gaps = {cell: _gap(word, figure) / pitch for figure, cell, _ in pointers}
        by_arrow = tuple(sorted((cell for cell in gaps if gaps[cell] < 1), key=gaps.__getitem__)[:1])
        for named, share in (
            (by_arrow or nearest(middle, 0.9), 1.0),
            (by_arrow or nearest(middle, 0.2), 0.9),
        ):
            weights = np.multiply((NAMED, MISNAMED), share * min(1.0, word.strength / 0.85)).tolist()
            yield EndMark(named, *weights[:: 1 if word.role is Role.START else -1])
    drawings = [figure for figure in figures if figure.way is None and figure.size > 0.55 * pitch]
    share = min(1.0, USUAL_DRAWINGS / max(len(drawings), 1))
    for drawing in drawings if maze[max(maze.filled)].symbol != GOAL else ():
        within = (np.linalg.norm(centres[cells.drawn] - drawing.middle, axis=1) < pitch).any()
        if not within:
            yield EndMark(nearest(drawing.outline, 0.5), *[share * BESIDE_DRAWING] * 2)
            yield EndMark(nearest(drawing.middle[None], 0.12), *[share * NEXT_TO_DRAWING] * 2)


def _aim(
    figure: Figure, rim: list[Cell], places: Points, pitch: float
) -> tuple[Cell, tuple[float, float]] | None:
    """The cell that an arrow points into or out of."""
    if figure.way is None:
        return None
    offsets = (places - figure.middle) / pitch
    along = offsets @ figure.way
    aside = np.linalg.norm(offsets - along[:, None] * figure.way, axis=1)
    misses = np.where(aside < 0.55, np.abs(along) + aside, np.inf)
    if misses.min() > 1.8 + figure.size / pitch / 2:
        return None
    return rim[misses.argmin()], POINTED_INTO if along[misses.argmin()] > 0 else POINTED_OUT_OF


def _gap(word: EndWord, figure: Figure) -> float:
    outline = word.line.box.corners.astype(np.float32)
    return -float(cv2.pointPolygonTest(outline, figure.middle.tolist(), True)) - figure.size / 2


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    return [Cell(row, column) for row, column in np.argwhere(mask).tolist()]
