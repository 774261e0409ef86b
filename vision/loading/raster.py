"""Decoding JPEG, PNG, HEIC, WebP, AVIF, GIF, BMP and TIFF, with no change to Pillow's settings."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import BinaryIO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageSequence

from mazelens.solver.errors import BadInput

from ..readings import Pixels
from .conversion import CAMERA_FORMATS, decoding, is_negative, upright_rgb
from .picture import Picture, damaged, require_page, require_size
from .signatures import head_of, raster_format

# Image.open would apply the host program's limit, which by default lies below the photos of some phones.
_DECODERS = {
    "JPEG": ("PIL.JpegImagePlugin", "JpegImageFile"),
    "PNG": ("PIL.PngImagePlugin", "PngImageFile"),
    "GIF": ("PIL.GifImagePlugin", "GifImageFile"),
    "BMP": ("PIL.BmpImagePlugin", "BmpImageFile"),
    "WEBP": ("PIL.WebPImagePlugin", "WebPImageFile"),
    "TIFF": ("PIL.TiffImagePlugin", "TiffImageFile"),
    "AVIF": ("PIL.AvifImagePlugin", "AvifImageFile"),
    "HEIF": ("pillow_heif", "HeifImageFile"),
}
_THUMBNAIL_OR_MASK = 0b101  # bits of a TIFF's NewSubfileType


def decode_page(file: BinaryIO, page: int) -> Picture:
    with opened_image(file) as image:
        frames = _page_frames(image)
        require_page(page, len(frames))
        if image.format == "TIFF":
            image.seek(frames[page - 1])
        require_size(image.width, image.height)
        if image.format == "TIFF":
            _allocate(image)
        pixels = (
            _decode_plain_jpeg(file)
            if image.format == "JPEG" and image.mode != "CMYK"
            else upright_rgb(image, negative=is_negative(image))
        )
        return Picture(pixels, image.format in CAMERA_FORMATS, len(frames))


def count_pages(file: BinaryIO) -> int:
    with opened_image(file) as image:
        return len(_page_frames(image))


@contextmanager
def opened_image(file: BinaryIO) -> Iterator[Image.Image]:
    """The file with its header read, whatever its size."""
    name = raster_format(head_of(file))
    if name is None:
        raise BadInput(
            "This file is damaged or no picture: give a JPEG, PNG, HEIC, WebP, AVIF, GIF, BMP or TIFF."
        )
    module, decoder = _DECODERS[name]
    with decoding(), getattr(import_module(module), decoder)(file) as image:
        yield image


def _page_frames(image: Image.Image) -> list[int]:
    """Only a TIFF has pages. The further frames of other formats are animation, depth or previews."""
    if image.format != "TIFF":
        return [0]
    kinds = [frame.getexif().get(ExifTags.Base.NewSubfileType, 0) for frame in ImageSequence.Iterator(image)]
    return [number for number, kind in enumerate(kinds) if not kind & _THUMBNAIL_OR_MASK] or [0]


def _allocate(tiff: Image.Image) -> None:
    """Pillow applies its limit again where it has to make room for a TIFF's pixels itself."""
    tags = tiff.getexif()
    tiff.im = Image.new(tiff.mode, (tags[ExifTags.Base.ImageWidth], tags[ExifTags.Base.ImageLength])).im


def _decode_plain_jpeg(file: BinaryIO) -> Pixels:
    """OpenCV needs a third of Pillow's memory. From a buffer, unlike a path, it refuses a cut-off file."""
    file.seek(0)
    pixels = cv2.imdecode(np.frombuffer(file.read(), np.uint8), cv2.IMREAD_COLOR_RGB)
    if pixels is None:
        raise damaged()
    return np.asarray(pixels, np.uint8)
