"""Photograph a flat page: perspective, curl, a table, uneven light, blur, noise and compression."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .canvas import Layer, Shape, blurred, clouds, dark, filled, log_uniform, oval, paint, ruling, vivid


@dataclass(frozen=True)
class Photo:
    pixels: NDArray[np.uint8]
    perspective: Layer
    curl: float

    def locate(self, points: ArrayLike) -> Layer:
        """Where (x, y) points of the page lie in the photo."""
        flat = np.array(points, np.float64)
        flat[..., 1] += _lift(flat[..., 0], self.curl, self.pixels.shape[1])
        return cv2.perspectiveTransform(flat.reshape(-1, 1, 2), self.perspective).reshape(flat.shape)

    def project(self, layer: Layer) -> Layer:
        """A layer of the page as the camera saw it."""
        return _project(layer, self.perspective, self.curl)


def photograph(
    page: NDArray[np.uint8], rng: np.random.Generator, harshness: float = 0.5, *, zoom: float = 0.82
) -> Photo:
    """A photo of the same size as the RGB page, which fills about `zoom` of its width."""
    shape = height, width = page.shape[:2]
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    middle = corners.mean(axis=0)
    angle = rng.normal(0, 0.01 + 0.09 * harshness)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    seen = (corners - middle) @ turn * zoom
    depth = 1 + (seen / middle) @ rng.uniform(-0.22, 0.22, 2) * harshness
    perspective = cv2.getPerspectiveTransform(corners, (seen / depth[:, None] + middle).astype(np.float32))
    curl = rng.uniform(-0.04, 0.04) * harshness * height

    scene = _table(shape, rng)
    sheet = _project(page.astype(np.float32) / 255, perspective, curl, cv2.BORDER_REPLICATE)
    paint(scene, _project(np.ones(shape, np.float32), perspective, curl), sheet)
    tint = 1 - np.abs(rng.normal(0, 0.16 * harshness, 3)).clip(0, 0.45)
    scene *= _light(shape, harshness, rng)[..., None] * tint.astype(np.float32)
    if rng.random() < 0.25 * harshness:
        glare = np.clip(clouds(shape, width / 2, rng) * 0.3, 0, 0.6)
        paint(scene, glare, np.ones(3))
    return Photo(develop(scene, rng, harshness), perspective, curl)


def develop(scene: Layer, rng: np.random.Generator, harshness: float) -> NDArray[np.uint8]:
    """Add what a lens, a sensor and a JPEG encoder do."""
    scene = blurred(scene, 0.3 + rng.uniform(0, 1.0) * harshness)
    if rng.random() < 0.3:
        scene = scene + (scene - blurred(scene, 1.5)) * rng.uniform(0.3, 1.2)
    grain = clouds(scene.shape[:2], rng.uniform(1, 2.2), rng) * rng.uniform(0, 0.025) * harshness
    pixels = np.clip((scene + grain[..., None]) * 255, 0, 255).astype(np.uint8)
    quality = int(95 - rng.uniform(0, 60) * harshness)
    return compressed(pixels, quality)


def compressed(pixels: NDArray[np.uint8], quality: int) -> NDArray[np.uint8]:
    """The pixels after a round trip through JPEG."""
    file = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, quality])[1]
    return np.asarray(cv2.imdecode(file, cv2.IMREAD_UNCHANGED), np.uint8)


def _lift(x: Layer, curl: float, width: int) -> Layer:
    return curl * np.sin(np.pi * np.clip(x / width, 0, 1) ** 0.7)


def _project(layer: Layer, perspective: Layer, curl: float, border: int = cv2.BORDER_CONSTANT) -> Layer:
    height, width = layer.shape[:2]
    seen = np.dstack(np.meshgrid(np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)))
    source: Layer = cv2.perspectiveTransform(seen, np.linalg.inv(perspective))
    source[..., 1] -= _lift(source[..., 0], curl, width)
    return cv2.remap(layer, source, None, cv2.INTER_LINEAR, borderMode=border)


def _table(shape: Shape, rng: np.random.Generator) -> Layer:
    colour = dark(rng) + vivid(rng) * rng.uniform(0, 0.35) + rng.choice([0, 0.1, 0.4])
    grain = cv2.resize(clouds((shape[0], 8), rng.uniform(1.5, 6), rng), shape[::-1]) * rng.uniform(0, 0.2)
    if rng.random() < 0.4:
        grain = clouds(shape, log_uniform(rng, 1.5, 30), rng) * rng.uniform(0, 0.3)
    table = ((1 + grain)[..., None] * colour).astype(np.float32)
    if rng.random() < 0.2:
        paint(table, ruling(shape, rng.uniform(6, 60), rng.uniform(1, 6), rng.uniform(0, 3)), dark(rng))
    return table


def _light(shape: Shape, harshness: float, rng: np.random.Generator) -> Layer:
    size = max(shape)
    light = np.exp(clouds(shape, size, rng) * 0.3 * harshness)
    light *= 1 + clouds(shape, size / rng.uniform(6, 30), rng) * rng.uniform(0, 0.05) * harshness
    if rng.random() < 0.2 + 0.6 * harshness:
        small = (shape[0] // 4, shape[1] // 4)
        hand = oval(rng.random(2) * small[::-1], rng.uniform(0.04, 0.14, 2) * size, rng.choice([3, 5, 24]))
        shadow = blurred(filled(small, [hand]), size * log_uniform(rng, 0.001, 0.012))
        light *= 1 - cv2.resize(shadow, shape[::-1]) * rng.uniform(0.2, 0.7) * harshness**0.5
    return (light / np.quantile(light[::8, ::8], 0.9) * rng.uniform(1 - 0.3 * harshness, 1.05)).astype(
        np.float32
    )
