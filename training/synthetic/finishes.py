"""What is done to walls once they are drawn: heavy rims, masses, wear, dotted stretches and depth."""

import cv2
import numpy as np

from . import canvas
from .canvas import Layer, blurred, clouds, grown, shifted, strokes
from .designs import Design
from .wall_styles import Walls, texture


def heavy_rim(walls: Walls, design: Design, pitch: float, rng: np.random.Generator) -> Walls:
    """A broad band round the maze, at times scalloped, or as lumpy as a cheese or a bank of earth."""
    shape = walls.ink.shape
    lumps = 1 + clouds(shape, pitch * rng.uniform(2, 7), rng).clip(-1.5, 1.5) * rng.choice([0, 0.5])
    breadth = min(45, pitch * rng.uniform(0.4, 2.2)) * lumps
    cells = np.maximum(canvas.filled(shape, design.cells), walls.solid)
    away = cv2.distanceTransform((cells < 0.5).astype(np.uint8), cv2.DIST_L2, 5)
    reach = design.porches[:, :1] + (design.porches - design.porches[:, :1]) * 5
    way_in = strokes(shape, reach, max(2, pitch - walls.width))
    band = (
        np.clip(breadth - away, 0, 1)
        * (1 - way_in)
        * np.maximum(1 - cells, grown(walls.solid, 1) * (1 - grown(cells, -1)))
    )
    ink = band
    if rng.random() < 0.4:
        notches = np.sin(
            np.arctan2(*(np.indices(shape).T - design.walls.mean(axis=(0, 1))[::-1]).T) * rng.integers(30, 90)
        )
        ink = band * np.clip(breadth * (0.75 + 0.25 * notches) - away, 0, 1).astype(np.float32)
        if rng.random() < 0.5:
            ink = np.maximum(ink, band * np.clip(away - breadth + 2.5, 0, 1))
    return _joined(walls, ink, band)


