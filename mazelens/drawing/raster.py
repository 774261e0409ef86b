"""Rendering shapes to pixels."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazelens.solver.geometry import Points, length_of, stretch
from mazelens.vision.readings import Pixels

from .shapes import HALO_REACH, PAPER, Area, Colour, Disc, Drawing, Line, Patch, Ring, Shade, Shape, Text

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont, ImageFont

_FRACTION_BITS = 4
_BAND_ROWS = 512  # a large area is tinted a band at a time, to keep memory low

_Stroke = Callable[[Pixels, Points], object]
"""Draws on a part of the canvas whose first pixel lies at the given (x, y)."""


def render(drawing: Drawing) -> Pixels:
    """A new picture with the drawing's shapes on it."""
    picture = drawing.picture
    if picture is not None and picture.shape[:2] == (drawing.height, drawing.width):
        canvas = picture.copy()
    else:
        canvas = np.full((drawing.height, drawing.width, 3), PAPER, np.uint8)
        if picture is not None:
            canvas[: picture.shape[0], : picture.shape[1]] = picture
    paint(canvas, drawing.shapes)
    return canvas


def paint(canvas: Pixels, shapes: Iterable[Shape]) -> None:
    """Draw shapes on a picture, in place."""
    for shape in shapes:
        match shape:
            case Line():
                _line(canvas, shape)
            case Area():
                _area(canvas, shape)
            case Disc(centre, radius, colour, opacity):
                _circle(canvas, centre, radius, colour, cv2.FILLED, opacity)
            case Ring(centre, radius, colour, width):
                _circle(canvas, centre, radius, colour, max(1, round(width)), 1.0)
            case Text():
                _text(canvas, shape)
            case Shade():
                _shade(canvas, shape)
            case Patch():
                _patch(canvas, shape)


def scaled(pixels: Pixels, side: int) -> Pixels:
    """A copy whose longer side is this."""
    zoom = side / max(pixels.shape[:2])
    size = [max(1, round(length * zoom)) for length in pixels.shape[1::-1]]
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(pixels, size, interpolation=method), np.uint8)


def _fixed(values: ArrayLike) -> NDArray[np.int32]:
    return np.asarray(np.rint(np.asarray(values) * (1 << _FRACTION_BITS)), np.int32)


def _window(canvas: Pixels, low: Points, high: Points) -> tuple[Pixels, Points]:
    """The view of the canvas between two (x, y) corners, and the place of its first pixel."""
    left, top = (max(0, math.floor(value)) for value in low)
    right, bottom = (max(0, math.ceil(value) + 1) for value in high)
    return canvas[top:bottom, left:right], np.array([left, top], np.float64)


def _blend(canvas: Pixels, points: Points, margin: float, opacity: float, stroke: _Stroke) -> None:
    view, corner = _window(canvas, points.min(axis=0) - margin - 1, points.max(axis=0) + margin + 1)
    if view.size == 0:
        return
    if opacity >= 1:
        stroke(view, corner)
        return
    covered = view.copy()
    stroke(covered, corner)
    cv2.addWeighted(covered, opacity, view, 1 - opacity, 0, dst=view)


def _line(canvas: Pixels, line: Line) -> None:
    pieces = [line.points]
    if line.dash:
        length = length_of(line.points)
        starts = np.arange(0, length, 2 * line.dash)
        pieces = [stretch(line.points, begin, min(length, begin + line.dash)) for begin in starts]
    # Smoothing spreads a line by a pixel, which would hide the walls of a maze of one pixel a cell.
    style = cv2.LINE_AA if line.width > 1 else cv2.LINE_8
    thickness = max(1, round(line.width - 0.5))

    def stroke(view: Pixels, corner: Points) -> None:
        shifted = [_fixed(piece - corner) for piece in pieces]
        cv2.polylines(view, shifted, False, line.colour, thickness, style, _FRACTION_BITS)

    _blend(canvas, line.points, line.width, line.opacity, stroke)


def _area(canvas: Pixels, area: Area) -> None:
    def stroke(view: Pixels, corner: Points) -> None:
        shifted = [_fixed(outline - corner) for outline in area.outlines]
        cv2.fillPoly(view, shifted, area.colour, cv2.LINE_AA, _FRACTION_BITS)

    if area.outlines:
        _blend(canvas, np.concatenate(area.outlines), 0, area.opacity, stroke)


def _circle(
    canvas: Pixels, centre: ArrayLike, radius: float, colour: Colour, thickness: int, opacity: float
) -> None:
    middle = np.asarray(centre, np.float64)

    def stroke(view: Pixels, corner: Points) -> None:
        place = _fixed(middle - corner).tolist()
        cv2.circle(view, place, int(_fixed(radius)), colour, thickness, cv2.LINE_AA, _FRACTION_BITS)

    _blend(canvas, middle[None], radius + abs(thickness), opacity, stroke)


@lru_cache(maxsize=32)
def _font(size: int) -> "FreeTypeFont | ImageFont":
    from PIL import ImageFont

    return ImageFont.load_default(size)


def _text(canvas: Pixels, text: Text) -> None:
    from PIL import Image, ImageDraw

    font = _font(max(1, round(text.size)))
    centre = np.array(text.centre, np.float64)
    reach = np.array([font.getlength(text.text) / 2 + text.size, text.size])
    view, corner = _window(canvas, centre - reach, centre + reach)
    if view.size == 0:
        return
    image = Image.fromarray(view)
    halo = max(1, round(HALO_REACH * text.size)) if text.halo else 0
    x, y = centre - corner + 0.5
    ImageDraw.Draw(image).text(
        (x, y), text.text, text.colour, font, anchor="mm", stroke_width=halo, stroke_fill=text.halo
    )
    view[:] = np.asarray(image)


def _shade(canvas: Pixels, shade: Shade) -> None:
    origin = np.array(shade.origin, np.float64)
    far = origin + np.array(shade.mask.shape[::-1]) * shade.scale
    view, corner = _window(canvas, origin - shade.scale, far)
    if view.size == 0:
        return
    mask = shade.mask.astype(np.uint8)
    tint = np.column_stack([np.eye(3) * (1 - shade.opacity), np.array(shade.colour) * shade.opacity])
    for top in range(0, len(view), _BAND_ROWS):
        band = view[top : top + _BAND_ROWS]
        x, y = origin - corner - (0, top)
        placing = np.array([[shade.scale, 0, x], [0, shade.scale, y]])
        covered = cv2.warpAffine(mask, placing, band.shape[1::-1], flags=cv2.INTER_NEAREST)
        cv2.copyTo(cv2.transform(band, tint), covered, band)


def _patch(canvas: Pixels, patch: Patch) -> None:
    size = max(1, round(patch.width)), max(1, round(patch.height))
    scaled = cv2.resize(patch.pixels, size, interpolation=cv2.INTER_AREA)
    x, y = np.rint(np.array(patch.centre) - (np.array(size) - 1) / 2)
    placing = np.array([[1.0, 0, x], [0, 1, y]])
    cv2.warpAffine(scaled, placing, canvas.shape[1::-1], canvas, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)
