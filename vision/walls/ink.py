"""Walls by contrast alone: a check on the network, which may overlook a faint or thin line."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.walls.plan import Mask

from . import masks
from .network import Chances
from .views import View

THRESHOLDS = (0.42, 0.58)  # of darkness, one for each look
STEEPNESS = 8.0
DISTINCT = 70  # RGB distance at which a wall stands out from a mark


def darkness(view: View, outline: Mask) -> Chances:
    """For each pixel, how far it lies from the paper (0) towards the darkest ink near it (1)."""
    pixels = 255 - view.pixels if view.inverted else view.pixels
    pitch = float(np.median(view.layers.pitch[::4, ::4][outline[::4, ::4]]))
    window = np.ones((int(1.2 * pitch) | 1,) * 2, np.uint8)
    depth = cv2.morphologyEx(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.MORPH_BLACKHAT, window)
    contrast = cv2.dilate(depth, window).astype(np.float32)
    usual = float(np.median(contrast[::4, ::4][outline[::4, ::4]]))
    return np.asarray(depth / np.clip(contrast, max(1, 0.7 * usual), max(1, 1.15 * usual)), np.float32)


def overlooked(view: View, dark: Chances, level: float, outline: Mask) -> Mask:
    """Ink of at least this darkness that the network took for neither wall nor mark."""
    marked = masks.grown(view.layers.marks > 0.4, 2)
    ink = (((dark > level) & ~marked) | _lines_on_colour(view, marked)) & outline
    apart = ink & ~masks.grown(view.layers.walls > 0.5, 2)
    return masks.spread(apart, ink, 3)


def _lines_on_colour(view: View, marked: Mask) -> Mask:
    """Walls that run along a mark of another colour, such as those of a coloured cell."""
    lines = np.zeros_like(marked)
    found = masks.parts(marked)
    if not found.areas.any():
        return lines
    wall = np.quantile(
        view.pixels[::2, ::2][view.layers.walls[::2, ::2] > 0.5], 0.7 if view.inverted else 0.3, axis=0
    )
    for number in found.over(0):
        box, own = found.cut_out(number)
        depth = masks.distance_to(~np.pad(own, 1))[1:-1, 1:-1]
        core, pixels = depth > 0.6 * depth.max(), view.pixels[box].astype(np.float32)
        colour = np.median(pixels[core], axis=0)
        towards_wall = wall - colour
        line = own & ((pixels - colour) @ towards_wall > 0.3 * towards_wall @ towards_wall)
        if np.linalg.norm(towards_wall) > DISTINCT and line[core].mean() < 0.15:
            lines[box] |= line
    return lines


def inked(view: View, outline: Mask) -> View:
    """The view with its walls taken from the pixels. The outline and the marks stay the network's."""
    dark = darkness(view, outline) * (view.layers.marks < 0.5)
    looks = tuple(
        replace(view.layers, walls=np.clip(0.5 + (dark - level) * STEEPNESS, 0, 1).astype(np.float32))
        for level in THRESHOLDS
    )
    return replace(
        view, looks=looks, layers=replace(view.layers, walls=(looks[0].walls + looks[1].walls) / 2)
    )
