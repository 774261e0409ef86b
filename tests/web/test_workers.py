import asyncio
import os
import time
from functools import partial

import psutil
import pytest

from mazelens import BadInput
from mazelens.web.workers import Workers
from tests.web.servers import PATIENCE_S


def test_a_job_that_overruns_is_killed_and_the_next_one_runs():
    async def scenario():
        workers = Workers(count=1, patience=PATIENCE_S)
        first = await workers.run(os.getpid)
        assert await workers.run(os.getpid) == first
        workers.patience = 0.2
        with pytest.raises(BadInput, match=r"more than 0\.2 seconds"):
            await workers.run(partial(time.sleep, PATIENCE_S))
        assert not psutil.pid_exists(first)
        workers.patience = PATIENCE_S
        assert await workers.run(os.getpid) != first
        workers.close()

    asyncio.run(scenario())
