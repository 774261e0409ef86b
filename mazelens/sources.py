"""Opening an input of any kind. Its content, not its name, says what it is."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module
from numbers import Real
from pathlib import Path
from typing import IO, Any, BinaryIO, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from mazelens.solver.errors import BadInput, MazeError
from mazelens.solver.typed.settings import Settings
from mazelens.vision import loading
from mazelens.vision.loading import Picture

from .formats.file_kinds import kind_of
from .formats.text import decode, read_text
from .mazes import as_maze
from .model.base import MazeData
from .pages import Page

FileSource: TypeAlias = str | os.PathLike[str] | bytes | bytearray | memoryview | IO[bytes] | IO[str]
ListedRows: TypeAlias = Sequence[str] | Sequence[Sequence[str | int]]
Source: TypeAlias = FileSource | ListedRows | Image | NDArray[Any]

LARGEST_DATA_FILE = 256 * 2**20
"""Bytes, for all that is read whole: text, workbooks and saved mazes."""

_SAVED_MAZE = re.compile(r"""\s*\{(?=.*"(?:format|mazes)"\s*:)|\s*\{\s*"[^\[]*\Z""", re.DOTALL)
_NOTHING_GIVEN = Settings()


def open_source(source: Source, page: int = 1, given: Settings = _NOTHING_GIVEN) -> Picture | Page:
    """A picture still to be read, or the mazes of a workbook, a text or a saved file.

    The ends and the rule that are `given` help to tell what a table of symbols means.
    """
    if not isinstance(page, int | np.integer):
        raise BadInput(f"{page!r} is no page: give its number, from 1.")
    if isinstance(source, Image | np.ndarray | list | tuple):
        loading.require_page(page, 1)
        if isinstance(source, Image):
            return loading.picture_from_image(source)
        if isinstance(source, np.ndarray) and source.dtype.kind != "U":
            return loading.picture_from_array(source)
        return _clean_page(read_text(_rows_as_text(source), given))
    with _opened(source) as file:
        kind = kind_of(file)
        if kind == "picture":
            return _decoded(file, page)
        loading.require_page(page, 1)
        data = _read_whole(file)
    opened = _from_workbook(data, given) if kind == "workbook" else _from_text(decode(data), given)
    path = path_of(source)
    return replace(opened, path=path, name=opened.name or (path.name if path else ""))


def open_picture(source: Source, page: int = 1) -> Picture:
    """One page of a picture, upright and at full size, with no maze looked for."""
    with naming(source):
        opened = open_source(source, page)
        if isinstance(opened, Page):
            raise BadInput("This is a maze as data, not a picture: give the picture it was read from.")
        return opened


def count_pages(source: FileSource) -> int:
    """How many pages a file has. Only a PDF or a TIFF has more than one."""
    with naming(source), _opened(source) as file:
        return loading.count_pages(file) if kind_of(file) == "picture" else 1


def path_of(source: Source) -> Path | None:
    """The file that a source names, or that a file object has open."""
    name = getattr(source, "name", None) if isinstance(source, io.IOBase) else source
    return Path(os.fsdecode(name)) if isinstance(name, str | os.PathLike) and "\n" not in str(name) else None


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
def _opened(source: object) -> Iterator[BinaryIO]:
    try:
        if isinstance(source, str | os.PathLike):
            with _open_path(source) as file:
                yield file if file.seekable() else io.BytesIO(_read_whole(file))
        elif isinstance(source, bytes | bytearray | memoryview):
            yield io.BytesIO(source)
        else:
            yield io.BytesIO(_read_whole(source))
    except FileNotFoundError:
        raise BadInput("There is no such file: check its name and folder.") from None
    except OSError as error:
        reason = error.strerror or error
        raise BadInput(f"The file cannot be read ({reason}): check it and try again.") from error


def _open_path(name: str | os.PathLike[str]) -> BinaryIO:
    path = Path(os.fsdecode(name))
    if re.search(r"[\n\0]", str(path)) and not os.path.exists(path):  # noqa: PTH110  # Path.exists may raise
        raise BadInput("A string is taken for a file's name: give a typed maze as a list of its lines.")
    if path.is_dir():
        raise BadInput("This is a folder: give one file, or use mazelens digitize.")
    return path.open("rb")


def _read_whole(file: Any) -> bytes:
    """All that is left of a file, a pipe or any object with `read`, which is left open."""
    if not callable(getattr(file, "read", None)):
        raise BadInput(
            f"A {type(file).__name__} is no input: give a path, bytes, an open file, a Pillow image, "
            "an array or a list of rows."
        )
    whole = io.BytesIO()
    try:
        while whole.tell() <= LARGEST_DATA_FILE and (part := file.read(2**20)):
            whole.write(part.encode() if isinstance(part, str) else part)
    except (ValueError, TypeError) as error:
        raise BadInput(f"The file object cannot be read ({error}): open it anew, in binary mode.") from error
    if whole.tell() > LARGEST_DATA_FILE:
        raise BadInput(
            f"The file is larger than {LARGEST_DATA_FILE >> 20} MB: give one that holds only the maze."
        )
    return whole.getvalue()


def _rows_as_text(rows: Sequence[object] | NDArray[Any]) -> str:
    def cell_as_text(cell: object) -> str:
        if not isinstance(cell, str | Real | np.bool_):
            raise BadInput(f"A {type(cell).__name__} is no cell: give rows of strings or of numbers.")
        return str(cell).strip() or "."

    def row_as_text(row: object) -> str:
        if isinstance(row, str):
            return row.rstrip("\r\n")
        if not isinstance(row, list | tuple):
            raise BadInput(f"A {type(row).__name__} is no row: give each as a string or as a list of cells.")
        return ",".join(map(cell_as_text, row))

    listed = np.atleast_1d(rows).tolist() if isinstance(rows, np.ndarray) else rows
    return "\n".join(row_as_text(row.tolist() if isinstance(row, np.ndarray) else row) for row in listed)


def _decoded(file: BinaryIO, page: int) -> Picture:
    """A large photo takes as long to decode as the route search takes to import, so they go side by side."""
    with ThreadPoolExecutor(1) as pool:
        picture = pool.submit(loading.load_picture, file, page)
        import_module("scipy.sparse.csgraph")
        return picture.result()


def _from_workbook(data: bytes, given: Settings) -> Page:
    from .formats.workbooks.reading import read_workbook

    return replace(_clean_page(read_workbook(data, given)), workbook=data)


def _from_text(text: str, given: Settings) -> Page:
    if not _SAVED_MAZE.match(text):
        return _clean_page(read_text(text, given))
    from .formats.maze_json import load_page

    saved = load_page(text)
    return replace(Page(**vars(saved)), mazes=tuple(map(as_maze, saved.mazes)))


def _clean_page(mazes: Sequence[MazeData]) -> Page:
    return Page(mazes=tuple(map(as_maze, mazes)), width=0, height=0).redrawn()
