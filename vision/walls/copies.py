"""Copies of the drawing at an end. Clip art is pasted unchanged, so one is found even among scenery."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from ..readings import Pixels
from ..text.ocr import TextBox
from .figures import LIKELY
from .found import Found
from .roles import figure_at
from .silhouettes import silhouette_at
from .views import cropped

SIDE = 24  # pixels of a drawing, as it is compared
CORE = 0.7  # of its box, whose corners hold what stands behind it
ALIKE = 0.85  # in correlation
BESIDE = 1.5  # of its length, from its middle to the end; further off it is scenery


def signs_at_copies(picture: Pixels, found: Found) -> Iterator[Points]:
    """On the picture. A spot or an arrow is like many things, so only a drawing has copies."""
    signs = [found.reading.placement.to_picture(sign.place) for sign in found.signs]
    for end in found.ends:
        drawing = silhouette_at(picture, found.view, found.region, end)
        if drawing and math.dist(drawing.centre, end) < BESIDE * drawing.length:
            copies = [at for at in signs if _is_at_a_copy(at, picture, drawing, found.ends)]
            if copies and figure_at(picture, found.view, found.region, end).drawn > LIKELY:
                yield from copies


def _is_at_a_copy(at: Points, picture: Pixels, drawing: TextBox, ends: Points) -> bool:
    """One that stands at an end belongs to that, as where a child goes to its twin."""
    scale, core = drawing.length / SIDE, CORE * np.array([drawing.width, drawing.height]) / 2
    own, _ = _round(picture, np.asarray(drawing.centre), core, scale)
    near, origin = _round(picture, at, core + drawing.length, scale)
    if np.less(near.shape, own.shape).any():
        return False
    _, likeness, _, corner = cv2.minMaxLoc(cv2.matchTemplate(near, own, cv2.TM_CCOEFF_NORMED))
    middle = origin + scale * np.array(corner) + core
    is_another = math.dist(middle, drawing.centre) > drawing.thickness / 2
    return likeness > ALIKE and is_another and math.dist(middle, at) < np.hypot(*(ends - middle).T).min()


def _round(picture: Pixels, middle: Points, half: Points, scale: float) -> tuple[Pixels, Points]:
    left, top = (middle - half).clip(0).astype(int).tolist()
    right, bottom = np.ceil(middle + half).astype(int).tolist()
    return cropped(picture, (left, top, right, bottom), scale)[0], np.array([left, top])
