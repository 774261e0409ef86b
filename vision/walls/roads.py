"""Roads of one flat colour, which are known by their even width on ground of any width.

From near by, a sparse road looks like the broad walls of a small maze, and the network often walks the ground.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask

from ..readings import Pixels
from . import masks

EDGE, SAME_COLOUR = 16, 20  # levels
SMALLEST = 0.015  # of the picture
NARROWEST = 8  # pixels
EVEN = 0.9  # the share of a road that is of one width
WIDTH_SLACK = 0.15
MOST_OF_THE_GROUND = 0.65  # corridors between walls take up more
WINDING = 0.1  # of a road, at least, lies well within its outline
# Lengths are in road widths.
SHORTEST, LONGEST = 20, 400
MARKING_WIDTH, MARKING_LENGTH = 0.7, 2.5
APART = 2.0


@dataclass(frozen=True, eq=False)
class Stretches:
    """A picture's areas of flat colour."""

    pixels: Pixels
    found: masks.Parts

    @classmethod
    def of(cls, pixels: Pixels) -> "Stretches":
        steps = cv2.morphologyEx(cv2.medianBlur(pixels, 3), cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        return cls(pixels, masks.parts(np.maximum.reduce(cv2.split(steps)) < EDGE))

    def alike(self, number: int, least_area: float) -> Mask:
        """Those of one colour."""
        numbers, areas = self.found.numbers.ravel(), self.found.areas.clip(1)
        colours = np.array([np.bincount(numbers, layer.ravel()) / areas for layer in cv2.split(self.pixels)]).T
        same = np.abs(colours - colours[number]).max(axis=1) < SAME_COLOUR
        return self.found.only(same & (self.found.areas > least_area))


def roads_in(pixels: Pixels) -> Iterator[FloorPlan]:
    """Each with any loose pieces of it, such as false starts."""
    stretches = Stretches.of(pixels)
    for number in stretches.found.over(SMALLEST * stretches.found.numbers.size):
        road = _paved(stretches.found.numbers == number)
        width, evenness = _width_of(road)
        if width < NARROWEST or evenness < EVEN or not SHORTEST < road.sum() / width**2 < LONGEST:
            continue
        hull = masks.hull(road)
        ground = masks.opened(hull & ~road, 3)
        is_a_border = (masks.depth_in(hull)[road] > APART * width).mean() < WINDING
        if is_a_border or road.sum() > MOST_OF_THE_GROUND * hull.sum() or _width_of(ground)[1] > EVEN:
            continue
        pieces = masks.parts(_paved(stretches.alike(number, width**2)))
        broad = pieces.counts(masks.opened(pieces.numbers > 0, APART * width)) > pieces.areas / 2
        floor = road | pieces.only((pieces.counts(masks.grown(hull, APART * width)) > 0) & ~broad)
        if road.sum() > floor.sum() / 2:
            yield FloorPlan(floor, masks.grown(masks.hull(floor), width / 2), width)


def _paved(stretch: Mask) -> Mask:
    """Up to its edges, and over the dashes or letters on it."""
    holes = masks.parts(~stretch, corners=True)
    width = 2 * masks.depth_in(stretch).max()
    slim = holes.counts(masks.depth_in(~stretch) > MARKING_WIDTH / 2 * width) == 0
    short = holes.boxes[:, 2:].max(axis=1) < MARKING_LENGTH * width
    return masks.grown(stretch | holes.only(slim & short), 1)


def _width_of(mask: Mask) -> tuple[float, float]:
    """The usual width, and the share of the mask that has it."""
    if not mask.any():
        return 0, 1
    width, clearance = masks.usual_width(mask), masks.depth_in(mask)
    ridge = clearance >= cv2.dilate(clearance, np.ones((3, 3), np.uint8)) - 0.3
    usual = mask & ridge & (np.abs(2 * clearance - width) <= WIDTH_SLACK * width + 1)
    return width, float(masks.spread(usual, mask, int(0.75 * width) + 1).sum() / mask.sum())
