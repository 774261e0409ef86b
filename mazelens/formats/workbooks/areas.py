"""A sheet as it looks, cut into the areas that hold anything: their borders, fills and text, as arrays."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import Mask

from .conditions import NOT_CALCULATED, Unreadable
from .looks import PLAIN, WHITE, CellLook
from .ranges import SHEET_COLUMNS, SHEET_ROWS, CellRange
from .stored import MOST_CELLS, StoredSheet, too_large

Numbers = NDArray[np.intp]
Looks = NDArray[np.int32]
"""(rows, columns, the fields of a `CellLook`)."""

_WIDEST_GAP = 3  # empty rows or columns; more part one area from the next
_FILL = CellLook._fields.index("fill")


@dataclass(frozen=True, eq=False)
class SheetArea:
    """A stretch of a sheet, without its hidden rows and columns."""

    rows: Numbers
    """The sheet's number for each row, from 0."""
    columns: Numbers
    above: NDArray[np.uint8]
    """The weight of each border, whichever of its two cells stored it, laid out as in a `Lattice`."""
    beside: NDArray[np.uint8]
    fills: NDArray[np.int32]
    texts: dict[Cell, str]
    unread: Mask
    """Cells whose look hangs on a conditional format that is not worked out."""
    drawn_over: Mask
    """Cells beneath a shape."""

    def on_sheet(self, cell: Cell) -> Cell:
        return Cell(int(self.rows[cell.row]), int(self.columns[cell.column]))


def areas_of(sheet: StoredSheet) -> list[SheetArea]:
    cells = _with_merged_fills(sheet)
    rows = np.setdiff1d(np.arange(min(SHEET_ROWS, cells[:, 0].max(initial=0) + 99) + 1), sheet.hidden_rows)
    columns = np.setdiff1d(np.arange(SHEET_COLUMNS + 1), sheet.hidden_columns)
    cells = cells[np.isin(cells[:, 0], rows) & np.isin(cells[:, 1], columns)]
    cells[:, 0], cells[:, 1] = rows.searchsorted(cells[:, 0]), columns.searchsorted(cells[:, 1])
    parts = [part for band in _split(cells, 0) for part in _split(band, 1)]
    if sum(np.prod(np.ptp(part[:, :2], axis=0) + 1, dtype=np.int64) for part in parts) > 2 * MOST_CELLS:
        raise too_large()
    return [_area(sheet, part, rows, columns) for part in parts if len(part) > 1]


def _with_merged_fills(sheet: StoredSheet) -> NDArray[np.int32]:
    """The stored cells, after one for each cell of a filled merge, which thus joins what it touches."""
    corners = {(merge.top, merge.left) for merge in sheet.merged}
    stored = sheet.cells[sheet.cells[:, -1] != WHITE].tolist() if corners else []
    fills = {(row, column): look[_FILL] for row, column, *look in stored if (row, column) in corners}
    filled = [merge for merge in sheet.merged if merge[:2] in fills]
    if sum(merge.size for merge in filled) > MOST_CELLS:
        raise too_large()
    covered = [
        (row, column, 0, 0, 0, 0, fills[merge.top, merge.left])
        for merge in filled
        for row, column in product(range(merge.top, merge.bottom), range(merge.left, merge.right))
    ]
    return np.vstack([np.array(covered, np.int32).reshape(-1, sheet.cells.shape[1]), sheet.cells])


def _split(cells: NDArray[np.int32], axis: int) -> list[NDArray[np.int32]]:
    cells = cells[cells[:, axis].argsort(kind="stable")]
    parts = np.split(cells, np.flatnonzero(np.diff(cells[:, axis]) > _WIDEST_GAP + 1) + 1)
    return [part for part in parts if len(part)]


