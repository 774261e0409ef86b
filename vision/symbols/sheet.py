"""Flattening a grid: from its cell centres to an upright picture with cells of one size."""

import cv2
import numpy as np
from numpy.typing import NDArray

from .lattice import Points

Image = NDArray[np.uint8]

SQUARE_ENOUGH = 1.3
"""Cells that differ less than this from a square are taken for squares seen at an angle."""


def pitches(centres: Points) -> tuple[float, float]:
    """The usual distance between rows, and between columns."""
    down, right = (np.median(np.linalg.norm(np.diff(centres, axis=axis), axis=2)) for axis in (0, 1))
    return float(down), float(right)


def cell_shape(centres: Points, side: int) -> tuple[int, int]:
    """The height and width of a flattened cell whose shorter side is `side`."""
    down, right = pitches(centres)
    stretch = max(down, right) / min(down, right)
    longer = side if stretch < SQUARE_ENOUGH else 2 * round(side * stretch / 2)
    return (longer, side) if down > right else (side, longer)


def widened(centres: Points, margin: int = 1) -> Points:
    """The centres, with more cells on every side."""
    return np.pad(centres, ((margin, margin), (margin, margin), (0, 0)), "reflect", reflect_type="odd")


def flatten(picture: Image, centres: Points, cell: tuple[int, int]) -> Image:
    """The cells side by side. The outer half of the outermost ones is only smeared, so give a margin."""
    low = np.clip(np.floor(centres.min(axis=(0, 1))), 0, np.array(picture.shape[1::-1]) - 1).astype(int)
    high = np.maximum(np.ceil(centres.max(axis=(0, 1))).astype(int), low) + 2
    part, places = picture[low[1] : high[1], low[0] : high[0]], centres - low
    shrink = min(round(min(pitches(centres)) / min(cell)), *part.shape[:2])
    if shrink > 1:  # sampling alone would skip thin strokes
        part = np.asarray(
            cv2.resize(part, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA), np.uint8
        )
        places = (places + 0.5) / shrink - 0.5
    size = centres.shape[1] * cell[1], centres.shape[0] * cell[0]
    sources = cv2.resize(places.astype(np.float32), size, interpolation=cv2.INTER_LINEAR)
    return np.asarray(
        cv2.remap(part, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.uint8
    )


def split(sheet: Image, cell: tuple[int, int]) -> Image:
    """A view of a sheet as (rows, columns, height, width, ...)."""
    rows, columns = sheet.shape[0] // cell[0], sheet.shape[1] // cell[1]
    return sheet.reshape(rows, cell[0], columns, cell[1], *sheet.shape[2:]).swapaxes(1, 2)


def middles(cells: Image, share: float) -> Image:
    """The central square of each of the cells from `split`, as a share of their shorter side."""
    height, width = cells.shape[2:4]
    reach = round(min(height, width) * share / 2)
    return cells[:, :, height // 2 - reach : height // 2 + reach, width // 2 - reach : width // 2 + reach]
