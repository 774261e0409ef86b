"""Opening an input of any kind. Its content, not its name, says what it is."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.errors import BadInput, MazeError
from mazelens.vision import loading
from mazelens.vision.loading import Picture

from .mazes import LatticeMaze, SymbolGrid, as_maze
from .model.base import MazeData
from .pages import Page

if TYPE_CHECKING:
    from PIL.Image import Image

Source: TypeAlias = "str | os.PathLike[str] | bytes | Image | NDArray[Any]"

LARGEST_DATA_FILE = 256 * 2**20
"""Bytes, for all that is read whole: text, workbooks and saved mazes."""
_HEAD = 4096


def open_source(source: Source, page: int = 1) -> Picture | Page:
    """A picture still to be read, or the mazes of a workbook, a text or a saved file."""
    if isinstance(source, np.ndarray):
        loading.require_page(page, 1)
        return loading.picture_from_array(source)
    if not isinstance(source, str | os.PathLike | bytes):
        loading.require_page(page, 1)
        return loading.picture_from_image(source)
    with _opened(source) as file:
        kind = _kind(file)
        if kind == "picture":
            return loading.load_picture(file, page)
        loading.require_page(page, 1)
        data = file.read(LARGEST_DATA_FILE + 1)
    if len(data) > LARGEST_DATA_FILE:
        raise BadInput(
            f"The file is larger than {LARGEST_DATA_FILE >> 20} MB: give one that holds only the maze."
        )
    opened = _from_workbook(data) if kind == "workbook" else _from_text(data)
    path = path_of(source)
    return replace(opened, path=path, name=opened.name or (path.name if path else ""))


def open_picture(source: Source, page: int = 1) -> Picture:
    """One page of a picture, upright and at full size, with no maze looked for."""
    with naming(source):
        opened = open_source(source, page)
        if isinstance(opened, Page):
            raise BadInput("This is a maze as data, not a picture: give the picture it was read from.")
        return opened


def count_pages(source: str | os.PathLike[str] | bytes) -> int:
    """How many pages a file has. Only a PDF or a TIFF has more than one."""
    with naming(source), _opened(source) as file:
        return loading.count_pages(file) if _kind(file) == "picture" else 1


def path_of(source: Source) -> Path | None:
    return Path(source) if isinstance(source, str | os.PathLike) else None


@contextmanager
def naming(source: Source) -> Iterator[None]:
    """Begin each error's message with the name of the file that it concerns."""
    try:
        yield
    except MazeError as error:
        if path := path_of(source):
            error.args = (f"{path}: {error}",)
        raise


@contextmanager
def _opened(source: str | os.PathLike[str] | bytes) -> Iterator[BinaryIO]:
    if isinstance(source, bytes):
        yield io.BytesIO(source)
        return
    try:
        with Path(source).open("rb") as file:
            yield file if file.seekable() else io.BytesIO(file.read(LARGEST_DATA_FILE + 1))
    except FileNotFoundError:
        raise BadInput("There is no such file: check its name and folder.") from None
    except IsADirectoryError:
        raise BadInput("This is a folder: give one file, or use mazelens digitize.") from None
    except OSError as error:
        raise BadInput(f"The file cannot be read ({error.strerror}): check it and try again.") from error


def _kind(file: BinaryIO) -> Literal["picture", "workbook", "text"]:
    head = file.read(_HEAD)
    file.seek(0)
    if not head:
        raise BadInput("The file is empty: copy or save it again.")
    if head.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(
            "This is an old .xls workbook or an encrypted one: save it as .xlsx, with no password."
        )
    if head.startswith(b"PK\x03\x04"):
        return "workbook"
    return "picture" if b"\0" in head or loading.is_picture(head) else "text"


def _from_workbook(data: bytes) -> Page:
    from .formats.workbook_reading import read_workbook

    return _clean_page(*read_workbook(data))


def _from_text(data: bytes) -> Page:
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput("This is neither a picture nor UTF-8 text: if it is text, save it as UTF-8.") from None
    if text.lstrip().startswith("{"):
        from .formats.maze_json import load_page

        saved = load_page(text)
        mazes = tuple(map(as_maze, saved.mazes))
        return Page(mazes=mazes, width=saved.width, height=saved.height, name=saved.name, number=saved.number)
    from mazelens.solver.symbols.puzzle import SymbolPuzzle
    from mazelens.solver.symbols.text import parse_grid
    from mazelens.solver.walls.text import is_lattice_text, parse_lattice

    if is_lattice_text(text):
        return _clean_page(LatticeMaze.unplaced(*parse_lattice(text)))
    return _clean_page(SymbolGrid.unplaced(SymbolPuzzle(parse_grid(text))))


def _clean_page(*mazes: MazeData) -> Page:
    return Page(mazes=tuple(map(as_maze, mazes)), width=0, height=0).redrawn()
