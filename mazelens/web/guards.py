"""Who may ask the server for anything, and how much they may send."""

import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from .replies import refusal

LARGEST_UPLOAD = 100 * 2**20
LARGEST_REQUEST = 2**20
"""Bytes, for all but an upload."""
UPLOAD_PATH = "/api/drafts"
TOO_LARGE = f"The file is larger than {LARGEST_UPLOAD >> 20} MB: scale it down, or use mazelens solve."

_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none';"
        " form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",  # so that a browser on this computer keeps no upload on disk either
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    """The addresses, besides loopback, that the server answers to, and the token that it asks for."""

    addresses: tuple[str, ...] = ()
    token: str = ""

    def admits(self, token: str) -> bool:
        return secrets.compare_digest(token.encode(errors="replace"), self.token.encode())


class Guard:
    """Judges each request by its headers, before any of its body is read."""

    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app, self._access = app, access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        reply = None
        if scope["type"] == "http":
            request = Request(scope)
            reply = self._foreign(request) or self._uninvited(request) or _oversized(request)
        await (reply or self._app)(scope, receive, send_with_headers)

    def _foreign(self, request: Request) -> Response | None:
        """Another site can point a name of its own at this computer, or post to it from its own page."""
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if (name if port.isdecimal() else host) not in (*_LOOPBACK_NAMES, *self._access.addresses):
            return refusal(request, 403, "This is not the server's address: open the one that it printed.")
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return refusal(request, 403, "Another site sent this request: use the mazelens page itself.")
        return None

    def _uninvited(self, request: Request) -> Response | None:
        """The token moves into a cookie. A browser that blocks cookies keeps it at the head of each path."""
        token = self._access.token
        if not token:
            return None
        cookie = f"mazelens-{request.url.port or 80}"  # a browser shares cookies between a host's ports
        if request.url.path == "/" and self._access.admits(request.query_params.get("token", "")):
            welcome = RedirectResponse(f"/{token}/", 303)
            welcome.set_cookie(cookie, token, httponly=True, samesite="lax")
            return welcome
        has_cookie = self._access.admits(request.cookies.get(cookie, ""))
        head, _, rest = request.scope["path"].removeprefix("/").partition("/")
        if self._access.admits(head):
            request.scope["path"] = f"/{rest}"
            return RedirectResponse("/", 303) if has_cookie and not rest else None
        if has_cookie:
            return None
        return refusal(request, 403, "This page is private: scan the code that mazelens serve printed.")


def _oversized(request: Request) -> Response | None:
    """The HTTP server holds a body to its stated length, so that is all there is to check."""
    if "transfer-encoding" in request.headers:
        return refusal(request, 411, "The request does not state its size: send a Content-Length.")
    size = int(request.headers.get("content-length", 0))
    if request.scope["path"] == UPLOAD_PATH:
        return refusal(request, 413, TOO_LARGE) if size > LARGEST_UPLOAD else None
    if size > LARGEST_REQUEST:
        return refusal(request, 413, f"The request is larger than {LARGEST_REQUEST >> 20} MB: send less.")
    return None
