"""Mazes that stand in a whole illustration, where plants, clouds and small creatures crowd round the ends."""

import math
from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from . import art, canvas, clutter, layouts, litter, path_pages, reshaping, surfaces
from .canvas import Layer, log_uniform, one_of, paint, strokes
from .designs import Design
from .end_marks import Manner, Marker
from .pages import End, Page
from .wall_habits import WORKSHEET

Random = np.random.Generator

ROAD = replace(path_pages.ROAD, ends={"gates": 7, "inside": 2, "escape": 1}, curved=0.75, decoys=0.2)
WALLS = replace(WORKSHEET, ends={"gates": 9, "centre": 1}, framed=0, figure=0.1)
BESIDE_PICTURES: dict[Manner, float] = {(): 7, ("arrow",): 2, ("word",): 1}
NO_PICTURES: dict[Manner, float] = {("arrow",): 2, ("word",): 1, ("arrow", "word"): 1}
BOXY = 0.9  # of its box is covered by a picture that is not cut out


def story_page(side: int, rng: Random) -> Page:
    shape, roll = (side, side), rng.random
    is_road, as_lines = roll() < 0.65, roll() < 0.17
    across = log_uniform(rng, 5, 10 if is_road else 15)
    pitch = side * rng.uniform(0.56, 0.8) / across
    design = layouts.layout(ROAD if is_road else WALLS, across, rng)
    if is_road:
        design = reshaping.pruned(design, rng.choice([0, 0, 2, 4]))
    design = layouts.placed(design, pitch, side, rng)
    ground = np.ones(3, np.float32) if as_lines or roll() < 0.25 else canvas.contrasting(np.zeros(3), rng)
    sheet = surfaces.landscape(shape, ground, rng) if ground.min() < 1 else surfaces.flat(shape, ground)
    maze = (_road if is_road else _walls)(drawn := sheet.copy(), design, pitch, ground, as_lines, rng)
    size = side * rng.uniform(0.1, 0.26)
    clutter.title(sheet, canvas.grown(maze, size * 0.6), rng)
    if roll() < 0.85:
        _scenery(sheet, maze, design, size, as_lines, rng)
    paint(sheet, maze, drawn)
    if roll() < 0.45:
        _litter(sheet, design, min(size * 0.6, pitch * 0.9), is_road, as_lines, rng)
    has_pictures = roll() < 0.88
    marker = Marker(sheet, design, pitch, pitch / 2, rng, as_lines)
    manner = one_of(BESIDE_PICTURES if has_pictures else NO_PICTURES, rng)
    ends = marker.mark_ends(manner) if manner else ()
    if has_pictures:
        ends = _cast(sheet, design, size, 0.6 * pitch * bool(manner), is_road, as_lines, rng)
    inside = np.maximum(maze, canvas.filled(shape, design.cells))
    return Page(canvas.as_bytes(sheet), inside, np.zeros_like(maze), marker.marks, design.route, pitch, ends)


def _road(sheet: Layer, design: Design, pitch: float, ground: Layer, as_lines: bool, rng: Random) -> Layer:
    """Paint it, and return what it covers."""
    shape, roll, bore = sheet.shape[:2], rng.random, pitch * rng.uniform(0.28, 0.68)
    line = pitch * rng.uniform(0.03, 0.08) * (as_lines or roll() < 0.6)
    floor, verge = path_pages.paths(design, shape, bore, line, square=roll() < 0.5)
    if len(design.porches) and roll() < 0.5:  # its ends are as round as its dead ends
        gates = design.porches[:, [0, 0]]
        floor, verge = (
            np.maximum(each, strokes(shape, gates, width))
            for each, width in ((floor, bore), (verge, bore + 2 * line))
        )
    colour = ground if as_lines else canvas.contrasting(ground, rng, 0.15)
    paint(sheet, verge, canvas.dark(rng) if as_lines or roll() < 0.3 else colour * np.float32(0.7))
    is_rough = not as_lines and roll() < 0.2
    paint(sheet, floor, surfaces.material(shape, colour, bore / 3, rng) if is_rough else colour)
    if not as_lines and roll() < 0.2:
        dashes = np.sin(np.indices(shape).sum(axis=0) / (bore * 0.15)) > 0
        paint(sheet, strokes(shape, design.passages, bore / 10) * floor * dashes, np.ones(3))
    return verge


def _walls(sheet: Layer, design: Design, pitch: float, ground: Layer, as_lines: bool, rng: Random) -> Layer:
    shape = sheet.shape[:2]
    walls = strokes(shape, design.walls, max(0.8, pitch * log_uniform(rng, 0.05, 0.4)))
    inside = np.maximum(canvas.filled(shape, design.cells), walls)
    floor = ground if as_lines or rng.random() < 0.4 else canvas.pastel(rng)
    paint(sheet, inside * (floor is not ground), floor)
    paint(sheet, walls, canvas.dark(rng) if as_lines else canvas.contrasting(floor, rng))
    return inside


