import multiprocessing
import os
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path

import pytest

import mazelens
from mazelens.collection import tasks
from mazelens.collection.dispatch import in_a_worker
from mazelens.workers import WorkerPool
from tests.collection.books import catalog, digitize
from tests.helpers import WALLS


@pytest.fixture
def files():
    for name in "abc":
        Path(f"{name}.txt").write_text(WALLS)
    return ["a.txt", "b.txt", "c.txt"]


class Cursed(ThreadPoolExecutor):
    """Has a worker do something else in place of reading b.txt."""

    def __init__(self, curse):
        super().__init__(1)
        self.curse = curse

    def submit(self, run, task):
        is_cursed = task.func is tasks.read_page and task.args[0].name == "b.txt"
        return super().submit(self.curse(run) if is_cursed else partial(run, task))


@pytest.mark.parametrize(
    ("curse", "cause"),
    [
        (lambda run: partial(run, partial(os._exit, 9)), "crashed"),
        (lambda run: partial(run, partial(divmod, 1, 0)), "ZeroDivisionError"),
        (lambda run: partial(in_a_worker, WorkerPool(0.05), partial(time.sleep, 600)), "over 0.05 seconds"),
    ],
    ids=["crash", "fault", "hang"],
)
def test_a_bad_page_costs_only_itself_and_is_tried_again_next_time(out, files, curse, cause):
    with Cursed(curse) as executor:
        summary = mazelens.digitize(files, out, executor=executor)
    assert [entry.source for entry in summary.collection.entries] == ["a.txt", "c.txt"]
    (failure,) = summary.failures
    assert failure.source == "b.txt" and cause in failure.message
    again = digitize(*files)
    assert (again.pages_read, again.failures) == (1, ())


def test_the_timeout_reaches_the_command(cli, out, files):
    outcome = cli("digitize", files[0], "-o", out, "--timeout", 0.001)
    assert outcome.code == 2 and "a.txt: It took over 0.001 seconds" in outcome.err


def test_a_pool_of_processes_gives_the_same_collection(out, files):
    stages = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        mazelens.digitize(files, out, executor=pool, progress=lambda *stage: stages.append(stage))
    digitize(*files, folder="here")
    assert catalog(out) == catalog(Path("here"))
    assert ("Reading pages", 3, 3) in stages


def test_a_dask_cluster_gives_the_same_collection(out, files):
    from distributed import Client, LocalCluster

    options = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with (
        LocalCluster(n_workers=1, threads_per_worker=1, dashboard_address=None, **options) as cluster,
        Client(cluster) as client,
    ):
        summary = mazelens.digitize(files, out, executor=client.get_executor(pure=False), jobs=1)
    digitize(*files, folder="here")
    assert not summary.failures and catalog(out) == catalog(Path("here"))


def test_an_executor_that_is_gone_fails_each_file_with_the_cause(out, files):
    executor = ThreadPoolExecutor()
    executor.shutdown()
    failures = mazelens.digitize(files, out, executor=executor).failures
    assert len(failures) == 3 and "shutdown" in failures[0].message
