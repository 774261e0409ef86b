"""Processes that handle pictures, so that one which is slow, or crashes a decoder, costs only itself."""

import asyncio
import multiprocessing
import signal
import tempfile
import warnings
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from mazelens.solver.errors import BadInput, MazeError

WORKERS = 4
PATIENCE_S = 180

Result = TypeVar("Result")


class Workers:
    """Each starts when it is first needed, and is killed if its job overruns or is cancelled."""

    def __init__(self, count: int = WORKERS, patience: float = PATIENCE_S) -> None:
        self._turns, self.patience = asyncio.Semaphore(count), patience
        self._idle: list[_Worker] = []

    async def run(self, job: Callable[[], Result]) -> Result:
        async with self._turns:
            worker = self._take()
            try:
                outcome = await self._outcome(worker, job)
            except BaseException:
                worker.kill()
                raise
            self._idle.append(worker)
        if isinstance(outcome, MazeError):
            raise outcome
        return outcome

    def close(self) -> None:
        while self._idle:
            self._idle.pop().kill()

    def _take(self) -> "_Worker":
        while self._idle and not self._idle[-1].process.is_alive():
            self._idle.pop().kill()
        return self._idle.pop() if self._idle else _Worker()

    async def _outcome(self, worker: "_Worker", job: Callable[[], Result]) -> Result | MazeError:
        try:
            outcome: Result = await asyncio.wait_for(asyncio.to_thread(worker.call, job), self.patience)
        except TimeoutError:
            raise BadInput(
                f"The picture took more than {self.patience:g} seconds: scale it down or crop it."
            ) from None
        except (EOFError, OSError):
            raise BadInput("The reader stopped on this picture: scale it down or save it again.") from None
        return outcome


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        # Tesseract is handed its crops as files, which a killed worker would leave behind.
        self._scratch = tempfile.TemporaryDirectory(prefix="mazelens-", ignore_cleanup_errors=True)
        self.process = context.Process(target=_work, args=(far_end, self._scratch.name), daemon=True)
        self.process.start()
        far_end.close()

    def call(self, job: Callable[[], object]) -> Any:
        self._pipe.send(job)
        return self._pipe.recv()

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self._scratch.cleanup()


def _work(pipe: Connection, scratch: str) -> None:
    """An unexpected error ends the worker, with its traceback on the server's terminal."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then ends its workers
    warnings.filterwarnings("ignore", module="PIL|openpyxl")
    tempfile.tempdir = scratch
    with suppress(EOFError, ConnectionError):
        while True:
            pipe.send(_attempt(pipe.recv()))


def _attempt(job: Callable[[], object]) -> object:
    try:
        return job()
    except MazeError as error:
        return error
    except MemoryError:
        return BadInput("There is not enough memory for this input: scale it down or crop it.")
