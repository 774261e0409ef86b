"""A part of the picture, as the strand network is shown it."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points

from ..readings import Pixels
from .network import STRIDE

LONGEST = 4  # a view is at most this many times as long as a square one would be
EDGE = 6  # pixels
FAINT, BOLD = 45, 200  # grey levels from the paper: what is as faint as the first is made half the second


class Manner(NamedTuple):
    """How a view differs from the usual one. The network's mistakes change with each."""

    zoom: float = 1
    transposed: bool = False
    turn: float = 0
    """In degrees. Strands that run along the page's sides are the most like frames and walls."""
    emboldened: bool = False


@dataclass(frozen=True, eq=False)
class Crop:
    pixels: Pixels
    box: Points
    """Two corners of what it shows, on the picture."""
    scale: float
    """Picture pixels for each pixel of the view."""
    placing: Points
    """The affine map from the view to the picture."""

    @classmethod
    def of(cls, picture: Pixels, box: Points | None, side: float, manner: Manner | None = None) -> "Crop":
        """The box between two corners, with as many pixels as a square of this side."""
        manner = manner or Manner()
        whole = np.array([(0, 0), picture.shape[1::-1]])
        low, high = box = (whole if box is None else box.clip(*whole)).astype(int)
        size = high - low
        zoom = side * manner.zoom / max(np.sqrt(size.prod()), size.max() / LONGEST)
        sides = np.maximum(size * zoom / STRIDE, 1).round().astype(int) * STRIDE
        pixels, scale = _resized(picture[low[1] : high[1], low[0] : high[0]], sides, zoom), size / sides
        placing = np.column_stack([np.diag(scale), low + scale / 2 - 0.5])
        if manner.emboldened:
            pixels = _emboldened(pixels)
        if manner.transposed:
            pixels, placing = np.ascontiguousarray(pixels.transpose(1, 0, 2)), placing[:, [1, 0, 2]]
        if manner.turn:
            pixels, back = _turned(pixels, manner.turn)
            placing = placing @ np.vstack([back, (0, 0, 1)])
        return cls(pixels, box, float(scale.mean()), placing)

    def to_picture(self, points: Points) -> Points:
        return np.asarray(points @ self.placing[:, :2].T + self.placing[:, 2])

    def from_picture(self, points: Points) -> Points:
        return np.asarray((points - self.placing[:, 2]) @ np.linalg.inv(self.placing[:, :2]).T)

    def is_at_edge(self, place: Points) -> bool:
        """Of a place on the picture."""
        return bool(np.abs(place - self.box).min() < EDGE * self.scale)


def _resized(part: Pixels, sides: NDArray[np.intp], zoom: float) -> Pixels:
    while part.shape[1] > 3 * sides[0] and len(part) > 3 * sides[1]:  # halving is far quicker than one resize
        part = np.asarray(cv2.resize(part, (part.shape[1] // 2, len(part) // 2)), np.uint8)
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(part, sides.tolist(), interpolation=method), np.uint8)


def _emboldened(pixels: Pixels) -> Pixels:
    """On even paper, with faint ink nearly as strong as the rest."""
    small = cv2.resize(pixels, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    paper = cv2.resize(cv2.medianBlur(small, 15), pixels.shape[1::-1])
    ink = pixels.astype(np.float32) - paper
    ink *= BOLD / (np.abs(ink).max(axis=2, keepdims=True) + FAINT)
    return np.asarray((np.median(small, axis=(0, 1)) + ink).clip(0, 255), np.uint8)


def _turned(pixels: Pixels, degrees: float) -> tuple[Pixels, Points]:
    """The pixels on a larger sheet, and the affine map back from it."""
    size = np.array(pixels.shape[1::-1])
    turn = np.array(cv2.getRotationMatrix2D((size / 2).tolist(), degrees, 1))
    sheet = (np.abs(turn[:, :2]) @ size).astype(int)
    turn[:, 2] += (sheet - size) / 2
    paper = np.median(pixels[::4, ::4], axis=(0, 1)).tolist()
    turned = cv2.warpAffine(pixels, turn, sheet.tolist(), flags=cv2.INTER_CUBIC, borderValue=paper)
    return np.asarray(turned, np.uint8), np.asarray(cv2.invertAffineTransform(turn), np.float64)
