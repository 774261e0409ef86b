import os
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psutil
import pytest

from mazelens.workers import Crashed, TaskFailed, TimedOut, WorkerPool
from tests.helpers import ROOT
from tests.web.servers import PATIENCE_S, eventually


def leave_a_crop_and_hang():
    tempfile.mkstemp(".png")
    time.sleep(PATIENCE_S)


@pytest.fixture
def pool(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with closing(WorkerPool(PATIENCE_S)) as pool:
        yield pool
    assert not list(tmp_path.iterdir())


def test_a_worker_is_kept_and_one_that_dies_is_replaced(pool):
    first = pool.run(os.getpid)
    assert pool.run(partial(print, "noise", flush=True)) is None
    assert pool.run(os.getpid) == first != os.getpid()
    with pytest.raises(Crashed):
        pool.run(partial(os._exit, 9))
    assert pool.run(os.getpid) != first
    pool.close()
    with pytest.raises(TaskFailed):
        pool.run(os.getpid)


def test_a_task_that_overruns_is_killed(pool):
    first = pool.run(os.getpid)
    pool.timeout = 0.2
    with pytest.raises(TimedOut, match=r"over 0\.2 seconds"):
        pool.run(partial(time.sleep, PATIENCE_S))
    assert not psutil.pid_exists(first)


def test_a_cancelled_task_leaves_no_crop_behind(pool, tmp_path):
    cancel = threading.Event()
    with ThreadPoolExecutor() as threads:
        running = threads.submit(pool.run, leave_a_crop_and_hang, cancel)
        eventually(lambda: list(tmp_path.rglob("*.png")))
        cancel.set()
    assert isinstance(running.exception(), Crashed) and not list(tmp_path.iterdir())


def test_a_worker_whose_parent_is_killed_ends_and_leaves_no_crop_behind(tmp_path):
    script = f"from {__name__} import *; WorkerPool(600).run(leave_a_crop_and_hang)"
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, "-c", script], cwd=ROOT, env=environment) as parent:
        eventually(lambda: list(tmp_path.rglob("*.png")))
        parent.kill()
        eventually(lambda: not list(tmp_path.iterdir()))
