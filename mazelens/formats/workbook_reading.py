"""Reading mazes from .xlsx and .xlsm: which sheet, and where the ends are."""

import colorsys
import math
from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.errors import BadInput, NoMazeFound
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import Kind
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.text import parse_grid
from mazelens.solver.walls.lattice import Lattice

from ..model.base import MazeData
from ..model.symbols import SymbolData
from ..model.walls import LatticeData
from .sheet_walls import Find, mazes_in, walls_round
from .sheets import WHITE, Block, Sheet, channels, has_conditional_formats, is_task, read_sheets

_START_WORDS = {"s", "start", "in", "entrance", "entry"}
_GOAL_WORDS = {"g", "goal", "e", "end", "f", "finish", "exit", "out"}
_HUES = (
    ("red", 15),
    ("", 42),
    ("yellow", 70),
    ("green", 170),
    ("", 340),
    ("red", 360),
)  # up to so many degrees
_LEAST_SATURATION = 0.15


class _Ends(NamedTuple):
    start: Cell | None
    goal: Cell | None
    guessed: bool = False


def read_workbook(data: bytes) -> list[MazeData]:
    """The mazes of the sheet named Task, else of the first sheet that holds any."""
    fallback = None
    for sheet in read_sheets(data):
        if mazes := _wall_mazes(sheet):
            return mazes
        if sheet.blocks and (grid := _grid(sheet)) and not has_conditional_formats(data):
            if is_task(sheet.name):
                return [grid]
            if grid.puzzle.maze.kind is not Kind.NUMBER:  # any table of numbers would pass for a maze
                fallback = fallback or grid
    if fallback:
        return [fallback]
    if has_conditional_formats(data):
        raise BadInput(
            "The walls seem to be conditional formats, which are not read: draw them as borders or fills."
        )
    raise NoMazeFound(
        "No maze found in the workbook: draw its walls as cell borders and fill the start yellow."
    )


def _wall_mazes(sheet: Sheet) -> list[MazeData]:
    finds = [(block, find) for block in sheet.blocks for find in mazes_in(block)]
    yellow = [(block, cell) for block in sheet.blocks for cell in _coloured(block, "yellow")]
    if len(yellow) == 1:
        block, start = yellow[0]
        started = [(where, find) for where, find in finds if where is block and find.box.holds(start)]
        if not started and (is_task(sheet.name) or not finds) and (find := walls_round(block, start)):
            started = [(block, find)]
        finds = started if started and is_task(sheet.name) and len(finds) < 2 else finds or started
    notes = () if is_task(sheet.name) else (f"Read from the sheet {sheet.name!r}.",)
    return [replace(_maze(block, find), notes=notes) for block, find in finds]


def _maze(block: Block, find: Find) -> LatticeData:
    box, lattice = find
    corner = Cell(block.corner.row + box.top, block.corner.column + box.left)
    ends = _ends(block, find)
    if ends.goal and lattice.solid.any() and len(lattice.openings()) and not _is_walled(lattice):
        lattice = _fenced(lattice)
    maze = LatticeData.unplaced(lattice, ends.start, ends.goal, corner)
    if not (ends.guessed and ends.start and ends.goal):
        return maze
    names = maze.on_sheet(ends.start).name, maze.on_sheet(ends.goal).name
    doubt = Doubt(DoubtKind.ENDS_GUESSED, maze.start, maze.corridor, details=names)
    return replace(maze, flagged=(doubt,))


def _is_walled(lattice: Lattice) -> bool:
    return sum(map(len, lattice.openings())) <= max(lattice.shape)


def _fenced(lattice: Lattice) -> Lattice:
    """A field of filled cells with no outer wall ends at its edge."""
    above, beside = lattice.above.copy(), lattice.beside.copy()
    above[[0, -1]] = beside[:, [0, -1]] = True
    return Lattice(above, beside, lattice.solid)


