"""The plain shapes that every drawing is made of.

Places are (x, y) in picture pixels, with whole numbers at pixel centres. Later shapes cover earlier ones.
"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.geometry import Points
from mazelens.solver.walls.plan import Mask
from mazelens.vision.readings import Pixels

Colour = tuple[int, int, int]
Place = tuple[float, float]

PAPER: Colour = (255, 255, 255)
INK: Colour = (20, 20, 24)
ROUTE: Colour = (230, 20, 90)
START: Colour = (0, 160, 70)
GOAL: Colour = (20, 90, 230)
DOUBT: Colour = (255, 140, 0)
REACHED: Colour = (0, 190, 120)
ADDED_WALL: Colour = (120, 40, 200)

HALO_REACH = 0.12  # of the font's size, beyond each letter

_SMALLEST_CAPTION = 14  # pixels
_CAPTION_SIZES_ACROSS = 36
_LETTER_WIDTH = 0.56  # of the font's size, with a margin


@dataclass(frozen=True, eq=False)
class Line:
    """A line through (n, 2) points, with round ends and corners. `dash` is the length of a dash."""

    points: Points
    colour: Colour
    width: float
    dash: float = 0.0
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Area:
    """The inside of closed outlines, each (n, 2) points. An outline within another is a hole."""

    outlines: Sequence[Points]
    colour: Colour
    opacity: float = 1.0


@dataclass(frozen=True)
class Disc:
    centre: Place
    radius: float
    colour: Colour
    opacity: float = 1.0


@dataclass(frozen=True)
class Ring:
    centre: Place
    radius: float
    colour: Colour
    width: float


@dataclass(frozen=True)
class Text:
    """One centred line in a sans-serif font of `size` pixels, with an optional edge to set it off.

    The built-in font has only ASCII, so draw arrows as shapes.
    """

    centre: Place
    text: str
    size: float
    colour: Colour
    halo: Colour | None = None


@dataclass(frozen=True, eq=False)
class Shade:
    """A tint over a mask. Its first pixel is centred on `origin`, and each is `scale` pixels wide."""

    mask: Mask
    origin: Place
    scale: float
    colour: Colour
    opacity: float


@dataclass(frozen=True, eq=False)
class Patch:
    """A small picture, centred and scaled to a width."""

    centre: Place
    pixels: Pixels
    width: float

    @property
    def height(self) -> float:
        return float(self.width * self.pixels.shape[0] / self.pixels.shape[1])


Shape = Line | Area | Disc | Ring | Text | Shade | Patch


@dataclass(frozen=True, eq=False)
class Drawing:
    """Shapes on white paper, or on a picture that lies in the top left corner."""

    width: int
    height: int
    shapes: Sequence[Shape]
    picture: Pixels | None = None


def with_caption(drawing: Drawing, words: str) -> Drawing:
    """The drawing with words beneath it, in as many lines as they need."""
    size = max(_SMALLEST_CAPTION, min(drawing.width, 4 * drawing.height) / _CAPTION_SIZES_ACROSS)
    lines = textwrap.wrap(words, max(1, int(drawing.width / (_LETTER_WIDTH * size))))
    leading = 1.4 * size
    texts = [
        Text((drawing.width / 2, drawing.height + n * leading), line, size, INK)
        for n, line in enumerate(lines)
    ]
    room = round((len(lines) + 0.5) * leading) if lines else 0
    return replace(drawing, height=drawing.height + room, shapes=[*drawing.shapes, *texts])


def arrowhead(tip: ArrayLike, direction: ArrayLike, length: float, colour: Colour) -> Area:
    """A triangle that points along (dx, dy) and ends at `tip`."""
    point, along = np.asarray(tip, np.float64), np.asarray(direction, np.float64)
    along = along * length / np.hypot(*along)
    across = np.array([-along[1], along[0]]) / 2
    return Area([np.array([point, point - along + across, point - along - across])], colour)


def lowered(shape: Shape, drop: float) -> Shape:
    """The same shape further down the sheet."""
    match shape:
        case Line():
            return replace(shape, points=np.add(shape.points, (0, drop)))
        case Area():
            return replace(shape, outlines=[np.add(outline, (0, drop)) for outline in shape.outlines])
        case Shade():
            return replace(shape, origin=(shape.origin[0], shape.origin[1] + drop))
        case _:
            return replace(shape, centre=(shape.centre[0], shape.centre[1] + drop))
