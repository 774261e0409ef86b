"""Rendering shapes to SVG."""

import base64
import re
from html import escape

import numpy as np

from mazelens.solver.geometry import Points

from .encoding import encode, encode_with_alpha
from .shapes import HALO_REACH, Area, Colour, Disc, Drawing, Line, Patch, Ring, Shade, Shape, Text

_FORBIDDEN_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def to_svg(drawing: Drawing, picture_format: str = "png") -> str:
    """A whole SVG document. A picture beneath the shapes is embedded as "png" or "jpg"."""
    width, height = drawing.width, drawing.height
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="-0.5 -0.5 {width} {height}" stroke-linecap="round" stroke-linejoin="round"'
        ' font-family="Helvetica, Arial, sans-serif" text-anchor="middle">',
        f'<rect x="-0.5" y="-0.5" width="{width}" height="{height}" fill="#fff"/>',
    ]
    if drawing.picture is not None:
        rows, columns = drawing.picture.shape[:2]
        data = encode(drawing.picture.copy(), picture_format)
        parts.append(_image(data, picture_format, -0.5, -0.5, columns, rows))
    parts += map(element, drawing.shapes)
    return "\n".join([*parts, "</svg>\n"])


def element(shape: Shape) -> str:
    """One shape as an SVG element, in picture pixels."""
    match shape:
        case Line(points, colour, width, dash, opacity):
            dashes = f' stroke-dasharray="{dash:.2f}"' if dash else ""
            return f'<path d="{_path(points)}" {_stroke(colour, width)}{dashes}{_opacity(opacity)}/>'
        case Area(outlines, colour, opacity):
            path = "".join(f"{_path(outline)}Z" for outline in outlines)
            return f'<path d="{path}" fill="{_hex(colour)}" fill-rule="evenodd"{_opacity(opacity)}/>'
        case Disc((x, y), radius, colour, opacity):
            return f'{_circle(x, y, radius)} fill="{_hex(colour)}"{_opacity(opacity)}/>'
        case Ring((x, y), radius, colour, width):
            return f"{_circle(x, y, radius)} {_stroke(colour, width)}/>"
        case Text():
            return _text(shape)
        case Shade():
            return _shade(shape)
        case Patch((x, y), pixels, width):
            left, top = x - width / 2, y - shape.height / 2
            return _image(encode(pixels.copy(), "png"), "png", left, top, width, shape.height)


def _hex(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


def _opacity(opacity: float) -> str:
    return f' opacity="{opacity:g}"' if opacity < 1 else ""


def _stroke(colour: Colour, width: float) -> str:
    return f'fill="none" stroke="{_hex(colour)}" stroke-width="{width:.2f}"'


def _circle(x: float, y: float, radius: float) -> str:
    return f'<circle cx="{x:.2f}" cy="{y:.2f}" r="{radius:.2f}"'


def _path(points: Points) -> str:
    return "M" + " ".join(f"{x:.7g},{y:.7g}" for x, y in points.round(2).tolist())


def _text(text: Text) -> str:
    x, y = text.centre
    halo = ""
    if text.halo:
        width = 2 * HALO_REACH * text.size
        halo = f' stroke="{_hex(text.halo)}" stroke-width="{width:.2f}" paint-order="stroke"'
    return (
        f'<text x="{x:.2f}" y="{y:.2f}" dy="0.35em" font-size="{text.size:.2f}"'
        f' fill="{_hex(text.colour)}"{halo}>{escape(_FORBIDDEN_IN_XML.sub("", text.text))}</text>'
    )


def _shade(shade: Shade) -> str:
    rows, columns = shade.mask.shape
    data = encode_with_alpha(shade.colour, shade.mask * np.uint8(255 * shade.opacity))
    left, top = (value - shade.scale / 2 for value in shade.origin)
    return _image(data, "png", left, top, columns * shade.scale, rows * shade.scale)


def _image(data: bytes, picture_format: str, left: float, top: float, width: float, height: float) -> str:
    media_type = "image/jpeg" if picture_format == "jpg" else "image/png"
    return (
        f'<image x="{left:.2f}" y="{top:.2f}" width="{width:.2f}" height="{height:.2f}"'
        f' href="data:{media_type};base64,{base64.b64encode(data).decode()}"/>'
    )
