"""The ways walls are drawn: printed, by pen, or as hedges, stones or other things."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from . import art, canvas
from .canvas import Layer, Shape, blurred, clouds, grown, log_uniform, ruling, strokes
from .designs import Design


@dataclass(frozen=True)
class Walls:
    ink: Layer
    solid: Layer
    """What a person would take for wall: the ink, with its texture and breaks filled in."""
    width: float


def printed(design: Design, shape: Shape, pitch: float, rng: np.random.Generator) -> Walls:
    width = max(0.4, pitch * (log_uniform(rng, 0.03, 0.3) if rng.random() < 0.7 else rng.uniform(0.3, 0.62)))
    square = rng.random() < 0.4 and is_upright(design)
    ink = strokes(shape, design.walls, width, square=square)
    solid = ink if width >= 1.7 else strokes(shape, design.walls, 1.7)
    if rng.random() < 0.25:
        bold = strokes(shape, design.border, min(0.5 * pitch, width * rng.uniform(1.5, 3)), square=square)
        ink, solid = np.maximum(ink, bold), np.maximum(solid, bold)
    if rng.random() < 0.2:
        ink = ink * np.clip(clouds(shape, rng.uniform(1, 3), rng) * 0.6 + rng.uniform(1, 1.7), 0, 1)
    if width > 4 and rng.random() < 0.2:
        ink = ink * (1 - strokes(shape, design.walls, width * rng.uniform(0.2, 0.5)) * rng.uniform(0.3, 0.8))
    return Walls(ink, solid, width)


def penned(design: Design, shape: Shape, pitch: float, rng: np.random.Generator) -> Walls:
    """Strokes that miss, overshoot, fade and are gone over again."""
    width = max(0.6, pitch * log_uniform(rng, 0.025, 0.22))
    slip = pitch * rng.uniform(0.005, 0.05)
    ink: Layer = np.zeros(shape, np.float32)
    drawn = []
    for share in (1, *rng.uniform(0.1, 1, rng.choice([0, 0, 1, 3]))):
        lines = design.walls[rng.random(len(design.walls)) <= share]
        loose = rng.random((len(lines), 2, 1)) < 0.4
        drawn.append(lines + rng.normal(0, slip, lines.shape).clip(-2 * slip, 2 * slip) * loose)
        pressure = np.clip(
            0.9 + clouds(shape, pitch * rng.uniform(0.3, 2), rng) * rng.uniform(0, 0.25), 0.35, 1
        )
        ink = 1 - (1 - ink) * (1 - strokes(shape, drawn[-1], width) * pressure)
    solid = np.maximum(strokes(shape, np.vstack(drawn), width), strokes(shape, design.walls, max(1.7, width)))
    return Walls(ink, solid, width)


def scribbled(design: Design, shape: Shape, pitch: float, rng: np.random.Generator) -> Walls:
    """Thick walls shaded in with a pencil or a felt pen."""
    width = pitch * rng.uniform(0.2, 0.55)
    edge = blurred(strokes(shape, design.walls, width), width / 4) + clouds(shape, width, rng) * 0.07
    solid = np.clip((edge - 0.5) * 6 + 0.5, 0, 1)
    streaks = clouds(shape, rng.uniform(1, 3), rng) + clouds(shape, pitch, rng)
    return Walls(solid * np.clip(0.85 + streaks * rng.uniform(0.04, 0.18), 0.2, 1), solid, width)


def hedged(design: Design, shape: Shape, pitch: float, rng: np.random.Generator) -> Walls:
    """Broad walls, or a mass with walks cut in it, in an engraver's textures."""
    width = pitch * rng.uniform(0.3, 0.62)
    if rng.random() < 0.5:
        solid = strokes(shape, design.walls, width)
    else:
        width = pitch - max(2.5, pitch * rng.uniform(0.15, 0.6))
        mass = grown(canvas.filled(shape, design.cells), pitch * rng.choice([0.1, 0.3, 0.8]))
        reach = 2
        if rng.random() < 0.3:
            left, top, across, down = cv2.boundingRect((mass > 0.5).astype(np.uint8))
            mass[top : top + down, left : left + across], reach = 1, 30
        gates = design.porches[:, :1] + (design.porches - design.porches[:, :1]) * reach
        walks = strokes(shape, np.vstack([design.passages, gates]), pitch - width)
        rooms = canvas.filled(shape, [canvas.oval(at, pitch * rng.uniform(0.6, 1.3)) for at in design.room])
        solid = mass * (1 - np.maximum(walks, rooms))
    if pitch < 9 or rng.random() < 0.25:
        return Walls(solid, solid, width)
    ink = solid * texture(shape, min(width / 2.2, rng.uniform(2, 7)), rng)
    if rng.random() < 0.8:
        ink = np.maximum(ink, (solid - grown(solid, -rng.choice([1, 1, 2]))) * rng.uniform(0.6, 1))
    return Walls(ink, solid, width)