def _area(sheet: StoredSheet, cells: NDArray[np.int32], rows: Numbers, columns: Numbers) -> SheetArea:
    # A cell's worth of margin takes in the far side of a border that is stored outside the maze.
    corner, end = (cells[:, :2].min(axis=0) - 1).clip(0), cells[:, :2].max(axis=0) + 2
    rows, columns = rows[corner[0] : end[0]], columns[corner[1] : end[1]]
    places = cells[:, :2] - corner
    on_sheet = list(map(Cell, rows[places[:, 0]].tolist(), columns[places[:, 1]].tolist()))
    values = {
        Cell(*at): sheet.values[cell]
        for at, cell in zip(places.tolist(), on_sheet, strict=True)
        if cell in sheet.values
    }
    styled = (cells[:, 2:] != PLAIN).any(axis=1) | np.array([cell not in sheet.values for cell in on_sheet])
    looks = _inherited(sheet, rows, columns, places[styled] if styled.any() else places)
    looks[places[:, 0], places[:, 1]] = cells[:, 2:]
    unread = _apply_conditions(sheet, looks, rows, columns)
    for merge in sheet.merged:
        _merge(looks[_within(merge, rows, columns)])
    drawn_over = np.zeros_like(unread)
    for shape in sheet.shapes:
        drawn_over[_within(shape, rows, columns)] = True
    top, bottom, left, right = (looks[..., side].astype(np.uint8) for side in range(_FILL))
    above = np.maximum(np.pad(top, ((0, 1), (0, 0))), np.pad(bottom, ((1, 0), (0, 0))))
    beside = np.maximum(np.pad(left, ((0, 0), (0, 1))), np.pad(right, ((0, 0), (1, 0))))
    texts = {cell: "=?" if value is NOT_CALCULATED else str(value).strip() for cell, value in values.items()}
    return SheetArea(rows, columns, above, beside, looks[..., _FILL], texts, unread, drawn_over)


def _within(cells: CellRange, rows: Numbers, columns: Numbers) -> tuple[slice, slice]:
    return slice(*rows.searchsorted([cells.top, cells.bottom])), slice(
        *columns.searchsorted([cells.left, cells.right])
    )


def _inherited(sheet: StoredSheet, rows: Numbers, columns: Numbers, styled: NDArray[np.int32]) -> Looks:
    """The looks of whole rows and columns. A lone one stops with the styled cells, so as not to jut out."""
    looks = np.empty((len(rows), len(columns), len(PLAIN)), np.int32)
    looks[:] = [sheet.column_looks.get(column, PLAIN) for column in columns.tolist()]
    for index, row in enumerate(rows.tolist()):
        if row in sheet.row_looks:
            looks[index] = sheet.row_looks[row]
    shows = (looks != PLAIN).any(axis=2)
    (top, left), (bottom, right) = styled.min(axis=0), styled.max(axis=0) + 1
    for lines, inside, across in (
        (looks, (top, bottom), shows[:, left:right]),
        (looks.swapaxes(0, 1), (left, right), shows[top:bottom].T),
    ):
        juts = across.mean(axis=1) <= 0.5
        juts[slice(*inside)] = False
        lines[juts] = PLAIN
    return looks


def _apply_conditions(sheet: StoredSheet, looks: Looks, rows: Numbers, columns: Numbers) -> Mask:
    """Change the looks, and give the cells for which that could not be done."""
    unread, filled, stopped = (np.zeros(looks.shape[:2], bool) for _ in range(3))
    for condition in sheet.conditions:
        for cells in condition.ranges:
            down, across = _within(cells, rows, columns)
            for at in product(range(down.start, down.stop), range(across.start, across.stop)):
                if stopped[at] or unread[at]:
                    continue
                cell, unread[at] = Cell(int(rows[at[0]]), int(columns[at[1]])), True
                with suppress(Unreadable):
                    if condition.applies(cell):
                        if not filled[at] and (fill := condition.fill_at(cell)) is not None:
                            looks[at][_FILL], filled[at] = fill, True
                        for side, weight in enumerate(condition.weights):
                            looks[at][side] = weight or looks[at][side]
                        stopped[at] = condition.stops_others
                    unread[at] = False
    return unread


def _merge(looks: Looks) -> None:
    """Merged cells show the first one's fill, and no border between them."""
    if looks.size:
        looks[..., _FILL] = looks[0, 0, _FILL]
        looks[1:, :, 0] = looks[:-1, :, 1] = looks[:, 1:, 2] = looks[:, :-1, 3] = 0
