"""Tangles as illustrators draw them: with large drawings at the tips, scenery and a frame."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points

from . import surfaces
from . import tangles_variations as variations
from .canvas import as_bytes, log_uniform, one_of
from .tangles import TanglePage
from .tangles_art import ClipArt
from .tangles_layout import Layout, Tip
from .tangles_ornate import draw_ornate
from .tangles_scenery import background, covered, draw_terminals, draw_trimmings, nearest_part, paste
from .tangles_strokes import Colour, Film, Pen, Pixels, any_colour, draw_strands, ink_on
from .tangles_toys import draw_toys

ENDINGS = {"drawings": 0.5, "marks": 0.26, "marks and drawings": 0.1, "toys": 0.12, "nothing": 0.02}
CHAIN_ENDINGS = {"marks": 0.85, "drawings": 0.15}
MARKS = {"label": 0.3, "dot": 0.2, "box": 0.2, "disc": 0.18, "drawing": 0.12}
MOST_INK_TO_CURL = 18_000  # square pixels
CROWDED = 26  # pixels between tips that share one drawing
DRAWING_SIZES = (45, 190)  # pixels


@dataclass(frozen=True)
class Sketch:
    """A layout and the pen that it leaves room for. Laying out is slow, so one serves several pages."""

    layout: Layout
    pen: Pen
    course: str


def illustrated_page(sketch: Sketch, margin: float, rng: np.random.Generator) -> TanglePage:
    """A variation of the sketch on a page with this margin, which may cut its drawings off."""
    chained, pen = sketch.course == "chain", _varied(sketch.pen, rng)
    layout = variations.posed(_reshaped(sketch, rng), margin, rng)
    width, height = (np.concatenate(layout.strands).max(axis=0) + margin).astype(int).tolist()
    props = ClipArt(min(pen.width, 4) if pen.style in ("hairline", "bold", "gaps") else rng.uniform(0.9, 2.8))
    page, paper = _scenery((height, width), props, rng)
    black, taken = ink_on(paper, rng, plain=True), covered((height, width), layout.strands, pen)
    line_art, half = rng.random() < 0.45, len(layout.tips) // 2
    places = KDTree([tip.at for tip in layout.tips])
    sides = [layout.tips[:half], layout.tips[half:]]
    spacings = [float(np.median(places.query(np.array([tip.at for tip in side]), [2])[0])) for side in sides]
    endings = [one_of(CHAIN_ENDINGS if chained else ENDINGS, rng) for _ in sides]
    drawn = []
    for side, spacing, ending in zip(sides, spacings, endings, strict=True):
        if "drawings" in ending:
            size = min(log_uniform(rng, *DRAWING_SIZES), max(45, 1.4 * spacing))
            gaps = [-1, -1, rng.uniform(2, 14) + pen.width / 2, -size * rng.uniform(0, 0.4)]
            gap = _mark_room(spacing) if "marks" in ending else rng.choice(gaps)
            beneath = gap < -1 or rng.random() < 0.4
            if spacing < CROWDED:
                side, size = side[len(side) // 2 :][:1], rng.uniform(80, DRAWING_SIZES[1])
            drawn += [
                (*_drawing_at(tip, gap, size, taken, props, rng, line_art=line_art), beneath) for tip in side
            ]
    for sprite, centre, beneath in drawn:
        if beneath:
            paste(page, sprite, centre)
    ornate = not pen.gap and not pen.swell and rng.random() < 0.42
    ink = (draw_ornate if ornate else draw_strands)(page, layout.strands, pen, paper, rng)
    for sprite, centre, beneath in drawn:
        if not beneath:
            paste(page, sprite, centre)
        cv2.circle(taken, centre.astype(int).tolist(), len(sprite) // 2, 1, -1)
    for side, spacing, ending in zip(sides, spacings, endings, strict=True):
        if ending == "toys":
            size = float(np.clip(spacing * rng.uniform(0.6, 1), 24, 90))
            draw_toys(page, side, _free_size(side, size, layout.strands), pen, (ink, black), rng)
        if "marks" in ending:
            names = rng.choice(list("ABCDEGIJLOSUaceglrs123456789"), len(side)).tolist()
            kind = one_of({"box": 0.7, "disc": 0.3} if chained else MARKS, rng)
            draw_terminals(page, side, names, kind, _mark_room(spacing), pen, (ink, black), props, rng)
    if rng.random() < 0.08:
        _strew_tokens(page, layout.strands, pen, props, rng)
    for tip in layout.tips:
        cv2.circle(taken, (tip.at + tip.outward * 18).astype(int).tolist(), 20, 1, -1)
    draw_trimmings(page, taken, black, props, rng)
    description = f"{len(layout.strands)} {pen.style} {sketch.course}, illustrated"
    return TanglePage(page, layout.strands, [], pen.width, description)


def _free_size(tips: list[Tip], size: float, strands: list[Points]) -> float:
    """At most `size`, and small enough that a round thing before each tip hides no strand."""
    drawn = KDTree(np.concatenate(strands))
    while size > 16 and min(drawn.query(tip.at + tip.outward * size / 2)[0] for tip in tips) < 0.45 * size:
        size *= 0.8
    return size


def _mark_room(spacing: float) -> float:
    return float(np.clip(0.9 * spacing, 16, 50))


def _reshaped(sketch: Sketch, rng: np.random.Generator) -> Layout:
    layout, roll = sketch.layout, rng.random()
    if sketch.course == "chain":
        return layout
    if roll < 0.08:
        layout = variations.angular(layout, rng)
    elif roll < 0.2:
        layout = variations.shaky(layout, rng)
    elif roll < 0.45 and sum(map(len, layout.strands)) * (sketch.pen.breadth + 3) < MOST_INK_TO_CURL:
        layout = variations.curled(layout, sketch.pen.breadth, rng)
    in_a_row = np.ptp([tip.outward for tip in sketch.layout.tips[: len(layout.strands)]], axis=0).max() == 0
    if in_a_row and sketch.pen.breadth < 10 and rng.random() < 0.15:
        return variations.fanned(layout, rng)
    return variations.trimmed(layout, rng) if rng.random() < 0.4 else layout


def _varied(pen: Pen, rng: np.random.Generator) -> Pen:
    pen = replace(pen, width=pen.width * rng.uniform(0.8, 1.15))
    if pen.style == "bold" and rng.random() < 0.25:
        return replace(pen, swell=rng.uniform(0.25, 0.6))
    if pen.style in ("tube", "cord") and rng.random() < 0.12:
        return replace(pen, gap=rng.uniform(1, 3))
    return pen


def _strew_tokens(
    page: Pixels, strands: list[Points], pen: Pen, props: ClipArt, rng: np.random.Generator
) -> None:
    """Letters in discs or little things, to be collected on the way. The strands pass beneath them."""
    points, size = np.concatenate([strand[40:-40] for strand in strands]), pen.width + rng.uniform(10, 20)
    places = points[rng.integers(len(points), size=rng.integers(3, 12))]
    if rng.random() < 0.5:
        for at in places:
            paste(page, props.drawing(size, rng, line_art=False), at)
    else:
        tips = [Tip(at - (size / 2, 0), np.array([1.0, 0])) for at in places]
        letters = rng.choice(list("ABEKMORST235"), len(tips)).tolist()
        draw_terminals(page, tips, letters, "disc", size, pen, ((20, 20, 20),) * 2, props, rng)


def _scenery(shape: tuple[int, int], props: ClipArt, rng: np.random.Generator) -> tuple[Pixels, Colour]:
    """What lies behind the strands, and its main colour."""
    page, paper = background(shape, props, rng)
    size = np.array(shape[::-1])
    if rng.random() < 0.1:
        paper = any_colour(rng, (0.1, 0.6), (0.7, 1))
        page = as_bytes(surfaces.landscape(shape, np.divide(paper, 255, dtype=np.float32), rng))
    elif rng.random() < 0.12:
        scene, strength = as_bytes(surfaces.backdrop(shape, rng)), rng.uniform(0.2, 0.6)
        page[:] = cv2.addWeighted(page, 1 - strength, scene, strength, 0)
        red, green, blue = np.median(page[::8, ::8], axis=(0, 1)).astype(int).tolist()
        paper = red, green, blue
    if rng.random() < 0.2:
        opacity = rng.uniform(0.2, 1)
        for _ in range(rng.integers(2, 7)):
            sprite = props.drawing(log_uniform(rng, 20, 150), rng, line_art=False)
            paste(page, sprite, rng.random(2) * size, opacity)
    if rng.random() < 0.15:
        film, around = Film(page.shape), np.exp(1j * np.linspace(0, 2 * np.pi, 200))
        ring = np.column_stack([around.real, around.imag])
        ring = np.sign(ring) * np.abs(ring) ** rng.uniform(0.02, 0.15) * (size / 2 - rng.uniform(5, 28))
        film.line(ring + size / 2, rng.uniform(1, 5), ink_on(paper, rng, plain=rng.random() < 0.5))
        film.lay_over(page)
    return page, paper


def _drawing_at(
    tip: Tip,
    gap: float,
    size: float,
    taken: Pixels,
    props: ClipArt,
    rng: np.random.Generator,
    *,
    line_art: bool,
) -> tuple[Pixels, Points]:
    """A drawing `gap` beyond a tip, and its centre. It shrinks until it keeps off the strands."""
    sprite = props.drawing(size, rng, line_art=line_art)
    while True:
        centre = tip.at + tip.outward * gap - nearest_part(sprite, tip)
        solid = (
            np.argwhere(sprite[::3, ::3, 3] > 128)[:, ::-1] * 3 + centre - np.divide(sprite.shape[1::-1], 2)
        )
        x, y = solid[np.hypot(*(solid - tip.at).T) > 14 - min(gap, 0)].astype(int).T
        if (
            min(sprite.shape[:2]) < 24
            or not taken[y.clip(0, len(taken) - 1), x.clip(0, taken.shape[1] - 1)].any()
        ):
            return sprite, centre
        sprite = np.asarray(cv2.resize(sprite, None, fx=0.7, fy=0.7, interpolation=cv2.INTER_AREA), np.uint8)
