"""Mazes as path-finding programs show them: a table of tiles, each a wall, a floor or an end."""

import numpy as np

from mazelens.solver.geometry import resampled

from . import art, canvas, clutter, layouts, lettering, litter, signs, surfaces
from .canvas import Layer, paint, strokes
from .inking import outline
from .layouts import Habits
from .pages import End, Page

TILES = Habits(
    {"gates": 4, "inside": 5, "escape": 1},
    {"squares": 1.0},
    distorted=0,
    curved=0,
    figure=0,
    notches=0,
    clearings=0,
    decoys=0,
    loops=0.4,
    winding=0,
    blocked=0.03,
)


def tile_map(side: int, pitch: float, across: float, rng: np.random.Generator) -> Page:
    """The answer, and the tiles that a search has visited, may be filled in from wall to wall."""
    shape, roll, tile = (side, side), rng.random, pitch / 2
    design = layouts.placed(layouts.layout(TILES, min(across, layouts.FINE), rng), pitch, side, rng)
    low, high = design.border.min(axis=(0, 1)) - tile / 2, design.border.max(axis=(0, 1)) + tile / 2
    walls = strokes(shape, design.walls, tile, square=True)
    inside = outline(design, walls, pitch)

    def tiles(middles: np.ndarray) -> Layer:
        return strokes(shape, np.stack([middles] * 2, axis=1), tile, square=True) * inside

    floor = np.ones(3, np.float32) if roll() < 0.5 else canvas.contrasting(np.zeros(3), rng, 0)
    ink = canvas.dark(rng) if floor.min() > 0.6 and roll() < 0.6 else canvas.contrasting(floor, rng)
    sheet = surfaces.flat(shape, [np.ones(3, np.float32), floor, canvas.dark(rng)][rng.integers(3)])
    if roll() < 0.2:
        clutter.axes(sheet, inside, rng.choice([0, rng.uniform(0, pitch)]), rng)
    else:
        clutter.around(sheet, inside, pitch, rng)
    paint(sheet, inside, floor)
    if roll() < 0.2:
        near = (
            np.hypot(*(design.passages.mean(axis=1) - design.route[0]).T)
            < rng.uniform(0.3, 1) * across * pitch
        )
        visited = strokes(shape, design.passages[near], tile, square=True)
        paint(sheet, visited * inside * rng.uniform(0.2, 0.6), canvas.contrasting(ink, rng, 0.45))
    elif roll() < 0.08:
        litter.flooded(sheet, inside * (1 - walls), design.route[0], ink, rng)
    if roll() < 0.4:
        first, last = (canvas.contrasting(ink, rng, 0.4) for _ in range(2))
        colour = surfaces.gradient(shape, first, last, rng) if roll() < 0.25 else first
        paint(sheet, tiles(resampled(design.route, tile / 2)), colour)
    paint(sheet, walls, ink)
    places, gated = design.route[[0, -1]], np.arange(2) < design.gated_ends
    marked = not gated.all() or roll() < 0.7
    marks = tiles(places) * marked
    colours = (signs.GREEN, signs.RED) if roll() < 0.6 else (canvas.vivid(rng), canvas.vivid(rng))
    letters = str(rng.choice(signs.LETTER_PAIRS)) if tile > 7 and roll() < 0.35 else ""
    for number, colour in enumerate(np.array(colours) if marked else ()):
        clear = min(np.abs(np.subtract(colour, each)).max() for each in (floor, ink)) > 0.3
        paint(sheet, tiles(places[[number]]), colour if clear else canvas.contrasting(floor, rng))
        if letters:
            letter = signs.lettered(letters[number], np.full(3, rng.integers(2), np.float32), 0)
            art.stamp(sheet, letter, places[number], 0.7 * tile)
    if tile > 4 and roll() < 0.5:
        rules = [[(x, 0), (x, side)] for x in np.arange(low[0], high[0] + 1, tile)]
        rules += [[(0, y), (side, y)] for y in np.arange(low[1], high[1] + 1, tile)]
        cover = strokes(shape, np.array(rules), rng.uniform(0.4, 1)) * inside
        paint(sheet, cover * rng.uniform(0.3, 0.9), np.full(3, rng.uniform(0.2, 0.8)))
    ends = tuple(End(at, gate=bool(gate), marked=marked) for at, gate in zip(places, gated, strict=True))
    return Page(canvas.as_bytes(sheet), inside, walls, marks, design.route, pitch, ends)


def typed(side: int, pitch: float, across: float, rng: np.random.Generator) -> Page:
    """A screenshot of a terminal: each wall tile is a character, and the ends may be letters."""
    shape, tile = (side, side), pitch / 2
    design = layouts.placed(layouts.layout(TILES, min(across, layouts.FINE), rng), pitch, side, rng)
    walls = strokes(shape, design.walls, tile, square=True)
    inside, marks = outline(design, walls, pitch), np.zeros_like(walls)
    ground = canvas.dark(rng) if rng.random() < 0.6 else np.ones(3, np.float32)
    sheet, ink = surfaces.flat(shape, ground), canvas.contrasting(ground, rng, 0.6)
    clutter.around(sheet, inside, pitch, rng)
    font, size = lettering.any_font(rng, 40), tile * rng.uniform(0.7, 1.05)
    brick = art.tinted(lettering.word(str(rng.choice(list("###X*@"))), font), ink)
    brick = canvas.resized(brick, (int(2 * size) + 1, int(2 * size * rng.uniform(0.6, 1)) + 1))
    tiles = np.vstack([design.walls.reshape(-1, 2), design.walls.mean(axis=1)])
    for at in np.unique(tiles.round(1), axis=0):
        art.stamp(sheet, brick, at, size)
    marked, colour = design.gated_ends < 2 or rng.random() < 0.6, canvas.contrasting(ground, rng, 0.6)
    places, tinted = design.route[[0, -1]], rng.random() < 0.4
    for letter, at in zip(str(rng.choice(signs.LETTER_PAIRS)) * marked, places, strict=False):
        art.stamp(
            sheet, art.tinted(lettering.word(letter, font), colour if tinted else ink), at, size, 0, marks
        )
    ends = tuple(End(at, gate=number < design.gated_ends, marked=marked) for number, at in enumerate(places))
    return Page(canvas.as_bytes(sheet), inside, walls, marks, design.route, pitch, ends)