def _ends(block: Block, find: Find) -> _Ends:
    marks, openings = _marks(block, find), find.lattice.openings()

    def lone(*kinds: str) -> Cell | None:
        return next((marks[kind][0] for kind in kinds if len(marks.get(kind, ())) == 1), None)

    singles = sorted({cells[0] for cells in marks.values() if len(cells) == 1})
    start, goal = lone("yellow", "start", "green"), lone("goal", "red")
    doors = [gap[len(gap) // 2] for gap in openings if goal not in gap and start not in gap]
    if start and (goal or (start == lone("yellow") and openings and not find.lattice.solid.any())):
        return _Ends(start, goal)
    if start:
        if len(openings) == 2 and len(doors) == 1:  # the start marks one gap, so the other is the goal
            return _Ends(start, doors[0])
        others = [cell for cell in singles if cell != start]
        return (
            _Ends(start, others[0], guessed=True) if len(others) == 1 and not openings else _Ends(start, None)
        )
    if "yellow" in marks and not find.lattice.solid.any():  # several starts, by the main convention
        return _Ends(None, goal)
    pairs = [cells for kind, cells in marks.items() if len(cells) == 2 and kind not in ("yellow", "sign")]
    if len(pairs) == 1 and not singles and math.dist(pairs[0][0], pairs[0][1]) > 1:
        return _Ends(pairs[0][0], pairs[0][1])
    if goal and len(doors) == 1:
        return _Ends(doors[0], goal)
    if len(doors) == 2 and not goal and _is_walled(find.lattice):
        return _Ends(doors[0], doors[1])
    if len(singles) == 2:
        first, last = singles if singles[0] != goal else singles[::-1]
        return _Ends(first, last, guessed=True)
    return _Ends(None, goal)


def _marks(block: Block, find: Find) -> dict[str, list[Cell]]:
    """The floor cells that stand out, by their word, their hue or their very colour."""
    box, floor = find.box, ~find.lattice.solid
    marks: dict[str, list[Cell]] = defaultdict(list)
    fills = block.fills[box.cells]
    colours, counts = np.unique(fills[floor], return_counts=True)
    for colour in colours[(colours != WHITE) & ((counts == 1) | (counts < floor.sum() / 2))].tolist():
        marks[_hue(colour) or f"{colour:06x}"] += map(
            Cell._make, np.argwhere(floor & (fills == colour)).tolist()
        )
    for place, text in block.texts.items():
        cell = Cell(place.row - box.top, place.column - box.left)
        if box.holds(place) and floor[cell] and not any(character.isdigit() for character in text):
            word = text.lower()
            marks["start" if word in _START_WORDS else "goal" if word in _GOAL_WORDS else "sign"].append(cell)
    return {kind: sorted(cells) for kind, cells in marks.items()}


def _hue(colour: int) -> str:
    hue, saturation, _ = colorsys.rgb_to_hsv(*channels(colour).tolist())
    return next(name for name, last in _HUES if 360 * hue <= last) if saturation >= _LEAST_SATURATION else ""


def _coloured(block: Block, hue: str) -> list[Cell]:
    colours = [colour for colour in np.unique(block.fills).tolist() if _hue(colour) == hue]
    return list(map(Cell._make, np.argwhere(np.isin(block.fills, colours)).tolist()))


def _grid(sheet: Sheet) -> SymbolData | None:
    """A sheet of symbols, one to a cell."""
    block = max(sheet.blocks, key=lambda block: len(block.texts))
    if not block.texts:
        return None
    (top, left), (bottom, right) = np.min(list(block.texts), axis=0), np.max(list(block.texts), axis=0) + 1
    rows = (
        [block.texts.get(Cell(row, column), "") for column in range(left, right)]
        for row in range(top, bottom)
    )
    try:
        maze = parse_grid("\n".join("\t".join(row) for row in rows))
    except BadInput:
        return None
    if min(maze.rows, maze.columns) < 2:
        return None
    puzzle = SymbolPuzzle(maze)
    if (maze.rows, maze.columns) == (bottom - top, right - left):
        marked = (
            [Cell(int(c.row - top), int(c.column - left)) for c in _coloured(block, hue)]
            for hue in ("yellow", "red")
        )
        start, goal = (cells[0] if len(cells) == 1 and cells[0] in maze.filled else None for cells in marked)
        puzzle = puzzle.corrected(start=start, goal=goal)
    return SymbolData.unplaced(puzzle)
