"""The colours of symbols and tiles, and the cells that a colour marks as ends."""

import colorsys
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.places import Cell

from .cutouts import Cutouts
from .lattice import Points

HUES = {"red": 355, "orange": 28, "yellow": 56, "green": 125, "cyan": 180, "blue": 232, "purple": 292}
PLAIN_COLOURS = {
    "red": (1, 0.12, 0.12),
    "orange": (1, 0.55, 0.08),
    "yellow": (1, 0.93, 0.15),
    "green": (0.3, 1, 0.3),
    "cyan": (0.35, 0.92, 1),
    "blue": (0.18, 0.35, 1),
    "purple": (0.7, 0.25, 1),
    "pink": (1, 0.6, 0.8),
    "white": (1, 1, 1),
}
"""Each as bright as it can be."""
GREY = 0.12
"""A tint weaker than this has no hue."""
APART = 0.2
"""Tints this far from each other are different colours."""
MOST_COLOURS = 4
FULL_INK = 0.8
FEWEST_OF_A_COLOUR, RAREST_COLOUR = 3, 0.1


class Colouring(NamedTuple):
    """The colour of each coloured cell, and the second choice for those between two."""

    names: dict[Cell, str]
    others: dict[Cell, str]


def _balanced(colours: Points, grounds: Points) -> Points:
    """Colours as shares of white, which is the grounds' own average lit as each cell is."""
    brightness = grounds.max(axis=-1, keepdims=True) + 8
    cast = np.quantile(grounds.reshape(-1, 3), 0.9, axis=0) + 8
    cast = np.maximum(cast / cast.max(), 0.55)  # lamps and old paper go no further; tiles do
    return np.asarray(colours / cast / brightness, np.float64)


def _tint(shares: Points) -> Points:
    return np.asarray(shares - shares.mean(axis=-1, keepdims=True), np.float64)


def tints(cutouts: Cutouts) -> Points:
    """Each symbol's colour with its brightness taken out, and the strength that blur took put back."""
    grounds = cutouts.grounds
    absorbed = ((grounds - cutouts.inks) / (grounds + 8)).max(axis=-1, keepdims=True)
    inks = grounds + (cutouts.inks - grounds) * np.clip(FULL_INK / np.maximum(absorbed, 0.01), 1, 3)
    return _tint(_balanced(np.maximum(inks, 0), grounds))


def colouring(cutouts: Cutouts, chosen: NDArray[np.bool_]) -> Colouring:
    """Colours for the chosen cells: those of the ink or, where that is all alike, of the tiles."""
    cells = [Cell(int(row), int(column)) for row, column in np.argwhere(chosen)]
    shades = tints(cutouts)[chosen]
    if 2 <= len(palette := _palette(shades)) <= MOST_COLOURS:
        return _assigned(cells, shades, palette, _names(palette, "black"))
    shades = _tint(_balanced(cutouts.grounds, cutouts.grounds))[chosen]
    if 2 <= len(palette := _palette(shades)) < MOST_COLOURS:
        # Tiles of many soft colours are decoration. A rule needs a few that cannot be mistaken.
        nearest, next_nearest = np.sort(np.linalg.norm(shades[:, None] - palette, axis=2), axis=1)[:, :2].T
        counts = np.bincount(np.linalg.norm(shades[:, None] - palette, axis=2).argmin(axis=1))
        if np.quantile(nearest / next_nearest, 0.95) < 0.2 and counts.min() > 1.5 * RAREST_COLOUR * len(
            cells
        ):
            return _assigned(cells, shades, palette, _names(palette, "white"))
    return Colouring({}, {})