def _scenery(sheet: Layer, maze: Layer, design: Design, size: float, as_lines: bool, rng: Random) -> None:
    """It may be as large as the ends, and reach behind the maze."""
    free = canvas.as_bytes(maze < 0.5)
    for at in np.vstack([design.route[[0, -1]], design.porches[:, 1]]).astype(int).tolist():
        cv2.circle(free, at, int(size * rng.uniform(0.2, 0.7)), (0,), -1)
    room = cv2.distanceTransform(free, cv2.DIST_L2, 3)
    kinds = [_cut_out("nature", rng) for _ in range(rng.integers(2, 14))]
    largest, overlap = size * rng.uniform(0.45, 1.35), rng.uniform(2, 4)
    for x, y in rng.integers(len(sheet), size=(int(log_uniform(rng, 15, 260)), 2)).tolist():
        if (own := min(largest * rng.uniform(0.35, 1), overlap * room[y, x])) < len(sheet) / 30:
            continue
        picture = kinds[rng.integers(len(kinds))]
        if rng.random() < 0.12:
            picture, own = _cut_out(rng.choice(["character", "prize"]), rng), min(own, 0.55 * size)
        _stamp(sheet, picture, np.array([x, y]), own, as_lines, rng)
        cv2.circle(room, (x, y), int(own * 0.45), (0,), -1)


def _litter(sheet: Layer, design: Design, size: float, is_road: bool, as_lines: bool, rng: Random) -> None:
    """Obstacles in dead ends, or things to pick up."""
    places = reshaping.dead_ends(design, size * rng.uniform(0, 0.6)) if is_road else design.cell_centres
    places = places[np.linalg.norm(places[:, None] - design.route[[0, -1]], axis=2).min(axis=1) > 2 * size]
    if rng.random() < 0.25:
        litter.things(sheet, places, size, canvas.dark(rng), rng)
        return
    subject = rng.choice(["nature", "nature", "prize", "character"])
    kinds = [_cut_out(subject, rng) for _ in range(rng.choice([1, 3, 8]))]
    for at in rng.permutation(places)[: rng.integers(1, 10)]:
        _stamp(sheet, kinds[rng.integers(len(kinds))], at, size * rng.uniform(0.7, 1), as_lines, rng)


def _cast(
    sheet: Layer, design: Design, size: float, gap: float, is_road: bool, as_lines: bool, rng: Random
) -> tuple[End, ...]:
    """A character and its prize, or several of one of them. They stand a `gap` or more from a gate."""
    route, gated, first = design.route, design.gated_ends, int(rng.random() < 0.3)
    inner = [(route[0], 2 * route[0] - route[1]), (route[-1], 2 * route[-1] - route[-2])]
    places = [*design.porches[:gated], *inner[gated:], *design.porches[gated:]]
    ends, prize = [], _cut_out("prize" if rng.random() < 0.75 else "character", rng)
    prize = art.group("prize", rng) if rng.random() < 0.08 else prize
    for number, (at, beyond) in enumerate(places):
        is_goal, is_gate = first ^ (number == 1), not gated <= number < 2
        outward = (beyond - at) / (np.hypot(*(beyond - at)) + 1e-9)
        own = size * rng.uniform(0.8, 1.2) * (1 if is_gate else 0.75)
        middle = at + outward * (gap + own * rng.uniform(0.15, 0.62)) * (is_gate or is_road)
        middle += outward[::-1] * (1, -1) * own * rng.normal(0, 0.13 if is_road else 0.22) * is_gate
        own = own if is_gate or is_road else min(own, 2.2 * design.room_round(at))
        picture = _cut_out("character", rng) if not is_goal else prize if number < 2 else _like(prize, rng)
        _stamp(sheet, picture, middle.clip(0.45 * own, len(sheet) - 0.45 * own), own, as_lines, rng)
        ends.append(End(at, "goal" if is_goal else "start", is_gate, marked=True, size=own))
    if is_road and rng.random() < 0.6:
        ends += _at_other_tips(sheet, design, size, prize, as_lines, rng)
    return tuple(ends)


def _at_other_tips(
    sheet: Layer, design: Design, size: float, prize: art.Sprite, as_lines: bool, rng: Random
) -> list[End]:
    """Drawings as large as the ends. A plant is still no end, but a second prize has as good a claim."""
    rivals: list[End] = []
    are_rivals, taken = rng.random() < 0.55, [*design.route[[0, -1]], *design.porches[:, 1]]
    tips, middles = (reshaping.dead_ends(design, size * beyond) for beyond in (0, rng.uniform(0.3, 0.6)))
    roads = design.passages.reshape(-1, 2)
    for number in rng.permutation(len(tips)):
        at, middle = tips[number], middles[number]
        is_clear = np.hypot(*(roads - middle).T).min() > 0.95 * math.dist(at, middle)
        if not is_clear or np.hypot(*(taken - middle).T).min() < size or len(rivals) > rng.integers(3):
            continue
        own = size * rng.uniform(0.8, 1.1)
        picture = _like(prize, rng) if are_rivals else _cut_out("nature", rng)
        _stamp(sheet, picture, middle, own, as_lines, rng)
        taken.append(middle)
        rivals += [End(at, "goal", gate=False, marked=True, size=own)] * are_rivals
    return rivals


def _like(prize: art.Sprite, rng: Random) -> art.Sprite:
    return prize if rng.random() < 0.6 else _cut_out("prize", rng)


def _cut_out(subject: art.Subject, rng: Random) -> art.Sprite:
    """Emoji are few, but more like a children's illustrator's work than most clip art is."""
    if rng.random() < 0.25:
        return art.emoji("NotoColorEmoji", int(rng.choice(art.EMOJI[subject])))
    while not 0.25 < (picture := art.sprite(subject, rng))[..., 3].mean() < BOXY:
        continue
    return picture


def _stamp(sheet: Layer, picture: art.Sprite, at: Points, size: float, as_lines: bool, rng: Random) -> None:
    picture = art.line_drawing(picture, size, rng) if as_lines else picture
    art.stamp(sheet, picture[:, :: rng.choice([1, -1])], at, size)
