"""The copy of a page's picture that a collection keeps, and where the page lies on paper."""

import io
import re
from contextlib import closing, suppress
from pathlib import Path

import cv2
import numpy as np
import pypdfium2 as pdfium
from PIL import ExifTags, Image

from mazelens.solver.errors import BadInput
from mazelens.vision.loading import Picture, is_pdf, load_picture
from mazelens.vision.loading.pdf import opened_pdf
from mazelens.vision.loading.raster import opened_image
from mazelens.vision.loading.signatures import head_of
from mazelens.vision.readings import Pixels

from ..drawing.encoding import LONGEST_JPEG_SIDE, Encoded, encode
from .records import PageGeometry

_SAMPLED_ROWS = 64
_FLAT = 0.7  # of the pixels equal their neighbour in a drawing, and far fewer in a scan or a photo
# APP0, APP2 and APP14 say how to decode; the other APPn and COM hold the camera's notes, such as its place.
_NOTES = {0xE1, *range(0xE3, 0xEE), 0xEF, 0xFE}
_START_OF_SCAN = 0xDA
_SEGMENT = re.compile(rb"\xff+(.)(..)", re.DOTALL)


def paper_of(path: Path, number: int, picture: Picture) -> PageGeometry:
    height, width = picture.pixels.shape[:2]
    is_photo = (picture.is_photo or not _is_flat(picture.pixels)) and max(width, height) <= LONGEST_JPEG_SIDE
    to_pdf = None
    with path.open("rb") as file:
        if is_pdf(head_of(file)):
            with opened_pdf(file) as document, closing(document[number - 1]) as page:
                placing = pdfium.PdfPosConv(page, (0, 0, width, height, 0))
                corner, right, bottom = np.array(
                    [placing.to_page(*at) for at in ((0, 0), (width, 0), (0, height))]
                )
                across, down = (right - corner) / width, (bottom - corner) / height
                to_pdf = (*across, *down, *(corner + (across + down) / 2))
    return PageGeometry(width=width, height=height, is_photo=is_photo, to_pdf=to_pdf)


def copy_of(path: Path, picture: Picture, paper: PageGeometry) -> Encoded:
    """The same pixels, without the camera's notes. Only a PDF's page, which is copied whole, may lose."""
    if paper.to_pdf and paper.is_photo:
        return Encoded("jpg", encode(picture.pixels.copy(), "jpg"))
    if picture.is_photo and (bare := _bare_jpeg(path)):
        with suppress(BadInput):
            if np.array_equal(load_picture(io.BytesIO(bare)).pixels, picture.pixels):
                return Encoded("jpg", bare)
    return Encoded("png", _smallest_png(picture.pixels))


def _is_flat(pixels: Pixels) -> bool:
    rows = pixels[:: max(1, len(pixels) // _SAMPLED_ROWS)]
    return bool((rows == np.roll(rows, 1, axis=1)).all(axis=2).mean() > _FLAT)


def _bare_jpeg(path: Path) -> bytes | None:
    """A JPEG's own compressed data, with nothing of its EXIF but which way is up."""
    data = path.read_bytes()
    if not data.startswith(b"\xff\xd8"):
        return None
    with opened_image(io.BytesIO(data)) as image:
        if image.mode == "CMYK":
            return None
        exif = Image.Exif()
        exif[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation, 1)
    note = exif.tobytes()
    parts, place = [b"\xff\xd8\xff\xe1", (len(note) + 2).to_bytes(2), note], 2
    while (segment := _SEGMENT.match(data, place)) and segment[1][0] != _START_OF_SCAN:
        place = segment.start(2) + int.from_bytes(segment[2])
        if segment[1][0] not in _NOTES and not data.startswith(b"MPF\0", segment.end()):
            parts.append(data[segment.start() : place])
    # A phone appends further pictures, each with notes of its own.
    return b"".join([*parts, *data[place:].partition(b"\xff\xd9")[:2]])


def _smallest_png(pixels: Pixels) -> bytes:
    grey = np.asarray(cv2.extractChannel(pixels, 0))
    if not all(np.array_equal(grey, cv2.extractChannel(pixels, channel)) for channel in (1, 2)):
        return encode(pixels.copy(), "png")
    two_tone = not cv2.countNonZero(cv2.inRange(grey, np.array(1), np.array(254)))
    return cv2.imencode(".png", grey, [cv2.IMWRITE_PNG_BILEVEL, 1] if two_tone else [])[1].tobytes()
