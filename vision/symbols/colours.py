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
        if np.quantile(nearest / next_nearest, 0.95) < 0.2:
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


def highlighted(cutouts: Cutouts) -> dict[Cell, str]:
    """The one or two cells whose tile stands out from an otherwise plain grid, with their colours."""
    grounds = cutouts.grounds.astype(np.float32)
    around = cv2.medianBlur(np.pad(grounds, ((2, 2), (2, 2), (0, 0)), "reflect"), 5)[2:-2, 2:-2]
    shades = _tint(
        grounds / (grounds.max(axis=2, keepdims=True) + 8) - around / (around.max(axis=2, keepdims=True) + 8)
    )
    strengths = np.linalg.norm(shades, axis=2)
    odd = np.argwhere(strengths > GREY)
    if len(odd) > 2 or np.sort(strengths, axis=None)[-1 - len(odd)] > GREY / 2:
        return {}
    return {Cell(int(row), int(column)): _hue_name(shades[row, column], []) for row, column in odd}
