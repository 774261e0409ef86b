"""The work that needs a picture's pixels. The server itself holds only its file and a copy to show."""

import pickle
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import cv2
import numpy as np

import mazelens
from mazelens import Page

from ..drawing.encoding import encode
from ..reports.fields import Json
from .views import maze_view

Download = Literal["overlay", "svg", "json"]

_SHOWN_SIDE = {"jpg": 3000, "png": 5000}  # pixels; a bitmap's corridors may be one pixel wide


class File(NamedTuple):
    data: bytes
    extension: str


@dataclass(frozen=True, eq=False)
class Opened:
    """A page made ready to show."""

    page: Page
    views: tuple[Json, ...]
    shown: File | None
    """Its picture in a form that any browser takes, if it has one."""
    weight: int
    """About how many bytes it holds."""


def read_upload(data: bytearray, number: int) -> Opened:
    return opened(mazelens.read(bytes(data), page=number), keep_pixels=False)


def count_pages(data: bytearray) -> int:
    return mazelens.count_pages(bytes(data))


def opened(page: Page, *, keep_pixels: bool) -> Opened:
    shown = _shown(page)
    if shown is None and not page.backdrop:
        page = page.redrawn()
    views, bare = tuple(map(maze_view, page.mazes)), replace(page, picture=None)
    weight = len(pickle.dumps((bare, views, shown)))
    if keep_pixels and page.picture is not None:
        return Opened(page, views, shown, weight + page.picture.nbytes)
    return Opened(bare, views, shown, weight)


def download(page: Page, picture_file: bytes | None, what: Download) -> File:
    if what != "overlay":
        return File(page.to_bytes(what), what)
    if picture_file is not None:
        page = replace(page, picture=mazelens.open_picture(picture_file, page.number).pixels)
    extension = _format(page)
    return File(page.solve().to_bytes(extension), extension)


def _format(page: Page) -> str:
    return "jpg" if page.is_photo else "png"


def _shown(page: Page) -> File | None:
    if page.picture is None:
        return None
    extension = _format(page)
    zoom = min(1, _SHOWN_SIDE[extension] / max(page.width, page.height))
    size = max(1, round(page.width * zoom)), max(1, round(page.height * zoom))
    pixels = np.asarray(cv2.resize(page.picture, size, interpolation=cv2.INTER_AREA), np.uint8)
    return File(encode(pixels, extension), extension)
