"""Running each task in a process of its own kind, so that a hang or a crash costs only that task.

An executor cannot stop a task, and a pool of processes breaks when one of them dies. So what digitize
submits is `Crew.run`, which hands the task on to a worker process and keeps the time.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from mazelens.solver.errors import MazeError

Result = TypeVar("Result")
Label = TypeVar("Label")

_ATTEMPTS = 2  # a worker may die of its neighbours' hunger for memory
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1")


class TaskFailed(MazeError):
    """A task that hung, crashed or was lost, so that nothing is known about its input."""


class Crew:
    """Worker processes, started as they are needed and kept for the next task."""

    def __init__(self, patience: float) -> None:
        self._patience = patience
        self._idle: list[_Worker] = []
        self._hired: set[_Worker] = set()
        self._dismissed = False
        self._lock = threading.Lock()

    def __reduce__(self) -> tuple[Any, ...]:
        """Sent to another process, it becomes that process's own crew, which ends with it."""
        return _resident_crew, (self._patience,)

    def run(self, task: Callable[[], Result]) -> Result:
        for _ in range(_ATTEMPTS):
            worker = self._hire()
            try:
                outcome = worker.ask(task, self._patience)
            except (EOFError, OSError, pickle.UnpicklingError):
                self._retire(worker)
                if worker.overran:
                    raise TaskFailed(
                        f"It took over {self._patience:g} seconds: crop it, or give a longer --timeout."
                    ) from None
                continue
            with self._lock:
                self._idle.append(worker)
            if isinstance(outcome, MazeError):
                raise outcome
            result: Result = outcome
            return result
        raise TaskFailed("It crashed the reader: if memory ran short, scale it down or give fewer --jobs.")

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            hired, idle = list(self._hired), list(self._idle)
        for worker in hired:
            worker.process.kill()
        for worker in idle:
            self._retire(worker)

    def _hire(self) -> "_Worker":
        with self._lock:
            if self._dismissed:
                raise TaskFailed("The run was stopped: give the same command to resume.")
            worker = self._idle.pop() if self._idle else _Worker()
            self._hired.add(worker)
            return worker

    def _retire(self, worker: "_Worker") -> None:
        worker.process.kill()
        with suppress(OSError), worker.process, self._lock:
            self._hired.discard(worker)


@cache
def _resident_crew(patience: float) -> Crew:
    return Crew(patience)


class _Worker:
    def __init__(self) -> None:
        self.overran = False
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", f"{__package__}.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        )

    def ask(self, task: Callable[[], object], patience: float) -> Any:
        assert self.process.stdin and self.process.stdout
        timer = threading.Timer(min(patience, threading.TIMEOUT_MAX), self._cut_short)
        timer.start()
        try:
            pickle.dump(task, self.process.stdin)
            self.process.stdin.flush()
            return pickle.load(self.process.stdout)
        finally:
            timer.cancel()

    def _cut_short(self) -> None:
        self.overran = True
        self.process.kill()


class Dispatcher:
    """Feeds an executor no more than `window` tasks at a time, which bounds the results held in memory."""

    def __init__(self, executor: Executor, crew: Crew, window: int) -> None:
        self._executor, self._crew, self._window = executor, crew, window

    def each(
        self, tasks: Iterable[tuple[Label, Callable[[], Result]]]
    ) -> Iterator[tuple[Label, Result | MazeError]]:
        """Each task's label with its result or its error, as they finish."""
        waiting = iter(tasks)
        running: dict[Future[Result], Label] = {}
        try:
            while True:
                for label, task in islice(waiting, self._window - len(running)):
                    running[self._submit(task)] = label
                if not running:
                    return
                finished = wait(running, return_when=FIRST_COMPLETED).done.pop()
                yield running.pop(finished), _outcome(finished)
        finally:
            for future in running:
                future.cancel()

    def _submit(self, task: Callable[[], Result]) -> Future[Result]:
        try:
            return self._executor.submit(self._crew.run, task)
        except RuntimeError as error:  # the executor is broken, or shut down
            refused: Future[Result] = Future()
            refused.set_exception(error)
            return refused


def _outcome(future: Future[Result]) -> Result | MazeError:
    try:
        return future.result()
    except MazeError as error:
        return error
    except Exception as error:  # each executor has errors of its own
        return TaskFailed(f"The executor lost it ({type(error).__name__}: {error}): digitize it again.")
