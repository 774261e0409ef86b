"""Whether read cells are a grid of symbols, and not text, texture or the gaps in one."""

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.symbols.grid import EMPTY, GOAL
from mazelens.solver.walls.plan import Mask

from .cells import ReadCells

USUAL_LEGIBILITY, FEWEST_SURE = 0.7, 0.6
"""Below these, it is text or texture that lined up by chance."""
SMALL_GRID = 16
FEWEST_SYMBOLS = 7


def is_convincing(cells: ReadCells) -> bool:
    filled = cells.names != EMPTY
    if filled.sum() < FEWEST_SYMBOLS or (filled.sum() < SMALL_GRID and not filled.all()):
        return False
    if cells.legibility[filled].mean() < USUAL_LEGIBILITY or (cells.sureness > 0.9).mean() < FEWEST_SURE:
        return False
    if _skips_cells(filled) or (cells.holds_pictures and _alternates(cells.names)):
        return False
    inner = cells.names[1:-1, 1:-1]
    # The gaps among circles and the crossings of walls are all alike, but for their halves at the rim.
    if (
        cells.script is None
        and inner.size > 4
        and np.unique(inner, return_counts=True)[1].max() > 0.85 * inner.size
    ):
        return False
    # Rows of dots, rings or dashes pass for o, l and the like.
    names, counts = np.unique(cells.names[filled], return_counts=True)
    telling = counts[~np.isin(names, [GOAL, "o", "i", "l", "0"])].sum()
    return bool(telling >= 0.3 * filled.sum() and counts.max() < 0.93 * filled.sum())


def _skips_cells(filled: Mask) -> bool:
    """Whether every second line or cell is empty: gaps were taken for cells, or a honeycomb for squares."""
    on_black = (np.argwhere(filled).sum(axis=1) % 2).mean()
    return not (filled[1::2].any() and filled[:, 1::2].any() and 0.1 < on_black < 0.9)


def _alternates(names: NDArray[np.str_]) -> bool:
    """Whether every second line holds pictures of its own: borders, or the other halves of the true ones."""
    return any(np.isin(lines[::2], lines[1::2]).mean() < 0.3 for lines in (names, names.T))
