"""From Pillow images and arrays of any depth to 8-bit RGB."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageOps

from mazelens.solver.errors import BadInput

from ..readings import Pixels
from .picture import Picture, damaged, require_size, too_large

CAMERA_FORMATS = ("JPEG", "MPO", "HEIF", "AVIF")

_PALE = 200  # ink with no channel darker than this would not show on white
_FEWEST_DARK = 0.002  # of the opaque pixels
_WHITE_IS_ZERO = 0


def picture_from_image(image: Image.Image) -> Picture:
    require_size(image.width, image.height)
    with decoding():
        return Picture(upright_rgb(image.copy(), negative=is_negative(image)), image.format in CAMERA_FORMATS)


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
    require_size(array.shape[1], array.shape[0])
    return Picture(_to_rgb(_to_eight_bits(array)))


@contextmanager
def decoding() -> Iterator[None]:
    try:
        yield
    except (BadInput, MemoryError):
        raise
    except Image.DecompressionBombError:
        raise too_large() from None
    except Exception as error:  # on a damaged file, Pillow's decoders raise errors of many classes
        raise damaged() from error


def is_negative(image: Image.Image) -> bool:
    """Whether zero is white in a TIFF of over 8 bits. Pillow turns only shallower ones round."""
    tags = getattr(image, "tag_v2", {})
    return image.mode.startswith(("I", "F")) and (
        tags.get(ExifTags.Base.PhotometricInterpretation) == _WHITE_IS_ZERO
    )


def upright_rgb(image: Image.Image, *, negative: bool = False) -> Pixels:
    """The pixels of an image, which is turned in place."""
    ImageOps.exif_transpose(image, in_place=True)
    if image.mode.startswith(("I", "F")):
        grey = _to_eight_bits(np.asarray(image))
        return _to_rgb(~grey if negative else grey)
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
