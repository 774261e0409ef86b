"""What lies round a grid: arrows and drawings, further rows, and the edge of the picture."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import ARROWS

from ..readings import Pixels
from ..text.ocr import TextBox
from .cutouts import window
from .flattening import cell_shape, flatten, middles, pitches, split, straightened, widened
from .labels import INDEX
from .lattice import Points
from .network import classify
from .reading import GridPlacement
from .spots import Grey, ink_of, square, to_grey

SIDE = 40
"""Of a flattened cell, in pixels."""
FAINTEST_FIGURE = 55
"""Ink, of 255."""
SMALLEST_FIGURE, LARGEST_ARROW = 0.25, 2.2
LEAST_ROOM = 0.15
"""From the middle of an outer cell to the picture's edge. These three are in cells."""
ALIKE = 0.95
"""The correlation of two prints of one symbol."""


class Figure(NamedTuple):
    """An arrow or a drawing, in the picture's pixels."""

    middle: Points
    outline: Points
    size: float
    way: Points | None
    """The unit vector along which it points, if it is an arrow."""


def reach_of(centres: Points) -> int:
    """How many cells from a grid its marks may stand."""
    return int(np.clip(round(0.27 * max(centres.shape[:2])), 2, 5))


def figures_round(
    picture: Pixels, centres: Points, filled: Sequence[Cell], print_: Sequence[TextBox]
) -> list[Figure]:
    """The separate pieces of ink that are neither in the `filled` cells nor in the boxes of print."""
    margin = reach_of(centres) + 1
    wide = widened(straightened(centres), margin)
    cell = cell_shape(wide, SIDE)
    to_picture = GridPlacement(wide).between
    to_flat = cv2.findHomography(
        wide.reshape(-1, 2), (np.argwhere(wide[..., 0] < np.inf)[:, ::-1] + 0.5) * cell[::-1]
    )[0]
    if to_flat is None:
        return []
    to_flat = np.asarray(to_flat, np.float64)
    ink = ink_of(to_grey(flatten(picture, wide, cell)), SIDE + 1)
    mask = _without_lines((ink > FAINTEST_FIGURE).astype(np.uint8))
    for box in print_:
        cv2.fillConvexPoly(mask, _flattened(_core(box), wide, to_flat, cell).astype(np.int32), (0,))
    half = np.multiply(cell[::-1], 0.57)
    for middle in _flattened(centres[tuple(np.array(filled).T)], wide, to_flat, cell):
        cv2.rectangle(
            mask, (middle - half).astype(int).tolist(), (middle + half).astype(int).tolist(), (0,), -1
        )
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, square(3))
    figures = []
    for contour in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        size, piece = max(width, height) / SIDE, np.s_[top : top + height, left : left + width]
        outline = to_picture((contour[:, 0, ::-1] + 0.5) / cell - 0.5)
        seen = ((outline > 0) & (outline < picture.shape[1::-1])).all(axis=1).mean() > 0.7
        if not (SMALLEST_FIGURE < size < margin + 1 and seen and ink[piece].max() > 1.7 * FAINTEST_FIGURE):
            continue
        place = (np.array([top + height / 2, left + width / 2]) / cell - 0.5)[None]
        middle, step = (
            to_picture(place)[0],
            _pointing(ink[piece] * mask[piece]) if size < LARGEST_ARROW and min(width, height) > 5 else None,
        )
        way = None if step is None else to_picture(place + np.multiply(step, 0.3))[0] - middle
        away = np.linalg.norm(centres.reshape(-1, 1, 2) - outline[:: len(outline) // 20 + 1], axis=2).min()
        near = away < (1.2 + 0.06 * max(centres.shape[:2])) * min(pitches(centres))
        if way is not None or (near and min(width, height) > 0.35 * max(width, height)):
            figures.append(
                Figure(
                    middle,
                    outline,
                    size * min(pitches(centres)),
                    way if way is None else way / np.hypot(*way),
                )
            )
    return figures


def goes_on(picture: Pixels, centres: Points) -> bool:
    """Whether most places of the next row or column, on some side, hold what a cell of the grid holds."""
    cell = cell_shape(centres, SIDE // 2)
    sheet = cv2.GaussianBlur(to_grey(flatten(picture, widened(centres, 2), cell)), (0, 0), 1)
    # A lattice is least true at its edge, so each place is also seen a little to every side.
    shifted = (np.roll(np.asarray(sheet, np.uint8), shift, (0, 1)) for shift in product((0, -2, 2), repeat=2))
    patches = np.array([middles(split(each, cell)[1:-1, 1:-1], 0.6) for each in shifted], np.float32)
    looks = patches.reshape(*patches.shape[:3], -1)
    looks -= looks.mean(axis=3, keepdims=True)
    strengths = np.linalg.norm(looks, axis=3, keepdims=True)
    looks *= (strengths > 0.5 * np.quantile(strengths[0, 1:-1, 1:-1], 0.7)) / (strengths + 1)
    own = looks[0, 1:-1, 1:-1].reshape(-1, looks.shape[3])
    sides = looks[:, 0, 1:-1], looks[:, -1, 1:-1], looks[:, 1:-1, 0], looks[:, 1:-1, -1]
    return any(((side @ own.T).max(axis=(0, 2)) > ALIKE).mean() > 0.5 for side in sides)


def runs_off(picture: Pixels, centres: Points) -> bool:
    """Whether the grid's ruling, or a further row of symbols, meets the edge of the picture."""
    size, pitch = np.array(picture.shape[1::-1]) - 1, min(pitches(centres))
    if np.minimum(centres, size - centres).min() < LEAST_ROOM * pitch:
        return True
    for quarters in range(4):
        outer, inner = np.rot90(centres, quarters)[:2]
        out, along = outer - inner, np.gradient(outer, axis=0)
        for origins, is_ruling in ((outer + along / 2, True), (outer, False)):
            rooms = (np.where(out > 0, size - 1 - origins, origins - 1) / (np.abs(out) + 1e-6)).min(axis=1)
            cropped_to_fit = is_ruling and 0.4 < rooms.min() < 0.55 and np.ptp(rooms) < 0.04
            near = np.median(rooms) < 1.8 if is_ruling else 0.75 < np.median(rooms) < 1.25
            if near and not cropped_to_fit:
                # A ruling runs all the way from the last cell to the edge.
                reaches = np.linspace(np.minimum(0.65, rooms), rooms, 4) if is_ruling else [rooms]
                crossed = [
                    _is_crossed(picture, origins + out * r[:, None], along, 0.07 if is_ruling else 0.25)
                    for r in reaches
                ]
                if np.min(crossed, axis=0)[:-1].mean() > 0.7:
                    return True
    return False


def _is_crossed(picture: Pixels, points: Points, along: Points, reach: float) -> Points:
    """Whether it is darker within `reach` of each point than anywhere from there to the next."""
    offsets = np.linspace(-0.5, 0.5, 101)
    x, y = (
        np.clip(
            np.rint(points[:, None] + along[:, None] * offsets[:, None]),
            0,
            np.array(picture.shape[1::-1]) - 1,
        )
        .astype(int)
        .T
    )
    grey = picture[y, x].mean(axis=-1)
    near = np.abs(offsets) < reach
    return np.asarray(grey[near].min(axis=0) < 0.82 * np.quantile(grey[~near], 0.2, axis=0), np.float64)


def _core(box: TextBox) -> Points:
    """A box without its margin, in which an arrow may lie."""
    return TextBox(
        box.centre, box.width - 0.2 * box.thickness, box.height - 0.2 * box.thickness, box.angle
    ).corners


def _flattened(points: Points, wide: Points, to_flat: Points, cell: tuple[int, int]) -> Points:
    """Where points of the picture lie on the sheet: by its perspective, corrected for the curl nearby."""
    rough = cv2.perspectiveTransform(points[None].astype(np.float64), to_flat)[0]
    near = np.clip(rough[:, ::-1] // cell, 0, np.array(wide.shape[:2]) - 1).astype(int)
    slip = (
        cv2.perspectiveTransform(wide[tuple(near.T)][None], to_flat)[0] - (near[:, ::-1] + 0.5) * cell[::-1]
    )
    return np.asarray(rough - slip, np.float64)


def _without_lines(mask: Grey) -> Grey:
    """Frames, the edges of the page and the grain of the table run straight for longer than any figure."""
    for across, along in (((5, 1), (1, 3 * SIDE)), ((1, 5), (3 * SIDE, 1))):
        thick = cv2.dilate(mask, np.ones(across, np.uint8))
        mask = mask & ~np.asarray(cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(along, np.uint8)), np.uint8)
    return mask


def _pointing(ink: Grey) -> tuple[int, int] | None:
    """The rows and columns of one step along an arrow, or None if it is something else."""
    alone = np.pad(ink, max(ink.shape))
    glyph = window(alone, (np.array(alone.shape[::-1]) - 1) / 2, 1.4 * max(ink.shape))
    chances = classify((glyph / max(1, glyph.max())).astype(np.float32))[[INDEX[arrow] for arrow in ARROWS]]
    return list(ARROWS.values())[chances.argmax()] if chances.max() > 0.6 else None
