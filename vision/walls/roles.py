"""Tell a start from a goal by its mark: where an arrow points, or what is drawn or lettered there."""

import math
from collections.abc import Sequence

import numpy as np

from mazelens.solver.geometry import Point, Points
from mazelens.solver.walls.plan import PlanPixel
from mazelens.solver.walls.routing import nearest

from ..readings import Pixels
from ..text.ocr import TextBox
from . import masks
from .evidence import Sign
from .figures import LIKELY, Figure, figure_in, heading_in
from .network import STEP, Layer
from .silhouettes import silhouette_at
from .views import FAINT_MARK, Region, View

REACH = 2.5  # pitches from an end, over which a mark counts less and less
ON_THE_RIM = 0.04  # the least slope of the outline, for each pitch
FAINTEST = 0.05
ANY_MARK = 0.1  # counts as so much of an arrow, until the closer look
FURTHEST = 2.0  # pitches from an end to its mark
SPANS = 1.8, 3.5  # pitches across a closer look
FRAME = 1.2  # of a mark's size or of the pitch, since only part of a small one may have been seen
SCRAP = 0.6  # of the mark that the network saw; a smaller silhouette is only a part of it
ARROW_ODDS = 8.0  # of a clear arrow
MOST_READ, PADDING = 3, 2  # marks, and pixels round each


def start_odds(picture: Pixels, view: View, maze: Region, place: PlanPixel) -> float:
    """The log odds that an arrow near a place makes it a start rather than a goal."""
    labels = view.labels
    pitch = _pitch_at(view, place) / view.placement.scale / STEP
    inside, arrows = labels.chance("inside"), labels.chance("arrow") + ANY_MARK * labels.chance("marks")
    offsets = np.moveaxis(np.indices(inside.shape), 0, -1) - np.divide(place, STEP)
    nearness = np.exp(-((offsets / pitch / REACH) ** 2).sum(axis=2) / 2)
    spot = np.unravel_index((arrows * nearness).argmax(), arrows.shape)
    if arrows[spot] * nearness[spot] < FAINTEST:
        return 0
    heading = _heading(picture, view, PlanPixel(*(np.multiply(spot, STEP) + STEP // 2).tolist()))
    # An arrow at a start points to the first corridor, whether from in front or from the side.
    way_in = 1.5 * pitch * _inward(inside, offsets / pitch, pitch) - offsets[spot]
    odds = float(ARROW_ODDS * heading @ way_in / (np.hypot(*way_in) + 1) * np.sqrt(nearness[spot]))
    if abs(odds) > 1 and labels.chance("arrow")[spot] < FAINT_MARK:  # a spire points too
        odds *= 1 - figure_at(picture, view, maze, view.placement.to_picture(place)).drawn
    return odds


def figure_at(picture: Pixels, view: View, maze: Region, at: Points) -> Figure:
    """The whole drawing by an end if it stands clear of the maze, or else what the network saw of it."""
    frame = _mark_frame(view, view.placement.nearest_pixel(Point(*at.tolist()), view.floor.shape))
    inside = masks.without_holes(view.inside)
    is_within = frame is not None and inside[view.placement.nearest_pixel(frame[0], inside.shape)]
    whole = silhouette_at(picture, view, maze, at) if view.shows_marks and not is_within else None
    if whole and (not frame or FRAME * whole.length > SCRAP * frame[1]):
        figure = figure_in(picture, whole.centre, FRAME * whole.length)
        if figure.drawn > LIKELY:
            return figure
    return figure_in(picture, *frame) if frame else Figure()


def mark_boxes(view: View, signs: Sequence[Sign]) -> list[TextBox]:
    """Round the marks at the strongest signs with no word. A search of the page misses print among walls."""
    likely = [sign for sign in signs[:MOST_READ] if sign.marked > FAINT_MARK]
    if sum(bool(sign.word) for sign in signs) == 1:  # a page that names one end mostly names the other
        likely = list(signs)
    boxes = (_mark_box(view, sign.place) for sign in likely if not sign.word)
    return list(dict.fromkeys(box for box in boxes if box))


def _mark_box(view: View, place: PlanPixel) -> TextBox | None:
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


def _heading(picture: Pixels, view: View, place: PlanPixel) -> Points:
    """In rows and columns, and shorter if it is no clear arrow. It may be part of a larger mark."""
    middle = Point(*view.placement.to_picture(place).tolist())
    frames = [*((middle, span * _pitch_at(view, place)) for span in SPANS), _mark_frame(view, place)]
    heading = max((heading_in(picture, *frame) for frame in frames if frame), key=np.linalg.norm)
    return np.asarray(heading * np.hypot(*heading))  # a beak or a tail is a little like an arrow


def _mark_frame(view: View, place: PlanPixel) -> tuple[Point, float] | None:
    """The middle and the side of a square of the picture that holds the mark at a place."""
    box, pitch = _mark_box(view, place), _pitch_at(view, place)
    if not box or math.dist(view.placement.to_picture(place), box.centre) > FURTHEST * pitch + box.length / 2:
        return None
    return box.centre, FRAME * max(box.length, pitch)


def _pitch_at(view: View, place: PlanPixel) -> float:
    return float(view.labels.pitch[place.row // STEP, place.column // STEP]) * view.placement.scale


def _inward(inside: Layer, offsets: Points, pitch: float) -> Points:
    """A unit step in rows and columns, or none for a place deep in the maze."""
    weights = inside * np.exp(-(offsets**2).sum(axis=2) / 2) / (2 * np.pi * pitch**2)
    slope = np.tensordot(weights, offsets)
    steepness = np.hypot(*slope)
    return np.asarray(slope / steepness if steepness > ON_THE_RIM else np.zeros(2))
