"""The model of a symbol maze: a grid of tiles, and its ends."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from enum import Enum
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

MOST_CELLS = 10_000


class Kind(Enum):
    LETTER = "letters"
    NUMBER = "numbers"
    ARROW = "arrows"
    PICTURE = "pictures"


def kind_of(symbol: str) -> Kind | None:
    """What sort of symbol this is. Empty cells, wildcards and goal marks are of none."""
    if symbol in (EMPTY, WILDCARD, GOAL):
        return None
    if symbol in ARROWS:
        return Kind.ARROW
    if symbol.isdecimal():
        return Kind.NUMBER
    return Kind.LETTER if len(symbol) == 1 else Kind.PICTURE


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
    """Rows of tiles. An end is None unless it was marked or given: the rule then has its usual one."""

    tiles: tuple[tuple[Tile, ...], ...]
    start: Cell | None = None
    goal: Cell | None = None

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
    def kind(self) -> Kind | None:
        """The commonest sort of symbol."""
        kinds = Counter(kind for tile in self.filled.values() if (kind := kind_of(tile.symbol)))
        return kinds.most_common(1)[0][0] if kinds else None

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        """The different symbols, in alphabetical or numeric order."""
        present = {tile.symbol for tile in self.filled.values()} - {WILDCARD, GOAL}
        return tuple(sorted(present, key=lambda symbol: (len(symbol), symbol)))

    @cached_property
    def colours(self) -> tuple[str, ...]:
        """The different colours, in reading order."""
        return tuple(dict.fromkeys(t.colour for t in self.filled.values() if t.colour and t.symbol != GOAL))

    def holding(self, symbol: str) -> list[Cell]:
        return [cell for cell, tile in self.filled.items() if tile.symbol == symbol]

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
