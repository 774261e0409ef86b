"""The cells of one grid, as they were read."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import EMPTY, Kind, kind_of
from mazelens.solver.walls.plan import Mask

from .cutouts import Cutouts
from .scripts import Script
from .second_opinion import ask_tesseract, ask_text_reader

LEGIBLE = 0.3


@dataclass(frozen=True, eq=False)
class ReadCells:
    """A grid set upright, with each cell's chance of each symbol."""

    cutouts: Cutouts
    quarters: int
    """How far it was turned anticlockwise."""
    script: Script | None
    """None for pictures and words."""
    symbols: tuple[str, ...]
    beliefs: Points
    """In reading order: (cells, symbols)."""
    legibility: Points
    drawn: Mask
    """The cells that are given over to a drawing."""
    clipped: bool = False
    """Whether an outer line was left out although some of it could be read."""
    colours: tuple[str, ...] = ()
    """In reading order, if the cells are of plain colours."""
    likeness: Points | None = None
    """With a script, how like each cell is to the grid's plain prints of each of its symbols."""

    @cached_property
    def names(self) -> NDArray[np.str_]:
        """The likeliest symbols, as (rows, columns)."""
        names = [self.symbols[index] for index in self.beliefs.argmax(axis=1)]
        return np.array(names).reshape(self.cutouts.inked.shape)

    @property
    def sureness(self) -> Points:
        """The chance of each likeliest symbol, as (rows, columns)."""
        return np.asarray(self.beliefs.max(axis=1).reshape(self.cutouts.inked.shape), np.float64)

    @property
    def worth(self) -> float:
        """For choosing between two views of one grid."""
        filled = self.names != EMPTY
        legible = np.where(self.legibility[filled] > LEGIBLE, 1, -2).sum() + 0.01 * (~filled).sum()
        # Anything that repeats passes for pictures, even the gaps among the cells of the true grid.
        return float(legible * (0.45 if self.holds_pictures else 1))

    @property
    def holds_pictures(self) -> bool:
        return kind_of(self.symbols[0]) is Kind.PICTURE

    def part(self, rows: slice, columns: slice) -> "ReadCells":
        kept = np.arange(self.drawn.size).reshape(self.drawn.shape)[rows, columns].ravel()
        return replace(
            self,
            cutouts=self.cutouts.part(rows, columns),
            beliefs=self.beliefs[kept],
            legibility=self.legibility[rows, columns],
            drawn=self.drawn[rows, columns],
            colours=self.colours and tuple(self.colours[cell] for cell in kept),
            likeness=None if self.likeness is None else self.likeness[kept],
        )

    def with_symbol(self, cell: Cell, symbol: str) -> "ReadCells":
        symbols = tuple(dict.fromkeys((*self.symbols, symbol)))
        beliefs = np.pad(self.beliefs, ((0, 0), (0, len(symbols) - len(self.symbols))))
        beliefs[np.ravel_multi_index(cell, self.names.shape)] = [other == symbol for other in symbols]
        legibility = self.legibility.copy()
        legibility[cell] = 1
        return replace(self, symbols=symbols, beliefs=beliefs, legibility=legibility)

    def with_second_opinion(self) -> "ReadCells":
        if self.script is None or self.likeness is None:
            return self
        glyphs, prints = np.vstack(list(self.cutouts.glyphs)), np.vstack(list(self.cutouts.prints))
        printed = (self.cutouts.printed & ~self.drawn).ravel()
        symbols, beliefs, legibility = ask_text_reader(
            self.script,
            self.beliefs,
            self.legibility.ravel(),
            prints,
            printed,
            self.likeness,
        )
        beliefs = ask_tesseract(self.script, symbols, beliefs, glyphs)
        return replace(
            self, symbols=symbols, beliefs=beliefs, legibility=legibility.reshape(self.drawn.shape)
        )
