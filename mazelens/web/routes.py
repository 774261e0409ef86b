"""What the page may ask about a draft that it has opened."""

import asyncio
import mimetypes
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel

from mazelens import BadInput

from ..drawing.encoding import Encoded
from ..formats.maze_json.fields import XY
from . import jobs
from .corrections import Correction, walls_of
from .drafts import Drafts
from .playing import explorer_view, floor_view, resumed, trace_hint, walk_view
from .replies import reply
from .workers import Workers


class Progress(BaseModel):
    """A window keeps its own walk and sends all of it, so that no request depends on an earlier one."""

    moves: list[int]
    hint: bool = False


class Standpoint(BaseModel):
    at: XY


def draft_routes(drafts: Drafts, workers: Workers) -> APIRouter:
    routes = APIRouter(prefix="/api/drafts/{draft_id}")

    @routes.get("")
    def show(draft_id: str) -> Response:
        with (draft := drafts.get(draft_id)).lock:
            return reply(draft.view())

    @routes.get("/picture")
    def picture(draft_id: str) -> Response:
        if (shown := drafts.get(draft_id).shown) is None:
            raise BadInput("This maze came without a picture: it is shown as a drawing.")
        return _file(shown)

    @routes.get("/mazes/{number}/downloads/{what}")
    async def download(draft_id: str, number: int, what: jobs.Download) -> Response:
        draft = drafts.get(draft_id)
        page = await asyncio.to_thread(draft.page.with_mazes, draft.maze(number))
        in_file = 1 if draft.filing else page.number
        return _file(await workers.run(partial(jobs.download, page, what, draft.file.data, in_file)))

    @routes.post("/mazes/{number}/corrections")
    def correct(
        draft_id: str,
        number: int,
        correction: Annotated[Correction, Body(discriminator="type")],
        stamp: str | None = None,
    ) -> Response:
        with (draft := drafts.get(draft_id)).lock:
            draft.maze(number, stamp)
            draft.correct(number, correction)
            return reply(draft.view())

    @routes.post("/mazes/{number}/undo")
    def undo(draft_id: str, number: int, stamp: str | None = None) -> Response:
        with (draft := drafts.get(draft_id)).lock:
            draft.maze(number, stamp)
            draft.undo(number)
            return reply(draft.view())

    return routes


def play_routes(drafts: Drafts) -> APIRouter:
    routes = APIRouter(prefix="/api/drafts/{draft_id}/mazes/{number}")

    @routes.post("/walk")
    def walk(draft_id: str, number: int, progress: Progress, stamp: str | None = None) -> Response:
        with (draft := drafts.get(draft_id)).lock:
            maze = draft.maze(number, stamp)
            walk = resumed(maze, progress.moves, draft.last_walk)
            draft.last_walk = maze, progress.moves, walk
            return reply(walk_view(walk, with_hint=progress.hint))

    @routes.get("/floor")
    def floor(draft_id: str, number: int, stamp: str | None = None) -> Response:
        return reply(floor_view(drafts.get(draft_id).maze(number, stamp)))

    @routes.post("/hint")
    def hint(draft_id: str, number: int, standpoint: Standpoint, stamp: str | None = None) -> Response:
        return reply(trace_hint(drafts.get(draft_id).maze(number, stamp), standpoint.at))

    @routes.get("/explorer")
    def explore(draft_id: str, number: int, stamp: str | None = None) -> Response:
        return reply(explorer_view(walls_of(drafts.get(draft_id).maze(number, stamp))))

    return routes


def _file(file: Encoded) -> Response:
    """The page names a download itself, so that no name of a user's passes through a header."""
    media_type, _ = mimetypes.guess_type(f"file.{file.extension}")
    return Response(file.data, media_type=media_type, headers={"Content-Disposition": "attachment"})
