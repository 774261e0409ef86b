"""Measuring curves, and vectors along them."""

import numpy as np

from ..geometry import Points, distances_along


def resampled(curve: Points, step: float) -> Points:
    """The same course, with evenly spaced points about `step` apart, and at least three.

    >>> resampled(np.array([[0.0, 0.0], [6.0, 0.0]]), 2)[:, 0].tolist()
    [0.0, 2.0, 4.0, 6.0]
    """
    along = distances_along(curve)
    places = np.linspace(0, along[-1], max(3, round(along[-1] / step) + 1))
    return np.column_stack([np.interp(places, along, axis) for axis in curve.T])


def headings(curve: Points) -> Points:
    """The unit vector along a curve at each of its points."""
    return unit(np.asarray(np.gradient(curve, axis=0)))


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / (np.hypot(vectors[..., :1], vectors[..., 1:]) + 1e-9))


def dot(one: Points, other: Points) -> Points:
    return one[..., 0] * other[..., 0] + one[..., 1] * other[..., 1]


def cross(one: Points, other: Points) -> Points:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
