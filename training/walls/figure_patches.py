"""Drawings of known kinds, arrows and other marks, each as the reader would cut it from a page."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.vision.walls.figures import CHARACTER, NEITHER, PRIZE, SIDE, as_patch

from ..synthetic import art, camera, canvas, signs, surfaces
from ..synthetic.canvas import Layer
from ..synthetic.known_drawings import Drawing, Drawings

Random = np.random.Generator

WORDS = "Start", "Finish", "End", "Exit", "Goal", "A", "B", "1", "2"


class Patch(NamedTuple):
    pixels: Layer
    heading: Points
    """Of any arrow."""
    emoji: int | None
    """Its code, if just one is shown."""


def patch(drawings: Drawings, kind: int, rng: Random) -> Patch:
    """A mark beside some walls, framed as loosely as the reader frames one."""
    sheet, heading, emoji = _ground(rng), np.zeros(2), None
    if kind != NEITHER:
        emoji = _stamp_drawing(sheet, drawings[kind], rng.normal(0.5, 0.08, 2), rng)
    elif rng.random() < 0.25:  # at the edge
        beside = 0.5 + rng.permutation([rng.choice([-0.7, 0.7]), rng.normal(0, 0.3)])
        _stamp_drawing(sheet, drawings[int(rng.choice([CHARACTER, PRIZE]))], beside, rng)
    if kind == NEITHER or rng.random() < 0.25:
        size = SIDE * canvas.log_uniform(rng, 0.13, 1.1 if kind == NEITHER else 0.35)
        at = rng.normal(0.5, 0.12 if kind == NEITHER else 0.35, 2)
        degrees = rng.uniform(0, 360) if rng.random() < 0.4 else 90 * int(rng.integers(4))
        colour = canvas.vivid(rng) * np.float32(rng.random() < 0.6)
        if rng.random() < 0.65:
            art.stamp(sheet, _arrow(colour, rng), at * SIDE, size, degrees)
            heading = np.array([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
            heading *= np.clip((0.55 - np.abs(at - 0.5).max()) / 0.2, 0, 1)  # it fades out at the edge
        else:
            art.stamp(sheet, _other_mark(colour, rng), at * SIDE, size, degrees * (rng.random() < 0.3))
    return Patch(_worn(sheet, rng), heading, emoji)


def _ground(rng: Random) -> Layer:
    shape = SIDE, SIDE
    ground = np.ones(3) if rng.random() < 0.6 else canvas.pastel(rng) * rng.choice([1, 1, rng.random()])
    sheet = np.full((*shape, 3), ground, np.float32)
    if rng.random() < 0.25:  # the page's border
        side, depth = int(rng.integers(4)), int(SIDE * rng.uniform(0.05, 0.4))
        np.rot90(sheet, side)[:depth] = surfaces.backdrop(shape, rng)[:depth]
    turn, tilt = rng.choice([90, 90, 60, 45]), rng.uniform(0, 90) * (rng.random() < 0.3)
    angles = np.radians(tilt + turn * rng.integers(8, size=(rng.integers(6), 3)))
    steps = np.dstack([np.cos(angles), np.sin(angles)]) * rng.uniform(0.15, 0.7)
    walls = (steps.cumsum(axis=1) + rng.uniform(-0.2, 1.2, (len(steps), 1, 2))) * SIDE
    ink = canvas.dark(rng) if rng.random() < 0.6 else canvas.vivid(rng)
    canvas.paint(sheet, canvas.strokes(shape, list(walls), canvas.log_uniform(rng, 1, 16)), ink)
    if rng.random() < 0.2:
        sheet *= 0.35 + 0.65 * (surfaces.backdrop(shape, rng) if rng.random() < 0.5 else canvas.vivid(rng))
    return sheet


def _stamp_drawing(sheet: Layer, drawings: Sequence[Drawing], at: Points, rng: Random) -> int | None:
    count = int(rng.integers(2, 7)) if rng.random() < 0.15 else 1
    chosen = [drawings[number] for number in rng.integers(len(drawings), size=count)]
    picture = art.side_by_side([each.sprite() for each in chosen]) if count > 1 else chosen[0].sprite()
    size = SIDE * rng.uniform(0.5, 1.15)
    picture = art.line_drawing(picture, size, rng) if rng.random() < 0.3 else picture
    art.stamp(sheet, picture[:, :: rng.choice([1, -1])], at * SIDE, size, rng.normal(0, 8))
    return chosen[0].emoji if count == 1 else None


def _arrow(colour: Layer, rng: Random) -> art.Sprite:
    """At times with a longer shaft, or with none."""
    if rng.random() < 0.12:
        length, width = rng.uniform(24, 56), rng.uniform(28, 56)
        corners = np.array([(1, 1), (length, width / 2), (1, width - 1)])
        return art.tinted(canvas.filled((round(width), round(length)), [corners]), colour)
    picture = signs.arrow(colour, rng)
    widths = np.ones(picture.shape[1], int)
    widths[len(widths) // 5] += int(len(widths) * rng.uniform(0, 1.5) * (rng.random() < 0.4))
    return np.repeat(picture, widths, axis=1)


def _other_mark(colour: Layer, rng: Random) -> art.Sprite:
    style, word = int(rng.integers(1 << 30)), str(rng.choice(WORDS))
    return signs.spot(colour, style) if rng.random() < 0.5 else signs.lettered(word, colour, style)


def _worn(sheet: Layer, rng: Random) -> Layer:
    """In other colours, and as coarse as a small mark is."""
    side = int(rng.integers(20, SIDE)) if rng.random() < 0.4 else SIDE
    sheet = np.ascontiguousarray(sheet[..., rng.permutation(3) if rng.random() < 0.3 else slice(None)])
    blurred = canvas.as_bytes(canvas.blurred(sheet, canvas.log_uniform(rng, 0.2, 1.3)))
    small = np.asarray(cv2.resize(blurred, (side, side), interpolation=cv2.INTER_AREA), np.uint8)
    return as_patch(camera.compressed(small, int(rng.integers(40, 100))))
