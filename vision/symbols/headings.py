"""The numbers down the side of a spreadsheet or along the axes of a plot, which are no part of its grid."""

import numpy as np

from .cells import ReadCells
from .printed_cells import sizes

Part = tuple[slice, slice]

FEWEST_HEADINGS = 4
SMALLER, OTHER_GROUND = 0.85, 15
"""Against the other cells: the height of the print, and the least difference of the ground, of 255."""

_ALL = slice(None)
_SIDES = (slice(0, 1), slice(1, None)), (slice(-1, None), slice(0, -1))


def without_headings(cells: ReadCells) -> ReadCells:
    """The cells, less each outer line that only numbers the others, in a style of its own."""
    for outer, inner in _SIDES:
        for line, rest in (((outer, _ALL), (inner, _ALL)), ((_ALL, outer), (_ALL, inner))):
            if _counts(cells.names[line].ravel().tolist()) and _stands_apart(cells, line, rest):
                cells = cells.part(*rest)
    return cells


def _counts(names: list[str]) -> bool:
    """Whether most count from 0 or 1, either way. The first may be an empty corner."""
    orders = ([str(first + n) for n in range(len(names))][::way] for first in (-1, 0, 1) for way in (1, -1))
    right = max(sum(map(str.__eq__, names, order)) for order in orders)
    return right >= max(FEWEST_HEADINGS, len(names) / 2)


def _stands_apart(cells: ReadCells, line: Part, rest: Part) -> bool:
    parts = cells.cutouts.part(*line), cells.cutouts.part(*rest)
    height, usual_height = (np.median(sizes(part.prints[part.inked])[1]) for part in parts)
    grounds, inner = parts[0].grounds.reshape(-1, 1, 3), cells.cutouts.grounds[1:-1, 1:-1].reshape(-1, 3)
    apart = np.abs(grounds - inner).max(axis=2).min(axis=1)
    return bool(height < SMALLER * usual_height or np.median(apart) > OTHER_GROUND)