def masses(walls: Walls, design: Design, pitch: float, rng: np.random.Generator) -> Walls:
    """Cells filled in, solid or shaded, one by one or in patches."""
    shape, centres = walls.ink.shape, np.array([cell.mean(axis=0) for cell in design.cells])
    patches, widest = (rng.integers(2, 8), 2.4) if rng.random() < 0.5 else (3 + len(centres) // 25, 1.2)
    away = np.linalg.norm(centres[:, None] - rng.choice(centres, min(patches, 40)), axis=2)
    from_route = np.linalg.norm(centres[:, None] - design.route, axis=2)
    chosen = (away < pitch * rng.uniform(0.1, widest, away.shape[1])).any(axis=1)
    chosen &= (from_route.min(axis=1) > pitch / 2) & (from_route[:, [0, -1]].min(axis=1) > 2 * pitch)
    if chosen.mean() > 0.25:
        return walls
    solid = grown(
        canvas.filled(shape, [design.cells[index] for index in np.flatnonzero(chosen)]), walls.width / 2 + 0.6
    )
    shaded = np.maximum(solid * texture(shape, rng.uniform(2, 4), rng), solid - grown(solid, -1))
    return _joined(walls, solid if rng.random() < 0.7 else shaded, solid)


def roughened(walls: Walls, design: Design, pitch: float, rng: np.random.Generator) -> Walls:
    """Lines that swell, thin and fill their corners, as in a woodcut."""
    shape, spread = walls.ink.shape, min(pitch / 9, max(0.6, walls.width * 0.4))
    soft = blurred(walls.ink, spread)
    soft /= max(0.2, soft.max())
    level = (
        0.38
        + clouds(shape, pitch * rng.uniform(0.3, 3), rng) * 0.09
        + clouds(shape, 2, rng) * rng.uniform(0, 0.08)
    )
    ink = np.clip((soft - level.clip(0.15, 0.55)) * spread * 3 + 0.5, 0, 1) * (soft > 0.05)
    return Walls(
        ink, np.maximum(ink, grown(walls.solid, -1) if walls.width > 4 else walls.solid), walls.width
    )


def cracked(walls: Walls, design: Design, pitch: float, rng: np.random.Generator) -> Walls:
    """Hairline breaks and faded stretches, which are wall all the same."""
    lines = design.walls[rng.integers(len(design.walls), size=rng.integers(3, 25))]
    across = (lines[:, 1] - lines[:, 0])[:, ::-1] * [1, -1]
    across *= (walls.width + 2) / (np.hypot(*across.T)[:, None] + 1e-6)
    cuts = np.stack([lines.mean(axis=1) - across, lines.mean(axis=1) + across], axis=1)
    gaps = strokes(walls.ink.shape, cuts, max(0.7, (pitch - walls.width) * rng.uniform(0.04, 0.17)))
    faded = np.clip(clouds(walls.ink.shape, pitch, rng) - 0.8, 0, 1) * rng.uniform(0, 0.7)
    return Walls(walls.ink * (1 - gaps) * (1 - faded), walls.solid, walls.width)


def dotted(walls: Walls, design: Design, pitch: float, rng: np.random.Generator) -> Walls:
    """Here and there, a row of dots or a thin line for a wall."""
    shape, lengths = walls.ink.shape, np.hypot(*(design.walls[:, 1] - design.walls[:, 0]).T)
    if not (long := lengths > 0.6 * pitch).any():
        return walls
    lines = rng.choice(design.walls[long], rng.integers(2, 9))
    trimmed = lines + (lines[:, ::-1] - lines) * min(0.4, walls.width / pitch + 0.05)
    erased = strokes(shape, trimmed, walls.width + 1.5)
    if rng.random() < 0.3:
        drawn = strokes(shape, lines, max(0.7, walls.width * rng.uniform(0.25, 0.5)))
    else:
        count = rng.integers(3, 7)
        dots = np.linspace(lines[:, 0], lines[:, 1], count + 1).reshape(-1, 1, 2).repeat(2, axis=1)
        drawn = strokes(shape, dots, np.clip(walls.width, 0.35 * pitch / count, 0.75 * pitch / count))
    return Walls(np.maximum(walls.ink * (1 - erased), drawn), walls.solid, walls.width)


def posts(walls: Walls, design: Design, pitch: float, rng: np.random.Generator) -> Walls:
    """A peg or a pillar wherever walls end or meet."""
    lines = design.walls[np.hypot(*(design.walls[:, 1] - design.walls[:, 0]).T) > 0.6 * pitch]
    if not len(lines) or walls.width > pitch / 5:
        return walls
    size = min(0.4 * pitch, max(2.5, walls.width * rng.uniform(1.6, 3)))
    pegs = strokes(
        walls.ink.shape, lines.reshape(-1, 1, 2).repeat(2, axis=1), size, square=rng.random() < 0.4
    )
    return _joined(walls, pegs, pegs)


def raised(walls: Walls, design: Design, pitch: float, rng: np.random.Generator) -> Walls:
    """Walls of card or wood, with a side face and a shadow."""
    lean, sun = rng.uniform(-0.3, 0.3, (2, 2)) * (pitch - walls.width)
    side = np.maximum.reduce([shifted(walls.solid, lean * share) for share in np.linspace(0, 1, 7)])
    shadow = blurred(
        np.maximum(shifted(side, sun), shifted(side, sun / 2)), 0.5 + pitch * rng.uniform(0, 0.06)
    )
    faces = side * rng.uniform(0.6, 1) * (1 - walls.solid) + walls.solid * rng.uniform(0.55, 1)
    return Walls(np.maximum(faces, shadow * rng.uniform(0.1, 0.35)), side, walls.width + np.abs(lean).max())


def _joined(walls: Walls, ink: Layer, solid: Layer) -> Walls:
    return Walls(np.maximum(walls.ink, ink), np.maximum(walls.solid, solid), walls.width)
