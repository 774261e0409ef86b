"""From read cells to a puzzle: tiles, marked ends, and the other readings of doubtful cells."""

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import EMPTY, GOAL, Kind, SymbolMaze, Tile, kind_of
from mazelens.solver.symbols.puzzle import SymbolPuzzle

from ..readings import Pixels
from .cells import ReadCells
from .colours import Colouring, colouring, highlighted
from .cutouts import FAINTEST_RING, PLAIN_RING
from .naming import START

PLAUSIBLE = 0.08
"""A reading with this chance is offered as an alternative."""
ILLEGIBLE = 0.03
"""A glyph that suits the grid's script less than this is in doubt, however its chances fall."""
MOST_ALTERNATIVES = 3


def assemble(cells: ReadCells) -> SymbolPuzzle:
    names = cells.names
    colours = Colouring({}, {})
    if cells.script is not None:
        colours = colouring(cells.cutouts, ~np.isin(names, [EMPTY, GOAL, START]))
    readings = {Cell(*place): _readings(cells, Cell(*place), colours) for place in np.ndindex(names.shape)}
    _keep_one_goal(readings, cells)
    rows, columns = names.shape
    maze = SymbolMaze(
        tuple(tuple(readings[Cell(row, column)][0] for column in range(columns)) for row in range(rows))
    )
    alternatives = {cell: tuple(tiles[1:]) for cell, tiles in readings.items() if len(tiles) > 1}
    start, goal = _marked_ends(cells, maze)
    return SymbolPuzzle(SymbolMaze(maze.tiles, start, goal), alternatives=alternatives, pictured=True)


def picture_key(cells: ReadCells) -> dict[str, Pixels]:
    """The brightest print of each picture."""
    names, patches = cells.names, cells.cutouts.patches
    brightness = cells.cutouts.grounds.sum(axis=2) * cells.beliefs.max(axis=1).reshape(names.shape)
    return {
        symbol: patches[names == symbol][brightness[names == symbol].argmax()].copy()
        for symbol in cells.symbols
        if kind_of(symbol) is Kind.PICTURE and symbol != START and (names == symbol).any()
    }


def _readings(cells: ReadCells, cell: Cell, colours: Colouring) -> list[Tile]:
    """The plausible tiles of one cell, likeliest first."""
    beliefs = cells.beliefs.reshape(*cells.legibility.shape, -1)[cell]
    count = max(
        (beliefs >= PLAUSIBLE).sum(),
        2 if cells.cutouts.inked[cell] and cells.legibility[cell] < ILLEGIBLE else 1,
    )
    symbols = [cells.symbols[index] for index in np.argsort(-beliefs)[: min(count, MOST_ALTERNATIVES + 1)]]
    ring = cells.cutouts.rings[cell] if cells.script is not None else 0

    def tile(symbol: str) -> Tile:
        if symbol in (EMPTY, START, GOAL):
            return Tile(GOAL if symbol == GOAL else EMPTY)
        return Tile(symbol, colours.names.get(cell, ""), bool(ring >= PLAIN_RING))

    tiles = [tile(symbol) for symbol in symbols]
    if cell in colours.others:
        tiles.append(tiles[0]._replace(colour=colours.others[cell]))
    if (
        FAINTEST_RING < ring < PLAIN_RING
        and tiles[0].symbol not in (EMPTY, GOAL)
        and (cells.cutouts.rings >= PLAIN_RING).any()
    ):
        tiles.append(tiles[0]._replace(circled=True))
    return list(dict.fromkeys(tiles))


def _keep_one_goal(readings: dict[Cell, list[Tile]], cells: ReadCells) -> None:
    """Of several goal marks the plainest, or else the last, is the goal. The others are in doubt."""
    goals = [cell for cell, tiles in readings.items() if tiles[0].symbol == GOAL]
    goals.sort(key=lambda cell: (round(float(cells.legibility[cell]), 1), cell))
    for cell in goals[:-1]:
        readings[cell] = list(dict.fromkeys([*readings[cell][1:], Tile(EMPTY), Tile(GOAL)]))


def _marked_ends(cells: ReadCells, maze: SymbolMaze) -> tuple[Cell | None, Cell | None]:
    """The ends shown by a tile of another colour, a lone circle, or the word START in the next cell."""
    corner = Cell(maze.rows - 1, maze.columns - 1)
    lit = {
        c: hue for c, hue in highlighted(cells.cutouts).items() if c in maze.filled and maze[c].symbol != GOAL
    }
    circled = [cell for cell, tile in maze.filled.items() if tile.circled]
    marks = sorted(lit, key=lambda cell: lit[cell] != "green") or (circled if len(circled) == 1 else [])
    if not marks:
        return _beside_start_word(cells, maze), None
    if maze.holding(GOAL):
        return marks[0], None
    if len(marks) == 2:
        return marks[0], marks[1]
    is_goal = (
        lit.get(marks[0]) != "green"
        and marks[0] != Cell(0, 0)
        and (marks[0] == corner or lit.get(marks[0]) == "red")
    )
    return (None, marks[0]) if is_goal else (marks[0], None)


def _beside_start_word(cells: ReadCells, maze: SymbolMaze) -> Cell | None:
    for row, column in np.argwhere(cells.names == START):
        beside = [cell for cell in maze.filled if abs(cell.row - row) + abs(cell.column - column) == 1]
        ranked = [cell for symbol in maze.symbols for cell in beside if maze[cell].symbol == symbol]
        if ranked:
            return ranked[0]
    return None
