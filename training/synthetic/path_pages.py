"""Pages whose maze is drawn as its paths: roads, pipes, weaves and labyrinths of one line."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from . import art, canvas, clutter, layouts, litter, reshaping, signs, surfaces, wall_styles
from .canvas import Layer, Shape, one_of, paint, strokes
from .designs import Design
from .end_marks import Manner, Marker
from .layouts import Habits
from .pages import Page
from .wall_habits import PICTURE_MARKS, PLAIN_MARKS, PLAN_MARKS
from .weaves import weave

Random = np.random.Generator

ROAD = Habits(
    {"gates": 6, "inside": 2.5, "escape": 1.5},
    {"squares": 6, "pebbles": 2.5, "hexagons": 0.5, "rings": 0.6},
    distorted=0.5, curved=0.6, decoys=0.15, loops=0.4, blocked=0.02, of_lines=False,
)  # fmt: skip
SPARSE_ROAD = replace(
    ROAD, ends={"inside": 6, "escape": 1.5, "gates": 1}, tilings={"squares": 1}, distorted=0.2, curved=0.3
)
LABYRINTH = Habits(
    {"centre": 1.0},
    {"rings": 6, "squares": 2, "pebbles": 1},
    0.5,
    0.7,
    decoys=0,
    loops=0,
    winding=0.6,
    blocked=0,
    of_lines=False,
)


def road(side: int, pitch: float, across: float, rng: Random) -> Page:
    """A road, ribbon or pipe on paper or on a scene."""
    woven = rng.random() < 0.12
    design = _weave(across, rng) if woven else layouts.layout(ROAD, across, rng)
    design = layouts.placed(
        reshaping.pruned(design, 0 if woven else rng.choice([0, 0, 0, 2, 4]) * (across > 6)), pitch, side, rng
    )
    bore = max(2.5, pitch * rng.uniform(0.22, 0.68))
    line = float(np.clip(pitch * rng.uniform(0.03, 0.1), 0.7, (pitch - bore) / 2))
    return _paved(design, side, (pitch, bore, line * (woven or rng.random() < 0.6)), rng)


def sparse_road(side: int, pitch: float, across: float, rng: Random) -> Page:
    """A few broad roads with open ground between them, which look like the walls of a small maze."""
    span, across = min(pitch * across, 0.95 * side), rng.uniform(5.5, 11)
    design = reshaping.pruned(
        layouts.layout(SPARSE_ROAD, across, rng), 2 * int(rng.integers(int(across / 3) + 1))
    )
    design = reshaping.with_breaks(design, rng) if rng.random() < 0.4 else design
    pitch = span / across
    design = layouts.placed(reshaping.unevenly_spaced(design, rng), pitch, side, rng)
    line = max(0.7, pitch * rng.uniform(0.015, 0.05)) * (rng.random() < 0.45)
    return _paved(design, side, (pitch, pitch * rng.uniform(0.22, 0.52), line), rng, signposted=0.4)


def _paved(
    design: Design, side: int, widths: tuple[float, float, float], rng: Random, *, signposted: float = 0.05
) -> Page:
    """The widths are from one road to the next, of a road, and of its edging."""
    (pitch, bore, line), shape, roll = widths, (side, side), rng.random
    as_lines = bool(line) and roll() < 0.25
    ground = np.ones(3, np.float32) if as_lines or roll() < 0.35 else canvas.contrasting(np.zeros(3), rng)
    ground = canvas.dark(rng) if not as_lines and roll() < 0.12 else ground
    colour = ground if as_lines else canvas.contrasting(ground, rng, 0.18)
    scenic = not as_lines and ground.min() < 1 and roll() < 0.7
    sheet = surfaces.landscape(shape, ground, rng) if scenic else surfaces.flat(shape, ground)
    floor, verge = paths(design, shape, bore, line, square=roll() < 0.6)
    inside = _ground_between(verge, pitch)
    clutter.title(sheet, inside, rng)
    if roll() < 0.3:
        clutter.page_frame(sheet, inside, pitch, canvas.dark(rng), rng)
    if roll() < 0.7:
        clutter.decorate(sheet, verge, pitch / 2, rng, most=30 if scenic else 8, as_lines=as_lines)
    if roll() < 0.15:
        sheet *= 1 - canvas.blurred(canvas.shifted(verge, rng.uniform(-3, 3, 2)), 1)[..., None] * np.float32(
            0.3
        )
    if line:
        paint(
            sheet,
            verge,
            canvas.dark(rng)
            if as_lines or roll() < colour.mean() - 0.25
            else canvas.contrasting(colour, rng, 0.25),
        )
    paint(
        sheet,
        floor,
        surfaces.material(shape, colour, bore / 3, rng) if not as_lines and roll() < 0.22 else colour,
    )
    if bore > 5 and roll() < 0.25:
        dashes = np.sin(np.indices(shape).sum(axis=0) / (bore * 0.15)) > 0 if roll() < 0.8 else 0.5
        middle = strokes(shape, design.passages, bore * rng.uniform(0.06, 0.14)) * floor
        paint(sheet, middle * dashes, canvas.contrasting(colour, rng))
    elif roll() < 0.2:
        litter.drawn_answer(sheet, design.route, bore, line, rng)
    if roll() < signposted:
        litter.signposts(sheet, design.passages[:, 0], bore, rng)
    tips = reshaping.dead_ends(design, bore * rng.choice([0, 1.1]))
    tips = tips[np.linalg.norm(tips[:, None] - design.route[[0, -1]], axis=2).min(axis=1) > pitch]
    if roll() < 0.45:
        litter.things(sheet, tips + rng.normal(0, bore / 4, tips.shape), 1.5 * bore, canvas.dark(rng), rng)
    if roll() < 0.12:
        litter.things(
            sheet, design.passages[:, 0] + rng.choice([0, 0.5]) * pitch, bore, canvas.dark(rng), rng
        )
    page = _marked(
        sheet, design, floor, inside, (pitch, bore), one_of(PICTURE_MARKS, rng), rng, as_lines=as_lines
    )
    return replace(page, pitch=min(pitch, 2.8 * bore))


def woven(side: int, pitch: float, across: float, rng: Random) -> Page:
    """Corridors in outline, or light on a dark ground, that pass beneath each other."""
    shape, roll = (side, side), rng.random
    design = layouts.placed(_weave(across, rng), pitch, side, rng)
    line = max(0.8, pitch * rng.uniform(0.04, 0.16))
    bore = min(pitch - line, pitch * rng.uniform(0.4, 0.8))
    floor, verge = paths(design, shape, bore, line, square=roll() < 0.7)
    if roll() < 0.2 and bore < 0.62 * pitch:  # dead ends swell into knobs
        tips = reshaping.dead_ends(design)[:, None].repeat(2, axis=1)
        floor = np.maximum(floor, strokes(shape, tips, 1.35 * bore))
        verge = np.maximum(verge, strokes(shape, tips, 1.35 * bore + 2 * line))
    sheet, ink = clutter.paper(shape, rng), canvas.dark(rng) if roll() < 0.8 else canvas.vivid(rng) * 0.7
    paper, inside = sheet.copy(), _ground_between(verge, pitch)
    if roll() < 0.4:
        clutter.around(sheet, inside, pitch, rng)
    if roll() < 0.25:
        paint(sheet, canvas.filled(shape, design.cells) * rng.choice([1, rng.uniform(0.2, 1)]), ink)
    paint(sheet, verge, ink)
    paint(sheet, floor, paper if roll() < 0.8 else canvas.pastel(rng))
    if roll() < 0.25:
        answer = sheet.copy()
        litter.drawn_answer(answer, design.route, bore, line, rng)
        paint(sheet, floor if roll() < 0.6 else verge, answer)
    manner = one_of(PLAIN_MARKS | {("cell",): 0, ("bar",): 0}, rng)
    return _marked(sheet, design, floor, inside, (pitch, bore), manner, rng)


def one_line(side: int, pitch: float, across: float, rng: Random) -> Page:
    """A labyrinth whose path is the dark line."""
    shape, roll = (side, side), rng.random
    across = min(max(7, across), layouts.FINE)
    designs = [layouts.layout(replace(LABYRINTH, curved=0, distorted=0), across, rng) for _ in range(3)]
    design = reshaping.without_dead_ends(max(designs, key=lambda each: len(each.route) / len(each.cells)))
    design = reshaping.rounded(design, rng.choice([0, 4, 10, 24]))
    design = layouts.placed(reshaping.distorted(design, rng) if roll() < 0.5 else design, pitch, side, rng)
    bore = max(1.8, pitch * canvas.log_uniform(rng, 0.1, 0.6))
    floor, _ = paths(design, shape, bore, 0, square=roll() < 0.4)
    if roll() < 0.4:
        floor = np.maximum(
            floor, canvas.filled(shape, [canvas.oval(design.route[-1], pitch * rng.uniform(0.3, 0.6))])
        )
    sheet, inside = clutter.paper(shape, rng), _ground_between(floor, pitch)
    clutter.around(sheet, inside, pitch, rng)
    tone = np.clip(1 + canvas.clouds(shape, 2, rng) * rng.uniform(0, 0.25), 0, 1)
    paint(sheet, floor * tone, canvas.dark(rng) if roll() < 0.85 else canvas.vivid(rng))
    if roll() < 0.1:
        art.stamp(sheet, signs.lettered("Fig. 7", canvas.dark(rng), 1), rng.random(2) * (side, 12), 30)
    return _marked(
        sheet, design, floor, inside, (pitch, pitch / 2), one_of(PLAN_MARKS, rng), rng, as_lines=True
    )


def paths(design: Design, shape: Shape, bore: float, line: float, *, square: bool) -> tuple[Layer, Layer]:
    """What can be walked on, and that with its edging. The upper of two crossing paths cuts the lower."""
    square = square and wall_styles.is_upright(replace(design, walls=design.passages))
    lines = np.vstack([design.passages, design.porches])
    floor = strokes(shape, lines, bore, square=square)
    verge = strokes(shape, lines, bore + 2 * line, square=square) if line else floor
    uncut = 1 - canvas.filled(shape, _past(design.porches, bore + 2 * line))
    cuts = canvas.filled(shape, _bridge_edges(design.crossings, bore / 2, bore / 2 + line))
    return floor * (1 - cuts) * uncut, verge * uncut


def _past(porches: Points, width: float) -> Points:
    """A box beyond each gate, which cuts the path off with an open end."""
    out = porches[:, 1:] - porches[:, :1]
    aside = out[..., ::-1] * (1, -1) / (np.linalg.norm(out, axis=2, keepdims=True) + 1e-9) * width * 0.75
    return (
        porches[:, :1] + out * np.array([[0.05], [0.05], [2], [2]]) + aside * np.array([[1], [-1], [-1], [1]])
    )


def _bridge_edges(crossings: Points, inner: float, outer: float) -> Points:
    arms = crossings[:, 1:] - crossings[:, :1]
    arms /= np.linalg.norm(arms, axis=2, keepdims=True)
    corners = np.array([[inner, -outer], [outer, -outer], [outer, outer], [inner, outer]])
    return np.vstack([crossings[:, :1] + side * corners @ arms for side in (1, -1)])


def _weave(across: float, rng: Random) -> Design:
    across = float(np.clip(across, 5, layouts.FINE))
    rows, eagerness = max(4, round(across * rng.uniform(0.7, 1))), canvas.log_uniform(rng, 0.15, 25)
    design = weave(
        rows, round(across), rng, eagerness=eagerness, curved=rng.random() < 0.55, gates=rng.random() < 0.65
    )
    return reshaping.distorted(design, rng) if rng.random() < 0.3 else design


def _ground_between(verge: Layer, pitch: float) -> Layer:
    """The paths, with the ground that they enclose and a narrow margin."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (int(pitch / 2) | 1,) * 2)
    small = cv2.morphologyEx(canvas.as_bytes(verge[::4, ::4] * 2), cv2.MORPH_CLOSE, disc, borderValue=0)
    cv2.drawContours(
        small, cv2.findContours(small, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], -1, (255,), -1
    )
    return np.maximum(
        canvas.resized(small / np.float32(255), verge.shape), canvas.grown((verge > 0).astype(np.float32), 2)
    )


def _marked(
    sheet: Layer,
    design: Design,
    floor: Layer,
    inside: Layer,
    widths: tuple[float, float],
    manner: Manner,
    rng: Random,
    *,
    as_lines: bool = False,
) -> Page:
    pitch, bore = widths
    # Paths have no walls to measure the room round an end by.
    cramped = replace(design, walls=design.route[[[0, 0], [-1, -1]]])
    marker = Marker(sheet, cramped, pitch, bore, rng, as_lines, on_paths=not len(design.crossings))
    ends = marker.mark_ends(manner)
    walls = inside * (1 - floor)
    pixels, marks = canvas.as_bytes(sheet), marker.marks
    return Page(
        pixels, inside, walls, marks, design.route, pitch, ends, design.crossings, tuple(marker.arrows)
    )
