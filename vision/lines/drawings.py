"""Cut strands off where they run into the drawings at their tips."""

import cv2
import numpy as np
from scipy.ndimage import minimum_filter1d

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import headings

from ..readings import Pixels
from .network import Layers, at_half_size

DEEPEST = 50  # points that a strand may have run on
CLEAR_RUN = 7  # points with blank paper on both sides
ASIDE = np.array([3.0, 5, 8])  # pixels beyond a strand's edge at which the paper is looked at
UNLIKE_PAPER = 40  # levels, in any channel
HINT_OF_A_TIP = 0.12


def short_of_drawings(strands: list[Points], width: float, layers: Layers, pixels: Pixels) -> list[Points]:
    """A strand that leaves blank paper for good, where the network saw some hint of a tip, ends there."""
    inked = np.zeros(pixels.shape[:2], np.uint8)
    cv2.polylines(inked, [strand.round().astype(np.int32) for strand in strands], False, 1, round(width) + 4)
    result = []
    for strand in strands:
        for _ in range(2):
            strand = strand[::-1]
            if len(strand) > 3 * DEEPEST:
                strand = strand[_overrun(strand[: 2 * DEEPEST], width, inked, layers, pixels) :]
        result.append(strand)
    return result


def _overrun(tail: Points, width: float, inked: Pixels, layers: Layers, pixels: Pixels) -> int:
    """How many of a tail's first points lie in a drawing."""
    offsets = np.concatenate([width / 2 + ASIDE, -width / 2 - ASIDE])
    spots = tail[:, None] + (headings(tail)[:, ::-1] * (1, -1))[:, None] * offsets[:, None]
    x, y = np.moveaxis(spots.round().astype(np.intp).clip(0, np.subtract(inked.shape[::-1], 1)), -1, 0)
    beside = pixels[y, x]
    paper = np.median(beside[DEEPEST:], axis=(0, 1))
    blank = ((np.abs(beside - paper).max(axis=2) < UNLIKE_PAPER) | (inked[y, x] > 0)).all(axis=1)
    clear = minimum_filter1d(blank.astype(np.uint8), CLEAR_RUN, origin=-(CLEAR_RUN // 2), mode="nearest")
    entry = int(np.argmax(clear))
    if entry > DEEPEST or blank[DEEPEST:].mean() < 0.7:
        return 0
    hinted = at_half_size(layers.tips, tail[max(0, entry - 6) : entry + 3]).max() > HINT_OF_A_TIP
    return max(0, entry - 2) * bool(hinted)
