"""A collection on disk, opened to look through it and to correct it."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from mazelens.solver.errors import BadInput, Conflict
from mazelens.solver.geometry import Box

from ..drawing.encoding import Encoded
from ..files import AnyPath
from ..mazes import Maze, attempt
from ..pages import Page
from ..sources import open_picture
from . import tasks
from .catalog import Entry, Gap, doubtful_first, entries_of, entry_of, gaps_of
from .drawings import Drawn
from .inputs import path_at
from .publishing import publish
from .records import INDEX, MazeRecord, PageGeometry
from .store import Store
from .volumes import Volume, load_volumes

Runner = Callable[[Callable[[], Any]], Any]


def _here(task: Callable[[], Any]) -> Any:
    return task()


class Collection:
    """A folder that `digitize` wrote. Its methods may be called from several threads."""

    def __init__(self, folder: AnyPath) -> None:
        self.folder = Path(folder)
        self._store = Store(self.folder)
        if not self._store.exists(INDEX):
            raise BadInput(f"{self.folder}: this is no collection, so make one with mazelens digitize.")
        self._index = self._store.index()
        self._volumes: list[Volume] | None = None
        self._reading, self._writing = threading.Lock(), threading.Lock()

    @property
    def entries(self) -> tuple[Entry, ...]:
        """Every maze, in the catalog's order."""
        return tuple(entries_of(self._current()))

    @property
    def doubtful(self) -> tuple[Entry, ...]:
        """The mazes that are unsure, or have no route and are not confirmed, the least confident first."""
        return tuple(entry for entry in doubtful_first(self.entries) if entry.needs_review)

    @property
    def rejected(self) -> tuple[Entry, ...]:
        """What the user has said is no maze."""
        filed = ((volume, page, maze) for volume in self._current() for page, maze in volume.filed())
        return tuple(entry_of(*each) for each in filed if each[2].findings.review == "no-maze")

    @property
    def gaps(self) -> tuple[Gap, ...]:
        """The files and pages that gave no maze."""
        return tuple(gaps_of(self._current()))

    def entry(self, maze_id: str) -> Entry:
        return entry_of(*_find(self._current(), maze_id))

    def version(self, maze_id: str) -> str:
        """A token that changes whenever a maze's file does. Take it before `open`, and give it to `save`."""
        return self._store.digest(_find(self._current(), maze_id)[2].file) or ""

    def open(self, maze_id: str) -> Page:
        """One maze as it is saved now, on the picture of its whole page if it has one."""
        volume, page, maze = _find(self._current(), maze_id)
        saved = self._store.read(maze.file)
        opened = tasks.on_its_picture(saved, _picture(volume, page), volume.pages[page].paper)
        return replace(opened, path=self.folder / maze.file)

    def open_page(self, page_id: str) -> Page:
        """The picture of a whole page, with no maze on it."""
        volume, number, paper = _find_page(self._current(), page_id)
        picture = open_picture(_page_picture(volume, number, paper, _here).data).pixels
        return Page(
            mazes=(),
            picture=picture,
            is_photo=paper.is_photo,
            name=volume.file_name,
            number=number,
            width=paper.width,
            height=paper.height,
        )

    def save(self, maze_id: str, maze: Maze, *, version: str | None = None) -> Entry:
        """Store a correction of the maze that `open` gave, unless its file is no longer of `version`."""
        return self._revise(maze_id, lambda page: replace(page, mazes=(maze,), review=None), version)

    def reject(self, maze_id: str, *, version: str | None = None) -> Entry:
        """Say that this is no maze. It leaves the catalog, gallery and answer book, also on later runs."""
        return self._revise(maze_id, lambda page: replace(page, review="no-maze"), version)

    def confirm_no_route(self, maze_id: str, *, version: str | None = None) -> Entry:
        """Say that a maze truly has no route, so that it needs no more review."""

        def confirmed(page: Page) -> Page:
            if attempt(page.maze).status != "no-route":
                raise BadInput("This maze has a route or a doubt: correct it or settle that first.")
            return replace(page, review="no-route")

        return self._revise(maze_id, confirmed, version)

    def first_reading(self, maze_id: str) -> Maze | None:
        """The maze that `revert` would bring back, if it differs from the saved one."""
        volume, _, maze = _find(self._current(), maze_id)
        first = volume.first_reading_name(maze)
        if self._store.digest(first) in (None, self._store.digest(maze.file)):
            return None
        return tasks.on_its_picture(self._store.read(first), None, None).maze

    def revert(self, maze_id: str, *, version: str | None = None) -> Entry:
        """Go back to a maze as it was before its first correction, rejection or confirmation."""
        with self._changing() as volumes:
            volume, page, old = self._unchanged(volumes, maze_id, version)
            if not self._store.exists(first := volume.first_reading_name(old)):
                raise BadInput(f"No earlier reading is kept: delete {old.file} and digitize again.")
            self._replace(volume, page, old, self._store.read(first))
        return self.entry(maze_id)

    def add(self, page_id: str, box: tuple[float, float, float, float], *, run: Runner = _here) -> Entry:
        """Read a missed maze within a box of left, top, right and bottom. `run` does the reading."""
        volume, number, paper = _find_page(self._current(), page_id)
        seen, picture = volume.pages[number].pixels, _page_picture(volume, number, paper, run)
        saved, drawn = run(partial(tasks.read_box, picture.data, paper, Box(*box), volume.file_name, number))
        with self._changing() as volumes:
            volume, _, _ = _find_page(volumes, page_id)
            if volume.pages[number].pixels != seen:
                raise Conflict("The page has been read anew meanwhile: open it again.")
            for page, other in volume.mazes():
                if page == number and other.findings.overlaps(drawn.findings):
                    label = entry_of(volume, page, other).label
                    raise BadInput(
                        f"That maze is listed already, as {label}: correct it, or reject it first."
                    )
            added = volume.file_added(number, picture, saved, drawn)
        return entry_of(volume, number, added)

    def update_answers(self) -> tuple[str, ...]:
        """Bring answers.pdf up to date with what `save` has stored. Gives any remarks for the user."""
        with self._writing, self._store.locked():
            publish(self._store, load_volumes(self._store), answers=lambda done, total: None)
            remarks, self._store.remarks = self._store.remarks, []
        return tuple(remarks)

    def _revise(self, maze_id: str, change: Callable[[Page], Page], version: str | None) -> Entry:
        with self._changing() as volumes:
            volume, page, old = self._unchanged(volumes, maze_id, version)
            before = self._store.read(old.file)
            # The page's size comes from the file, so that the pixels of a new maze keep their meaning.
            saved = change(tasks.on_its_picture(before, None, None)).to_bytes("json")
            if self._store.owns(volume.pages[page], old.file):
                self._store.replace(volume.first_reading_name(old), before)
            self._replace(volume, page, old, saved)
        return self.entry(maze_id)

    def _replace(self, volume: Volume, page: int, old: MazeRecord, saved: bytes) -> None:
        drawn = redrawing(volume, page, saved)()
        self._store.replace(old.file, saved)
        volume.file_drawn(page, old, drawn)

    def _unchanged(
        self, volumes: list[Volume], maze_id: str, version: str | None
    ) -> tuple[Volume, int, MazeRecord]:
        volume, page, maze = _find(volumes, maze_id)
        if version not in (None, self._store.digest(maze.file)):
            raise Conflict("This maze has been changed elsewhere since you opened it: open it again.")
        return volume, page, maze

    @contextmanager
    def _changing(self) -> Iterator[list[Volume]]:
        """The records, to change. All but answers.pdf then follows at once."""
        with self._writing, self._store.locked():
            volumes = load_volumes(self._store)
            yield volumes
            publish(self._store, volumes, answers=None)
            with self._reading:
                self._index, self._volumes = self._store.index(), volumes

    def _current(self) -> list[Volume]:
        """The records, loaded again when any process has published since."""
        with self._reading:
            index = self._store.index()
            if self._volumes is None or index != self._index:
                self._index, self._volumes = index, load_volumes(self._store)
            return self._volumes

    def __repr__(self) -> str:
        return f"<Collection {str(self.folder)!r}>"


