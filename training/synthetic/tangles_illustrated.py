"""Tangles as illustrators draw them: with large drawings at the tips, scenery and a frame."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from mazelens.solver.geometry import Points, resampled
from mazelens.solver.lines.curves import unit

from . import surfaces
from .canvas import as_bytes, log_uniform, one_of
from .tangles import TanglePage
from .tangles_art import ClipArt
from .tangles_layout import Layout, Tip
from .tangles_scenery import background, covered, draw_terminals, draw_trimmings, nearest_part, paste
from .tangles_strokes import Colour, Film, Pen, Pixels, draw_strands, ink_on

MARKS = {"label": 0.3, "dot": 0.2, "box": 0.27, "disc": 0.23}
DRAWING_SIZES = (45, 190)  # pixels


@dataclass(frozen=True)
class Sketch:
    """A layout and the pen that it leaves room for. Laying out is slow, so one serves several pages."""

    layout: Layout
    pen: Pen
    course: str


def illustrated_page(sketch: Sketch, margin: float, rng: np.random.Generator) -> TanglePage:
    """The sketch, stretched and turned, on a page with this margin, which may cut its drawings off."""
    chained, pen = sketch.course == "chain", _varied(sketch.pen, rng)
    layout = _posed(sketch.layout, margin, rng)
    width, height = (np.concatenate(layout.strands).max(axis=0) + margin).astype(int).tolist()
    if not chained and sketch.course != "right-angles" and rng.random() < 0.4:
        layout = _trimmed(layout, rng)
    props = ClipArt(min(pen.width, 4) if pen.style in ("hairline", "bold", "gaps") else rng.uniform(0.9, 2.8))
    page, paper = _scenery((height, width), props, rng)
    black, taken = ink_on(paper, rng, plain=True), covered((height, width), layout.strands, pen)
    spacing = np.sort([np.hypot(*(layout.tips[0].at - tip.at)) for tip in layout.tips])[1]
    mark_room, line_art = float(np.clip(0.9 * spacing, 16, 50)), rng.random() < 0.45
    marked, drawn = [], []
    for side in (layout.tips[: len(layout.tips) // 2], layout.tips[len(layout.tips) // 2 :]):
        has_drawings = rng.random() < (0.2 if chained else 0.7)
        has_marks = not has_drawings or rng.random() < 0.2
        marked += [side] * has_marks
        size = min(log_uniform(rng, *DRAWING_SIZES), max(45, 1.4 * spacing))
        gap = mark_room if has_marks else rng.choice([-1, rng.uniform(2, 14), -size * rng.uniform(0, 0.3)])
        beneath = gap < -1 or rng.random() < 0.4
        for tip in side * has_drawings:
            sprite, centre = _drawing_at(tip, gap, size, taken, props, rng, line_art=line_art)
            drawn.append((sprite, centre, beneath))
    for sprite, centre, beneath in drawn:
        if beneath:
            paste(page, sprite, centre)
    ink = draw_strands(page, layout.strands, pen, paper, rng)
    for sprite, centre, beneath in drawn:
        if not beneath:
            paste(page, sprite, centre)
        cv2.circle(taken, centre.astype(int).tolist(), len(sprite) // 2, 1, -1)
    for side in marked:
        names = rng.choice(list("ABCDEGJLOSUaceglrs123456789"), len(side)).tolist()
        kind = one_of({"box": 0.7, "disc": 0.3} if chained else MARKS, rng)
        draw_terminals(page, side, names, kind, mark_room, pen, (ink, black), props, rng)
    for tip in layout.tips:
        cv2.circle(taken, (tip.at + tip.outward * mark_room / 2).astype(int).tolist(), 20, 1, -1)
    draw_trimmings(page, taken, black, props, rng)
    description = f"{len(layout.strands)} {pen.style} {sketch.course}, illustrated"
    return TanglePage(page, layout.strands, [], pen.width, description)


def _varied(pen: Pen, rng: np.random.Generator) -> Pen:
    pen = replace(pen, width=pen.width * rng.uniform(0.8, 1.15))
    if pen.style == "bold" and rng.random() < 0.25:
        return replace(pen, swell=rng.uniform(0.25, 0.6))
    if pen.style in ("tube", "cord") and rng.random() < 0.12:
        return replace(pen, gap=rng.uniform(1, 3))
    return pen


def _posed(layout: Layout, margin: float, rng: np.random.Generator) -> Layout:
    angle = rng.choice([0, rng.normal(0, 0.2)]) + rng.integers(4) * np.pi / 2
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    warp = np.diag(rng.uniform(0.88, 1.15, 2) * (rng.choice([-1, 1]), 1)) @ turn
    shift = margin + rng.random(2) - (np.concatenate(layout.strands) @ warp).min(axis=0)
    return Layout(
        [resampled(strand @ warp + shift, 1) for strand in layout.strands],
        [Tip(tip.at @ warp + shift, unit(tip.outward @ warp)) for tip in layout.tips],
        layout.ends,
    )


def _trimmed(layout: Layout, rng: np.random.Generator) -> Layout:
    """Strands cut back unevenly, so that their tips stand in no row and point any way."""
    strands, tips = list(layout.strands), list(layout.tips)
    for index, ends in enumerate(layout.ends):
        others = np.concatenate(strands[:index] + strands[index + 1 :])
        for end in ends[::-1]:
            strand = strands[index] = strands[index][::-1]
            rest = strand[rng.integers(min(50, len(strand) // 5)) :]
            tip = Tip(rest[0], unit(rest[0] - rest[4]))
            if np.hypot(*(np.concatenate([others, rest[30:]]) - tip.at - 15 * tip.outward).T).min() > 32:
                strands[index], tips[end] = rest, tip
    return Layout(strands, tips, layout.ends)


def _scenery(shape: tuple[int, int], props: ClipArt, rng: np.random.Generator) -> tuple[Pixels, Colour]:
    """What lies behind the strands, and its main colour."""
    page, paper = background(shape, props, rng)
    size = np.array(shape[::-1])
    if rng.random() < 0.2:
        scene, strength = as_bytes(surfaces.backdrop(shape, rng)), rng.uniform(0.25, 0.7)
        page[:] = cv2.addWeighted(page, 1 - strength, scene, strength, 0)
        red, green, blue = np.median(page[::8, ::8], axis=(0, 1)).astype(int).tolist()
        paper = red, green, blue
    if rng.random() < 0.2:
        opacity = rng.uniform(0.2, 0.8)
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
