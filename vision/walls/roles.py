"""Tell a start from a goal by its mark: where an arrow points, or what is lettered there."""

from collections.abc import Sequence
from itertools import product

import cv2
import numpy as np

from mazelens.solver.geometry import Point, Points
from mazelens.solver.walls.plan import PlanPixel
from mazelens.solver.walls.routing import nearest

from ..readings import Pixels
from ..text.ocr import TextBox
from . import masks
from .evidence import Sign
from .network import STEP, Layer, label
from .views import FAINT_MARK, View

REACH = 2.5  # pitches from an end, over which a mark counts less and less
ON_THE_RIM = 0.04  # the least slope of the outline, for each pitch
FAINTEST = 0.05
SIDE, MIDDLE = 96, slice(8, 16)  # a patch's pixels, and the middle of its maps
SPANS = 3.0, 5.0  # pitches across a patch
ARROW_ODDS = 8.0  # of a clear arrow
MOST_READ, PADDING = 3, 2  # marks, and pixels round each


def start_odds(picture: Pixels, view: View, place: PlanPixel) -> float:
    """The log odds that an arrow near a place makes it a start rather than a goal."""
    labels = view.labels
    pitch = float(labels.pitch[place.row // STEP, place.column // STEP]) / STEP
    inside, arrows = labels.chance("inside"), labels.chance("arrow")
    offsets = np.moveaxis(np.indices(inside.shape), 0, -1) - np.divide(place, STEP)
    nearness = np.exp(-((offsets / pitch / REACH) ** 2).sum(axis=2) / 2)
    spot = np.unravel_index((arrows * nearness).argmax(), arrows.shape)
    if arrows[spot] * nearness[spot] < FAINTEST:
        return 0
    middle = view.placement.to_picture(np.multiply(spot, STEP) + (STEP - 1) / 2)
    heading = _heading(picture, middle, pitch * STEP * view.placement.scale)
    # An arrow at a start points to the first corridor, whether from in front or from the side.
    way_in = 1.5 * pitch * _inward(inside, offsets / pitch, pitch) - offsets[spot]
    return float(ARROW_ODDS * heading @ way_in / (np.hypot(*way_in) + 1) * np.sqrt(nearness[spot]))


def mark_boxes(view: View, signs: Sequence[Sign]) -> list[TextBox]:
    """Round the marks at the strongest signs with no word. A search of the page misses print among walls."""
    unread = [sign.place for sign in signs[:MOST_READ] if sign.marked > FAINT_MARK and not sign.word]
    return list(dict.fromkeys(box for place in unread if (box := mark_box(view, place))))


def mark_box(view: View, place: PlanPixel) -> TextBox | None:
    """Round the nearest mark, on the picture."""
    marked = view.labels.chance("marks") > FAINT_MARK
    if not marked.any():
        return None
    found = masks.parts(marked, corners=True)
    spot = nearest(marked, PlanPixel(place.row // STEP, place.column // STEP))
    left, top, width, height = found.boxes[found.numbers[spot]] * STEP
    middle = view.placement.to_picture([top + (height - 1) / 2, left + (width - 1) / 2])
    size = np.add((width, height), PADDING) * view.placement.scale
    return TextBox(Point(*middle.tolist()), *size.tolist())


def _heading(picture: Pixels, middle: Points, pitch: float) -> Points:
    """In rows and columns, and shorter if it is no clear arrow. Small ones need this closer look."""
    headings = []
    for span, sign in product(SPANS, (1, -1)):
        patch = cv2.getRectSubPix(picture, (round(span * pitch) + 1,) * 2, middle.tolist())[::sign, ::sign]
        seen = label(np.asarray(cv2.resize(patch, (SIDE, SIDE), interpolation=cv2.INTER_AREA), np.uint8))
        arrow = seen.chance("arrow")[MIDDLE, MIDDLE]
        weights = sign * arrow**2 / (arrow**2).sum() * arrow.max()
        headings.append([(seen.map(name)[MIDDLE, MIDDLE] * weights).sum() for name in ("down", "across")])
    heading = np.mean(headings, axis=0)
    return np.asarray(heading * np.hypot(*heading))  # a beak or a tail is a little like an arrow


def _inward(inside: Layer, offsets: Points, pitch: float) -> Points:
    """A unit step in rows and columns, or none for a place deep in the maze."""
    weights = inside * np.exp(-(offsets**2).sum(axis=2) / 2) / (2 * np.pi * pitch**2)
    slope = np.tensordot(weights, offsets)
    steepness = np.hypot(*slope)
    return np.asarray(slope / steepness if steepness > ON_THE_RIM else np.zeros(2))
