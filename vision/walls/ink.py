"""Walls by contrast alone: a check on the network, which may overlook a faint or thin line."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.walls.plan import Mask

from . import masks
from .network import Chances
from .views import View

THRESHOLDS = (0.42, 0.58)  # of darkness, one for each look
MOST_MARKS = 8  # more are thick parts of the walls
STEEPNESS = 8.0
SOLID = 0.8  # of the usual contrast between paper and wall
SPECK = 0.16  # of a pitch: half the thickness below which a plain mark is just ink
COLOURED = 0.25  # spread of a mark's channels, relative to the paper's
DISTINCT = 45  # grey levels by which a wall stands out from a mark


class Ink:
    """How dark a view is within and round an outline."""

    def __init__(self, view: View, outline: Mask) -> None:
        self.pitch = view.pitch_in(outline)
        grey = view.grey
        window = np.ones((int(1.2 * self.pitch) | 1,) * 2, np.uint8)
        depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, window)
        contrast = cv2.dilate(depth, window).astype(np.float32)
        usual = max(1.0, float(np.median(contrast[::4, ::4][outline[::4, ::4]])))
        self.darkness: Chances = np.asarray(depth / contrast.clip(0.7 * usual, 1.15 * usual), np.float32)
        """How far each pixel of a stroke lies from the paper (0) towards the darkest ink near it (1)."""
        walls = grey[::2, ::2][view.layers.walls[::2, ::2] > 0.5]
        wall_dark = grey < (np.quantile(walls, 0.35) if len(walls) else 0) + (1 - SOLID) * usual
        self.solid: Mask = np.asarray(
            wall_dark & (cv2.subtract(cv2.dilate(grey, window), grey) > SOLID * usual)
        )
        """Full ink, also at the edge of a mass that is too broad to be a stroke."""
        self._walls = masks.grown(view.layers.walls > 0.5, 2)
        self._marked, self._beside_marks = _marks_and_their_walls(view, self.pitch)

    def unmarked(self, level: float) -> Mask:
        """Ink of at least this darkness, without the marks."""
        return (((self.darkness > level) | self.solid) & ~self._marked) | self._beside_marks

    def overlooked(self, level: float, within: Mask) -> Mask:
        """The part of such ink that the network did not take for wall."""
        ink = self.unmarked(level) & within
        return masks.spread(ink & ~self._walls, ink, 3)


def _marks_and_their_walls(view: View, pitch: float) -> tuple[Mask, Mask]:
    """All that marks cover, and in it the walls that run along a mark of another colour."""
    labelled = view.layers.marks > 0.4
    marked, lines = masks.grown(labelled, 2), np.zeros_like(labelled)
    found = masks.parts(masks.grown(labelled, 6))
    for number in found.over(0):
        box, near = found.cut_out(number)
        depth = masks.depth(labelled[box] & near)
        core = depth > 0.6 * depth.max()
        pixels = (255 - view.pixels[box] if view.inverted else view.pixels[box]).astype(np.float32)
        colour, paper = np.median(pixels[core], axis=0), np.quantile(pixels[near], 0.9, axis=0)
        if np.ptp(colour / paper.clip(1)) < COLOURED:
            if depth.max() < SPECK * pitch and core.sum() < pitch:
                marked[box] &= ~near  # a dot of a dotted line, or a scrap of wall
            continue
        # The mark's own edge is a blend of it and the paper. A wall is darker than any such blend.
        share = ((pixels - colour) @ (paper - colour) / max(1, np.sum((paper - colour) ** 2))).clip(0, 1)
        line = (colour + share[..., None] * (paper - colour) - pixels).max(axis=2) > DISTINCT
        if line[core].mean() < 0.1:
            marked[box] |= near & masks.grown((share < 0.3) & ~line, 2)
            lines[box] |= line & marked[box]
    return marked, lines


def inked(view: View, outline: Mask) -> View:
    """The view with its walls taken from the pixels. The outline and the marks stay the network's."""
    ink, marked = Ink(view, outline), view.layers.marks > 0.5
    if len(masks.parts(marked & outline).areas) > MOST_MARKS:
        view, marked = (
            replace(view, layers=replace(view.layers, marks=view.layers.marks * ~outline)),
            marked & ~outline,
        )
    dark = np.maximum(ink.darkness, ink.solid) * ~marked
    looks = tuple(
        replace(view.layers, walls=np.clip(0.5 + (dark - level) * STEEPNESS, 0, 1).astype(np.float32))
        for level in THRESHOLDS
    )
    return replace(
        view, looks=looks, layers=replace(view.layers, walls=(looks[0].walls + looks[1].walls) / 2)
    )
