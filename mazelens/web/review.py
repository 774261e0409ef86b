"""Opening a collection's mazes and saving them back. A request names an entry, never a path."""

from fastapi import APIRouter, Response

from mazelens import BadInput, Collection, Entry

from ..reports.fields import Json
from . import jobs
from .replies import reply
from .sheets import Sheet, Shelf


def review_routes(shelf: Shelf, collection: Collection) -> APIRouter:
    routes = APIRouter(prefix="/api")

    @routes.post("/entries/{entry_id}/sheet")
    def open_entry(entry_id: str) -> Response:
        entry = collection.entry(entry_id)
        sheet = Sheet(jobs.opened(collection.open(entry.id), keep_pixels=True), entry.label, entry=entry.id)
        shelf.put(sheet)
        return reply(sheet.view())

    @routes.post("/sheets/{sheet_id}/save")
    def save(sheet_id: str) -> Response:
        with (sheet := shelf.get(sheet_id)).lock:
            if not sheet.entry:
                raise BadInput("This maze is not from the collection: download its .maze.json to keep it.")
            entry = collection.save(sheet.entry, sheet.page.maze)
            sheet.mark_saved()
            return reply(_entry_view(entry))

    return routes


def collection_view(collection: Collection) -> Json:
    doubtful = collection.doubtful
    listed = {entry.id for entry in doubtful}
    return {
        "doubtful": list(map(_entry_view, doubtful)),
        "others": [_entry_view(entry) for entry in collection.entries if entry.id not in listed],
    }


def _entry_view(entry: Entry) -> Json:
    doubts = [doubt.problem for doubt in entry.doubts]
    return {"id": entry.id, "label": entry.label, "status": entry.status, "doubts": doubts}
