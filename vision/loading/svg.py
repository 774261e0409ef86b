"""Rendering an SVG with resvg, which runs no scripts and is handed no links to other files."""

import io
import math
import re
import tempfile
from pathlib import Path
from typing import BinaryIO
from xml.etree import ElementTree

import cv2
import numpy as np
import resvg_py
from PIL import ImageFont

from mazelens.solver.errors import BadInput

from ..readings import Pixels
from .picture import Picture
from .raster import decode_page

LARGEST_SVG = 256 * 2**20  # bytes

_NAMESPACE = "http://www.w3.org/2000/svg"
_DPI = 96
_PIXELS_IN = {"": 1, "px": 1, "pt": _DPI / 72, "pc": 16, "in": _DPI, "cm": _DPI / 2.54, "mm": _DPI / 25.4}
_LENGTH = re.compile(rf"\s*([0-9]*\.?[0-9]+(?:e[-+]?[0-9])?)\s*({'|'.join(_PIXELS_IN)})\s*")
# Lengths of the longer side, in pixels.
_LEAST_SIDE, _TRIAL_SIDE, _LONGEST_SIDE = 480, 2000, 6000
_THINNEST_STROKE = 1.8  # pixels
_INK_CONTRAST = 48
_FONT = "Aileron"


def render_svg(file: BinaryIO) -> Picture:
    """The drawing at its stated size, or at the least multiple of that in which its strokes are clear."""
    root = _parse(file)
    had_links = _cut_links(root)
    trial = _render(root, _TRIAL_SIDE)
    stroke = _usual_stroke(trial)
    if stroke is None and had_links:
        raise BadInput("The SVG only links to a picture in another file, which is not opened: give that one.")
    needed = max(_LEAST_SIDE, _TRIAL_SIDE * _THINNEST_STROKE / (stroke or _TRIAL_SIDE))
    stated = _stated_side(root) or _TRIAL_SIDE
    side = min(_LONGEST_SIDE, round(stated * math.ceil(needed / stated)))
    pixels = trial if side == _TRIAL_SIDE else _render(root, side)
    return Picture(pixels, is_rendered=True)


def _parse(file: BinaryIO) -> ElementTree.Element:
    data = file.read(LARGEST_SVG + 1)
    if len(data) > LARGEST_SVG:
        raise BadInput(f"The SVG is larger than {LARGEST_SVG >> 20} MB: export it as a PNG.")
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        raise BadInput(f"The SVG is cut off or damaged ({error}): save it again.") from None
    if root.tag == "svg":  # as cut out of a web page
        root.set("xmlns", _NAMESPACE)
    return root


def _cut_links(root: ElementTree.Element) -> bool:
    """Remove every link that leaves the file, and say whether there was one."""
    links = [
        (element, name)
        for element in root.iter()
        for name, target in element.items()
        if _local(name) == "href" and not _is_inside(element, target)
    ]
    for element, name in links:
        del element.attrib[name]
    return bool(links)


def _is_inside(element: ElementTree.Element, target: str) -> bool:
    # resvg tries as a file's name whatever a picture's link holds that is no whole data URL.
    if _local(element.tag) in ("image", "feImage"):
        return bool(re.match(r"\s*data:[^,#]*,", target))
    return target.lstrip().startswith("#")


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def _stated_side(root: ElementTree.Element) -> float | None:
    box = re.split(r"[\s,]+", root.get("viewBox", "").strip())[2:]
    for size in ([root.get("width", ""), root.get("height", "")], box):
        lengths = [match for text in size if (match := _LENGTH.fullmatch(text))]
        if len(lengths) == 2:
            return max(float(length[1]) * _PIXELS_IN[length[2]] for length in lengths)
    return None


def _render(root: ElementTree.Element, side: int) -> Pixels:
    """Words are set in Pillow's own font, so that they look the same on a machine with no fonts."""
    words = "".join(text for element in root.findall(".//{*}text") for text in element.itertext())
    with tempfile.TemporaryDirectory() as folder:
        font = Path(folder, "font.ttf")
        font.write_bytes(getattr(ImageFont.load_default(), "font_bytes", b""))
        try:
            png = resvg_py.svg_to_bytes(
                ElementTree.tostring(root, "unicode"),
                width=side,
                height=side,
                dpi=_DPI,
                resources_dir=folder,
                skip_system_fonts=words.isascii(),
                font_files=[str(font)],
                font_family=_FONT,
                serif_family=_FONT,
                sans_serif_family=_FONT,
                cursive_family=_FONT,
                fantasy_family=_FONT,
                monospace_family=_FONT,
            )
        except (ValueError, RecursionError) as error:
            raise BadInput(f"The SVG cannot be drawn ({error}): export it as a PNG.") from None
    return decode_page(io.BytesIO(png), 1).pixels


def _usual_stroke(pixels: Pixels) -> float | None:
    """The width of the thinner marks or gaps that a row crosses, in pixels. None for a blank picture."""
    rows = np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY))[::4].astype(np.int16).ravel()
    contrast = abs(rows - np.bincount(rows).argmax())
    if not contrast.any():
        return None
    inked = contrast > min(_INK_CONTRAST, contrast.max() // 2)
    edges = np.flatnonzero(np.diff(inked, prepend=False, append=False))
    # Ink is summed, since a line narrower than a pixel comes out paler and no thinner.
    widths = np.add.reduceat(contrast * inked, edges[::2]) / np.percentile(contrast[inked], 90)
    gaps = np.diff(edges)[1::2]
    return float(min(np.median(widths), np.median(gaps) / 3 if len(gaps) else np.inf))
