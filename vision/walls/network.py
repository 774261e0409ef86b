"""The embedded network, which labels a picture's floor, mazes, ends and crossings.

Where the floor and the walls differ in lightness it takes the lighter for floor, and says if it would
rather see the picture inverted.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import pairwise
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ..onnx_sessions import open_session
from ..readings import Pixels
from . import tones

Layer = NDArray[np.float32]

MAPS = "inside", "gate", "marked", "centre", "crossing", "marks", "arrow", "cos", "sin", "pitch", "inverted"
"""`cos` and `sin` are of twice the lower corridor's angle at a crossing."""
STEP = 4  # the maps have one value for each square of so many pixels
STRIDE = 32  # of the network's coarsest level
USUAL_PITCH = 16.0  # what its pitch output is relative to
TILE, TILE_OVERLAP = 768, 96  # larger pictures go in tiles, to bound memory
SUREST = 8.0  # log odds


@dataclass(frozen=True)
class Labels:
    """What the network saw."""

    floor: Layer
    """For each pixel, the log odds that it can be walked on, if it lies in a maze at all."""
    maps: Layer
    """MAPS, along the first axis."""

    def map(self, name: str) -> Layer:
        layer: Layer = self.maps[MAPS.index(name)]
        return layer

    def chance(self, name: str) -> Layer:
        return np.asarray(0.5 + 0.5 * np.tanh(self.map(name) / 2), np.float32)

    def enlarged(self, layer: Layer) -> Layer:
        """A map with a value for each pixel."""
        height, width = self.floor.shape
        return np.asarray(cv2.resize(layer, None, fx=STEP, fy=STEP)[:height, :width], np.float32)

    @cached_property
    def pitch(self) -> Layer:
        """Pixels from one corridor to the next."""
        pitch: Layer = USUAL_PITCH * np.exp2(self.map("pitch").clip(-4, 4))
        return pitch


def label(pixels: Pixels) -> Labels:
    height, width = pixels.shape[:2]
    planes = np.full((4, height + -height % STRIDE, width + -width % STRIDE), 127, np.uint8)
    planes[:3, :height, :width], planes[3, :height, :width] = tones.stretched(pixels).transpose(2, 0, 1), 255
    floor = np.empty(planes.shape[1:], np.float32)
    maps = np.empty((len(MAPS), len(floor) // STEP, floor.shape[1] // STEP), np.float32)
    for rows, row_core in _tiles(len(floor)):
        for columns, column_core in _tiles(floor.shape[1]):
            fine, coarse = session("walls.onnx").run(
                None, {"pixels": as_input(planes[None, :, rows, columns])}
            )
            floor[rows, columns][row_core, column_core] = fine[0, 0, row_core, column_core]
            core = np.s_[:, _coarse(row_core), _coarse(column_core)]
            maps[:, _coarse(rows), _coarse(columns)][core] = coarse[0][core]
    return Labels(
        floor[:height, :width].clip(-SUREST, SUREST), maps[:, : -(-height // STEP), : -(-width // STEP)]
    )


def as_input(planes: NDArray[np.uint8]) -> Layer:
    """Red, green and blue from -1 to 1, and a 1. Beyond the picture all four are 0, from bytes of 127."""
    return np.asarray((planes - np.float32(127)) / 127, np.float32, order="C")


def _coarse(span: slice) -> slice:
    return slice(span.start // STEP, span.stop // STEP)


def _tiles(length: int) -> list[tuple[slice, slice]]:
    """Overlapping spans, each with the part of it to keep."""
    cuts = (np.linspace(0, length // STRIDE, -(-length // TILE) + 1).astype(int) * STRIDE).tolist()
    spans = []
    for first, last in pairwise(cuts):
        begin = max(0, first - TILE_OVERLAP)
        spans.append((slice(begin, last + TILE_OVERLAP), slice(first - begin, last - begin)))
    return spans


@cache
def session(name: str) -> Any:
    return open_session(files(__package__) / name, keep_buffers=True)
