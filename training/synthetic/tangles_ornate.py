"""Strands drawn as things: ribbons, beads, rails, hoses, vines and trails, or each with a pen of its own."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import headings

from .canvas import clouds, log_uniform, one_of, oval
from .tangles_strokes import (
    Colour,
    Film,
    Mark,
    Pen,
    Pixels,
    any_colour,
    draw_coats,
    draw_dashes,
    ink_on,
    mixed,
)

Random = np.random.Generator
Brush = Callable[[Film, Points, Colour], None]


def draw_ornate(page: Pixels, strands: Sequence[Points], pen: Pen, paper: Colour, rng: Random) -> Colour:
    """Draw on the page in place, and return the colour of the last strand."""
    if pen.style == "dotted":
        kinds = {_dashes: 5.0, _trail: 2, _assorted: 2}
    elif pen.style in ("tube", "cord", "road"):
        kinds = {_patterned: 6, _shaded: 2, _beads: 2, _rails: 1.3, _nib: 0.6, _plain: 1}
    else:
        kinds = {_plain: 7, _assorted: 3, _nib: 2, _vine: 1.5, _rainbow: 0.6, _cased: 1}
    film, brush = Film(page.shape), one_of(kinds, rng)(pen.width, paper, rng)
    colours = _colours(len(strands), paper, rng)
    translucent = rng.random() < 0.1
    for strand, colour in zip(strands, colours, strict=True):
        brush(film, strand, colour)
        if translucent:
            film.lay_over(page, opacity=0.7)
            film.pixels[:] = 0
    if rng.random() < 0.15:  # crayon, chalk or worn print
        grain = clouds(film.pixels.shape[:2], rng.uniform(2, 6), rng) * rng.uniform(0.1, 0.3)
        film.pixels[:] = cv2.multiply(
            film.pixels, cv2.merge([(0.8 + grain).clip(0.1, 1)] * 4), dtype=cv2.CV_8U
        )
    film.lay_over(page)
    return colours[-1]


def _colours(count: int, paper: Colour, rng: Random) -> list[Colour]:
    """All alike, or shades of one, or each its own. Where they differ, some are faint."""
    one, roll = ink_on(paper, rng, plain=rng.random() < 0.5), rng.random()
    if roll < 0.45:
        return [one] * count
    colours = [one if roll < 0.6 else ink_on(paper, rng, plain=rng.random() < 0.15) for _ in range(count)]
    contrasts = np.abs(np.subtract(colours, paper)).max(axis=1)
    fadings = (1 - 50 / contrasts).clip(0) * rng.random(count) * (rng.random(count) < 0.5)
    return [mixed(colour, paper, fading) for colour, fading in zip(colours, fadings, strict=True)]


def _plain(width: float, _paper: Colour, rng: Random) -> Brush:
    thinnest = rng.choice([1, 0.45])
    return lambda film, strand, colour: film.line(strand, max(0.8, width * rng.uniform(thinnest, 1)), colour)


def _cased(width: float, paper: Colour, rng: Random) -> Brush:
    """With a white or dark edge that sets it off from a scene."""
    casing = (255, 255, 255) if rng.random() < 0.6 else ink_on(paper, rng, plain=True)
    outer = width + rng.uniform(1.5, 4)
    return lambda film, strand, colour: draw_coats(film, strand, [(outer, casing), (width, colour)])


def _dashes(width: float, _paper: Colour, rng: Random) -> Brush:
    width *= rng.uniform(0.55, 1)
    dash = rng.choice([0, log_uniform(rng, 2, 18), log_uniform(rng, 2, 18)])
    space = width + rng.uniform(1.2, 3 + 1.3 * width)
    return lambda film, strand, colour: draw_dashes(film, strand, width, dash, space, colour)


def _assorted(width: float, paper: Colour, rng: Random) -> Brush:
    kinds = {_plain: 1, _dashes: 1}
    return lambda film, strand, colour: one_of(kinds, rng)(min(width, 6), paper, rng)(film, strand, colour)


def _nib(width: float, _paper: Colour, rng: Random) -> Brush:
    """Broad one way and fine the other, as a ribbon or a calligrapher's stroke is."""
    angle, fine = rng.uniform(0, np.pi), max(0.8, width * rng.uniform(0.2, 0.5))
    edge = np.array([np.cos(angle), np.sin(angle)]) * max(0.5, 0.6 * width - fine / 2)

    def brush(film: Film, strand: Points, colour: Colour) -> None:
        for shift in np.linspace(-edge, edge, int(3 * width / fine) + 2):
            film.line(strand[::2] + shift, fine, colour)

    return brush


def _rainbow(width: float, paper: Colour, rng: Random) -> Brush:
    def brush(film: Film, strand: Points, colour: Colour) -> None:
        other, period = ink_on(paper, rng, plain=False), rng.uniform(60, 250)
        for begin in range(0, len(strand) - 1, 8):
            film.line(strand[begin : begin + 9], width, mixed(colour, other, np.sin(begin / period) ** 2))

    return brush


def _vine(width: float, _paper: Colour, rng: Random) -> Brush:
    """With leaves, a kite's bows, knots or little lamps."""
    size, pitch = width / 2 + rng.uniform(2, 5), int(rng.integers(25, 110))
    leaf = oval((0, 0), (size * rng.uniform(0.4, 1), size), rng.choice([3, 4, 12]), np.pi / 2)
    offset, paired, own = rng.choice([0, size]), rng.random() < 0.4, rng.random() < 0.5

    def brush(film: Film, strand: Points, colour: Colour) -> None:
        film.line(strand, width, colour)
        frames = _frames(strand)
        for k in range(20 + int(rng.integers(pitch)), len(strand) - 20, pitch):
            paint = colour if own else any_colour(rng, (0.5, 1), (0.5, 1))
            for side in (-1, 1) if paired else (rng.choice([-1, 1]),):
                film.fill(strand[k] + (leaf + np.array([0, offset])) * (1, side) @ frames[k], paint)

    return brush


