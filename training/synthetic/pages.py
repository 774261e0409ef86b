"""A picture of a wall maze with its truth, clean or photographed."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from . import camera, canvas
from .canvas import Layer
from .designs import Design, Points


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

    def photographed(self, rng: np.random.Generator, harshness: float, zoom: float = 0.82) -> "Page":
        photo = camera.photograph(self.pixels, rng, harshness, zoom=zoom)
        layers = (photo.project(layer) for layer in (self.inside, self.walls, self.marks))
        route = photo.locate(self.route) if len(self.route) else self.route
        return Page(photo.pixels, *layers, route, self.pitch * zoom)


def plain_page(design: Design, pitch: float = 24, *, wall: float = 3, margin: float = 2) -> Page:
    """Black walls on white, with a margin counted in cells."""
    reach = np.abs(design.walls).max(axis=(0, 1)) + margin
    design = design.moved(lambda points: (points + reach) * pitch)
    shape = int(2 * reach[1] * pitch) + 1, int(2 * reach[0] * pitch) + 1
    walls = canvas.strokes(shape, design.walls, wall)
    pixels = cv2.cvtColor(((1 - walls) * 255).astype(np.uint8), cv2.COLOR_GRAY2RGB)
    inside = np.maximum(canvas.filled(shape, design.cells), walls)
    return Page(pixels, inside, walls, np.zeros_like(walls), design.route, pitch)
