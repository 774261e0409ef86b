"""answers.pdf: each source that has a maze, page by page as it was, with the routes drawn over it."""

import hashlib
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import BinaryIO, NamedTuple

from mazelens.solver.errors import BadInput

from .inputs import path_at
from .notices import notice
from .pdf.book import Book, Bookmark, CannotCopy, Overlay
from .pdf.marks import operators
from .records import MazeRecord, PageRecord
from .store import Store
from .volumes import Volume

_LAYOUT = "A4"  # changing this has every book written again


class _Leaf(NamedTuple):
    number: int
    page: PageRecord
    mazes: list[MazeRecord]

    @property
    def pictured(self) -> list[MazeRecord]:
        """The mazes that lie on the page's picture. Each other one gets a clean drawing."""
        return [maze for maze in self.mazes if maze.findings.canvas is None]


def signature(volumes: Sequence[Volume]) -> str:
    """A digest of all that the book is made from."""
    digest = hashlib.sha256(_LAYOUT.encode())
    for volume in volumes:
        if leaves := _leaves(volume):
            made_from = [(number, [maze.drawn_from for maze in mazes]) for number, _, mazes in leaves]
            at_hand = _is_pdf(leaves) and volume.is_at_hand()
            digest.update(repr((volume.source.name, volume.source.digest, at_hand, made_from)).encode())
    return digest.hexdigest()


def write_answers(
    store: Store, volumes: Sequence[Volume], progress: Callable[[int, int], None], file: BinaryIO
) -> None:
    book, bookmarks = Book(store.scratch), []
    sources = [(volume, leaves) for volume in volumes if (leaves := _leaves(volume))]
    done, total = 0, sum(len(leaves) for _, leaves in sources)
    for volume, leaves in sources:
        first, marked = len(book), []
        for new_marks in _add_source(book, volume, leaves):
            marked += new_marks
            progress(done := done + 1, total)
        if len(marked) == 1 and volume.source.page_count == 1:
            bookmarks += marked
        elif len(book) > first:
            bookmarks.append(Bookmark(volume.file_name, first, marked))
    if not len(book):
        book.add_drawing(Overlay(1, 1), "No maze was found.")
    book.write(file, "Answers", bookmarks)


def _leaves(volume: Volume) -> list[_Leaf]:
    """The pages that could be read, if any of them has a maze."""
    mazes = defaultdict(list)
    for number, maze in volume.mazes():
        mazes[number].append(maze)
    pages = volume.current() if mazes else ()
    return [_Leaf(number, page, mazes[number]) for number, page in pages if page.paper or mazes[number]]


def _add_source(book: Book, volume: Volume, leaves: Sequence[_Leaf]) -> Iterator[list[Bookmark]]:
    """Add a source's pages, and give the bookmarks of each."""
    first, copied = len(book), _add_copies(book, volume, leaves)
    for leaf in leaves:
        if leaf.number in copied:
            index: int | None = first + copied[leaf.number]
        else:
            index = _add_picture(book, volume, leaf)
        bookmarks = [] if index is None else [_bookmark(volume, leaf, maze, index) for maze in leaf.pictured]
        for maze in leaf.mazes:
            if canvas := maze.findings.canvas:
                bookmarks.append(_bookmark(volume, leaf, maze, len(book)))
                book.add_drawing(_overlay(volume, [maze], canvas), _caption(volume, leaf))
        yield bookmarks


def _is_pdf(leaves: Sequence[_Leaf]) -> bool:
    return any(leaf.page.paper and leaf.page.paper.to_pdf for leaf in leaves)


def _add_copies(book: Book, volume: Volume, leaves: Sequence[_Leaf]) -> dict[int, int]:
    """Copy pages from a source that is a PDF. Gives the place of each page's number among them."""
    pages = {
        leaf.number: (_overlay(volume, leaf.pictured, paper.size, has_margin=False), paper.to_pdf)
        for leaf in leaves
        if (paper := leaf.page.paper) and paper.to_pdf and leaf.page.status != "failed"
    }
    if not pages:
        return {}
    state = "has moved or changed"
    if volume.is_at_hand():
        with suppress(CannotCopy):
            book.add_copies(path_at(volume.source.location), volume.source.page_count, pages)
            return {number: place for place, number in enumerate(pages)}
        state = "is damaged"
    volume.store.remarks.append(
        f"{volume.source.name} {state}, so answers.pdf has pictures of its maze pages."
    )
    return {}


def _add_picture(book: Book, volume: Volume, leaf: _Leaf) -> int | None:
    """Gives the index of the new page, if the collection has a picture to put on it."""
    if not (paper := leaf.page.paper) or not leaf.page.picture:
        return None
    overlay = _overlay(volume, leaf.pictured, paper.size)
    try:
        book.add_picture(volume.store.read(leaf.page.picture), overlay, _caption(volume, leaf))
    except BadInput as error:
        volume.store.remarks.append(f"answers.pdf lacks page {leaf.number} of {volume.source.name}. {error}")
        return None
    return len(book) - 1


def _caption(volume: Volume, leaf: _Leaf) -> str:
    return volume.file_name + (f", page {leaf.number}" if volume.source.page_count > 1 else "")


def _overlay(
    volume: Volume, mazes: Sequence[MazeRecord], size: tuple[int, int], *, has_margin: bool = True
) -> Overlay:
    names = (maze.drawings.marks for maze in mazes)
    marks = [volume.store.read(name) for name in names if volume.store.exists(name)]
    if words := notice([maze.findings for maze in mazes], size, has_margin=has_margin):
        marks.append(zlib.compress(operators([words])))
    return Overlay(*size, marks)


def _bookmark(volume: Volume, leaf: _Leaf, maze: MazeRecord, page_index: int) -> Bookmark:
    found, where = maze.findings, ", ".join(volume.place_of(leaf.number, maze))
    if found.title:
        name = f"{found.title} ({where or volume.file_name})"
    else:
        name = where.capitalize() or volume.file_name
    return Bookmark(
        name if found.status == "solved" else f"{name}: {found.status.replace('-', ' ')}", page_index
    )
