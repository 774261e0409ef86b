"""Colour a maze's walls, and put them on the page with the marks and whatever lies in the corridors."""

import cv2
import numpy as np

from . import canvas, clutter, litter, surfaces, underlays
from .canvas import Layer, Shape, paint, strokes
from .designs import Design
from .end_marks import Manner, Marker
from .pages import Page
from .wall_styles import Walls

Random = np.random.Generator


def outline(design: Design, walls: Layer, pitch: float) -> Layer:
    """The cells, the walls, and each gateway as far as the wall is thick."""
    inside = np.maximum(canvas.filled(walls.shape, design.cells), np.clip(walls * 2, 0, 1))
    reach = design.porches[:, :1] + (design.porches - design.porches[:, :1]) * 30
    closed = cv2.morphologyEx(
        inside, cv2.MORPH_CLOSE, np.ones((int(1.1 * pitch) | 1,) * 2, np.uint8), borderValue=0
    )
    return np.maximum(inside, strokes(walls.shape, reach, pitch) * closed)


def inked(
    sheet: Layer,
    design: Design,
    walls: Walls,
    ink: Layer,
    inside: Layer,
    pitch: float,
    manner: Manner,
    rng: Random,
    *,
    as_lines: bool = False,
    littered: float = 0.11,
    bystanders: float = 0.03,
) -> Page:
    """Add the walls, the marks and what lies in the corridors, with either on top."""
    corridor, roll = max(3, pitch - walls.width), rng.random
    if pitch > 6 and len(design.cells) > 1 and roll() < 0.05:
        underlays.tint_cells(sheet, design, ink, rng)
    elif pitch > 6 and roll() < 0.025:
        litter.flooded(sheet, inside * (1 - walls.solid), design.route[0], ink, rng)
    if painted := pitch > 6 and len(design.route) > 5 and roll() < 0.08:
        litter.painted_answer(sheet, design.route, inside, pitch, ink, rng)
    if walls_first := roll() < 0.6:
        paint(sheet, walls.ink, ink)
    if pitch > 6 and not painted and roll() < 0.19:
        taut = len(design.route) < 6 or roll() < 0.4
        route = litter.taut_route(design, inside * (1 - walls.solid), corridor, rng) if taut else design.route
        litter.drawn_answer(sheet, route, corridor, walls.width, rng)
    if pitch > 9 and len(places := design.cell_centres) and roll() < littered:
        places = places[
            np.linalg.norm(places[:, None] - design.route[[0, -1]], axis=2).min(axis=1) > 1.2 * pitch
        ]
        litter.things(sheet, places, corridor, canvas.dark(rng), rng)
    if roll() < bystanders:
        clutter.bystander(sheet, design, pitch, rng, as_lines=as_lines)
    if roll() < 0.07:
        clutter.corner_pieces(sheet, design, pitch, rng)
    marker = Marker(sheet, design, pitch, corridor, rng, as_lines)
    ends = marker.mark_ends(manner)
    if design.gated_ends == 2 and len(places := design.cell_centres) and roll() < bystanders / 2:
        ends += (marker.ornament(rng.choice(places)),)
    elif design.gated_ends == 2 and len(design.room) and "arrow" in manner and roll() < bystanders:
        ends += (marker.ornament(design.room[0]),)
    if not walls_first:
        paint(sheet, walls.ink, ink)
    pixels = canvas.as_bytes(sheet)
    pitch, arrows = min(pitch, 3 * corridor), tuple(marker.arrows)
    return Page(pixels, inside, walls.solid, marker.marks, design.route, pitch, ends, arrows=arrows)


def wall_material(sheet: Layer, walls: Walls, colour: Layer, floor: Layer, rng: Random) -> Layer:
    """What fills the walls: plain, textured, edged or lit from one side. Their shadow or glow is painted."""
    shape, roll = sheet.shape[:2], rng.random
    ink = surfaces.flat(shape, colour)
    if walls.width > 3 and roll() < 0.4:
        ink = surfaces.material(shape, colour, walls.width * rng.uniform(0.3, 0.8), rng)
    elif roll() < 0.15:
        ink = surfaces.gradient(shape, colour, canvas.contrasting(floor, rng), rng)
    if walls.width > 3 and (colour is floor or roll() < 0.3):
        edge = 1 - np.clip(canvas.blurred(walls.ink, rng.uniform(0.7, 1.3)) * 5 - 3.8, 0, 1)
        paint(
            ink, edge, canvas.dark(rng) if colour is floor or roll() < 0.6 else canvas.contrasting(floor, rng)
        )
    elif walls.width > 3 and roll() < 0.3:
        ink *= 1 - (1 - canvas.shifted(walls.ink, rng.uniform(-0.4, 0.4, 2) * walls.width))[..., None] * 0.45
    if floor.max() < 0.35 and walls.width < 4 and roll() < 0.3:  # neon
        paint(
            sheet, (canvas.blurred(walls.ink, rng.uniform(1, 2.5)) * rng.uniform(0.6, 1.6)).clip(0, 0.6), ink
        )
    elif roll() < 0.2:
        shadow = canvas.blurred(canvas.shifted(walls.ink, rng.uniform(-2.5, 2.5, 2)), rng.uniform(0.4, 2))
        sheet *= 1 - shadow[..., None] * np.float32(rng.uniform(0.1, 0.45))
    return ink


def any_ink(shape: Shape, rng: Random) -> Layer:
    roll = rng.random()
    if roll < 0.68:
        return canvas.dark(rng)
    if roll < 0.92:
        return canvas.vivid(rng) * np.float32(rng.choice([1, rng.uniform(0.5, 1)]))
    return patchwork(shape, rng)


def patchwork(shape: Shape, rng: Random) -> Layer:
    ink = surfaces.flat(shape, canvas.vivid(rng))
    for colour in (canvas.vivid(rng), canvas.dark(rng)):
        paint(ink, np.clip(canvas.clouds(shape, 120, rng) * rng.choice([1, 50]), 0, 1), colour)
    return ink
