"""The small network that reads one glyph. training/glyphs.py makes it."""

from functools import cache
from importlib.resources import files
from threading import Lock

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from .labels import LABELS, SIDE
from .spots import Floats

BATCH = 16

_in_use = Lock()  # a network holds its input between calls


@cache
def _network() -> cv2.dnn.Net:
    model = files(__package__).joinpath("glyphs.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))


def classify(glyphs: Floats) -> Points:
    """For (..., SIDE, SIDE) glyphs, the chance of each of LABELS."""
    flat = glyphs.reshape(-1, 1, SIDE, SIDE)
    # One size of batch, since OpenCV plans the network anew for each other size.
    padded = np.zeros((-(-len(flat) // BATCH) * BATCH, 1, SIDE, SIDE), np.float32)
    padded[: len(flat)] = flat
    scores = np.zeros((len(padded), len(LABELS)))
    with _in_use:
        for first in range(0, len(padded), BATCH):
            _network().setInput(padded[first : first + BATCH])
            scores[first : first + BATCH] = _network().forward()
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))[: len(flat)]
    return np.asarray(chances / chances.sum(axis=1, keepdims=True)).reshape(*glyphs.shape[:-2], len(LABELS))
