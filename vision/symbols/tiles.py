"""From read cells to a puzzle: its tiles, and the other readings of doubtful cells."""

from itertools import starmap

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import ARROWS, CORNERS, EMPTY, GOAL, SIDES, Kind, SymbolMaze, Tile, kind_of
from mazelens.solver.symbols.puzzle import SymbolPuzzle

from ..readings import Pixels
from .cells import ReadCells
from .colours import Colouring, colouring
from .cutouts import FAINTEST_RING, PLAIN_RING
from .flattening import layout_of
from .scripts import START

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
    elif cells.colours:
        colours = Colouring(dict(zip(starmap(Cell, np.ndindex(names.shape)), cells.colours, strict=True)), {})
    readings = {Cell(*place): _readings(cells, Cell(*place), colours) for place in np.ndindex(names.shape)}
    _keep_two_ends(readings, cells)
    _tell_i_from_l(readings)
    rows, columns = names.shape
    tiles = tuple(tuple(readings[Cell(row, column)][0] for column in range(columns)) for row in range(rows))
    alternatives = {cell: tuple(others) for cell, (_, *others) in readings.items() if others}
    maze = SymbolMaze(tiles, layout=layout_of(cells.cutouts.centres))
    return SymbolPuzzle(maze, alternatives=alternatives, pictured=True)


def picture_key(cells: ReadCells) -> dict[str, Pixels]:
    """The brightest print of each picture."""
    names, patches = cells.names, cells.cutouts.patches
    brightness = cells.cutouts.grounds.sum(axis=2) * cells.sureness
    return {
        symbol: patches[names == symbol][brightness[names == symbol].argmax()].copy()
        for symbol in cells.symbols
        if kind_of(symbol) is Kind.PICTURE and (names == symbol).any()
    }


def _readings(cells: ReadCells, cell: Cell, colours: Colouring) -> list[Tile]:
    """The plausible tiles of one cell, likeliest first."""
    beliefs = cells.beliefs.reshape(*cells.legibility.shape, -1)[cell]
    printed = cells.cutouts.inked[cell] and not cells.drawn[cell]
    count = max((beliefs >= PLAUSIBLE).sum(), 2 if printed and cells.legibility[cell] < ILLEGIBLE else 1)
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


def _tell_i_from_l(readings: dict[Cell, list[Tile]]) -> None:
    """In many fonts a capital I and a small l are one stroke. Between k and m, anyone reads it as l."""
    for (row, column), tiles in readings.items():
        if {tile.symbol for tile in tiles[:2]} == {"i", "l"}:
            places = (Cell(row + down, column + right) for down, right in SIDES + CORNERS)
            near = {readings[cell][0].symbol for cell in places if cell in readings}
            tiles[:2] = sorted(
                tiles[:2], key=lambda tile: not near >= set("hj" if tile.symbol == "i" else "km")
            )


def _keep_two_ends(readings: dict[Cell, list[Tile]], cells: ReadCells) -> None:
    """Of several marks the plainest, or else the last, is the goal, and one more on the rim may be the start.

    The others are in doubt. A jump or an arrow cannot begin from a mark, which gives it no way to go.
    """
    goals = [cell for cell, tiles in readings.items() if tiles[0].symbol == GOAL]
    goals.sort(key=lambda cell: (round(float(cells.legibility[cell]), 1), cell))
    held = {tiles[0].symbol for tiles in readings.values() if kind_of(tiles[0].symbol)}
    leaps = all(symbol in ARROWS or (symbol.isdecimal() and int(symbol) < 10) for symbol in held)
    starts = [] if leaps else [cell for cell in readings if cells.names[cell] == START]
    last = np.subtract(cells.names.shape, 1)
    if not leaps and not starts and len(goals) == 2:
        starts = [cell for cell in goals[:1] if 0 in cell or np.equal(cell, last).any()]
    for cell in goals[:-1]:
        readings[cell] = list(dict.fromkeys([*readings[cell][1:], Tile(EMPTY), Tile(GOAL)]))
    for cell in starts[:1]:
        readings[cell] = [Tile(GOAL)]
