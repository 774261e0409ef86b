"""Pages that hold no maze, but something like one."""

import string

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from . import art, canvas, clutter, illustrations, lettering, litter, signs, surfaces, tilings
from .canvas import Layer, clouds, dark, log_uniform, paint, strokes
from .pages import Page, arrow_at

Random = np.random.Generator

SYMBOLS = [*range(0x2600, 0x27C0), *range(0x1F4A0, 0x1F530), *range(0x1F680, 0x1F6C6)]


def mazeless(side: int, rng: Random) -> Page:
    sheet, empty = clutter.paper((side, side), rng), np.zeros((side, side), np.float32)
    kinds = {_figure: 5, _pictures: 6, _map: 2, _blocks: 2, _rooms: 1, _tangle: 2.5, _photo: 1.2, _prose: 0.7}
    kinds |= {_mandala: 1, _dots: 0.7, _wiring: 1, _panels: 1.5, _table: 2.5, _pictograms: 5}
    canvas.one_of(kinds, rng)(sheet, rng)
    marks = empty.copy()
    arrows = tuple(_arrow(sheet, marks, rng) for _ in range(rng.choice([0, 12])))
    return Page(canvas.as_bytes(sheet), empty, empty, marks, np.zeros((0, 2)), 16, arrows=arrows)


def _arrow(sheet: Layer, marks: Layer, rng: Random) -> Points:
    """Mazes alone show too few arrows to learn what one looks like."""
    at, size = rng.random(2) * len(sheet), log_uniform(rng, 9, 34)
    degrees = rng.choice([0, 90, 180, 270, *rng.uniform(0, 360, 2)])
    colour = canvas.contrasting(sheet[int(at[1]), int(at[0])], rng, 0.45) if rng.random() < 0.6 else dark(rng)
    art.stamp(sheet, signs.arrow(colour, rng), at, size, degrees, marks)
    return arrow_at(at, size, degrees)


def _figure(sheet: Layer, rng: Random) -> None:
    """A table, board, diagram or engraving, at times so near that its lines are spaced like walls."""
    side = len(sheet) if rng.random() < 0.7 else int(rng.integers(90, 240))
    figure = illustrations.any_figure(
        (side, side), rng.normal(side / 2, 15, 2), side * rng.uniform(0.6, 1.4), rng
    )
    figure = canvas.resized(figure, sheet.shape[:2])
    clutter.around(sheet, figure, 12, rng)
    paint(sheet, figure, dark(rng))


def _pictures(sheet: Layer, rng: Random) -> None:
    """A colouring page or a picture book."""
    side, line, as_lines = len(sheet), rng.uniform(0.6, 2.8), rng.random() < 0.6
    for size in np.sort(side * rng.uniform(0.25, 1.2, rng.integers(1, 6)))[::-1]:
        picture = art.sprite(rng.choice(["character", "any", "any", "prize", "scenery"]), rng)
        at = side / 2 + rng.uniform(-0.5, 0.5, 2) * (side - 0.7 * size)
        art.stamp(sheet, art.outlined(picture, size, line) if as_lines else picture, at, size)


def _pictograms(sheet: Layer, rng: Random) -> None:
    """Signs, logos and large letters, whose bold strokes leave spaces as even as corridors."""
    side, ink = len(sheet), dark(rng) if rng.random() < 0.6 else canvas.vivid(rng)
    size, middle = side * rng.uniform(0.5, 1), np.full(2, side / 2)
    if rng.random() < 0.6:
        corners = rng.choice([3, 4, 4, 48])
        outline = canvas.oval(middle, size * (0.68 if corners == 4 else 0.5), corners, np.pi / corners)
        paint(sheet, strokes(sheet.shape[:2], [outline], size * log_uniform(rng, 0.01, 0.09)), ink)
        if rng.random() < 0.5:
            paint(sheet, canvas.filled(sheet.shape[:2], [outline]), ink)
            ink = np.ones(3, np.float32)
        size *= rng.uniform(0.55, 0.85)
    if rng.random() < 0.7:
        cover = lettering.emoji("Symbola", int(rng.choice(SYMBOLS)))[1]
    else:
        letters = "".join(rng.choice(list(string.ascii_uppercase + "&@%#"), rng.integers(1, 4)))
        cover = lettering.word(letters, lettering.any_font(rng, 120))
    cover = canvas.grown(np.pad(cover, 4), rng.choice([0.1, 1, 2, 3]))
    art.stamp(sheet, art.tinted(cover, ink), middle, size)


