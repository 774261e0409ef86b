"""Spots of colour in a maze that has no other. The network can miss one, or take it for wall."""

import cv2
import numpy as np

from mazelens.solver.walls.plan import Mask

from . import masks
from .network import Chances
from .views import View

COLOURED = (16.0, 10.0)  # Lab chroma, away from every blend of wall and floor
MOST_SPOTS = 3  # more are decoration, or coloured walls
COMPACT = 0.3  # of its bounding square; a stretch of coloured wall fills less
SMALLEST, LARGEST = 0.015, 1.5  # areas, in square pitches
DAB = 0.001  # of the outline: a spot this small may have any shape, and span many corridors
HEART = 0.5  # of a spot's colour; less is its fringe
SHADE = 20  # grey levels: what is this much darker than its spot is a wall that the colour bled over


def with_colour_spots(view: View, outline: Mask) -> View:
    """The view with its few coloured spots labelled as marks."""
    walls = view.layers.walls > 0.5
    if not (walls & outline).any() or not (outline & ~walls).any():
        return view
    colour = _colourfulness(view, walls, outline)
    square, dab = view.pitch_in(outline) ** 2, DAB * outline.sum()
    for level in COLOURED:
        found = masks.parts(colour > level, corners=True)
        counted = (found.areas > SMALLEST * square) & (found.counts(outline) > found.areas / 2)
        if counted.sum() != 1:  # one spot alone has a fainter twin
            break
    if not 0 < counted.sum() <= MOST_SPOTS or found.areas[counted].max() > max(LARGEST * square, dab):
        return view
    compact = found.areas > COMPACT * found.boxes[:, 2:].max(axis=1) ** 2
    grey = view.grey
    spots = np.zeros_like(outline)
    for number in np.flatnonzero(counted & (compact | (found.areas < dab))):
        box, own = found.cut_out(int(number))
        own &= colour[box] > HEART * np.quantile(colour[box][own], 0.9)
        spots[box] |= own & (grey[box] > np.quantile(grey[box][own], 0.3) - SHADE)
    return view.relabelled(marks=spots)


def _colourfulness(view: View, walls: Mask, outline: Mask) -> Chances:
    chroma = cv2.cvtColor(view.pixels, cv2.COLOR_RGB2LAB)[..., 1:].astype(np.float32)
    wall, floor = (np.median(chroma[mask & outline][::9], axis=0) for mask in (walls, ~walls))
    chroma -= floor
    towards = wall - floor
    share = (chroma @ towards / max(1.0, float(towards @ towards))).clip(-0.3, 1.3)
    away: Chances = np.hypot(chroma[..., 0] - share * towards[0], chroma[..., 1] - share * towards[1])
    return away
