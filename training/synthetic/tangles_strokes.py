"""How the strands of a generated tangle are drawn: from hairlines to roads."""

import colorsys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import headings

Colour = tuple[int, int, int]
Pixels = NDArray[np.uint8]

STYLES = ("hairline", "bold", "dotted", "gaps", "tube", "cord", "road")
WIDTHS = {
    "hairline": (0.8, 2.6),
    "bold": (2.4, 10),
    "dotted": (1.6, 5.5),
    "gaps": (2, 7),
    "tube": (5.5, 19),
    "cord": (5, 17),
    "road": (11, 26),
}
"""Pixels, on a page about 640 pixels wide."""

_FRACTION_BITS = 3


@dataclass(frozen=True)
class Pen:
    style: str
    width: float
    gap: float
    """The blank on each side of a strand where another passes under it."""
    swell: float = 0
    """The share of its width that a plain stroke loses and regains along its way, as a brush's does."""

    @property
    def breadth(self) -> float:
        return self.width + self.gap


class Mark(NamedTuple):
    """A line of the pattern on a strand."""

    point: int
    """The strand's point that it lies at."""
    line: Points
    width: float
    colour: Colour


def choose_pen(style: str, scale: float, rng: np.random.Generator) -> Pen:
    width = float(np.exp(rng.uniform(*np.log(WIDTHS[style])))) * scale
    return Pen(style, width, rng.uniform(1.5 * scale, 3 * scale + 1.6 * width) if style == "gaps" else 0)


def any_colour(
    rng: np.random.Generator, saturation: tuple[float, float], value: tuple[float, float]
) -> Colour:
    red, green, blue = colorsys.hsv_to_rgb(rng.random(), rng.uniform(*saturation), rng.uniform(*value))
    return round(255 * red), round(255 * green), round(255 * blue)


def brightness(colour: Sequence[float]) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def ink_on(paper: Colour, rng: np.random.Generator, *, plain: bool) -> Colour:
    """A colour that shows on the paper: if plain, near black or near white."""
    if plain:
        return any_colour(rng, (0, 0.15), (0, 0.35) if brightness(paper) > 120 else (0.9, 1))
    while True:
        colour = any_colour(rng, (0.15, 1), (0.25, 1))
        if abs(brightness(colour) - brightness(paper)) > 50:
            return colour


class Film:
    """A clear sheet, drawn on at a finer scale than the page that it is then laid over."""

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.fine = 3 if max(shape) < 800 else 2
        self.pixels = np.zeros((shape[0] * self.fine, shape[1] * self.fine, 4), np.uint8)

    def line(self, points: Points, width: float, colour: Colour | None) -> None:
        """Draw a line with round ends. No colour erases."""
        thickness = max(1, round(width * self.fine - 0.7))
        paint = (*colour, 255) if colour else (0, 0, 0, 0)
        cv2.polylines(self.pixels, [self._fixed(points)], False, paint, thickness, shift=_FRACTION_BITS)

    def fill(self, points: Points, colour: Colour | None) -> None:
        paint = (*colour, 255) if colour else (0, 0, 0, 0)
        cv2.fillPoly(self.pixels, [self._fixed(points)], paint, shift=_FRACTION_BITS)

    def lay_over(self, page: Pixels, *, shadow: Points | None = None, opacity: float = 1) -> None:
        layer = cv2.resize(self.pixels, page.shape[1::-1], interpolation=cv2.INTER_AREA)
        layer = cv2.convertScaleAbs(layer, alpha=opacity)
        cover = cv2.cvtColor(layer[..., 3], cv2.COLOR_GRAY2RGB)
        if shadow is not None:
            shade = cv2.warpAffine(
                cv2.blur(cover, (3, 3)), np.column_stack([np.eye(2), shadow]), page.shape[1::-1]
            )
            page[:] = cv2.subtract(page, cv2.multiply(page, shade, scale=0.3 / 255))
        page[:] = cv2.add(
            cv2.multiply(page, cv2.bitwise_not(cover), scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB)
        )

    def _fixed(self, points: Points) -> NDArray[np.int32]:
        return (((points + 0.5) * self.fine - 0.5) * (1 << _FRACTION_BITS)).round().astype(np.int32)


