"""`mazelens serve`: listen, say where, and run until Ctrl-C."""

import io
import os
import secrets
import signal
import socket
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import psutil
import segno
import uvicorn

import mazelens
from mazelens import BadInput

from .app import create_app
from .guards import Access

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"

_GRACE_S = 3
_VIRTUAL = ("br-", "bridge", "docker", "tailscale", "tap", "tun", "utun", "vbox", "veth", "virbr", "vm", "wg")


def serve(folder: Path | None, port: int, *, lan: bool) -> None:
    collection = None if folder is None else mazelens.Collection(folder)
    access = Access(lan_addresses(), secrets.token_urlsafe(16)) if lan else Access()
    config = uvicorn.Config(
        create_app(access, collection), log_level="warning", ws="none", timeout_graceful_shutdown=_GRACE_S
    )
    server = uvicorn.Server(config)
    if hasattr(signal, "SIGHUP"):  # a closed terminal stops it as cleanly as Ctrl-C does
        signal.signal(signal.SIGHUP, lambda *_: setattr(server, "should_exit", True))
    with _listening(EVERYWHERE if lan else LOOPBACK, port) as listener, suppress(KeyboardInterrupt):
        print(announcement(access, listener.getsockname()[1]), flush=True)
        server.run([listener])


def lan_addresses() -> tuple[str, ...]:
    """This computer's addresses, first the one that a phone on the same Wi-Fi most likely reaches."""
    states = psutil.net_if_stats()
    found = [
        (name.lower().startswith(_VIRTUAL), not address.is_private, str(address))
        for name, links in psutil.net_if_addrs().items()
        if name in states and states[name].isup
        for address in (IPv4Address(link.address) for link in links if link.family == socket.AF_INET)
        if not (address.is_loopback or address.is_link_local)
    ]
    if not found:
        raise BadInput("This computer is on no network: join the phone's Wi-Fi, or leave out --lan.")
    return tuple(address for *_, address in sorted(found, key=lambda each: each[:2]))


def announcement(access: Access, port: int) -> str:
    if not access.token:
        return f"Open http://{LOOPBACK}:{port}/ in a browser. For a phone, add --lan. Ctrl-C stops."
    first, *others = (f"http://{host}:{port}/?token={access.token}" for host in (*access.addresses, LOOPBACK))
    code = io.StringIO()
    segno.make(first, micro=False).terminal(code, compact=True)
    return "\n".join(
        [
            f"{code.getvalue()}Scan this with a phone on the same network, or open {first}",
            *(f"Also at {other}" for other in others),
            "Whoever has the address can use the page. Ctrl-C stops.",
        ]
    )


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        reason = os.strerror(error.errno) if error.errno else error
        raise BadInput(f"Port {port} cannot be used ({reason}): choose another with --port.") from error
    # Connections inherit this. Without it, each move of a walk waits 40 ms between its headers and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
