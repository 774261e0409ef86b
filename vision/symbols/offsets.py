"""Symbols that are set to one side of their cells, as plotting programs and spreadsheets often do."""

import cv2
import numpy as np

from .spots import Grey

CLEARLY_MORE = 2.5
"""How many times more the cells must differ there than in their middles."""
AGAINST_LINES = 0.2
"""And how much, at least, against the edge at which they differ most."""
MOST_SAMPLED = 150


def symbol_offset(cells: Grey) -> tuple[int, int]:
    """How many pixels down and right of the middle the symbols lie, in (rows, columns, height, width) ink.

    That is where the cells differ most from each other, since a ruling is the same in all.
    """
    height, width = cells.shape[2:]
    flat = cells.reshape(-1, height, width)
    variety = flat[:: len(flat) // MOST_SAMPLED + 1].var(axis=0, dtype=np.float32)
    # Uneven rulings and the walls of a maze differ too, but all along an edge.
    lines = np.maximum(np.median(variety, axis=0), np.median(variety, axis=1, keepdims=True))
    local = np.maximum(variety - lines, 0)
    nearby = cv2.GaussianBlur(local, (0, 0), min(height, width) / 9, borderType=cv2.BORDER_CONSTANT)
    _, most, _, (x, y) = cv2.minMaxLoc(nearby)
    middle = variety[height // 3 : -height // 3, width // 3 : -width // 3]
    if most <= max(CLEARLY_MORE * middle.mean(), AGAINST_LINES * lines.max()):
        return 0, 0
    return y - height // 2, x - width // 2
