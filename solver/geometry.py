"""Points on a picture, and lines through them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.float64]
"""An array whose last axis holds x and y."""


class Point(NamedTuple):
    """A place on the full-size upright picture. Whole numbers are pixel centres."""

    x: float
    y: float


class Box(NamedTuple):
    """An upright rectangle on a picture."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def span(self) -> float:
        return max(self.right - self.left, self.bottom - self.top)

    def distance(self, other: "Box") -> float:
        across = max(self.left - other.right, other.left - self.right, 0)
        return float(np.hypot(across, max(self.top - other.bottom, other.top - self.bottom, 0)))


def distances_along(points: ArrayLike) -> NDArray[np.float64]:
    """How far along a line each of its points lies."""
    return np.concatenate([[0.0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])


def length_of(points: ArrayLike) -> float:
    return float(distances_along(points)[-1])


def resampled(points: Points, spacing: float) -> Points:
    """Evenly spread points along a line, about `spacing` apart, and at least three.

    >>> resampled(np.array([[0.0, 0.0], [6.0, 0.0]]), 2)[:, 0].tolist()
    [0.0, 2.0, 4.0, 6.0]
    """
    along = distances_along(points)
    stops = np.linspace(0, along[-1], max(3, round(along[-1] / spacing) + 1))
    return np.column_stack([np.interp(stops, along, axis) for axis in points.T])


def stretch(points: Points, begin: float, end: float) -> Points:
    """The part of a line between two distances along it.

    >>> stretch(np.array([[0.0, 0], [4, 0], [4, 4]]), 3, 5).tolist()
    [[3.0, 0.0], [4.0, 0.0], [4.0, 1.0]]
    """
    along = distances_along(points)
    stops = np.concatenate([[begin], along[(along > begin) & (along < end)], [end]])
    return np.column_stack([np.interp(stops, along, axis) for axis in points.T])
