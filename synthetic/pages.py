"""Whole pictures of wall mazes, from a clean print to a harsh photo, with their truth."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import NDArray

from . import camera, canvas, clutter, marks, tilings, traps, wall_styles
from .canvas import Layer, Shape, log_uniform, paint
from .designs import Design, Ends, Points, carve

STYLES = {
    wall_styles.printed: 0.40,
    wall_styles.penned: 0.21,
    wall_styles.scribbled: 0.06,
    wall_styles.hedged: 0.20,
    wall_styles.stones: 0.03,
    wall_styles.pipes: 0.05,
    wall_styles.thread: 0.05,
}


@dataclass(frozen=True)
class Page:
    pixels: NDArray[np.uint8]
    inside: Layer
    walls: Layer
    marks: Layer
    route: Points
    """(x, y) points from start to goal; empty where the page has no maze."""
    pitch: float
    """Pixels from one corridor to the next."""

    def photographed(self, rng: np.random.Generator, harshness: float, zoom: float = 0.82) -> "Page":
        photo = camera.photograph(self.pixels, rng, harshness, zoom=zoom)
        layers = (photo.project(layer) for layer in (self.inside, self.walls, self.marks))
        route = photo.locate(self.route) if len(self.route) else self.route
        return Page(photo.pixels, *layers, route, self.pitch * zoom)


def plain_page(design: Design, pitch: float = 24, *, wall: float = 3, margin: float = 2) -> Page:
    """Black walls on white, with a margin counted in cells."""
    reach = np.abs(design.walls).max(axis=(0, 1)) + margin
    design = design.moved(lambda points: (points + reach) * pitch)
    shape = int(2 * reach[1] * pitch) + 1, int(2 * reach[0] * pitch) + 1
    walls = canvas.strokes(shape, design.walls, wall)
    pixels = cv2.cvtColor(((1 - walls) * 255).astype(np.uint8), cv2.COLOR_GRAY2RGB)
    inside = np.maximum(canvas.filled(shape, design.cells), walls)
    return Page(pixels, inside, walls, np.zeros_like(walls), design.route, pitch)


def varied_page(rng: np.random.Generator, side: int, pitch: float, fill: float) -> Page:
    """A maze of any shape and style among clutter. It spans about `fill` of the square page."""
    shape = side, side
    ends: Ends = rng.choice(["gates", "gates", "centre", "inside"])
    design = _placed(_any_design(rng, max(3.0, fill * side / pitch), ends), shape, pitch, fill, rng)
    if ends == "inside" and pitch < side / 10 and rng.random() < 0.35:
        design = _with_clearings(design, pitch * rng.uniform(1.1, 2.2))
    style = (
        list(STYLES)[rng.choice(len(STYLES), p=list(STYLES.values()))] if pitch > 7 else wall_styles.printed
    )
    walls = style(design, shape, pitch, rng)
    inside = _outline(design, walls.solid, pitch)
    solid_ink = style in (wall_styles.printed, wall_styles.penned)
    strength = rng.uniform(0.3, 1) if solid_ink and walls.width > 0.9 and rng.random() < 0.25 else 1.0

    sheet = clutter.paper(shape, rng)
    if rng.random() < 0.12:
        paint(sheet, inside * rng.uniform(0.3, 1), 1 - rng.uniform(0, 0.35) * (1 - canvas.vivid(rng)))
    if solid_ink or style is wall_styles.scribbled or rng.random() < 0.4:
        clutter.under_walls(sheet, design, walls, pitch, strength * min(1, walls.width), rng)
    clutter.around(sheet, np.maximum(inside, canvas.strokes(shape, design.porches, 1)), pitch, rng)
    covered = np.zeros(shape, np.float32)
    if pitch > 5 and (ends == "inside" or rng.random() < 0.65):
        covered = marks.mark_ends(sheet, design, pitch, max(3, pitch - walls.width), rng)
    paint(sheet, walls.ink * strength, _ink(shape, rng))
    pixels = (sheet.clip(0, 1) * 255).astype(np.uint8)
    return Page(pixels, inside, walls.solid, covered * (1 - walls.solid), design.route, pitch)


def trap_page(rng: np.random.Generator, side: int, pitch: float, fill: float) -> Page:
    """A plain maze with one of the things that most often mislead a reader."""
    shape = side, side
    design = _any_design(rng, max(3.0, fill * side / pitch), rng.choice(["gates", "centre", "inside"]))
    design = _placed(design, shape, pitch, fill, rng)
    style = rng.choice([wall_styles.printed, wall_styles.penned])
    trap = traps.TRAPS[rng.integers(len(traps.TRAPS))]
    walls = style(design, shape, pitch, rng)
    while walls.width < 1.6 and trap is not traps.plugs:
        walls = style(design, shape, pitch, rng)
    sheet, ink = clutter.paper(shape, rng), canvas.dark(rng)
    covered = trap(sheet, design, walls, pitch, ink, rng)
    paint(sheet, walls.ink, ink)
    pixels = (sheet.clip(0, 1) * 255).astype(np.uint8)
    inside = _outline(design, walls.solid, pitch)
    return Page(pixels, inside, walls.solid, covered * (1 - walls.solid), design.route, pitch)


def mazeless_page(rng: np.random.Generator, side: int) -> Page:
    empty = np.zeros((side, side), np.float32)
    sheet = clutter.paper(empty.shape, rng)
    if rng.random() < 0.3:
        pitch = log_uniform(rng, 14, 60)
        closed = _placed(_any_design(rng, max(3, 0.8 * side / pitch), "inside"), empty.shape, pitch, 0.8, rng)
        lines = canvas.strokes(empty.shape, np.vstack([closed.edges, closed.border]), rng.uniform(1, 3))
        shaded = canvas.filled(empty.shape, closed.cells[:: rng.choice([2, 1000])])
        paint(sheet, np.maximum(lines, shaded * wall_styles.texture(empty.shape, 4, rng)), canvas.dark(rng))
    else:
        clutter.around(sheet, empty, 1, rng)
    return Page((sheet.clip(0, 1) * 255).astype(np.uint8), empty, empty, empty, np.zeros((0, 2)), 1)


def _any_design(rng: np.random.Generator, across: float, ends: Ends) -> Design:
    rows, columns = max(3, round(across * rng.uniform(0.6, 1))), round(across)
    kind = rng.choice(
        ["squares", "rings", "hexagons", "triangles", "pebbles"], p=[0.5, 0.26, 0.08, 0.06, 0.1]
    )
    room = rng.uniform(1.1, 2.2) if across > 7 and (ends == "centre" or rng.random() < 0.1) else 0
    loops = rng.choice([0, 0, 0, 0.05, rng.uniform(0.15, 0.55) if across < 14 else 0.1])
    if kind == "rings" and across >= 6:
        sides = rng.choice([0, 0, 0, 4, 6, 8])
        tiling = tilings.rings(max(2, round(across / 2 - 1 - room / 2)), room=max(0.7, room), sides=sides)
        return carve(tiling, rng, ends=ends, room=min(room, 0.1), winding=rng.choice([0, 0.6, 3]))
    if kind in ("hexagons", "triangles") and across >= 6:
        tiling = getattr(tilings, kind)(rows, columns)
    else:
        tiling = tilings.pebbles(rows, columns, rng) if kind == "pebbles" else tilings.squares(rows, columns)
    if across > 9 and rng.random() < 0.25:
        tiling = tilings.cut_to_blob(tiling, rng)
    return carve(tiling, rng, ends=ends, loops=loops, room=room, winding=rng.choice([0, 0, 0, 1.5]))


def _placed(design: Design, shape: Shape, pitch: float, fill: float, rng: np.random.Generator) -> Design:
    """Scale the design onto the page: at times turned, tapered, uneven or wobbly."""
    angle = rng.choice([0, 0, 0, rng.normal(0, 0.1), rng.uniform(0, np.pi)])
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    taper = rng.choice([0, 0, 0, rng.uniform(0, 0.8)]) / np.ptp(design.walls[..., 1])
    squash = rng.choice([1, 1, rng.uniform(0.55, 1)])
    waves = rng.normal(0, 1, (5, 2, 2)) * log_uniform(rng, 0.4, 1.6) + rng.normal(0, 0.01, 2)
    if rng.random() < 0.4:
        waves *= np.eye(2)
    sway, phases = rng.choice([0, 0, 0, 0.04, 0.08, 0.11]), rng.uniform(0, 7, (5, 2))
    middle = np.array(shape[::-1]) * (0.5 + rng.uniform(-0.5, 0.5, 2) * abs(1 - fill))

    def move(points: Points) -> Points:
        points = points + sway * sum(
            np.sin(points @ wave + at) for wave, at in zip(waves, phases, strict=True)
        )
        x, y = points[..., 0], points[..., 1]
        return np.stack([x * (1 + taper * y), y * squash], axis=-1) @ turn * pitch + middle

    return design.moved(move)


def _with_clearings(design: Design, radius: float) -> Design:
    """Take away the inner walls round both ends, as worksheets do to fit a cartoon."""
    offsets = design.walls.mean(axis=1)[:, None] - design.route[[0, -1]]
    kept = design.walls[np.abs(offsets).max(axis=2).min(axis=1) > radius]
    return replace(design, walls=np.vstack([kept, design.border]))


def _outline(design: Design, walls: Layer, pitch: float) -> Layer:
    """The cells, the walls, and each gateway as far as the wall is thick."""
    inside = np.maximum(canvas.filled(walls.shape, design.cells), np.clip(walls * 2, 0, 1))
    box = np.ones((int(pitch) | 1,) * 2, np.uint8)
    gateways = canvas.strokes(walls.shape, design.porches, pitch) * cv2.morphologyEx(
        inside, cv2.MORPH_CLOSE, box
    )
    return np.maximum(inside, gateways)


def _ink(shape: Shape, rng: np.random.Generator) -> Layer:
    roll = rng.random()
    if roll < 0.7:
        return canvas.dark(rng)
    if roll < 0.92:
        return canvas.vivid(rng) * rng.uniform(0.5, 1)
    ink = np.tile(canvas.vivid(rng), (*shape, 1))
    for colour in (canvas.vivid(rng), canvas.dark(rng)):
        paint(ink, np.clip(canvas.clouds(shape, 120, rng) * rng.choice([1, 50]), 0, 1), colour)
    return ink
