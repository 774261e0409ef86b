"""Reading the cells of one grid: which way up it is, what sort of symbols it holds, and each of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.symbols.grid import EMPTY, GOAL, Kind
from mazelens.solver.walls.plan import Mask

from .cutouts import Cutouts
from .labels import BLANK, INDEX, LABELS
from .lattice import Points
from .naming import Script, fit, scripts, weigh
from .network import classify
from .outline import SHORTEST_SIDE
from .pictures import group_pictures, pictorial
from .second_opinion import reconsidered

SAMPLE = 16
UPRIGHT_BIAS = 0.15
LEGIBLE = 0.3
USUAL_LEGIBILITY, FEWEST_SURE = 0.7, 0.6
"""Below these, it is text or texture that lined up by chance."""
SMALL_GRID = 16
FEWEST_SYMBOLS = 7
FEWEST_PICTORIAL = 0.1
DENSE = 0.9
STRONG_INK = 0.6


@dataclass(frozen=True, eq=False)
class ReadCells:
    """A grid set upright, with each cell's chance of each symbol."""

    cutouts: Cutouts
    quarters: int
    """How far it was turned anticlockwise."""
    script: Script | None
    """None for pictures."""
    symbols: tuple[str, ...]
    beliefs: Points
    """In reading order: (cells, symbols)."""
    legibility: Points
    clipped: bool = False
    """Whether an outer line was left out although some of it could be read."""

    @cached_property
    def names(self) -> NDArray[np.str_]:
        """The likeliest symbols, as (rows, columns)."""
        names = [self.symbols[index] for index in self.beliefs.argmax(axis=1)]
        return np.array(names).reshape(self.cutouts.inked.shape)

    @property
    def worth(self) -> float:
        """For choosing between two views of one grid."""
        inked = self.cutouts.inked
        filled = self.names != EMPTY
        return float(np.where(self.legibility[filled] > LEGIBLE, 1, -2).sum() + 0.01 * (~inked).sum())

    def with_second_opinion(self) -> "ReadCells":
        if self.script is None:
            return self
        glyphs = self.cutouts.glyphs.reshape(-1, *self.cutouts.glyphs.shape[2:])
        return replace(self, beliefs=reconsidered(self.script, self.beliefs, glyphs))


def read_cells(cutouts: Cutouts, ask_page: Callable[[], int | None]) -> ReadCells | None:
    """None if the cells hold no symbols. `ask_page` says which way up the words around them are."""
    if cutouts.inked.sum() < FEWEST_SYMBOLS:
        return None
    cells = _read_turned(cutouts, _quarters_by_glyphs(cutouts))
    if cells is None or (cells.script is not None and cells.script.kind is not Kind.ARROW):
        return cells
    # Arrows and pictures read as well any way up.
    quarters = ask_page()
    if quarters is None:
        quarters = _quarters_by_goal(cells)
    return cells if quarters == cells.quarters else _read_turned(cutouts, quarters)


def _quarters_by_glyphs(cutouts: Cutouts) -> int:
    glyphs = cutouts.glyphs[cutouts.inked]
    sample = glyphs[np.linspace(0, len(glyphs) - 1, min(SAMPLE, len(glyphs))).astype(int)]
    fits = []
    for quarters in range(4):
        chances = classify(np.rot90(sample, quarters, (1, 2)))
        fits.append(max(fit(script, chances) for script in scripts()) + UPRIGHT_BIAS * (quarters == 0))
        if quarters == 0 and fits[0] > 0:
            return 0
    return int(np.argmax(fits))


def _quarters_by_goal(cells: ReadCells) -> int:
    """A goal in a corner belongs at the bottom right."""
    corners = [np.rot90(cells.names, quarters - cells.quarters)[-1, -1] for quarters in range(4)]
    return corners.index(GOAL) if GOAL in corners else 0


