"""A worker's program: tasks come on standard input, and results leave on standard output."""

import os
import pickle
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import psutil

from mazelens.solver.errors import MazeError

from . import TaskFailed

_WATCH_INTERVAL_S = 0.25


def main(parent_id: int, scratch: str) -> None:
    for name in ("SIGINT", "SIGHUP"):  # Ctrl-C and a closed terminal are the parent's to handle
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), signal.SIG_IGN)
    tempfile.tempdir = scratch
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not join the results
    threading.Thread(target=_follow_parent, args=(parent_id, scratch), daemon=True).start()
    try:
        while True:
            pickle.dump(_attempt(pickle.load(sys.stdin.buffer)), results)
            results.flush()
    finally:
        _leave(scratch)


def _follow_parent(parent_id: int, scratch: str) -> None:
    """End in mid-task if the parent is killed.

    It polls, because on Windows a thread that waits on standard input can hang the import of scipy.
    """
    with suppress(psutil.Error):
        parent = psutil.Process(parent_id)
        while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_WATCH_INTERVAL_S)
    _leave(scratch)


def _leave(scratch: str) -> NoReturn:
    shutil.rmtree(scratch, ignore_errors=True)
    os._exit(0)


def _attempt(task: Callable[[], object]) -> object:
    try:
        return task()
    except MazeError as error:
        return error
    except MemoryError:
        return TaskFailed("There is not enough memory for it: scale it down or crop it.")
    except Exception as error:  # a fault of ours must not cost the other pages
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return TaskFailed(f"mazelens failed on it ({cause}): please report this.")


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
