"""Receiving a file and having it read. The body is the file itself, so nothing is spooled to disk."""

import asyncio
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from fastapi import APIRouter, Request, Response
from starlette.requests import ClientDisconnect

from mazelens import BadInput, MazeError

from . import jobs
from .drafts import Draft, Drafts, SourceFile
from .guards import UPLOAD_PATH
from .replies import reply
from .workers import Workers

UPLOADS_AT_ONCE = 8
"""The bodies of any more wait, unread, in the network."""
SILENCE_S = 30

Result = TypeVar("Result")


def upload_routes(drafts: Drafts, workers: Workers) -> APIRouter:
    routes, turns = APIRouter(), asyncio.Semaphore(UPLOADS_AT_ONCE)

    async def shown(draft: Draft) -> Response:
        draft.file.drafts[draft.page.number] = drafts.put(draft).id
        return await asyncio.to_thread(lambda: reply(draft.view()))

    @routes.post(UPLOAD_PATH)
    async def upload(request: Request, name: str = "", page: int = 1) -> Response:
        async with turns, _received(request) as data:
            try:
                opened = await _while_wanted(request, workers.run(partial(jobs.read_upload, data, page)))
            except MazeError as error:
                return reply({"error": f"{name}: {error}" if name else str(error)}, 422)
            draft = Draft(opened, name, SourceFile(bytes(data) if opened.shown else b""))
        return await shown(draft)

    @routes.post(UPLOAD_PATH + "/{draft_id}/pages/{page}")
    async def turn(request: Request, draft_id: str, page: int) -> Response:
        """Another page of the same file, with its corrections if it has been open before."""
        draft = drafts.get(draft_id)
        if draft.filing or draft.page.page_count == 1:
            raise BadInput("This has no other pages: open another file.")
        if known := drafts.find(draft.file.drafts.get(page, "")):
            return await shown(known)
        await request.body()
        opened = await _while_wanted(request, workers.run(partial(jobs.read_upload, draft.file.data, page)))
        return await shown(Draft(opened, draft.name, draft.file))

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
