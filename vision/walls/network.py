"""The embedded network that tells walls, marks and the maze's outline from the rest of a picture.

It takes the darker material for wall; callers invert a picture to try the opposite.
"""

import threading
from dataclasses import dataclass
from importlib.resources import files
from itertools import pairwise

import cv2
import numpy as np
from numpy.typing import NDArray

from ..readings import Pixels

Chances = NDArray[np.float32]

STRIDE = 32  # the network's coarsest level
MARGIN = 12
USUAL_PITCH = 16.0  # what its pitch output is relative to
TILE, TILE_OVERLAP = 1024, 64  # larger pictures go in tiles, to bound memory
LEAST_CONTRAST = 38  # grey levels; a flatter picture is not stretched further

_per_thread = threading.local()  # an OpenCV network keeps its input and output as state


@dataclass(frozen=True)
class Layers:
    """For each pixel, the chance that it is wall, within a maze's outline, or part of a mark."""

    walls: Chances
    inside: Chances
    marks: Chances
    pitch: Chances
    """Pixels from one corridor to the next."""


def label(pixels: Pixels, *, inverted: bool = False) -> Layers:
    height, width = pixels.shape[:2]
    low, high = np.quantile(pixels[::3, ::3], [0.003, 0.99])
    low, high = (255 - high, 255 - low) if inverted else (low, high)
    spread = max(high - low, LEAST_CONTRAST)
    levels = np.arange(256)[:: -1 if inverted else 1]
    table = (np.clip((levels - high) / spread + 1, 0, 1) * 2 - 1).astype(np.float32)
    result = np.empty((4, height, width), np.float32)
    for rows, row_core in _tiles(height):
        for columns, column_core in _tiles(width):
            tile = _run(np.asarray(cv2.LUT(pixels[rows, columns], table), np.float32))
            result[:, rows, columns][:, row_core, column_core] = tile[:, row_core, column_core]
    walls, inside, marks = 0.5 + 0.5 * np.tanh(result[:3] / 2)
    return Layers(walls, inside, marks, USUAL_PITCH * np.exp2(result[3].clip(-4, 4)))


def _tiles(length: int) -> list[tuple[slice, slice]]:
    """Overlapping spans, each with the part of it to keep."""
    cuts = np.linspace(0, length, -(-length // TILE) + 1).astype(int).tolist()
    spans = []
    for first, last in pairwise(cuts):
        begin = max(0, first - TILE_OVERLAP)
        spans.append((slice(begin, last + TILE_OVERLAP), slice(first - begin, last - begin)))
    return spans


def _run(scaled: NDArray[np.float32]) -> Chances:
    if not hasattr(_per_thread, "network"):
        model = files(__package__).joinpath("walls.onnx").read_bytes()
        _per_thread.network = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
    height, width = scaled.shape[:2]
    # A margin in the colour of the nearby ground makes a tightly cropped maze look like the ones on a page.
    ground = cv2.dilate(scaled, np.ones((max(15, min(height, width) // 20) | 1,) * 2, np.uint8))
    below, beside = (MARGIN + -(side + 2 * MARGIN) % STRIDE for side in (height, width))
    padded = cv2.copyMakeBorder(ground, MARGIN, below, MARGIN, beside, cv2.BORDER_REPLICATE)
    padded[MARGIN:-below, MARGIN:-beside] = scaled
    _per_thread.network.setInput(np.ascontiguousarray(padded.transpose(2, 0, 1)[None]))
    walls, coarse = _per_thread.network.forward(["walls", "coarse"])
    layers = [walls[0, 0], *(cv2.resize(layer, padded.shape[1::-1]) for layer in coarse[0])]
    return np.stack([layer[MARGIN:-below, MARGIN:-beside] for layer in layers])
