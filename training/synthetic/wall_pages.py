"""Pages whose maze is drawn as walls: printables, activity pages, doodles, old plans and game screens."""

from dataclasses import replace

import cv2
import numpy as np

from . import art, canvas, clutter, finishes, layouts, signs, surfaces, underlays, wall_styles
from .canvas import Layer, grown, one_of, paint, strokes
from .designs import Design
from .inking import any_ink, inked, outline, patchwork, wall_material
from .pages import Page
from .wall_habits import (
    ACTIVITY,
    DOODLE,
    GAME,
    PEN_MARKS,
    PICTURE_MARKS,
    PLAIN_MARKS,
    PLAN,
    PLAN_MARKS,
    PRINTABLE,
    ROOMS,
    WORKSHEET,
)
from .wall_styles import Walls

Random = np.random.Generator

FINISHES = {
    finishes.dotted: 0.05,
    finishes.roughened: 0.12,
    finishes.cracked: 0.08,
    finishes.masses: 0.09,
    finishes.heavy_rim: 0.06,
    finishes.posts: 0.06,
}


def printable(side: int, pitch: float, across: float, rng: Random) -> Page:
    """What maze generators and puzzle books print."""
    shape, roll = (side, side), rng.random
    design = layouts.placed(layouts.layout(PRINTABLE, across, rng), pitch, side, rng)
    walls = wall_styles.printed(design, shape, pitch, rng)
    if roll() < 0.1 and wall_styles.is_upright(design):
        blocks = strokes(shape, design.walls, pitch / 2, square=True)
        walls = Walls(blocks, blocks, pitch / 2)
    walls = _finished(walls, design, pitch, 0.5, rng)
    sheet, ink = clutter.paper(shape, rng), any_ink(shape, rng)
    inside = outline(design, walls.solid, pitch)
    if roll() < 0.18:
        ground = canvas.contrasting(np.ones(3), rng)
        paint(sheet, inside if roll() < 0.4 else np.ones(shape, np.float32), ground)
        ink = canvas.contrasting(ground, rng)
        strength = 1.0
    else:
        strength = rng.uniform(0.2, 1) if walls.width > 0.9 and roll() < 0.2 else 1.0
    _underlay(sheet, design, walls, pitch, ink, strength, rng)
    _surround(sheet, design, inside, pitch, rng)
    walls = replace(walls, ink=walls.ink * strength)
    return inked(sheet, design, walls, ink, inside, pitch, one_of(PLAIN_MARKS, rng), rng)