def _palette(shades: Points) -> Points:
    """The fewest colours that every shade lies near, if they are well apart."""
    if len(shades) < 2 * FEWEST_OF_A_COLOUR:
        return shades[:1]
    near = np.linalg.norm(shades[:, None] - shades[:: len(shades) // 200 + 1], axis=2) < APART * 0.75
    fewest = max(FEWEST_OF_A_COLOUR, RAREST_COLOUR * len(shades))
    free, palette = np.ones(len(shades), np.bool_), list[Points]()
    while (group := free & near[:, near[free].sum(axis=0).argmax()]).sum() >= fewest:
        shade = np.median(shades[group], axis=0)
        if not any(_same_colour(shade, known) for known in palette):
            palette.append(shade)
        free &= ~group
    return np.array(palette).reshape(-1, 3)


def _same_colour(one: Points, other: Points) -> bool:
    """Blur and shadow weaken a tint, but keep its hue."""
    weaker, stronger = sorted(np.linalg.norm([one, other], axis=1))
    same_hue = weaker > GREY and one @ other > 0.8 * weaker * stronger
    return bool(same_hue or np.linalg.norm(one - other) < APART)


def _hue_name(shade: Points, taken: list[str]) -> str:
    hue = 360 * colorsys.rgb_to_hsv(*(shade + 1))[0]
    return min(
        (name for name in HUES if name not in taken),
        key=lambda name: abs((HUES[name] - hue + 180) % 360 - 180),
    )


def _names(palette: Points, plain: str) -> list[str]:
    names: list[str] = []
    for shade in palette:
        names.append(
            plain if np.linalg.norm(shade) < GREY and plain not in names else _hue_name(shade, names)
        )
    return names


def _assigned(cells: list[Cell], shades: Points, palette: Points, names: list[str]) -> Colouring:
    distances = np.linalg.norm(shades[:, None] - palette, axis=2)
    result = Colouring({}, {})
    for cell, away in zip(cells, distances, strict=True):
        first, second = np.argsort(away)[:2]
        result.names[cell] = names[first]
        if away[first] > 0.7 * away[second]:
            result.others[cell] = names[second]
    return result


def plain_colours(colours: Points, white: Points) -> list[str] | None:
    """A name for each of (n, 3) flat colours, or None unless they fall into a few that are well apart."""
    shares = colours / white
    peaks = shares.max(axis=1, keepdims=True)
    dark = peaks < 0.3 * np.median(peaks)
    shades = np.where(dark, 0, shares / np.maximum(peaks, 0.01))
    near = np.linalg.norm(shades[:, None] - shades[:: len(shades) // 200 + 1], axis=2) < APART * 0.85
    free, palette = np.ones(len(shades), np.bool_), list[Points]()
    while (group := free & near[:, near[free].sum(axis=0).argmax()]).sum() >= FEWEST_OF_A_COLOUR:
        shade = np.median(shades[group], axis=0)
        palette += [] if any(np.linalg.norm(shade - known) < APART for known in palette) else [shade]
        free &= ~group
    if not 2 <= len(palette) < len(PLAIN_COLOURS) or free.mean() > RAREST_COLOUR:
        return None
    known, names = {**PLAIN_COLOURS, "black": (0, 0, 0)}, dict[int, str]()
    pairs = [
        (float(np.linalg.norm(shade - known[name])), index, name)
        for index, shade in enumerate(palette)
        for name in known
    ]
    for _, index, name in sorted(pairs):
        if index not in names and name not in names.values():
            names[index] = name
    return [
        names[index] for index in np.linalg.norm(shades[:, None] - palette, axis=2).argmin(axis=1).tolist()
    ]


def odd_ones_out(cutouts: Cutouts, chosen: NDArray[np.bool_], *, by_ink: bool) -> dict[Cell, str]:
    """The one or two chosen cells with a tile, a frame or an ink like no other's, each with its hue."""
    if chosen.sum() < 9:
        return {}
    grounds = cutouts.grounds if by_ink else cutouts.backdrops
    shades = grounds / (grounds.max(axis=2, keepdims=True) + 8)
    local = shades - _around(shades)
    apart = 0.1 + 1.5 * float(
        np.median(np.linalg.norm(local[chosen], axis=1))
    )  # among coloured tiles it takes more
    odd = _lonely(shades, local, chosen, apart) or _lonely(local, local, chosen, apart)
    light = grounds.mean(axis=2, keepdims=True) / (np.median(grounds[chosen].mean(axis=1)) + 1)
    if np.quantile(np.abs(light[chosen] - 1), 0.9) < 0.03:  # else a grey tile may be a shadow
        odd = _lonely(light, 0 * shades, chosen, 0.08) | odd
    if by_ink and not odd:
        odd = _lonely(tints(cutouts), tints(cutouts), chosen, 0.35)
    lit = (cutouts.rims + 8) / (grounds[:, :, None] + 8)
    changes = lit - np.median(lit[chosen], axis=0)
    weakest = np.linalg.norm(changes, axis=3).argmin(axis=2)
    frames = np.take_along_axis(changes, weakest[..., None, None], axis=2)[:, :, 0]
    framed = _lonely(frames, changes.mean(axis=2), chosen, 0.16)
    odd = framed | odd if len(framed | odd) <= 2 else odd
    # Ends lie well apart, so two odd neighbours are a stain.
    return odd if len(odd) < 2 or (len(odd) == 2 and np.ptp(list(odd), axis=0).sum() > 2) else {}


def _around(values: Points) -> Points:
    padded = np.pad(values.astype(np.float32), ((2, 2), (2, 2), (0, 0)), "reflect")
    return np.asarray(cv2.medianBlur(padded, 5)[2:-2, 2:-2], np.float64)


def _lonely(values: Points, hues: Points, chosen: NDArray[np.bool_], apart: float) -> dict[Cell, str]:
    """The one or two cells whose value has at most one other near it, if no third comes close to that."""
    places, held = np.argwhere(chosen), values[chosen]
    farthest = np.argsort(-np.linalg.norm(held - np.median(held, axis=0), axis=1))[:400]
    gaps = np.sort(np.linalg.norm(held[farthest, None] - held, axis=2), axis=1)[:, 2]
    odd = gaps > max(apart, 0.3 * gaps.max())
    if odd.sum() > 2 or (odd.any() and gaps[~odd].max() > 0.6 * gaps[odd].min()):
        return {}
    found = {Cell(*place): _tint(hues[tuple(place)]) for place in places[farthest[odd]].tolist()}
    return {
        cell: _hue_name(tint, []) if np.linalg.norm(tint) > GREY / 2 else "" for cell, tint in found.items()
    }
