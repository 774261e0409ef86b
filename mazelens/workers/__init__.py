"""Child processes that can be killed, so that a picture which hangs or crashes costs only itself.

They are plain subprocesses. Those of `multiprocessing` would run a user's script again, and cannot be
started from the workers of another pool, such as Dask's.
"""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, TypeVar

import psutil

from mazelens.solver.errors import MazeError

Result = TypeVar("Result")

PAGE_TIMEOUT_S = 180.0

_THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM")


class TaskFailed(MazeError):
    """A task that hung, crashed or was lost, so that nothing is known about its input."""


class TimedOut(TaskFailed):
    pass


class Crashed(TaskFailed):
    pass


class WorkerPool:
    """Workers are started as they are needed, one for each thread in `run`, and kept for the next task."""

    def __init__(self, timeout: float, single_threaded: bool = False) -> None:
        self.timeout, self._single_threaded = timeout, single_threaded
        self._idle: list[_Worker] = []
        self._busy: set[_Worker] = set()
        self._closed = False
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        """Sent to another process, it becomes that process's own pool, which ends with it."""
        return _pool_of_this_process, (self.timeout, self._single_threaded)

    def run(self, task: Callable[[], Result], cancel: threading.Event | None = None) -> Result:
        """Do a task that can be pickled. Its worker is killed if `cancel` is set before the task ends."""
        worker = self._take()
        try:
            outcome = worker.call(task, self.timeout, cancel or threading.Event())
        except BaseException:
            worker.close()
            raise
        finally:
            self._release(worker)
        if isinstance(outcome, MazeError):
            raise outcome
        result: Result = outcome
        return result

    def close(self) -> None:
        with self._lock:
            self._closed = True
            idle, busy, self._idle = self._idle, list(self._busy), []
        for worker in busy:
            worker.kill()
        for worker in idle:
            worker.close()

    def _take(self) -> "_Worker":
        with self._lock:
            if self._closed:
                raise TaskFailed("mazelens was stopped: start it again.")
            while self._idle and not self._idle[-1].is_alive:
                self._idle.pop().close()
            worker = self._idle.pop() if self._idle else _Worker(self._single_threaded)
            self._busy.add(worker)
            return worker

    def _release(self, worker: "_Worker") -> None:
        with self._lock:
            self._busy.discard(worker)
            if worker.is_alive and not self._closed:
                self._idle.append(worker)
            else:
                worker.close()


@cache
def _pool_of_this_process(timeout: float, single_threaded: bool) -> WorkerPool:
    return WorkerPool(timeout, single_threaded)


class _Worker:
    def __init__(self, single_threaded: bool) -> None:
        # Tesseract is handed its crops as files, which a killed worker would leave behind.
        self._scratch = tempfile.TemporaryDirectory(prefix="mazelens-", ignore_cleanup_errors=True)
        limits = dict.fromkeys(_THREAD_LIMITS, "1") if single_threaded else {}
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, str(os.getpid()), self._scratch.name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | limits | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )

    @property
    def is_alive(self) -> bool:
        return self._process.poll() is None

    def call(self, task: Callable[[], object], timeout: float, over: threading.Event) -> Any:
        """`over` wakes the watchdog. It is set here when the task ends, or by a caller who gives up."""
        assert self._process.stdin and self._process.stdout
        ended = overran = False

        def watch() -> None:
            nonlocal overran
            overran = not over.wait(min(timeout, threading.TIMEOUT_MAX))
            if not ended:
                self.kill()

        watchdog = threading.Thread(target=watch, daemon=True)
        watchdog.start()
        try:
            pickle.dump(task, self._process.stdin)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            if overran:
                raise TimedOut(f"It took over {timeout:g} seconds: scale it down or crop it.") from None
            raise Crashed("The reader stopped on it: scale it down or save it again.") from None
        finally:
            ended = True
            over.set()
            watchdog.join()

    def kill(self) -> None:
        """End it, and any Tesseract that it started."""
        with suppress(psutil.Error):
            for child in psutil.Process(self._process.pid).children(recursive=True) if self.is_alive else ():
                child.kill()
        self._process.kill()
        self._process.wait()
        self._scratch.cleanup()

    def close(self) -> None:
        self.kill()
        for pipe in filter(None, (self._process.stdin, self._process.stdout)):
            with suppress(OSError):
                pipe.close()
