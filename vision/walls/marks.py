"""Dots, arrows, words and drawings, as evidence for the ends and for which is the start."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan

from ..readings import Pixels
from . import masks
from .views import View

SMALLEST_MARK, SMALLEST_VIVID = 0.2, 0.11  # of a pitch, across
VIVID = 25.0  # Lab chroma difference at which a mark counts as fully coloured
PATTERNED = 22.0  # spread of Lab lightness
CLEAR_ARROW = 0.3  # of Mark.pointing
START_WORDS = {"START", "IN", "ENTER", "ENTRANCE", "BEGIN", "S", "A"}
GOAL_WORDS = {"FINISH", "OUT", "END", "EXIT", "GOAL", "G", "F", "B"}


@dataclass(frozen=True)
class Mark:
    places: NDArray[np.intp]
    """Its pixels on the plan."""
    strokes: NDArray[np.intp]
    """Those of them that are ink."""
    sureness: float
    tint: NDArray[np.float64]
    """Lab a and b, relative to the floor: green is negative a, red positive."""
    vividness: float
    """From 0, coloured like the floor or the walls, to 1."""
    patterned: bool
    """Whether it has light and dark parts, as writing does and a solid dot does not."""

    @property
    def centre(self) -> Cell:
        return Cell(*self.places.mean(axis=0).round().astype(int).tolist())

    @property
    def size(self) -> float:
        return float(np.ptp(self.places, axis=0).max() + 1)

    def distance(self, place: Cell) -> float:
        return float(np.hypot(*(self.places - place).T).min())

    def pointing(self, direction: NDArray[np.float64]) -> float:
        """Near 1 for an arrow along a unit direction, near -1 for one against it, else near 0."""
        along, across = self.strokes @ direction, self.strokes @ np.array([-direction[1], direction[0]])
        bands = ((along - along.min()) / (np.ptp(along) + 1) * 8).astype(int)
        widths = [np.ptp(across[bands == band]) + 1 if (bands == band).any() else 0 for band in range(8)]
        back, front = max(widths[:3]) / max(widths), max(widths[-3:]) / max(widths)
        # A bare triangle is widest at its very back; an arrow is widest at its head, behind the tip.
        triangle = max(widths[0], widths[-1]) > 0.85 * max(widths)
        return float(back - front if triangle else front - back)


def find_marks(view: View, plan: FloorPlan, pitch: float) -> list[Mark]:
    chance = view.layers.marks
    marked = chance > 0.4
    if not marked.any():
        return []
    # Letters make a word, but two marks with a wall between them stay two.
    found = masks.parts(masks.spread(marked, ~plan.walls, max(1, round(pitch / 6))), corners=True)
    lab = cv2.cvtColor(view.pixels, cv2.COLOR_RGB2LAB)
    chroma = lab[..., 1:]
    ground, ink = (np.median(chroma[mask][::5], axis=0) for mask in (plan.floor, plan.walls))
    marks = []
    for number in found.over((SMALLEST_VIVID * pitch) ** 2):
        box, own = found.cut_out(number)
        own &= marked[box]
        if own.sum() < (SMALLEST_VIVID * pitch) ** 2:
            continue
        colours = chroma[box][own]
        unlike = np.minimum(np.hypot(*(colours - ground).T), np.hypot(*(colours - ink).T))
        vividness = float(np.clip((np.quantile(unlike, 0.75) - 5) / (VIVID - 5), 0, 1))
        if vividness < 0.3 and own.sum() < (SMALLEST_MARK * pitch) ** 2:
            continue
        sureness = float(np.quantile(chance[box][own], 0.8))
        core = masks.depth(masks.hull(own)) > 2
        patterned = bool(core.any() and lab[box][core, 0].std() > PATTERNED)
        lightness = lab[box][..., 0].astype(np.int16) * (-1 if view.inverted else 1)
        inked = own & (2 * lightness <= lightness[own].min() + lightness.max())
        places, strokes = (
            np.argwhere(mask) + np.array([box[0].start, box[1].start]) for mask in (own, inked)
        )
        marks.append(Mark(places, strokes, sureness, colours.mean(axis=0) - ground, vividness, patterned))
    return marks


def word_role(picture: Pixels, view: View, mark: Mark) -> int:
    """1 if the mark reads as a start, -1 as a goal, else 0. Without Tesseract, always 0."""
    from ..text.tesseract import LINE, read_text

    corners = view.placement.to_picture([mark.places.min(axis=0) - 2, mark.places.max(axis=0) + 3])
    (left, top), (right, bottom) = corners.round().astype(int).clip(0)
    grey = cv2.cvtColor(picture[top : bottom + 1, left : right + 1], cv2.COLOR_RGB2GRAY)
    scale = 48 / min(grey.shape)
    grey = cv2.resize(
        255 - grey if view.inverted else grey, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC
    )
    ink = cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[1]
    text = read_text(np.pad(ink, 16, constant_values=255).astype(np.uint8), layout=LINE)
    words = set("".join(letter if letter.isalpha() else " " for letter in text.upper()).split())
    return bool(words & START_WORDS) - bool(words & GOAL_WORDS)
