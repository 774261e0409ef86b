"""Pages to train on: a maze of any shape and style among clutter, or no maze at all."""

import cv2
import numpy as np

from . import canvas, clutter, finishes, illustrations, marks, reshaping, tilings, underlays, wall_styles
from .canvas import Layer, Shape, paint
from .designs import Design, Ends, carve
from .pages import Page
from .wall_styles import Walls

STYLES = {
    wall_styles.printed: 0.42,
    wall_styles.penned: 0.21,
    wall_styles.scribbled: 0.05,
    wall_styles.hedged: 0.15,
    wall_styles.alleys: 0.05,
    wall_styles.stones: 0.03,
    wall_styles.pipes: 0.04,
    wall_styles.thread: 0.05,
}
LINE_STYLES = wall_styles.printed, wall_styles.penned
FINISHES = {  # with the chance of each
    finishes.dotted: 0.1,
    finishes.raised: 0.04,
    finishes.roughened: 0.15,
    finishes.cracked: 0.12,
    finishes.masses: 0.1,
    finishes.heavy_rim: 0.08,
}
FEWEST_CELLS = 4.0
FINEST_STYLED = 7  # pixels of pitch: a finer maze is always printed


def varied_page(rng: np.random.Generator, side: int, pitch: float, fill: float) -> Page:
    """The maze spans about `fill` of the square page. Its route need not be walkable."""
    shape, roll = (side, side), rng.random
    style = list(STYLES)[rng.choice(len(STYLES), p=list(STYLES.values()))]
    style = style if pitch > FINEST_STYLED else wall_styles.printed
    spacing = min(pitch * rng.uniform(1.5, 3), side / 5) if style is wall_styles.alleys else pitch
    ends: Ends = rng.choice(["gates", "gates", "centre", "inside"])
    across, regular = max(FEWEST_CELLS, fill * side / spacing), roll() < 0.4
    design = _carved(rng, across, ends, may_loop=style not in (wall_styles.pipes, wall_styles.thread))
    if not regular:
        design = reshaping.distorted(_reshaped(design, across, rng, of_lines=style in LINE_STYLES), rng)
    middle = side * (0.5 + rng.uniform(-0.5, 0.5, 2) * abs(1 - across * spacing / side))
    design = design.moved(lambda points: points * spacing + middle)
    walls = style(design, shape, spacing, rng)
    for finish, chance in FINISHES.items() if style in LINE_STYLES and pitch > 5 else ():
        walls = finish(walls, design, pitch, rng) if roll() < chance else walls
    inside = outline(design, walls.solid, spacing)
    corridor = max(3, spacing - walls.width)
    strength = rng.uniform(0.25, 1) if style in LINE_STYLES and walls.width > 0.9 and roll() < 0.25 else 1.0

    sheet, ink = clutter.paper(shape, rng), any_ink(shape, rng)
    if roll() < 0.1:
        paint(sheet, inside * rng.uniform(0.3, 1), 1 - rng.uniform(0, 0.35) * (1 - canvas.vivid(rng)))
    if style in (*LINE_STYLES, wall_styles.scribbled) or roll() < 0.4:
        depth = 1.25 * walls.ink.sum() / (walls.solid.sum() + 1) * (1 - ink.mean() ** 2)
        underlays.under_walls(sheet, design, walls, spacing, strength * min(1, depth), rng)
    if roll() < 0.06:
        clutter.mounted(sheet, inside, rng)
    else:
        clutter.around(sheet, np.maximum(inside, canvas.strokes(shape, design.porches, 1)), pitch, rng)
    solid, covered = walls_and_marks(sheet, design, walls, ink, strength, (spacing, corridor), rng)
    pixels = (sheet.clip(0, 1) * 255).astype(np.uint8)
    return Page(pixels, inside, solid, covered, design.route, min(spacing, 3 * corridor))


def mazeless_page(rng: np.random.Generator, side: int) -> Page:
    empty = np.zeros((side, side), np.float32)
    sheet, figure = clutter.paper(empty.shape, rng), empty
    if rng.random() < 0.7:
        figure = illustrations.any_figure(
            empty.shape, rng.normal(side / 2, 20, 2), side * rng.uniform(0.6, 1.3), rng
        )
    clutter.around(sheet, figure, 12, rng)
    paint(sheet, figure, canvas.dark(rng))
    return Page((sheet.clip(0, 1) * 255).astype(np.uint8), empty, empty, empty, np.zeros((0, 2)), 16)