def activity(side: int, pitch: float, across: float, rng: Random) -> Page:
    """A child's page, in colour or to be coloured in."""
    shape, roll = (side, side), rng.random
    design = layouts.placed(layouts.layout(ACTIVITY, across, rng), pitch, side, rng)
    as_lines = roll() < 0.3
    ground = np.ones(3, np.float32) if as_lines or roll() < 0.55 else canvas.pastel(rng)
    ground = canvas.vivid(rng) if not as_lines and roll() < 0.09 else ground
    sheet = (
        surfaces.landscape(shape, ground, rng)
        if not as_lines and roll() < 0.27
        else surfaces.flat(shape, ground)
    )
    if not as_lines and roll() < 0.1:
        surfaces.illustrate(sheet, rng)
    elif not as_lines and roll() < 0.1:
        surfaces.pattern(sheet, rng)
    width = max(
        0.7, pitch * (canvas.log_uniform(rng, 0.04, 0.25) if roll() < 0.55 else rng.uniform(0.2, 0.55))
    )
    cover = strokes(shape, design.walls, width, square=roll() < 0.25 and wall_styles.is_upright(design))
    if width > 3 and roll() < 0.25:
        bumps = canvas.blurred(cover, width / 4) + canvas.clouds(shape, width / 1.5, rng) * rng.uniform(
            0, 0.1
        )
        cover = np.clip((bumps - 0.45) * 6 + 0.5, 0, 1)
    walls = _unbroken(cover, design, width)
    if roll() < 0.05:
        walls = wall_styles.stones(design, shape, pitch, rng)
    walls = _finished(walls, design, pitch, 0.25, rng)
    if width > 0.25 * pitch and roll() < 0.15:
        walls = finishes.heavy_rim(walls, design, pitch, rng)
    if width > 2 and roll() < 0.08:
        walls = finishes.raised(walls, design, pitch, rng)
    inside = outline(design, walls.solid, pitch)
    taken = np.maximum(inside, strokes(shape, design.porches, 2 * pitch))
    is_framed, is_ruled = len(design.border) == 4, False
    if not len(design.porches) and roll() < (0.8 if is_framed else 0.1):
        clutter.mounted(sheet, inside, rng)
    elif roll() < 0.2:
        _border(sheet, inside if roll() < 0.3 else taken, rng)
    else:
        is_ruled = not is_framed and roll() < 0.55
    clutter.title(sheet, taken, rng)
    clutter.decorate(sheet, taken, pitch, rng, as_lines=as_lines)
    floor = ground
    if not as_lines and roll() < 0.4:
        floor = canvas.pastel(rng) if roll() < 0.55 else canvas.contrasting(ground, rng, 0)
        paving = surfaces.material(shape, floor, pitch / 3, rng) * 0.5 + floor * 0.5
        paint(sheet, grown(inside, rng.choice([0, 0, 0, pitch / 2])), paving if roll() < 0.3 else floor)
    if not as_lines and roll() < 0.15:
        surfaces.tufts(sheet, pitch, rng)
    if not as_lines and width > 1.5 and roll() < 0.06:
        paint(sheet, inside * rng.uniform(0.15, 0.45), art.photo(shape, rng) * 0.6 + 0.4)
    colour = (
        canvas.dark(rng)
        if as_lines or (floor.max() > 0.6 and roll() < 0.25)
        else canvas.contrasting(floor, rng)
    )
    if is_ruled:
        clutter.page_frame(sheet, taken if roll() < 0.7 else inside, pitch, colour, rng)
    if roll() < 0.25:
        clutter.attachments(
            sheet, np.maximum(inside, strokes(shape, design.porches, pitch)), colour, min(5, width), rng
        )
    ink = wall_material(
        sheet, walls, floor if as_lines and roll() < 0.2 and 4 < width < 0.4 * pitch else colour, floor, rng
    )
    if pitch > 14 and not as_lines and roll() < 0.06:
        walls = wall_styles.of_things(design, ink, pitch, rng)
    manner = ("picture",) if is_framed else one_of(PICTURE_MARKS, rng)
    return inked(sheet, design, walls, ink, inside, pitch, manner, rng, as_lines=as_lines, bystanders=0.3)


def worksheet(side: int, pitch: float, across: float, rng: Random) -> Page:
    """The commonest child's page: plain walls on white, a picture at each end, and often a rule round it."""
    shape, roll = (side, side), rng.random
    width = max(0.7, pitch * canvas.log_uniform(rng, 0.04, 0.45))
    habits = ROOMS if pitch > 15 and width < pitch / 6 and roll() < 0.18 else WORKSHEET
    design = layouts.placed(layouts.layout(habits, 0.85 * across, rng), pitch, side, rng)
    as_lines, is_framed = roll() < 0.4, len(design.border) == 4
    cover = strokes(shape, design.walls, width, square=roll() < 0.5 and wall_styles.is_upright(design))
    walls = _unbroken(cover, design, width)
    sheet, inside = surfaces.flat(shape, np.ones(3, np.float32)), outline(design, walls.solid, pitch)
    ink = canvas.dark(rng) if as_lines else canvas.contrasting(np.ones(3), rng)
    taken = np.maximum(inside, strokes(shape, design.porches, 2 * pitch))
    if is_framed:
        clutter.mounted(sheet, inside, rng)
    elif roll() < 0.75:
        clutter.page_frame(sheet, taken if roll() < 0.7 else inside, pitch, ink, rng)
    if 4 < width < 0.4 * pitch and roll() < 0.25:
        white = np.ones(3, np.float32)
        ink = wall_material(sheet, walls, white if as_lines else ink, white, rng)
    elif not as_lines and roll() < 0.1:
        ink = patchwork(shape, rng)
    if not as_lines and roll() < 0.15:
        paint(sheet, inside, canvas.pastel(rng) * 0.6 + 0.4)
    clutter.title(sheet, taken, rng)
    clutter.decorate(sheet, taken, pitch, rng, most=3, as_lines=as_lines)
    manner = ("picture",) if is_framed else one_of(PICTURE_MARKS, rng)
    return inked(sheet, design, walls, ink, inside, pitch, manner, rng, as_lines=as_lines, bystanders=0.35)


