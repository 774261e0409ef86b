"""Batches of turned, mirrored, recoloured and inverted crops of the training pages."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from mazelens.vision.walls import tones
from mazelens.vision.walls.network import STEP

from .data import COARSE, ENDS, SIDE

SHAPES = ((160, 20), (192, 12), (256, 8), (SIDE, 8))  # a crop's side, and how many go in a batch
SHAPES_AT_ENDS = ((128, 36), (160, 24), (160, 24), (192, 16), (192, 16), (256, 8), (288, 8))
DARKER_FLOOR = -0.08  # past this contrast the picture should be inverted, and its floor is not asked for
COS, SIN = map(COARSE.index, ("cos", "sin"))
ENDS_SPAN = slice(COARSE.index(ENDS[0]), COARSE.index(ENDS[-1]) + 1)


class Batch(NamedTuple):
    pixels: Tensor
    floor: NDArray[np.uint8]
    coarse: dict[str, Tensor]
    pitch: Tensor
    contrast: Tensor


def batch(
    shards: Sequence[NDArray[np.void]],
    rng: np.random.Generator,
    *,
    whole: bool = False,
    at_ends: bool = False,
) -> Batch:
    """Of whole pages, of crops, or of crops that mostly hold an end, since ends are rare."""
    shapes = SHAPES_AT_ENDS if at_ends else SHAPES
    side, count = shapes[-1 if whole else rng.integers(len(shapes))]
    pages = [_page_for(side, shards, rng) for _ in range(count)]
    pixels, floor, coarse, contrast = map(
        np.stack, zip(*(_crop(page, side, at_ends, rng) for page in pages), strict=True)
    )
    layers = torch.from_numpy(coarse).permute(3, 0, 1, 2).contiguous() / 255
    return Batch(
        (torch.from_numpy(pixels).permute(0, 3, 1, 2) - 127.0) / 127,
        floor,
        dict(zip(COARSE, layers, strict=True)),
        torch.tensor([float(page["pitch"]) for page in pages]).view(-1, 1, 1),
        torch.from_numpy(contrast).float().view(-1, 1, 1),
    )


def _page_for(side: int, shards: Sequence[NDArray[np.void]], rng: np.random.Generator) -> np.void:
    """Mostly one that fills the crop, since blank pixels take as long as any."""
    while True:
        page: np.void = shards[int(rng.integers(len(shards)))][rng.integers(len(shards[0]))]
        if rng.random() < np.minimum(page["shape"] / side, 1).prod() / 0.75:
            return page


def _crop(
    page: np.void, side: int, at_end: bool, rng: np.random.Generator
) -> tuple[NDArray[np.uint8], NDArray[np.uint8], NDArray[np.uint8], float]:
    (height, width), contrast = page["shape"], float(page["contrast"])
    top, left = (STEP * int(rng.integers(max(0, length - side) // STEP + 1)) for length in (height, width))
    if (
        at_end
        and rng.random() < 0.8
        and len(ends := np.argwhere(page["coarse"][..., ENDS_SPAN].max(axis=2) > 200))
    ):
        corner = rng.choice(ends) - rng.integers(side // 5, side * 4 // 5, 2) // STEP
        top, left = (STEP * corner.clip(0, np.maximum(0, page["shape"] - side) // STEP)).tolist()
    colours = _recoloured(page["pixels"][top : min(height, top + side), left : min(width, left + side)], rng)
    if rng.random() < (0.62 if contrast < DARKER_FLOOR else 0.05):
        colours, contrast = tones.inverted(colours), -contrast
    pixels: NDArray[Any] = np.full((side, side, 4), 127, np.uint8)
    pixels[: len(colours), : colours.shape[1]] = cv2.cvtColor(colours, cv2.COLOR_RGB2RGBA)
    floor = page["floor"][top : top + side, left : left + side]
    coarse = page["coarse"][top // STEP : (top + side) // STEP, left // STEP : (left + side) // STEP].copy()
    coarse[-(-len(colours) // STEP) :, :, COARSE.index("near")] = 0
    coarse[:, -(-colours.shape[1] // STEP) :, COARSE.index("near")] = 0
    upright = rng.random() < 0.35  # as words and drawings mostly are
    for turn in np.flatnonzero(rng.random(3) < ((0, 0.3, 0) if upright else 0.5)).tolist():
        coarse[..., COS if turn == 2 else SIN] ^= 255
        pixels, floor = (
            cv2.transpose(each) if turn == 2 else cv2.flip(each, turn) for each in (pixels, floor)
        )
        coarse = coarse.swapaxes(0, 1) if turn == 2 else np.flip(coarse, turn)
    return pixels, floor, coarse, contrast


def _recoloured(pixels: NDArray[np.uint8], rng: np.random.Generator) -> NDArray[np.uint8]:
    levels = np.linspace(0, 1, 256)[:, None] ** np.exp(rng.normal(0, 0.15) + rng.normal(0, 0.06, 3))
    if rng.random() < 0.5:
        levels = levels * (rng.uniform(0.65, 0.9) + rng.uniform(-0.03, 0.03, 3)) + rng.uniform(0, 0.07)
    return np.asarray(cv2.LUT(pixels, (levels * 255).round().astype(np.uint8)[None]), np.uint8)
