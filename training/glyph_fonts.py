"""The fonts that the glyph network learns from, and the glyphs cut from them."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.synthetic.glyph_shapes import Ink, cropped

HELD_OUT = ("Cabin", "Caladea", "Cantarell", "Inconsolata")
"""Never trained on: the benchmark reads these."""

# The beginnings of file names, by Debian package.
TEXT_FONTS = {
    "fonts-adf-gillius": ("GilliusADF",),
    "fonts-adf-universalis": ("UniversalisADF",),
    "fonts-sil-andika": ("Andika",),
    "fonts-comfortaa": ("Comfortaa",),
    "fonts-comic-neue": ("ComicNeue",),
    "fonts-crosextra-carlito": ("Carlito",),
    "fonts-dejavu": ("DejaVuSans-", "DejaVuSans.", "DejaVuSansMono", "DejaVuSansCondensed", "DejaVuSerif"),
    "fonts-dkg-handwriting": ("dkg",),
    "fonts-dosis": ("Dosis",),
    "fonts-ebgaramond": ("EBGaramond12-Regular",),
    "fonts-firacode": ("FiraCode",),
    "fonts-freefont-ttf": ("FreeMono", "FreeSans", "FreeSerif"),
    "fonts-humor-sans": ("Humor",),
    "fonts-lato": ("Lato",),
    "fonts-league-spartan": ("LeagueSpartan",),
    "fonts-liberation": ("LiberationMono", "LiberationSans-", "LiberationSansNarrow", "LiberationSerif"),
    "fonts-linuxlibertine": ("LinLibertine_R", "LinBiolinum_R"),
    "fonts-lmodern": ("lmroman10", "lmsans10", "lmmono10", "lmsansdemicond"),
    "fonts-noto-core": ("NotoSans-", "NotoSerif-"),
    "fonts-oldstandard": ("OldStandard",),
    "fonts-open-sans": ("OpenSans",),
    "fonts-opendin": ("OSP-DIN",),
    "fonts-paratype": ("PTS", "PTM", "PTF", "PTN"),
    "fonts-play": ("Play",),
    "fonts-quicksand": ("Quicksand",),
    "fonts-roboto-slab": ("RobotoSlab",),
    "fonts-roboto-unhinted": ("Roboto-", "RobotoCondensed"),
    "fonts-rufscript": ("Rufscript",),
    "fonts-sil-charis": ("Charis",),
    "fonts-sjfonts": ("Delphine", "SteveHand"),
    "fonts-tomsontalks": ("TomsonTalks",),
    "fonts-urw-base35": (
        *("C059", "NimbusMonoPS", "NimbusRoman", "NimbusSans-", "NimbusSansNarrow"),
        *("P052", "URWBookman", "URWGothic"),
    ),
    "fonts-vollkorn": ("Vollkorn",),
    "fonts-yanone-kaffeesatz": ("Yanone",),
}
CAPITALS_ONLY = ("Humor", "TomsonTalks")
SIGN_FONTS = ("Symbola", "NotoSansSymbols2", "DejaVuSans.", "DejaVuSans-Bold.", "FreeSerif.")
EMOJI_FONT, ICON_FONT = "NotoColorEmoji", "fontawesome"

_SIZE, _EMOJI_SIZE = 56, 109


class Fonts:
    """The font files under some folders, by the beginning of their names."""

    def __init__(self, folders: Sequence[Path]) -> None:
        found = {path.name: path for folder in folders for path in sorted(folder.rglob("*.[ot]tf"))}
        self._files = [found[name] for name in sorted(found)]
        self.families = [self.named(name, package) for package, names in TEXT_FONTS.items() for name in names]

    def named(self, beginning: str, package: str = "its Debian package") -> list[Path]:
        if paths := [path for path in self._files if path.name.startswith(beginning)]:
            return paths
        raise SystemExit(f"No font is named {beginning}*. Install {package}.")


@cache
def _font(path: Path) -> ImageFont.FreeTypeFont:
    size = _EMOJI_SIZE if path.name.startswith(EMOJI_FONT) else _SIZE
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@cache
def glyph(path: Path, text: str) -> Ink:
    image = Image.new("L", (_SIZE * (len(text) + 1), 2 * _SIZE))
    ImageDraw.Draw(image).text((image.width / 2, _SIZE), text, 255, _font(path), "mm")
    return cropped(np.asarray(image)).copy()


def has_glyph(path: Path, character: str) -> bool:
    ink = glyph(path, character)
    return ink.size > 0 and not np.array_equal(ink, glyph(path, "\U0010fffd"))


@cache
def emoji(path: Path, character: str) -> Ink:
    image = Image.new("RGB", (160, 160), "white")
    ImageDraw.Draw(image).text((80, 80), character, "black", _font(path), "mm", embedded_color=True)
    ink = 255 - np.asarray(image.convert("L").reduce(2), np.float32)
    return cropped((ink * 255 / max(1, ink.max())).astype(np.uint8))
