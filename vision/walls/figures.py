"""Tell a start from a goal by what is drawn there: a character sets out, and a prize waits."""

import math
from typing import NamedTuple

import cv2
import numpy as np
import scipy

from mazelens.solver.walls.plan import PlanPixel

from ..readings import Pixels
from .network import STEP, session
from .roles import mark_box
from .views import View

NETWORK = "figures.onnx"
CHARACTER, PRIZE, NEITHER = range(3)
SIDE = 112  # pixels of a patch
FURTHEST = 2.0  # pitches from an end to its mark
SPAN = 1.2  # of a mark's size or of the pitch, since only part of a small one may have been seen


class Figure(NamedTuple):
    """The chances of what stands at an end. The rest is that of a spot, an arrow, a word or nothing."""

    character: float = 0
    prize: float = 0

    @property
    def drawn(self) -> float:
        return self.character + self.prize

    @property
    def liveliness(self) -> float:
        return self.character - self.prize


def figure_at(picture: Pixels, view: View, place: PlanPixel) -> Figure:
    pitch = float(view.labels.pitch[place.row // STEP, place.column // STEP]) * view.placement.scale
    box = mark_box(view, place)
    if not box or math.dist(view.placement.to_picture(place), box.centre) > FURTHEST * pitch + box.length / 2:
        return Figure()
    patch = cv2.getRectSubPix(picture, (round(SPAN * max(box.length, pitch)),) * 2, box.centre)
    planes = cv2.resize(patch, (SIDE, SIDE), interpolation=cv2.INTER_AREA).transpose(2, 0, 1)
    logits = session(NETWORK).run(None, {"pixels": planes[None] / np.float32(255)})[0][0]
    chances = scipy.special.softmax(logits).round(2).tolist()  # the last digits vary with the threads
    return Figure(chances[CHARACTER], chances[PRIZE])
