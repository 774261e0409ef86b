"""A part of the picture at the scale that the strand network looks at it."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from ..readings import Pixels
from .network import STRIDE

LONGEST = 4  # a view is at most this many times as long as a square one would be


@dataclass(frozen=True, eq=False)
class Crop:
    pixels: Pixels
    origin: Points
    """The picture's place under the corner of the view."""
    scale: Points
    """Picture pixels for each pixel of the view, across and down."""
    transposed: bool

    @classmethod
    def of(cls, picture: Pixels, box: Points | None, side: float, *, transposed: bool = False) -> "Crop":
        """The box between two corners, with as many pixels as a square of this side."""
        whole = np.array([(0, 0), picture.shape[1::-1]])
        low, high = (whole if box is None else box.clip(*whole)).astype(int)
        size = high - low
        zoom = min(side / np.sqrt(size.prod()), LONGEST * side / size.max())
        sides = np.maximum(size * zoom / STRIDE, 1).round().astype(int) * STRIDE
        part = picture[low[1] : high[1], low[0] : high[0]]
        while (
            part.shape[1] > 3 * sides[0] and len(part) > 3 * sides[1]
        ):  # halving is far quicker than one resize
            part = np.asarray(cv2.resize(part, (part.shape[1] // 2, len(part) // 2)), np.uint8)
        method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
        pixels = np.asarray(cv2.resize(part, sides.tolist(), interpolation=method), np.uint8)
        return cls(
            np.ascontiguousarray(pixels.transpose(1, 0, 2)) if transposed else pixels,
            low - 0.5,
            size / sides,
            transposed,
        )

    def to_picture(self, points: Points) -> Points:
        return np.asarray((points[..., :: -1 if self.transposed else 1] + 0.5) * self.scale + self.origin)
