"""The work that workers do. Each task reads its input, writes nothing, and gives back bytes and facts."""

import hashlib
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from mazelens.solver.errors import BadInput, MazeError, NoMazeFound
from mazelens.solver.geometry import Box
from mazelens.vision.loading import Picture
from mazelens.vision.readings import Pixels
from mazelens.vision.text.titles import PdfPage, read_titles

from .. import api
from ..drawing.encoding import Encoded
from ..pages import Page
from ..sources import count_pages, open_picture, open_source
from .boxes import find_in_box
from .drawings import Drawn, draw
from .inputs import printable
from .pictures import copy_of, paper_of
from .records import PageGeometry
from .store import digest_of, digest_of_file

MOST_PAGES = 20_000


@dataclass(frozen=True)
class Inspection:
    digest: str
    page_count: int


@dataclass(frozen=True)
class Reading:
    pixels: str
    paper: PageGeometry | None = None
    picture: Encoded | None = None
    mazes: tuple[tuple[bytes, Drawn], ...] = ()
    """Each one's .maze.json, and what was drawn from it."""


def inspect(path: Path) -> Inspection:
    with _unnamed(path):
        page_count = count_pages(path)
    if not page_count:
        raise BadInput("It has no pages: copy or save it again.")
    if page_count > MOST_PAGES:
        raise BadInput(f"It has more than {MOST_PAGES:,} pages: split it into volumes.")
    return Inspection(digest_of_file(path) or "", page_count)


def read_page(path: Path, number: int, known_pixels: str, corrected_pixels: Container[str]) -> Reading | None:
    """Everything about one page, or None if it still shows what has been read before."""
    try:
        opened = open_source(path, number)
    except NoMazeFound:
        return Reading(pixels="")
    pixels = _digest_of_pixels(opened.pixels) if isinstance(opened, Picture) else digest_of_file(path) or ""
    if pixels == known_pixels:
        return None
    if isinstance(opened, Page):
        return Reading(pixels, mazes=_each_maze(opened))
    paper = paper_of(path, number, opened)
    try:
        found = api.read(opened.pixels)
    except NoMazeFound:
        # A corrected maze needs its picture. The answer book has every page of a TIFF,
        # and takes those of a PDF from the PDF itself.
        wanted = pixels in corrected_pixels or (opened.page_count > 1 and paper.to_pdf is None)
        return Reading(pixels, paper, copy_of(path, opened, paper) if wanted else None)
    boxes = [Box(*maze.bounds[0], *maze.bounds[1]) for maze in found.mazes]
    titles = read_titles(opened.pixels, boxes, paper.to_pdf and PdfPage(path, number, paper.to_pdf))
    mazes = tuple(maze.with_title(printable(title)) for maze, title in zip(found.mazes, titles, strict=True))
    page = replace(found, mazes=mazes, is_photo=paper.is_photo, name=path.name, number=number)
    return Reading(pixels, paper, copy_of(path, opened, paper), _each_maze(page))


def copy_page(path: Path, number: int, paper: PageGeometry) -> Encoded:
    with _unnamed(path):
        return copy_of(path, open_picture(path, number), paper)


def read_box(picture: bytes, paper: PageGeometry, box: Box, name: str, number: int) -> tuple[bytes, Drawn]:
    """The largest maze within a box of a page: its .maze.json, and what was drawn from it."""
    pixels = open_picture(picture).pixels
    maze = max(find_in_box(pixels, box), key=lambda maze: maze.span)
    (title,) = read_titles(pixels, [Box(*maze.bounds[0], *maze.bounds[1])])
    page = Page(
        mazes=(maze.with_title(printable(title)),),
        width=paper.width,
        height=paper.height,
        picture=pixels,
        is_photo=paper.is_photo,
        name=name,
        number=number,
    )
    return _each_maze(page)[0]


def redraw(saved: bytes, picture: bytes | None, paper: PageGeometry | None) -> Drawn:
    return draw(on_its_picture(saved, picture, paper), digest_of(saved))


def on_its_picture(saved: bytes, picture: bytes | None, paper: PageGeometry | None) -> Page:
    """A saved maze, with its picture unless the user has put a maze from elsewhere in its place."""
    page = open_source(saved)
    if not isinstance(page, Page) or len(page.mazes) > 1:
        raise BadInput("It must hold one saved maze: write it with mazelens read --maze N.")
    if picture is None or paper is None or (page.width, page.height) != paper.size:
        return page
    return replace(page, picture=open_picture(picture).pixels, is_photo=paper.is_photo)


def _each_maze(page: Page) -> tuple[tuple[bytes, Drawn], ...]:
    singles = (page.with_mazes(maze) for maze in page.mazes)
    return tuple((saved := single.to_bytes("json"), draw(single, digest_of(saved))) for single in singles)


def _digest_of_pixels(pixels: Pixels) -> str:
    digest = hashlib.sha256(repr(pixels.shape).encode())
    digest.update(np.ascontiguousarray(pixels).data)
    return digest.hexdigest()


@contextmanager
def _unnamed(path: Path) -> Iterator[None]:
    """The catalog names a source as the user did, and beside its message."""
    try:
        yield
    except MazeError as error:
        error.args = (str(error).removeprefix(f"{path}: "),)
        raise
