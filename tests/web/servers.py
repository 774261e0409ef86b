"""Servers for the tests. Each listens on loopback only, on a port of the system's choosing."""

import re
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress

import httpx
import psutil
import uvicorn

from mazelens.web.app import create_app
from mazelens.web.guards import Access

PATIENCE_S = 120


def client(url):
    return httpx.Client(base_url=url, timeout=PATIENCE_S, trust_env=False)


def upload(http, data, **query):
    return http.post("/api/drafts", content=data, params=query)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


@contextmanager
def in_a_thread(access=None, collection=None):
    """The application's address."""
    server = uvicorn.Server(uvicorn.Config(create_app(access or Access(), collection), log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


@contextmanager
def as_a_command(*arguments, **options):
    """The address and the process of `mazelens serve`, which is stopped as by Ctrl-C."""
    command = [sys.executable, "-c", "from mazelens.cli import main; main()", "serve", "--port", "0"]
    with psutil.Popen([*command, *arguments], stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0].rstrip("/"), process
        finally:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGINT)
            process.wait(PATIENCE_S)


def workers_of(process):
    return [child for child in process.children() if "mazelens.workers" in " ".join(child.cmdline())]
