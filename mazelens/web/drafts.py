"""The pages that are open in some browser, with their corrections, held in bounded memory."""

import hashlib
import secrets
import threading
from collections import OrderedDict
from dataclasses import dataclass, field, replace

from mazelens import BadInput, Conflict, Maze, Page, Walk

from ..reports.fields import Json
from .corrections import Correction, MoveEnds, completed
from .edits import edit_shapes
from .jobs import Opened
from .views import markup, maze_view

MOST_DRAFTS = 32
MOST_BYTES = 512 * 2**20
MOST_CORRECTIONS = 500


class Forgotten(BadInput):
    """The draft made room for newer ones, or the server has restarted."""


@dataclass(frozen=True, eq=False)
class SourceFile:
    """What a draft's picture can be decoded from again. The drafts of a book's pages share one."""

    data: bytes
    drafts: dict[int, str] = field(default_factory=dict)
    """The id of each page that has been opened."""


@dataclass
class Filing:
    """A draft's place in the collection. A page that is opened to box a maze on it has no entry."""

    page_id: str | None
    entry: str = ""
    version: str = ""
    first_reading: Maze | None = None
    rejected: bool = False


class Draft:
    """A page as it was opened and as it now stands. Undo replays the corrections, so no copies pile up."""

    def __init__(self, opened: Opened, name: str, file: SourceFile, filing: Filing | None = None) -> None:
        self.id = secrets.token_urlsafe(16)
        self.name, self.file, self.filing, self.shown = name, file, filing, opened.shown
        self.weight = 2 * opened.weight  # as opened, and as corrected
        self.page = self._opened = replace(opened.page, name=opened.page.name or name)
        self.lock = threading.Lock()
        self.last_walk: tuple[Maze, list[int], Walk] | None = None
        self._views = dict(zip(self.page.mazes, opened.views, strict=True))
        self._corrections: list[tuple[int, Correction]] = []
        self._saved: list[tuple[int, Correction]] = []

    @property
    def is_unsaved(self) -> bool:
        return self._corrections != self._saved

    def maze(self, number: int, stamp: str | None = None) -> Maze:
        """A request's `stamp` says how its window last saw the maze."""
        if not 0 <= number < len(self.page.mazes):
            raise BadInput("This page has no such maze: choose one of those shown.")
        if stamp not in (None, self._stamp(number)):
            raise Conflict("This maze had changed, and is now shown as it stands: try again.")
        return self.page.mazes[number]

    def correct(self, number: int, correction: Correction) -> None:
        if len(self._corrections) >= MOST_CORRECTIONS:
            raise BadInput(
                f"A page takes {MOST_CORRECTIONS} corrections: download its .maze.json and open that."
            )
        if isinstance(correction, MoveEnds):
            correction = completed(correction, self._corrections_of(number), self.maze(number))
        self._show(_corrected(self.page, number, correction))
        self._corrections.append((number, correction))

    def undo(self, number: int) -> None:
        """Take back the last correction of one maze."""
        own = [place for place, (maze, _) in enumerate(self._corrections) if maze == number]
        kept = [each for place, each in enumerate(self._corrections) if place not in own[-1:]]
        page = self._opened
        for maze, correction in kept:
            page = _corrected(page, maze, correction)
        self._show(page)
        self._corrections = kept

    def mark_saved(self) -> None:
        self._saved = list(self._corrections)

    def view(self) -> Json:
        page, filing = self.page, self.filing or Filing(None)
        return {
            "id": self.id,
            "name": self.name,
            "entry": filing.entry,
            "boxable": filing.page_id,
            "rejected": filing.rejected,
            "revertible": filing.first_reading is not None,
            "unsaved": bool(filing.entry) and self.is_unsaved,
            "page": page.number,
            "pages": page.page_count,
            "width": page.width,
            "height": page.height,
            "pictured": self.shown is not None,
            "backdrop": markup(page.backdrop),
            "mazes": list(map(self._maze_view, range(len(page.mazes)))),
        }

    def _maze_view(self, number: int) -> Json:
        maze = self.page.mazes[number]
        as_printed = (self.filing and self.filing.first_reading) or self._opened.mazes[number]
        return self._views[maze] | {
            "stamp": self._stamp(number),
            "corrections": len(self._corrections_of(number)),
            "edits": markup(edit_shapes(as_printed, maze)) if self.shown else "",
        }

    def _corrections_of(self, number: int) -> list[Correction]:
        return [correction for maze, correction in self._corrections if maze == number]

    def _stamp(self, number: int) -> str:
        return hashlib.blake2s(ascii(self._corrections_of(number)).encode(), digest_size=8).hexdigest()

    def _show(self, page: Page) -> None:
        """Solving comes first, so that a correction which leaves no maze changes nothing."""
        self._views = {maze: self._views.get(maze) or maze_view(maze) for maze in page.mazes}
        self.page = page


class Drafts:
    """The drafts used last. One with unsaved corrections goes only if such drafts alone fill the memory."""

    def __init__(self, most_drafts: int = MOST_DRAFTS, most_bytes: int = MOST_BYTES) -> None:
        self._most_drafts, self._most_bytes = most_drafts, most_bytes
        self._held = OrderedDict[str, Draft]()
        self._lock = threading.Lock()

    def put(self, draft: Draft) -> Draft:
        with self._lock:
            older = sorted(self._held.values(), key=lambda each: each.is_unsaved)
            self._held[draft.id] = draft
            unchanged = sum(not each.is_unsaved for each in self._held.values())
            for each in older:
                if (unchanged > self._most_drafts and not each.is_unsaved) or self._is_too_heavy():
                    del self._held[each.id]
                    unchanged -= 1
        return draft

    def find(self, draft_id: str) -> Draft | None:
        with self._lock:
            if draft_id in self._held:
                self._held.move_to_end(draft_id)
            return self._held.get(draft_id)

    def get(self, draft_id: str) -> Draft:
        if (draft := self.find(draft_id)) is None:
            raise Forgotten("The server no longer holds this maze: open it again.")
        return draft

    def _is_too_heavy(self) -> bool:
        files = {draft.file for draft in self._held.values()}
        weights = [*(draft.weight for draft in self._held.values()), *(len(file.data) for file in files)]
        return sum(weights) > self._most_bytes


def _corrected(page: Page, number: int, correction: Correction) -> Page:
    mazes = list(page.mazes)
    mazes[number] = correction.apply(mazes[number])
    return page.with_mazes(*mazes)
