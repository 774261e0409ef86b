"""The border that all the cells of a grid share: a circle, a hexagon, a box, or the outline of an apple."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points

from .flattening import split
from .spots import Grey, square

FAINTEST = 14
"""Ink, of 255."""
SHARED_BY = 0.7
NEAREST = 0.27
"""In cells, from the middle. Ink that comes nearer in every cell is the symbols' own."""
SPOKES, LEAST_ROUND = 36, 0.75
MOST_SAMPLED = 150


class Border(NamedTuple):
    inside: NDArray[np.bool_]
    """The pixels of one cell that lie clear within it."""
    presence: Points
    """For each cell, the share of the border that is drawn there."""


def shared_border(ink: Grey, cell: tuple[int, int]) -> Border | None:
    """From the ink of a flattened grid with a margin of one cell."""
    slack = max(3, min(cell) // 11 | 1)
    cells = split(np.asarray(cv2.dilate(ink, square(slack)), np.uint8), cell)[1:-1, 1:-1]
    flat = cells.reshape(-1, *cell)
    common = np.quantile(flat[:: len(flat) // MOST_SAMPLED + 1], 1 - SHARED_BY, axis=0)
    angles, reaches = np.linspace(0, 2 * np.pi, SPOKES, endpoint=False), np.arange(NEAREST, 0.71, 0.015)
    ways = np.stack([np.sin(angles), np.cos(angles)], axis=1)
    spots = (0.5 + ways[:, None] * reaches[:, None]) * cell
    on_cell = ((spots >= 0) & (spots < cell)).all(axis=2)
    y, x = np.moveaxis(np.clip(spots, 0, np.subtract(cell, 1)).astype(np.intp), -1, 0)
    rays = np.where(on_cell, common[y, x], 0)
    # Along each spoke, the first ink that follows clear paper.
    rise = rays - np.minimum.accumulate(rays, axis=1)
    found = rise.max(axis=1) > FAINTEST
    if found.mean() < LEAST_ROUND:
        return None
    first = (rise > np.maximum(0.4 * rise.max(axis=1, keepdims=True), FAINTEST)).argmax(axis=1)
    limits = np.where(found, reaches[first], reaches[on_cell.sum(axis=1) - 1])
    limits = np.median([np.roll(limits, shift) for shift in (-1, 0, 1)], axis=0)
    inside = np.zeros(cell, np.uint8)
    outline = (0.5 + ways * (limits[:, None] - 0.01)) * cell - 0.5
    cv2.fillPoly(inside, [np.rint(outline[:, ::-1]).astype(np.int32)], (1,))
    crest = np.flatnonzero(found), rise.argmax(axis=1)[found]
    drawn = cells[:, :, y[crest], x[crest]] > 0.35 * rays[crest]
    return Border(inside > 0, np.asarray(drawn.mean(axis=2), np.float64))