def draw_strands(
    page: Pixels, strands: Sequence[Points], pen: Pen, paper: Colour, rng: np.random.Generator
) -> Colour:
    """Draw on the page in place, and return the colour of the last strand."""
    film = Film(page.shape)
    outlined = pen.style in ("tube", "cord", "road")
    several = pen.style != "tube" and rng.random() < 0.35
    colours = [
        ink_on(paper, rng, plain=not several and not outlined and rng.random() < 0.65) for _ in strands
    ]
    if pen.style == "tube" or (pen.style == "road" and rng.random() < 0.5):
        hollow = paper if rng.random() < 0.6 else (255, 255, 255)
        colours = [hollow if pen.style == "tube" else any_colour(rng, (0, 0.4), (0.3, 0.9))]
    if not several or len(colours) == 1:
        colours = colours[:1] * len(strands)
    if outlined:
        _draw_outlined(film, strands, pen, colours, paper, rng)
    elif pen.style == "dotted":
        dash, space = rng.choice([0, rng.uniform(1, 4)]) * pen.width, pen.width * rng.uniform(1.5, 2.4) + 1
        for strand, colour in zip(strands, colours, strict=True):
            draw_dashes(film, strand, pen.width, dash, space, colour)
    elif pen.swell:
        for strand, colour in zip(strands, colours, strict=True):
            period = rng.uniform(15, 70)
            for begin in range(0, len(strand) - 1, 8):
                width = pen.width * (1 - pen.swell * np.sin(begin / period) ** 2)
                film.line(strand[begin : begin + 9], width, colour)
    else:
        uneven = rng.random() < 0.15
        for strand, colour in zip(strands, colours, strict=True):
            width = pen.width * (rng.uniform(0.55, 1) if uneven and pen.width > 2 else 1)
            coats = [(width + 2 * pen.gap, None)] if pen.gap else []
            draw_coats(film, strand, [*coats, (width, colour)])
    film.lay_over(page, shadow=rng.normal(0, 0.8 + pen.width / 5, 2) if rng.random() < 0.12 else None)
    return colours[-1]


def draw_dashes(film: Film, strand: Points, width: float, dash: float, space: float, colour: Colour) -> None:
    begins = np.linspace(0, len(strand) - 1 - dash, max(2, round(len(strand) / (dash + space))))
    places = begins[:, None] + np.linspace(0, dash, 3)
    for points in np.dstack([np.interp(places, np.arange(len(strand)), axis) for axis in strand.T]):
        film.line(points, width, colour)


def draw_coats(
    film: Film, strand: Points, coats: Sequence[tuple[float, Colour | None]], marks: Sequence[Mark] = ()
) -> None:
    """Draw a stretch at a time, widest coat first, so that the strand passes over its own earlier part."""
    overlap = int(coats[0][0] / 2) + 2
    stretch = len(strand) if len(coats) == 1 else 4 * overlap + 12
    for begin in range(0, len(strand) - 1, stretch):
        for depth, (width, colour) in enumerate(coats):
            part = strand[max(0, begin - depth * overlap) : begin + stretch + 1]
            film.line(np.concatenate([part[::2], part[-1:]]), width, colour)
        for mark in marks:
            if begin - (len(coats) + 1) * overlap <= mark.point <= begin + stretch:
                film.line(mark.line, mark.width, mark.colour)


def _draw_outlined(
    film: Film,
    strands: Sequence[Points],
    pen: Pen,
    colours: Sequence[Colour],
    paper: Colour,
    rng: np.random.Generator,
) -> None:
    width = pen.width
    edge = float(np.clip(width * rng.uniform(0.07, 0.27), 0.7, 4.5))
    inner = width - 2 * edge
    black, shade = ink_on(paper, rng, plain=rng.random() < 0.85), rng.uniform(0.15, 0.65)
    tinted = pen.style != "tube" and rng.random() < 0.5
    finish = rng.choice(["plain", "shine", "twist"], p=[0.5, 0.25, 0.25]) if pen.style == "cord" else "plain"
    merged, cap = rng.random() < 0.15 and not pen.gap, rng.choice(["round", "flat", "open"])
    marking = (255, 255, 255) if pen.style == "road" and rng.random() < 0.75 else None
    slant, twist, dash = rng.uniform(-1, 1), rng.uniform(0.5, 1.4), width * rng.uniform(0.3, 0.9)
    borders = [mixed(colour, 0, 1 - shade) if tinted else black for colour in colours]
    if merged:
        for strand, border in zip(strands, borders, strict=True):
            film.line(strand[::2], width, border)
    for strand, colour, border in zip(strands, colours, borders, strict=True):
        coats: list[tuple[float, Colour | None]] = [(width + 2 * pen.gap, None)] if pen.gap else []
        coats += [(width, border)] * (not merged) + [(inner, colour)]
        draw_coats(film, strand, coats + [(inner / 2.5, mixed(colour, 255, 0.5))] * int(finish == "shine"))
        ahead = headings(strand)
        across = ahead[:, ::-1] * (1, -1)
        if finish == "twist":
            for k in range(0, len(strand), max(3, round(twist * width))):
                half = (across[k] + slant * ahead[k]) * inner / 2
                film.line(np.array([strand[k] - half, strand[k] + half]), edge * 0.7, border)
        if marking:
            draw_dashes(
                film, strand, width / 10, dash, dash * 0.8, black if brightness(colour) > 200 else marking
            )
        for k, sign in ((0, -1), (-1, 1)) if cap != "round" else ():
            side, out = across[k] * (width / 2 + 1), ahead[k] * sign * (width / 2 + 1)
            film.fill(strand[k] + np.array([side, side + out, out - side, -side]), None)
            if cap == "flat":
                film.line(strand[k] + np.outer([1, -1], across[k]) * (width - edge) / 2, edge, border)


def mixed(colour: Colour, other: Colour | int, share: float) -> Colour:
    red, green, blue = np.round(colour + share * np.subtract(other, colour)).astype(int).tolist()
    return red, green, blue
