"""A picture of a wall maze with its truth, clean or photographed."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points

from . import camera, canvas
from .canvas import Layer
from .designs import Design

Role = Literal["start", "goal", "either"]


class End(NamedTuple):
    """A place that a person might take for an end, and why."""

    at: Points
    role: Role = "either"
    gate: bool = False
    marked: bool = False
    centre: bool = False
    size: float = 0.0
    """Of a wide gate or a large mark, whose exact middle hardly matters."""
    ornament: bool = False


def arrow_at(middle: Points, size: float, degrees: float) -> Points:
    """Its tail and its head."""
    half = np.array([np.cos(np.radians(degrees)), -np.sin(np.radians(degrees))]) * size / 2
    return np.array([middle - half, middle + half])


@dataclass(frozen=True)
class Page:
    pixels: NDArray[np.uint8]
    inside: Layer
    walls: Layer
    marks: Layer
    route: Points
    """(x, y) points from start to goal; empty where the page has no maze."""
    pitch: float
    """Pixels from one corridor to the next."""
    ends: tuple[End, ...] = ()
    """The route's two come first."""
    crossings: Points = field(default_factory=lambda: np.empty((0, 3, 2)))
    arrows: tuple[Points, ...] = ()

    @property
    def floor(self) -> Layer:
        return self.inside * (1 - np.clip(self.walls * 2.5 - 0.7, 0, 1))

    def warped(
        self, pixels: NDArray[np.uint8], project: Callable[[Layer], Layer], locate: Callable[[Points], Points]
    ) -> "Page":
        """The truth for another picture of the page, given what that does to layers and to points."""
        inside, walls, marks = map(project, (self.inside, self.walls, self.marks))
        route, crossings = (locate(each) if len(each) else each for each in (self.route, self.crossings))
        ends = tuple(end._replace(at=locate(end.at)) for end in self.ends)
        arrows = tuple(map(locate, self.arrows))
        return Page(pixels, inside, walls, marks, route, self.pitch, ends, crossings, arrows)

    def cropped(self, left: int, top: int, right: int, bottom: int) -> "Page":
        box = np.s_[top:bottom, left:right]
        return self.warped(self.pixels[box], lambda layer: layer[box], lambda points: points - (left, top))

    def photographed(self, rng: np.random.Generator, harshness: float, zoom: float = 0.82) -> "Page":
        photo = camera.photograph(self.pixels, rng, harshness, zoom=zoom)
        return replace(self.warped(photo.pixels, photo.project, photo.locate), pitch=self.pitch * zoom)


def plain_page(design: Design, pitch: float = 24, *, wall: float = 3, margin: float = 2) -> Page:
    """Black walls on white, with a margin counted in cells."""
    reach = np.abs(design.walls).max(axis=(0, 1)) + margin
    design = design.moved(lambda points: (points + reach) * pitch)
    shape = int(2 * reach[1] * pitch) + 1, int(2 * reach[0] * pitch) + 1
    walls = canvas.strokes(shape, design.walls, wall)
    pixels = np.dstack([canvas.as_bytes(1 - walls)] * 3)
    inside = np.maximum(canvas.filled(shape, design.cells), walls)
    return Page(pixels, inside, walls, np.zeros_like(walls), design.route, pitch)
