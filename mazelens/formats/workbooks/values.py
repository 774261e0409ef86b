"""Mazes that are typed into the cells of a sheet: walls as 1 or x, or a grid of symbols."""

from dataclasses import replace

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.symbols.text import grid_of, is_tile
from mazelens.solver.text_lines import Line
from mazelens.solver.typed.blocks import are_blocks, parse_blocks
from mazelens.solver.typed.layout import GOAL_MARKS, START_MARKS
from mazelens.solver.typed.mazes import TypedGrid, TypedWalls
from mazelens.solver.typed.rows import rows_of_cells
from mazelens.solver.typed.settings import Settings, take_settings
from mazelens.solver.typed.walls import with_ends

from .areas import Area
from .ends import coloured
from .ranges import CellRange

_CELL_WORDS = (*START_MARKS, *GOAL_MARKS, "true", "false")


def typed_range(area: Area) -> CellRange | None:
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
    if len(rows) < 2 or len(columns) < 2:
        return None
    return CellRange(int(rows[0]), int(columns[0]), int(rows[-1]) + 1, int(columns[-1]) + 1)


def typed_walls(area: Area, cells: CellRange, given: Settings) -> tuple[TypedWalls, CellRange] | None:
    """Blocks, and the cells that they take once any headings are left out."""
    down, across = (
        numbers[part].tolist() for numbers, part in zip((area.rows, area.columns), cells.cells, strict=True)
    )
    rows = rows_of_cells(_texts(area, cells), [row + 1 for row in down], across)
    if given.rules or not are_blocks(rows):
        return None
    cells = cells._replace(top=cells.bottom - len(rows.cells), left=cells.right - len(rows.cells[0]))
    places = (
        Cell(down.index(end.row) + len(rows.cells) - len(down), rows.column_numbers.index(end.column))
        if end and end.row + 1 in rows.line_numbers and end.column in rows.column_numbers
        else marked
        for end, marked in zip((given.start, given.goal), _coloured_ends(area, cells), strict=True)
    )
    settings = Settings(next(places), next(places))
    blocks = parse_blocks(rows, settings)
    return with_ends(blocks.layout, settings, blocks.doubts, blocks.notes), cells


def typed_grid(area: Area, cells: CellRange) -> TypedGrid:
    texts = _texts(area, cells)
    numbers = (area.rows[cells.top : cells.bottom] + 1).tolist()
    lines = [
        Line(number, "\t".join(text or "." for text in row))
        for number, row in zip(numbers, texts, strict=True)
    ]
    others = [
        Line(area.on_sheet(cell).row + 1, text) for cell, text in area.texts.items() if not cells.holds(cell)
    ]
    settings = take_settings(others, Settings())[1]
    maze = grid_of(lines, surely_symbols=True)
    start, goal = (end if end in maze.filled else None for end in _coloured_ends(area, cells))
    return TypedGrid(replace(maze, start=start, goal=goal), settings.rules)


def _texts(area: Area, cells: CellRange) -> list[list[str]]:
    return [
        [area.texts.get(Cell(row, column), "") for column in range(cells.left, cells.right)]
        for row in range(cells.top, cells.bottom)
    ]


def _coloured_ends(area: Area, cells: CellRange) -> list[Cell | None]:
    def lone(*hues: str) -> Cell | None:
        found = ([cell for cell in coloured(area, hue) if cells.holds(cell)] for hue in hues)
        cell = next((each[0] for each in found if len(each) == 1), None)
        return cell and Cell(cell.row - cells.top, cell.column - cells.left)

    return [lone("yellow", "green"), lone("red")]
