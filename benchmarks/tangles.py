"""How many generated tangles are followed rightly, and how long one takes: `python -m benchmarks.tangles`."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

import mazelens
from training.synthetic.tangles import plain_page

SAMPLES = Path(__file__).parent.parent / "samples"


def outcome(page):
    try:
        maze = mazelens.read(page.pixels).maze
    except mazelens.NoMazeFound:
        return "unsure"
    right = maze.kind == "lines" and page.is_answered_by([strand.route for strand in maze.tangle.strands])
    if maze.doubts:
        return "unsure, guessed right" if right else "unsure"
    return "right" if right else "wrong"


def accuracy(first, count):
    by_style = defaultdict(Counter)
    for seed in range(first, first + count):
        page = plain_page(seed)
        result = outcome(page)
        by_style[page.description.split()[1]][result] += 1
        if result != "right":
            print(f"{seed}: {page.description}: {result}", flush=True)
    for style, counts in [*sorted(by_style.items()), ("all", sum(by_style.values(), Counter()))]:
        print(f"{style:9}", ", ".join(f"{number} {result}" for result, number in sorted(counts.items())))


def cpu_seconds(sample, folder):
    before = os.times()
    command = [sys.executable, "-c", "from mazelens.cli import main; main()", "solve", SAMPLES / sample]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def speed(runs):
    with tempfile.TemporaryDirectory() as folder:
        tangle, walls = (
            median(cpu_seconds(name, folder) for _ in range(runs))
            for name in ("tangle.jpg", "book-photo.jpg")
        )
    print(f"2 MP tangle {tangle:.2f} s, 2 MP wall maze {walls:.2f} s of CPU time: {tangle / walls:.1f} times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=5_000_000)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--runs", type=int, default=3, help="timed runs of each sample")
    options = parser.parse_args()
    accuracy(options.seed, options.count)
    if options.runs:
        speed(options.runs)
