"""Drawings and photos by real artists, from Debian's packages. CONTRIBUTING.md credits them."""

from functools import cache
from pathlib import Path
from typing import Literal

import cv2
import numpy as np
from numpy.typing import ArrayLike
from PIL import Image

from . import canvas, lettering
from .canvas import Layer, Shape

Subject = Literal["character", "prize", "scenery", "nature", "icon", "any"]
Sprite = Layer
"""Red, green and blue multiplied by coverage, and then the coverage."""

CLIP_ART, STAMPS = Path("/usr/share/openclipart/png"), Path("/usr/share/tuxpaint/stamps")
PHOTOS = Path("/usr/share/backgrounds/mate/nature")
FOLDERS: dict[Subject, tuple[str, ...]] = {
    "character": ("animals", "people", "transportation/vehicles", "vehicles"),
    "prize": (
        "food",
        "buildings",
        "recreation/toys",
        "recreation/holiday",
        "seasonal",
        "town/houses",
        "space",
    ),
    "scenery": ("plants", "buildings", "naturalforces", "decorations"),
    "nature": ("plants", "naturalforces", "signs_and_symbols/weather"),
    "icon": ("computer/icons/lemon-theme/apps", "recreation/sports", "household", "sports"),
    "any": (
        "animals",
        "people",
        "plants",
        "geography",
        "education",
        "science",
        "tools",
        "unsorted",
        "office",
    ),
}
EMOJI: dict[Subject, list[int]] = {
    "character": [*range(0x1F400, 0x1F43E), *range(0x1F466, 0x1F480), *range(0x1F680, 0x1F69D)],
    "prize": [*range(0x1F345, 0x1F394), *range(0x1F3E0, 0x1F3F1), 0x1F3C1, 0x1F3C6, 0x1F4B0, 0x1F6A9],
    "scenery": list(range(0x1F330, 0x1F345)),
    "nature": [
        *range(0x1F331, 0x1F345), 0x2600, 0x2601, 0x26C5, 0x26F0, 0x2744, 0x2B50, 0x1F308, 0x1F319, 0x1F41A,
    ],
    "icon": [*range(0x1F48D, 0x1F4A6), 0x1F511, 0x1F43E, 0x1F463, 0x2B50],
    "any": lettering.EMOJI,
}  # fmt: skip
SPRITE_SIDE = 200
LARGEST_FILE = 2_000_000  # pixels; larger ones are slow to open, and look the same once reduced


def installed() -> bool:
    return all(folder.is_dir() for folder in (CLIP_ART, STAMPS, PHOTOS)) and lettering.has_picture_fonts()


def sprite(subject: Subject, rng: np.random.Generator) -> Sprite:
    if rng.random() < 0.3:
        family = "NotoColorEmoji" if rng.random() < 0.75 else "Symbola"
        return emoji(family, int(rng.choice(EMOJI[subject])))
    files = paths_of(subject)
    return opened(files[rng.integers(len(files))])


def emoji(family: str, code: int) -> Sprite:
    colour, cover = lettering.emoji(family, code)
    return np.dstack([colour * cover[..., None], cover])


def opened(path: Path) -> Sprite:
    return _opened(path).astype(np.float32) / 255


def black_drawing(subject: Subject, rng: np.random.Generator) -> Sprite:
    return tinted(lettering.emoji("Symbola", int(rng.choice(EMOJI[subject])))[1], (0, 0, 0))


def group(subject: Subject, rng: np.random.Generator) -> Sprite:
    """A few drawings side by side, such as a family or a heap of sweets."""
    return side_by_side([sprite(subject, rng) for _ in range(rng.integers(2, 7))])


def side_by_side(pictures: list[Sprite]) -> Sprite:
    sheet, count = np.zeros((SPRITE_SIDE, SPRITE_SIDE, 4), np.float32), len(pictures)
    for picture, at in zip(pictures, canvas.oval((0.5, 0.5), 0.27, count) * SPRITE_SIDE, strict=False):
        size = SPRITE_SIDE * (0.46 if count < 5 else 0.33)
        own = lettering.placed(picture, (SPRITE_SIDE, SPRITE_SIDE), at, size)
        sheet = sheet * (1 - own[..., 3:]) + own
    left, top, width, height = cv2.boundingRect(canvas.as_bytes(sheet[..., 3]))
    return sheet[top : top + height, left : left + width]


def on_a_panel(picture: Sprite, rng: np.random.Generator) -> Sprite:
    """The picture as part of a square scene."""
    shape = SPRITE_SIDE, SPRITE_SIDE
    panel = photo(shape, rng) * np.float32(rng.uniform(0.3, 1))
    stamp(panel, picture, (SPRITE_SIDE / 2,) * 2, SPRITE_SIDE * rng.uniform(0.6, 0.95))
    return np.dstack([panel, np.ones(shape, np.float32)])


