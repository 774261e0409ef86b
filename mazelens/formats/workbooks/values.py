"""Mazes that are typed into the cells of a sheet: walls as 1 or x, or a grid of symbols."""

from dataclasses import replace

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.symbols.text import grid_of, is_tile
from mazelens.solver.text_lines import NumberedLine
from mazelens.solver.typed.blocks import are_blocks, parse_blocks
from mazelens.solver.typed.cutting import rows_of_cells
from mazelens.solver.typed.marked_walls import GOAL_MARKS, START_MARKS
from mazelens.solver.typed.mazes import TypedGrid, TypedWalls
from mazelens.solver.typed.settings import Settings, take_settings
from mazelens.solver.typed.walls import with_ends

from .areas import SheetArea
from .ends import coloured
from .ranges import CellRange

_CELL_WORDS = (*START_MARKS, *GOAL_MARKS, "true", "false")
_LEGEND = 0.1  # at most so many symbols for each of the maze's lie beyond an empty column
_FULL = 0.8  # of the cells hold a value, so an empty row only parts the others


def typed_range(area: SheetArea) -> CellRange | None:
    """The cells that hold a symbol each, without the titles and labels round them."""
    short = {
        text
        for text in set(area.texts.values())
        if len(text) < 3 or text.lower() in _CELL_WORDS or is_tile(text)
    }
    symbols, words = np.zeros(area.fills.shape, bool), np.zeros(area.fills.shape, bool)
    for cell, text in area.texts.items():
        (symbols if text in short else words)[cell] = True
    rows = np.flatnonzero(symbols.sum(axis=1) > words.sum(axis=1))
    columns = np.flatnonzero(symbols[rows].any(axis=0))
    runs = np.split(columns, np.flatnonzero(np.diff(columns) > 1) + 1)
    main = max(runs, key=lambda run: symbols[:, run].sum())
    if symbols[rows][:, np.setdiff1d(columns, main)].sum() < _LEGEND * symbols[rows][:, main].sum():
        columns = main
    if len(rows) < 2 or len(columns) < 2:
        return None
    return CellRange(int(rows[0]), int(columns[0]), int(rows[-1]) + 1, int(columns[-1]) + 1)


def typed_walls(
    area: SheetArea, cells: CellRange, given: Settings
) -> tuple[TypedWalls, list[int], list[int]] | None:
    """Blocks, and the sheet's rows and columns that they take once headings are left out."""
    texts = _texts(area, cells)
    if _FULL * sum(map(len, filter(any, texts.values()))) <= sum(
        sum(map(bool, row)) for row in texts.values()
    ):
        texts = {number: row for number, row in texts.items() if any(row)}
    rows = rows_of_cells(list(texts.values()), [row + 1 for row in texts], _columns(area, cells))
    if given.rules or not are_blocks(rows):
        return None
    down, across = [number - 1 for number in rows.line_numbers], rows.column_numbers
    start, goal = _coloured_ends(area, cells)
    settings = Settings(_among(given.start or start, down, across), _among(given.goal or goal, down, across))
    blocks = parse_blocks(rows, settings)
    return with_ends(blocks.walls, settings, blocks.doubts, blocks.notes), down, across


def typed_grid(area: SheetArea, cells: CellRange) -> TypedGrid:
    texts = {number: row for number, row in _texts(area, cells).items() if any(row)}
    lines = [
        NumberedLine(number + 1, "\t".join(text or "." for text in row)) for number, row in texts.items()
    ]
    others = [
        NumberedLine(area.on_sheet(cell).row + 1, text)
        for cell, text in area.texts.items()
        if not cells.holds(cell)
    ]
    settings = take_settings(others, Settings())[1]
    maze = grid_of(lines, surely_symbols=True)
    ends = (_among(end, list(texts), _columns(area, cells)) for end in _coloured_ends(area, cells))
    start, goal = (end if end in maze.filled else None for end in ends)
    return TypedGrid(replace(maze, start=start, goal=goal), settings.rules)


def _texts(area: SheetArea, cells: CellRange) -> dict[int, list[str]]:
    """Each row under its number on the sheet."""
    return {
        int(area.rows[row]): [
            area.texts.get(Cell(row, column), "") for column in range(cells.left, cells.right)
        ]
        for row in range(cells.top, cells.bottom)
    }


def _columns(area: SheetArea, cells: CellRange) -> list[int]:
    return list(area.columns[cells.left : cells.right].tolist())


def _among(cell: Cell | None, rows: list[int], columns: list[int]) -> Cell | None:
    """A cell of the sheet, counted among some of its rows and columns."""
    if cell and cell.row in rows and cell.column in columns:
        return Cell(rows.index(cell.row), columns.index(cell.column))
    return None


def _coloured_ends(area: SheetArea, cells: CellRange) -> list[Cell | None]:
    def lone(*hues: str) -> Cell | None:
        found = ([cell for cell in coloured(area, hue) if cells.holds(cell)] for hue in hues)
        cell = next((each[0] for each in found if len(each) == 1), None)
        return cell and area.on_sheet(cell)

    return [lone("yellow", "green"), lone("red")]
