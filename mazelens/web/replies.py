"""The two forms of an answer: JSON for the page, and a sentence for whatever is refused."""

import json

from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from ..reports.fields import Json


def reply(fields: Json, status: int = 200) -> Response:
    # FastAPI's own encoder would visit every point of a route, and fails on a file name that is no text.
    return Response(json.dumps(fields, separators=(",", ":")), status, media_type="application/json")


def refusal(request: Request, status: int, sentence: str) -> Response:
    if request.scope["path"].startswith("/api/"):
        return reply({"error": sentence}, status)
    return PlainTextResponse(sentence, status)