def _panels(sheet: Layer, rng: Random) -> None:
    """A comic, or a worksheet of boxes with a drawing in each."""
    count, line, as_lines = int(rng.integers(2, 6)), rng.uniform(0.7, 3), rng.random() < 0.6
    step, ink = len(sheet) / (count + 0.5), dark(rng)
    middles = (np.indices((count, count)).reshape(2, -1).T + 0.75) * step
    reach = step * rng.choice([0.707, rng.uniform(0.5, 0.7)])
    paint(
        sheet, strokes(sheet.shape[:2], [canvas.oval(at, reach, 4, np.pi / 4) for at in middles], line), ink
    )
    for at in middles[rng.random(len(middles)) < 0.85]:
        picture, size = art.sprite("any", rng), step * rng.uniform(0.5, 1)
        art.stamp(sheet, art.outlined(picture, size, line / 2) if as_lines else picture, at, size)


def _mandala(sheet: Layer, rng: Random) -> None:
    side, lines = len(sheet), []
    for radius in np.cumsum(rng.uniform(0.04, 0.12, 6)) * side:
        count, corners = rng.choice([6, 8, 12, 16, 24]), rng.choice([3, 4, 24, 24])
        petal = canvas.oval((radius, 0), rng.uniform(0.02, 0.07, 2) * side, corners) @ np.array([1, 1j])
        turned = petal * np.exp(2j * np.pi * np.arange(count) / count)[:, None]
        lines += [*np.stack([turned.real, turned.imag], axis=-1), canvas.oval((0, 0), radius, 90)]
    paint(
        sheet, strokes(sheet.shape[:2], [line + side / 2 for line in lines], rng.uniform(0.7, 3)), dark(rng)
    )


def _dots(sheet: Layer, rng: Random) -> None:
    """Dots to join, each with its number."""
    count, ink, font = int(rng.integers(12, 60)), dark(rng), lettering.any_font(rng, 40)
    ring = (
        canvas.oval((0, 0), len(sheet) * 0.42, count) * rng.uniform(0.5, 1, (count + 1, 1)) + len(sheet) / 2
    )
    paint(sheet, strokes(sheet.shape[:2], ring[:, None].repeat(2, axis=1), rng.uniform(2, 6)), ink)
    paint(sheet, strokes(sheet.shape[:2], [ring[: rng.integers(2, count)]], rng.uniform(0.7, 3)), ink)
    for number, at in enumerate(ring[1:], 1):
        art.stamp(sheet, art.tinted(lettering.word(str(number), font), ink), at + 7, 9)


def _wiring(sheet: Layer, rng: Random) -> None:
    """A circuit or a flow chart: boxes, and wires at right angles between them."""
    shape, ground = sheet.shape[:2], sheet[0, 0] if rng.random() < 0.6 else canvas.vivid(rng) * 0.5
    sheet[:], ink, line = ground, canvas.contrasting(ground, rng), rng.uniform(0.7, 3)
    parts = rng.uniform(0.08, 0.92, (rng.integers(4, 16), 2)) * shape[0]
    pairs = rng.choice(parts, (3 * len(parts), 2)) + rng.integers(-2, 3, (3 * len(parts), 1, 1)) * 6
    paint(sheet, strokes(shape, [(one, (one[0], other[1]), other) for one, other in pairs], line), ink)
    boxes = [canvas.oval(at, rng.uniform(15, 45, 2), 4, np.pi / 4) for at in parts]
    paint(sheet, canvas.filled(shape, boxes), ground if rng.random() < 0.6 else dark(rng))
    paint(sheet, strokes(shape, boxes, line), ink)
    litter.things(sheet, parts, 22, ink, rng)


def _map(sheet: Layer, rng: Random) -> None:
    shape, count = sheet.shape[:2], int(rng.integers(3, 12))
    waves = rng.normal(0, 5, (2, 2))
    lands = []
    for cell in tilings.cut_to_blob(tilings.pebbles(count, count, rng), rng):
        border = np.linspace(cell, np.roll(cell, -1, axis=0), 6, axis=1).reshape(-1, 2)
        lands.append((border + np.sin(border @ waves) * 0.06) * shape[0] / count / 1.3 + shape[0] / 2)
    for first in range(rng.choice([0, 4])):
        paint(sheet, canvas.filled(shape, lands[first::4]), canvas.pastel(rng))
    paint(sheet, strokes(shape, lands, rng.uniform(0.6, 3)), dark(rng))
    litter.things(sheet, np.array([land.mean(axis=0) for land in lands]), 18, dark(rng), rng)


def _blocks(sheet: Layer, rng: Random) -> None:
    """Random blocks, as in a QR code, a crossword or plain noise."""
    block = log_uniform(rng, 1.5, 24)
    count = int(len(sheet) * rng.uniform(0.7, 1) / block)
    cells = (rng.random((count, count)) < rng.uniform(0.2, 0.6)).astype(np.float32)
    layer = cv2.resize(cells, (int(count * block),) * 2, interpolation=cv2.INTER_NEAREST)
    if rng.random() < 0.3 and block > 8:
        lines = np.maximum(*(canvas.ruling(layer.shape, block, 1, angle) for angle in (0, np.pi / 2)))
        layer = np.maximum(layer, lines) if rng.random() < 0.5 else lines * canvas.grown(layer, 1)
    art.stamp(sheet, art.tinted(layer, dark(rng)), (len(sheet) / 2,) * 2, len(layer))


