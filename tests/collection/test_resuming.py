import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count
from pathlib import Path

import psutil
import pytest

import mazelens
from mazelens.collection.store import Store
from tests.collection.books import catalog, contents, digitize, write_book
from tests.helpers import LETTERS, WALLS

PATIENCE_S = 120


def start_and_await_a_maze(out, **options):
    command = [Path(sys.executable).with_name("mazelens"), "digitize", "book.tif", "-o", out, "--jobs", "1"]
    run = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)
    deadline = time.monotonic() + PATIENCE_S
    while len(list(out.rglob("*.maze.json"))) < 2 and run.poll() is None and time.monotonic() < deadline:
        time.sleep(0.005)
    return run, psutil.Process(run.pid).children()


def assert_all_end(processes):
    deadline = time.monotonic() + PATIENCE_S
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline
                time.sleep(0.01)


def test_a_run_killed_midway_resumes_to_the_same_collection(out):
    write_book("book.tif", 1, 2, 3, 4, 1)
    run, workers = start_and_await_a_maze(out)
    run.kill()
    run.communicate()
    assert workers and not (out / "catalog.json").exists()
    assert_all_end(workers)

    resumed = digitize("book.tif")
    digitize("book.tif", folder="unbroken")
    assert resumed.pages_skipped and resumed.pages_read
    assert len(catalog(out)["mazes"]) == 5
    assert contents(out) == contents(Path("unbroken"))


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_stops_at_once_and_says_how_to_go_on(out):
    write_book("book.tif", 1, 2, 3, 4, 1)
    run, workers = start_and_await_a_maze(out, start_new_session=True)
    os.killpg(run.pid, signal.SIGINT)
    assert run.communicate()[1].strip().endswith("Stopped. The same command resumes.")
    assert run.returncode == 130
    assert_all_end(workers)


class Killed(BaseException):
    pass


@pytest.mark.parametrize("updating", [False, True], ids=["first run", "changed input"])
@pytest.mark.parametrize(
    ("step", "fault", "raised"),
    [("replace", Killed(), Killed), ("fsync", OSError(errno.ENOSPC, "No space left"), mazelens.CannotWrite)],
    ids=["killed", "disk full"],
)
def test_a_stop_at_any_write_leaves_whole_files_and_resumes(out, monkeypatch, updating, step, fault, raised):
    Path("before").mkdir()
    if updating:
        Path("maze.txt").write_text(WALLS.replace("G", " ").replace("|       |", "|     G |"))
        digitize("maze.txt", folder="before")
    Path("maze.txt").write_text(WALLS)
    shutil.copytree("before", "unbroken")
    digitize("maze.txt", folder="unbroken")
    before, unbroken = contents(Path("before")), contents(Path("unbroken"))
    real = getattr(os, step)

    for fatal in count():
        shutil.rmtree(out, ignore_errors=True)
        shutil.copytree("before", out)
        calls = count()

        def faulty(*arguments, calls=calls, fatal=fatal):
            if next(calls) == fatal:
                raise fault
            return real(*arguments) if step == "replace" else None

        with monkeypatch.context() as patch, suppress(raised):
            patch.setattr(os, step, faulty)
            digitize("maze.txt")
            break
        for name, data in contents(out).items():
            assert name.startswith("mazelens-records") or data in (before.get(name), unbroken[name])
        assert not digitize("maze.txt").remarks
        assert contents(out) == unbroken
    assert fatal > 12


def test_a_finished_run_is_repeated_without_writing(out):
    digitize(write_book("book.pdf", 1, None))
    written = {path: path.stat().st_mtime_ns for path in out.rglob("*.*")}
    os.utime("book.pdf")
    summary = digitize("book.pdf")
    assert (summary.pages_read, summary.pages_skipped) == (0, 2)
    assert {path: path.stat().st_mtime_ns for path in out.rglob("*.*")} == written


def test_only_the_changed_pages_of_a_changed_book_are_read(out):
    digitize(write_book("book.tif", 1, 2, 3))
    summary = digitize(write_book("book.tif", 1, 4))
    digitize("book.tif", folder="fresh")
    assert (summary.pages_read, summary.pages_skipped) == (1, 1)
    assert contents(out) == contents(Path("fresh"))


def test_a_change_that_keeps_size_and_date_is_seen(out):
    source = Path("maze.txt")
    source.write_text(LETTERS)
    digitize(source)
    then = source.stat()
    source.write_text(LETTERS.replace("a", "d"))
    os.utime(source, ns=(then.st_atime_ns, then.st_mtime_ns))
    assert "d" in mazelens.read(out / digitize(source).collection.entries[0].file).maze.to_text()


def test_whatever_is_deleted_from_a_collection_comes_back(out):
    digitize(write_book("book.tif", 1))
    whole = contents(out)
    for name in whole.keys() - {"mazelens-records/collection.json"}:
        (out / name).unlink()
        digitize("book.tif")
        assert contents(out) == whole, name


def test_two_runs_cannot_write_one_collection(out, monkeypatch):
    monkeypatch.setattr("mazelens.collection.store._LOCK_PATIENCE_S", 0)
    Path("maze.txt").write_text(WALLS)
    with Store(out).locked(), pytest.raises(mazelens.CannotWrite, match="another mazelens"):
        digitize("maze.txt")


def test_a_collection_of_version_1_opens_whole(out):
    shutil.copytree(Path(__file__).with_name("version-1"), out)
    collection = mazelens.Collection(out)
    (entry,), (row,) = collection.entries, catalog(out)["mazes"]
    assert entry.to_dict().items() >= row.items()
    page = collection.open(entry.id)
    assert page.picture is not None and page.solve().solution.moves == entry.moves
    assert collection.save(entry.id, page.maze.with_title("Mine")).corrected


@pytest.mark.parametrize(
    ("fields", "cause"), [({"version": 2}, "update mazelens"), ({"sources": [".."]}, "damaged")]
)
def test_records_that_are_newer_or_damaged_are_refused_untouched(out, fields, cause):
    Path("maze.txt").write_text(WALLS)
    digitize("maze.txt")
    index = out / "mazelens-records" / "collection.json"
    index.write_text(json.dumps(json.loads(index.read_text()) | fields))
    before = contents(out)
    for attempt in (lambda: digitize("maze.txt"), lambda: mazelens.Collection(out)):
        with pytest.raises(mazelens.BadInput, match=cause):
            attempt()
    assert contents(out) == before
