"""A close look at one mark: is it a character, a prize or scenery, and where does an arrow point?"""

from typing import NamedTuple

import cv2
import numpy as np
import scipy

from mazelens.solver.geometry import Point, Points

from ..readings import Pixels
from .network import Layer, session

FIGURES, ARROWS = "figures.onnx", "arrows.onnx"
KINDS = 4
CHARACTER, PRIZE, SCENERY, NEITHER = range(KINDS)  # the first outputs of each network; a heading follows
SIDE = 112  # pixels of a patch
LIKELY = 0.5


class Figure(NamedTuple):
    character: float = 0
    prize: float = 0
    scenery: float = 0
    """What these chances leave is that of a spot, an arrow, a word or nothing."""

    @property
    def drawn(self) -> float:
        return sum(self)

    @property
    def liveliness(self) -> float:
        """Where scenery is an end, it is the goal, as a flower is a bee's."""
        return self.character - self.prize - self.scenery


def figure_in(picture: Pixels, middle: Point, side: float) -> Figure:
    chances = scipy.special.softmax(_seen(FIGURES, picture, middle, side)[:KINDS])
    return Figure(chances[CHARACTER], chances[PRIZE], chances[SCENERY])


def heading_in(picture: Pixels, middle: Point, side: float) -> Points:
    """In rows and columns, and shorter than 1 if there is no clear arrow."""
    return _seen(ARROWS, picture, middle, side)[KINDS:]


def as_patch(pixels: Pixels) -> Layer:
    method = cv2.INTER_AREA if len(pixels) > SIDE else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(pixels, (SIDE, SIDE), interpolation=method), np.float32) / np.float32(255)


def _seen(network: str, picture: Pixels, middle: Point, side: float) -> Points:
    patch = as_patch(np.asarray(cv2.getRectSubPix(picture, (round(side) + 1,) * 2, middle), np.uint8))
    outputs = session(network).run(None, {"pixels": patch.transpose(2, 0, 1)[None]})[0][0]
    return np.asarray(outputs, np.float64).round(2)  # the last digits vary with the number of threads
