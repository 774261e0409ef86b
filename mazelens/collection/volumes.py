"""One source within a collection: which of its pages are done, and filing what the workers bring back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import PurePosixPath
from typing import Literal

from ..drawing.encoding import Encoded
from .drawings import Drawn
from .inputs import path_at
from .records import MAZES, RECORDS, Drawings, KeptCorrection, MazeRecord, PageRecord, SourceRecord
from .store import Store, digest_of, digest_of_file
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

    def filed(self) -> Iterator[tuple[int, MazeRecord]]:
        """Each maze with its page's number. Deleting a .maze.json takes its maze out of the collection."""
        for number, page in self.current():
            yield from ((number, maze) for maze in page.mazes if self.store.exists(maze.file))

    def mazes(self) -> Iterator[tuple[int, MazeRecord]]:
        """Those that the user has not rejected."""
        return ((number, maze) for number, maze in self.filed() if maze.findings.review != "no-maze")

    def page_id(self, page: int) -> str:
        return f"{self.key}-p{page:03}"

    def maze_id(self, page: int, maze: int) -> str:
        return f"{self.page_id(page)}-{maze}"

    def first_reading_name(self, maze: MazeRecord) -> str:
        """Where a maze's file is copied to before it is first corrected."""
        return f"{RECORDS}/{self.key}/{PurePosixPath(maze.file).name.removesuffix('.maze.json')}.first"

    def is_at_hand(self) -> bool:
        """Whether the source is still where and as it was read."""
        return digest_of_file(path_at(self.source.location)) == self.source.digest

    def number_of(self, page: int, maze: MazeRecord) -> int:
        """Its place on the page as a reader sees it: rejected mazes leave no holes."""
        return 1 + sum(other.number < maze.number for other in self._shown(page))

    def place_of(self, page: int, maze: MazeRecord) -> list[str]:
        """As much of "page 3" and "maze 2" as tells a maze from the others of its source."""
        places = [f"page {page}"] if self.source.page_count > 1 else []
        alone = all(other.number == maze.number for other in self._shown(page))
        return places if alone else [*places, f"maze {self.number_of(page, maze)}"]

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
            maze.file: KeptCorrection(
                file=maze.file, pixels=page.pixels, number=maze.number, page=number, findings=maze.findings
            )
            for number in numbers
            if (page := self.pages.get(number))
            for maze in page.mazes
            if not self.store.owns(page, maze.file)
        }
        known = {correction.file: correction for correction in self.source.corrections}
        self.update(corrections=tuple(filter(self._still_stands, (known | found).values())))

    def corrected_pictures(self, number: int) -> set[str]:
        """The digests of the pictures that a correction may belong to, when a page is read again."""
        page = self.pages.get(number, PageRecord())
        is_corrected = any(not self.store.owns(page, maze.file) for maze in page.mazes)
        return {c.pixels for c in self.source.corrections} | ({page.pixels} if is_corrected else set())

    def stranded(self) -> list[KeptCorrection]:
        """The corrections of pictures that the source no longer has."""
        used = {maze.file for _, maze in self.filed()}
        return [c for c in self.source.corrections if c.file not in used and self._still_stands(c)]

    def file_reading(self, number: int, reading: Reading) -> None:
        """A corrected maze takes the place of its new reading, and stays even if it was not found again."""
        self.note_corrections([number])
        picture, files = self._picture_file(number, reading.picture)
        corrections = [c for c in self.source.corrections if c.pixels == reading.pixels]
        unplaced, mazes = list(corrections), list[MazeRecord]()
        for found, (saved, drawn) in enumerate(reading.mazes, 1):
            place = len(mazes) + 1
            if correction := next((c for c in unplaced if c.stands_for(found, drawn.findings)), None):
                unplaced.remove(correction)
                file = correction.file
                drawn = replace(drawn, saved_digest="", findings=correction.findings or drawn.findings)
            elif any(c.stands_for(found, drawn.findings) for c in corrections):
                continue
            else:
                file = self._free_name(number, place, saved)
                files[file] = saved
                self.update(corrections=tuple(c for c in self.source.corrections if c.file != file))
            mazes.append(self._maze_record(number, place, file, drawn))
            files |= _drawing_files(mazes[-1], drawn)
        for correction in unplaced:
            if correction.findings:
                undrawn = Drawn(saved_digest="", findings=correction.findings)
                mazes.append(self._maze_record(number, len(mazes) + 1, correction.file, undrawn))
        page = PageRecord(
            status="read" if mazes else "no-maze",
            source_digest=self.source.digest,
            pixels=reading.pixels,
            picture=picture,
            paper=reading.paper,
            mazes=tuple(mazes),
        )
        self._replace_page(number, page, files)

    def file_added(self, number: int, picture: Encoded, saved: bytes, drawn: Drawn) -> MazeRecord:
        """A maze that the user has boxed. Its file is not listed as ours, so it counts as a correction."""
        old = self.pages[number]
        place = len(old.mazes) + 1
        maze = self._maze_record(number, place, self._free_name(number, place, saved), drawn, corrected=True)
        for name in (maze.file, self.first_reading_name(maze)):
            self.store.replace(name, saved)
        picture_name, files = self._picture_file(number, picture)
        page = old.model_copy(update={"status": "read", "picture": picture_name, "mazes": (*old.mazes, maze)})
        self.pages[number] = self.store.commit(
            self._page_name(number), page, files | _drawing_files(maze, drawn), meanwhile=old
        )
        return maze

    def file_failure(self, number: int, status: Literal["failed", "skipped"], message: str) -> None:
        """The mazes that the page had when it could last be read stay."""
        self.note_corrections([number])
        old = self.pages.get(number, PageRecord())
        if old.mazes:
            fields = {"status": "failed", "message": message, "source_digest": self.source.digest}
            self._save_page(number, old.model_copy(update=fields))
        else:
            page = PageRecord(status=status, message=message, source_digest=self.source.digest)
            self._replace_page(number, page, {})

    def file_unchanged(self, number: int) -> None:
        self._save_page(number, self.pages[number].model_copy(update={"source_digest": self.source.digest}))

    def file_drawn(self, number: int, old: MazeRecord, drawn: Drawn) -> None:
        page = self.pages[number]
        corrected = drawn.saved_digest not in page.written.get(old.file, ())
        maze = self._maze_record(number, old.number, old.file, drawn, corrected=corrected)
        self.pages[number] = self.store.commit(
            self._page_name(number),
            _with_maze(page, maze),
            _drawing_files(maze, drawn),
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

    def _shown(self, page: int) -> list[MazeRecord]:
        return [maze for maze in self.pages[page].mazes if maze.findings.review != "no-maze"]

    def _still_stands(self, correction: KeptCorrection) -> bool:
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

    def _picture_file(self, number: int, picture: Encoded | None) -> tuple[str | None, dict[str, bytes]]:
        if picture is None:
            return None, {}
        name = f"{MAZES}/{self.key}/{self.page_id(number)}.{picture.extension}"
        return name, {name: picture.data}

    def _maze_record(
        self, number: int, place: int, file: str, drawn: Drawn, *, corrected: bool = False
    ) -> MazeRecord:
        folder, stem = f"{MAZES}/{self.key}", self.maze_id(number, place)
        drawings = Drawings(
            svg=f"{folder}/{stem}.svg",
            overlay=f"{folder}/{stem}.solved.{drawn.overlay_extension}",
            puzzle_preview=f"{folder}/previews/{stem}.puzzle.jpg",
            answer_preview=f"{folder}/previews/{stem}.answer.jpg",
            marks=f"{RECORDS}/{self.key}/{stem}.marks",
        )
        return MazeRecord(
            number=place,
            file=file,
            drawings=drawings,
            findings=drawn.findings,
            drawn_from=drawn.saved_digest,
            corrected=corrected,
        )


def load_volumes(store: Store) -> list[Volume]:
    return [volume for key in store.index().sources if (volume := Volume.load(store, key))]


def _drawing_files(maze: MazeRecord, drawn: Drawn) -> dict[str, bytes]:
    return {name: getattr(drawn, part) for part, name in maze.drawings}


def _with_maze(page: PageRecord, maze: MazeRecord) -> PageRecord:
    mazes = tuple(maze if other.number == maze.number else other for other in page.mazes)
    return page.model_copy(update={"mazes": mazes})
