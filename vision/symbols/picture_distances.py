"""How unlike the pictures in two cells are."""

from itertools import product

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from .spots import Floats

SOFTNESS = 1.0
SHOW_THROUGH = 0.2
"""Ink fainter than this share may be from the back of the page."""
NEARLY_ROUND = 0.7
"""The least share of its enclosing circle that such an outline fills."""
SHIFTS = tuple(product((-1, 0, 1), repeat=2))


def picture_distances(shapes: Floats) -> Points:
    """One less the correlation of each pair of pictures, where they lie best on each other."""
    level = shapes - shapes.mean(axis=(1, 2), keepdims=True)
    level /= np.sqrt((level**2).sum(axis=(1, 2, 3), keepdims=True)) + 1e-6
    flat, best = level.reshape(len(shapes), -1), np.zeros((len(shapes), len(shapes)))
    for shift in SHIFTS:
        best = np.maximum(best, flat @ np.roll(level, shift, (1, 2)).reshape(flat.shape).T)
    return np.maximum(1 - best, 0)


def centred(glyph: Floats) -> Floats:
    ink = np.maximum(glyph / max(glyph.max(), 0.01) - SHOW_THROUGH, 0) / (1 - SHOW_THROUGH)
    moments = cv2.moments(ink.mean(axis=2))
    centre = np.array([moments["m10"], moments["m01"]]) / (moments["m00"] + 1e-6)
    move = np.column_stack([np.eye(2), (len(ink) + 3) / 2 - centre])
    soft = cv2.GaussianBlur(cv2.warpAffine(ink, move, (len(ink) + 4,) * 2), (0, 0), SOFTNESS)
    return np.asarray(np.atleast_3d(soft), np.float32)


def clear_of_lines(looks: Floats) -> Floats:
    """Without the cross through the middle, where a drawn route runs."""
    aside = np.abs(np.linspace(-1, 1, looks.shape[1])) > 0.22
    return np.asarray(looks * np.outer(aside, aside)[..., None], np.float32)


def corner_distances(shapes: Floats) -> Points:
    """How far each pair differs in having five or six corners, or 0 unless both are nearly round.

    Correlation hardly tells a circle from a pentagon or a hexagon.
    """
    corners = np.array(list(map(_corners, shapes)))
    return np.asarray(np.nan_to_num(np.linalg.norm(corners[:, None] - corners, axis=2)), np.float64)


def _corners(shape: Floats) -> list[complex]:
    inside = (cv2.resize(shape.max(axis=2), None, fx=3, fy=3) > 0.35).astype(np.uint8)
    outlines = cv2.findContours(inside, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    outline = max(outlines, key=cv2.contourArea, default=None)
    if (
        outline is None
        or cv2.contourArea(outline) <= NEARLY_ROUND * np.pi * cv2.minEnclosingCircle(outline)[1] ** 2
    ):
        return [np.nan, np.nan]
    points = np.argwhere(cv2.fillPoly(np.zeros_like(inside), [outline], (1,))) @ (1, 1j)
    points -= points.mean()
    return [np.average(np.exp(1j * count * np.angle(points)), weights=abs(points) ** 3) for count in (5, 6)]