def walls_and_marks(
    sheet: Layer,
    design: Design,
    walls: Walls,
    ink: Layer,
    strength: float,
    widths: tuple[float, float],
    rng: np.random.Generator,
) -> tuple[Layer, Layer]:
    """Paint both, either on top, and return what is wall and what is mark."""
    pitch, corridor = widths
    on_top = rng.random() < 0.3
    if on_top:
        paint(sheet, walls.ink * strength, ink)
    covered = np.zeros_like(walls.ink)
    if pitch > 4 and (not len(design.porches) or rng.random() < 0.6):
        covered = marks.mark_ends(sheet, design, pitch, corridor, rng)
    if pitch > 4 and rng.random() < 0.3:
        covered = np.maximum(covered, marks.strays(sheet, design, pitch, corridor, rng))
    if not on_top:
        paint(sheet, walls.ink * strength, ink)
    solid = walls.solid * (1 - on_top * canvas.grown(covered, -max(3, walls.width)))
    return solid, covered * (1 - solid)


def _reshaped(design: Design, across: float, rng: np.random.Generator, *, of_lines: bool) -> Design:
    roll, gates = rng.random, len(design.porches)
    if roll() < 0.15 and of_lines:
        design = reshaping.with_loose_ends(design, rng)
    if roll() < 0.33 and across < 60:
        design = reshaping.rounded(design, rng.choice([1, 3, 8, 14]))
    if not gates and across > 8 and roll() < 0.4:
        return reshaping.with_clearings(design, rng.uniform(1.1, 2.2))
    if of_lines and across > 8 and roll() < 0.18:
        return reshaping.clipped(design, gates, rng)
    if of_lines and gates == 2 and across < 20 and roll() < 0.12:
        return reshaping.framed(design, rng)
    return reshaping.with_entries(design, rng) if gates and roll() < 0.2 else design


def _carved(rng: np.random.Generator, across: float, ends: Ends, *, may_loop: bool) -> Design:
    rows, columns = max(3, round(across * rng.uniform(0.6, 1))), round(across)
    kind = rng.choice(
        ["squares", "rings", "hexagons", "triangles", "pebbles"], p=[0.58, 0.22, 0.06, 0.05, 0.09]
    )
    room = (
        rng.uniform(1.1, 1.6 + across / 12) if across > 7 and (ends == "centre" or rng.random() < 0.1) else 0
    )
    loops = rng.choice([0, 0, 0, 0.05, rng.uniform(0.15, 0.65) if across < 14 else 0.1])
    loops, room = loops * may_loop, room * may_loop
    if kind == "rings" and across >= 6:
        sides = rng.choice([0, 0, 0, 4, 6, 8])
        tiling = tilings.rings(max(2, round(across / 2 - 1 - room / 2)), room=max(0.7, room), sides=sides)
        return carve(tiling, rng, ends=ends, room=min(room, 0.1), winding=rng.choice([0, 0.6, 1, 3]))
    if kind in ("hexagons", "triangles") and across >= 6:
        tiling = getattr(tilings, kind)(rows, columns)
    else:
        tiling = tilings.pebbles(rows, columns, rng) if kind == "pebbles" else tilings.squares(rows, columns)
    if across > 18 and kind == "squares" and rng.random() < 0.15:
        tiling = tilings.cut_to_islands(tiling, rng)
    elif across > 9 and rng.random() < 0.15:
        tiling = tilings.cut_to_blob(tiling, rng)
    return carve(tiling, rng, ends=ends, loops=loops, room=room, winding=rng.choice([0, 0, 0, 0, 0, 0.7, 2]))


def outline(design: Design, walls: Layer, pitch: float) -> Layer:
    """The cells, the walls, and each gateway as far as the wall is thick."""
    inside = np.maximum(canvas.filled(walls.shape, design.cells), np.clip(walls * 2, 0, 1))
    reach = design.porches[:, :1] + (design.porches - design.porches[:, :1]) * 30
    closed = cv2.morphologyEx(
        inside, cv2.MORPH_CLOSE, np.ones((int(1.1 * pitch) | 1,) * 2, np.uint8), borderValue=0
    )
    return np.maximum(inside, canvas.strokes(walls.shape, reach, pitch) * closed)


def any_ink(shape: Shape, rng: np.random.Generator) -> Layer:
    roll = rng.random()
    if roll < 0.68:
        return canvas.dark(rng)
    if roll < 0.92:
        return canvas.vivid(rng) * rng.choice([1, rng.uniform(0.5, 1)])
    ink = np.tile(canvas.vivid(rng), (*shape, 1))
    for colour in (canvas.vivid(rng), canvas.dark(rng)):
        paint(ink, np.clip(canvas.clouds(shape, 120, rng) * rng.choice([1, 50]), 0, 1), colour)
    return ink
