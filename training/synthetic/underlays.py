"""Lines and stains across the corridors. Each is fainter or thinner than the walls, or another colour."""

import numpy as np

from . import canvas, lettering
from .canvas import Layer, Shape, blurred, clouds, dark, log_uniform, paint, ruling, strokes
from .designs import Design
from .wall_styles import Walls


def under_walls(
    sheet: Layer, design: Design, walls: Walls, pitch: float, strength: float, rng: np.random.Generator
) -> None:
    """`strength` is the walls' own, from 0 to 1."""
    shape, roll = sheet.shape[:2], rng.random
    line = float(np.clip(walls.width / rng.uniform(1.8, 4), 0.5, rng.uniform(1, 2.4)))
    bold = walls.width > 2.2 * line and walls.width > 1.5
    faint = strength * rng.uniform(0.15, 0.95 if bold else 0.5)
    if roll() < 0.22:
        step, angle = max(5, pitch * log_uniform(rng, 0.3, 1.5)), rng.normal(0, 0.02)
        lines = ruling(shape, step, line, angle + np.pi / 2)
        lines = np.maximum(lines, ruling(shape, step, line, angle)) if roll() < 0.7 else lines
        paint(sheet, lines * faint, dark(rng) if roll() < 0.55 else np.array([0.1, 0.2, 0.6]))
    elif roll() < 0.06:
        paint(sheet, strokes(shape, design.edges, line) * faint * 0.7, dark(rng))
    elif roll() < 0.25 and bold and pitch > 8:
        if roll() < 0.3:
            paint(sheet, canvas.filled(shape, design.cells) * rng.uniform(0.1, 0.35), dark(rng))
        paint(sheet, paving(design, shape, pitch, line, rng) * strength * rng.uniform(0.7, 1), dark(rng))
    if roll() < 0.15:
        behind = walls.ink if roll() < 0.6 else lettering.page_of_prose(shape, rng)
        behind = canvas.shifted(blurred(behind[:, ::-1].copy(), 0.9), rng.normal(0, 20, 2))
        paint(sheet, behind * strength * rng.uniform(0.05, 0.2), dark(rng))
    if roll() < 0.06:
        drop = blurred(walls.solid, 0.4 + pitch * roll() / 12)
        paint(
            sheet,
            canvas.shifted(drop, rng.uniform(-0.2, 0.2, 2) * pitch) * strength * rng.uniform(0.2, 0.5),
            dark(rng),
        )
    if roll() < 0.15:
        rarity = rng.uniform(0.3 if walls.width > 5 else 1 if bold else 2, 3)
        specks = np.clip((clouds(shape, rng.uniform(1, 2), rng) - rarity) * 3, 0, 1)
        paint(sheet, specks * strength * rng.uniform(0.5, 1), dark(rng))


def tint_cells(sheet: Layer, design: Design, ink: Layer, rng: np.random.Generator) -> None:
    """As a program shows the cells that it has searched, or their distance from the start."""
    shape, wall = sheet.shape[:2], ink.reshape(-1, 3).mean(axis=0)
    heights = clouds((16, 16), rng.uniform(1, 8), rng)
    spots = (design.cell_centres / len(sheet) * 16).astype(int).clip(0, 15)
    bands = np.digitize(heights[spots[:, 1], spots[:, 0]], np.sort(rng.normal(0, 1, rng.integers(1, 5))))
    for band in range(1, bands.max() + 1):
        cells = [design.cells[index] for index in np.flatnonzero(bands == band)]
        paint(sheet, canvas.filled(shape, cells) * rng.uniform(0.2, 0.7), canvas.contrasting(wall, rng, 0.45))


def paving(design: Design, shape: Shape, pitch: float, width: float, rng: np.random.Generator) -> Layer:
    runs = design.passages[:, 1] - design.passages[:, 0]
    lengths = np.hypot(*runs.T)[:, None].clip(1e-6)
    across, spots = runs[:, ::-1] * [1, -1] / lengths * pitch / 2, design.passages[:, 0] + runs / 2
    joints = np.stack([spots - across, spots + across], axis=1)
    kept = rng.random(len(runs)) < lengths[:, 0] / pitch * rng.uniform(1, 3)
    return strokes(shape, joints[kept], width)
