"""Writing a workbook: the mazes on a sheet named Task, and their answers on one named Solving."""

import io
import textwrap
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import pairwise

import numpy as np
from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.cell.cell import Cell as SheetCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.worksheet.properties import PageSetupProperties
from openpyxl.worksheet.worksheet import Worksheet

from mazelens.solver.errors import CannotWrite
from mazelens.solver.places import Cell, column_name
from mazelens.solver.symbols.grid import ARROWS
from mazelens.solver.typed.settings import format_settings
from mazelens.solver.walls.lattice import Direction, Lattice

from ...model.base import MazeData, SolutionData
from ...model.escape import EscapeData
from ...model.symbols import SymbolData
from ...model.walls import LatticeData, WallData
from ...reports.results import solution_lines
from ..text import stated_rules
from .adding import add_sheet
from .ranges import SHEET_COLUMNS

MOST_CELLS = 250_000
_GAP = 6  # rows between mazes, enough for them to be read apart
_WALL_CELL = (3.3, 20.0)  # a column's width in digits and a row's height in points, which make a square
_SYMBOL_CELL = (9.0, 50.0)
_LINE_LENGTH = 90  # characters, for the words beneath the mazes

_START, _GOAL, _ROUTE, _SOLID = (
    PatternFill("solid", fgColor=c) for c in ("FFFFFF00", "FFFF5050", "FFBDE0FE", "FF000000")
)
_SIDES = {
    "": Side(),
    "wall": Side("medium", color="FF000000"),
    "added": Side("mediumDashed", color="FFC000C0"),
    "grid": Side("thin", color="FFBBBBBB"),
}
_CENTRED = Alignment(horizontal="center", vertical="center", wrap_text=True)
_ARROW_FOR = {step: arrow for arrow, step in ARROWS.items()}


def write_workbook(mazes: Sequence[MazeData]) -> bytes:
    return _one_sheet("Task", mazes, [None] * len(mazes))


def write_answer(solutions: Sequence[SolutionData], source: bytes | None) -> bytes:
    """The user's own workbook, or else a new one, with a sheet more."""
    mazes = [solution.maze for solution in solutions]
    return add_sheet(source or write_workbook(mazes), _one_sheet("Solving", mazes, solutions), "Solving")


def _one_sheet(name: str, mazes: Sequence[MazeData], solutions: Sequence[SolutionData | None]) -> bytes:
    book = Workbook()
    book.worksheets[0].title = name
    book.worksheets[0].sheet_view.tabSelected = True
    _fill_sheet(book.worksheets[0], mazes, solutions)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill_sheet(
    sheet: Worksheet, mazes: Sequence[MazeData], solutions: Sequence[SolutionData | None]
) -> None:
    free_row = 0
    for maze, solution in zip(mazes, solutions, strict=True):
        if isinstance(maze, SymbolData):
            _draw_symbols(sheet, maze, free_row, solution)
        elif isinstance(maze, WallData):
            _draw_walls(sheet, maze.require_cells("it makes no workbook: write an .svg"), free_row, solution)
        else:
            raise CannotWrite("This kind of maze has no cells, so it makes no workbook: write an .svg.")
        free_row = sheet.max_row + _GAP
    width, height = _SYMBOL_CELL if any(isinstance(maze, SymbolData) for maze in mazes) else _WALL_CELL
    for column in range(sheet.max_column):
        sheet.column_dimensions[column_name(column)].width = width
    for row in range(sheet.min_row - 1 or 1, sheet.max_row + 1):
        sheet.row_dimensions[row].height = height
    lines = [
        line
        for solution in solutions
        if solution
        for line in (solution.maze.title, *solution_lines(solution))
        if line
    ]
    wrapped = [part for line in lines for part in textwrap.wrap(line, _LINE_LENGTH)]
    for row, line in enumerate(wrapped, sheet.max_row + 1):
        _write(sheet, Cell(row, 0), line).font = Font(name="Calibri", size=10)
    sheet.sheet_view.showGridLines = False
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)


def _at(sheet: Worksheet, cell: Cell) -> SheetCell:
    found = sheet.cell(cell.row + 1, cell.column + 1)
    assert isinstance(found, SheetCell), "no cells are merged"
    return found


