"""Find where mazes may be, and look at each closely, at the scale that the network reads best."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import Mask

from ..readings import Pixels, PlanPlacement
from . import masks, tones
from .bridges import is_dense_weave
from .drawings import drawings_in
from .network import MAPS, STEP, SUREST, Labels, label
from .paper import Paper

GLANCE_AREA = 400 * 400
BEST_PITCH, TIGHTEST_PITCH = 16.0, 10.0
SMALLEST_VIEW, ROOMY_VIEW, LARGEST_VIEW = 224 * 224, 700 * 700, 2400 * 2400  # areas
MARGIN, MARGIN_SHARE = 2.5, 0.07  # in pitches, and of the maze's size: room for the marks beside the gates
MAYBE_INSIDE, LIKELY_INSIDE = 0.25, 0.45
FAINT_MARK = 0.25
SMALLEST_REGION = 0.003  # of a view
MOST_REGIONS = 40
WRONG_SCALE = 1.35  # a close-up whose pitch is off by this factor is taken again
MOST_RETAKES = 3
WEAVE_ZOOM = 1.7  # its tubes are narrow, and its crossings close together


@dataclass(frozen=True)
class Region:
    """A part of the picture that may hold a maze. Sizes are in picture pixels."""

    left: float
    top: float
    right: float
    bottom: float
    pitch: float
    dark_floor: float
    """The chance that the floor is darker than the walls."""

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def distance(self, point: Point) -> float:
        return max(self.left - point.x, point.x - self.right, self.top - point.y, point.y - self.bottom, 0)

    def overlap(self, other: "Region") -> float:
        """The share of this region that the other covers."""
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(0, width) * max(0, height) / self.area

    def meets(self, other: "Region") -> bool:
        return max(self.overlap(other), other.overlap(self)) > 0.5


@dataclass(frozen=True)
class View:
    """A rescaled crop, and what the network saw in it."""

    pixels: Pixels
    placement: PlanPlacement
    box: tuple[int, int, int, int]
    """Left, top, right and bottom on the picture."""
    inverted: bool
    """Whether the network was shown the crop with light for dark."""
    labels: Labels

    @cached_property
    def inside(self) -> Mask:
        return self.labels.enlarged(self.labels.chance("inside")) > LIKELY_INSIDE

    @cached_property
    def floor(self) -> Mask:
        return (self.labels.floor > 0) & self.inside

    @cached_property
    def paper(self) -> Paper:
        return Paper.under(self.pixels, self.floor, masks.usual_width(self.floor))

    @cached_property
    def marks(self) -> Mask:
        return self.labels.enlarged(self.labels.chance("marks")) > FAINT_MARK

    @cached_property
    def drawings(self) -> list[Mask]:
        return drawings_in(self.paper, masks.without_holes(self.inside), self.marks)

    @property
    def shows_marks(self) -> bool:
        """Whether anything seems to be drawn or printed at an end."""
        return bool(self.labels.chance("marks").max() > FAINT_MARK)

    def with_floor(self, floor: Mask) -> "View":
        """With a floor that is known exactly, in place of the network's."""
        odds = np.where(floor, SUREST, -SUREST).astype(np.float32)
        return replace(self, labels=replace(self.labels, floor=odds))

    def with_marks(self, marks: Mask) -> "View":
        """With the things that are drawn, in place of those that the network saw."""
        maps = self.labels.maps.copy()
        maps[MAPS.index("marks")] = np.where(marks[::STEP, ::STEP], SUREST, -SUREST)
        return replace(self, labels=replace(self.labels, maps=maps))

    def regions(self) -> list[Region]:
        """Each stretch that seems to lie in a maze, largest first."""
        inside = self.labels.chance("inside")
        found = masks.parts(inside > MAYBE_INSIDE)
        likely = found.counts(inside > LIKELY_INSIDE) > SMALLEST_REGION * inside.size
        numbers = [number for number in found.over(0) if likely[number]][:MOST_REGIONS]
        return [self.region_of(found.numbers == number) for number in numbers]

    def region_of(self, coarse: Mask) -> Region:
        """`coarse` is as large as the network's maps."""
        left, top, width, height = np.multiply(cv2.boundingRect(masks.as_bytes(coarse)), STEP) - (
            0.5,
            0.5,
            0,
            0,
        )
        corners = self.placement.to_picture([[top, left], [top + height, left + width]])
        pitch = float(np.median(self.labels.pitch[coarse])) * self.placement.scale
        objection = float(self.labels.chance("inverted")[coarse].mean())
        (x0, y0), (x1, y1) = corners.tolist()
        return Region(x0, y0, x1, y1, pitch, 1 - objection if self.inverted else objection)


