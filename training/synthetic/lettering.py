"""Words and little pictures as sprites, from the installed fonts, or Pillow's own where there are none."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont

from .canvas import Layer, Shape, log_uniform

FONT_FOLDER = Path("/usr/share/fonts")
FAMILIES = ("DejaVuS", "Liberation", "Free", "ComicNeue", "Lato", "EBGaramond", "Humor", "C059", "dkg")
LETTERS = list("eeettaaooiinnsshrrdlcumwfgypbvk")
EMOJI = [
    *range(0x1F330, 0x1F394),
    *range(0x1F3E0, 0x1F3F0),
    *range(0x1F400, 0x1F480),
    *range(0x1F680, 0x1F6A5),
]
Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
EMOJI_SIZE = 109  # the only size in the colour font


@cache
def _fonts(*families: str) -> list[Path]:
    return sorted(path for path in FONT_FOLDER.rglob("*.[ot]tf") if path.name.startswith(families))


@cache
def _font(path: Path | None, size: int) -> Font:
    return (
        ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
        if path
        else ImageFont.load_default(size)
    )


def has_picture_fonts() -> bool:
    """Without them, every emoji is drawn as a crossed box."""
    return bool(_fonts("NotoColorEmoji") and _fonts("Symbola"))


def any_font(rng: np.random.Generator, size: int) -> Font:
    paths = _fonts(*FAMILIES)
    return _font(paths[rng.integers(len(paths))] if paths else None, size)


def word(text: str, font: Font) -> Layer:
    left, top, right, bottom = font.getbbox(text)
    image = Image.new("L", (int(right - left) + 2, int(bottom - top) + 2))
    ImageDraw.Draw(image).text((1 - left, 1 - top), text, 255, font)
    return np.asarray(image, np.float32) / 255


@cache
def prose(seed: int) -> Layer:
    """A block of nonsense text, 20 pixels a line."""
    rng = np.random.default_rng(seed)
    image, font = Image.new("L", (640, 480)), any_font(rng, 16)
    for top in range(0, 480, 20):
        line = " ".join("".join(rng.choice(LETTERS, rng.integers(1, 9))) for _ in range(16))
        ImageDraw.Draw(image).text((0, top), line.upper() if seed % 5 == 0 else line, 255, font)
    return np.asarray(image, np.float32) / 255


def page_of_prose(shape: Shape, rng: np.random.Generator) -> Layer:
    scale = log_uniform(rng, 0.3, 2.6)
    block = np.tile(prose(int(rng.integers(25))), [int(side / 480 / scale) + 1 for side in shape])
    block = block[: int(shape[0] / scale), : int(shape[1] / scale)]
    return cv2.resize(block, shape[::-1], interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def cartoon(rng: np.random.Generator) -> tuple[Layer, Layer]:
    """A little picture, in colour or as a line drawing, and its coverage."""
    family = "NotoColorEmoji" if rng.random() < 0.6 else "Symbola"
    return emoji(family, int(rng.choice(EMOJI)))


@cache
def emoji(family: str, code: int) -> tuple[Layer, Layer]:
    font = _font(next(iter(_fonts(family)), None), EMOJI_SIZE)
    image = Image.new("RGBA", (180, 180))
    ImageDraw.Draw(image).text((90, 90), chr(code), "black", font, "mm", embedded_color=True)
    pixels = np.asarray(image.crop(image.getbbox()), np.float32) / 255
    return pixels[..., :3].copy(), pixels[..., 3].copy()


def placed(sprite: Layer, shape: Shape, centre: ArrayLike, size: float, degrees: float = 0.0) -> Layer:
    """The sprite on an empty layer, with its longer side at the given size."""
    scale = size / max(sprite.shape[:2])
    sides = np.maximum(1, np.round(np.array(sprite.shape[1::-1]) * scale)).astype(int)
    sprite = cv2.resize(
        sprite, sides.tolist(), interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    )
    move = cv2.getRotationMatrix2D(((sides - 1) / 2).tolist(), degrees, 1)
    move[:, 2] += np.asarray(centre) - (sides - 1) / 2
    return cv2.warpAffine(sprite, move, shape[::-1])
