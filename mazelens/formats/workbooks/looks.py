"""What a cell's style looks like: the weight of each border, and one colour for its fill."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple
from xml.etree import ElementTree

import numpy as np
from numpy.typing import ArrayLike, NDArray

FAINT, THIN, MEDIUM, THICK = 1, 2, 3, 4
WHITE, BLACK = 0xFFFFFF, 0

_PALE_LINE, _INVISIBLE = 150, 245  # the darkest channel of a colour
_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink", "folHlink")
_WINDOW_COLOUR = 65  # an index past the palette
_UNSET = "00000000"  # what openpyxl gives for a colour that the file leaves out
# The share of a cell that each pattern inks. The other dark ones ink half, and the light ones a quarter.
_INK = {
    "solid": 1,
    "darkGray": 0.75,
    "darkTrellis": 0.75,
    "mediumGray": 0.5,
    "gray125": 0.125,
    "gray0625": 0.0625,
}


class CellLook(NamedTuple):
    top: int
    bottom: int
    left: int
    right: int
    fill: int
    """0xRRGGBB; no fill is white."""


PLAIN = CellLook(0, 0, 0, 0, WHITE)


def channels(colours: ArrayLike) -> NDArray[np.int32]:
    """Red, green and blue along a last axis."""
    return np.asarray(np.asarray(colours)[..., None] >> np.array([16, 8, 0]) & 255, np.int32)


def lightness(colours: ArrayLike) -> NDArray[np.float64]:
    """From 0 for black to 1 for white."""
    return np.asarray(channels(colours) @ np.array([0.299, 0.587, 0.114]) / 255)


def blend(colours: Sequence[int], weights: Sequence[float] | None = None) -> int:
    """The mean colour, as white if it is too pale to see."""
    red, green, blue = np.rint(np.average(channels(colours), axis=0, weights=weights)).astype(int).tolist()
    return WHITE if min(red, green, blue) >= _INVISIBLE else int(red << 16 | green << 8 | blue)


@dataclass(frozen=True)
class Palette:
    """The colours that a workbook's styles refer to by number."""

    theme: list[int]
    indexed: list[int]

    @classmethod
    def of(cls, theme_xml: bytes | None, indexed: Sequence[str]) -> "Palette":
        scheme = ElementTree.fromstring(theme_xml).find(".//{*}clrScheme") if theme_xml else None
        named = {
            entry.tag.rpartition("}")[2]: entry[0].get("lastClr") or entry[0].get("val", "0")
            for entry in (() if scheme is None else scheme)
        }
        theme = [int(named.get(name, "0"), 16) for name in _THEME_ORDER] if named else [WHITE, BLACK]
        return cls(theme, [int(colour[-6:], 16) for colour in indexed])

    def colour(self, colour: Any, automatic: int = BLACK) -> int:
        if colour is None or colour.type == "auto":
            return automatic
        if colour.type == "theme":
            plain = self.theme[colour.theme] if colour.theme < len(self.theme) else automatic
        elif colour.type == "indexed":
            beyond = WHITE if colour.indexed == _WINDOW_COLOUR else automatic
            plain = self.indexed[colour.indexed] if colour.indexed < min(64, len(self.indexed)) else beyond
        else:
            plain = automatic if colour.rgb == _UNSET else int(colour.rgb[-6:], 16)
        return blend([plain, WHITE if colour.tint > 0 else BLACK], [1 - abs(colour.tint), abs(colour.tint)])

    def look(self, border: Any, fill: Any) -> CellLook:
        top, bottom, left, right = self.weights(border)
        return CellLook(top, bottom, left, right, self.fill(fill))

    def weights(self, border: Any) -> list[int]:
        return [self._weight(getattr(border, side, None)) for side in CellLook._fields[:4]]

    def fill(self, fill: Any) -> int:
        """A gradient or a pattern looks like the mean of its colours."""
        if stops := getattr(fill, "stop", None):
            return blend([self.colour(stop.color) for stop in stops])
        if not (pattern := getattr(fill, "patternType", None)):
            return WHITE
        ink = _INK.get(pattern, 0.5 if pattern.startswith("dark") else 0.25)
        return blend([self.colour(fill.fgColor), self.colour(fill.bgColor, WHITE)], [ink, 1 - ink])

    def conditional_fill(self, fill: Any) -> int:
        """A conditional format keeps a plain colour as the background, and may name no pattern."""
        if getattr(fill, "stop", None) or fill.patternType not in (None, "solid"):
            return self.fill(fill)
        unset = fill.bgColor.rgb == _UNSET and fill.fgColor.rgb != _UNSET
        return self.colour(fill.fgColor if unset else fill.bgColor)

    def _weight(self, side: Any) -> int:
        if side is None or side.style is None:
            return 0
        darkest = channels(self.colour(side.color)).min()
        if darkest >= _INVISIBLE:
            return 0
        if side.style in ("thick", "double"):
            return THICK
        if side.style.startswith(("medium", "slant")):
            return MEDIUM
        return THIN if side.style == "thin" and darkest < _PALE_LINE else FAINT
