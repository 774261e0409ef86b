"""Opening a collection's mazes and saving them back. A request names an entry, never a path."""

from collections.abc import Callable
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from mazelens import BadInput, Collection, Entry

from ..formats.maze_json.fields import Coordinate
from ..reports.fields import Json
from . import jobs
from .drafts import Draft, Drafts, Filing, SourceFile
from .replies import reply
from .workers import Workers


class Decision(BaseModel):
    action: Literal["save", "reject", "confirm", "revert"]
    overwrite: bool = False
    """Whether it holds even if the maze has been changed elsewhere."""


class Missed(BaseModel):
    box: tuple[Coordinate, Coordinate, Coordinate, Coordinate]


def review_routes(
    drafts: Drafts, workers: Workers, collection: Collection, changed: Callable[[], None]
) -> APIRouter:
    routes = APIRouter(prefix="/api")

    @routes.post("/entries/{entry_id}/draft")
    def open_entry(entry_id: str) -> Response:
        return reply(drafts.put(_draft_of(collection, entry_id)).view())

    @routes.post("/pages/{page_id}/draft")
    def open_page(page_id: str) -> Response:
        page = collection.open_page(page_id)
        name = f"{page.name}, page {page.number}"
        return reply(drafts.put(Draft(jobs.opened(page), name, SourceFile(b""), Filing(page_id))).view())

    @routes.post("/pages/{page_id}/mazes")
    def add(page_id: str, missed: Missed) -> Response:
        entry = collection.add(page_id, missed.box, run=workers.pool.run)
        changed()
        return open_entry(entry.id)

    @routes.post("/drafts/{draft_id}/decision")
    def decide(draft_id: str, decision: Decision) -> Response:
        with (draft := drafts.get(draft_id)).lock:
            try:
                return reply(_entry_view(_carry_out(collection, draft, decision)))
            finally:
                changed()

    return routes


def collection_view(collection: Collection) -> Json:
    others = sorted((e for e in collection.entries if not e.needs_review), key=lambda entry: entry.confidence)
    blanks = (gap for gap in collection.gaps if gap.status == "no-maze" and gap.page_id)
    return {
        "doubtful": list(map(_entry_view, collection.doubtful)),
        "others": list(map(_entry_view, others)),
        "rejected": [
            _entry_view(entry) | {"status": "no-maze", "doubts": []} for entry in collection.rejected
        ],
        "blanks": [{"id": gap.page_id, "label": gap.where} for gap in blanks],
    }


def _draft_of(collection: Collection, entry_id: str) -> Draft:
    version, entry, page = collection.version(entry_id), collection.entry(entry_id), collection.open(entry_id)
    pictured = entry.picture and page.picture is not None
    picture = (collection.folder / str(entry.picture)).read_bytes() if pictured else b""
    page_id, first = entry.page_id if pictured else None, collection.first_reading(entry_id)
    filing = Filing(page_id, entry_id, version, first, rejected=page.review == "no-maze")
    return Draft(jobs.opened(page), entry.label, SourceFile(picture), filing)


def _carry_out(collection: Collection, draft: Draft, decision: Decision) -> Entry:
    filing = draft.filing
    if filing is None or not filing.entry:
        raise BadInput("This maze is not from the collection: download its .maze.json to keep it.")
    version = None if decision.overwrite else filing.version
    if decision.action == "reject":
        entry = collection.reject(filing.entry, version=version)
    elif decision.action == "revert":
        entry = collection.revert(filing.entry, version=version)
    else:
        entry = collection.save(filing.entry, draft.page.maze, version=version)
    if decision.action == "confirm":
        entry = collection.confirm_no_route(filing.entry)
    filing.version = collection.version(filing.entry)
    draft.mark_saved()
    return entry


def _entry_view(entry: Entry) -> Json:
    doubts = [doubt.problem for doubt in entry.doubts]
    return {"id": entry.id, "label": entry.label, "status": entry.status, "doubts": doubts}
