"""Measuring curves, and vectors along them."""

import numpy as np

from ..geometry import Points


def headings(curve: Points) -> Points:
    """The unit vector along a curve at each of its points."""
    return unit(np.asarray(np.gradient(curve, axis=0)))


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / (np.hypot(vectors[..., :1], vectors[..., 1:]) + 1e-9))


def dot(one: Points, other: Points) -> Points:
    return one[..., 0] * other[..., 0] + one[..., 1] * other[..., 1]


def cross(one: Points, other: Points) -> Points:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
