"""Finding and reading print with the PP-OCR networks that come in the rapidocr package.

The networks run directly on ONNX Runtime: importing rapidocr itself takes half a second, and its pipeline
reads every line that it finds, where a maze needs only a few.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Point

from ..onnx_sessions import open_session
from ..readings import Pixels

DETECTION_SIDE = 736
"""The side of a square with as many pixels as detection looks at. It finds print down to 6 pixels high."""

_DETECTOR = "PP-OCRv6_det_small.onnx"
_RECOGNISER = "PP-OCRv6_rec_small.onnx"
_ORIENTER = "ch_ppocr_mobile_v2.0_cls_mobile.onnx"
_STRIDE = 32
_LINE_HEIGHT = 48
_WIDEST_LINE = 2400
_ORIENTER_WIDTH = 192
_TEXT_PIXEL, _TEXT_BOX = 0.3, 0.5
_GROWTH = 1.6  # the detector marks the core of a line, shrunk by this times its area over its perimeter
_SIDEWAYS = 1.5


class TextReaderError(RuntimeError):
    """The text reader is missing or failed. The message says which, and how to mend it."""


@dataclass(frozen=True)
class TextBox:
    """A rectangle round a line of print, which may be tilted."""

    centre: Point
    width: float
    height: float
    angle: float = 0.0
    """Degrees clockwise, from -45 to 45. A sideways line is thus higher than it is wide."""

    @property
    def corners(self) -> NDArray[np.float64]:
        """(x, y) of the top left, top right, bottom right and bottom left."""
        cos, sin = np.cos(np.radians(self.angle)), np.sin(np.radians(self.angle))
        half = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) * (self.width / 2, self.height / 2)
        return np.asarray(half @ np.array([[cos, sin], [-sin, cos]]) + self.centre, np.float64)

    @property
    def length(self) -> float:
        return max(self.width, self.height)

    @property
    def thickness(self) -> float:
        return min(self.width, self.height)

    @property
    def is_sideways(self) -> bool:
        return self.height > _SIDEWAYS * self.width


class Recognised(NamedTuple):
    text: str
    score: float
    """The mean chance that a character is right, from 0 to 1."""


def find_boxes(pixels: Pixels, side: int = DETECTION_SIDE) -> list[TextBox]:
    """The lines of print in a grey or colour picture, unread, from the top down.

    The picture is scaled to about `side` squared pixels, but enlarged no more than twice.
    """
    height, width = pixels.shape[:2]
    if not height or not width:
        return []
    scale = min(side / np.sqrt(height * width), 4 * side / max(height, width), 2.0)
    size = np.maximum(np.round(np.multiply((width, height), scale / _STRIDE)), 1).astype(int) * _STRIDE
    chance = _run(_DETECTOR, _resized(pixels, *size))[0]
    contours, _ = cv2.findContours(
        (chance > _TEXT_PIXEL).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    stretch = np.divide((width, height), size)
    boxes = [
        _grown_box((contour[:, 0] + 0.5) * stretch - 0.5, float(stretch.mean()))
        for contour in contours
        if min(cv2.minAreaRect(contour)[1]) >= 2 and _mean_inside(chance, contour) >= _TEXT_BOX
    ]
    return sorted(boxes, key=lambda box: (box.centre.y, box.centre.x))


def cut_out(pixels: Pixels, box: TextBox) -> Pixels:
    """The part of the picture in a box, with its tilt taken out."""
    size = max(round(box.width), 1), max(round(box.height), 1)
    levelled = np.array([[0, 0], [size[0], 0], size], np.float32) - 0.5
    turn = cv2.getAffineTransform(box.corners[:3].astype(np.float32), levelled)
    return np.asarray(cv2.warpAffine(pixels, turn, size, borderMode=cv2.BORDER_REPLICATE), np.uint8)


def recognise(crops: Sequence[Pixels], *, only: str = "") -> list[Recognised]:
    """Read crops that each hold one upright line, word or character. `only` lists those that may occur."""
    return [_recognise(crop, only) for crop in crops]


def recognise_any_way_up(crop: Pixels) -> tuple[Recognised, int]:
    """Read a line that may be sideways or upside down. Also gives the quarter turns left that right it."""
    if crop.shape[0] > _SIDEWAYS * crop.shape[1]:
        ways = [1, 3] if crop.shape[0] > 3 * crop.shape[1] else [0, 1, 3]  # one narrow letter is tall too
    else:
        ways = [0, 2] if _seems_upside_down(crop) else [0]
    readings = [(_recognise(np.rot90(crop, turns), ""), turns) for turns in ways]
    # A wrong way up yields a character or two, however surely; on a near tie, upright wins.
    return max(readings, key=lambda r: r[0].score + 0.02 * min(len(r[0].text), 5) + 0.03 * (r[1] == 0))


def _recognise(crop: Pixels, only: str) -> Recognised:
    if not crop.size:
        return Recognised("", 0.0)
    chances = _run(_RECOGNISER, _as_line(crop, _WIDEST_LINE, narrowest=_LINE_HEIGHT))
    characters = _characters()
    allowed = _codes(only) if only else None
    codes = chances.argmax(axis=1) if allowed is None else allowed[chances[:, allowed].argmax(axis=1)]
    (steps,) = np.nonzero((codes != 0) & (np.diff(codes, prepend=0) != 0))  # 0 is the gap between characters
    text = "".join(characters[code] for code in codes[steps]).strip()
    twins = _other_case()[codes[steps]]  # a lone P or p is no less sure for being either
    sureness = chances[steps, codes[steps]] + chances[steps, twins] * (twins != codes[steps])
    return Recognised(text, float(sureness.mean()) if text else 0.0)


def _seems_upside_down(crop: Pixels) -> bool:
    beginning = crop[:, : crop.shape[0] * 6]
    return crop.size > 0 and _run(_ORIENTER, _as_line(beginning, _ORIENTER_WIDTH, _ORIENTER_WIDTH))[1] > 0.5


def _as_line(crop: Pixels, widest: int, narrowest: int) -> Pixels:
    width = int(np.clip(crop.shape[1] / crop.shape[0] * _LINE_HEIGHT, 8, widest))
    line = _resized(crop, width, _LINE_HEIGHT)
    return np.pad(line, ((0, 0), (0, max(narrowest - width, 0)), (0, 0)), constant_values=128)


def _resized(pixels: Pixels, width: int, height: int) -> Pixels:
    """In three channels, whatever it had."""
    step = max(min(pixels.shape[0] // height, pixels.shape[1] // width) // 2, 1)
    shrinking = height < pixels.shape[0]
    small = cv2.resize(
        np.ascontiguousarray(pixels[::step, ::step]),
        (width, height),
        interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC,
    )
    return np.asarray(small if small.ndim == 3 else cv2.cvtColor(small, cv2.COLOR_GRAY2RGB), np.uint8)


def _mean_inside(chance: NDArray[np.float32], contour: NDArray[Any]) -> float:
    x, y, width, height = cv2.boundingRect(contour)
    inside = np.zeros((height, width), np.uint8)
    cv2.fillPoly(inside, [contour - (x, y)], (1,))
    return float(chance[y : y + height, x : x + width][inside > 0].mean())


def _grown_box(outline: NDArray[np.float64], pixel: float) -> TextBox:
    (x, y), (width, height), angle = cv2.minAreaRect(outline.astype(np.float32))
    quarters = round(angle / 90)
    if quarters % 2:
        width, height = height, width
    width, height = width + pixel, height + pixel
    margin = _GROWTH * width * height / (width + height)
    return TextBox(Point(x, y), width + margin, height + margin, angle - 90 * quarters)


def _run(name: str, picture: Pixels) -> NDArray[np.float32]:
    session = _session(name)
    planes = picture.transpose(2, 0, 1)[None, ::-1].astype(np.float32) / 127.5 - 1  # blue first
    try:
        return np.asarray(session.run(None, {"x": planes})[0][0], np.float32)
    except Exception as error:  # ONNX Runtime's errors share no narrower base
        raise TextReaderError(f"The text reader failed: {error}") from error


@cache
def _session(name: str) -> Any:
    try:
        return open_session(_models() / name)
    except Exception as error:
        raise TextReaderError(
            "The text reader could not be loaded. Reinstall the packages rapidocr and onnxruntime."
        ) from error


def _models() -> Path:
    package = find_spec("rapidocr")
    if package is None or package.origin is None:
        raise ModuleNotFoundError("rapidocr")
    return Path(package.origin).parent / "models"


@cache
def _characters() -> list[str]:
    listed = _session(_RECOGNISER).get_modelmeta().custom_metadata_map["character"]
    return ["", *listed.splitlines(), " "]


@cache
def _other_case() -> NDArray[np.intp]:
    codes = {character: code for code, character in enumerate(_characters())}
    return np.array([codes.get(character.swapcase(), code) for code, character in enumerate(_characters())])


@cache
def _codes(only: str) -> NDArray[np.intp]:
    return np.flatnonzero([character in only for character in _characters()])
