"""What the page may ask about a sheet that it has opened."""

import mimetypes
from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Body, Response
from pydantic import BaseModel

from mazelens import BadInput

from . import jobs
from .corrections import Correction, walls_of
from .playing import explorer_view, walk_view
from .replies import reply
from .sheets import Shelf
from .workers import Workers


class Turn(BaseModel):
    action: Literal["go", "undo", "hint"]
    option: int = 0


def sheet_routes(shelf: Shelf, workers: Workers) -> APIRouter:
    routes = APIRouter(prefix="/api/sheets/{sheet_id}")

    @routes.get("")
    def show(sheet_id: str) -> Response:
        with (sheet := shelf.get(sheet_id)).lock:
            return reply(sheet.view())

    @routes.get("/picture")
    def picture(sheet_id: str) -> Response:
        if (shown := shelf.get(sheet_id).shown) is None:
            raise BadInput("This maze came without a picture: it is shown as a drawing.")
        return _file(shown)

    @routes.get("/downloads/{what}")
    async def download(sheet_id: str, what: jobs.Download) -> Response:
        sheet = shelf.get(sheet_id)
        return _file(await workers.run(partial(jobs.download, sheet.page, sheet.picture_file, what)))

    @routes.post("/mazes/{number}/corrections")
    def correct(
        sheet_id: str, number: int, correction: Annotated[Correction, Body(discriminator="type")]
    ) -> Response:
        with (sheet := shelf.get(sheet_id)).lock:
            sheet.correct(number, correction)
            return reply(sheet.view())

    @routes.post("/undo")
    def undo(sheet_id: str) -> Response:
        with (sheet := shelf.get(sheet_id)).lock:
            sheet.undo()
            return reply(sheet.view())

    return routes


def walk_routes(shelf: Shelf) -> APIRouter:
    routes = APIRouter(prefix="/api/sheets/{sheet_id}")

    @routes.post("/mazes/{number}/walk")
    def begin(sheet_id: str, number: int) -> Response:
        with (sheet := shelf.get(sheet_id)).lock:
            sheet.walk = sheet.maze(number).walk()
            return reply(walk_view(sheet.walk))

    @routes.post("/walk")
    def take(sheet_id: str, turn: Turn) -> Response:
        with (sheet := shelf.get(sheet_id)).lock:
            if sheet.walk is None:
                raise BadInput("The maze has changed since this walk began: start again.")
            if turn.action != "hint":
                sheet.walk = sheet.walk.go(turn.option) if turn.action == "go" else sheet.walk.undo()
            return reply(walk_view(sheet.walk, with_hint=turn.action == "hint"))

    @routes.get("/mazes/{number}/explorer")
    def explore(sheet_id: str, number: int) -> Response:
        return reply(explorer_view(walls_of(shelf.get(sheet_id).maze(number))))

    return routes


def _file(file: jobs.File) -> Response:
    """The page names a download itself, so that no name of a user's passes through a header."""
    media_type, _ = mimetypes.guess_type(f"file.{file.extension}")
    return Response(file.data, media_type=media_type, headers={"Content-Disposition": "attachment"})
