"""Generated tangles with real clip art, and what the strand network should say of each pixel."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy.spatial import KDTree

from mazelens.solver.lines.curves import headings
from mazelens.vision.lines.network import ORIENTATIONS, USUAL_WIDTH
from training.synthetic.tangles import TanglePage, page_without_strands, tangle_page
from training.synthetic.tangles_scenery import Props

WIDTH_OCTAVES = 6  # the range of widths that a byte holds
ART = (
    "openclipart/png/animals",
    "openclipart/png/food",
    "openclipart/png/people",
    "openclipart/png/plants",
    "tuxpaint/stamps/animals",
)
FONTS = ("DejaVuS", "Liberation", "ComicNeue", "Lato", "Free")
LARGEST_ART = 60_000  # bytes; larger files are slow to decode
DRAWINGS = 400


@cache
def props() -> Props:
    """Art from Debian's openclipart-png and tuxpaint-stamps-default, and the installed fonts."""
    share = Path("/usr/share")
    files = sorted(
        p for folder in ART for p in (share / folder).rglob("*.png") if p.stat().st_size < LARGEST_ART
    )
    drawings = []
    for index in np.random.default_rng(0).permutation(len(files))[:DRAWINGS]:
        with Image.open(files[index]) as file:
            if max(file.size) > 1200:
                continue
            image = file.convert("RGBA")
        image = image.crop(image.getbbox())
        image.thumbnail((200, 200), Image.Resampling.BOX)
        drawings.append(np.array(image))
    fonts = sorted(str(p) for p in (share / "fonts").rglob("*.[ot]tf") if p.name.startswith(FONTS))
    return Props(drawings, fonts)


def training_page(
    seed: int,
    sides: tuple[int, int] = (224, 384),
    patience: int = 24,
    density: tuple[float, float] = (0.9, 2.4),
    course: str | None = None,
) -> TanglePage:
    rng = np.random.default_rng(seed)
    height, width = (int(rng.integers(*sides)) for _ in range(2))
    if rng.random() < 0.1:
        page = page_without_strands(rng, (height, width), props())
    else:
        scale = rng.uniform(0.5, 0.7) if rng.random() < 0.15 else rng.uniform(0.8, 1.1)
        page = tangle_page(
            rng,
            (height, width),
            fair=False,
            course=course,
            scale=scale,
            patience=int(rng.integers(2, patience)),
            density=rng.uniform(*density),
            props=props(),
        )
    if rng.random() < 0.2:
        return page.photographed(rng, rng.uniform(0.2, 0.8), rng.uniform(0.85, 1))
    pixels = page.pixels
    if rng.random() < 0.6:  # a small file from the web, enlarged again
        shrink = rng.uniform(0.55 if page.width > 2 else 0.8, 1)
        small = cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        saved = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 98))])[1]
        pixels[:] = cv2.resize(
            np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR)), (width, height), interpolation=cv2.INTER_CUBIC
        )
    return page


def targets(page: TanglePage) -> NDArray[np.uint8]:
    """Layers of bytes: a middle line for each orientation, then tips, shared stretches and width."""
    height, width = page.pixels.shape[:2]
    layers = np.zeros((ORIENTATIONS + 3, height, width), np.uint8)
    if not page.strands:
        return layers
    points = np.concatenate(page.strands)
    ahead = np.concatenate([headings(strand) for strand in page.strands])
    turn = np.arctan2(ahead[:, 1], ahead[:, 0]) / np.pi * ORIENTATIONS
    for offset in (-1, 0, 1, 2):
        nearby = np.floor(turn).astype(int) + offset
        strength = np.exp(-((nearby - turn) ** 2) / (2 * 0.8**2))
        _stamp(layers, nearby % ORIENTATIONS, points, strength, 0.95 + page.width / 25)
    tips = np.concatenate([strand[[0, -1]] for strand in page.strands])
    _stamp(layers, np.full(len(tips), ORIENTATIONS), tips, np.ones(len(tips)), 4)
    shared = points[shared_points(page)]
    _stamp(layers, np.full(len(shared), ORIENTATIONS + 1), shared, np.ones(len(shared)), 2)
    layers[-1] = np.clip(np.log2(page.width / USUAL_WIDTH) / WIDTH_OCTAVES + 0.5, 0, 1) * 255
    return layers


def shared_points(page: TanglePage) -> NDArray[np.bool_]:
    """Which points of the strands, taken one after another, run together with another stretch."""
    points = np.concatenate(page.strands)
    ahead = np.concatenate([headings(strand) for strand in page.strands])
    reach = 1.8 + page.width / 5
    one, other = KDTree(points).query_pairs(reach, output_type="ndarray").T
    together = (other - one > 4 * reach) & (np.abs((ahead[one] * ahead[other]).sum(axis=1)) > 0.9)
    shared = np.zeros(len(points), bool)
    shared[one[together]] = shared[other[together]] = True
    return shared


def _stamp(
    layers: NDArray[np.uint8],
    layer: NDArray[np.int64],
    points: NDArray[np.float64],
    strength: NDArray[np.float64],
    spread: float,
) -> None:
    """Raise the layers to a bell round each point."""
    reach = np.arange(-round(2.3 * spread), round(2.3 * spread) + 1)
    x, y = (
        (axis.round().astype(int)[:, None] + reach).clip(0, side - 1)
        for axis, side in zip(points.T, layers.shape[:0:-1], strict=True)
    )
    across, down = (
        np.exp(-((near - axis[:, None]) ** 2) / (2 * spread**2))
        for near, axis in zip((x, y), points.T, strict=True)
    )
    bells = (255 * strength[:, None] * down)[:, :, None] * across[:, None]
    places = (layer[:, None] * layers.shape[1] + y)[:, :, None] * layers.shape[2] + x[:, None]
    np.maximum.at(layers.reshape(-1), places.ravel(), bells.astype(np.uint8).ravel())
