"""A run: open the sources, read the pages not yet done, follow corrections, and publish."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from mazelens.solver.errors import BadInput, MazeError

from ..files import AnyPath
from ..workers import PAGE_TIMEOUT_S, TaskFailed, WorkerPool
from . import tasks
from .catalog import Gap, gaps_of
from .curation import Collection, redrawing
from .dispatch import Dispatcher
from .drawings import Drawn
from .inputs import Input, find_inputs, printable
from .inventory import match_sources, recorded_inputs
from .publishing import publish
from .records import MazeRecord
from .store import Store, digest_of_file
from .volumes import Volume

Progress = Callable[[str, int, int], None]
"""Told a stage's name, how much of it is done, and its whole."""

_FOREIGN_JOBS = 32  # an executor does not say how many workers it has
_TASKS_A_JOB = 2  # one running and one waiting, so that no worker idles while a page is filed


@dataclass(frozen=True)
class Summary:
    """What one run did."""

    collection: Collection
    pages_read: int
    pages_skipped: int
    """Those that an earlier run had finished."""
    mazes_redrawn: int
    failures: tuple[Gap, ...]
    """This run's files and pages that could not be read, and corrections that cannot be opened."""
    remarks: tuple[str, ...]


def digitize(
    inputs: AnyPath | Iterable[AnyPath],
    folder: AnyPath,
    *,
    jobs: int | None = None,
    executor: Executor | None = None,
    timeout: float = PAGE_TIMEOUT_S,
    reread: bool = False,
    progress: Progress = lambda stage, done, total: None,
) -> Summary:
    """Read every maze in some files and folders into a collection, or resume or update one.

    `jobs` pages are read at once, by default one for each core. With an `executor`, whose workers must see
    the inputs at the same paths, it is the number of workers to keep busy. A page gets `timeout` seconds.
    With `reread`, every source of the collection that is still in place is read anew. Corrections stay.
    """
    if (jobs is not None and jobs < 1) or not timeout > 0:
        raise BadInput("--jobs and --timeout must be above zero: leave them out for the defaults.")
    found = find_inputs([inputs] if isinstance(inputs, str | os.PathLike) else inputs)
    store = Store(Path(folder))
    store.require_room()
    if not store.index().sources:
        _require_files(found)
    with store.locked():
        found += recorded_inputs(store, found) if reread else []
        chosen, volumes = match_sources(store, found)
        sources = list(zip(found, chosen, strict=True))
        with _dispatcher(executor, jobs, timeout) as dispatcher:
            _open_sources(sources, dispatcher, progress)
            read, skipped = _read_pages(sources, dispatcher, progress, reread=reread)
            redrawn, damaged = _follow_corrections(volumes, dispatcher, progress)
        publish(store, volumes, answers=partial(progress, "Writing answers.pdf"))
    failures = [gap for gap in gaps_of(chosen) if gap.status == "failed"]
    stranded = [f"{gap.where}: {gap.message}" for gap in gaps_of(chosen) if gap.status == "kept"]
    return Summary(
        Collection(folder), read, skipped, redrawn, (*failures, *damaged), (*store.remarks, *stranded)
    )


def _require_files(found: Sequence[Input]) -> None:
    if not found:
        raise BadInput("There are no files to read: give pictures, PDFs, or folders that hold some.")
    if all(each.problem for each in found):
        raise BadInput(f"{found[0].name}: {found[0].problem}")


