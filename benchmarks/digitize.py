"""How `mazelens digitize` scales with cores and with pages, on a generated book of 300 dpi scans.

    python -m benchmarks.digitize speed [--pages 40] [--jobs 2]
    python -m benchmarks.digitize memory [--pages 50 500] [--jobs 2]

Each A4 page is a JPEG of its own with a title, a line of prose and a maze. A run is the whole command, from
its start to answers.pdf. Memory is the peak of the resident sizes of all its processes together.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import cv2
import img2pdf
import numpy as np
import psutil

from training.synthetic import designs, tilings

DPI, WIDTH, HEIGHT = 300, 2480, 3508
CELLS, PITCH, WALL = 12, 150, 12
PAPER, INK, GRAIN = 238, 30, 4
SAMPLING_S = 0.05
LEAST_SPEED_UP, MOST_GROWTH = 1.7, 1.3
"""The targets: two jobs against one, and ten times the pages."""


class Run(NamedTuple):
    seconds: float
    peak_mb: float


def write_book(path: Path, page_count: int) -> Path:
    rng = np.random.default_rng(0)
    paper = rng.integers(PAPER - GRAIN, PAPER + GRAIN, (HEIGHT, WIDTH), np.uint8)
    scans = []
    for number in range(1, page_count + 1):
        page = paper.copy()
        walls = designs.carve(tilings.squares(CELLS, CELLS), rng).walls * PITCH + (WIDTH / 2, HEIGHT / 2)
        cv2.polylines(page, list(walls.round().astype(np.int32)), False, INK, WALL)
        for words, top, size in (
            (f"Puzzle {number}", 520, 4),
            ("Find the way through the maze.", 700, 2),
        ):
            cv2.putText(page, words, (340, top), cv2.FONT_HERSHEY_SIMPLEX, size, INK, size + 1, cv2.LINE_AA)
        scans.append(cv2.imencode(".jpg", page, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes())
    path.write_bytes(img2pdf.convert(scans, layout_fun=img2pdf.get_fixed_dpi_layout_fun((DPI, DPI))))
    return path


def resident_mb(root: psutil.Process) -> float:
    """A child that has forked and not yet started its program would count its parent twice."""
    total = 0
    with suppress(psutil.Error):
        for process in (root, *root.children(recursive=True)):
            with suppress(psutil.Error):
                if process is root or process.cmdline() != process.parent().cmdline():
                    total += process.memory_info().rss
    return total / 2**20


def run(book: Path, page_count: int, jobs: int, *, sampling: bool) -> Run:
    with tempfile.TemporaryDirectory() as out:
        command = [
            Path(sys.executable).with_name("mazelens"),
            "digitize",
            book,
            "-o",
            out,
            "--jobs",
            str(jobs),
        ]
        began, peak = time.perf_counter(), 0.0
        process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        while sampling and process.poll() is None:
            peak = max(peak, resident_mb(process))
            time.sleep(SAMPLING_S)
        if process.wait():
            sys.exit(f"digitize ended with code {process.returncode}")
        seconds = time.perf_counter() - began
        mazes = json.loads(Path(out, "catalog.json").read_text("utf-8"))["mazes"]
    solved = sum(maze["status"] == "solved" for maze in mazes)
    titled = sum(maze["title"] == f"Puzzle {maze['page']}" for maze in mazes)
    print(
        f"{page_count} pages ({book.stat().st_size / 2**20:.0f} MB), --jobs {jobs}: {seconds:.1f} s,"
        f" {page_count / seconds:.2f} pages a second, {solved} solved, {titled} rightly titled"
        + (f", peak {peak:.0f} MB" if sampling else ""),
        flush=True,
    )
    return Run(seconds, peak)


def speed(folder: Path, page_count: int, jobs: int) -> bool:
    book = write_book(folder / "book.pdf", page_count)
    one, several = (run(book, page_count, count, sampling=False) for count in (1, jobs))
    print(f"Speed-up: {one.seconds / several.seconds:.2f} (target: at least {LEAST_SPEED_UP})")
    return one.seconds / several.seconds >= LEAST_SPEED_UP


def memory(folder: Path, page_counts: list[int], jobs: int) -> bool:
    few, many = (run(write_book(folder / "book.pdf", n), n, jobs, sampling=True) for n in page_counts)
    print(f"Growth: {many.peak_mb / few.peak_mb:.2f} (target: at most {MOST_GROWTH})")
    return many.peak_mb / few.peak_mb <= MOST_GROWTH


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    for measure, pages in ((speed, {"default": 40}), (memory, {"default": [50, 500], "nargs": 2})):
        command = commands.add_parser(measure.__name__)
        command.add_argument("--pages", type=int, **pages)
        command.add_argument("--jobs", type=int, default=2)
        command.set_defaults(measure=measure)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(0 if options.measure(Path(folder), options.pages, options.jobs) else 1)


if __name__ == "__main__":
    main()
