"""Receiving a file and having it read. The body is the file itself, so nothing is spooled to disk."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect

from mazelens import BadInput, MazeError, NoMazeFound

from . import jobs
from .guards import UPLOAD_PATH
from .replies import reply
from .sheets import Sheet, Shelf
from .workers import Workers

UPLOADS_AT_ONCE = 8
"""The bodies of any more wait, unread, in the network."""
SILENCE_S = 30

Result = TypeVar("Result")


def upload_routes(shelf: Shelf, workers: Workers) -> APIRouter:
    routes, turns = APIRouter(), asyncio.Semaphore(UPLOADS_AT_ONCE)

    @routes.post(UPLOAD_PATH)
    async def upload(request: Request, name: str = "", page: int = 1) -> Response:
        async with turns, _received(request) as data:
            try:
                opened = await _while_wanted(request, workers.run(partial(jobs.read_upload, data, page)))
            except MazeError as error:
                # A book's first page is seldom a maze, so the page offers the others.
                blank = isinstance(error, NoMazeFound)
                pages = await workers.run(partial(jobs.count_pages, data)) if blank else 1
                return reply({"error": f"{name}: {error}" if name else str(error), "pages": pages}, 422)
            sheet = Sheet(opened, name, file=bytes(data))
        shelf.put(sheet)
        return await asyncio.to_thread(lambda: reply(sheet.view()))

    return routes


@asynccontextmanager
async def _received(request: Request) -> AsyncIterator[bytearray]:
    """The body, emptied afterwards: an error's traceback would hold it until the next garbage collection."""
    data, stream = bytearray(), request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(stream), SILENCE_S):
            data += chunk
        yield data
    except TimeoutError:
        raise BadInput("The file stopped arriving: check the connection and send it again.") from None
    finally:
        data.clear()


async def _while_wanted(request: Request, work: Awaitable[Result]) -> Result:
    """Give up the work if the browser hangs up, which is all that it can send after the body."""
    working, hung_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([working, hung_up], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        hung_up.cancel()
