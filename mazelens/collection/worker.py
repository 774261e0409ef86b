"""The program of a crew's worker: tasks come on standard input, and results leave on standard output.

It writes no file, so that killing it can spoil nothing.
"""

import os
import pickle
import signal
import sys
import threading
from collections.abc import Callable
from queue import SimpleQueue

from mazelens.solver.errors import MazeError

from .crew import TaskFailed

Task = Callable[[], object]


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    results = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what a library prints must not join the results
    tasks: SimpleQueue[Task] = SimpleQueue()
    threading.Thread(target=_listen, args=(tasks,), daemon=True).start()
    while True:
        pickle.dump(_attempt(tasks.get()), results)
        results.flush()


def _listen(tasks: SimpleQueue[Task]) -> None:
    """When the parent goes, however it goes, the pipe closes and this process ends in mid-task."""
    try:
        while True:
            tasks.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _attempt(task: Task) -> object:
    try:
        return task()
    except MazeError as error:
        return error
    except MemoryError:
        return TaskFailed("There is not enough memory for it: scale it down, or give fewer --jobs.")
    except Exception as error:  # a fault of ours must not cost the other pages
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        return TaskFailed(f"mazelens failed on it ({cause}): please report this.")


if __name__ == "__main__":
    main()
