"""The arrows and drawings that lie round a grid."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import ARROWS, Step

from ..readings import Pixels
from ..text.ocr import TextBox
from .cell_labels import print_corners
from .cutouts import window
from .flattening import cell_shape, flatten, pitches, straightened, widened
from .labels import INDEX
from .network import classify
from .reading import GridPlacement
from .spots import Grey, ink_of, square

SIDE = 40
"""Of a flattened cell, in pixels."""
FAINTEST_FIGURE = 55
"""Ink, of 255."""
SMALLEST_FIGURE, LARGEST_ARROW = 0.25, 2.2
"""In cells."""
LIKELY_ARROW, SYMMETRIC = 0.6, 0.8


@dataclass(frozen=True, eq=False)
class Figure:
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
    picture: Pixels, centres: Points, filled: Sequence[Cell], printed: Sequence[TextBox]
) -> list[Figure]:
    """The separate pieces of ink that are neither in the `filled` cells nor in the boxes of print."""
    margin, pitch = reach_of(centres) + 1, min(pitches(centres))
    wide = widened(straightened(centres), margin)
    cell = cell_shape(wide, SIDE)
    ink = ink_of(flatten(picture, wide, cell).min(axis=2), SIDE + 1)
    mask = _loose_ink(ink, wide, cell, centres[tuple(np.array(filled).T)], printed)
    joined = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, square(3))
    to_picture, figures = GridPlacement(wide).between, []
    for contour in cv2.findContours(joined, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        left, top, width, height = cv2.boundingRect(contour)
        size, piece = max(width, height) / SIDE, np.s_[top : top + height, left : left + width]
        outline = to_picture((contour[:, 0, ::-1] + 0.5) / cell - 0.5)
        seen = ((outline > 0) & (outline < picture.shape[1::-1])).all(axis=1).mean() > 0.7
        if not (SMALLEST_FIGURE < size < margin + 1 and seen and ink[piece].max() > 1.7 * FAINTEST_FIGURE):
            continue
        place = np.array([top + height / 2, left + width / 2]) / cell - 0.5
        middle = to_picture(place)[0]
        if size < LARGEST_ARROW and min(width, height) > 5 and (step := _pointing(ink[piece] * mask[piece])):
            way = to_picture(place + np.multiply(step, 0.3))[0] - middle
            figures.append(Figure(middle, outline, size * pitch, way / np.hypot(*way)))
        elif min(width, height) > 0.35 * max(width, height) and _is_near(outline, centres):
            figures.append(Figure(middle, outline, size * pitch, None))
    return figures


def _is_near(outline: Points, centres: Points) -> bool:
    away = np.linalg.norm(centres.reshape(-1, 1, 2) - outline[:: len(outline) // 20 + 1], axis=2).min()
    return bool(away < (1.2 + 0.06 * max(centres.shape[:2])) * min(pitches(centres)))


def _loose_ink(
    ink: Grey, wide: Points, cell: tuple[int, int], filled: Points, printed: Sequence[TextBox]
) -> Grey:
    """A mask of the flattened ink that belongs to no cell, no print and no long line."""
    middles = (np.argwhere(np.ones(wide.shape[:2]))[:, ::-1] + 0.5) * cell[::-1]
    perspective = cv2.findHomography(wide.reshape(-1, 2), middles)[0]
    if perspective is None:
        return np.zeros_like(ink)

    def flattened(points: Points) -> Points:
        """By the perspective, corrected for the curl nearby."""
        rough = cv2.perspectiveTransform(points[None], perspective)[0]
        near = np.clip(rough[:, ::-1] // cell, 0, np.array(wide.shape[:2]) - 1).astype(int)
        seen = cv2.perspectiveTransform(wide[tuple(near.T)][None], perspective)[0]
        return np.asarray(rough - seen + (near[:, ::-1] + 0.5) * cell[::-1], np.float64)

    mask = _without_lines((ink > FAINTEST_FIGURE).astype(np.uint8))
    for box in printed:
        cv2.fillConvexPoly(mask, flattened(print_corners(box)).astype(np.int32), (0,))
    half = np.multiply(cell[::-1], 0.57)
    for middle in flattened(filled):
        low, high = np.array([middle - half, middle + half], int).tolist()
        cv2.rectangle(mask, low, high, (0,), cv2.FILLED)
    return mask


def _without_lines(mask: Grey) -> Grey:
    """Frames, the edges of the page and the grain of the table run straight for longer than any figure."""
    for across, along in (((5, 1), (1, 3 * SIDE)), ((1, 5), (3 * SIDE, 1))):
        thick = cv2.dilate(mask, np.ones(across, np.uint8))
        mask = mask & ~np.asarray(cv2.morphologyEx(thick, cv2.MORPH_OPEN, np.ones(along, np.uint8)), np.uint8)
    return mask


def _pointing(ink: Grey) -> Step | None:
    """One step along an arrow, or None if it is something else."""
    alone = np.pad(ink, max(ink.shape))
    glyph = window(alone, (np.array(alone.shape[::-1]) - 1) / 2, 1.4 * max(ink.shape))
    chances = classify((glyph / max(1, glyph.max())).astype(np.float32))[[INDEX[arrow] for arrow in ARROWS]]
    step = list(ARROWS.values())[chances.argmax()]
    return step if chances.max() > LIKELY_ARROW and _symmetry(glyph, step) > SYMMETRIC else None


def _symmetry(glyph: Grey, step: Step) -> float:
    """The correlation with its mirror image about that way. A scrap of a drawing has little."""
    soft = cv2.GaussianBlur(glyph.astype(np.float32), (0, 0), 1.2)
    down, right = step
    if down and right:
        mirrored = soft.T if down == right else soft[::-1, ::-1].T
    else:
        mirrored = soft[:, ::-1] if down else soft[::-1]
    return float(np.corrcoef(soft.ravel(), mirrored.ravel())[0, 1])