def outlined(picture: Sprite, size: float, line: float, ink: ArrayLike = (0, 0, 0)) -> Sprite:
    """The picture as in a colouring book: white, with lines about `line` pixels wide at its edges."""
    picture = _scaled(picture, 2 * size)
    picture = np.asarray(cv2.copyMakeBorder(picture, 4, 4, 4, 4, cv2.BORDER_CONSTANT), np.float32)
    cover = picture[..., 3]
    edges = cv2.Canny(canvas.as_bytes(canvas.blurred(picture[..., :3] + 1 - cover[..., None], 1)), 40, 90)
    edges = cv2.bitwise_or(edges, cv2.Canny(canvas.as_bytes(cover), 60, 120))
    lines = cv2.dilate(edges, np.ones((max(1, round(2 * line)),) * 2, np.uint8)).astype(np.float32) / 255
    cover = np.maximum(cover, lines)
    return np.dstack([cover[..., None] - lines[..., None] * (1 - np.asarray(ink, np.float32)), cover])


def line_drawing(picture: Sprite, size: float, rng: np.random.Generator) -> Sprite:
    """The picture to be coloured in, at times in lines as bold as a maze's walls."""
    cover = picture[..., 3]
    if picture[..., :3].max() > 0.1:
        return outlined(picture, size, rng.uniform(0.5, np.clip(size / 40, 1, 2.2)))
    # It is drawn in black already, and needs only white within.
    body = cv2.morphologyEx(canvas.as_bytes(cover * 4), cv2.MORPH_CLOSE, np.ones((5, 5), np.uint8))
    cv2.drawContours(
        body, cv2.findContours(body, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (255,), -1
    )
    whole = np.maximum(cover, body / np.float32(255))
    return np.dstack([whole - cover] * 3 + [whole])


def tinted(cover: Layer, colour: ArrayLike) -> Sprite:
    return np.dstack([cover[..., None] * np.asarray(colour, np.float32), cover])


def stamp(
    sheet: Layer,
    picture: Sprite,
    centre: ArrayLike,
    size: float,
    degrees: float = 0.0,
    marks: Layer | None = None,
) -> None:
    """Paint the picture with its longer side at `size`, and add what it covers to `marks`."""
    side = int(size * (1.45 if degrees else 1)) + 3
    left, top = np.floor(np.asarray(centre) - side / 2).astype(int).tolist()
    box = np.s_[max(0, top) : max(0, top + side), max(0, left) : max(0, left + side)]
    if not sheet[box].size:
        return
    within = np.asarray(centre) - (max(0, left), max(0, top))
    placed = lettering.placed(picture, (sheet[box].shape[0], sheet[box].shape[1]), within, size, degrees)
    sheet[box] = sheet[box] * (1 - placed[..., 3:]) + placed[..., :3]
    if marks is not None:
        marks[box] = np.maximum(marks[box], placed[..., 3])


def photo(shape: Shape, rng: np.random.Generator) -> Layer:
    """Part of a photo, in any colours."""
    paths = sorted(PHOTOS.glob("*.jpg"))
    whole = _photo(paths[rng.integers(len(paths))])
    side = int(len(whole) * rng.uniform(0.25, 1))
    top, left = (rng.integers(length - side + 1) for length in whole.shape[:2])
    part = cv2.resize(whole[top : top + side, left : left + side], shape[::-1], interpolation=cv2.INTER_AREA)
    return np.ascontiguousarray(part[..., rng.permutation(3)], np.float32) / 255


def _scaled(picture: Sprite, size: float) -> Sprite:
    sides = np.maximum(1, np.array(picture.shape[1::-1]) * size / max(picture.shape[:2])).astype(int)
    method = cv2.INTER_AREA if size < max(picture.shape) else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(picture, sides.tolist(), interpolation=method), np.float32)


@cache
def paths_of(subject: Subject) -> list[Path]:
    if not installed():
        raise SystemExit("The art is missing: install the Debian packages that CONTRIBUTING.md lists.")
    folders = [root / folder for root in (CLIP_ART, STAMPS) for folder in FOLDERS[subject]]
    return [path for folder in folders for path in sorted(folder.rglob("*.png")) if _is_handy(path)]


def _is_handy(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(24)  # Pillow would refuse the largest before it told their size
    width, height = int.from_bytes(header[16:20]), int.from_bytes(header[20:24])
    return 48 * 48 < width * height < LARGEST_FILE and 0.4 < width / height < 2.5


@cache
def _opened(path: Path) -> np.ndarray:
    image = Image.open(path).convert("RGBA")
    image = image.crop(image.getbbox()).convert("RGBa")
    image.thumbnail((SPRITE_SIDE, SPRITE_SIDE), Image.Resampling.BILINEAR)
    return np.asarray(image)


@cache
def _photo(path: Path) -> np.ndarray:
    return np.asarray(Image.open(path).convert("RGB").reduce(2))
