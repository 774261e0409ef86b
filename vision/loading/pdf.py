"""Rendering a page of a PDF, finely enough for its thinnest lines and its scans."""

import ctypes
import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from typing import BinaryIO

import numpy as np
import pikepdf
import pypdfium2 as pdfium

from mazelens.solver.errors import BadInput

from .picture import Picture, require_page

# Scales are pixels for each point, of which an inch has 72.
_USUAL_SCALE = 200 / 72
_FINEST_SCALE = 600 / 72
_USUAL_PIXELS = 12_000_000  # a poster gets no more than this unless its lines need it
_MOST_PIXELS = 100_000_000
_THINNEST_LINE = 1.2  # pixels
_LEAST_SCAN_SHARE = 0.05  # of the page; smaller pictures are logos
_FEWEST_WALLS = 20  # fewer segments than this are rules and frames
_SHORTFALL = 0.4  # pixels: sizes are rounded up, and one pixel too many would blur a whole scan
_OBJECTS_SAMPLED = 1500

_ONE_THREAD = threading.RLock()  # PDFium is not thread-safe


@contextmanager
def opened_pdf(file: BinaryIO) -> Iterator[pdfium.PdfDocument]:
    """The document, which no other thread may touch PDFium beside."""
    with _ONE_THREAD:
        try:
            with closing(pdfium.PdfDocument(file)) as document:
                document.init_forms()  # or form fields are not drawn
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
                raise BadInput("The PDF is encrypted: save a copy without its password.") from None
            raise BadInput("The PDF is cut off or damaged: copy or save it again.") from error


def render_page(file: BinaryIO, number: int) -> Picture:
    unit = _user_unit(file, number)
    with opened_pdf(file) as document:
        require_page(number, len(document))
        with closing(document[number - 1]) as page:
            scale = _scale(page, unit)
            with closing(page.render(scale, rev_byteorder=True)) as bitmap:
                pixels = np.array(bitmap.to_numpy()[..., :3])
        return Picture(pixels, page_count=len(document), is_rendered=True)


def _user_unit(file: BinaryIO, number: int) -> float:
    """Points for each unit of a page. PDFium takes it for 1, and is left to say what is wrong with a file."""
    try:
        with pikepdf.open(file, inherit_page_attributes=False) as document:
            unit = float(document.pages[number - 1].obj.get("/UserUnit", 1))
    except (pikepdf.PdfError, pikepdf.PasswordError, IndexError, TypeError, ValueError):
        return 1
    return unit if unit > 0 else 1


def _scale(page: pdfium.PdfPage, unit: float) -> float:
    """Pixels for each unit of the page."""
    area = math.prod(page.get_size())
    scale = min(_USUAL_SCALE * unit, math.sqrt(_USUAL_PIXELS / area))
    lines: list[tuple[float, int]] = []
    for item in islice(page.get_objects(), _OBJECTS_SAMPLED):
        if item.type == pdfium.raw.FPDF_PAGEOBJ_IMAGE:
            scale = max(scale, _scan_scale(item, area))
        elif item.type == pdfium.raw.FPDF_PAGEOBJ_PATH:
            lines.append((_line_width(item), pdfium.raw.FPDFPath_CountSegments(item)))
    segments = 0
    for width, count in sorted(line for line in lines if line[0] > 0):
        segments += count
        if segments >= _FEWEST_WALLS:
            scale = max(scale, _THINNEST_LINE / width)
            break
    return min(scale, _FINEST_SCALE * unit, math.sqrt(_MOST_PIXELS / area)) - _SHORTFALL / math.sqrt(area)


def _magnification(item: pdfium.PdfObject | None) -> float:
    """Points on the page for each unit of an object, through the forms that contain it."""
    if item is None:
        return 1.0
    matrix = item.get_matrix()
    return math.sqrt(abs(matrix.a * matrix.d - matrix.b * matrix.c)) * _magnification(item.container)


def _scan_scale(image: pdfium.PdfImage, page_area: float) -> float:
    side = _magnification(image)  # a picture fills the unit square
    return math.sqrt(math.prod(image.get_px_size())) / side if side**2 > _LEAST_SCAN_SHARE * page_area else 0


def _line_width(path: pdfium.PdfObject) -> float:
    """The width of a stroke in points, or the narrow side of a filled shape."""
    filled, stroked, width = ctypes.c_int(), ctypes.c_int(), ctypes.c_float()
    pdfium.raw.FPDFPath_GetDrawMode(path, filled, stroked)
    if stroked.value:
        pdfium.raw.FPDFPageObj_GetStrokeWidth(path, width)
        return width.value * _magnification(path)
    left, bottom, right, top = path.get_bounds()
    return float(min(right - left, top - bottom)) * _magnification(path.container)
