"""A collection on disk, opened to look through it and to correct it."""

import threading
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from mazelens.solver.errors import BadInput

from ..files import AnyPath
from ..mazes import Maze
from ..pages import Page
from . import tasks
from .catalog import Entry, Gap, doubtful_first, entries_of, gaps_of
from .drawings import Drawn
from .publishing import publish
from .records import INDEX, MazeRecord
from .store import Store
from .volumes import Volume, load_volumes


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
        """The mazes that are unsure, then those with no route."""
        return tuple(entry for entry in doubtful_first(self.entries) if entry.status != "solved")

    @property
    def gaps(self) -> tuple[Gap, ...]:
        """The files and pages that gave no maze."""
        return tuple(gaps_of(self._current()))

    def entry(self, maze_id: str) -> Entry:
        volume, _, _ = _find(self._current(), maze_id)
        return next(entry for entry in entries_of([volume]) if entry.id == maze_id)

    def open(self, maze_id: str) -> Page:
        """One maze as it is saved now, on the picture of its whole page if it has one."""
        volume, page, maze = _find(self._current(), maze_id)
        saved = self._store.read(maze.file)
        opened = tasks.on_its_picture(saved, _picture(volume, page), volume.pages[page].paper)
        return replace(opened, path=self.folder / maze.file)

    def save(self, maze_id: str, maze: Maze) -> Entry:
        """Store a correction of the maze that `open` gave. All but answers.pdf follows at once."""
        with self._writing, self._store.locked():
            volumes = load_volumes(self._store)
            volume, page, old = _find(volumes, maze_id)
            # Only the sheet is taken from the file, so that the pixels of the new maze keep their meaning.
            sheet = tasks.on_its_picture(self._store.read(old.file), None, None)
            saved = replace(sheet, mazes=(maze,)).to_bytes("json")
            drawn = redrawing(volume, page, saved)()
            self._store.replace(old.file, saved)
            volume.file_drawn(page, old, drawn)
            publish(self._store, volumes, answers=None)
            with self._reading:
                self._index, self._volumes = self._store.index(), volumes
        return self.entry(maze_id)

    def update_answers(self) -> tuple[str, ...]:
        """Bring answers.pdf up to date with what `save` has stored. Gives any remarks for the user."""
        with self._writing, self._store.locked():
            publish(self._store, load_volumes(self._store), answers=lambda done, total: None)
            remarks, self._store.remarks = self._store.remarks, []
        return tuple(remarks)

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


def _find(volumes: list[Volume], maze_id: str) -> tuple[Volume, int, MazeRecord]:
    for volume in volumes:
        if maze_id.startswith(volume.key):
            for page, maze in volume.mazes():
                if volume.maze_id(page, maze.number) == maze_id:
                    return volume, page, maze
    raise BadInput(f"The collection has no maze {maze_id!r}: give an id from its catalog.")
