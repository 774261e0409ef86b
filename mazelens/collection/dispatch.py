"""Handing a run's tasks to an executor.

An executor cannot stop a task, and a pool of processes breaks when one of them dies. So each task that it
gets passes the real work on to a worker that can be killed.
"""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Executor, Future, wait
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from mazelens.solver.errors import MazeError

from ..workers import Crashed, TaskFailed, TimedOut, WorkerPool

Result = TypeVar("Result")
Label = TypeVar("Label")


def in_a_worker(pool: WorkerPool, task: Callable[[], Result]) -> Result:
    try:
        with suppress(Crashed):  # the system may have killed it for memory that other workers took
            return pool.run(task)
        return pool.run(task)
    except TimedOut:
        raise TaskFailed(
            f"It took over {pool.timeout:g} seconds: crop it, or give a longer --timeout."
        ) from None
    except Crashed:
        raise TaskFailed(
            "It crashed the reader: if memory ran short, scale it down or give fewer --jobs."
        ) from None


class Dispatcher:
    """Feeds an executor no more than `window` tasks at a time, which bounds the results held in memory."""

    def __init__(self, executor: Executor, pool: WorkerPool, window: int) -> None:
        self._executor, self._pool, self._window = executor, pool, window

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
            return self._executor.submit(partial(in_a_worker, self._pool), task)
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
