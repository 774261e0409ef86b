"""What a text turns out to hold."""

from dataclasses import dataclass

from ..doubts import Doubt
from ..places import Cell
from ..symbols.grid import SymbolMaze
from ..walls.lattice import Lattice


@dataclass(frozen=True, eq=False)
class TypedWalls:
    lattice: Lattice
    start: Cell | None
    goals: tuple[Cell, ...]
    """The nearest wins. With none, the aim is to get out."""
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()
    is_walled: bool = True
    """Whether it was typed with an outer wall."""


@dataclass(frozen=True)
class TypedGrid:
    maze: SymbolMaze
    rules: str | None