def redrawing(volume: Volume, page: int, saved: bytes) -> Callable[[], Drawn]:
    """The task of drawing a saved maze on a page of a volume."""
    return partial(tasks.redraw, saved, _picture(volume, page), volume.pages[page].paper)


def _picture(volume: Volume, page: int) -> bytes | None:
    name = volume.pages[page].picture
    return volume.store.read(name) if name and volume.store.exists(name) else None


def _page_picture(volume: Volume, number: int, paper: PageGeometry, run: Runner) -> Encoded:
    """A page with no maze has no copy in the collection."""
    if kept := _picture(volume, number):
        return Encoded(str(volume.pages[number].picture).rpartition(".")[2], kept)
    if not volume.is_at_hand():
        raise BadInput(f"{volume.source.name} has moved or changed: digitize it again first.")
    copy: Encoded = run(partial(tasks.copy_page, path_at(volume.source.location), number, paper))
    return copy


def _find_page(volumes: list[Volume], page_id: str) -> tuple[Volume, int, PageGeometry]:
    for volume in volumes:
        if page_id.startswith(volume.key):
            for number, page in volume.current():
                if volume.page_id(number) == page_id and page.paper:
                    return volume, number, page.paper
    raise BadInput(f"The collection has no picture {page_id!r}: give a page_id from its catalog.")


def _find(volumes: list[Volume], maze_id: str) -> tuple[Volume, int, MazeRecord]:
    for volume in volumes:
        if maze_id.startswith(volume.key):
            for page, maze in volume.filed():
                if volume.maze_id(page, maze.number) == maze_id:
                    return volume, page, maze
    raise BadInput(f"The collection has no maze {maze_id!r}: give an id from its catalog.")
