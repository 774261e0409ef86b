"""Reading mazes from .xlsx and .xlsm: which sheet holds them, and what is left in doubt."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.errors import BadInput, NoMazeFound
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import Kind
from mazelens.solver.typed.ends import CellEnds
from mazelens.solver.typed.marked_walls import MarkedWalls, cells_of
from mazelens.solver.typed.mazes import TypedWalls
from mazelens.solver.typed.settings import Settings
from mazelens.solver.walls.distances import nearest_of, on_shortest_routes
from mazelens.solver.walls.lattice import Lattice
from mazelens.solver.walls.plan import Mask

from ...model.base import MazeData
from ...model.symbols import SymbolData
from ...model.walls import LatticeData
from ..text import from_typed_grid, from_typed_walls
from .areas import SheetArea, areas_of
from .ends import choose_ends, coloured
from .looks import lightness
from .ranges import CellRange
from .stored import is_task, stored_sheets
from .values import typed_grid, typed_range, typed_walls
from .walls import FoundWalls, mazes_in, walls_round

_WALL_SIGNS = ("x", "#", "█", "■")
_PALE = 0.7  # a lighter fill is a highlight, unless the walls are as light
_HIGHLIGHTED_ROUTE = 0.8


def read_workbook(data: bytes, given: Settings) -> list[MazeData]:
    """The mazes of the sheet named Task, else of the first sheet that holds any.

    Any table may pass for a typed maze, so on other sheets those count only if nothing is drawn.
    """
    typed: list[MazeData] = []
    fault = None
    for sheet in stored_sheets(data):
        areas, task = areas_of(sheet), is_task(sheet.name)
        notes = () if task else (f"Read from the sheet {sheet.name!r}.",)
        if drawn := _drawn_mazes(areas, task):
            drawn = [_by_values(drawn[0], areas, given)] if len(drawn) == 1 else drawn
            return [replace(maze, notes=notes + maze.notes) for maze in drawn]
        try:
            maze = None if typed else _typed_maze(areas, given, task)
            for area in areas if not maze else ():
                _require_read(area, CellRange(0, 0, *area.fills.shape))
        except BadInput as error:
            maze, fault = None, fault or BadInput(f"On the sheet {sheet.name!r}: {error}")
        typed += [replace(maze, notes=notes + maze.notes)] if maze else []
        if task and (typed or fault):
            break
    if typed:
        return typed
    raise fault or NoMazeFound(
        "No maze found in the workbook: draw its walls as cell borders or fills, and fill the start yellow."
    )


def _by_values(drawn: LatticeData, areas: list[SheetArea], given: Settings) -> LatticeData:
    """Where fills leave the ends open, the values beneath them may not, as with 2 and 3 among 0 and 1."""
    if drawn.first or not drawn.lattice.solid.any():
        return drawn
    with suppress(BadInput):
        typed = _typed_maze(areas, given, task=False)
        if isinstance(typed, LatticeData) and typed.first and not typed.doubts:
            same = (typed.corner, typed.shape) == (drawn.corner, drawn.shape)
            if same and len(np.unique(typed.lattice.solid == drawn.lattice.solid)) == 1:
                return typed
    return drawn


def _require_read(area: SheetArea, cells: CellRange) -> None:
    if unread := cells_of(area.unread[cells.slices]):
        name = area.on_sheet(Cell(unread[0].row + cells.top, unread[0].column + cells.left)).name
        raise BadInput(
            f"The conditional formats of {name} cannot be worked out, and may draw walls: "
            "clear them, or draw the walls as borders or fills."
        )


def _drawn_mazes(areas: list[SheetArea], task: bool) -> list[LatticeData]:
    finds = [(area, found) for area in areas for found in mazes_in(area)]
    yellow = [(area, cell) for area in areas for cell in coloured(area, "yellow")]
    if len(yellow) == 1:
        area, start = yellow[0]
        started = [(where, found) for where, found in finds if where is area and found.cells.holds(start)]
        if not started and (task or not finds) and (found := walls_round(area, start)):
            started = [(area, found)]
        finds = started if started and task and len(finds) < 2 else finds or started
    return [_drawn_maze(area, found) for area, found in finds]


def _drawn_maze(area: SheetArea, found: FoundWalls) -> LatticeData:
    cells, lattice = found
    _require_read(area, cells)
    ends = choose_ends(area, found)
    doubts = []

    def name(cell: Cell) -> str:
        return area.on_sheet(Cell(cell.row + cells.top, cell.column + cells.left)).name

    if ends.goals and lattice.solid.any():
        if road := _as_road(lattice, ends):
            lattice = road
            doubts.append(Doubt(DoubtKind.FILLS_ARE_PATH))
        lattice = lattice if MarkedWalls(lattice, []).is_walled else lattice.fenced()
    start = nearest_of(lattice, ends.starts, ends.goals or ends.starts) if ends.starts else None
    if ends.guessed and start:
        kind = DoubtKind.ENDS_GUESSED if ends.goals else DoubtKind.ENDS_UNCLEAR
        doubts.append(Doubt(kind, cell=start, details=tuple(map(name, [start, *ends.goals[:1]]))))
    if cell := _possible_wall(area, FoundWalls(cells, lattice), ends):
        doubts.append(Doubt(DoubtKind.UNKNOWN_LOOK, cell=cell, details=(name(cell),)))
    rows, columns = area.rows[cells.top : cells.bottom], area.columns[cells.left : cells.right]
    return _on_sheet(
        TypedWalls(lattice, start, tuple(ends.goals), tuple(doubts)), rows.tolist(), columns.tolist()
    )


def _as_road(lattice: Lattice, ends: CellEnds) -> Lattice | None:
    """The reverse, if only the filled cells join the ends, and they are no outer wall round those."""
    walls, (rows, columns) = MarkedWalls(lattice, []), lattice.shape
    both = (*ends.starts, *ends.goals)
    cornered = any(row in (0, rows - 1) and column in (0, columns - 1) for row, column in both)
    if walls.joins(ends.starts, ends.goals) or (walls.is_walled and not cornered):
        return None
    solid = ~lattice.solid
    for cell in both:
        solid[cell] = False
    road = Lattice.of(solid)
    return road if MarkedWalls(road, []).joins(ends.starts, ends.goals) else None


def _possible_wall(area: SheetArea, found: FoundWalls, ends: CellEnds) -> Cell | None:
    """A floor cell on the route that is dark, holds a wall's sign or lies beneath a shape."""
    cells, lattice = found
    light = lightness(area.fills[cells.slices])
    floor = float(np.median(light[~lattice.solid]))
    walls = float(np.median(light[lattice.solid])) if lattice.solid.any() else 0
    odd: Mask = (light < max(_PALE, (walls + floor) / 2)) & (abs(light - floor) > 0.1)
    for place, text in area.texts.items():
        if cells.holds(place) and text.lower() in _WALL_SIGNS:
            odd[place.row - cells.top, place.column - cells.left] = True
    covered = area.drawn_over[cells.slices].copy()
    for row, column in (*ends.starts, *ends.goals):  # an arrow often points at an end
        odd[row, column] = covered[max(0, row - 1) : row + 2, max(0, column - 1) : column + 2] = False
    odd, covered = odd & ~lattice.solid, covered & ~lattice.solid
    if not ends.starts:  # the marks that are too many or too few to be ends are no reason for doubt
        return next(iter(cells_of(covered)), None) if covered.sum() > 2 * 9 else None
    if not (odd | covered).any():
        return None
    goals = ends.goals or [cell for gap in lattice.openings() for cell in gap]
    route, moves = on_shortest_routes(lattice, ends.starts, goals)
    highlighted = (odd & route).sum() >= _HIGHLIGHTED_ROUTE * moves
    return next(iter(cells_of(route & (covered if highlighted else odd | covered))), None)


def _typed_maze(areas: list[SheetArea], given: Settings, task: bool) -> MazeData | None:
    area = max(areas, key=lambda area: len(area.texts), default=None)
    cells = area and typed_range(area)
    if not area or not cells:
        return None
    if walls := typed_walls(area, cells, given):
        return _on_sheet(*walls)
    _require_read(area, cells)
    try:
        grid: SymbolData = from_typed_grid(typed_grid(area, cells))
    except BadInput as error:
        if not task:
            return None
        first = area.on_sheet(Cell(cells.top, cells.left)).name
        raise BadInput(
            f"{error} (The grid's A1 is the sheet's {first}.)" if first != "A1" else str(error)
        ) from None
    return grid if task or given.rules or grid.puzzle.maze.kind is not Kind.NUMBER else None


def _on_sheet(typed: TypedWalls, rows: list[int], columns: list[int]) -> LatticeData:
    hidden_rows, hidden_columns = (
        tuple(np.setdiff1d(np.arange(shown[0], shown[-1]), shown).tolist()) for shown in (rows, columns)
    )
    corner = Cell(rows[0], columns[0])
    return replace(
        from_typed_walls(typed), corner=corner, hidden_rows=hidden_rows, hidden_columns=hidden_columns
    )
