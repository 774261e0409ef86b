"""The server's use of the worker pool: a few jobs at a time, each killed if its request is given up."""

import asyncio
import threading
from collections.abc import Callable

from ..workers import PAGE_TIMEOUT_S, Result, WorkerPool

WORKERS = 4


class Workers:
    def __init__(self) -> None:
        self.pool, self._turns = WorkerPool(PAGE_TIMEOUT_S), asyncio.Semaphore(WORKERS)

    async def run(self, job: Callable[[], Result]) -> Result:
        cancel = threading.Event()
        async with self._turns:
            try:
                return await asyncio.to_thread(self.pool.run, job, cancel)
            finally:
                cancel.set()
