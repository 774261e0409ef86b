"""The work that needs a picture's pixels. The server itself holds only its file and a copy to show."""

import pickle
from dataclasses import dataclass, replace
from typing import Literal

import mazelens
from mazelens import NoMazeFound, Page

from ..drawing.encoding import Encoded, encode
from ..drawing.raster import scaled
from ..reports.fields import Json
from .views import maze_view

Download = Literal["overlay", "svg", "json"]

_SHOWN_SIDE = {"jpg": 3000, "png": 5000}  # pixels; a bitmap's corridors may be one pixel wide


@dataclass(frozen=True, eq=False)
class Opened:
    """A page made ready to show."""

    page: Page
    views: tuple[Json, ...]
    shown: Encoded | None
    """Its picture in a form that any browser takes, if it has one."""
    weight: int
    """About how many bytes it holds."""


def read_upload(data: bytes | bytearray, number: int) -> Opened:
    """A book's page with no maze is shown too, so that it can be turned."""
    data = bytes(data)
    try:
        return opened(mazelens.read(data, page=number))
    except NoMazeFound:
        if mazelens.count_pages(data) == 1:
            raise
    picture = mazelens.open_picture(data, number)
    height, width = picture.pixels.shape[:2]
    blank = Page(mazes=(), width=width, height=height, picture=picture.pixels, is_photo=picture.is_photo)
    return opened(replace(blank, number=number, page_count=picture.page_count))


def opened(page: Page) -> Opened:
    shown = _shown(page)
    if shown is None and not page.backdrop:
        page = page.redrawn()
    views, bare = tuple(map(maze_view, page.mazes)), replace(page, picture=None)
    return Opened(bare, views, shown, weight=len(pickle.dumps((bare, views, shown))))


def download(page: Page, what: Download, picture_file: bytes, number: int) -> Encoded:
    """The page's picture, if it has one, is page `number` of the file."""
    if what != "overlay":
        return Encoded(what, page.to_bytes(what))
    if not page.backdrop:
        page = replace(page, picture=mazelens.open_picture(picture_file, number).pixels)
    extension = _format(page)
    return Encoded(extension, page.solve().to_bytes(extension))


def _format(page: Page) -> str:
    return "jpg" if page.is_photo else "png"


def _shown(page: Page) -> Encoded | None:
    if page.picture is None:
        return None
    extension = _format(page)
    side = min(_SHOWN_SIDE[extension], max(page.width, page.height))
    return Encoded(extension, encode(scaled(page.picture, side), extension))
