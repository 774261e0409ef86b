"""Drawings of known kinds, arrows and other marks, each as the reader would cut it from a page."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.vision.walls.figures import CHARACTER, KINDS, NEITHER, PRIZE, SCENERY, SIDE, as_patch

from ..synthetic import art, camera, canvas, emoji_sets, signs, surfaces
from ..synthetic.canvas import Layer

Random = np.random.Generator

VEHICLE = KINDS
MIXED_FOLDERS = {"clothing", "bodypart", "body_parts", "toys", "easter"}
SUBJECTS: dict[int, art.Subject] = {
    CHARACTER: "character",
    PRIZE: "prize",
    SCENERY: "nature",
    VEHICLE: "character",
}
RANGES = {
    CHARACTER: (
        (0x1F400, 0x1F419), (0x1F41B, 0x1F43C), (0x1F466, 0x1F47F), (0x1F638, 0x1F640), (0x1F645, 0x1F64B),
        (0x1F980, 0x1F9AE), (0x1F43F, 0x1F43F), (0x1F481, 0x1F483), (0x1F54A, 0x1F54A), (0x1F577, 0x1F577),
        (0x1F934, 0x1F939), (0x1F600, 0x1F60A), (0x26C4, 0x26C4), (0x26F9, 0x26F9), (0x1F3CA, 0x1F3CC),
        (0x1F9D1, 0x1F9DF), (0x1F916, 0x1F916), (0x1F385, 0x1F385), (0x1F3C2, 0x1F3C4), (0x1F6B4, 0x1F6B6),
    ),
    PRIZE: (
        (0x1F345, 0x1F384), (0x1F3E0, 0x1F3F0), (0x1F950, 0x1F96F), (0x1F9C0, 0x1F9CB), (0x1F48D, 0x1F48E),
        (0x1F3C5, 0x1F3C6), (0x1F4B0, 0x1F4B0), (0x1F511, 0x1F511), (0x1F9B4, 0x1F9B4), (0x2B50, 0x2B50),
        (0x1F3BE, 0x1F3C1), (0x1F388, 0x1F388), (0x1F392, 0x1F392), (0x1F3D5, 0x1F3DB), (0x1F30D, 0x1F30F),
        (0x26BD, 0x26BE), (0x26F2, 0x26F3), (0x26FA, 0x26FA), (0x1F451, 0x1F452), (0x1F45E, 0x1F462),
        (0x1F4D5, 0x1F4DA), (0x1F6A9, 0x1F6AA), (0x1F6C1, 0x1F6C1), (0x1F6CF, 0x1F6CF), (0x1F9F6, 0x1F9F6),
        (0x1F330, 0x1F330), (0x1F33D, 0x1F33D),
    ),
    SCENERY: (
        (0x1F331, 0x1F335), (0x1F337, 0x1F33C), (0x1F33E, 0x1F344), (0x2600, 0x2601), (0x26C5, 0x26C5),
        (0x1F324, 0x1F329), (0x2618, 0x2618), (0x26F0, 0x26F0), (0x1F3D4, 0x1F3D4), (0x2744, 0x2744),
        (0x1F308, 0x1F308), (0x1F30A, 0x1F30A), (0x1F41A, 0x1F41A), (0x1FAA8, 0x1FAA8), (0x1FAB5, 0x1FAB5),
    ),
    VEHICLE: (
        (0x1F680, 0x1F688), (0x1F68A, 0x1F68E), (0x1F690, 0x1F69C), (0x1F6A2, 0x1F6A2), (0x1F6A4, 0x1F6A4),
        (0x1F6B2, 0x1F6B2), (0x1F3CD, 0x1F3CE), (0x26F5, 0x26F5), (0x2708, 0x2708),
    ),
}  # fmt: skip
EMOJI = {kind: [code for first, last in RANGES[kind] for code in range(first, last + 1)] for kind in RANGES}
FIRST_NEW_EMOJI = 0x1F900  # Symbola has none of these
WORDS = "Start", "Finish", "End", "Exit", "Goal", "A", "B", "1", "2"


class Drawing(NamedTuple):
    sprite: Callable[[], art.Sprite]
    emoji: int | None = None


Drawings = dict[int, list[Drawing]]


class Patch(NamedTuple):
    pixels: Layer
    heading: Points
    """Of any arrow."""
    emoji: int | None
    """Its code, if just one is shown."""


def packaged_drawings() -> Drawings:
    """From Debian's clip art and picture fonts."""

    def of(kind: int) -> list[Drawing]:
        files = [path for path in art.paths_of(SUBJECTS[kind]) if MIXED_FOLDERS.isdisjoint(path.parts)]
        files = [path for path in files if ("vehicles" in path.parts) == (kind == VEHICLE)]
        emoji = [("NotoColorEmoji", code) for code in EMOJI[kind]]
        emoji += [("Symbola", code) for code in EMOJI[kind] if code < FIRST_NEW_EMOJI]
        return [
            *(Drawing(partial(art.opened, path)) for path in files),
            *(Drawing(partial(art.emoji, font, code), code) for font, code in emoji),
        ]

    return {kind: of(kind) for kind in SUBJECTS}


def emoji_from(families: Sequence[str]) -> Drawings:
    return {
        kind: [
            Drawing(partial(emoji_sets.drawn, family, name), code)
            for family in families
            for code in codes
            for name in emoji_sets.names_of(family, code)
        ]
        for kind, codes in EMOJI.items()
    }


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