def _trail(width: float, _paper: Colour, rng: Random) -> Brush:
    """Footprints, or a row of arrowheads or squares."""
    size, corners = 0.5 * width + rng.uniform(0.5, 1.5), rng.choice([3, 4, 10, 10])
    step = oval((0, 0), (size * rng.uniform(1, 1.5), size * 0.8), corners, np.pi / 4 * (corners == 4))
    stride, straddle = round(size * rng.uniform(3, 4)), size * rng.uniform(0, 0.9) * (corners == 10)

    def brush(film: Film, strand: Points, colour: Colour) -> None:
        frames = _frames(strand)
        for count, k in enumerate(range((len(strand) - 1) % stride // 2, len(strand), stride)):
            film.fill(strand[k] + (step + np.array([0, straddle * (-1) ** count])) @ frames[k], colour)

    return brush


def _beads(width: float, paper: Colour, rng: Random) -> Brush:
    """Beads, a chain's links or the lays of a rope."""
    length, slant = width / 2 * rng.uniform(0.7, 1.5), rng.choice([0, 0, rng.uniform(-0.8, 0.8)])
    bead = oval((0, 0), (length, width / 2), 14) @ np.array([[1, 0], [slant, 1]])
    pitch, edge = max(3, round(length * rng.uniform(1.2, 2))), max(0.8, width * rng.uniform(0.06, 0.2))
    black, fill = ink_on(paper, rng, plain=True), one_of({"colour": 3, "paper": 1, "none": 1}, rng)

    def brush(film: Film, strand: Points, colour: Colour) -> None:
        for at, frame in zip(strand[::pitch], _frames(strand)[::pitch], strict=True):
            if fill != "none":
                film.fill(at + bead @ frame, colour if fill == "colour" else paper)
            film.line(at + bead @ frame, edge, black if fill == "colour" else colour)

    return brush


def _rails(width: float, paper: Colour, rng: Random) -> Brush:
    """Two lines, with sleepers or without."""
    edge, pitch = max(0.8, width * rng.uniform(0.06, 0.16)), max(4, round(width * rng.uniform(0.4, 1)))
    sleeper = np.array([(0, -0.5), (0, 0.5)]) * width * rng.uniform(1, 1.4)
    wood = ink_on(paper, rng, plain=False) if rng.random() < 0.85 else None

    def brush(film: Film, strand: Points, colour: Colour) -> None:
        frames = _frames(strand)
        for k in range(0, len(strand), pitch) if wood else ():
            film.line(strand[k] + sleeper @ frames[k], 1.5 * edge, wood)
        for side in (-0.5, 0.5):
            film.line(strand + frames[:, 1] * side * (width - edge), edge, colour)

    return brush


def _shaded(width: float, _paper: Colour, rng: Random) -> Brush:
    """Round, as a drawing program shades a pipe."""
    darkest, lightest = rng.uniform(0.2, 0.7), rng.uniform(0, 0.7)

    def brush(film: Film, strand: Points, colour: Colour) -> None:
        shades = [
            mixed(colour, 0, darkest),
            mixed(colour, 0, darkest / 2),
            colour,
            mixed(colour, 255, lightest),
        ]
        draw_coats(film, strand, list(zip(width * np.array([1, 0.8, 0.55, 0.25]), shades, strict=True)))

    return brush


def _patterned(width: float, paper: Colour, rng: Random) -> Brush:
    """An outlined hose, snake, rope or pipe: with stripes, chevrons, spots or flanges."""
    edge, black = max(0.7, width * rng.uniform(0.06, 0.18)), ink_on(paper, rng, plain=True)
    inner, slant = width - 2 * edge, rng.choice([0, rng.uniform(-0.5, 0.5)])
    patterns: dict[
        str, tuple[list[tuple[float, float]], float, float]
    ] = {  # each in widths: a shape, its pen and its pitch
        "stripes": ([(-slant, -0.3), (slant, 0.3)], rng.uniform(0.15, 0.35), rng.uniform(0.6, 1.6)),
        "ribs": ([(-slant, -0.45), (rng.uniform(0, 0.3), 0), (slant, 0.45)], 0.07, rng.uniform(0.3, 0.9)),
        "spots": ([(0, 0), (rng.uniform(0, 0.5), 0)], rng.uniform(0.2, 0.45), rng.uniform(0.9, 2)),
        "flanges": ([(0, -0.6), (0, 0.6)], rng.uniform(0.15, 0.35), rng.uniform(3, 9)),
    }
    kind = one_of(dict.fromkeys(patterns, 1), rng)
    shape, pen, pitch = patterns[kind]
    hollow, tint = rng.random() < 0.3, any_colour(rng, (0, 1), (0.5, 1))

    def brush(film: Film, strand: Points, colour: Colour) -> None:
        frames, paint = _frames(strand), black if hollow or kind in ("ribs", "flanges") else tint
        marks = [
            Mark(k, strand[k] + np.multiply(shape, width) @ frames[k], max(0.7, pen * inner), paint)
            for k in range(2, len(strand), max(3, round(pitch * width)))
        ]
        draw_coats(film, strand, [(width, black), (inner, paper if hollow else colour)], marks)

    return brush


def _frames(strand: Points) -> Points:
    """At each point, the unit vectors along the strand and across it."""
    ahead = headings(strand)
    return np.stack([ahead, ahead[:, ::-1] * (1, -1)], axis=1)
