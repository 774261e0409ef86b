"""Find where mazes may be, and look at each closely, at the scale the network reads best."""

from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import Mask

from ..readings import Pixels, PlanPlacement
from . import masks
from .network import Chances, Layers, label
from .outlines import exact_outlines, lone_corridors, rough_outlines

GLANCE_AREA = 480 * 480
BEST_PITCH, TIGHTEST_PITCH = 16.0, 10.0
SMALLEST_VIEW, ROOMY_VIEW, LARGEST_VIEW = 300 * 300, 900 * 900, 2600 * 2600  # areas
SECOND_LOOK = 1.25  # the other look's scale, relative to the first's
CUT = 0.1  # of an edge of a view
MARGIN = 2.5  # in pitches: room for the marks beside the gates


@dataclass(frozen=True)
class Region:
    """A part of the picture that may hold a maze. Sizes are in picture pixels."""

    left: float
    top: float
    right: float
    bottom: float
    pitch: float
    inverted: bool

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def meets(self, other: "Region") -> bool:
        return max(self.overlap(other), other.overlap(self)) > 0.3

    def distance(self, point: Point) -> float:
        return max(self.left - point.x, point.x - self.right, self.top - point.y, point.y - self.bottom, 0)

    def overlap(self, other: "Region") -> float:
        """The share of this region that the other covers."""
        width = min(self.right, other.right) - max(self.left, other.left)
        height = min(self.bottom, other.bottom) - max(self.top, other.top)
        return max(0, width) * max(0, height) / self.area


@dataclass(frozen=True)
class View:
    """A rescaled crop, and what the network saw in it."""

    pixels: Pixels
    placement: PlanPlacement
    inverted: bool
    looks: tuple[Layers, ...]
    """Independent labellings; `layers` is their mean."""
    layers: Layers

    @property
    def grey(self) -> Pixels:
        """The picture's tones, with the walls dark."""
        grey = np.asarray(cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY), np.uint8)
        return ~grey if self.inverted else grey

    def relabelled(
        self, *, walls: Mask | None = None, marks: Mask | None = None, inside: Mask | None = None
    ) -> "View":
        """The view with these pixels made certain in every look. What is wall is no mark, and the reverse."""

        def changed(layers: Layers) -> Layers:
            if walls is not None and walls.any():
                layers = replace(layers, walls=np.maximum(layers.walls, walls), marks=layers.marks * ~walls)
            if marks is not None and marks.any():
                layers = replace(layers, walls=layers.walls * ~marks, marks=np.maximum(layers.marks, marks))
            if inside is not None and inside.any():
                layers = replace(layers, inside=np.maximum(layers.inside, inside))
            return layers

        return replace(self, looks=tuple(map(changed, self.looks)), layers=changed(self.layers))

    def cuts(self, outline: Mask, picture: Pixels) -> bool:
        """Whether an outline runs into an edge of the view that is no edge of the picture."""
        (left, top), (right, bottom) = self.placement.to_picture(
            [[-2, -2], [side + 2 for side in outline.shape]]
        ).tolist()
        edges = outline[:, 0], outline[0], outline[:, -1], outline[-1]
        beyond = left > 0, top > 0, right < picture.shape[1], bottom < picture.shape[0]
        return any(more and edge.mean() > CUT for edge, more in zip(edges, beyond, strict=True))

    def pitch_in(self, outline: Mask) -> float:
        """The usual number of pixels from one corridor to the next."""
        return float(np.median(self.layers.pitch[::4, ::4][outline[::4, ::4]]))

    @cached_property
    def regions(self) -> list[tuple[Region, Mask]]:
        """Each outline in the view, largest first."""
        glanced = len(self.looks) == 1
        outlines = rough_outlines(self.layers.inside > 0.5) if glanced else exact_outlines(self.layers)
        return [(self.region_of(mask), mask) for mask in outlines]

    def region_of(self, outline: Mask) -> Region:
        left, top, width, height = cv2.boundingRect(masks.as_bytes(outline))
        corners = self.placement.to_picture(
            [[top - 0.5, left - 0.5], [top + height - 0.5, left + width - 0.5]]
        )
        (x0, y0), (x1, y1) = corners.tolist()
        pitch = float(np.median(self.layers.pitch[outline])) * self.placement.scale
        return Region(x0, y0, x1, y1, pitch, self.inverted)


def glance(picture: Pixels, *, inverted: bool, detail: float = 1.0) -> View:
    """A quick look at the whole picture."""
    height, width = picture.shape[:2]
    scale = np.sqrt(height * width / GLANCE_AREA) / detail
    pixels, placement = _crop(picture, (0, 0, width, height), scale)
    layers = label(pixels, inverted=inverted)
    return _with_lone_corridors(View(pixels, placement, inverted, (layers,), layers))


def scale_for(picture: Pixels, region: Region, zoom: float = 1.0) -> float:
    """Picture pixels for each pixel of a close-up. Large mazes are read at a tighter pitch."""
    left, top, right, bottom = _with_margin(picture, region)
    area = (right - left) * (bottom - top)
    scale = max(region.pitch / BEST_PITCH, min(np.sqrt(area / ROOMY_VIEW), region.pitch / TIGHTEST_PITCH))
    return float(max(min(scale, np.sqrt(area / SMALLEST_VIEW)) / zoom, np.sqrt(area / LARGEST_VIEW)))


def close_up(picture: Pixels, region: Region, *, zoom: float = 1.0) -> View:
    """Two looks at a region: at different scales and mirrored, so that their slips differ."""
    box, scale = _with_margin(picture, region), scale_for(picture, region, zoom)
    larger, _ = _crop(picture, box, scale / SECOND_LOOK)
    pixels, placement = _crop(picture, box, scale)
    first = label(pixels, inverted=region.inverted)
    mirrored = label(np.ascontiguousarray(larger.transpose(1, 0, 2)[::-1, ::-1]), inverted=region.inverted)

    def back(layer: Chances) -> Chances:
        upright = np.ascontiguousarray(layer[::-1, ::-1].T)
        return np.asarray(cv2.resize(upright, pixels.shape[1::-1]), np.float32)

    second = Layers(back(mirrored.walls), back(mirrored.inside), back(mirrored.marks), first.pitch)
    mean = Layers(
        (first.walls + second.walls) / 2,
        (first.inside + second.inside) / 2,
        (first.marks + second.marks) / 2,
        first.pitch,
    )
    return _with_lone_corridors(View(pixels, placement, region.inverted, (first, second), mean))


def _with_lone_corridors(view: View) -> View:
    floor, walls = lone_corridors(view.layers, view.grey)
    return view.relabelled(walls=walls, inside=floor | walls)


def _with_margin(picture: Pixels, region: Region) -> tuple[int, int, int, int]:
    margin = MARGIN * region.pitch + 0.05 * np.sqrt(region.area)
    left, top = max(0, int(region.left - margin)), max(0, int(region.top - margin))
    right, bottom = int(region.right + margin) + 1, int(region.bottom + margin) + 1
    return left, top, min(picture.shape[1], right), min(picture.shape[0], bottom)


def _crop(picture: Pixels, box: tuple[int, int, int, int], scale: float) -> tuple[Pixels, PlanPlacement]:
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
