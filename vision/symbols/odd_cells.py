"""The one or two cells that a tint, a frame or an ink sets apart, as the ends of a worksheet often are."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell

from .colours import GREY, hue_name, tint, tints
from .cutouts import Cutouts

FEWEST_CELLS = 9
OTHER_TILE, OTHER_GREY, OTHER_INK, OTHER_FRAME = 0.1, 0.08, 0.35, 0.16
"""How far a cell must lie from the rest, in shares of white."""
CLEAR_LEAD = 0.6
"""The next cell may be this odd, against one that counts."""
EVEN_LIGHT = 0.03
SMALLEST_TAG = 0.008
"""A share of its cell."""
MOST_COMPARED = 400

Hues = dict[Cell, str]


def odd_ones_out(cutouts: Cutouts, chosen: NDArray[np.bool_], *, by_ink: bool) -> Hues:
    """Of the chosen cells, those like no other, each with its hue or "". Pictures have no one ink."""
    if chosen.sum() < FEWEST_CELLS:
        return {}
    grounds = cutouts.grounds if by_ink else cutouts.backdrops
    odd = _by_tile(grounds, chosen)
    if by_ink and not odd:
        inks = tints(cutouts)
        odd = _lonely(inks, inks, chosen, OTHER_INK)
    if len(with_frames := _by_frame(cutouts.rims, grounds, chosen) | odd) <= 2:
        odd = with_frames
    # Ends lie well apart, so two odd neighbours are a stain.
    return odd if len(odd) < 2 or (len(odd) == 2 and np.ptp(list(odd), axis=0).sum() > 2) else {}


def tagged_cells(cutouts: Cutouts, chosen: NDArray[np.bool_]) -> list[Cell]:
    """The one or two with more ink above or below their symbol, such as a tag too small to read."""
    if chosen.sum() < FEWEST_CELLS:
        return []
    margins, band = cutouts.prints.copy(), cutouts.prints.shape[2] // 5
    margins[:, :, band:-band] = 0
    usual = np.median(cutouts.prints[chosen].max(axis=(1, 2))) + 1
    amounts = (margins > 0.3 * usual).mean(axis=(2, 3))[..., None]
    if np.quantile(amounts[chosen], 0.85) > SMALLEST_TAG:  # large print, or the edges of tiles
        return []
    return list(_lonely(amounts, np.zeros((*chosen.shape, 3)), chosen, SMALLEST_TAG))


def _by_tile(grounds: Points, chosen: NDArray[np.bool_]) -> Hues:
    shades = grounds / (grounds.max(axis=2, keepdims=True) + 8)
    local = shades - _around(shades)
    variety = float(np.median(np.linalg.norm(local[chosen], axis=1)))
    apart = OTHER_TILE + 1.5 * variety  # among coloured tiles it takes more
    odd = _lonely(shades, local, chosen, apart) or _lonely(local, local, chosen, apart)
    light = grounds.mean(axis=2, keepdims=True) / (np.median(grounds[chosen].mean(axis=1)) + 1)
    if np.quantile(np.abs(light[chosen] - 1), 0.9) > EVEN_LIGHT:  # a grey tile may be a shadow
        return odd
    return _lonely(light, np.zeros_like(shades), chosen, OTHER_GREY) | odd


def _by_frame(rims: Points, grounds: Points, chosen: NDArray[np.bool_]) -> Hues:
    """A frame changes all four sides of a cell, so the side that changes least speaks for it."""
    light = np.maximum(grounds, 0.4 * grounds.max()) + 8  # against a black tile, any speck is bright
    lit = (rims - grounds[:, :, None]) / light[:, :, None]
    changes = lit - np.median(lit[chosen], axis=0)
    weakest = np.linalg.norm(changes, axis=3).argmin(axis=2)
    frames = np.take_along_axis(changes, weakest[..., None, None], axis=2)[:, :, 0]
    return _lonely(frames, changes.mean(axis=2), chosen, OTHER_FRAME)


def _around(values: Points) -> Points:
    padded = np.pad(values.astype(np.float32), ((2, 2), (2, 2), (0, 0)), "reflect")
    return np.asarray(cv2.medianBlur(padded, 5)[2:-2, 2:-2], np.float64)


def _lonely(values: Points, hues: Points, chosen: NDArray[np.bool_], apart: float) -> Hues:
    """The one or two cells whose value has at most one other near it, if no third comes close to that."""
    places, held = np.argwhere(chosen), values[chosen]
    farthest = np.argsort(-np.linalg.norm(held - np.median(held, axis=0), axis=1))[:MOST_COMPARED]
    gaps = np.sort(np.linalg.norm(held[farthest, None] - held, axis=2), axis=1)[:, 2]
    order = np.argsort(-gaps)
    first, second, third = gaps[order[:3]]
    # Ends come in pairs, so beside one plain mark a faint one counts, if the other cells are all alike.
    pair = second > max(apart, third / CLEAR_LEAD) or (first > apart and second > max(apart / 2, 4 * third))
    odd = order[: 2 if pair else int(first > max(apart, second / CLEAR_LEAD))]
    found = {Cell(*place): tint(hues[tuple(place)]) for place in places[farthest[odd]].tolist()}
    return {cell: hue_name(hue) if np.linalg.norm(hue) > GREY / 2 else "" for cell, hue in found.items()}
