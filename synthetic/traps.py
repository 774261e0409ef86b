"""Pages built round one thing that is easily taken for a wall, or that hides one."""

import numpy as np

from . import canvas, clutter, marks
from .canvas import Layer, log_uniform, paint, ruling
from .designs import Design
from .wall_styles import Walls


def squared_paper(
    sheet: Layer, design: Design, walls: Walls, pitch: float, ink: Layer, rng: np.random.Generator
) -> Layer:
    """A firm grid that only its thinner lines tell from the walls."""
    shape, line = sheet.shape[:2], max(0.5, min(1.8, walls.width / rng.uniform(1.8, 4)))
    step, angle = max(7, pitch * log_uniform(rng, 0.4, 1.3)), rng.normal(0, 0.03)
    lines = np.maximum(ruling(shape, step, line, angle), ruling(shape, step, line, angle + np.pi / 2))
    paint(sheet, lines * rng.uniform(0.4, 0.9) * min(1, walls.width / 2.5), canvas.dark(rng))
    return np.zeros(shape, np.float32)


def paving(
    sheet: Layer, design: Design, walls: Walls, pitch: float, ink: Layer, rng: np.random.Generator
) -> Layer:
    """Joints across the path, in the walls' own ink."""
    width = max(0.5, min(2.2, walls.width / rng.uniform(1.8, 3.5)))
    if rng.random() < 0.4:
        paint(sheet, canvas.filled(sheet.shape[:2], design.cells) * rng.uniform(0.1, 0.35), ink)
    paint(sheet, clutter.paving(design, sheet.shape[:2], pitch, width, rng) * min(1, walls.width / 3), ink)
    return np.zeros(sheet.shape[:2], np.float32)


def plugs(
    sheet: Layer, design: Design, walls: Walls, pitch: float, ink: Layer, rng: np.random.Generator
) -> Layer:
    """Marks that fill their corridor and touch its walls, often in the walls' own ink."""
    shape = sheet.shape[:2]
    cover = np.zeros(shape, np.float32)
    others = design.passages[rng.integers(len(design.passages), size=rng.choice([0, 0, 4])), 0]
    for end in (*design.route[[0, -1]], *others):
        size = (pitch - walls.width) * rng.uniform(0.8, 1.15)
        place = end + rng.normal(0, pitch * 0.06, 2)
        if rng.random() < 0.3:
            kind = rng.choice(["letter", "arrow", "cartoon"])
            layer = marks.mark(sheet, kind, place, 1.1 * size, np.array([0.0, 1.0]), rng)
        else:
            blob = marks.shape_mark(shape, place, size, rng)
            paint(sheet, blob, ink if rng.random() < 0.5 else canvas.vivid(rng) * rng.uniform(0.4, 1))
            layer = canvas.grown(canvas.grown(blob, 3), -3)
        cover = np.maximum(cover, layer)
    return cover


TRAPS = (squared_paper, squared_paper, paving, paving, plugs, plugs, plugs)
