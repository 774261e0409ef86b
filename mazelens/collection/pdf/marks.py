"""Shapes as the operators of a PDF content stream, in picture pixels."""

import zlib
from collections.abc import Iterable

import numpy as np
from pikepdf import Dictionary, Name

from mazelens.solver.geometry import Points

from ...drawing.shapes import HALO_REACH, Area, Colour, Disc, Line, Patch, Place, Ring, Shade, Shape, Text

_OPACITIES = 20

_ARC = 0.5523  # how far a quarter circle's control points lie along its tangents
_BASELINE = 0.35  # of the font's size, as are the letters' widths
_LETTER_WIDTHS = ((" ,.:;!fijlt", 0.26), ("-r()*", 0.34), ("cksvxyz", 0.5), ("mwMW@", 0.83))


def resources() -> Dictionary:
    """All that the operators refer to."""
    font = Dictionary(
        Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding
    )
    opacities = {f"/A{n}": Dictionary(CA=n / _OPACITIES, ca=n / _OPACITIES) for n in range(_OPACITIES)}
    return Dictionary(Font=Dictionary(F=font), ExtGState=Dictionary(opacities))


def operators(shapes: Iterable[Shape]) -> bytes:
    return "".join(f"q 1 J 1 j {_shape(shape)} Q\n" for shape in shapes).encode()


def _shape(shape: Shape) -> str:
    match shape:
        case Line(points, colour, width, dash, opacity):
            dashes = f"[{dash:.2f}] 0 d " if dash else ""
            return f"{_paint(colour, opacity)} {width:.2f} w {dashes}{_path(points)} S"
        case Area(outlines, colour, opacity):
            paths = " ".join(f"{_path(outline)} h" for outline in outlines)
            return f"{_paint(colour, opacity)} {paths} f*" if paths else ""
        case Disc(centre, radius, colour, opacity):
            return f"{_paint(colour, opacity)} {_circle(centre, radius)} f"
        case Ring(centre, radius, colour, width):
            return f"{_paint(colour)} {width:.2f} w {_circle(centre, radius)} s"
        case Text():
            return _text(shape)
        case Shade(mask, (x, y), scale, colour, opacity):
            placing = _box(x - scale / 2, y - scale / 2, mask.shape[1] * scale, mask.shape[0] * scale)
            image = _image("/IM true /D [1 0]", mask.shape, np.packbits(mask, axis=1).tobytes())
            return f"{_paint(colour, opacity)} {placing} {image}"
        case Patch((x, y), pixels, width):
            placing = _box(x - width / 2, y - shape.height / 2, width, shape.height)
            return f"{placing} {_image('/CS /RGB /BPC 8', pixels.shape, pixels.tobytes())}"


def _paint(colour: Colour, opacity: float = 1.0) -> str:
    rgb, level = " ".join(f"{part / 255:.3f}" for part in colour), round(opacity * _OPACITIES)
    return f"{rgb} rg {rgb} RG" + (f" /A{level} gs" if level < _OPACITIES else "")


def _path(points: Points) -> str:
    return "\n".join(f"{x:.2f} {y:.2f} {'l' if n else 'm'}" for n, (x, y) in enumerate(points.tolist()))


def _circle(centre: Place, radius: float) -> str:
    quarter = np.array([1 + _ARC * 1j, _ARC + 1j, 1j]) * radius
    curves = (quarter * 1j**turn + complex(*centre) for turn in range(4))
    arcs = (" ".join(f"{point.real:.2f} {point.imag:.2f}" for point in curve) + " c" for curve in curves)
    return f"{centre[0] + radius:.2f} {centre[1]:.2f} m " + " ".join(arcs)


def _letter_width(letter: str) -> float:
    usual = 0.7 if letter.isupper() else 0.556
    return next((share for group, share in _LETTER_WIDTHS if letter in group), usual)


def _text(text: Text) -> str:
    width = sum(map(_letter_width, text.text))
    x, y = text.centre[0] - width * text.size / 2, text.centre[1] + _BASELINE * text.size
    letters = text.text.encode("cp1252", "replace").hex()
    show = f"BT /F {text.size:.2f} Tf 1 0 0 -1 {x:.2f} {y:.2f} Tm <{letters}> Tj ET"
    halo = f"q {_paint(text.halo)} {2 * HALO_REACH * text.size:.2f} w 1 Tr {show} Q " if text.halo else ""
    return f"{halo}{_paint(text.colour)} {show}"


def _box(left: float, top: float, width: float, height: float) -> str:
    return f"{width:.4f} 0 0 {-height:.4f} {left:.4f} {top + height:.4f} cm"


def _image(entries: str, shape: tuple[int, ...], samples: bytes) -> str:
    """In hexadecimal, so that no byte of it can be taken for its end."""
    return f"BI /W {shape[1]} /H {shape[0]} {entries} /F [/AHx /Fl] ID {zlib.compress(samples).hex()}>\nEI"
