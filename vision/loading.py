"""From a picture file of any usual kind, a Pillow image or an array to upright RGB pixels."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, BinaryIO

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps, UnidentifiedImageError

from mazelens.solver.errors import BadInput

from .readings import Pixels

MOST_PIXELS = 256_000_000

# Pillow is told the formats, because some of its others start programs.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
_JPEG_FORMATS = ("JPEG", "MPO")
_CAMERA_FORMATS = (*_JPEG_FORMATS, "HEIF", "AVIF")
_PDF_HEADER_REACH = 1024
_PALE = 200  # ink with no channel darker than this would not show on white
_FEWEST_DARK = 0.002  # of the opaque pixels


@dataclass(frozen=True, eq=False)
class Picture:
    """One page of a file, upright and at full size."""

    pixels: Pixels
    is_photo: bool = False
    """Whether it came in a camera's format, so that JPEG suits its overlay."""
    page_count: int = 1


def is_pdf(head: bytes) -> bool:
    return b"%PDF-" in head[:_PDF_HEADER_REACH] and not head.startswith((b"\xff\xd8", b"\x89PNG", b"PK"))


def load_picture(file: BinaryIO, page: int = 1) -> Picture:
    """Decode one page of a file, whose content tells its format."""
    if is_pdf(_head(file)):
        from .loading_pdf import render_page

        pixels, count = render_page(file, page)
        return Picture(pixels, page_count=count)
    with _opened(file) as image:
        count = _page_count(image)
        require_page(page, count)
        if page > 1:
            image.seek(page - 1)
        _require_size(image.width, image.height)
        pixels = (
            _decode_plain_jpeg(file)
            if image.format in _JPEG_FORMATS and image.mode != "CMYK"
            else _decode(image)
        )
        return Picture(pixels, image.format in _CAMERA_FORMATS, count)


def count_pages(file: BinaryIO) -> int:
    """How many pages a picture file has, without decoding any."""
    if is_pdf(_head(file)):
        from .loading_pdf import opened_pdf

        with opened_pdf(file) as document:
            return len(document)
    with _opened(file) as image:
        return _page_count(image)


def picture_from_image(image: Image.Image) -> Picture:
    _require_size(image.width, image.height)
    with _decoding():
        return Picture(_decode(image.copy()), image.format in _CAMERA_FORMATS)


def picture_from_array(array: NDArray[Any]) -> Picture:
    """Take grey, RGB or RGBA values: booleans, whole numbers of 8 or 16 bits, or fractions up to 1."""
    channels = array.shape[2] if array.ndim == 3 else 1
    if (
        array.ndim not in (2, 3)
        or channels not in (1, 3, 4)
        or not array.size
        or array.dtype.kind not in "buif"
    ):
        raise BadInput(
            f"An array of shape {array.shape} is no picture: give rows of grey, RGB or RGBA numbers."
        )
    _require_size(array.shape[1], array.shape[0])
    return Picture(_to_rgb(_to_eight_bits(array)))


def require_page(page: int, count: int) -> None:
    if not 1 <= page <= count:
        choice = f"from 1 to {count}" if count > 1 else "1, the only page"
        raise BadInput(f"There is no page {page}: give --pages {choice}.")


def _head(file: BinaryIO) -> bytes:
    file.seek(0)
    head = file.read(_PDF_HEADER_REACH)
    file.seek(0)
    return head


@contextmanager
def _decoding() -> Iterator[None]:
    try:
        yield
    except (BadInput, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise _too_large() from None
    except UnidentifiedImageError:
        raise BadInput(
            "This file is damaged or of a kind that mazelens does not read: give a JPEG, PNG, HEIC, WebP,"
            " AVIF, GIF, BMP, TIFF or PDF, a workbook, UTF-8 text or a .maze.json."
        ) from None
    except Exception as error:  # on a damaged file, Pillow's decoders raise errors of many classes
        raise _damaged() from error


@contextmanager
def _opened(file: BinaryIO) -> Iterator[Image.Image]:
    formats: tuple[str, ...] = _FORMATS
    if _head(file)[4:8] == b"ftyp":
        from pillow_heif import register_heif_opener

        register_heif_opener()
        formats = ("AVIF", "HEIF")
    # Pillow's own limit lies below the photos of some phones.
    if Image.MAX_IMAGE_PIXELS is not None:
        Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MOST_PIXELS)
    with _decoding(), Image.open(file, formats=formats) as image:
        yield image


def _page_count(image: Image.Image) -> int:
    """The further frames of other formats are animation, depth or previews."""
    return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def _require_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise _too_large()


def _too_large() -> BadInput:
    return BadInput(
        f"The picture has more than {MOST_PIXELS // 10**6} million pixels: scale it down or crop it."
    )


def _damaged() -> BadInput:
    return BadInput("The picture is cut off or damaged: copy or save it again.")


def _decode_plain_jpeg(file: BinaryIO) -> Pixels:
    """OpenCV needs a third of Pillow's memory. From a buffer, unlike a path, it refuses a cut-off file."""
    file.seek(0)
    pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR_RGB)
    if pixels is None:
        raise _damaged()
    return np.asarray(pixels, np.uint8)


def _decode(image: Image.Image) -> Pixels:
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        return _to_rgb(_to_eight_bits(np.asarray(image)))
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in ("1", "L") else "RGB"
    if image.mode == "P" and mode == "RGB":
        palette = np.zeros((256, 3), np.uint8)
        colours = np.array(image.getpalette() or [], np.uint8).reshape(-1, 3)
        palette[: len(colours)] = colours
        return np.asarray(cv2.applyColorMap(np.asarray(image), palette[:, None]), np.uint8)
    return _to_rgb(np.asarray(image if image.mode == mode else image.convert(mode)))


def _to_eight_bits(values: NDArray[Any]) -> Pixels:
    if values.dtype == np.uint8:
        return values
    # Scanners fill anything from 10 to 16 bits, so the brightest value tells the range.
    brightest = float(np.nanmax(values))
    white = 1 if brightest <= 1 else 255 if brightest <= 255 else brightest
    scaled = np.nan_to_num(values.astype(np.float32), copy=False)
    scaled *= 255 / white
    return scaled.clip(0, 255, out=scaled).round(out=scaled).astype(np.uint8)


def _to_rgb(values: Pixels) -> Pixels:
    values = np.ascontiguousarray(values)
    if values.ndim == 2 or values.shape[2] == 1:
        return np.asarray(cv2.cvtColor(values, cv2.COLOR_GRAY2RGB), np.uint8)
    return _flattened(values) if values.shape[2] == 4 else values


def _flattened(rgba: Pixels) -> Pixels:
    """Lay a picture on white, or on black if all that it draws is pale."""
    opaque = cv2.inRange(rgba, (0, 0, 0, 128), (255, 255, 255, 255))
    pale = cv2.inRange(rgba, (_PALE, _PALE, _PALE, 128), (255, 255, 255, 255))
    drawn = cv2.countNonZero(opaque)
    on_black = drawn - cv2.countNonZero(pale) < _FEWEST_DARK * drawn
    image = Image.fromarray(rgba)
    paper = Image.new("RGB", image.size, "black" if on_black else "white")
    paper.paste(image, mask=image)
    return np.asarray(paper)
