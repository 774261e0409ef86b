"""Spots of colour in a maze that has no other. The network can miss one that is small or dark."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.walls.plan import Mask

from . import masks
from .network import Layers
from .views import View

COLOURED = 16.0  # Lab chroma, away from every blend of wall and floor
MOST_SPOTS = 3  # more are decoration, or coloured walls
COMPACT = 0.3  # of its bounding square; a stretch of coloured wall fills less
SMALLEST, LARGEST = 0.02, 1.0  # areas, in square pitches


def with_colour_spots(view: View, outline: Mask) -> View:
    """The view with its few coloured spots labelled as marks."""
    walls = view.layers.walls > 0.5
    if not (walls & outline).any() or not (outline & ~walls).any():
        return view
    chroma = cv2.cvtColor(view.pixels, cv2.COLOR_RGB2LAB)[..., 1:].astype(np.float32)
    wall, floor = (np.median(chroma[mask & outline][::9], axis=0) for mask in (walls, ~walls))
    chroma -= floor
    towards = wall - floor
    share = (chroma @ towards / max(1.0, float(towards @ towards))).clip(-0.3, 1.3)
    away = np.hypot(chroma[..., 0] - share * towards[0], chroma[..., 1] - share * towards[1])
    found = masks.parts((away > COLOURED) & outline, corners=True)
    square = view.pitch_in(outline) ** 2
    large = found.areas > SMALLEST * square
    if not 0 < large.sum() <= MOST_SPOTS or found.areas.max() > LARGEST * square:
        return view
    labelled = np.bincount(found.numbers[view.layers.marks > 0.4], minlength=len(large)) > found.areas / 3
    compact = found.areas > COMPACT * found.boxes[:, 2:].max(axis=1) ** 2
    on_rim = np.bincount(found.numbers[masks.grown(~outline, 2)], minlength=len(large)) > 0
    spots = masks.grown(found.only(large & compact & ~labelled & ~on_rim), 1)

    def relabelled(layers: Layers) -> Layers:
        return replace(layers, walls=layers.walls * ~spots, marks=np.maximum(layers.marks, spots))

    return replace(view, looks=tuple(map(relabelled, view.looks)), layers=relabelled(view.layers))
