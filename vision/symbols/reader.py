"""Reading the grids that were found: the stages, in order."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.symbols.grid import EMPTY
from mazelens.solver.symbols.inference import Clues

from ..readings import Pixels, ShowStage
from ..text.captions import read_clues
from ..text.tesseract import read_text, tesseract_available
from .assembling import assemble, picture_key
from .cells import ReadCells, read_cells
from .cutouts import cut_out
from .finding import Grid
from .reading import GridPlacement, SymbolReading
from .sheet import cell_shape, flatten, pitches, widened
from .spots import Floats, Grey
from .surroundings import look_around

MOST_VIEWS = 3
LEAST_ROOM = 0.15
"""In cells, from the middle of an outer one to the picture's edge."""
NO_TESSERACT = (
    "With Tesseract installed, mazelens would also read the caption's rule and check doubtful cells."
)


def read_grids(
    picture: Pixels, grids: list[Grid], show: ShowStage | None, *, words: bool
) -> list[SymbolReading]:
    found: list[ReadCells] = []
    everywhere = grids
    while grids:
        views = [grid for grid in grids if grid.overlaps(grids[0])]
        if cells := _best_view(picture, views, everywhere):
            found.append(cells)
        grids = [grid for grid in grids if grid not in (views if cells else views[:MOST_VIEWS])]
    return [_reading(picture, cells, found, show, words) for cells in _in_reading_order(found)]


def _best_view(picture: Pixels, views: Sequence[Grid], everywhere: Sequence[Grid]) -> ReadCells | None:
    best = None
    for view in views[:MOST_VIEWS]:
        if best is not None and _adds_nothing(view, best):
            continue
        cells = read_cells(cut_out(picture, view.centres), partial(_page_turn, picture, view, everywhere))
        if cells is not None and (best is None or cells.worth > best.worth):
            best = cells
    return best


def _page_turn(picture: Pixels, view: Grid, everywhere: Sequence[Grid]) -> int | None:
    neighbours = [grid.centres for grid in everywhere if not grid.overlaps(view)]
    return look_around(picture, view.centres, neighbours).quarters_to_upright()


def _adds_nothing(view: Grid, best: ReadCells) -> bool:
    inked = best.cutouts.inked
    return view.centres[..., 0].size <= inked.size and best.worth >= (best.names != EMPTY).sum()


def _in_reading_order(found: list[ReadCells]) -> list[ReadCells]:
    """By rows of grids: one whose middle lies above another's foot shares its row."""
    if not found:
        return []
    # Down and right are those of the page, which may lie on its side.
    axes = [np.diff(found[0].cutouts.centres, axis=axis).mean(axis=(0, 1)) for axis in (0, 1)]
    places = {cells: cells.cutouts.centres @ np.linalg.inv(axes) for cells in found}
    rest, ordered = sorted(found, key=lambda cells: places[cells][..., 0].min()), []
    while rest:
        foot = places[rest[0]][..., 0].max()
        row = [cells for cells in rest if places[cells][..., 0].mean() <= foot]
        ordered += sorted(row, key=lambda cells: places[cells][..., 1].mean())
        rest = [cells for cells in rest if cells not in row]
    return ordered


def _warnings(picture: Pixels, cells: ReadCells) -> tuple[Doubt, ...]:
    centres = cells.cutouts.centres
    room = np.minimum(centres, picture.shape[1::-1] - centres).min() / min(pitches(centres))
    if room < LEAST_ROOM:
        return (Doubt(DoubtKind.CUT_OFF),)
    return (Doubt(DoubtKind.ROW_LEFT_OUT),) if cells.clipped else ()


def _reading(
    picture: Pixels, cells: ReadCells, everyone: list[ReadCells], show: ShowStage | None, words: bool
) -> SymbolReading:
    centres, clues = cells.cutouts.centres.copy(), Clues()
    neighbours = [other.cutouts.centres for other in everyone if other is not cells]
    with_words = words and tesseract_available()
    puzzle = assemble(cells.with_second_opinion() if with_words else cells)
    caption = look_around(picture, centres, neighbours).page() if with_words else None
    if caption is not None:
        clues = read_clues(read_text(caption), puzzle.maze)
    if show:
        show("grid", flatten(picture, widened(centres), cell_shape(centres, 48)))
        show("glyphs", _in_colour(255 - 255 * np.hstack(list(np.hstack(list(cells.cutouts.glyphs))))))
        if caption is not None:
            show("caption", _in_colour(caption))
    notes = (NO_TESSERACT,) if words and not with_words else ()
    puzzle = replace(puzzle, clues=clues, warnings=_warnings(picture, cells))
    return SymbolReading(puzzle, GridPlacement(centres), picture_key(cells), notes)


def _in_colour(grey: Grey | Floats) -> Pixels:
    return np.asarray(cv2.cvtColor(grey.astype(np.uint8), cv2.COLOR_GRAY2RGB), np.uint8)
