"""Cells that are filled with colour. Scaled down, a fine wall along one is lost in its edge."""

import numpy as np
from numpy.typing import ArrayLike

from ..readings import Pixels
from . import masks
from .inked_signs import FEW, VIVID
from .network import STEP, SUREST, Layer
from .views import View

SMALLEST, LARGEST = 0.75, 1.5  # corridor widths
FILLED = 0.7  # of its box, which a disc fills too
FLAT = 3  # levels
REACH = 2  # pixels of a view, to each side of a cell's edge
LINED = 15, 40  # bounds of the levels by which a walled side is more like the walls than an open one
CORE = 0.05  # of the walls' pixels, which are not blended with the floor


def with_filled_cells(odds: Layer, picture: Pixels, view: View) -> Layer:
    """The floor's odds, with the sides of each such cell read from the picture at its full size."""
    found = masks.parts((view.paper.foreign > VIVID) & masks.grown(view.inside, STEP))
    sizes = found.boxes[:, 2:]
    low, high = SMALLEST * view.paper.corridor, LARGEST * view.paper.corridor + 2 * REACH
    cells = found.boxes[
        ((low < sizes) & (sizes < high)).all(axis=1) & (found.areas > FILLED * sizes.prod(axis=1))
    ]
    cells = [cell for cell in cells.tolist() if _is_flat(view.pixels, *cell)]
    if not 0 < len(cells) <= FEW:
        return odds
    odds, floor = odds.copy(), np.median(view.pixels[odds > 0], axis=0)
    ink = _wall_colour(picture, view, floor)
    for left, top, width, height in cells:
        right, bottom = left + width, top + height
        across, down = (left + width // 4, right - width // 4), (top + height // 4, bottom - height // 4)
        strips = [((y - REACH, y + REACH), across) for y in (top, bottom)]
        strips += [(down, (x - REACH, x + REACH)) for x in (left, right)]
        fill = np.median(view.pixels[slice(*down), slice(*across)], axis=(0, 1))
        inks = np.array([ink, ink * fill / (floor + 1)])  # the fill may show through a wall
        when_open = _apart(np.linspace(fill, floor), inks).min()  # its edge is some blend of the two
        unlike = np.minimum(when_open, [_nearest_line(picture, view, inks, *each) for each in strips])
        # A cell that is outlined all round, or painted over its walls, says nothing of them.
        if np.ptp(unlike) > (lined := np.clip(when_open / 2, *LINED)):
            odds[_span(top - REACH, bottom + REACH), slice(*across)] = SUREST
            odds[slice(*down), _span(left - REACH, right + REACH)] = SUREST
            odds[top + 1 : bottom - 1, left + 1 : right - 1] = SUREST
            rows, columns = _span(top - 1, bottom + 1), _span(left - 1, right + 1)
            sides = [(_span(y - 1, y + 1), columns) for y in (top, bottom)]
            sides += [(rows, _span(x - 1, x + 1)) for x in (left, right)]
            for side, level in zip(sides, unlike, strict=True):
                if level < unlike.max() - lined:
                    odds[side] = -SUREST
    return odds


def _is_flat(pixels: Pixels, left: int, top: int, width: int, height: int) -> bool:
    """Unlike a drawing, whose own lines would pass for walls."""
    middle = pixels[
        top + height // 4 : top + height - height // 4, left + width // 4 : left + width - width // 4
    ]
    return bool(np.median(np.abs(middle - np.median(middle, axis=(0, 1))).max(axis=2)) < FLAT)


def _wall_colour(picture: Pixels, view: View, floor: Layer) -> Layer:
    places = view.placement.to_picture(np.argwhere(view.inside & ~view.floor))
    columns, rows = np.rint(places).astype(int).clip(0, np.subtract(picture.shape[1::-1], 1)).T
    colours = np.vstack([picture[rows, columns], floor])
    boldness = _apart(colours, floor[None])
    return np.asarray(np.median(colours[boldness >= np.quantile(boldness, 1 - CORE)], axis=0))


def _nearest_line(
    picture: Pixels, view: View, inks: Layer, rows: tuple[int, int], columns: tuple[int, int]
) -> float:
    """How near any line along a strip comes to one of the inks."""
    corners = view.placement.to_picture(np.transpose([rows, columns]) - 0.5)
    (left, top), (right, bottom) = np.floor(corners).astype(int).tolist()
    strip = picture[_span(top, bottom + 1), _span(left, right + 1)]
    along = int(np.ptp(rows) == 2 * REACH)
    return float(np.median(_apart(strip, inks), axis=along).min()) if strip.size else 0


def _apart(colours: ArrayLike, others: Layer) -> Layer:
    """In levels, from the nearest of the others."""
    return np.asarray(np.abs(np.expand_dims(colours, -2) - others).max(axis=-1).min(axis=-1))


def _span(first: int, last: int) -> slice:
    return slice(max(0, first), max(0, last))
