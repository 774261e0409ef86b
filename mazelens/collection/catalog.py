"""The catalog: an entry for each maze, and a gap for each file or page that gave none."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Literal

from mazelens.solver.doubts import Doubt, DoubtKind, confidence_of

from ..model.base import MazeKind
from ..reports.doubts import doubt_message, doubts_as_json
from ..reports.fields import Json
from .records import VERSION, MazeRecord
from .volumes import Volume

_MESSAGES = {"no-maze": "No maze was found.", "waiting": "It is not read yet: digitize it again."}
_COLUMNS = (
    *("source", "page", "number", "title", "kind", "size", "status", "length", "moves", "rules", "doubts"),
    *("corrected", "file", "svg", "overlay", "message", "confidence", "confirmed"),
)
_FORMULA_SIGNS = ("=", "+", "-", "@")


@dataclass(frozen=True, kw_only=True)
class Entry:
    """One maze of a collection. Its files are named from the collection's folder."""

    id: str
    source: str
    page: int
    number: int
    """Its place on the page, from 1 in reading order. Boxed mazes come last."""
    title: str
    label: str
    """Its title, or else where it comes from."""
    kind: MazeKind
    size: tuple[int, int] | None
    """Rows and columns, if it has cells."""
    bounds: tuple[int, int, int, int]
    """Left, top, right and bottom, in the page's pixels."""
    status: Literal["solved", "no-route", "unsure"]
    confidence: float
    length: float | None
    moves: int | None
    rules: str | None
    doubts: tuple[Doubt, ...]
    corrected: bool
    confirmed: bool
    """Whether the user has confirmed that it has no route."""
    file: str
    svg: str
    overlay: str
    picture: str | None
    previews: tuple[str, str]
    """Small pictures of the maze alone, without its answer and with it."""

    @property
    def page_id(self) -> str:
        return self.id.rpartition("-")[0]

    @property
    def needs_review(self) -> bool:
        return self.status != "solved" and not self.confirmed

    def to_dict(self) -> Json:
        """Its row of catalog.json."""
        fields = {
            name: list(value) if isinstance(value, tuple) else value for name, value in vars(self).items()
        }
        del fields["label"]
        return fields | {"doubts": doubts_as_json(self.doubts)}


@dataclass(frozen=True)
class Gap:
    """A file, or one page of it, that is accounted for by no entry."""

    source: str
    page: int | None
    status: Literal["no-maze", "failed", "skipped", "waiting", "kept"]
    message: str
    page_id: str | None = None
    """For `Collection.add`, if the page is a picture."""

    @property
    def where(self) -> str:
        return self.source if self.page is None else f"{self.source}, page {self.page}"


def entries_of(volumes: Iterable[Volume]) -> Iterator[Entry]:
    return (entry_of(volume, page, maze) for volume in volumes for page, maze in volume.mazes())


def entry_of(volume: Volume, page: int, maze: MazeRecord) -> Entry:
    found, drawings = maze.findings, maze.drawings
    doubts = tuple(doubt.restored() for doubt in found.doubts)
    if maze.problem:
        doubts = (Doubt(DoubtKind.OTHER, details=(maze.problem,)),)
    return Entry(
        id=volume.maze_id(page, maze.number),
        source=volume.source.name,
        page=page,
        number=volume.number_of(page, maze),
        title=found.title,
        label=found.title or ", ".join([volume.file_name, *volume.place_of(page, maze)]),
        kind=found.kind,
        size=found.size,
        bounds=found.bounds,
        status="unsure" if maze.problem else found.status,
        confidence=0.0 if maze.problem else confidence_of(found.confidence, doubts),
        length=found.length,
        moves=found.moves,
        rules=found.rules,
        doubts=doubts,
        corrected=maze.corrected or bool(maze.problem),
        confirmed=found.review == found.status == "no-route" and not maze.problem,
        file=maze.file,
        svg=drawings.svg,
        overlay=drawings.overlay,
        picture=volume.pages[page].picture,
        previews=(drawings.puzzle_preview, drawings.answer_preview),
    )


def gaps_of(volumes: Iterable[Volume]) -> Iterator[Gap]:
    for volume in volumes:
        source = volume.source
        if source.status != "opened":
            yield Gap(source.name, None, source.status, source.message or _MESSAGES[source.status])
        for number, page in volume.current():
            page_id = volume.page_id(number) if page.paper else None
            if page.status != "read":
                whole_file = source.page_count == 1 and page.status != "no-maze"
                message = page.message or _MESSAGES.get(page.status, "")
                yield Gap(source.name, None if whole_file else number, page.status, message, page_id)
            elif all(maze.findings.review == "no-maze" for maze in page.mazes):
                yield Gap(source.name, number, "no-maze", "What was found is no maze.", page_id)
        for correction in volume.stranded():
            message = (
                f"The page has changed since {correction.file} was corrected: that file is kept,"
                " so delete it once it is of no more use."
            )
            yield Gap(source.name, correction.page, "kept", message)


def doubtful_first(entries: Iterable[Entry]) -> list[Entry]:
    """Those that need a look, the least confident first, and then the others in their order."""
    return sorted(entries, key=lambda e: (0, e.confidence, e.status != "unsure") if e.needs_review else (1,))


def to_json(entries: Sequence[Entry], gaps: Sequence[Gap]) -> bytes:
    """JSON with a line for each row, which suits grep and diff."""

    def rows(items: Iterable[Json]) -> str:
        return "[" + ",".join(f"\n    {json.dumps(item, ensure_ascii=False)}" for item in items) + "\n  ]"

    return (
        f'{{\n  "format": "mazelens-catalog",\n  "version": {VERSION},\n'
        f'  "mazes": {rows(entry.to_dict() for entry in entries)},\n  "gaps": {rows(map(asdict, gaps))}\n}}\n'
    ).encode()


def to_csv(entries: Sequence[Entry], gaps: Sequence[Gap]) -> bytes:
    """One table of the entries and then the gaps. Its byte order mark tells Excel that it is UTF-8."""
    table = io.StringIO()
    writer = csv.DictWriter(table, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for row in (*map(_csv_row, entries), *map(asdict, gaps)):
        writer.writerow({name: _as_text(value) for name, value in row.items()})
    return table.getvalue().encode("utf-8-sig")


def _csv_row(entry: Entry) -> Json:
    return vars(entry) | {
        "size": entry.size and f"{entry.size[0]} x {entry.size[1]}",
        "doubts": " ".join(map(doubt_message, entry.doubts)),
        "corrected": "yes" if entry.corrected else "no",
        "confirmed": "yes" if entry.confirmed else "no",
    }


def _as_text(value: object) -> object:
    """A cell that no spreadsheet takes for a formula, even one that splits the row at semicolons.

    >>> print(_as_text("=1+1"), _as_text("a;@b"), _as_text("Maze - 3"))
    '=1+1 a;'@b Maze - 3
    """
    if not isinstance(value, str):
        return value
    parts = value.split(";")
    return ";".join(f"'{part}" if part.lstrip(' "').startswith(_FORMULA_SIGNS) else part for part in parts)