def _read_turned(cutouts: Cutouts, quarters: int) -> ReadCells | None:
    cutouts = cutouts.turned(quarters)
    chances = np.zeros((*cutouts.inked.shape, len(LABELS)))
    chances[cutouts.inked] = classify(cutouts.glyphs[cutouts.inked])
    cells = _read_pictures(cutouts, chances, quarters) or _read_script(cutouts, chances, quarters)
    return cells if _is_convincing(cells) else None


def _read_script(cutouts: Cutouts, chances: Points, quarters: int) -> ReadCells:
    script = max(scripts(), key=lambda script: fit(script, chances[cutouts.inked]))
    legibility = script.legibility(chances)
    printed = _printed(cutouts) & (chances[..., INDEX[BLANK]] < 0.5)
    plain = printed & (legibility > 2 * LEGIBLE)
    part = _without_artwork(plain, printed)
    clipped = bool(plain.sum() - plain[part].sum() > max(2, 0.35 * (plain.size - plain[part].size)))
    cutouts = cutouts.part(*part)
    glyphs = cutouts.glyphs.reshape(-1, *cutouts.glyphs.shape[2:])
    beliefs = weigh(script, chances[part].reshape(len(glyphs), -1), glyphs, cutouts.inked.ravel())
    return ReadCells(cutouts, quarters, script, script.symbols, beliefs, legibility[part], clipped)


def _read_pictures(cutouts: Cutouts, chances: Points, quarters: int) -> ReadCells | None:
    inner = cutouts.inked[1:-1, 1:-1]  # the outer cells may be artwork round the grid
    if not inner.any() or pictorial(chances[1:-1, 1:-1][inner]).mean() < FEWEST_PICTORIAL:
        return None
    part = _without_artwork(_printed(cutouts), _printed(cutouts))
    cutouts = cutouts.part(*part)
    grouped = group_pictures(cutouts, chances[part])
    return ReadCells(cutouts, quarters, None, *grouped, np.ones(cutouts.inked.shape)) if grouped else None


def _printed(cutouts: Cutouts) -> Mask:
    """The cells whose ink is too strong to have come through from the back of the page."""
    return np.asarray(cutouts.inked & (cutouts.glyphs.max(axis=(2, 3)) > STRONG_INK), np.bool_)


def _is_convincing(cells: ReadCells) -> bool:
    filled = cells.names != EMPTY
    if filled.sum() < FEWEST_SYMBOLS or (filled.sum() < SMALL_GRID and not filled.all()):
        return False
    if (
        cells.legibility[filled].mean() < USUAL_LEGIBILITY
        or (cells.beliefs.max(axis=1) > 0.9).mean() < FEWEST_SURE
    ):
        return False
    # Rows of dots, rings or dashes pass for o, l and the like.
    names, counts = np.unique(cells.names[filled], return_counts=True)
    telling = counts[~np.isin(names, [GOAL, "o", "i", "l", "0"])].sum()
    return bool(telling >= 0.3 * filled.sum() and counts.max() < 0.93 * filled.sum())


def _without_artwork(legible: Mask, inked: Mask) -> tuple[slice, slice]:
    """Peel off the outer rows and columns that are mostly illegible, or blank beside a full grid."""
    bounds = [0, inked.shape[0], 0, inked.shape[1]]
    while True:
        part = slice(*bounds[:2]), slice(*bounds[2:])
        good, bad = legible[part], inked[part] & ~legible[part]
        dense = good.sum() >= DENSE * good.any(axis=1).sum() * good.any(axis=0).sum()
        lines = [(good.take(end, axis), bad.take(end, axis)) for axis in (0, 1) for end in (0, -1)]
        shares = [
            kept.mean() if lost.sum() >= max(2, kept.sum() / 2) or (dense and not kept.any()) else 1
            for kept, lost in lines
        ]
        side = int(np.argmin(shares))
        if shares[side] >= 0.5 or good.shape[side // 2] <= SHORTEST_SIDE:
            return part
        bounds[side] += -1 if side % 2 else 1
