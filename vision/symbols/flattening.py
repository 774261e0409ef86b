"""Flattening a grid: from its cell centres to an upright picture with cells of one size."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.symbols.grid import Layout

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
    layout = layout_of(centres)
    around = ((margin, margin), (margin, margin), (0, 0))
    wider = np.pad(_shifted(centres, layout, -1), around, "reflect", reflect_type="odd")
    return _shifted(wider, layout, 1, margin)


def cell_corners(centres: Points) -> Points:
    """The points where four cells meet, and those round the outside."""
    wide = widened(centres)
    return (wide[1:, 1:] + wide[:-1, :-1]) / 2


def layout_of(centres: Points) -> Layout:
    """Squares, or the honeycomb whose second row or column lies aside from its first and third."""
    sorts = (Layout.ODD_ROWS, Layout.EVEN_ROWS), (Layout.ODD_COLUMNS, Layout.EVEN_COLUMNS)
    for lines, (odd, even) in zip((centres, centres.swapaxes(0, 1)), sorts, strict=True):
        if len(lines) > 2 and lines.shape[1] > 1:
            along = np.diff(lines[1], axis=0).mean(axis=0)
            aside = ((lines[0] + lines[2]) / 2 - lines[1]).mean(axis=0) @ along / (along @ along + 1e-9)
            if abs(aside) > 0.25:
                return odd if aside > 0 else even
    return Layout.SQUARES


def straightened(centres: Points) -> Points:
    """A honeycomb's centres with every line moved a quarter of a cell, so that they line up."""
    return _shifted(centres, layout_of(centres), -1)


def _shifted(centres: Points, layout: Layout, sign: int, margin: int = 0) -> Points:
    if not layout.is_honeycomb:
        return centres
    axis = int(layout.endswith("rows"))
    lines = np.indices(centres.shape[:2])[1 - axis] + margin + layout.startswith("odd")
    return np.asarray(
        centres + sign * (lines[..., None] % 2 - 0.5) / 2 * np.gradient(centres, axis=axis), np.float64
    )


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
    if (layout := layout_of(centres)).is_honeycomb:
        sources = _cell_by_cell(places, layout, cell)
    else:
        sources = np.asarray(cv2.resize(places.astype(np.float32), size), np.float32)
    return np.asarray(
        cv2.remap(part, sources, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE), np.uint8
    )


def _cell_by_cell(centres: Points, layout: Layout, cell: tuple[int, int]) -> NDArray[np.float32]:
    """For each pixel, where to find it: a square of its own round each centre, as wide as a hexagon."""
    down, right = np.array(np.gradient(straightened(centres), axis=(0, 1)))
    down, right = (down / 0.75**0.5, right) if layout.endswith("rows") else (down, right / 0.75**0.5)
    below, beside = ((np.arange(side) + 0.5) / side - 0.5 for side in cell)
    sources = (
        centres[:, None, :, None]
        + down[:, None, :, None] * below[:, None, None, None]
        + right[:, None, :, None] * beside[:, None]
    )
    return np.asarray(sources.reshape(len(centres) * cell[0], -1, 2), np.float32)


def split(sheet: Image, cell: tuple[int, int]) -> Image:
    """A view of a sheet as (rows, columns, height, width, ...)."""
    rows, columns = sheet.shape[0] // cell[0], sheet.shape[1] // cell[1]
    return sheet.reshape(rows, cell[0], columns, cell[1], *sheet.shape[2:]).swapaxes(1, 2)


def middles(cells: Image, share: float) -> Image:
    """The central square of each of the cells from `split`, as a share of their shorter side."""
    height, width = cells.shape[2:4]
    reach = round(min(height, width) * share / 2)
    return cells[:, :, height // 2 - reach : height // 2 + reach, width // 2 - reach : width // 2 + reach]
