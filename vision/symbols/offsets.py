"""Symbols that are set to one side of their cells, as plotting programs and spreadsheets often do."""

import cv2
import numpy as np

from .spots import Grey

CLEARLY_MORE = 2.5
"""How many times more the cells must differ there than in their middles."""
MOST_SAMPLED = 150


def symbol_offset(cells: Grey) -> tuple[int, int]:
    """How many pixels down and right of the middle the symbols lie, in (rows, columns, height, width) ink.

    That is where the cells differ most from each other, since a ruling is the same in all.
    """
    height, width = cells.shape[2:]
    flat = cells.reshape(-1, height, width)
    variety = flat[:: len(flat) // MOST_SAMPLED + 1].var(axis=0, dtype=np.float32)
    nearby = cv2.GaussianBlur(variety, (0, 0), min(height, width) / 9, borderType=cv2.BORDER_CONSTANT)
    _, most, _, (x, y) = cv2.minMaxLoc(nearby)
    # The cells of a wall maze differ too, but all along their edges.
    edges = max(np.median(edge) for edge in (variety[0], variety[-1], variety[:, 0], variety[:, -1]))
    if most <= CLEARLY_MORE * max(nearby[height // 2, width // 2], edges):
        return 0, 0
    return y - height // 2, x - width // 2
