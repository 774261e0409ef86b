"""What `mazelens digitize` shows: a progress bar on standard error, then a summary."""

import logging
import sys
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from rich import progress as bars
from rich.console import Console

from mazelens.solver.errors import ExitCode

from ..reports.fields import counted
from ..workers import PAGE_TIMEOUT_S
from .digitizing import Progress, Summary, digitize
from .records import GALLERY

_LOG_INTERVAL_S = 10.0


def run_digitize(
    inputs: Sequence[Path], folder: Path, jobs: int | None, timeout: float | None, *, reread: bool
) -> ExitCode:
    logging.getLogger("pikepdf").setLevel(logging.CRITICAL)  # it reports each flaw that it mends
    timeout = PAGE_TIMEOUT_S if timeout is None else timeout
    try:
        with _progress() as progress:
            summary = digitize(inputs, folder, jobs=jobs, timeout=timeout, reread=reread, progress=progress)
    except KeyboardInterrupt:
        print("Stopped. The same command resumes.", file=sys.stderr)
        raise
    for line in (*summary.remarks, *(f"{gap.where}: {gap.message}" for gap in summary.failures)):
        print(line, file=sys.stderr)
    print("\n".join(_describe(summary)))
    return ExitCode.BAD_INPUT if summary.failures else ExitCode.SOLVED


@contextmanager
def _progress() -> Iterator[Progress]:
    """A bar on a terminal, and in a log a line now and then."""
    console = Console(stderr=True)
    columns = bars.TextColumn("{task.description}"), bars.BarColumn(), bars.MofNCompleteColumn()
    display = bars.Progress(*columns, bars.TimeRemainingColumn(), console=console, transient=True)
    bar, shown, logged = display.add_task("Looking for files", total=None), "", time.monotonic()

    def draw(stage: str, done: int, total: int) -> None:
        nonlocal shown
        if stage != shown:
            display.reset(bar, description=(shown := stage), total=total, completed=done)
        display.update(bar, completed=done)

    def log(stage: str, done: int, total: int) -> None:
        nonlocal logged
        if time.monotonic() - logged >= _LOG_INTERVAL_S:
            logged = time.monotonic()
            print(f"{stage}: {done:,} of {total:,}", file=sys.stderr)

    if console.is_interactive:
        with display:
            yield draw
    else:
        yield log


def _describe(summary: Summary) -> Iterator[str]:
    collection = summary.collection
    statuses = Counter(entry.status for entry in collection.entries)
    gaps = Counter(gap.status for gap in collection.gaps)
    yield _sentence(
        f"Read {counted(summary.pages_read, 'page')}",
        (summary.pages_skipped, f"{summary.pages_skipped:,} done before"),
        (summary.mazes_redrawn, f"{counted(summary.mazes_redrawn, 'maze')} redrawn"),
        (len(summary.failures), f"{len(summary.failures):,} failed"),
    )
    yield _sentence(
        f"The collection has {counted(statuses.total(), 'maze')}",
        (statuses["solved"], f"{statuses['solved']:,} solved"),
        (statuses["unsure"], f"{statuses['unsure']:,} unsure"),
        (statuses["no-route"], f"{statuses['no-route']:,} with no route"),
    )
    if gaps["no-maze"]:
        yield f"Found no maze on {counted(gaps['no-maze'], 'page')}."
    if gaps["skipped"]:
        yield f"Passed over {counted(gaps['skipped'], 'other file')}."
    yield f"Open {collection.folder / GALLERY}"
    if collection.doubtful:
        yield f"To check the doubtful ones: mazelens serve {collection.folder}"


def _sentence(opening: str, *parts: tuple[int, str]) -> str:
    details = ", ".join(words for count, words in parts if count)
    return f"{opening} ({details})." if details else f"{opening}."
