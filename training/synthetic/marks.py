"""Marks at a maze's ends: dots, boxes, stars, arrows, letters, words and cartoons."""

import numpy as np

from . import canvas, lettering
from .canvas import Layer, grown, oval, paint
from .designs import Design, Points

WORDS = ("START", "FINISH", "Start", "Finish", "start", "finish", "IN", "OUT", "End", "GOAL", "Exit")
KINDS = ("shape", "shape", "shape", "shape", "letter", "word", "arrow", "arrow", "cartoon", "cartoon", "tag")
OUTSIDE_SIZES = {"word": 3, "cartoon": 3}  # in pitches
ARROW = np.array([[-1, -0.14], [0.2, -0.14], [0.1, -0.6], [1, 0], [0.1, 0.6], [0.2, 0.14], [-1, 0.14]])


def mark_ends(sheet: Layer, design: Design, pitch: float, corridor: float, rng: np.random.Generator) -> Layer:
    """Mark both ends in one manner, and return what the marks cover."""
    cover = np.zeros(sheet.shape[:2], np.float32)
    kind = rng.choice(KINDS)
    for index, end in enumerate(design.route[[0, -1]]):
        heading, size, place = np.array([1.0, 0.0]), max(3, corridor * rng.uniform(0.3, 1.15)), end
        place = place + rng.normal(0, rng.choice([0, 0.1]) * corridor, 2)
        if index < len(design.porches):
            heading = (design.porches[index, 1] - end) / pitch
            if kind in ("word", "cartoon") or rng.random() < 0.5:
                size = max(8, pitch * OUTSIDE_SIZES.get(kind, 1.3) * rng.uniform(0.4, 1.6))
                place = end + heading * (size / 2 + pitch * rng.uniform(0, 0.6))
            else:
                place = end + heading * pitch * rng.uniform(-0.5, 0.5)
        elif (space := _space_around(end, design)) > pitch:
            size = space * rng.uniform(0.6, 1.9)
            kind = rng.choice([kind, "cartoon"])
        elif kind == "word" and corridor < 20:
            kind = "letter"
        cover = np.maximum(cover, mark(sheet, kind, place, size, heading * rng.choice([-1, 1]), rng))
    return cover


def strays(sheet: Layer, design: Design, pitch: float, corridor: float, rng: np.random.Generator) -> Layer:
    """Marks that are no ends: in corridors, and against the outer wall, where they must not open a gate."""
    cover, middle = np.zeros(sheet.shape[:2], np.float32), design.border.mean(axis=(0, 1))
    for _ in range(rng.integers(1, 5)):
        kind, heading = rng.choice(KINDS), rng.normal(0, 1, 2)
        if rng.random() < 0.6:
            size = min(90, max(8, pitch * OUTSIDE_SIZES.get(kind, 1) * rng.uniform(0.5, 1.5)))
            place = rng.choice(design.border).mean(axis=0)
            place = place + (place - middle) / (np.abs(place - middle).max() + 1e-6) * size * rng.uniform(
                0.3, 0.8
            )
        else:
            place, size = rng.choice(design.passages)[0], max(3, corridor * rng.uniform(0.35, 1.1))
            kind = "letter" if kind == "word" else kind
        cover = np.maximum(cover, mark(sheet, kind, place, size, heading / np.hypot(*heading), rng))
    return cover


def mark(
    sheet: Layer, kind: str, place: Points, size: float, heading: Points, rng: np.random.Generator
) -> Layer:
    shape = sheet.shape[:2]
    colour = canvas.vivid(rng) if rng.random() < (0.75 if kind == "shape" else 0.4) else canvas.dark(rng)
    if kind == "cartoon":
        colour, layer = (lettering.placed(part, shape, place, size) for part in _cartoon(rng))
    elif kind == "tag":
        squares = np.pad(rng.random((4, 4)) < 0.4, 1).repeat(8, axis=0).repeat(8, axis=1).astype(np.float32)
        turn = rng.choice([0, rng.uniform(0, 90)])
        layer, light = (
            lettering.placed(part, shape, place, size, turn) for part in (squares * 0 + 1, squares)
        )
        colour = colour + light[..., None] * (1 - colour)
    elif kind in ("letter", "word"):
        text = rng.choice(WORDS if kind == "word" else list("SGFEABXsg"))
        layer = lettering.placed(lettering.word(text, lettering.any_font(rng, 40)), shape, place, size)
    elif kind == "arrow":
        outline = ARROW * [1, rng.uniform(0.6, 1.3)] @ np.array([heading, [-heading[1], heading[0]]])
        outline = place + outline * size / 2
        barbs = [outline[2:5], [outline[[0, -1]].mean(axis=0), outline[3]]]
        solid = rng.random() < 0.6
        layer = canvas.filled(shape, [outline]) if solid else canvas.strokes(shape, barbs, max(1, size / 12))
    else:
        layer = shape_mark(shape, place, size, rng)
    paint(
        sheet,
        layer * (1 if rng.random() < 0.7 else 1 - np.abs(canvas.clouds(shape, 3, rng)).clip(0, 2) / 4),
        colour,
    )
    reach = max(1, min(6, size / 5))
    return grown(grown(np.clip(layer * 3, 0, 1), reach), -reach)


def _space_around(place: Points, design: Design) -> float:
    return float(np.hypot(*(design.walls.mean(axis=1) - place).T).min())


def _cartoon(rng: np.random.Generator) -> tuple[Layer, Layer]:
    colour, cover = lettering.cartoon(rng)
    if rng.random() < 0.4:
        colour = colour * grown(np.pad(cover, 3), -3)[3:-3, 3:-3, None]
    return colour, cover


def shape_mark(shape: canvas.Shape, place: Points, size: float, rng: np.random.Generator) -> Layer:
    corners = rng.choice([24, 24, 24, 4, 4, 3, 10])
    outline = oval((0, 0), size / (1.5 if corners == 4 else 2), corners, np.pi / 4)
    if corners == 10:
        outline[1::2] *= 0.45
    if rng.random() < 0.3:
        outline[1:-1] *= rng.uniform(0.85, 1.1, (corners - 1, 1))
    if rng.random() < 0.15 and corners != 4:
        return canvas.strokes(shape, [place + outline * 0.8], max(1, size / 10))
    layer = canvas.filled(shape, [place + outline])
    if rng.random() < 0.15:
        layer *= 1 - lettering.placed(
            lettering.word("S", lettering.any_font(rng, 40)), shape, place, size * 0.6
        )
    return layer
