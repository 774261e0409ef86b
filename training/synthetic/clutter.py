"""The paper, and everything on it that stands beside the maze."""

import cv2
import numpy as np

from . import art, canvas, illustrations, lettering, signs
from .canvas import Layer, Shape, clouds, dark, paint, strokes, vivid
from .designs import Design
from .surfaces import backdrop
from .wall_styles import texture

TITLE_WORDS = (
    "Help",
    "the",
    "Maze",
    "Fun",
    "find",
    "way",
    "Puzzle",
    "Name:",
    "bunny",
    "to",
    "Level 3",
    "game",
)


def paper(shape: Shape, rng: np.random.Generator) -> Layer:
    """A white, tinted or illustrated ground."""
    tone = np.ones(3) if rng.random() < 0.6 else 1 - rng.uniform(0, 0.4) * (1 - vivid(rng))
    sheet = np.tile(tone.astype(np.float32), (*shape, 1))
    if rng.random() < 0.1:
        for _ in range(3):
            patch = np.clip(clouds(shape, rng.uniform(40, 200), rng) * rng.choice([1, 60]), 0, 1)
            if rng.random() < 0.4:
                patch *= 0.5 + 0.5 * texture(shape, rng.uniform(2, 8), rng)
            paint(sheet, patch * rng.uniform(0.15, 0.5), vivid(rng))
    elif rng.random() < 0.05:
        paint(sheet, np.full(shape, rng.uniform(0.08, 0.3)), illustrations.ornament(shape, rng))
    elif rng.random() < 0.03:  # the checks that stand for a see-through ground
        checks = (np.indices(shape) // rng.uniform(3, 14)).sum(axis=0) % 2
        paint(sheet, checks * rng.uniform(0.07, 0.25), dark(rng))
    if rng.random() < 0.1:
        sheet *= 1 - np.abs(clouds(shape, rng.uniform(1, 3), rng))[..., None] * rng.uniform(0.03, 0.18)
    return sheet


def around(sheet: Layer, taken: Layer, pitch: float, rng: np.random.Generator) -> None:
    """Text, frames, tables and drawings, kept clear of what is taken."""
    shape, roll = sheet.shape[:2], rng.random
    margin = int(max(3, min(40, pitch * rng.uniform(0.3, 2))))
    clear = 1 - cv2.dilate(taken, np.ones((2 * margin + 1,) * 2, np.uint8))
    left, top, width, height = cv2.boundingRect((clear < 0.5).astype(np.uint8))
    beyond = np.ones(shape, np.float32)
    beyond[top : top + height, left : left + width] = 0
    if roll() < 0.35:
        lines = beyond.copy()
        if roll() < 0.6:
            lines[top : top + height] = 0
        start = rng.integers(shape[0])
        lines[start : start + rng.integers(shape[0])] = 0
        paint(sheet, lettering.page_of_prose(shape, rng) * lines, dark(rng) if roll() < 0.8 else vivid(rng))
    if roll() < 0.2 and width:
        x, y = np.array([left, left + width]), np.array([top, top + height])
        x, y = (sides + np.array([-1, 1]) * rng.uniform(0, rng.choice([1, 25]), 2) for sides in (x, y))
        frame = np.column_stack([x[[0, 1, 1, 0, 0]], y[[0, 0, 1, 1, 0]]])
        if roll() < 0.5:
            paint(sheet, 1 - canvas.filled(shape, [frame]), backdrop(shape, rng))
        paint(sheet, strokes(shape, [frame], rng.uniform(0.7, 5)), dark(rng) if roll() < 0.6 else vivid(rng))
    for _ in range(rng.choice([0, 0, 1, 2]) if width else rng.integers(0, 3)):
        figure = illustrations.any_figure(shape, rng.random(2) * shape[::-1], rng.uniform(30, 260), rng)
        paint(sheet, figure * (beyond if roll() < 0.7 else clear), dark(rng) if roll() < 0.8 else vivid(rng))


def page_frame(sheet: Layer, taken: Layer, pitch: float, ink: Layer, rng: np.random.Generator) -> None:
    """A rule round the page, at times in the maze's own ink. The margin within it is no corridor."""
    shape, roll = sheet.shape[:2], rng.random
    left, top, width, height = cv2.boundingRect(canvas.as_bytes(taken))
    box = np.array([[left, top], [left + width, top + height]], float)
    margins = np.minimum(np.abs(box - [[0], [len(sheet)]]).clip(0.6 * pitch), 6 * pitch)
    margins = np.maximum(margins * rng.uniform(0.3, 1, 2) * rng.uniform(0.85, 1.1, (2, 2)), 0.5 * pitch)
    low, high = box + margins * [[-1], [1]]
    corner = min(pitch * rng.choice([0, 0, rng.uniform(0.3, 1.5)]), margins.min())
    rows, columns = (
        np.abs(np.arange(shape[0]) - (a + b) / 2) - (b - a) / 2 + corner
        for a, b in zip(low[::-1], high[::-1], strict=True)
    )
    beyond = np.hypot(rows.clip(0)[:, None], columns.clip(0)).astype(np.float32) - corner
    line = max(0.8, pitch * canvas.log_uniform(rng, 0.04, 0.4)) if roll() < 0.8 else len(sheet)
    rule = np.minimum(beyond, line + 1 - beyond).clip(0, 1)
    if roll() < 0.2:
        rule += (0.5 + rng.uniform(0.4, 1.2) - np.abs(beyond - line - rng.uniform(2.5, 6))).clip(0, 1)
    if roll() < 0.12:
        rule *= np.sin(np.add.outer(*[np.arange(shape[0])] * 2) / rng.uniform(1, 4)) > -0.3
    paint(sheet, rule.clip(0, 1), ink if roll() < 0.45 else dark(rng) if roll() < 0.4 else vivid(rng))


def mounted(sheet: Layer, inside: Layer, rng: np.random.Generator) -> None:
    """A dark or patterned ground that comes right up to the maze, as round a card or in a viewer."""
    card = cv2.dilate(inside, np.ones((rng.choice([1, 3, 5, 9]),) * 2, np.uint8))
    paint(sheet, 1 - card, backdrop(sheet.shape[:2], rng))


def decorate(
    sheet: Layer,
    taken: Layer,
    pitch: float,
    rng: np.random.Generator,
    *,
    most: int = 6,
    as_lines: bool = False,
) -> None:
    """Drawings that mean nothing, on free ground or just reaching what is taken."""
    room = cv2.distanceTransform((taken < 0.5).astype(np.uint8), cv2.DIST_L2, 3)
    subject, picture = rng.choice(["scenery", "scenery", "character", "prize"]), None
    for _ in range(rng.integers(most + 1)):
        spots = rng.integers(room.shape, size=(12, 2))
        y, x = spots[room[spots[:, 0], spots[:, 1]].argmax()].tolist()
        size = min(2.3 * room[y, x], max(20, pitch * rng.uniform(0.7, 6)))
        if size < 5:
            continue
        if picture is None or rng.random() < 0.6:
            picture = art.sprite(subject, rng)
        art.stamp(sheet, art.line_drawing(picture, size, rng) if as_lines else picture, (x, y), size)
        cv2.circle(room, (x, y), int(size / 2), (0,), -1)


def bystander(
    sheet: Layer, design: Design, pitch: float, rng: np.random.Generator, *, as_lines: bool
) -> None:
    """A drawing that leans on the outer wall, or hides some of it, where there is no gate."""
    at, size = rng.choice(design.border)[0], np.ptp(design.border) * rng.uniform(0.08, 0.45) + 8
    outward = at - design.border.mean(axis=(0, 1))
    at = at + outward / (np.hypot(*outward) + 1e-6) * size * rng.uniform(0.15, 0.45)
    if (
        np.hypot(*(np.vstack([design.route[[0, -1]], design.porches[:, 0]]) - at).T).min()
        > size / 2 + 2 * pitch
    ):
        picture = art.sprite("character", rng)
        art.stamp(sheet, art.line_drawing(picture, size, rng) if as_lines else picture, at, size)


def corner_pieces(sheet: Layer, design: Design, pitch: float, rng: np.random.Generator) -> None:
    """Tags, screws or flourishes at the maze's corners, where gates so often are."""
    points, slants = design.border.reshape(-1, 2), np.array([(1, 1), (-1, -1), (1, -1), (-1, 1)])
    colour, size = dark(rng) if rng.random() < 0.5 else vivid(rng), max(7, pitch * rng.uniform(0.4, 1.4))
    piece = signs.spot(colour, int(rng.integers(1 << 30))) if rng.random() < 0.7 else art.sprite("icon", rng)
    corners = points[(points @ slants.T).argmax(axis=0)] + slants * size * rng.uniform(0, 1.1)
    ends = np.vstack([design.route[[0, -1]], design.porches[:, 0]])
    for at in corners[np.linalg.norm(corners[:, None] - ends, axis=2).min(axis=1) > 2 * pitch + size]:
        art.stamp(sheet, piece, at, size)


def title(sheet: Layer, taken: Layer, rng: np.random.Generator) -> None:
    """A heading above what is taken, or a credit below."""
    rows = np.flatnonzero((taken > 0.5).any(axis=1))
    for top, bottom in ((0, rows[0]), (rows[-1], len(sheet))) if len(rows) else ():
        if bottom - top > 16 and rng.random() < 0.25:
            _small_print(sheet, top + 3, bottom - 3, rng)
        elif bottom - top > 12 and rng.random() < 0.6:
            text = " ".join(rng.choice(TITLE_WORDS, rng.integers(1, 6)))
            word = lettering.word(text.upper() if rng.random() < 0.4 else text, lettering.any_font(rng, 40))
            size = min(sheet.shape[1], (bottom - top) * word.shape[1] / len(word)) * rng.uniform(0.35, 0.9)
            ink = dark(rng) if rng.random() < 0.6 else vivid(rng)
            art.stamp(sheet, art.tinted(word, ink), (sheet.shape[1] / 2, (top + bottom) / 2), size)


def _small_print(sheet: Layer, top: int, bottom: int, rng: np.random.Generator) -> None:
    """A few lines that say what to do, on the side of this band that is next to the maze."""
    font, ink, step = lettering.any_font(rng, 40), dark(rng), rng.uniform(7, 16)
    heights = np.arange(top + step / 2, bottom - step / 2, step)[:: 1 if top > len(sheet) / 2 else -1]
    for y in heights[: rng.integers(1, 4)]:
        line = lettering.word(" ".join(rng.choice(TITLE_WORDS, rng.integers(4, 11))), font)
        size = min(0.9 * sheet.shape[1], 0.8 * step * line.shape[1] / len(line))
        art.stamp(sheet, art.tinted(line, ink), (sheet.shape[1] / 2, y), size)


def axes(sheet: Layer, inside: Layer, margin: float, rng: np.random.Generator) -> None:
    """A plot's frame, with ticks and numbers."""
    x, y, width, height = cv2.boundingRect(canvas.as_bytes(inside))
    left, top, right, bottom = x - margin, y - margin, x + width + margin, y + height + margin
    shares = np.arange(rng.uniform(0, 0.1), 1, 1 / rng.uniform(3, 12))
    ticks = [np.array([(x, bottom), (x, bottom + 3)]) for x in left + shares * (right - left)]
    ticks += [np.array([(left, y), (left - 3, y)]) for y in top + shares * (bottom - top)]
    frame = np.array([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)])
    font, size = lettering.any_font(rng, 40), rng.uniform(5, 9)
    ink = dark(rng) if sheet.mean() > 0.4 else 1 - dark(rng)
    paint(sheet, strokes(sheet.shape[:2], [frame, *ticks], rng.uniform(0.5, 1.1)), ink)
    for number, (root, tip) in enumerate(ticks):
        label = art.tinted(lettering.word(str(5 * (number % len(shares))), font), ink)
        art.stamp(sheet, label, tip + (tip - root) * size / 3.5, size)