def alleys(design: Design, shape: Shape, pitch: float, rng: np.random.Generator) -> Walls:
    """A garden plan: narrow walks and round places in broad woods and lawns."""
    walk = max(3.0, pitch * rng.uniform(0.1, 0.3))
    mass = grown(canvas.filled(shape, design.cells), min(25, pitch * rng.uniform(0.1, 1)))
    if rng.random() < 0.6:
        left, top, across, down = cv2.boundingRect((mass > 0.5).astype(np.uint8))
        mass[top : top + down, left : left + across] = 1
    gates = design.porches[:, :1] + (design.porches - design.porches[:, :1]) * 30
    places = np.vstack([rng.choice(design.passages[:, 0], rng.integers(9)), design.room])
    rooms = [canvas.oval(at, walk * rng.uniform(1, 2.5)) for at in places]
    walks = np.maximum(strokes(shape, np.vstack([design.passages, gates]), walk), canvas.filled(shape, rooms))
    fountains = canvas.filled(shape, [canvas.oval(at, walk * 0.35) for at in places[::2]])
    solid = np.maximum(mass * (1 - walks), fountains)
    woods, lawn = (texture(shape, rng.uniform(2, 6), rng) for _ in range(2))
    hedge = solid - grown(solid, -rng.uniform(2, 8)) if rng.random() < 0.4 else solid
    ink = np.maximum(
        hedge * woods + (solid - hedge) * lawn * rng.uniform(0.4, 1),
        (solid - grown(solid, -1)) * rng.uniform(0.5, 1),
    )
    return Walls(ink, solid, pitch - walk)


def stones(design: Design, shape: Shape, pitch: float, rng: np.random.Generator) -> Walls:
    """Rows of pebbles or dots."""
    radius = max(1.0, pitch * rng.uniform(0.07, 0.24))
    step = radius * rng.uniform(2.0, 3.0)
    dots = _spaced_along(design.walls, step, shape)[:, None].repeat(2, axis=1)
    ink = strokes(shape, dots, 2 * radius)
    if radius > 2 and rng.random() < 0.7:
        ink = ink * (1 - strokes(shape, dots - radius * rng.uniform(0, 0.25), radius * rng.uniform(0.8, 1.4)))
    return Walls(ink, strokes(shape, design.walls, 2 * radius), 2 * radius)


def of_things(design: Design, ink: Layer, pitch: float, rng: np.random.Generator) -> Walls:
    """Rows of bushes, sweets or tiles, whose colours are painted into `ink`."""
    shape, size = ink.shape[:2], pitch * rng.uniform(0.3, 0.55)
    cover = strokes(shape, design.walls, size * rng.choice([0.15, 0.5]))
    thing = art.sprite(rng.choice(["scenery", "prize", "icon"]), rng)
    thing = canvas.resized(thing, (int(2 * size) + 1,) * 2)
    for at in _spaced_along(design.walls, size * rng.uniform(0.55, 0.9), shape):
        art.stamp(ink, thing, at, size, marks=cover)
    return Walls(cover, strokes(shape, design.walls, 0.85 * size), size)


def _spaced_along(lines: Points, step: float, shape: Shape) -> Points:
    spots = np.linspace(lines[:, 0], lines[:, 1], 12, axis=1).reshape(-1, 2)
    taken, centres, reach = np.zeros(shape, bool), [], int(step * 0.9)
    for x, y in spots.round().astype(int).tolist():
        if 0 <= y < shape[0] and 0 <= x < shape[1] and not taken[y, x]:
            taken[max(0, y - reach) : y + reach + 1, max(0, x - reach) : x + reach + 1] = True
            centres.append([x, y])
    return np.array(centres, float).reshape(-1, 2)


def texture(shape: Shape, grain: float, rng: np.random.Generator) -> Layer:
    """Hatching, cross-hatching, stipple or foliage."""
    grain, angle, kind = max(grain, 2.0), rng.uniform(0, np.pi), rng.integers(5)
    if kind < 2:
        lines = ruling(shape, grain * 1.2, grain * rng.uniform(0.3, 0.7), angle)
        return np.maximum(lines, ruling(shape, grain * 1.3, grain * 0.35, angle + 1.5)) if kind else lines
    noise = clouds(shape, grain * rng.uniform(0.4, 0.8), rng)
    if kind == 2:
        return np.clip(noise * 1.5 + rng.uniform(-0.4, 0.9), 0, 1)
    if kind == 3:
        return np.clip(1.3 - np.abs(noise) * rng.uniform(1, 3), 0, 1)
    return np.clip(noise * 2 - rng.uniform(1, 3), rng.uniform(0.15, 0.5), 1)


def is_upright(design: Design) -> bool:
    runs: Points = np.abs(design.walls[:, 1] - design.walls[:, 0])
    return bool((runs.min(axis=1) < 0.1 * runs.max(axis=1)).all())
