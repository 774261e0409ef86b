"""The model of a symbol maze: a grid of tiles, and its ends."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum, StrEnum
from functools import cached_property
from typing import NamedTuple

from ..errors import BadInput
from ..places import Cell

EMPTY, WILDCARD, GOAL = "", "*", "@"

Step = tuple[int, int]
"""One cell's way in some direction, as rows and columns."""

ARROWS: Mapping[str, Step] = {
    "→": (0, 1),
    "↗": (-1, 1),
    "↑": (-1, 0),
    "↖": (-1, -1),
    "←": (0, -1),
    "↙": (1, -1),
    "↓": (1, 0),
    "↘": (1, 1),
}

SIDES: tuple[Step, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
CORNERS: tuple[Step, ...] = ((1, 1), (1, -1), (-1, -1), (-1, 1))

MOST_CELLS = 10_000
_PICTURE_NAME = re.compile(r"p[0-9]+")


class Layout(StrEnum):
    """How the cells lie. In a honeycomb the named rows sit half a cell right, or columns half a cell down."""

    SQUARES = "squares"
    ODD_ROWS = "odd-rows"
    EVEN_ROWS = "even-rows"
    ODD_COLUMNS = "odd-columns"
    EVEN_COLUMNS = "even-columns"

    @property
    def is_honeycomb(self) -> bool:
        return self is not Layout.SQUARES

    @property
    def sides(self) -> tuple[Step, ...]:
        """The steps to the side neighbours, in the units of `place`."""
        if not self.is_honeycomb:
            return SIDES
        return ((0, 2), (0, -2), *CORNERS) if self.endswith("rows") else ((2, 0), (-2, 0), *CORNERS)

    def place(self, cell: Cell) -> tuple[int, int]:
        """A cell's row and column, but in half cells along a honeycomb's lines, so that steps add up.

        Rows and columns are odd or even as they are named: the first is odd.
        """
        if not self.is_honeycomb:
            return cell
        odd = self.startswith("odd")
        if self.endswith("rows"):
            return cell.row, 2 * cell.column + (cell.row + odd) % 2
        return 2 * cell.row + (cell.column + odd) % 2, cell.column


class Kind(Enum):
    LETTER = "letters"
    NUMBER = "numbers"
    ARROW = "arrows"
    PICTURE = "pictures"
    WORD = "words"


def kind_of(symbol: str) -> Kind | None:
    """What sort of symbol this is. Empty cells, wildcards and goal marks are of none."""
    if symbol in (EMPTY, WILDCARD, GOAL):
        return None
    if symbol in ARROWS:
        return Kind.ARROW
    if symbol.isdecimal():
        return Kind.NUMBER
    if len(symbol) == 1:
        return Kind.LETTER
    return Kind.PICTURE if _PICTURE_NAME.fullmatch(symbol) else Kind.WORD


class Tile(NamedTuple):
    """What one cell holds. Letters and colours are in lower case, and pictures are p1, p2, ..."""

    symbol: str
    colour: str = ""
    circled: bool = False

    def __str__(self) -> str:
        """The text form, but "" for an empty cell.

        >>> str(Tile("3", "red", circled=True))
        'red:(3)'
        """
        if self.symbol == EMPTY:
            return ""
        body = f"({self.symbol})" if self.circled else self.symbol
        return f"{self.colour}:{body}" if self.colour else body


@dataclass(frozen=True)
class SymbolMaze:
    """Rows of tiles. An end is None unless it was given: marks on the page, or the rule, then choose it."""

    tiles: tuple[tuple[Tile, ...], ...]
    start: Cell | None = None
    goal: Cell | None = None
    layout: Layout = Layout.SQUARES

    def __post_init__(self) -> None:
        if len({len(row) for row in self.tiles}) != 1 or not self.tiles[0]:
            raise BadInput("A grid needs at least one cell, and rows that are all of one length.")
        if self.rows * self.columns > MOST_CELLS:
            raise BadInput(f"The grid has more than {MOST_CELLS:,} cells. Give one maze at a time.")
        for end in (self.start, self.goal):
            if end is not None:
                self._require(end)

    @property
    def rows(self) -> int:
        return len(self.tiles)

    @property
    def columns(self) -> int:
        return len(self.tiles[0])

    def __getitem__(self, cell: Cell) -> Tile:
        return self.tiles[cell.row][cell.column]

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order."""
        return (Cell(row, column) for row in range(self.rows) for column in range(self.columns))

    @cached_property
    def filled(self) -> Mapping[Cell, Tile]:
        """The cells that are not empty, in reading order."""
        return {cell: self[cell] for cell in self.cells() if self[cell].symbol != EMPTY}

    @cached_property
    def by_place(self) -> Mapping[tuple[int, int], tuple[Cell, Tile]]:
        """The filled cells under their `Layout.place`."""
        return {self.layout.place(cell): (cell, tile) for cell, tile in self.filled.items()}

    @cached_property
    def tally(self) -> Counter[Tile]:
        """How many cells hold each tile."""
        return Counter(self.filled.values())

    @cached_property
    def rim(self) -> frozenset[Cell]:
        """The filled cells that lack a side neighbour."""
        return frozenset(cell for cell in self.filled if len(self.beside(cell)) < len(self.layout.sides))

    def beside(self, cell: Cell) -> list[Cell]:
        """A cell's filled side neighbours."""
        (row, column), known = self.layout.place(cell), self.by_place
        places = ((row + down, column + right) for down, right in self.layout.sides)
        return [known[place][0] for place in places if place in known]

    @cached_property
    def kind(self) -> Kind | None:
        """The commonest sort of symbol."""
        kinds: Counter[Kind] = Counter()
        for tile, count in self.tally.items():
            if kind := kind_of(tile.symbol):
                kinds[kind] += count
        return kinds.most_common(1)[0][0] if kinds else None

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The different symbols, in alphabetical or numeric order."""
        present = {tile.symbol for tile in self.tally} - {WILDCARD, GOAL}
        return tuple(sorted(present, key=lambda symbol: (len(symbol), symbol)))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        """The different colours, in reading order."""
        return tuple(dict.fromkeys(t.colour for t in self.filled.values() if t.colour and t.symbol != GOAL))

    def holding(self, symbol: str) -> list[Cell]:
        return list(self._by_symbol.get(symbol, ()))

    @cached_property
    def _by_symbol(self) -> Mapping[str, list[Cell]]:
        cells: dict[str, list[Cell]] = {}
        for cell, tile in self.filled.items():
            cells.setdefault(tile.symbol, []).append(cell)
        return cells

    def with_tiles(self, changes: Mapping[Cell, Tile]) -> "SymbolMaze":
        rows = [list(row) for row in self.tiles]
        for cell, tile in changes.items():
            self._require(cell)
            rows[cell.row][cell.column] = tile
        return replace(self, tiles=tuple(map(tuple, rows)))

    def _require(self, cell: Cell) -> None:
        if not (0 <= cell.row < self.rows and 0 <= cell.column < self.columns):
            last = Cell(self.rows - 1, self.columns - 1).name
            raise BadInput(f"{cell.name} is outside the grid. Name a cell from A1 to {last}.")
