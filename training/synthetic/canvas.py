"""Drawing helpers. A layer is a float array of coverage from 0 to 1; a sheet is float RGB from 0 to 1."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeVar

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

Layer = NDArray[Any]  # floats of either width, as numpy and OpenCV hand them back
Shape = tuple[int, int]
Choice = TypeVar("Choice")
OVERSAMPLE = 3
SUBPIXEL_BITS = 3


def strokes(shape: Shape, lines: Iterable[ArrayLike], width: float, *, square: bool = False) -> Layer:
    fine = np.zeros((shape[0] * OVERSAMPLE, shape[1] * OVERSAMPLE), np.uint8)
    thickness = max(1, round(width * OVERSAMPLE))
    drawn = 1 if square else max(1, thickness - 1)
    cv2.polylines(fine, _fixed_point(lines), False, 255, drawn, shift=SUBPIXEL_BITS)
    if square:
        cv2.dilate(fine, np.ones((thickness, thickness), np.uint8), fine)
    return _reduced(fine, shape)


def filled(shape: Shape, polygons: Iterable[ArrayLike]) -> Layer:
    fine = np.zeros((shape[0] * OVERSAMPLE, shape[1] * OVERSAMPLE), np.uint8)
    for polygon in _fixed_point(polygons):
        cv2.fillPoly(fine, [polygon], 255, shift=SUBPIXEL_BITS)
    return _reduced(fine, shape)


def oval(centre: ArrayLike, radii: ArrayLike, corners: int = 24, turn: float = 0.0) -> NDArray[np.float64]:
    """A closed outline: round with many corners, a regular polygon with few."""
    angles = turn + np.linspace(0, 2 * np.pi, corners + 1)
    return np.asarray(centre) + np.column_stack([np.cos(angles), np.sin(angles)]) * radii


def clouds(shape: Shape, size: float, rng: np.random.Generator) -> Layer:
    """Smooth noise of about unit spread, with features of the given size."""
    coarse = rng.standard_normal((int(shape[0] / size) + 2, int(shape[1] / size) + 2), np.float32)
    return cv2.resize(coarse, shape[::-1], interpolation=cv2.INTER_CUBIC)


def ruling(shape: Shape, pitch: float, width: float, angle: float) -> Layer:
    """Parallel lines."""
    y, x = (np.arange(side, dtype=np.float32) for side in shape)
    across = (x[None] * float(np.cos(angle)) + y[:, None] * float(np.sin(angle))) / float(pitch)
    return np.clip(
        float(width) / 2 + 0.5 - np.abs(across - np.round(across)) * float(pitch), 0, min(1, width)
    )


def paint(sheet: Layer, layer: Layer, colour: ArrayLike) -> None:
    cover = cv2.cvtColor(layer.astype(np.float32, copy=False), cv2.COLOR_GRAY2RGB)
    ink = np.asarray(colour, np.float32)
    if ink.ndim == 1:
        ink = np.tile(ink, (sheet.shape[1], 1))
    sheet += cover * (ink - sheet)


def grown(layer: Layer, radius: float) -> Layer:
    """The layer widened by a radius, or narrowed by a negative one."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(abs(radius)) + 1,) * 2)
    return cv2.dilate(layer, disc) if radius > 0 else cv2.erode(layer, disc)


def blurred(layer: Layer, sigma: float) -> Layer:
    return cv2.GaussianBlur(layer, (0, 0), sigma)


def resized(layer: Layer, shape: Shape) -> Layer:
    return cv2.resize(layer.astype(np.float32), shape[::-1], interpolation=cv2.INTER_CUBIC).clip(0, 1)


def shifted(layer: Layer, offset: ArrayLike) -> Layer:
    return cv2.warpAffine(layer, np.column_stack([np.eye(2), offset]), layer.shape[1::-1])


def vivid(rng: np.random.Generator) -> Layer:
    hue = rng.choice([0, 120, 225, rng.uniform(0, 360), rng.uniform(0, 360)]) + rng.normal(0, 8)
    colour = np.array([[[hue % 360, rng.uniform(0.55, 1), rng.uniform(0.4, 1)]]], np.float32)
    return cv2.cvtColor(colour, cv2.COLOR_HSV2RGB)[0, 0]


def dark(rng: np.random.Generator) -> Layer:
    return np.clip(rng.uniform(0, 0.25) + rng.normal(0, 0.02, 3), 0, 1).astype(np.float32)


def pastel(rng: np.random.Generator) -> Layer:
    return 1 - np.float32(rng.uniform(0.12, 0.65)) * (1 - vivid(rng))


def contrasting(other: Layer, rng: np.random.Generator, least: float = 0.3) -> Layer:
    """Any colour that differs from the other by `least` in some channel."""
    while True:
        grey = np.full(3, min(1, rng.uniform(0.3, 1.5)), np.float32)
        colour = (vivid(rng), vivid(rng), pastel(rng), dark(rng), grey)[rng.integers(5)]
        if np.abs(colour - other).max() >= least:
            return colour


def one_of(choices: Mapping[Choice, float], rng: np.random.Generator) -> Choice:
    """One of the keys, as often as its weight says."""
    weights = np.array(list(choices.values()))
    return list(choices)[rng.choice(len(choices), p=weights / weights.sum())]


def as_bytes(sheet: Layer) -> NDArray[np.uint8]:
    return (sheet.clip(0, 1) * 255).astype(np.uint8)


def log_uniform(rng: np.random.Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def _fixed_point(lines: Iterable[ArrayLike]) -> list[NDArray[np.int32]]:
    scale, offset = OVERSAMPLE << SUBPIXEL_BITS, (OVERSAMPLE - 1) << (SUBPIXEL_BITS - 1)
    if isinstance(lines, np.ndarray):
        return list((lines * scale + offset).astype(np.int32, order="C"))
    return [(np.asarray(line) * scale + offset).astype(np.int32, order="C") for line in lines]


def _reduced(fine: NDArray[np.uint8], shape: Shape) -> Layer:
    box = cv2.blur(fine, (OVERSAMPLE, OVERSAMPLE))[1::OVERSAMPLE, 1::OVERSAMPLE]
    return box.astype(np.float32).reshape(shape) / 255
