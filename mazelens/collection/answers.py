"""answers.pdf: each source that has a maze, page by page as it was, with the routes drawn over it."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, suppress
from pathlib import PurePosixPath
from typing import BinaryIO, NamedTuple

from mazelens.solver.errors import BadInput

from ..drawing.shapes import INK, Text
from .inputs import path_at
from .pdf.book import Book, Bookmark
from .pdf.copying import CannotCopy, Original
from .pdf.marks import operators
from .pictures import A4_POINTS
from .records import MazeRecord, PageRecord
from .shelf import Shelf
from .store import Store, digest_of_file

_BLANK_PAGE = 595, A4_POINTS
_LARGEST_SCALE = 1.0  # points for each pixel of a clean drawing


class _Leaf(NamedTuple):
    number: int
    page: PageRecord
    mazes: list[MazeRecord]


def signature(shelves: Sequence[Shelf]) -> str:
    """A digest of all that the book is made from."""
    digest = hashlib.sha256()
    for shelf in shelves:
        if leaves := _leaves(shelf):
            made_from = [(number, [maze.drawn_from for maze in mazes]) for number, _, mazes in leaves]
            at_hand = _is_pdf(leaves) and _is_at_hand(shelf)
            digest.update(repr((shelf.source.name, shelf.source.digest, at_hand, made_from)).encode())
    return digest.hexdigest()


def write_answers(
    store: Store, shelves: Sequence[Shelf], progress: Callable[[int, int], None], file: BinaryIO
) -> None:
    book, bookmarks = Book(file), []
    volumes = [(shelf, leaves) for shelf in shelves if (leaves := _leaves(shelf))]
    done, total = 0, sum(len(leaves) for _, leaves in volumes)
    for shelf, leaves in volumes:
        first, marked = len(book), []
        for new_marks in _add_source(book, shelf, leaves):
            marked += new_marks
            progress(done := done + 1, total)
        if len(book) > first:
            bookmarks.append(Bookmark(PurePosixPath(shelf.source.name).name, first, marked))
    if not len(book):
        width, height = _BLANK_PAGE
        notice = operators([Text((width / 2, height / 3), "No maze was found.", 18, INK)])
        book.add_drawing(width, height, 1, [zlib.compress(notice)])
    book.finish("Answers", bookmarks)


def _leaves(shelf: Shelf) -> list[_Leaf]:
    """The pages that could be read, if any of them has a maze."""
    mazes = defaultdict(list)
    for number, maze in shelf.mazes():
        mazes[number].append(maze)
    pages = shelf.current() if mazes else ()
    return [_Leaf(number, page, mazes[number]) for number, page in pages if page.paper or mazes[number]]


def _add_source(book: Book, shelf: Shelf, leaves: Sequence[_Leaf]) -> Iterator[list[Bookmark]]:
    """Add one leaf at a time, and give its bookmarks."""
    with ExitStack() as stack:
        original = _original(stack, book, shelf) if _is_pdf(leaves) else None
        for leaf in leaves:
            pictured = [maze for maze in leaf.mazes if maze.findings.canvas is None]
            first = len(book)
            try:
                _add_page(book, shelf, original, leaf, _marks(shelf, pictured))
            except CannotCopy:
                original = None
                _remark(shelf, "is damaged")
                _add_page(book, shelf, original, leaf, _marks(shelf, pictured))
            bookmarks = [_bookmark(shelf, leaf, maze, first) for maze in pictured if len(book) > first]
            for maze in leaf.mazes:
                if canvas := maze.findings.canvas:
                    bookmarks.append(_bookmark(shelf, leaf, maze, len(book)))
                    book.add_drawing(
                        *canvas, min(_LARGEST_SCALE, A4_POINTS / max(canvas)), _marks(shelf, [maze])
                    )
            yield bookmarks


def _is_pdf(leaves: Sequence[_Leaf]) -> bool:
    return any(leaf.page.paper and leaf.page.paper.to_pdf for leaf in leaves)


def _is_at_hand(shelf: Shelf) -> bool:
    return digest_of_file(path_at(shelf.source.location)) == shelf.source.digest


def _original(stack: ExitStack, book: Book, shelf: Shelf) -> Original | None:
    if not _is_at_hand(shelf):
        _remark(shelf, "has moved or changed")
        return None
    with suppress(CannotCopy):
        file = stack.enter_context(path_at(shelf.source.location).open("rb"))
        return Original(file, book.objects, shelf.source.page_count)
    _remark(shelf, "is damaged")
    return None


def _remark(shelf: Shelf, state: str) -> None:
    shelf.store.remarks.append(f"{shelf.source.name} {state}, so answers.pdf has pictures of its maze pages.")


def _add_page(book: Book, shelf: Shelf, original: Original | None, leaf: _Leaf, marks: list[bytes]) -> None:
    paper = leaf.page.paper
    if original and paper and paper.to_pdf:
        book.add_copy(original, leaf.number, paper.to_pdf, paper.width, paper.height, marks)
    elif paper and leaf.page.picture:
        try:
            picture = shelf.store.read(leaf.page.picture)
            book.add_picture(picture, paper.width, paper.height, paper.points_per_pixel, marks)
        except BadInput as error:
            shelf.store.remarks.append(
                f"answers.pdf lacks page {leaf.number} of {shelf.source.name}. {error}"
            )


def _marks(shelf: Shelf, mazes: Sequence[MazeRecord]) -> list[bytes]:
    names = (maze.drawings.marks for maze in mazes)
    return [shelf.store.read(name) for name in names if shelf.store.exists(name)]


def _bookmark(shelf: Shelf, leaf: _Leaf, maze: MazeRecord, page_index: int) -> Bookmark:
    found = maze.findings
    where = ", ".join(shelf.place_of(leaf.number, maze))
    name = (
        f"{found.title} ({where})" if found.title and where else found.title or where.capitalize() or "Maze"
    )
    return Bookmark(
        name if found.status == "solved" else f"{name}: {found.status.replace('-', ' ')}", page_index
    )
