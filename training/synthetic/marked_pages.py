"""Pages crowded with marks that touch the walls and hide none, which teach a reader to part the two."""

import numpy as np

from . import canvas, clutter, finishes, marks, reshaping, tilings, wall_styles
from .canvas import Layer, log_uniform, paint
from .designs import Points, carve
from .pages import Page
from .varied_pages import any_ink, outline


def marked_page(rng: np.random.Generator, side: int) -> Page:
    shape, pitch = (side, side), log_uniform(rng, 12, 34)
    across = round(side / pitch * rng.uniform(0.75, 1.05))
    kind = rng.choice(["squares", "squares", "squares", "triangles", "hexagons", "pebbles"])
    tiling = (
        tilings.pebbles(across, across, rng) if kind == "pebbles" else getattr(tilings, kind)(across, across)
    )
    design = carve(tiling, rng, room=rng.choice([0, 0, 1.6]))
    design = reshaping.distorted(design, rng) if rng.random() < 0.4 else design
    design = design.moved(lambda points: points * pitch + side / 2)
    walls = rng.choice([wall_styles.printed, wall_styles.penned])(design, shape, pitch, rng)
    walls = finishes.dotted(walls, design, pitch, rng) if rng.random() < 0.3 else walls
    sheet, ink, corridor = clutter.paper(shape, rng), any_ink(shape, rng), pitch - walls.width
    covered = np.zeros(shape, np.float32)
    for place in rng.permutation(np.unique(design.passages[:, 0], axis=0))[: rng.integers(10, 50)]:
        size = max(3.5, corridor * (rng.uniform(0.2, 0.6) if rng.random() < 0.3 else rng.uniform(0.7, 1.35)))
        place = place + rng.uniform(-1, 1, 2) * (max(0, corridor - size) / 2 + 1.5)
        left, top = (place - pitch).astype(int)
        if min(left, top) >= 0 and max(left, top) < side - 2 * pitch:
            box = np.s_[top : top + int(2 * pitch), left : left + int(2 * pitch)]
            if covered[box].mean() < 0.05:
                cover = _any_mark(
                    sheet[box], place - (left, top), size, ink if ink.ndim == 1 else ink[top, left], rng
                )
                covered[box] = np.maximum(covered[box], cover)
    paint(sheet, walls.ink * (rng.uniform(0.35, 1) if walls.width > 0.9 and rng.random() < 0.4 else 1), ink)
    pixels, inside = (sheet.clip(0, 1) * 255).astype(np.uint8), outline(design, walls.solid, pitch)
    return Page(pixels, inside, walls.solid, covered * (1 - walls.solid), design.route, pitch)


def _any_mark(sheet: Layer, place: Points, size: float, ink: Layer, rng: np.random.Generator) -> Layer:
    """In half the cases a blot or a bush in the walls' own ink."""
    if rng.random() < 0.55:
        kind = rng.choice([kind for kind in marks.KINDS if kind != "word"]) if size > 8 else "shape"
        return marks.mark(sheet, kind, place, size, np.array([0.0, 1.0]), rng)
    blot = marks.shape_mark(sheet.shape[:2], place, size, rng)
    paint(
        sheet,
        blot * (wall_styles.texture(blot.shape, 3, rng) if size > 10 and rng.random() < 0.3 else 1),
        ink,
    )
    return canvas.grown(canvas.grown(blot, 2), -2)
