"""Pixels to JPEG and PNG files. They are written from bare pixels, so no location data can reach them."""

from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.errors import CannotWrite
from mazelens.vision.readings import Pixels

from .shapes import Colour

LONGEST_JPEG_SIDE = 65_500

_JPEG_QUALITY = 92
_SAMPLED_ROWS = 32
_FEW_COLOURS = 64


class Encoded(NamedTuple):
    """A file that is held in memory."""

    extension: str
    data: bytes


def encode(pixels: Pixels, picture_format: str, *, quality: int = _JPEG_QUALITY) -> bytes:
    """A "jpg" or "png" file. To spare a full-size copy it reorders the colours of `pixels` in place."""
    if picture_format == "jpg" and max(pixels.shape) > LONGEST_JPEG_SIDE:
        raise CannotWrite(f"A JPEG holds at most {LONGEST_JPEG_SIDE:,} pixels a side: write a .png.")
    cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR, dst=pixels)
    options = [cv2.IMWRITE_JPEG_QUALITY, quality] if picture_format == "jpg" else _png_options(pixels)
    return cv2.imencode(f".{picture_format}", pixels, options)[1].tobytes()


def _png_options(pixels: Pixels) -> list[int]:
    """A picture of few colours packs twice as fast, and smaller, without the filter that suits photos."""
    sample = pixels[:: max(1, len(pixels) // _SAMPLED_ROWS), :, 1]
    if np.count_nonzero(np.bincount(sample.ravel())) > _FEW_COLOURS:
        return []
    return [cv2.IMWRITE_PNG_COMPRESSION, 1, cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_NONE]


def encode_with_alpha(colour: Colour, alpha: NDArray[np.uint8]) -> bytes:
    """A PNG file of one colour whose opacity varies."""
    pixels = np.empty((*alpha.shape, 4), np.uint8)
    pixels[..., :3] = colour[::-1]
    pixels[..., 3] = alpha
    return cv2.imencode(".png", pixels)[1].tobytes()
