"""One source within a collection: which of its pages are done, and filing what the workers bring back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import count
from pathlib import PurePosixPath
from typing import Literal

from .drawings import Drawn
from .records import MAZES, RECORDS, Correction, Drawings, MazeRecord, PageRecord, SourceRecord
from .store import Store, digest_of
from .tasks import Reading


@dataclass
class Volume:
    store: Store
    key: str
    source: SourceRecord
    pages: dict[int, PageRecord] = field(default_factory=dict)
    """By number, those of an earlier version of the source included."""

    @classmethod
    def load(cls, store: Store, key: str) -> "Volume | None":
        source = store.load(f"{RECORDS}/{key}/source.json", SourceRecord)
        if source is None:
            return None
        volume = cls(store, key, source)
        for path in (store.folder / RECORDS / key).glob("page-*.json"):
            number = path.stem.removeprefix("page-")
            if number.isdecimal() and (page := store.load(volume._page_name(int(number)), PageRecord)):
                volume.pages[int(number)] = page
        return volume

    @property
    def file_name(self) -> str:
        return PurePosixPath(self.source.name).name

    def current(self) -> Iterator[tuple[int, PageRecord]]:
        """Every page of the source as it was last opened. One that is not read yet is "waiting"."""
        for number in range(1, self.source.page_count + 1):
            page = self.pages.get(number)
            yield number, page if page and page.source_digest == self.source.digest else PageRecord()

    def mazes(self) -> Iterator[tuple[int, MazeRecord]]:
        """Each maze with its page's number. Deleting a .maze.json takes its maze out of the collection."""
        for number, page in self.current():
            yield from ((number, maze) for maze in page.mazes if self.store.exists(maze.file))

    def maze_id(self, page: int, maze: int) -> str:
        return f"{self.key}-p{page:03}-{maze}"

    def place_of(self, page: int, maze: MazeRecord) -> list[str]:
        """As much of "page 3" and "maze 2" as tells a maze from the others of its source."""
        places = [f"page {page}"] if self.source.page_count > 1 else []
        return [*places, f"maze {maze.number}"] if len(self.pages[page].mazes) > 1 else places

    def is_whole(self, page: PageRecord) -> bool:
        """Whether a page was read to the end, and has all that only reading it again could restore."""
        files = [*filter(None, [page.picture]), *(maze.file for maze in page.mazes)]
        return page.status in ("read", "no-maze", "skipped") and all(map(self.store.exists, files))

    def is_outdated(self, maze: MazeRecord) -> bool:
        complete = all(self.store.exists(name) for _, name in maze.drawings)
        return bool(maze.problem) or not complete or self.store.digest(maze.file) != maze.drawn_from

    def update(self, **fields: object) -> None:
        changed = self.source.model_copy(update=fields)
        if changed != self.source or not self.store.exists(self._source_name()):
            self.store.save(self._source_name(), changed)
        self.source = changed

    def note_corrections(self, numbers: Iterable[int]) -> None:
        """Before pages are replaced, remember their corrections, which follow their pictures to any page."""
        found = {
            maze.file: Correction(file=maze.file, pixels=page.pixels, number=maze.number, page=number)
            for number in numbers
            if (page := self.pages.get(number))
            for maze in page.mazes
            if not self.store.owns(page, maze.file)
        }
        known = {correction.file: correction for correction in self.source.corrections}
        self.update(corrections=tuple(filter(self._still_stands, (found | known).values())))

    def stranded(self) -> list[Correction]:
        """The corrections of pictures that the source no longer has."""
        used = {maze.file for _, maze in self.mazes()}
        return [c for c in self.source.corrections if c.file not in used and self._still_stands(c)]

    def file_reading(self, number: int, reading: Reading) -> None:
        self.note_corrections([number])
        files: dict[str, bytes] = {}
        picture = None
        if reading.picture:
            picture = f"{MAZES}/{self.key}/{self.key}-p{number:03}.{reading.picture.extension}"
            files[picture] = reading.picture.data
        corrected = {(c.pixels, c.number): c.file for c in self.source.corrections}
        mazes = []
        for place, (saved, drawn) in enumerate(reading.mazes, 1):
            file = corrected.get((reading.pixels, place))
            if file is None:
                file = self._free_name(number, place, saved)
                files[file] = saved
                self.update(corrections=tuple(c for c in self.source.corrections if c.file != file))
            maze, drawings = self._maze_record(number, place, file, drawn, corrected=False)
            mazes.append(maze)
            files |= drawings
        page = PageRecord(
            status="read" if mazes else "no-maze",
            source_digest=self.source.digest,
            pixels=reading.pixels,
            picture=picture,
            paper=reading.paper,
            mazes=tuple(mazes),
        )
        self._replace_page(number, page, files)

    def file_failure(self, number: int, status: Literal["failed", "skipped"], message: str) -> None:
        self.note_corrections([number])
        self._replace_page(
            number, PageRecord(status=status, message=message, source_digest=self.source.digest), {}
        )

    def file_unchanged(self, number: int) -> None:
        self._save_page(number, self.pages[number].model_copy(update={"source_digest": self.source.digest}))

    def file_drawn(self, number: int, old: MazeRecord, drawn: Drawn) -> None:
        page = self.pages[number]
        corrected = drawn.saved_digest not in page.written.get(old.file, ())
        maze, files = self._maze_record(number, old.number, old.file, drawn, corrected=corrected)
        self.pages[number] = self.store.commit(
            self._page_name(number),
            _with_maze(page, maze),
            files,
            meanwhile=_with_maze(page, old.model_copy(update={"drawn_from": ""})),
            dropped=[name for _, name in old.drawings],
        )

    def file_problem(self, number: int, maze: MazeRecord, problem: str) -> None:
        self._save_page(number, _with_maze(self.pages[number], maze.model_copy(update={"problem": problem})))

    def drop_pages_after(self, last: int) -> None:
        for number in [number for number in self.pages if number > last]:
            self.note_corrections([number])
            self._replace_page(number, PageRecord(), {})
            self.store.forget(self._page_name(number))
            del self.pages[number]

    def remove(self) -> None:
        self.drop_pages_after(0)
        self.store.forget(self._source_name())

    def _still_stands(self, correction: Correction) -> bool:
        """Whether it has been neither deleted nor undone."""
        page = self.pages.get(correction.page, PageRecord())
        return self.store.exists(correction.file) and not self.store.owns(page, correction.file)

    def _source_name(self) -> str:
        return f"{RECORDS}/{self.key}/source.json"

    def _page_name(self, number: int) -> str:
        return f"{RECORDS}/{self.key}/page-{number}.json"

    def _save_page(self, number: int, page: PageRecord) -> None:
        self.store.save(self._page_name(number), page)
        self.pages[number] = page

    def _replace_page(self, number: int, page: PageRecord, files: dict[str, bytes]) -> None:
        old = self.pages.get(number, PageRecord())
        # A corrected file stays listed, so that undoing the correction makes it ours again.
        adopted = {maze.file for maze in page.mazes} - set(files)
        self.pages[number] = self.store.commit(
            self._page_name(number),
            page,
            files,
            meanwhile=old.model_copy(update={"status": "waiting", "source_digest": ""}),
            dropped=set(old.written) - adopted,
        )

    def _free_name(self, number: int, place: int, saved: bytes) -> str:
        """The usual name of a maze's file, or the next one if the user's work has that."""
        stem = f"{MAZES}/{self.key}/{self.maze_id(number, place)}"
        names = (f"{stem}{f'-v{version}' if version > 1 else ''}.maze.json" for version in count(1))
        old = self.pages.get(number, PageRecord())
        return next(
            name
            for name in names
            if not self.store.exists(name)
            or self.store.owns(old, name)
            or self.store.digest(name) == digest_of(saved)
        )

    def _maze_record(
        self, number: int, place: int, file: str, drawn: Drawn, *, corrected: bool
    ) -> tuple[MazeRecord, dict[str, bytes]]:
        folder, stem = f"{MAZES}/{self.key}", self.maze_id(number, place)
        drawings = Drawings(
            svg=f"{folder}/{stem}.svg",
            overlay=f"{folder}/{stem}.solved.{drawn.overlay_extension}",
            puzzle_preview=f"{folder}/previews/{stem}.puzzle.jpg",
            answer_preview=f"{folder}/previews/{stem}.answer.jpg",
            marks=f"{RECORDS}/{self.key}/{stem}.marks",
        )
        maze = MazeRecord(
            number=place,
            file=file,
            drawings=drawings,
            findings=drawn.findings,
            drawn_from=drawn.saved_digest,
            corrected=corrected,
        )
        return maze, {name: getattr(drawn, part) for part, name in drawings}


def load_volumes(store: Store) -> list[Volume]:
    return [volume for key in store.index().sources if (volume := Volume.load(store, key))]


def _with_maze(page: PageRecord, maze: MazeRecord) -> PageRecord:
    mazes = tuple(maze if other.number == maze.number else other for other in page.mazes)
    return page.model_copy(update={"mazes": mazes})
