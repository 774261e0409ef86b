"""What marks an end within a grid: odd cells, labels, drawings and a drawn line."""

from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazelens.solver.geometry import Point, Points
from mazelens.solver.places import Cell
from mazelens.solver.symbols.clues import EndMark
from mazelens.solver.symbols.grid import GOAL, SymbolMaze

from .cells import ReadCells
from .mark_weights import (
    BESIDE_DRAWING,
    BY_HUE,
    MAY_BE_START,
    MISNAMED,
    NAMED,
    NEXT_TO_DRAWING,
    TAGGED,
    UNDER_A_LINE,
    UNNAMED,
)
from .odd_cells import odd_ones_out, tagged_cells
from .reading import GridPlacement
from .scripts import START
from .spots import square


def under_line(centres: Points, maze: SymbolMaze, links: ArrayLike) -> Counter[Cell]:
    """The filled cells that a drawn line passes, each with the number of its `links` that end there."""
    reached = (GridPlacement(centres).to_cell(Point(*point)) for point in np.reshape(links, (-1, 2)))
    return Counter(cell for cell in reached if cell and cell in maze.filled)


def marks_within(cells: ReadCells, maze: SymbolMaze, drawn: Counter[Cell]) -> Iterator[EndMark]:
    """`drawn` comes from `under_line`."""
    filled = np.array([[bool(tile.symbol) for tile in row] for row in maze.tiles])
    yield from _standing_out(cells, maze, filled)
    yield from _holding_marks(cells, maze)
    yield from _beside_drawn_cells(cells.drawn & ~filled, maze, filled)
    lined = cells.cutouts.lined & filled & (cells.cutouts.lined.mean() < 0.1)  # else it is a ruling
    # A line of jumps doubles back, and has a tip wherever it does.
    if len(tips := [cell for cell in drawn if drawn[cell] == 1]) > 2:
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


def _cells(mask: NDArray[np.bool_]) -> list[Cell]:
    return [Cell(row, column) for row, column in np.argwhere(mask).tolist()]
