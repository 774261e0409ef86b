"""What strings are tied to, drawn with lines that continue theirs: balloons, kites, wool, plugs and rods."""

import numpy as np

from mazelens.solver.geometry import Points

from .canvas import one_of, oval
from .tangles_layout import Tip
from .tangles_strokes import Colour, Film, Pen, Pixels, any_colour

Random = np.random.Generator
Toy = tuple[list[Points], list[Points]]
"""Outlines to fill, and lines. The string arrives along the x axis at 0, and the toy is about 1 long."""


def draw_toys(
    page: Pixels, tips: list[Tip], size: float, pen: Pen, inks: tuple[Colour, Colour], rng: Random
) -> None:
    """`inks` are those of the strands and of print."""
    film, toy = (
        Film(page.shape),
        one_of({_balloon: 3, _kite: 2, _wool: 2, _plug: 1, _rod: 1, _flower: 1}, rng),
    )
    ink, line_art = inks[int(rng.random() < 0.6)], rng.random() < 0.5
    line = pen.width if pen.width < 4 and rng.random() < 0.7 else rng.uniform(0.8, 2.5)
    for tip in tips:
        outlines, lines = toy(rng)
        frame = size * np.array([tip.outward, tip.sideways * rng.choice([-1, 1])])
        fill = (255, 255, 255) if line_art else any_colour(rng, (0.3, 1), (0.6, 1))
        for outline in outlines:
            film.fill(tip.at + outline @ frame, fill)
            film.line(tip.at + outline @ frame, min(line, size / 14), ink)
        for each in lines:
            film.line(tip.at + each @ frame, min(line, size / 14), ink)
    film.lay_over(page)


def _balloon(rng: Random) -> Toy:
    knot = np.array([(0.1, 0), (0, 0.06), (0, -0.06), (0.1, 0)])
    body = oval((0.55, 0), (0.47, rng.uniform(0.33, 0.45)), 40)
    return [knot, body][rng.integers(2) :], [oval((0.58, 0), 0.27, 40)[3:10], np.array([(0, 0), (0.08, 0)])]


def _kite(rng: Random) -> Toy:
    shoulder, span = rng.uniform(0.55, 0.75), rng.uniform(0.25, 0.42)
    corners = np.array([(0, 0), (shoulder, span), (1, 0), (shoulder, -span), (0, 0)])
    return [corners], [corners[[0, 2]], corners[[1, 3]]]


def _wool(rng: Random) -> Toy:
    """The thread leaves the ball at any angle, down to a tangent."""
    centre, turns = oval((0, 0), 0.42, 1, rng.uniform(0, 1.4))[0], []
    for angle in rng.uniform(0, np.pi, 2):
        frame = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
        turns += [
            centre + oval((0, 0), (0.42, bulge), 24)[:13] @ frame for bulge in np.linspace(-0.3, 0.3, 5)
        ]
    return [oval(centre, 0.42, 40)], turns[: rng.integers(5, 11)]


def _plug(rng: Random) -> Toy:
    neck, half = rng.uniform(0.05, 0.2), rng.uniform(0.15, 0.25)
    body = np.array(
        [(0, neck), (0.25, half), (0.55, half), (0.55, -half), (0.25, -half), (0, -neck), (0, neck)]
    )
    return [body], [np.array([(0.55, side), (0.8, side)]) for side in (-0.1, 0.1)]


def _rod(rng: Random) -> Toy:
    """A fishing rod or a stick, at an angle to its line."""
    grip = oval((0, 0), 1, 1, rng.uniform(0.7, 1.6))[0]
    across = grip[::-1] * (0.05, -0.05)
    return [np.array([(0, 0), grip + across, grip - across, (0, 0)]), oval(0.8 * grip + 2 * across, 0.1)], []


def _flower(rng: Random) -> Toy:
    petals = oval((0.44, 0), 0.28, int(rng.integers(5, 9)), np.pi)[1:]
    return [*(oval(at, 0.17) for at in petals), oval((0.44, 0), 0.16)], []
