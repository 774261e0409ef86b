"""The embedded network that finds the middle of every strand, whatever it is drawn with.

It gives one layer for each orientation, so strands that cross lie in different layers and do not meet.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from ..onnx_sessions import open_session
from ..readings import Pixels

Layer = NDArray[np.float32]

ORIENTATIONS = 12
USUAL_WIDTH = 5.0  # what its width output is relative to
STRIDE = 16  # the network's coarsest level
LEAST_CONTRAST = 60  # grey levels; a flatter picture is not stretched further


@dataclass(frozen=True, eq=False)
class Layers:
    lines: Layer
    """By row, column and orientation: the logit that a strand's middle passes there, that way."""
    tips: Layer
    """The chance that a strand ends here. This and the next two are at half size."""
    shared: Layer
    """The chance that two strands run together here."""
    width: Layer


def levelled(pixels: Pixels) -> Layer:
    """The network's input: the paper at about 0, and ink at up to 2 from it."""
    sample = pixels[::3, ::3].reshape(-1, 3)
    low, high = np.quantile(sample, [0.002, 0.998])
    paper = np.median(sample, axis=0).astype(np.float32)
    return np.asarray((pixels - paper) * np.float32(2 / max(high - low, LEAST_CONTRAST)), np.float32)


def label(pixels: Pixels) -> Layers:
    below, beside = (-side % STRIDE for side in pixels.shape[:2])
    padded = cv2.copyMakeBorder(levelled(pixels), 0, below, 0, beside, cv2.BORDER_REPLICATE)
    result = _session().run(None, {"pixels": np.ascontiguousarray(padded.transpose(2, 0, 1)[None])})[0][0]
    tips, shared, width = result[4 * ORIENTATIONS :][:3]  # any further channels are padding
    lines = result[: 4 * ORIENTATIONS].reshape(ORIENTATIONS, 2, 2, *result.shape[1:]).transpose(3, 1, 4, 2, 0)
    return Layers(
        lines.reshape(*padded.shape[:2], ORIENTATIONS),
        chance(tips),
        chance(shared),
        USUAL_WIDTH * np.exp2(width.clip(-3, 3)),
    )


def chance(logits: Layer) -> Layer:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def at_half_size(layer: Layer, points: NDArray[np.float64]) -> Layer:
    """A half-size layer's values at (x, y) points of the picture."""
    x, y = pixels_of(points / 2, layer.shape)
    return np.asarray(layer[y, x])


def pixels_of(
    points: NDArray[np.float64], shape: tuple[int, ...]
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The columns and rows nearest to (x, y) points, within an array of this shape."""
    whole = points.round().astype(np.intp)
    return whole[..., 0].clip(0, shape[1] - 1), whole[..., 1].clip(0, shape[0] - 1)


@cache
def _session() -> Any:
    return open_session(files(__package__) / "strands.onnx")
