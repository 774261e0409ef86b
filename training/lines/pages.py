"""The pages that the strand models learn from, and what the network should say of each pixel."""

from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from mazelens.solver.lines.curves import headings
from mazelens.vision.lines.network import ORIENTATIONS, USUAL_WIDTH
from training.synthetic.camera import compressed
from training.synthetic.canvas import one_of
from training.synthetic.tangles import TanglePage, page_without_strands, tangle_page
from training.synthetic.tangles_art import ClipArt
from training.synthetic.tangles_illustrated import Sketch, illustrated_page
from training.synthetic.tangles_layout import fair_layout, lay_out
from training.synthetic.tangles_strokes import choose_pen

WIDTH_OCTAVES = 6  # the range of widths that a byte holds
PAGES_A_SKETCH = 4
STYLES = {
    "hairline": 0.18,
    "bold": 0.2,
    "dotted": 0.08,
    "gaps": 0.07,
    "tube": 0.22,
    "cord": 0.16,
    "road": 0.09,
}
COURSES = {"curves": 0.29, "loops": 0.25, "waves": 0.17, "chain": 0.11, "right-angles": 0.12, "zigzags": 0.06}


@lru_cache(1)
def small_sketch(index: int) -> Sketch:
    """Denser than a printed puzzle and laid out with less care, so that hard places are common."""
    rng = np.random.default_rng([0, index])
    size, course = rng.uniform(200, 330, 2), one_of(COURSES, rng)
    scale = rng.uniform(0.5, 0.7) if rng.random() < 0.2 else rng.uniform(0.8, 1.15)
    pen = choose_pen(one_of(STYLES, rng), scale, rng)
    count = int(rng.integers(3, np.clip(size.min() / (6 * pen.breadth), 3, 7) + 1))
    count *= 2 if course == "chain" else 1
    patience, density = int(rng.integers(4, 24)), rng.uniform(0.7, 2)
    return Sketch(
        lay_out(np.array([(0, 0), size]), count, course, pen.breadth, rng, patience, density), pen, course
    )


def training_page(seed: int) -> TanglePage:
    rng = np.random.default_rng(seed)
    if rng.random() < 0.1:
        return worn(page_without_strands(rng, (288, 288), ClipArt(rng.uniform(1, 4))), rng)
    return worn(illustrated_page(small_sketch(seed // PAGES_A_SKETCH), rng.uniform(40, 75), rng), rng)


def whole_page(seed: int) -> TanglePage:
    """A puzzle of full size that a person could follow. Two in three are illustrated."""
    rng = np.random.default_rng(seed)
    if seed % 3 == 0:
        return worn(tangle_page(rng), rng)
    size, course = rng.uniform(380, 520, 2), one_of(COURSES, rng)
    pen = choose_pen(one_of(STYLES, rng), 1, rng)
    count = int(rng.integers(3, np.clip(size.min() / (7 * pen.breadth), 3, 8) + 1)) + 5 * (course == "chain")
    layout = fair_layout(np.array([(0, 0), size]), count, course, pen.breadth, rng)
    return worn(illustrated_page(Sketch(layout, pen, course), rng.uniform(70, 120), rng), rng)


def worn(page: TanglePage, rng: np.random.Generator) -> TanglePage:
    """At times photographed, or a small file from the web that is enlarged again."""
    if rng.random() < 0.15:
        return page.photographed(rng, rng.uniform(0.2, 0.7), rng.uniform(0.85, 1))
    if rng.random() < 0.35:
        return page
    shrink = rng.uniform(0.5 if page.width > 2 else 0.8, 1)
    small = np.asarray(
        cv2.resize(page.pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.uint8
    )
    small = compressed(small, int(rng.integers(50, 98)))
    return replace(
        page,
        pixels=np.asarray(
            cv2.resize(small, page.pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC), np.uint8
        ),
    )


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
