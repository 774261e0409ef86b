"""RGB sheets to fill walls, floors and backgrounds with."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from . import art, canvas, illustrations
from .canvas import Layer, Shape, clouds, paint, ruling
from .wall_styles import texture


def flat(shape: Shape, colour: ArrayLike) -> Layer:
    return np.tile(np.asarray(colour, np.float32), (*shape, 1))


def material(shape: Shape, colour: Layer, grain: float, rng: np.random.Generator) -> Layer:
    """The colour as foliage, sand, bricks, cobbles, tiles or crayon, with features about `grain` across."""
    sheet, kind, grain = flat(shape, colour), rng.integers(6), max(2.5, grain)
    other = np.clip(colour * rng.uniform(0.3, 0.8) + rng.choice([0, 0, 0.5]) + rng.normal(0, 0.06, 3), 0, 1)
    if kind == 0:
        pattern = np.clip(clouds(shape, grain * rng.uniform(0.3, 0.8), rng) * rng.choice([0.5, 4]), 0, 1)
    elif kind == 1:
        pattern = np.abs(clouds(shape, rng.uniform(1, 2.5), rng)).clip(0, 2) / 2
    elif kind == 2:
        odd = (np.arange(shape[0]) // grain % 2)[:, None]
        joints = ruling(shape, 2 * grain, 1, 0)
        staggered = np.where(odd, joints, canvas.shifted(joints, (grain, 0)))
        pattern = np.maximum(ruling(shape, grain, 1, np.pi / 2), staggered)
    elif kind == 3:
        seeds = (rng.random(shape) > 1 / (1.5 * grain) ** 2).astype(np.uint8)
        stones = cv2.distanceTransformWithLabels(seeds, cv2.DIST_L2, 3)[1]
        tones = (stones * 7919 % 11 / 25).astype(np.float32)
        pattern = np.maximum(tones, (canvas.grown(tones, 1) > tones) * np.float32(0.9))
    elif kind == 4:
        pattern = np.maximum(*(ruling(shape, 2 * grain, 1, angle) for angle in (0, np.pi / 2)))
    else:
        pattern = texture(shape, grain / 1.5, rng)
    paint(sheet, pattern * rng.uniform(0.25, 1), other)
    return sheet


def gradient(shape: Shape, colour: Layer, other: Layer, rng: np.random.Generator) -> Layer:
    sheet = flat(shape, colour)
    paint(sheet, np.clip(0.5 + clouds(shape, rng.uniform(100, 400), rng) / 2, 0, 1), other)
    return sheet


def landscape(shape: Shape, colour: Layer, rng: np.random.Generator) -> Layer:
    """Ground of about this colour, with patches, tufts and perhaps a sky."""
    sheet = material(shape, colour, rng.uniform(3, 12), rng) if rng.random() < 0.25 else flat(shape, colour)
    for _ in range(rng.integers(4)):
        patch = np.clip(
            (clouds(shape, rng.uniform(15, 150), rng) - rng.uniform(0, 1.2)) * rng.choice([1, 40]), 0, 1
        )
        paint(sheet, patch * rng.uniform(0.1, 0.45), canvas.contrasting(colour, rng, 0))
    if rng.random() < 0.4:
        skyline = shape[0] * rng.uniform(0.1, 0.5) + clouds((2, shape[1]), 90, rng)[0] * rng.uniform(0, 20)
        sky = np.clip(skyline - np.arange(shape[0])[:, None], 0, 1)
        paint(sheet, sky * rng.uniform(0.5, 1), canvas.pastel(rng))
    return sheet


def tufts(sheet: Layer, pitch: float, rng: np.random.Generator) -> None:
    """Grass, ripples or pebbles all over the ground, in the corridors too."""
    shape, size = sheet.shape[:2], max(2, pitch * rng.uniform(0.1, 0.35))
    blades = (
        [[(0, 0), (lean, -1)] for lean in (-0.6, 0, 0.6)],
        [[(-1, 0), (0, 0.3)], [(0, 0.3), (1, 0)]],
        [[(-0.1, 0), (0.1, 0)]],
    )[rng.integers(3)]
    roots = rng.random((int(rng.integers(25, 160)), 1, 1, 2)) * shape[::-1]
    width = size * (rng.uniform(0.15, 0.3) if len(blades) > 1 else rng.uniform(0.5, 1))
    cover = canvas.strokes(shape, (roots + size * np.array(blades)).reshape(-1, 2, 2), width)
    paint(sheet, cover * rng.uniform(0.25, 0.7), canvas.vivid(rng))


def illustrate(sheet: Layer, rng: np.random.Generator) -> None:
    """Hills and large drawings, washed out enough for a maze to be printed over them."""
    shape, scene = sheet.shape[:2], sheet.copy()
    for _ in range(rng.integers(4)):
        ridge = shape[0] * rng.uniform(0.2, 0.9) + clouds((2, shape[1]), 200, rng)[0] * rng.uniform(10, 70)
        hill = np.clip(np.arange(shape[0])[:, None] - ridge, 0, 1)
        colour = canvas.pastel(rng)
        paint(scene, hill, material(shape, colour, rng.uniform(3, 10), rng) if rng.random() < 0.3 else colour)
    paint(sheet, np.full(shape, rng.uniform(0.5, 1)), scene)
    for _ in range(rng.integers(4)):
        drawing = art.sprite("any", rng) * np.float32(rng.uniform(0.08, 0.3))
        art.stamp(sheet, drawing, rng.random(2) * shape[0], shape[0] * rng.uniform(0.2, 0.9))


def pattern(sheet: Layer, rng: np.random.Generator) -> None:
    """Pale stripes, checks or dots, as on wrapping paper."""
    step, turn = rng.uniform(14, 70), rng.choice([0, np.pi / 4, rng.uniform(0, np.pi)])
    one, other = (canvas.ruling(sheet.shape[:2], step, step * 0.42, turn + more) for more in (0, np.pi / 2))
    dots = np.clip((canvas.blurred(one * other, step / 12) - 0.5) * step / 4, 0, 1)
    cover = (one, (one + other) / 2, dots)[rng.integers(3)]
    paint(sheet, cover * rng.uniform(0.4, 1), canvas.pastel(rng))


def backdrop(shape: Shape, rng: np.random.Generator) -> Layer:
    """Whatever may lie round a page or a card."""
    roll = rng.random()
    if roll < 0.3:
        return flat(shape, canvas.dark(rng) + rng.choice([0, 0, 0.25]))
    if roll < 0.5:
        return flat(shape, canvas.contrasting(np.ones(3), rng, 0))
    if roll < 0.62:
        return art.photo(shape, rng)
    if roll < 0.78:
        return _scales(shape, rng)
    return illustrations.ornament(shape, rng) * rng.uniform(0.5, 1) + rng.choice([0, 0.3])


def _scales(shape: Shape, rng: np.random.Generator) -> Layer:
    """Overlapping rings in bright colours, as on the border of a colouring book's page."""
    sheet, size = np.full((*shape, 3), 255, np.uint8), rng.uniform(8, 30)
    palette = canvas.as_bytes(np.array([canvas.vivid(rng) for _ in range(6)])).tolist()
    for x, y in rng.integers(shape[::-1], size=(int(shape[0] * shape[1] / size**2), 2)).tolist():
        for radius in range(int(size), 1, -max(3, int(size / 3.5))):
            cv2.circle(sheet, (x, y), radius, palette[(x + radius) % 6], -1)
            cv2.circle(sheet, (x, y), radius, (20, 20, 20), 1, cv2.LINE_AA)
    return 1 - (1 - sheet / np.float32(255)) * np.float32(rng.choice([1, 1, 0.35]))