def glance(picture: Pixels, detail: float = 1.0) -> View:
    """A quick look at the whole picture."""
    height, width = picture.shape[:2]
    return _view(
        picture, (0, 0, width, height), np.sqrt(height * width / GLANCE_AREA) / detail, inverted=False
    )


def close_up(picture: Pixels, region: Region, *, inverted: bool) -> View:
    """A look at a region, taken again if the maze proves larger than thought, or of another scale."""
    for _ in range(MOST_RETAKES + 1):
        box = _with_margin(picture, region)
        view = _view(picture, box, _scale_for(box, region.pitch), inverted=inverted)
        parts = [each for each in view.regions() if each.meets(region)]
        if not parts:
            break
        low, high = (
            np.min([(p.left, p.top) for p in parts], 0),
            np.max([(p.right, p.bottom) for p in parts], 0),
        )
        region = replace(parts[0], left=low[0], top=low[1], right=high[0], bottom=high[1])
        wanted = _with_margin(picture, region)
        growth = np.subtract(wanted, box) * (-1, -1, 1, 1)
        rescale = _scale_for(wanted, region.pitch) / view.placement.scale
        if growth.max() < MARGIN * region.pitch * 0.7 and 1 / WRONG_SCALE < rescale < WRONG_SCALE:
            break
    if is_dense_weave(view.labels) and view.labels.floor.size * WEAVE_ZOOM**2 < LARGEST_VIEW:
        return _view(picture, view.box, view.placement.scale / WEAVE_ZOOM, inverted=inverted)
    return view


def _view(picture: Pixels, box: tuple[int, int, int, int], scale: float, *, inverted: bool) -> View:
    pixels, placement = cropped(picture, box, scale)
    return View(pixels, placement, box, inverted, label(tones.inverted(pixels) if inverted else pixels))


def _scale_for(box: tuple[int, int, int, int], pitch: float) -> float:
    """Picture pixels for each pixel of a close-up. Large mazes are read at a tighter pitch."""
    area = (box[2] - box[0]) * (box[3] - box[1])
    scale = max(pitch / BEST_PITCH, min(np.sqrt(area / ROOMY_VIEW), pitch / TIGHTEST_PITCH))
    return float(max(min(scale, np.sqrt(area / SMALLEST_VIEW)), np.sqrt(area / LARGEST_VIEW)))


def _with_margin(picture: Pixels, region: Region) -> tuple[int, int, int, int]:
    margin = MARGIN * region.pitch + MARGIN_SHARE * np.sqrt(region.area)
    left, top = max(0, int(region.left - margin)), max(0, int(region.top - margin))
    right, bottom = int(region.right + margin) + 1, int(region.bottom + margin) + 1
    return left, top, min(picture.shape[1], right), min(picture.shape[0], bottom)


def cropped(picture: Pixels, box: tuple[int, int, int, int], scale: float) -> tuple[Pixels, PlanPlacement]:
    left, top, right, bottom = box
    crop = picture[top:bottom, left:right]
    remaining = scale
    while remaining >= 2 and min(crop.shape[:2]) > 1:  # halving is OpenCV's fast case
        even = crop[: len(crop) & ~1, : crop.shape[1] & ~1]
        crop, remaining = (
            np.asarray(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)),
            remaining / 2,
        )
    factors = [max(1 / remaining, 1 / side) for side in crop.shape[1::-1]]
    method = cv2.INTER_AREA if remaining > 1 else cv2.INTER_CUBIC
    pixels = cv2.resize(crop, None, fx=factors[0], fy=factors[1], interpolation=method)
    origin = Point(left + (scale - 1) / 2, top + (scale - 1) / 2)
    return np.asarray(pixels, np.uint8), PlanPlacement(origin, float(scale))