def doodle(side: int, pitch: float, across: float, rng: Random) -> Page:
    """Drawn by hand, laid in tape or built of card."""
    shape, roll = (side, side), rng.random
    design = layouts.placed(layouts.layout(DOODLE, across, rng), pitch, side, rng)
    style = one_of({wall_styles.penned: 7, wall_styles.scribbled: 1.6, wall_styles.printed: 1.6}, rng)
    walls = _finished(style(design, shape, pitch, rng), design, pitch, 1, rng)
    sheet, ink = clutter.paper(shape, rng), any_ink(shape, rng)
    inside = outline(design, walls.solid, pitch)
    strength = rng.uniform(0.3, 1) if walls.width > 0.9 and roll() < 0.3 else 1.0
    if style is wall_styles.printed:
        ground = canvas.contrasting(np.ones(3), rng, 0) * 0.6 + rng.uniform(0, 0.4)
        sheet = surfaces.material(shape, ground, pitch, rng) * 0.4 + ground * 0.6
        walls = finishes.raised(walls, design, pitch, rng) if roll() < 0.6 else walls
        inside, ink, strength = outline(design, walls.solid, pitch), canvas.contrasting(ground, rng, 0.35), 1
    elif roll() < 0.25 and walls.width > 1.6:
        step, line = max(6, pitch * rng.choice([1, 0.5, rng.uniform(0.5, 1.4)])), min(1.4, walls.width / 2.5)
        grid = np.maximum(*(canvas.ruling(shape, step, line, angle) for angle in (0, np.pi / 2)))
        paint(
            sheet,
            grid * strength * rng.uniform(0.35, 0.9),
            canvas.dark(rng) + np.array([0, 0.05, 0.25]) * roll(),
        )
    else:
        _underlay(sheet, design, walls, pitch, ink, strength, rng)
    if roll() < 0.2:
        failing = np.clip(canvas.clouds(shape, pitch * rng.uniform(1, 5), rng) * 3 + rng.uniform(0, 3), 0, 1)
        faint = strokes(shape, design.walls, max(0.5, walls.width / 2)) * rng.uniform(0.45, 1)
        walls = replace(walls, ink=np.maximum(walls.ink * failing, faint))
    _surround(sheet, design, inside, pitch, rng)
    if roll() < 0.05:
        clutter.attachments(sheet, inside, ink, min(3, walls.width), rng)
    walls = replace(walls, ink=walls.ink * strength)
    return inked(sheet, design, walls, ink, inside, pitch, one_of(PEN_MARKS, rng), rng)


def old_plan(side: int, pitch: float, across: float, rng: Random) -> Page:
    """An engraving of hedges, turf, stones or a pavement."""
    shape, roll = (side, side), rng.random
    styles = {wall_styles.hedged: 5, wall_styles.alleys: 1, wall_styles.stones: 0.9, wall_styles.printed: 4}
    style = one_of(styles, rng)
    spacing = min(pitch * rng.uniform(1.5, 3), side / 5) if style is wall_styles.alleys else pitch
    habits = PLAN if style is wall_styles.printed else replace(PLAN, figure=0, clearings=0)
    design = layouts.placed(layouts.layout(habits, across * pitch / spacing, rng), spacing, side, rng)
    walls = style(design, shape, spacing, rng)
    walls = _finished(walls, design, pitch, 2.5, rng) if style is wall_styles.printed else walls
    sheet, ink = clutter.paper(shape, rng), canvas.dark(rng)
    inside = outline(design, walls.solid, spacing)
    if style is wall_styles.printed and walls.width > 2.4 and roll() < 0.5:
        paint(sheet, inside * rng.choice([0, rng.uniform(0.1, 0.4)]), ink)
        paint(sheet, underlays.paving(design, shape, pitch, walls.width * rng.uniform(0.15, 0.45), rng), ink)
    elif roll() < 0.4:
        _underlay(sheet, design, walls, spacing, ink, 1, rng)
    if len(design.room) and roll() < 0.3:
        ring = canvas.oval(design.room[0], spacing * rng.uniform(0.2, 0.6), rng.choice([4, 6, 24]))
        paint(sheet, canvas.filled(shape, [ring]) * wall_styles.texture(shape, 3, rng), ink)
    _surround(sheet, design, inside, pitch, rng)
    page = inked(sheet, design, walls, ink, inside, spacing, one_of(PLAN_MARKS, rng), rng, as_lines=True)
    return replace(page, pixels=page.pixels.mean(axis=2, keepdims=True).astype(np.uint8).repeat(3, axis=2))


