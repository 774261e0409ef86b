"""The paper, and everything on it that stands beside the maze."""

import cv2
import numpy as np

from . import canvas, illustrations, lettering
from .canvas import Layer, Shape, clouds, dark, paint, strokes, vivid
from .wall_styles import texture


def paper(shape: Shape, rng: np.random.Generator) -> Layer:
    """A white, tinted or illustrated ground."""
    tone = np.ones(3) if rng.random() < 0.6 else 1 - rng.uniform(0, 0.4) * (1 - vivid(rng))
    sheet = np.tile(tone.astype(np.float32), (*shape, 1))
    if rng.random() < 0.1:
        for _ in range(3):
            patch = np.clip(clouds(shape, rng.uniform(40, 200), rng) * rng.choice([1, 60]), 0, 1)
            if rng.random() < 0.4:
                patch *= 0.5 + 0.5 * texture(shape, rng.uniform(2, 8), rng)
            paint(sheet, patch * rng.uniform(0.15, 0.5), vivid(rng))
    elif rng.random() < 0.05:
        paint(sheet, np.full(shape, rng.uniform(0.08, 0.3)), illustrations.ornament(shape, rng))
    if rng.random() < 0.1:
        sheet *= 1 - np.abs(clouds(shape, rng.uniform(1, 3), rng))[..., None] * rng.uniform(0.03, 0.18)
    return sheet


def around(sheet: Layer, taken: Layer, pitch: float, rng: np.random.Generator) -> None:
    """Text, frames, tables and drawings, kept clear of what is taken."""
    shape, roll = sheet.shape[:2], rng.random
    margin = int(max(3, min(40, pitch * rng.uniform(0.3, 2))))
    clear = 1 - cv2.dilate(taken, np.ones((2 * margin + 1,) * 2, np.uint8))
    left, top, width, height = cv2.boundingRect((clear < 0.5).astype(np.uint8))
    beyond = np.ones(shape, np.float32)
    beyond[top : top + height, left : left + width] = 0
    if roll() < 0.45:
        lines = beyond.copy()
        if roll() < 0.6:
            lines[top : top + height] = 0
        start = rng.integers(shape[0])
        lines[start : start + rng.integers(shape[0])] = 0
        paint(sheet, lettering.page_of_prose(shape, rng) * lines, dark(rng) if roll() < 0.8 else vivid(rng))
    if roll() < 0.2 and width:
        x, y = np.array([left, left + width]), np.array([top, top + height])
        x, y = (sides + np.array([-1, 1]) * rng.uniform(0, rng.choice([1, 25]), 2) for sides in (x, y))
        frame = np.column_stack([x[[0, 1, 1, 0, 0]], y[[0, 0, 1, 1, 0]]])
        if roll() < 0.5:
            paint(sheet, 1 - canvas.filled(shape, [frame]), backdrop(shape, rng))
        paint(sheet, strokes(shape, [frame], rng.uniform(0.7, 5)), dark(rng) if roll() < 0.6 else vivid(rng))
    for _ in range(rng.choice([0, 0, 1, 2]) if width else rng.integers(0, 3)):
        figure = illustrations.any_figure(shape, rng.random(2) * shape[::-1], rng.uniform(30, 260), rng)
        paint(sheet, figure * (beyond if roll() < 0.7 else clear), dark(rng) if roll() < 0.8 else vivid(rng))


def mounted(sheet: Layer, inside: Layer, rng: np.random.Generator) -> None:
    """A dark or patterned ground that comes right up to the maze, as round a card or in a viewer."""
    card = cv2.dilate(inside, np.ones((rng.choice([1, 3, 5, 9]),) * 2, np.uint8))
    paint(sheet, 1 - card, backdrop(sheet.shape[:2], rng))


def backdrop(shape: Shape, rng: np.random.Generator) -> Layer:
    if rng.random() < 0.5:
        return dark(rng) + rng.choice([0, 0, 0.25])
    return illustrations.ornament(shape, rng) * rng.uniform(0.4, 1) + rng.choice([0, 0.3])
