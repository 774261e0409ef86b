"""A symbol maze as it was read or typed, with all that is uncertain about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from ..doubts import Doubt, DoubtKind
from ..places import Cell
from .clues import Clues, EndMark
from .grid import SymbolMaze, Tile

MOST_NAMED = 8
"""Doubtful cells beyond this many are counted, not listed."""


@dataclass(frozen=True)
class SymbolPuzzle:
    """A typed grid is `SymbolPuzzle(maze)`. The other fields come from reading a picture."""

    maze: SymbolMaze
    clues: Clues = field(default_factory=Clues)
    alternatives: Mapping[Cell, tuple[Tile, ...]] = field(default_factory=dict)
    """The other plausible readings of each doubtful cell, likeliest first."""
    warnings: tuple[Doubt, ...] = ()
    """Doubts about the grid as a whole."""
    pictured: bool = False
    """Whether it was found in a picture, where a grid need not be a maze at all."""
    marks: tuple[EndMark, ...] = ()
    drawn: frozenset[Cell] = frozenset()
    """The cells under a line that somebody has drawn as their answer."""

    def corrected(
        self, tiles: Mapping[Cell, Tile] | None = None, *, start: Cell | None = None, goal: Cell | None = None
    ) -> "SymbolPuzzle":
        """The puzzle with the user's cells and ends. A cell that is set is in no more doubt."""
        tiles = tiles or {}
        maze = self.maze.with_tiles(tiles)
        maze = replace(maze, start=start or maze.start, goal=goal or maze.goal)
        alternatives = {cell: others for cell, others in self.alternatives.items() if cell not in tiles}
        left = (replace(m, cells=tuple(cell for cell in m.cells if cell in maze.filled)) for m in self.marks)
        return replace(self, maze=maze, alternatives=alternatives, marks=tuple(m for m in left if m.cells))

    def doubts(self) -> tuple[Doubt, ...]:
        """Every doubt of the reading, whether or not it would change an answer."""
        cells = {cell: others[0] for cell, others in self.alternatives.items()}
        return (*self.warnings, *self.cell_doubts(cells, DoubtKind.CELL_UNCLEAR))

    def cell_doubts(self, others: Mapping[Cell, Tile], kind: DoubtKind) -> list[Doubt]:
        doubts = [
            Doubt(
                kind,
                cell=cell,
                details=(cell.name, _spoken(self.maze[cell]), _spoken(other)),
                choices=tuple(map(str, dict.fromkeys((other, *self.alternatives[cell])))),
            )
            for cell, other in list(others.items())[:MOST_NAMED]
        ]
        if len(others) > MOST_NAMED:
            doubts.append(Doubt(DoubtKind.MORE_CELLS_UNCLEAR, details=(str(len(others) - MOST_NAMED),)))
        return doubts


def _spoken(tile: Tile) -> str:
    return f"'{tile}'" if tile.symbol else "empty"
