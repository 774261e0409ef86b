"""One outline for each maze, from what the network took for the inside of any."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.walls.plan import Mask

from . import masks
from .network import Layers

SMALLEST_SHARE = 0.006  # of the view, for an outline to deserve a close look
NEIGHBOUR_SHARE = 0.07  # of the floor within an outline, for a part to be a maze of its own
TOUCHING = 0.15  # of an outline's width
SURELY_INSIDE = 0.9


def rough_outlines(inside: Mask) -> list[Mask]:
    """Largest first."""
    found = masks.parts(inside)
    return [found.numbers == number for number in found.over(SMALLEST_SHARE * inside.size)]


def exact_outlines(layers: Layers) -> list[Mask]:
    """Each takes in all that its walls enclose. Mazes that merely touch are parted."""
    inside, walls = layers.inside > 0.5, layers.walls > 0.5
    enclosed = masks.without_holes(inside | _own(walls, inside))
    return [part for outline in rough_outlines(enclosed) for part in _neighbours_apart(outline, walls)]


def core_of(outline: Mask, layers: Layers) -> Mask:
    """The outline as far as it is spanned by the part that the network is sure of."""
    return outline & masks.grown(
        masks.hull(masks.parts(outline & (layers.inside > SURELY_INSIDE)).largest()), 3
    )


def lone_corridors(layers: Layers, grey: NDArray[np.uint8]) -> tuple[Mask, Mask]:
    """The floor and walls of corridors that lead away from a maze, where the network loses faith in them."""
    inside = layers.inside > 0.5
    sure = layers.walls > 0.5
    if not (inside & sure).any() or not (inside & ~sure).any():
        return np.zeros_like(inside), np.zeros_like(inside)
    wall_tone, floor_tone = (np.median(grey[inside & part][::7]) for part in (sure, ~sure))
    pitch = float(np.median(layers.pitch[inside][::16]))
    dark = grey < (wall_tone + floor_tone) / 2
    masses = cv2.morphologyEx(
        masks.as_bytes(dark), cv2.MORPH_OPEN, np.ones((int(0.6 * pitch) | 1,) * 2, np.uint8)
    )
    walls = _own(sure | (dark & ~masses.view(np.bool_) & (layers.marks < 0.6)), inside)
    if not (walls & ~masks.grown(inside, 3)).any():
        return np.zeros_like(inside), np.zeros_like(inside)
    between = masks.parts(masks.closed(walls, 0.75 * pitch) & ~walls & ~inside)
    opening = between.counts(masks.grown(inside & ~masks.grown(walls, 2), 1)) > 0
    floor = between.only(opening & (between.areas > pitch**2 / 2))
    return floor, masks.spread(floor, walls, 3) & walls


def _own(walls: Mask, inside: Mask) -> Mask:
    """The walls that lie mostly inside, whole."""
    found = masks.parts(walls, corners=True)
    return found.only(found.counts(inside) > found.areas / 2)


def _neighbours_apart(outline: Mask, walls: Mask) -> list[Mask]:
    """One outline for each maze, where mazes printed close together have run into one."""
    found = masks.parts(outline & ~walls)
    large = found.over(NEIGHBOUR_SHARE * found.areas.sum())
    if len(large) < 2 or found.areas[large].sum() < 0.85 * found.areas.sum():
        return [outline]
    networks = [found.numbers == number for number in large]
    reach = 2 + masks.stroke_width(walls)
    shapes = [masks.without_holes(masks.grown(network, reach)) for network in networks]
    # Two halves of one maze share a long wall, while neighbours at most touch.
    if np.sum(np.sum(shapes, axis=0) > 1) > TOUCHING * reach * np.sqrt(outline.sum()):
        return [outline]
    return [outline & masks.closed(shape, 4 * reach) for shape in shapes]
