"""The colours of symbols and tiles."""

import colorsys
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell

from .cutouts import Cutouts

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


def tint(shares: Points) -> Points:
    """A colour less its grey."""
    return np.asarray(shares - shares.mean(axis=-1, keepdims=True), np.float64)


def tints(cutouts: Cutouts) -> Points:
    """Each symbol's colour with its brightness taken out, and the strength that blur took put back."""
    grounds = cutouts.grounds
    absorbed = ((grounds - cutouts.inks) / (grounds + 8)).max(axis=-1, keepdims=True)
    inks = grounds + (cutouts.inks - grounds) * np.clip(FULL_INK / np.maximum(absorbed, 0.01), 1, 3)
    return tint(_balanced(np.maximum(inks, 0), grounds))


def colouring(cutouts: Cutouts, chosen: NDArray[np.bool_]) -> Colouring:
    """Colours for the chosen cells: those of the ink or, where that is all alike, of the tiles."""
    cells = [Cell(int(row), int(column)) for row, column in np.argwhere(chosen)]
    shades = tints(cutouts)[chosen]
    if 2 <= len(palette := _common_tints(shades)) <= MOST_COLOURS:
        return _assigned(cells, shades, palette, _names(palette, "black"))
    shades = tint(_balanced(cutouts.grounds, cutouts.grounds))[chosen]
    if 2 <= len(palette := _common_tints(shades)) < MOST_COLOURS and _are_unmistakable(shades, palette):
        return _assigned(cells, shades, palette, _names(palette, "white"))
    return Colouring({}, {})


def _are_unmistakable(shades: Points, palette: Points) -> bool:
    """Tiles of many soft colours are decoration. A rule needs a few plain ones, each of them common."""
    distances = np.linalg.norm(shades[:, None] - palette, axis=2)
    nearest, next_nearest = np.sort(distances, axis=1)[:, :2].T
    rarest = np.bincount(distances.argmin(axis=1)).min() / len(shades)
    return bool(np.quantile(nearest / next_nearest, 0.95) < 0.2 and rarest > 1.5 * RAREST_COLOUR)


def _common_tints(shades: Points) -> Points:
    if len(shades) < 2 * FEWEST_OF_A_COLOUR:
        return shades[:1]
    fewest = max(FEWEST_OF_A_COLOUR, RAREST_COLOUR * len(shades))
    return _palette(shades, 0.75 * APART, fewest, _same_colour)[0]


def _palette(
    shades: Points, reach: float, fewest: float, alike: Callable[[Points, Points], bool]
) -> tuple[Points, float]:
    """The unlike colours that at least `fewest` shades lie near, and the share of shades that are left."""
    near = np.linalg.norm(shades[:, None] - shades[:: len(shades) // 200 + 1], axis=2) < reach
    free, palette = np.ones(len(shades), np.bool_), list[Points]()
    while (group := free & near[:, near[free].sum(axis=0).argmax()]).sum() >= fewest:
        shade = np.median(shades[group], axis=0)
        if not any(alike(shade, known) for known in palette):
            palette.append(shade)
        free &= ~group
    return np.array(palette).reshape(-1, 3), float(free.mean())


def _are_close(one: Points, other: Points) -> bool:
    return bool(np.linalg.norm(one - other) < APART)


def _same_colour(one: Points, other: Points) -> bool:
    """Blur and shadow weaken a tint, but keep its hue."""
    weaker, stronger = sorted(np.linalg.norm([one, other], axis=1))
    same_hue = weaker > GREY and one @ other > 0.8 * weaker * stronger
    return bool(same_hue) or _are_close(one, other)


def hue_name(shade: Points, taken: Sequence[str] = ()) -> str:
    hue = 360 * colorsys.rgb_to_hsv(*(shade + 1))[0]
    return min(
        (name for name in HUES if name not in taken),
        key=lambda name: abs((HUES[name] - hue + 180) % 360 - 180),
    )


def _names(palette: Points, plain: str) -> list[str]:
    names: list[str] = []
    for shade in palette:
        names.append(plain if np.linalg.norm(shade) < GREY and plain not in names else hue_name(shade, names))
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
    """A name for each of (n, 3) flat colours, or None unless they fall into a few that are well apart.

    One that is like none of those, such as the black of print, has the name "".
    """
    shares = colours / white
    peaks = shares.max(axis=1, keepdims=True)
    dark = peaks < 0.3 * np.median(peaks)
    shades = np.where(dark, 0, shares / np.maximum(peaks, 0.01))
    palette, left = _palette(shades, 0.85 * APART, FEWEST_OF_A_COLOUR, _are_close)
    if not 2 <= len(palette) < len(PLAIN_COLOURS) or left > RAREST_COLOUR:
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
    away = np.linalg.norm(shades[:, None] - palette, axis=2)
    return [names[int(each.argmin())] if each.min() < 2 * APART else "" for each in away]
