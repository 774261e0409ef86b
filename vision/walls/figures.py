"""Tell a start from a goal by what is drawn there: a character sets out, and a prize waits."""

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
SPANS = 1.15, 1.8  # of a mark's size, since only part of a large drawing may have been seen


def liveliness(picture: Pixels, view: View, place: PlanPixel) -> float:
    """From -1 for a prize at this place to 1 for a character."""
    pitch = float(view.labels.pitch[place.row // STEP, place.column // STEP]) * view.placement.scale
    box = mark_box(view, place)
    if (
        box is None
        or np.hypot(*(view.placement.to_picture(place) - box.centre)) > FURTHEST * pitch + box.length / 2
    ):
        return 0
    patches = [
        cv2.resize(
            cv2.getRectSubPix(picture, (side, side), box.centre), (SIDE, SIDE), interpolation=cv2.INTER_AREA
        )
        for side in (round(span * box.length) for span in SPANS)
    ]
    logits = session(NETWORK).run(None, {"pixels": np.transpose(patches, (0, 3, 1, 2)) / np.float32(255)})[0]
    chances = scipy.special.softmax(logits, axis=1).mean(axis=0)
    return round(float(chances[CHARACTER] - chances[PRIZE]), 2)  # the last digits vary with the threads
