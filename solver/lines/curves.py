"""Measuring curves, and vectors along them."""

import numpy as np

from ..geometry import Points


def headings(curve: Points) -> Points:
    """The unit vector along a curve at each of its points."""
    return unit(np.asarray(np.gradient(curve, axis=0)))


def with_orientation(points: Points, ways: Points) -> Points:
    """Points with two more coordinates: 5 apart for ways at right angles, and alike for opposite ones."""
    return np.column_stack([points, 2.5 * (ways[:, 0] ** 2 - ways[:, 1] ** 2), 5 * ways[:, 0] * ways[:, 1]])


def unit(vectors: Points) -> Points:
    return np.asarray(vectors / (np.hypot(vectors[..., :1], vectors[..., 1:]) + 1e-9))


def dot(one: Points, other: Points) -> Points:
    return one[..., 0] * other[..., 0] + one[..., 1] * other[..., 1]


def cross(one: Points, other: Points) -> Points:
    return one[..., 0] * other[..., 1] - one[..., 1] * other[..., 0]
