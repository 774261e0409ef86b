"""Everything on a page that is not the maze."""

import cv2
import numpy as np

from . import canvas, lettering
from .canvas import Layer, Shape, blurred, clouds, dark, log_uniform, oval, paint, ruling, strokes, vivid
from .designs import Design
from .wall_styles import Walls, texture


def paper(shape: Shape, rng: np.random.Generator) -> Layer:
    """A white, tinted or illustrated ground."""
    tone = np.ones(3) if rng.random() < 0.6 else 1 - rng.uniform(0, 0.4) * (1 - vivid(rng))
    sheet = np.tile(tone.astype(np.float32), (*shape, 1))
    if rng.random() < 0.15:
        for _ in range(3):
            patch = np.clip(clouds(shape, rng.uniform(40, 200), rng) * rng.choice([1, 60]), 0, 1)
            if rng.random() < 0.4:
                patch *= 0.5 + 0.5 * texture(shape, rng.uniform(2, 8), rng)
            paint(sheet, patch * rng.uniform(0.15, 0.5), vivid(rng))
    if rng.random() < 0.1:
        sheet *= 1 - np.abs(clouds(shape, rng.uniform(1, 3), rng))[..., None] * rng.uniform(0.03, 0.18)
    return sheet


def under_walls(
    sheet: Layer, design: Design, walls: Walls, pitch: float, strength: float, rng: np.random.Generator
) -> None:
    """Lines and stains across the corridors. All are fainter or much thinner than the walls."""
    shape, roll = sheet.shape[:2], rng.random
    line = min(rng.uniform(0.6, 1.8), max(0.5, walls.width * 0.55))
    bold = walls.width > 2.6 * line
    faint = strength * rng.uniform(0.15, 0.9 if bold else 0.5)
    if roll() < 0.22:
        step, angle = max(6, pitch * log_uniform(rng, 0.3, 1.5)), rng.normal(0, 0.02)
        lines = ruling(shape, step, line, angle + np.pi / 2)
        lines = np.maximum(lines, ruling(shape, step, line, angle)) if roll() < 0.65 else lines
        paint(sheet, lines * faint, dark(rng) if roll() < 0.5 else np.array([0.1, 0.2, 0.6]))
    elif roll() < 0.07:
        paint(sheet, strokes(shape, design.edges, line) * faint * 0.7, dark(rng))
    elif roll() < 0.25 and walls.width > 2.2 and pitch > 9:
        paint(
            sheet,
            paving(design, shape, pitch, min(line, walls.width / 2.4), rng) * rng.uniform(0.6, 1),
            dark(rng),
        )
    if roll() < 0.07 and pitch > 9:
        trail = design.route + rng.normal(0, pitch * 0.04, design.route.shape)
        paint(
            sheet,
            strokes(shape, [trail], line) * max(faint, bold * 0.8),
            dark(rng) if roll() < 0.6 else vivid(rng),
        )
    if roll() < 0.15:
        behind = walls.ink if roll() < 0.6 else _prose(shape, rng)
        behind = canvas.shifted(blurred(behind[:, ::-1].copy(), 0.9), rng.normal(0, 20, 2))
        paint(sheet, behind * strength * rng.uniform(0.05, 0.2), dark(rng))
    if roll() < 0.07:
        drop = canvas.shifted(
            blurred(walls.solid, 0.4 + pitch * roll() / 12), rng.uniform(-0.2, 0.2, 2) * pitch
        )
        paint(sheet, drop * strength * rng.uniform(0.2, 0.5), dark(rng))
    if roll() < 0.15:
        specks = np.clip((clouds(shape, rng.uniform(1, 2), rng) - rng.uniform(1 if bold else 2, 3)) * 3, 0, 1)
        paint(sheet, specks * strength, dark(rng))
    if roll() < 0.06:
        sprite = lettering.word("Stock photo", lettering.any_font(rng, 40))
        watermark = lettering.placed(sprite, shape, rng.random(2) * shape[::-1], rng.uniform(80, 300), 30)
        paint(sheet, watermark * strength * rng.uniform(0.1, 0.3), dark(rng))