def _rooms(sheet: Layer, rng: Random) -> None:
    """The plan of a house: a few large rooms, with doors and furniture."""
    shape = sheet.shape[:2]
    rooms = [np.array([rng.uniform(0.03, 0.2, 2), rng.uniform(0.8, 0.97, 2)]) * shape[0]]
    for _ in range(rng.integers(3, 9)):
        first = rooms.pop(0)
        second, axis = first.copy(), int(np.ptp(first, axis=0).argmax())
        first[1, axis] = second[0, axis] = first[0, axis] + np.ptp(first[:, axis]) * rng.uniform(0.3, 0.7)
        rooms += [first, second]
    boxes = np.array([room[[[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]], [0, 1]] for room in rooms])
    doors = boxes[:, 0] + (boxes[:, 1] - boxes[:, 0]) * rng.uniform(0.2, 0.8, (len(boxes), 1))
    walls = strokes(shape, boxes, rng.uniform(1.5, 5), square=True)
    walls *= 1 - canvas.filled(shape, [canvas.oval(door, 8) for door in doors])
    middles = boxes[:, :4].mean(axis=1)
    details = [canvas.oval(door - (8, 0), 16)[:7] for door in doors]
    details += [canvas.oval(at + rng.normal(0, 12, 2), rng.uniform(6, 20, 2), 4, np.pi / 4) for at in middles]
    paint(sheet, np.maximum(walls, strokes(shape, details, 0.7)), dark(rng))
    for at in middles:
        art.stamp(
            sheet, art.tinted(lettering.word("Bedroom", lettering.any_font(rng, 40)), dark(rng)), at, 30
        )


def _tangle(sheet: Layer, rng: Random) -> None:
    """Strings that cross and never fork. They are another reader's puzzle."""
    shape, width, coloured = sheet.shape[:2], log_uniform(rng, 0.7, 5), rng.random() < 0.5
    count = int(rng.integers(3, 8))
    tips = (np.arange(count) + 0.5) / count
    for first, last in zip(tips, rng.permutation(tips), strict=True):
        knots = np.vstack([(0.12, first), rng.uniform(0.12, 0.88, (rng.integers(3, 9), 2)), (0.88, last)])
        line = cv2.resize(knots * shape[0], (2, 20 * len(knots)), interpolation=cv2.INTER_CUBIC)
        paint(sheet, strokes(shape, [line], width), canvas.vivid(rng) if coloured else dark(rng))
        for tip in line[[0, -1]] if rng.random() < 0.7 else ():
            art.stamp(sheet, art.sprite("character", rng), tip, shape[0] / 9)


def _photo(sheet: Layer, rng: Random) -> None:
    shape, roll = sheet.shape[:2], rng.random()
    sheet[:] = (
        art.photo(shape, rng)
        if roll < 0.5
        else surfaces.material(shape, canvas.vivid(rng), 40 * roll - 15, rng)
    )
    if rng.random() < 0.3:
        sheet[:] = illustrations.ornament(shape, rng) * (1 + clouds(shape, 3, rng)[..., None] * 0.05)


def _table(sheet: Layer, rng: Random) -> None:
    """Wood or striped cloth, whose lines run side by side as corridors do, with a leaf of print on it."""
    shape = sheet.shape[:2]
    lines = cv2.resize(clouds((shape[0], int(rng.integers(4, 40))), rng.uniform(1.5, 9), rng), shape[::-1])
    if rng.random() < 0.4:
        lines += np.sin(np.arange(shape[0])[:, None] / rng.uniform(1, 4) + 4 * clouds(shape, 120, rng))
    table = (1 + lines[..., None] * rng.uniform(0.05, 0.3)) * (dark(rng) + 0.5 * canvas.pastel(rng))
    if rng.random() < 0.6:
        step, turn, colour = log_uniform(rng, 4, 40), rng.uniform(0, np.pi), dark(rng) + canvas.vivid(rng) / 3
        table, stripe = surfaces.flat(shape, colour), step * rng.uniform(0.1, 0.5)
        for more in (0, np.pi / 2)[: rng.choice([1, 1, 2])]:
            paint(
                table, canvas.ruling(shape, step, stripe, turn + more), canvas.contrasting(colour, rng, 0.08)
            )
    (_prose, _panels, _figure)[rng.integers(3)](sheet, rng)
    leaf = canvas.oval(
        rng.random(2) * shape[0], rng.uniform(0.1, 0.9) * shape[0], 4, rng.normal(np.pi / 4, 0.1)
    )
    paint(sheet, 1 - canvas.filled(shape, [leaf]), table)


def _prose(sheet: Layer, rng: Random) -> None:
    paint(sheet, lettering.page_of_prose(sheet.shape[:2], rng), dark(rng))
