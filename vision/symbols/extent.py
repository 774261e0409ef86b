"""Whether a grid was read whole: it may go on for a further row, or run off the picture."""

from itertools import product

import cv2
import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.geometry import Points

from ..readings import Pixels
from .flattening import cell_shape, flatten, middles, pitches, split, widened
from .spots import to_grey

SIDE = 20
"""Of a flattened cell, in pixels."""
LEAST_ROOM = 0.15
"""From the middle of an outer cell to the picture's edge, in cells."""
ALIKE = 0.95
"""The correlation of two prints of one symbol."""


def goes_on(picture: Pixels, centres: Points) -> bool:
    """Whether most places of the next row or column, on some side, hold what a cell of the grid holds.

    Beside a line that is itself short, as in the shape of a heart or a tree, one place is enough.
    """
    cell = cell_shape(centres, SIDE)
    sheet = cv2.GaussianBlur(to_grey(flatten(picture, widened(centres, 2), cell)), (0, 0), 1)
    # A lattice is least true at its edge, so each place is also seen a little to every side.
    shifted = (np.roll(np.asarray(sheet, np.uint8), shift, (0, 1)) for shift in product((0, -2, 2), repeat=2))
    patches = np.array([middles(split(each, cell)[1:-1, 1:-1], 0.6) for each in shifted], np.float32)
    looks = patches.reshape(*patches.shape[:3], -1)
    looks -= looks.mean(axis=3, keepdims=True)
    strengths = np.linalg.norm(looks, axis=3, keepdims=True)
    looks *= (strengths > 0.5 * np.quantile(strengths[0, 1:-1, 1:-1], 0.7)) / (strengths + 1)
    own = looks[0, 1:-1, 1:-1].reshape(-1, looks.shape[3])
    for side in (np.rot90(looks, quarters, (1, 2))[:, :2, 1:-1] for quarters in range(4)):
        alike, is_ragged = (side[:, 0] @ own.T).max(axis=(0, 2)) > ALIKE, side[0, 1].any(axis=1).mean() < 0.7
        if alike.mean() > (0 if is_ragged else 0.5):
            return True
    return False


def leaves_out(centres: Points, points: ArrayLike) -> bool:
    """Whether any of the points lies in no cell."""
    offsets = centres.reshape(-1, 1, 2) - np.reshape(points, (-1, 2))
    return bool((np.linalg.norm(offsets, axis=2).min(axis=0) > np.hypot(*pitches(centres)) / 2).any())


def runs_off(picture: Pixels, centres: Points) -> bool:
    """Whether the grid's ruling, or a further row of symbols, meets the edge of the picture."""
    size, pitch = np.array(picture.shape[1::-1]) - 1, min(pitches(centres))
    if np.minimum(centres, size - centres).min() < LEAST_ROOM * pitch:
        return True
    for quarters in range(4):
        outer, inner = np.rot90(centres, quarters)[:2]
        out, along = outer - inner, np.gradient(outer, axis=0)
        out, along, outer = out[:-1], along[:-1], outer[:-1]  # the last line is the frame, or the edge itself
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
                if np.min(crossed, axis=0).mean() > 0.7:
                    return True
    return False


def _is_crossed(picture: Pixels, points: Points, along: Points, reach: float) -> Points:
    """Whether it is darker within `reach` of each point than anywhere from there to the next."""
    offsets = np.linspace(-0.5, 0.5, 101)
    places = np.rint(points[:, None] + along[:, None] * offsets[:, None]).astype(int)
    x, y = np.clip(places, 0, np.array(picture.shape[1::-1]) - 1).T
    grey = picture[y, x].mean(axis=-1)
    near = np.abs(offsets) < reach
    return np.asarray(grey[near].min(axis=0) < 0.82 * np.quantile(grey[~near], 0.2, axis=0), np.float64)
