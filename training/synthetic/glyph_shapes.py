"""Arrows, goal marks and little pictures, drawn as ink from 0 to 255 and cropped to their extent."""

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

Ink = NDArray[np.uint8]

_SIDE = 128
_UNIT = 44  # pixels for a length of 1; shapes span about -1 to 1


def cropped(ink: Ink) -> Ink:
    left, top, width, height = cv2.boundingRect((ink > 40).astype(np.uint8))
    return ink[top : top + height, left : left + width]


class Pen:
    """Draws round the origin, y down, turned anticlockwise by `degrees`."""

    def __init__(self, degrees: float = 0.0) -> None:
        self.ink = np.zeros((_SIDE, _SIDE), np.uint8)
        self._turn = cv2.getRotationMatrix2D((0, 0), degrees, _UNIT)[:, :2]

    def _place(self, points: ArrayLike) -> NDArray[np.int32]:
        return np.rint(np.asarray(points) @ self._turn.T + _SIDE / 2).astype(np.int32)

    def line(self, points: ArrayLike, width: float, *, closed: bool = False, ink: int = 255) -> None:
        cv2.polylines(self.ink, [self._place(points)], closed, ink, max(1, round(width * _UNIT)), cv2.LINE_AA)

    def shape(self, points: ArrayLike, outline: float = 0.0, *, ink: int = 255) -> None:
        if outline:
            self.line(points, outline, closed=True, ink=ink)
        else:
            cv2.fillPoly(self.ink, [self._place(points)], ink, cv2.LINE_AA)


def ring(radius: ArrayLike, corners: int = 32, centre: ArrayLike = (0, 0)) -> NDArray[np.float64]:
    angles = np.arange(corners) * 2 * np.pi / corners
    return np.column_stack([np.sin(angles), -np.cos(angles)]) * radius + centre


def arrow(rng: Generator, degrees: float) -> Ink:
    pen, head, spread = Pen(degrees), rng.uniform(0.5, 1.15), rng.uniform(0.3, 0.85)
    neck, style = 1 - head, rng.random()
    if style < 0.3:
        width = rng.uniform(0.07, 0.32)
        pen.line([(-1, 0), (1, 0)], width)
        pen.line([(neck, -max(spread, 1.8 * width)), (1, 0), (neck, max(spread, 1.8 * width))], width)
    else:
        shaft, barb = spread * rng.uniform(0.1, 0.58), rng.choice([0, 0, 0, 0.2])
        tail = shaft * rng.choice([1, 1, 1, 0.4, 1.3])
        upper = [(-1, -tail), (neck + barb, -shaft), (neck, -spread)]
        outline = [*upper, (1, 0), *((x, -y) for x, y in reversed(upper))]
        pen.shape(outline, rng.uniform(0.06, 0.14) if style > 0.88 else 0)
    return cropped(pen.ink)


def asterisk(rng: Generator) -> Ink:
    pen, width = Pen(rng.choice([0, 90, 180])), rng.uniform(0.15, 0.42)
    for tip in ring(1, rng.choice([5, 6, 6, 8])):
        pen.line([(0, 0), tip], width)
    return cropped(pen.ink)


def dot(rng: Generator) -> Ink:
    pen = Pen()
    pen.shape(ring(rng.uniform(0.96, 1.04, 2)))
    return cropped(pen.ink)


def target(rng: Generator) -> Ink:
    pen, width = Pen(), rng.uniform(0.08, 0.26)
    pen.shape(ring(1), width, ink=int(rng.integers(150, 256)))
    rings = rng.random() < 0.5
    if rings:
        pen.shape(ring(0.6), min(width, 0.2))
    pen.shape(ring(rng.uniform(0.15, 0.3 if rings else 0.6)))
    return cropped(pen.ink)


def house(rng: Generator) -> Ink:
    pen, wall, eaves = Pen(), rng.uniform(0.6, 0.85), rng.uniform(-0.2, 0.1)
    outline = rng.uniform(0.08, 0.2) if rng.random() < 0.35 else 0
    right = [(rng.uniform(wall, 1.1), eaves), (wall, eaves), (wall, 0.9)]
    pen.shape([(0, -0.95), *right, *((-x, y) for x, y in reversed(right))], outline)
    door = rng.uniform(0.15, 0.3)
    pen.shape([(-door, 0.3), (door, 0.3), (door, 0.95), (-door, 0.95)], outline, ink=255 if outline else 0)
    if rng.random() < 0.4:
        pen.line([(0.55, -0.8), (0.55, -0.4)], 0.22)
    return cropped(pen.ink)


def figure(rng: Generator) -> Ink:
    """A polygon, star or oval, solid or in outline."""
    pen, style = Pen(rng.choice([0, 0, 45, 90, 180])), rng.random()
    if style < 0.5:
        points = ring(rng.uniform(0.8, 1.1, 2), int(rng.integers(3, 6)))
    elif style < 0.7:
        points = ring(np.tile([1.1, rng.uniform(0.42, 0.6)], 5)[:, None], 10)
    else:
        pen.shape(ring((1, rng.uniform(0.45, 0.78))))
        return cropped(pen.ink)
    pen.shape(points, rng.uniform(0.06, 0.2) if rng.random() < 0.4 else 0)
    return cropped(pen.ink)


def scissors() -> Ink:
    pen = Pen()
    for side in (-1, 1):
        pen.shape(ring((0.3, 0.22), centre=(-0.72, 0.45 * side)), 0.12)
        pen.shape([(-0.5, 0.36 * side), (0.1, 0.12 * side), (1.05, -0.55 * side), (-0.05, -0.1 * side)])
        pen.line([(-0.5, 0.32 * side), (0.9, -0.46 * side)], 0.07)
    return cropped(pen.ink)


def paper() -> Ink:
    pen = Pen()
    pen.shape([(-0.72, -1), (0.3, -1), (0.72, -0.58), (0.72, 1), (-0.72, 1)], 0.09)
    pen.line([(0.3, -1), (0.3, -0.58), (0.72, -0.58)], 0.07)
    for y in (-0.2, 0.2, 0.6):
        pen.line([(-0.42, y), (0.42, y)], 0.07)
    return cropped(pen.ink)


def stone() -> Ink:
    pen = Pen()
    pen.shape([(-1, 0.5), (-0.85, -0.15), (-0.3, -0.68), (0.4, -0.6), (0.9, -0.1), (1, 0.5), (0.1, 0.7)])
    pen.line([(-0.3, -0.4), (0.3, -0.33), (0.58, 0)], 0.08, ink=60)
    return cropped(pen.ink)