def _write(sheet: Worksheet, cell: Cell, text: str) -> SheetCell:
    """Write text as text, whatever it begins with."""
    written = _at(sheet, cell)
    written.value = ILLEGAL_CHARACTERS_RE.sub("", text)
    written.data_type = "s"
    return written


@cache
def _border(bottom: str, right: str, left: str, top: str) -> Border:
    return Border(left=_SIDES[left], right=_SIDES[right], top=_SIDES[top], bottom=_SIDES[bottom])


def _draw_walls(sheet: Worksheet, maze: LatticeData, free_row: int, solution: SolutionData | None) -> None:
    # A maze from a picture begins at B2, where its outer walls show. One from a sheet keeps its cells.
    corner = Cell(free_row + 1, 1) if maze.pictured else maze.corner
    if maze.lattice.solid.size > MOST_CELLS or corner.column + maze.shape[1] >= SHEET_COLUMNS:
        raise CannotWrite(
            f"A workbook takes a maze of up to {MOST_CELLS:,} cells: write a .png or a .maze.json."
        )
    placed = replace(maze, corner=corner)
    for row in maze.hidden_rows:
        sheet.row_dimensions[row + 1].hidden = True
    for column in maze.hidden_columns:
        sheet.column_dimensions[column_name(column)].hidden = True
    added = set(solution.walled_cells or ()) if isinstance(solution, EscapeData) else set()
    walled = {frozenset(map(maze.in_lattice, pair)) for pair in added}
    lined = Lattice(*maze.lattice.lines(), maze.lattice.solid) if maze.lattice.is_of_blocks else maze.lattice
    walls = {way: lined.walls_towards(way) for way in Direction}
    for cell in map(Cell._make, np.ndindex(maze.shape)):
        beyond = (
            frozenset((cell, (cell.row + way.value[0], cell.column + way.value[1]))) for way in Direction
        )
        sides = (
            "wall" if walls[way][cell] else "added" if pair in walled else ""
            for way, pair in zip(Direction, beyond, strict=True)
        )
        drawn = _at(sheet, placed.on_sheet(cell))
        drawn.border = _border(*sides)
        if maze.lattice.solid[cell]:
            drawn.fill = _SOLID
    _draw_route(
        sheet,
        placed,
        [placed.on_sheet(maze.in_lattice(cell)) for cell in (solution and solution.cells) or ()],
    )


def _draw_route(sheet: Worksheet, maze: LatticeData, route: list[Cell]) -> None:
    for here, there in pairwise(route):
        step = int(np.sign(there.row - here.row)), int(np.sign(there.column - here.column))
        _write(sheet, here, _ARROW_FOR[step]).alignment = _CENTRED
    for cell in route:
        if min(cell) >= 0:
            _at(sheet, cell).fill = _ROUTE
    for end, fill in (*((goal, _GOAL) for goal in maze.goals), (maze.first, _START)):
        if end:
            _at(sheet, maze.on_sheet(end)).fill = fill
    for goal in maze.goals if maze.other_goals else ():  # several red cells could be anything
        _write(sheet, maze.on_sheet(goal), "G").alignment = _CENTRED


def _draw_symbols(sheet: Worksheet, maze: SymbolData, free_row: int, solution: SolutionData | None) -> None:
    grid = maze.puzzle.maze
    landings = defaultdict(list)
    for move, cell in enumerate((solution and solution.cells) or ()):
        landings[cell].append(str(move))
    for cell in grid.cells():
        moves = f"\n{', '.join(landings[cell])}" if cell in landings else ""
        drawn = _write(sheet, Cell(free_row + cell.row, cell.column), (str(grid[cell]) or ".") + moves)
        drawn.alignment, drawn.border = _CENTRED, _border(*["grid"] * 4)
        if cell in (grid.start, grid.goal) or cell in landings:
            drawn.fill = _START if cell == grid.start else _GOAL if cell == grid.goal else _ROUTE
    if not solution and (rules := stated_rules(maze)):
        _write(sheet, Cell(free_row + grid.rows + 1, 0), format_settings(rules=rules).strip())
