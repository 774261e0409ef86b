"""The application: its routes, its static files and its errors, behind the guard."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp

from mazelens import Collection, Conflict, MazeError, solver

from .answer_book import AnswerBookKeeper
from .drafts import Drafts, Forgotten
from .guards import LARGEST_UPLOAD, TOO_LARGE, Access, Guard
from .replies import refusal, reply
from .review import collection_view, review_routes
from .routes import draft_routes, play_routes
from .uploads import upload_routes
from .workers import Workers

SAMPLES = {
    "book-photo.jpg": "A puzzle book",
    "round-maze.png": "A round maze",
    "hampton-court.png": "Hampton Court",
    "tangle.jpg": "Tangled strings",
    "wildcard-letters.jpg": "Letters in order",
    "scissors-paper-stone.jpg": "Scissors, paper, stone",
}

mimetypes.add_type("text/javascript", ".js")  # Windows may call it text/plain, which is no module


def create_app(access: Access, collection: Collection | None = None) -> ASGIApp:
    drafts, workers = Drafts(), Workers()
    keeper = collection and AnswerBookKeeper(collection)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        if keeper:
            keeper.start()
        yield
        workers.pool.close()
        if keeper:
            keeper.close()

    # FastAPI's own pages of documentation would load scripts from elsewhere.
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    for kind in (MazeError, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, _as_sentence)
    app.include_router(_home_routes(collection))
    app.include_router(upload_routes(drafts, workers))
    app.include_router(draft_routes(drafts, workers))
    app.include_router(play_routes(drafts))
    if collection and keeper:
        app.include_router(review_routes(drafts, workers, collection, keeper.changed))
    app.mount("/", StaticFiles(directory=Path(__file__).parent / "static", html=True))
    return Guard(app, access)


def _home_routes(collection: Collection | None) -> APIRouter:
    routes = APIRouter()
    samples = Path(solver.__file__).parents[1] / "samples"  # beside solver/, in a checkout and in a wheel

    @routes.get("/api/home")
    def home() -> Response:
        return reply(
            {
                "samples": [{"name": name, "title": title} for name, title in SAMPLES.items()],
                "limit": {"bytes": LARGEST_UPLOAD, "error": TOO_LARGE},
                "collection": None if collection is None else collection_view(collection),
            }
        )

    @routes.get("/samples/{name}")
    def sample(name: str) -> Response:
        if name not in SAMPLES:
            raise HTTPException(404)
        return FileResponse(samples / name)

    return routes


async def _as_sentence(request: Request, error: Exception) -> Response:
    match error:
        case Conflict():
            return refusal(request, 409, str(error))
        case MazeError():
            return refusal(request, 404 if isinstance(error, Forgotten) else 422, str(error))
        case HTTPException():
            return refusal(
                request, error.status_code, "There is nothing like that here: go to the first page."
            )
        case RequestValidationError() | ClientDisconnect():
            return refusal(request, 400, "The server cannot make sense of this request: reload the page.")
    return refusal(request, 500, "This is a fault in mazelens: its terminal shows what to report.")
