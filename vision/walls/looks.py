"""Show the network a view in other ways, so that its slips differ from one look to the next."""

from dataclasses import replace
from itertools import compress
from typing import NamedTuple

import cv2
import numpy as np

from ..readings import Pixels
from . import masks, tones
from .bridges import is_dense_weave
from .inked_signs import VIVID
from .network import MAPS, STEP, SUREST, Labels, Layer, label
from .views import View, cropped

PAPER_MARGIN = 6 * STEP
LARGEST_LOOK = 1100 * 1100  # no view is enlarged past this area
SHADES, SHADES_A_WALL = 8, 6
FEW_PIXELS = 20  # a tone that is no commoner than this tells nothing
MOST_TOLD = 4.0  # log odds


class Look(NamedTuple):
    zoom: float = 1.0
    transposed: bool = False
    flipped: tuple[int, ...] = ()
    """Along these axes."""
    whitened: bool = False
    """With the floor so far found made white, for walls that differ from it only in hue, and for shadows."""


FURTHER_LOOKS = Look(1.35, transposed=True), Look(1.7, flipped=(0, 1)), Look(flipped=(1,), whitened=True)


def looked_again(picture: Pixels, view: View, look: Look) -> View:
    """The same crop, labelled afresh. If it is enlarged, its ink is sharp enough to have a say too."""
    zoom = np.clip(np.sqrt(LARGEST_LOOK / view.floor.size), 1, look.zoom)
    if is_dense_weave(view.labels):  # its view is enlarged already
        zoom = look.zoom**-0.5
    pixels, placement = cropped(picture, view.box, view.placement.scale / zoom)
    shown = view.paper.whitened() if look.whitened else tones.inverted(pixels) if view.inverted else pixels
    margin = PAPER_MARGIN * _is_cropped_close(picture, view)
    seen = _seen(_on_paper(shown, view, margin), look)
    height, width = pixels.shape[:2]
    maps = seen.maps[:, margin // STEP :, margin // STEP :][:, : -(-height // STEP), : -(-width // STEP)]
    labels = Labels(seen.floor[margin : margin + height, margin : margin + width].copy(), maps.copy())
    again = View(pixels, placement, view.box, view.inverted, labels)
    return replace(again, labels=replace(labels, floor=_with_ink(again))) if zoom > 1 else again


def _seen(pixels: Pixels, look: Look) -> Labels:
    """The labels of the picture turned about, turned back."""
    turned = np.flip(pixels.swapaxes(0, 1) if look.transposed else pixels, look.flipped)
    seen = label(np.ascontiguousarray(turned))
    floor, maps = (
        np.flip(seen.floor, look.flipped),
        np.flip(seen.maps, tuple(1 + axis for axis in look.flipped)).copy(),
    )
    maps[MAPS.index("sin")] *= (-1) ** len(look.flipped)
    if not look.transposed:
        return Labels(floor, maps)
    maps[MAPS.index("cos")] *= -1
    return Labels(floor.T, maps.swapaxes(1, 2))


def _with_ink(view: View) -> Layer:
    """The floor's odds, moved by how often each tone is floor elsewhere in this maze."""
    odds, ink = view.labels.floor, view.paper.ink
    own, beside = (
        (each * SHADES_A_WALL).clip(0, SHADES - 1).astype(np.uint8) for each in (ink, view.paper.ink_beside)
    )
    tone = own + SHADES * (beside + SHADES * (view.paper.foreign > VIVID))
    within = masks.depth_in(view.inside) >= STEP
    chance = 0.5 + 0.5 * np.tanh(odds[within])
    floor, wall = (
        np.bincount(tone[within], each, 2 * SHADES**2) + FEW_PIXELS for each in (chance, 1 - chance)
    )
    told = np.log(floor / wall).clip(-MOST_TOLD, MOST_TOLD).astype(np.float32)[tone]
    # A mark is inked like a wall, but is none.
    return np.where(within & ((told > 0) | ~view.marks), (odds + told).clip(-SUREST, SUREST), odds)


def _is_cropped_close(picture: Pixels, view: View) -> bool:
    """Whether the maze comes up to the picture's edge, where a gate looks like a corridor cut off."""
    at_edge = np.equal(view.box, (0, 0, picture.shape[1], picture.shape[0]))
    sides = view.inside[:, :STEP], view.inside[:STEP], view.inside[:, -STEP:], view.inside[-STEP:]
    return any(side.any() for side in compress(sides, at_edge))


def _on_paper(pixels: Pixels, view: View, margin: int) -> Pixels:
    """With a margin of the floor's colour, and in whole squares of the maps, so that they can be flipped."""
    as_in_view = cv2.resize(pixels, view.floor.shape[::-1], interpolation=cv2.INTER_NEAREST)
    colour = cv2.mean(as_in_view, masks.as_bytes(view.floor))
    whole = cv2.copyMakeBorder(
        pixels, 0, -len(pixels) % STEP, 0, -pixels.shape[1] % STEP, cv2.BORDER_REPLICATE
    )
    return np.asarray(
        cv2.copyMakeBorder(whole, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=colour), np.uint8
    )