def around(sheet: Layer, taken: Layer, pitch: float, rng: np.random.Generator) -> None:
    """Text, frames, tables and drawings, kept clear of what is taken."""
    shape, roll = sheet.shape[:2], rng.random
    margin = int(max(3, min(40, pitch * rng.uniform(0.4, 2))))
    clear = 1 - cv2.dilate(taken, np.ones((2 * margin + 1,) * 2, np.uint8))
    left, top, width, height = cv2.boundingRect((clear < 0.5).astype(np.uint8))
    beyond = np.ones(shape, np.float32)
    beyond[top : top + height, left : left + width] = 0
    if roll() < 0.06 and width:
        card = cv2.dilate(taken, np.ones((rng.integers(1, 9),) * 2, np.uint8))
        paint(sheet, 1 - card, dark(rng) + rng.choice([0, 0, 0.25]))
        return
    if roll() < 0.5:
        lines = beyond.copy()
        if roll() < 0.6:
            lines[top : top + height] = 0
        start = rng.integers(shape[0])
        lines[start : start + rng.integers(shape[0])] = 0
        paint(sheet, _prose(shape, rng) * lines, dark(rng) if roll() < 0.8 else vivid(rng))
    if roll() < 0.2 and width:
        x, y = np.array([left, left + width]), np.array([top, top + height])
        x, y = (sides + np.array([-1, 1]) * rng.uniform(0, 25, 2) for sides in (x, y))
        frame = np.column_stack([x[[0, 1, 1, 0, 0]], y[[0, 0, 1, 1, 0]]])
        if roll() < 0.5:
            pattern = np.dstack([clouds(shape, 12, rng) for _ in range(3)]) * rng.choice([0, 0.3]) + vivid(
                rng
            )
            pattern *= 1 - texture(shape, rng.uniform(4, 16), rng)[..., None] * rng.choice([0, 0.8])
            paint(sheet, 1 - canvas.filled(shape, [frame]), pattern.clip(0, 1) * rng.uniform(0.2, 1))
        paint(sheet, strokes(shape, [frame], rng.uniform(0.7, 5)), dark(rng) if roll() < 0.6 else vivid(rng))
    for _ in range(rng.integers(0, 3) if width else rng.integers(1, 4)):
        paint(sheet, _drawing(shape, rng) * (beyond if roll() < 0.7 else clear), dark(rng))


def _prose(shape: Shape, rng: np.random.Generator) -> Layer:
    scale = log_uniform(rng, 0.3, 2.6)
    block = np.tile(lettering.prose(int(rng.integers(25))), [int(side / 480 / scale) + 1 for side in shape])
    block = block[: int(shape[0] / scale), : int(shape[1] / scale)]
    return cv2.resize(block, shape[::-1], interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR)


def paving(design: Design, shape: Shape, pitch: float, width: float, rng: np.random.Generator) -> Layer:
    runs = design.passages[:, 1] - design.passages[:, 0]
    across = runs[:, ::-1] * [1, -1] / np.hypot(*runs.T)[:, None].clip(1e-6) * pitch / 2
    spots = [design.passages[:, 0] + runs * share for share in ([1], [0.5], [0.33, 1])[rng.integers(3)]]
    return strokes(shape, np.vstack([np.stack([at - across, at + across], axis=1) for at in spots]), width)


def _drawing(shape: Shape, rng: np.random.Generator) -> Layer:
    """A table, a diagram, an engraving or a dark blot."""
    centre, size, kind = rng.random(2) * shape[::-1], rng.uniform(30, 260), rng.integers(6)
    if kind == 0:
        step = log_uniform(rng, 10, 50)
        lines = np.maximum(*(ruling(shape, step, rng.uniform(0.7, 2), angle) for angle in (0, np.pi / 2)))
        if rng.random() < 0.7:
            lines = np.maximum(lines * rng.integers(2), _symbols(shape, step, rng))
        return lines * canvas.filled(shape, [oval(centre, size, 4, np.pi / 4)])
    if kind == 1:
        figures = [
            oval(centre, size / 2, corners, rng.random()) for corners in rng.choice([2, 3, 4, 5, 40], 3)
        ]
        return strokes(shape, figures, rng.uniform(0.8, 3))
    if kind == 2:
        patches = np.clip(clouds(shape, size / 4, rng) * 4, 0, 1) * texture(shape, rng.uniform(2, 7), rng)
        return patches * canvas.filled(shape, [oval(centre, size * rng.uniform(0.3, 0.7, 2))])
    if kind == 3:
        return canvas.filled(shape, [oval(centre, size * rng.uniform(0.03, 0.6, 2), 6, rng.random())])
    if kind == 4 and rng.random() < 0.5:
        rough = clouds(shape, size / 8, rng) + clouds(shape, 6, rng) + clouds(shape, 2, rng)
        return np.clip(0.6 + rough / 5, 0, 1) * canvas.filled(
            shape, [oval(centre, size * rng.uniform(0.3, 1, 2), 7)]
        )
    colour, cover = lettering.cartoon(rng)
    return lettering.placed(cover * (1 - colour.mean(axis=2)), shape, centre, max(1.3 * size, 110))


def _symbols(shape: Shape, step: float, rng: np.random.Generator) -> Layer:
    layer = np.zeros(shape, np.uint8)
    for y in np.arange(0.7 * step, shape[0], step):
        for x in np.arange(0.3 * step, shape[1], step):
            cv2.putText(layer, str(rng.choice(list("abc*1234EHLT"))), (int(x), int(y)), 0, step / 48, 255)
    return layer.astype(np.float32) / 255