@contextmanager
def _dispatcher(executor: Executor | None, jobs: int | None, timeout: float) -> Iterator[Dispatcher]:
    jobs = jobs or (_cores() if executor is None else _FOREIGN_JOBS)
    with ExitStack() as stack:
        if executor is None:
            executor = ThreadPoolExecutor(jobs)
            stack.callback(executor.shutdown, cancel_futures=True)
        pool = WorkerPool(timeout, single_threaded=True)
        stack.callback(pool.close)
        yield Dispatcher(executor, pool, _TASKS_A_JOB * jobs)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _open_sources(
    sources: Sequence[tuple[Input, Volume]], dispatcher: Dispatcher, progress: Progress
) -> None:
    changed = []
    for done, (each, volume) in enumerate(sources, 1):
        if each.problem:
            # What was read before stays: the file may only be on a disk that is not plugged in.
            volume.update(status=_verdict(each), message=each.problem)
        elif volume.source.digest and volume.source.digest == digest_of_file(each.path):
            volume.update(status="opened", message="")
        else:
            changed.append(((each, volume), partial(tasks.inspect, each.path)))
        progress("Opening files", done - len(changed), len(sources))
    for done, ((each, volume), opened) in enumerate(
        dispatcher.each(changed), len(sources) - len(changed) + 1
    ):
        volume.note_corrections(volume.pages)
        if isinstance(opened, MazeError):
            # The mazes of its last readable version stay.
            volume.update(status=_verdict(each, opened), message=printable(str(opened)))
        else:
            volume.update(status="opened", message="", digest=opened.digest, page_count=opened.page_count)
        progress("Opening files", done, len(sources))


def _read_pages(
    sources: Sequence[tuple[Input, Volume]], dispatcher: Dispatcher, progress: Progress, *, reread: bool
) -> tuple[int, int]:
    """Gives the numbers of pages read and skipped."""
    unread, total = [], 0
    for each, volume in sources:
        if volume.source.status != "opened":
            continue
        volume.drop_pages_after(volume.source.page_count)
        total += volume.source.page_count
        for number, page in volume.current():
            if reread or not volume.is_whole(page) or (page.status == "skipped" and each.required):
                old = volume.pages.get(number)
                known = old.pixels if old and volume.is_whole(old) and not reread else ""
                task = partial(tasks.read_page, each.path, number, known, volume.corrected_pictures(number))
                unread.append(((each, volume, number), task))
    read, skipped = 0, total - len(unread)
    progress("Reading pages", skipped, total)
    for done, ((each, volume, number), reading) in enumerate(dispatcher.each(unread), skipped + 1):
        if isinstance(reading, MazeError):
            volume.file_failure(number, _verdict(each, reading), printable(str(reading)))
        elif reading is None:
            volume.file_unchanged(number)
            skipped += 1
        else:
            volume.file_reading(number, reading)
            read += 1
        progress("Reading pages", done, total)
    return read, skipped


def _follow_corrections(
    volumes: Sequence[Volume], dispatcher: Dispatcher, progress: Progress
) -> tuple[int, list[Gap]]:
    """Gives the number of mazes redrawn, and those whose files cannot be opened."""
    outdated = [
        (volume, page, maze)
        for volume in volumes
        for page, maze in volume.filed()
        if volume.is_outdated(maze)
    ]
    damaged = []

    def complain(volume: Volume, page: int, maze: MazeRecord, error: MazeError) -> None:
        volume.file_problem(page, maze, printable(str(error)))
        damaged.append(Gap(printable(str(volume.store.folder / maze.file)), None, "failed", str(error)))

    def jobs() -> Iterator[tuple[tuple[Volume, int, MazeRecord], Callable[[], Drawn]]]:
        for volume, page, maze in outdated:
            try:
                yield (volume, page, maze), redrawing(volume, page, volume.store.read(maze.file))
            except BadInput as error:
                complain(volume, page, maze, error)

    for done, ((volume, page, maze), drawn) in enumerate(dispatcher.each(jobs()), 1):
        if isinstance(drawn, MazeError):
            complain(volume, page, maze, drawn)
        else:
            volume.file_drawn(page, maze, drawn)
        progress("Following corrections", done, len(outdated))
    return len(outdated) - len(damaged), damaged


def _verdict(each: Input, error: MazeError | None = None) -> Literal["failed", "skipped"]:
    """A file that merely lies in a folder, such as its notes, need not be a maze."""
    return "failed" if each.required or isinstance(error, TaskFailed) else "skipped"
