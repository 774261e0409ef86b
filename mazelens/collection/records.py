"""What a collection remembers between runs. All that it publishes is derived from these and its files."""

from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, ConfigDict, StringConstraints

from ..formats.maze_json.fields import SavedDoubt
from ..model.base import MazeKind, Review

VERSION = 1

RECORDS = "mazelens-records"
MAZES = "mazes"
INDEX = f"{RECORDS}/collection.json"
CATALOG_JSON, CATALOG_CSV, GALLERY, ANSWERS = "catalog.json", "catalog.csv", "index.html", "answers.pdf"
PUBLISHED = (CATALOG_JSON, CATALOG_CSV, GALLERY, ANSWERS)
KEY = r"[a-z0-9-]+-[0-9a-f]{8}"
"""A source's name within the collection."""

Key = Annotated[str, StringConstraints(pattern=rf"^{KEY}$")]
Name = Annotated[str, StringConstraints(pattern=r"^(?:[a-z0-9-]+/)*[a-z0-9][a-z0-9.-]*$")]
"""A file's path from the collection's folder, which cannot lead out of it."""
Matrix = tuple[float, float, float, float, float, float]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)


class Record(Frozen):
    written: dict[Name, tuple[str, ...]] = {}
    """The files that mazelens wrote, each with its SHA-256. One that is being replaced has the next too."""


class Index(Record):
    format: Literal["mazelens-collection"] = "mazelens-collection"
    version: int = VERSION
    sources: tuple[Key, ...] = ()
    answers: str = ""
    """A digest of all that answers.pdf was made from."""


class Findings(Frozen):
    """What solving one saved maze gave."""

    title: str
    kind: MazeKind
    status: Literal["solved", "no-route", "unsure"]
    confidence: float | None = None
    size: tuple[int, int] | None
    bounds: tuple[int, int, int, int]
    length: float | None
    moves: int | None
    rules: str | None
    doubts: tuple[SavedDoubt, ...]
    canvas: tuple[int, int] | None
    """The size of its clean drawing, if it is not drawn on the page's picture."""
    review: Review | None = None

    def overlaps(self, other: "Findings") -> bool:
        """Whether more than half of either maze's box lies in the other's."""
        corners = np.reshape([self.bounds, other.bounds], (2, 2, 2))
        shared = (corners[:, 1].min(axis=0) - corners[:, 0].max(axis=0)).clip(0).prod()
        return bool(2 * shared > (corners[:, 1] - corners[:, 0]).prod(axis=1).min())


class KeptCorrection(Frozen):
    """A .maze.json that the user has changed, and the maze of the picture that it belongs to."""

    file: Name
    pixels: str
    number: int
    page: int
    findings: Findings | None = None

    def stands_for(self, number: int, found: Findings) -> bool:
        """Whether a maze of the same picture is this one. A newer reader may number them otherwise."""
        if self.findings is None or self.findings.canvas or found.canvas:
            return number == self.number
        return self.findings.overlaps(found)


class SourceRecord(Record):
    name: str
    """The path as the user gave it."""
    location: str
    """The absolute path, percent-encoded, since a path need not be text."""
    digest: str = ""
    page_count: int = 0
    status: Literal["waiting", "opened", "failed", "skipped"] = "waiting"
    message: str = ""
    corrections: tuple[KeptCorrection, ...] = ()


class Drawings(Frozen):
    """The files drawn from a saved maze."""

    svg: Name
    overlay: Name
    puzzle_preview: Name
    answer_preview: Name
    marks: Name
    """The answer as PDF operators, compressed."""


class MazeRecord(Frozen):
    number: int
    file: Name
    drawings: Drawings
    findings: Findings
    drawn_from: str
    """The digest of `file` when the drawings and findings were made."""
    corrected: bool = False
    problem: str = ""
    """Why `file`, as the user left it, cannot be opened."""


class PageGeometry(Frozen):
    """A page as a picture."""

    width: int
    height: int
    is_photo: bool
    """Whether JPEG suits it."""
    to_pdf: Matrix | None = None
    """For a page of a PDF, the matrix from pixels to its own space."""

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


class PageRecord(Record):
    status: Literal["waiting", "read", "no-maze", "failed", "skipped"] = "waiting"
    message: str = ""
    source_digest: str = ""
    pixels: str = ""
    """A digest of what the page shows, which outlives changes elsewhere in its file."""
    picture: Name | None = None
    paper: PageGeometry | None = None
    mazes: tuple[MazeRecord, ...] = ()
