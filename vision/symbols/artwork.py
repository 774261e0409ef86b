"""Telling a grid's own cells from the drawings and print at its edge."""

from itertools import product

import cv2
import numpy as np

from mazelens.solver.walls.plan import Mask

from .cutouts import Cutouts
from .scripts import TWIN_DISTANCE, shape_distances
from .spots import Floats
from .trimming import SHORTEST_SIDE

DENSE = 0.85
"""In a full grid, the usual row has this share of the symbols of the fullest."""
MOST_COMPARED = 400
_CORNERS = [0, 0, -1, -1], [0, -1, 0, -1]


def drawn_cells(cutouts: Cutouts, plain: Mask, *, spared: Mask | bool = False) -> Mask:
    """The patches of cells in a full grid that hold one drawing between them, and no symbols.

    `plain` cells read well. They may still be a piece of a drawing, unless they are `spared`.
    """
    intruded = cutouts.intruded & ~(plain & (spared | cutouts.lined))
    drawn = np.zeros_like(plain)
    if intruded.mean() > 0.3 or (plain | intruded).mean() < 0.75:
        return drawn
    intruded &= ~_have_twins(cutouts.glyphs, intruded & plain, plain & ~intruded)
    count, patches = cv2.connectedComponents((intruded | ~plain).astype(np.uint8), connectivity=4)
    for patch in (patches == number for number in range(1, count)):
        odd, at_edge = patch & ~plain & cutouts.inked, patch.sum() > patch[1:-1, 1:-1].sum()
        spreads = (patch & (intruded | cutouts.lined)).sum() >= 2 or (odd.sum() > 2 and patch[_CORNERS].any())
        sides = cv2.boundingRect(patch.astype(np.uint8))[2:]
        compact = max(sides) <= 0.4 * max(plain.shape) + 1
        box = np.outer(patch.any(axis=1), patch.any(axis=0))
        is_block = min(sides) > 1 and (box & ~patch).sum() <= 1
        if (at_edge or is_block) and spreads and compact and odd.sum() >= patch.sum() / 3:
            drawn |= patch
            # A gap is a rectangle, though one piece of its drawing may pass for a symbol.
            if is_block and (patch[_CORNERS].any() or not at_edge):
                drawn |= box & ~_have_twins(cutouts.glyphs, box & ~patch, plain & ~box)
    beyond = np.pad(drawn, 1, constant_values=True)
    enclosed = beyond[:-2, 1:-1] & beyond[2:, 1:-1] & beyond[1:-1, :-2] & beyond[1:-1, 2:]
    return np.asarray(drawn | enclosed, np.bool_)


def _have_twins(glyphs: Floats, asked: Mask, others: Mask) -> Mask:
    """Which of the `asked` cells look like one of the `others`.

    A tinted end beside a drawing seems part of it, but it holds a symbol like those elsewhere.
    """
    twinned = np.zeros_like(asked)
    if asked.any() and others.any():
        distances = shape_distances(np.concatenate([glyphs[asked], glyphs[others][:MOST_COMPARED]]))
        twinned[asked] = distances[: asked.sum(), asked.sum() :].min(axis=1) < 2 * TWIN_DISTANCE
    return twinned


def without_artwork(legible: Mask, inked: Mask) -> tuple[slice, slice]:
    """Peel off the outer rows and columns that are mostly illegible, or blank beside a full grid."""
    bounds = [0, inked.shape[0], 0, inked.shape[1]]
    while True:
        part = slice(*bounds[:2]), slice(*bounds[2:])
        good, bad = legible[part], inked[part] & ~legible[part]
        dense = _is_dense(good)
        shares = []
        for axis, (outer, inner) in product((0, 1), ((0, 1), (-1, -2))):
            kept, lost = good.take(outer, axis), bad.take(outer, axis)
            if dense and good.take(inner, axis).mean() < 0.3:  # print beyond a gap is a title or a word list
                shares.append(0.0)
            else:
                shares.append(kept.mean() if dense or lost.sum() >= max(2, kept.sum() / 2) else 1.0)
        side = int(np.argmin(shares))
        if shares[side] >= 0.5 or good.shape[side // 2] <= SHORTEST_SIDE:
            return part
        bounds[side] += -1 if side % 2 else 1


def _is_dense(legible: Mask) -> bool:
    """Whether the rows and columns that hold any symbols are nearly full of them."""
    for axis in (0, 1):
        counts = legible.sum(axis=axis)
        if not 0.6 * legible.shape[axis] < DENSE * counts.max() <= np.median(counts[counts > 0]):
            return False
    return True
