"""Figures that are no maze: tables, boards, diagrams, engravings, handwriting and ornament."""

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from . import canvas, lettering, tilings
from .canvas import Layer, Shape, clouds, filled, log_uniform, oval, ruling, strokes
from .wall_styles import texture


def any_figure(shape: Shape, centre: Points, size: float, rng: np.random.Generator) -> Layer:
    kinds = (
        _table,
        _board,
        _board,
        _diagram,
        _engraving,
        _blot,
        _stone,
        _line_drawing,
        _line_drawing,
        _scrawl,
    )
    return kinds[rng.integers(len(kinds))](shape, centre, size, rng)


def ornament(shape: Shape, rng: np.random.Generator) -> Layer:
    """An RGB sheet of swirls or overlapping patches, as on a worksheet's border or a cluttered desk."""
    if rng.random() < 0.5:
        height = clouds(shape, rng.uniform(12, 50), rng) * rng.uniform(1, 3)
        palette = np.array([canvas.vivid(rng) for _ in range(5)])
        sheet = palette[np.floor(height).astype(int) % 5]
        canvas.paint(sheet, np.clip(1.5 - np.abs(height - height.round()) * 12, 0, 1), canvas.dark(rng))
        return sheet
    patches = np.full((*shape, 3), rng.integers(256), np.uint8)
    for size in np.geomspace(shape[0] / 2, 6, rng.integers(8, 80)):
        outline = oval(
            rng.random(2) * shape[::-1],
            size * rng.uniform(0.1, 1, 2),
            rng.choice([3, 4, 4, 20]),
            rng.random(),
        )
        colour = (canvas.vivid(rng) * rng.random() + rng.uniform(0, 0.5)).clip(0, 1) * 255
        cv2.fillPoly(patches, [outline.astype(np.int32)], colour.tolist(), cv2.LINE_AA)
    return canvas.blurred(patches.astype(np.float32) / 255, log_uniform(rng, 0.4, 4))


def _table(shape: Shape, centre: Points, size: float, rng: np.random.Generator) -> Layer:
    step = log_uniform(rng, 10, 50)
    lines = np.maximum(*(ruling(shape, step, rng.uniform(0.7, 2), angle) for angle in (0, np.pi / 2)))
    if rng.random() < 0.7:
        spots = np.mgrid[step / 2 : shape[1] : step, step / 2 : shape[0] : step].reshape(2, -1).T
        lines = np.maximum(lines * rng.integers(2), _symbols(shape, spots, step, rng))
    return lines * filled(shape, [oval(centre, size, 4, np.pi / 4)])


def _board(shape: Shape, centre: Points, size: float, rng: np.random.Generator) -> Layer:
    """A chessboard, a crossword, a honeycomb or a wheel: every cell is closed."""
    across = int(rng.choice([3, 5, 7, 9, 9, 13]))
    step = max(8, size / across)
    kind = rng.choice(["squares", "squares", "squares", "hexagons", "triangles", "rings"])
    tiling = (
        tilings.rings(max(2, across // 2 - 1)) if kind == "rings" else getattr(tilings, kind)(across, across)
    )
    cells = [np.vstack([cell, cell[:1]]) * step + centre for cell in tiling]
    layer = strokes(shape, cells, rng.uniform(0.7, 1 + step / 12))
    layer *= np.clip(clouds(shape, 3, rng) + rng.uniform(1.5, 5), 0, 1)
    shaded = cells[::2] if rng.random() < 0.45 else [cell for cell in cells if rng.random() < 0.1]
    if rng.random() < 0.7:
        tone = texture(shape, rng.uniform(2, 7), rng) if rng.random() < 0.7 else rng.uniform(0.4, 1)
        layer = np.maximum(layer, filled(shape, shaded) * tone)
    spots = np.array([cell[:-1].mean(axis=0) for cell in cells])
    return np.maximum(
        layer, _symbols(shape, spots[rng.random(len(spots)) < rng.choice([0, 0.05, 0.4, 1])], step, rng)
    )


def _diagram(shape: Shape, centre: Points, size: float, rng: np.random.Generator) -> Layer:
    figures = [
        oval(centre, size / rng.choice([2, 2, 3]), corners, rng.random())
        for corners in rng.choice([2, 2, 3, 4, 5, 40], rng.integers(2, 7))
    ]
    corners = np.vstack(figures)
    labels = _symbols(shape, centre + (rng.choice(corners, 6) - centre) * 1.12, 10 + size / 14, rng)
    return np.maximum(strokes(shape, figures, rng.uniform(0.8, 3)), labels)


def _engraving(shape: Shape, centre: Points, size: float, rng: np.random.Generator) -> Layer:
    patches = np.clip(clouds(shape, size / 4, rng) * 4, 0, 1) * texture(shape, rng.uniform(2, 7), rng)
    return patches * filled(shape, [oval(centre, size * rng.uniform(0.3, 0.7, 2))])


def _blot(shape: Shape, centre: Points, size: float, rng: np.random.Generator) -> Layer:
    return filled(shape, [oval(centre, size * rng.uniform(0.03, 0.6, 2), 6, rng.random())])


def _stone(shape: Shape, centre: Points, size: float, rng: np.random.Generator) -> Layer:
    rough = clouds(shape, size / 8, rng) + clouds(shape, 6, rng) + clouds(shape, 2, rng)
    return np.clip(0.6 + rough / 5, 0, 1) * filled(shape, [oval(centre, size * rng.uniform(0.3, 1, 2), 7)])


def _line_drawing(shape: Shape, centre: Points, size: float, rng: np.random.Generator) -> Layer:
    colour, cover = lettering.cartoon(rng)
    return lettering.placed(cover * (1 - colour.mean(axis=2)), shape, centre, max(1.2 * size, 110))


def _scrawl(shape: Shape, centre: Points, size: float, rng: np.random.Generator) -> Layer:
    """Large lettering, as a title or an inscription."""
    text = "".join(rng.choice(lettering.LETTERS, rng.integers(4, 10))).upper()
    sprite = lettering.word(text, lettering.any_font(rng, 40))
    return lettering.placed(sprite, shape, centre, max(1.3 * size, 140), rng.normal(0, 5))


def _symbols(shape: Shape, spots: Points, step: float, rng: np.random.Generator) -> Layer:
    layer = np.zeros(shape, np.uint8)
    for corner in (spots + np.array([-0.2, 0.2]) * step).astype(int).tolist():
        cv2.putText(layer, "abc*1234EHLT"[rng.integers(12)], corner, 0, step / 48, 255, 1 + int(step / 30))
    return layer.astype(np.float32) / 255
