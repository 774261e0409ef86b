"""Roads of one flat colour, which are known by their even width on ground of any width.

To the network, a sparse road looks like the broad walls of a small maze, so it often walks the ground.
"""

from collections.abc import Iterator
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.walls.plan import FloorPlan, Mask

from ..readings import Pixels
from . import masks

EDGE, SAME_COLOUR = 16, 20  # levels
SMALLEST = 0.015  # of the picture
NARROWEST = 8  # pixels
SMOOTHINGS = 3, 9  # pixels
EVEN, ROUGH = 0.9, 0.7  # shares of a road that are of one width
MOST_OF_THE_GROUND = 0.65
SAME_GROUND = 0.25  # of the ground beside a road may have its colour
SEAMED = 0.15  # of a road's area
WINDING = 0.1  # of a road, at least, lies well within its outline
# Lengths are in road widths.
SHORTEST, LONGEST = 20, 400
MARKING_WIDTH, MARKING_LENGTH = 0.7, 2.5
APART = 2.0
SEAM = 0.7


class Road(NamedTuple):
    plan: FloorPlan
    """With any loose pieces of it, such as false starts."""
    is_even: bool


def roads_in(pixels: Pixels) -> list[Road]:
    """A rough surface or a line down the middle is smoothed away only if need be, since gaps go with it."""
    for smoothing in SMOOTHINGS:
        if roads := list(_roads(np.asarray(cv2.medianBlur(pixels, smoothing), np.uint8))):
            break
    return roads


def steps_in(pixels: Pixels) -> NDArray[np.uint8]:
    """By how many levels the colour changes round each pixel."""
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    return np.asarray(np.maximum.reduce(cv2.split(steps)), np.uint8)


def _roads(pixels: Pixels) -> Iterator[Road]:
    stretches = masks.parts(steps_in(pixels) < EDGE)
    for number in stretches.over(SMALLEST * stretches.numbers.size):
        road = _paved(stretches.numbers == number)
        if (width := masks.usual_width(road)) < NARROWEST or not SHORTEST < road.sum() / width**2 < LONGEST:
            continue
        if (evenness := masks.evenness(road)) < ROUGH or not _winds_alone(road, width):
            continue
        alike = _paved(
            stretches.only(_of_its_colour(pixels, stretches, number) & (stretches.areas > width**2))
        )
        floor = _with_loose_pieces(road, alike, width)
        hull = masks.hull(floor)
        # One corridor of a maze that drawings shut off, or a road in outline: the network reads both better.
        if alike[hull & ~floor].mean() > SAME_GROUND:
            continue
        has_corridors = masks.evenness(masks.opened(hull & ~floor, 3)) > EVEN  # and so is a maze's walls
        if not has_corridors and road.sum() > floor.sum() / 2:
            yield Road(FloorPlan(floor, masks.grown(hull, width / 2), width), evenness > EVEN)


def _winds_alone(road: Mask, width: float) -> bool:
    """Unlike a page's border, the corridors between thin walls, or two lanes with a line between them."""
    hull, area = masks.hull(road), road.sum()
    seams = hull & ~road & ~masks.opened(~road, SEAM * width)
    return bool(
        (masks.depth_in(hull)[road] > APART * width).mean() > WINDING
        and area < MOST_OF_THE_GROUND * hull.sum()
        and seams.sum() < SEAMED * area
    )


def _with_loose_pieces(road: Mask, alike: Mask, width: float) -> Mask:
    """Ground of the road's own colour is broad, or runs alongside it."""
    pieces = masks.parts(alike & ~masks.grown(road, 2))
    near = pieces.counts(masks.grown(masks.hull(road), APART * width)) > 0
    broad = pieces.counts(masks.opened(alike, APART * width)) > pieces.areas / 2
    alongside = pieces.counts(masks.grown(road, SEAM * width)) > pieces.areas / 4
    return road | pieces.only(near & ~broad & ~alongside)


def _of_its_colour(pixels: Pixels, stretches: masks.Parts, number: int) -> NDArray[np.bool_]:
    sums = [np.bincount(stretches.numbers.ravel(), layer.ravel()) for layer in cv2.split(pixels)]
    colours = np.transpose(sums / stretches.areas.clip(1))
    return np.asarray(np.abs(colours - colours[number]).max(axis=1) < SAME_COLOUR)


def _paved(stretch: Mask) -> Mask:
    """Up to its edges, and over the dashes or letters on it."""
    holes = masks.parts(~stretch, corners=True)
    width = 2 * masks.depth_in(stretch).max()
    slim = holes.counts(masks.depth_in(~stretch) > MARKING_WIDTH / 2 * width) == 0
    short = holes.boxes[:, 2:].max(axis=1) < MARKING_LENGTH * width
    return masks.grown(stretch | holes.only(slim & short), 1)