def game_screen(side: int, pitch: float, across: float, rng: Random) -> Page:
    """Tiles or bright lines, with a player, things to collect and buttons."""
    shape, roll = (side, side), rng.random
    design = layouts.placed(layouts.layout(GAME, across, rng), pitch, side, rng)
    width = pitch / 2 if roll() < 0.6 else max(1, pitch * rng.uniform(0.05, 0.35))
    cover = strokes(shape, design.walls, width, square=True)
    walls = _unbroken(cover, design, width)
    walls = finishes.masses(walls, design, pitch, rng) if roll() < 0.2 else walls
    inside, floor = outline(design, walls.solid, pitch), canvas.contrasting(np.zeros(3), rng, 0)
    ink = wall_material(
        sheet := surfaces.flat(shape, floor), walls, canvas.contrasting(floor, rng), floor, rng
    )
    if roll() < 0.15:
        walls = wall_styles.of_things(design, ink, pitch, rng)
    if roll() < 0.35:
        paint(sheet, inside * 0.5, surfaces.material(shape, floor, pitch / 4, rng))
    if roll() < 0.6:
        paint(
            sheet,
            1 - inside,
            ink if roll() < 0.3 and not len(design.porches) else surfaces.backdrop(shape, rng),
        )
    clutter.title(sheet, inside, rng)
    left, top, across, down = cv2.boundingRect(canvas.as_bytes(inside))
    for x in rng.uniform(left, left + across, rng.integers(6)):
        size = rng.uniform(10, 26)
        art.stamp(sheet, art.sprite("icon", rng), (x, rng.choice([top - size, top + down + size])), size)
    manner = one_of({("picture",): 5, ("spot",): 3, ("cell",): 2, ("letter",): 0.6, (): 1}, rng)
    page = inked(sheet, design, walls, ink, inside, pitch, manner, rng, littered=0.4)
    for _ in range(2 * (roll() < 0.12)):
        at, stick = rng.random(2) * (across, down) + (left, top), signs.spot(canvas.vivid(rng), 1)
        art.stamp(sheet, stick * np.float32(rng.uniform(0.2, 0.5)), at, pitch * rng.uniform(1, 2.5))
    return replace(page, pixels=canvas.as_bytes(sheet))


def _unbroken(cover: Layer, design: Design, width: float) -> Walls:
    """Walls with this ink, which block the way even where it is finer than a pixel."""
    return Walls(cover, np.maximum(cover, strokes(cover.shape, design.walls, 1.7)), width)


def _finished(walls: Walls, design: Design, pitch: float, wear: float, rng: Random) -> Walls:
    for finish, chance in FINISHES.items() if pitch > 6 else ():
        walls = finish(walls, design, pitch, rng) if rng.random() < chance * wear else walls
    return walls


def _underlay(
    sheet: Layer, design: Design, walls: Walls, pitch: float, ink: Layer, strength: float, rng: Random
) -> None:
    depth = 1.25 * walls.ink.sum() / (walls.solid.sum() + 1) * abs(sheet[::9, ::9].mean() - ink.mean() ** 2)
    underlays.under_walls(sheet, design, walls, pitch, strength * min(1, depth), rng)


def _surround(sheet: Layer, design: Design, inside: Layer, pitch: float, rng: Random) -> None:
    if rng.random() < 0.08:
        clutter.mounted(sheet, inside, rng)
    elif rng.random() < 0.05:
        clutter.axes(sheet, inside, pitch * rng.uniform(0.4, 1.5), rng)
    elif rng.random() < 0.12:
        clutter.page_frame(sheet, inside, pitch, canvas.dark(rng), rng)
    elif rng.random() < 0.7:
        clutter.around(sheet, np.maximum(inside, strokes(inside.shape, design.porches, 1)), pitch, rng)


def _border(sheet: Layer, taken: Layer, rng: Random) -> None:
    """A patterned frame round the page, which may come right up to the maze."""
    shape = sheet.shape[:2]
    left, top, width, height = cv2.boundingRect(canvas.as_bytes(grown(taken, rng.uniform(0, 14))))
    low, high = (
        np.array([left, top - rng.uniform(0, 30)]),
        np.array([left + width, top + height + rng.uniform(0, 30)]),
    )
    frame = np.array([low, [high[0], low[1]], high, [low[0], high[1]], low])
    paint(sheet, 1 - canvas.filled(shape, [frame]), surfaces.backdrop(shape, rng))
    if rng.random() < 0.6:
        paint(sheet, strokes(shape, [frame], rng.uniform(0.7, 4)), canvas.dark(rng))