def attachments(sheet: Layer, inside: Layer, ink: Layer, width: float, rng: np.random.Generator) -> None:
    """The rest of the thing that the maze is the body of: legs, rays, wheels or a whole picture behind it."""
    shape, rim = sheet.shape[:2], np.argwhere(inside > canvas.grown(inside, -1) + 0.5)[:, ::-1]
    if not len(rim):
        return
    behind, middle, span = sheet.copy(), rim.mean(axis=0), float(np.ptp(rim, axis=0).max())
    roots = rng.choice(rim, rng.integers(2, 14)).astype(float)
    if (roll := rng.random()) < 0.25:
        rays = np.stack([roots, roots + (roots - middle) * rng.uniform(0.2, 1)], axis=1)
        paint(behind, strokes(shape, rays, width), ink)
    elif roll < 0.5:
        lobes = [
            canvas.oval(at, span * rng.uniform(0.05, 0.25, 2), rng.choice([3, 24]), at[0]) for at in roots[:5]
        ]
        paint(behind, strokes(shape, lobes, width), ink)
    else:
        for at in roots[:2]:
            picture, size = art.sprite("character", rng), span * rng.uniform(0.4, 1.1) + 8
            art.stamp(
                behind, art.outlined(picture, size, min(3, width)) if roll < 0.72 else picture, at, size
            )
    paint(sheet, 1 - inside, behind)
