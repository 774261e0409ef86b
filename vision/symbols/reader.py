"""Reading the grids that were found: the stages, in order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.symbols.grid import EMPTY

from ..readings import Pixels, ShowStage
from ..text.captions import named_corners, read_clues
from ..text.page import PageText
from ..text.prose import as_text, lines_round, turns_of
from .accents import with_accents
from .cell_labels import with_end_words, without_tags
from .cell_readers import read_cells
from .cells import ReadCells
from .cutouts import cut_out
from .extent import goes_on, leaves_out, runs_off
from .flattening import cell_corners, cell_shape, flatten, widened
from .grids import Grid
from .headings import without_headings
from .inner_marks import marks_within, under_line
from .outer_marks import marks_without
from .pen_lines import clearest_channel
from .reading import GridPlacement, SymbolReading
from .spots import Floats, Grey
from .tiles import assemble, picture_key

MOST_VIEWS = 3
SCRAPS = 2.5
"""A reading with no more further cells than this may only have taken scraps of a drawing for symbols."""
PART_OF_A_GRID = 0.7
"""What is left of a view's worth if it leaves a row out."""


def read_grids(
    picture: Pixels, grids: list[Grid], links: ArrayLike, show: ShowStage | None
) -> list[SymbolReading]:
    """`links` are the pairs of points that a drawn route joined, before it was rubbed out."""
    found: list[ReadCells] = []
    everywhere = grids
    while grids:
        views = [grid for grid in grids if grid.overlaps(grids[0])]
        if cells := _best_view(picture, views, everywhere):
            found.append(cells)
        grids = [grid for grid in grids if grid not in (views if cells else views[:MOST_VIEWS])]
    return [_reading(picture, cells, found, links, show) for cells in _in_reading_order(found)]


def _best_view(picture: Pixels, views: Sequence[Grid], everywhere: Sequence[Grid]) -> ReadCells | None:
    def read(view: Grid, channel: int | None = None) -> ReadCells | None:
        cutouts = cut_out(picture, view.centres, channel)
        if view.outline is not None:
            cutouts = replace(
                cutouts, inked=cutouts.inked & view.outline, intruded=np.zeros_like(view.outline)
            )
        return read_cells(cutouts, partial(_page_turn, picture, view, everywhere))

    best, chosen, most, is_part = None, views[0], 0.0, False
    for view in views[:MOST_VIEWS]:
        if best is not None and not is_part and _adds_nothing(view, best):
            continue
        if (cells := read(view)) is not None:
            short = goes_on(picture, cells.cutouts.centres)
            worth = cells.worth * (PART_OF_A_GRID if short else 1)
            if best is None or worth > most + SCRAPS:
                best, chosen, most, is_part = cells, view, worth, short
    if best is None or best.colours or best.worth >= chosen.centres[..., 0].size - SCRAPS:
        return best
    # An answer drawn in colour may be what spoils the other cells.
    channel = clearest_channel(picture, chosen.centres)
    clearer = None if channel is None else read(chosen, channel)
    return clearer if clearer and not clearer.holds_pictures and clearer.worth > best.worth + SCRAPS else best


def _page_turn(picture: Pixels, view: Grid, everywhere: Sequence[Grid]) -> int | None:
    neighbours = [grid.centres for grid in everywhere if not grid.overlaps(view)]
    return turns_of(lines_round(PageText(picture), cell_corners(view.centres), neighbours))


def _adds_nothing(view: Grid, best: ReadCells) -> bool:
    legible = (best.legibility > 0.5)[best.names != EMPTY].mean()
    alike = view.centres.shape[:2] in (best.names.shape, best.names.shape[::-1])
    return bool(
        legible >= 0.9
        and (alike or (view.centres[..., 0].size <= best.names.size and not best.holds_pictures))
    )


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


def _warnings(picture: Pixels, cells: ReadCells, page: PageText, links: ArrayLike) -> Iterator[Doubt]:
    if runs_off(picture, cells.cutouts.centres):
        yield Doubt(DoubtKind.CUT_OFF)
    elif cells.clipped or leaves_out(cells.cutouts.centres, links) or goes_on(picture, cells.cutouts.centres):
        yield Doubt(DoubtKind.ROW_LEFT_OUT)
    if page.failure:
        yield Doubt(DoubtKind.CAPTION_UNREAD, details=(page.failure,))


def _reading(
    picture: Pixels, cells: ReadCells, everyone: list[ReadCells], links: ArrayLike, show: ShowStage | None
) -> SymbolReading:
    neighbours = [other.cutouts.centres for other in everyone if other is not cells]
    if (clean := without_tags(picture, cells)) is not None:
        cells = read_cells(cut_out(clean, cells.cutouts.centres), ask_page=lambda: 0) or cells
    whole, cells = cells, with_end_words(picture, with_accents(without_headings(cells).with_second_opinion()))
    centres, page = cells.cutouts.centres.copy(), PageText(picture)
    puzzle = assemble(cells)
    maze = puzzle.maze
    prose = lines_round(page, cell_corners(centres), neighbours)
    caption = as_text(prose)
    clues = read_clues(caption, maze, both_cases=bool(cells.script and cells.script.case == "both"))
    drawn = under_line(centres, maze, links)
    marks = (
        *named_corners(caption, maze),
        *marks_within(cells, maze, drawn),
        *marks_without(picture, cells, maze, prose),
    )
    if show:
        show("grid", flatten(picture, widened(centres), cell_shape(centres, 48)))
        show("glyphs", _in_colour(255 - 255 * np.hstack(list(np.hstack(list(cells.cutouts.glyphs))))))
    warnings = tuple(_warnings(picture, whole, page, links))
    puzzle = replace(puzzle, clues=clues, marks=marks, drawn=frozenset(drawn), warnings=warnings)
    return SymbolReading(puzzle, GridPlacement(centres), picture_key(cells))


def _in_colour(grey: Grey | Floats) -> Pixels:
    return np.asarray(cv2.cvtColor(grey.astype(np.uint8), cv2.COLOR_GRAY2RGB), np.uint8)
