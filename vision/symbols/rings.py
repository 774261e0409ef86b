"""Circles drawn round symbols."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from .spots import Grey, square

RADII = np.arange(0.33, 0.51, 0.025)
SHIFTS = np.arange(-0.08, 0.081, 0.04)
GAP = 0.09
"""The clear band inside a circle. These three are in cells."""
SPOKES = 24


class Rings(NamedTuple):
    """The likeliest circle in each of n cells."""

    strengths: NDArray[np.float64]
    """How dark its faintest part is, beyond what lies just inside it."""
    centres: NDArray[np.float64]
    radii: NDArray[np.float64]


def find_rings(ink: Grey, centres: NDArray[np.float64], side: int) -> Rings:
    """Try circles near each of the (n, 2) x and y `centres`, in cells whose shorter side is `side`."""
    tries = np.array([(x, y, radius) for x in SHIFTS for y in SHIFTS for radius in RADII]) * side
    angles = (np.arange(SPOKES) + 0.5) * 2 * np.pi / SPOKES
    spokes = np.column_stack([np.cos(angles), np.sin(angles)])
    origins = np.rint(centres).astype(np.intp) @ (1, ink.shape[1])

    def offsets(circles: NDArray[np.float64]) -> NDArray[np.intp]:
        points = circles[:, None, :2] + circles[:, None, 2:] * spokes
        return np.asarray(np.rint(points).astype(np.intp) @ (1, ink.shape[1]), np.intp)

    thick, rims = cv2.dilate(ink, square(3)).ravel(), offsets(tries)
    scores = np.array(
        [(rim := thick[origin + rims]).min(axis=1) + 0.1 * rim.mean(axis=1) for origin in origins]
    )
    best = tries[scores.argmax(axis=1)]
    faintest = np.sort(thick[origins[:, None] + offsets(best)], axis=1)[:, 1]
    inside = np.median(ink.ravel()[origins[:, None] + offsets(best - (0, 0, GAP * side))], axis=1)
    return Rings(faintest - inside, centres + best[:, :2], best[:, 2])
