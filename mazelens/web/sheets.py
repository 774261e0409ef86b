"""The pages that are open in some browser, with their corrections, held in bounded memory."""

import secrets
import threading
from collections import OrderedDict
from dataclasses import replace

from mazelens import BadInput, Maze, Page, Walk

from ..reports.fields import Json
from .corrections import Correction
from .jobs import Opened
from .views import markup, maze_view

MOST_SHEETS = 32
MOST_BYTES = 512 * 2**20
MOST_CORRECTIONS = 500


class Forgotten(BadInput):
    """The sheet made room for newer ones, or the server has restarted."""


class Sheet:
    """A page as it was opened and as it now stands. Undo replays the corrections, so no copies pile up."""

    def __init__(self, opened: Opened, name: str, *, file: bytes | None = None, entry: str = "") -> None:
        self.id = secrets.token_urlsafe(16)
        self.shown, self.entry = opened.shown, entry
        self.picture_file = file if opened.shown else None
        self.weight = 2 * opened.weight + len(self.picture_file or b"")  # as opened, and as corrected
        self.name = name
        self.page = self._first = replace(opened.page, name=opened.page.name or name)
        self.lock = threading.Lock()
        self.walk: Walk | None = None
        self._views = dict(zip(self.page.mazes, opened.views, strict=True))
        self._corrections: list[tuple[int, Correction]] = []
        self._saved: list[tuple[int, Correction]] = []

    def maze(self, number: int) -> Maze:
        return _maze(self.page, number)

    def correct(self, number: int, correction: Correction) -> None:
        if len(self._corrections) >= MOST_CORRECTIONS:
            raise BadInput(
                f"A page takes {MOST_CORRECTIONS} corrections: download its .maze.json and open that."
            )
        self._show(_corrected(self.page, number, correction))
        self._corrections.append((number, correction))

    def undo(self) -> None:
        page = self._first
        for number, correction in self._corrections[:-1]:
            page = _corrected(page, number, correction)
        self._show(page)
        del self._corrections[-1:]

    def mark_saved(self) -> None:
        self._saved = list(self._corrections)

    def view(self) -> Json:
        page = self.page
        return {
            "id": self.id,
            "name": self.name,
            "entry": self.entry,
            "page": page.number,
            "pages": page.page_count,
            "width": page.width,
            "height": page.height,
            "pictured": self.shown is not None,
            "backdrop": markup(page.backdrop),
            "corrections": len(self._corrections),
            "unsaved": bool(self.entry) and self._corrections != self._saved,
            "mazes": [self._views[maze] for maze in page.mazes],
        }

    def _show(self, page: Page) -> None:
        """Solving comes first, so that a correction which leaves no maze changes nothing."""
        self._views = {maze: self._views.get(maze) or maze_view(maze) for maze in page.mazes}
        self.page, self.walk = page, None


class Shelf:
    """The sheets used last, up to a number and a size. The newest is always kept."""

    def __init__(self, most_sheets: int = MOST_SHEETS, most_bytes: int = MOST_BYTES) -> None:
        self._most_sheets, self._most_bytes = most_sheets, most_bytes
        self._sheets = OrderedDict[str, Sheet]()
        self._lock = threading.Lock()

    def put(self, sheet: Sheet) -> None:
        with self._lock:
            self._sheets[sheet.id] = sheet
            while len(self._sheets) > 1 and self._is_overfull():
                self._sheets.popitem(last=False)

    def get(self, sheet_id: str) -> Sheet:
        with self._lock:
            if sheet_id not in self._sheets:
                raise Forgotten("The server no longer holds this maze: open it again.")
            self._sheets.move_to_end(sheet_id)
            return self._sheets[sheet_id]

    def _is_overfull(self) -> bool:
        weight = sum(sheet.weight for sheet in self._sheets.values())
        return len(self._sheets) > self._most_sheets or weight > self._most_bytes


def _maze(page: Page, number: int) -> Maze:
    if not 0 <= number < len(page.mazes):
        raise BadInput("This page has no such maze: choose one of those shown.")
    return page.mazes[number]


def _corrected(page: Page, number: int, correction: Correction) -> Page:
    mazes = list(page.mazes)
    mazes[number] = correction.apply(_maze(page, number))
    return page.with_mazes(*mazes)
