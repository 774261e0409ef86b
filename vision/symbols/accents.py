"""Letters with an accent, which the network takes for the plain ones that are their decoys."""

import cv2
import numpy as np

from mazelens.solver.places import Cell

from .cells import ReadCells
from .spots import Grey

ACCENTED = {"a": "ä", "o": "ö", "u": "ü", "e": "é", "n": "ñ"}
"""Accents are too small to tell apart, so each letter takes the one that alphabet sheets teach."""
FEWEST_ACCENTED = 3
MOST_STRAY = 0.05
"""The share of the other letters that may have a mark above. More show that it is dirt, or the border."""


def with_accents(cells: ReadCells) -> ReadCells:
    if not cells.script or not cells.script.case:
        return cells
    names, prints = cells.names, cells.cutouts.prints
    marked = np.array([list(map(_has_mark_above, row)) for row in prints])
    others = np.char.isalpha(names) & ~np.isin(names, [*ACCENTED, "i", "j"])
    if marked[others].sum() > MOST_STRAY * others.sum() + 1:
        return cells
    for plain, accented in ACCENTED.items():
        if len(places := np.argwhere(marked & (names == plain)).tolist()) >= FEWEST_ACCENTED:
            for place in places:
                cells = cells.with_symbol(Cell(*place), accented)
    return cells


def _has_mark_above(ink: Grey) -> bool:
    _, _, stats, middles = cv2.connectedComponentsWithStats((ink > 0.45 * ink.max()).astype(np.uint8))
    if len(stats) < 3:
        return False
    left, top, width, height, _ = stats[1 + stats[1:, 4].argmax()]
    across, down = middles[1:].T
    return bool(((left < across) & (across < left + width) & (top - height / 2 < down) & (down < top)).any())
