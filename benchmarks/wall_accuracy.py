"""Count right, declined and wrong answers on generated wall mazes that nothing was trained or fitted on.

python -m benchmarks.wall_accuracy [--count N] [--seed N] [--keep FOLDER]

The pages have words, arrows, pictures, decoys, roads, weaves and blocked gates. They need the art that
CONTRIBUTING.md lists.
"""

import argparse
from collections import Counter, defaultdict
from itertools import count, islice
from pathlib import Path

import numpy as np

import mazelens
from training.synthetic.answers import is_right, shows_its_ends
from training.synthetic.page_mix import puzzle_page
from training.synthetic.pages import Page

OUTCOMES = "right", "backwards", "declined", "wrong"


def outcome(page: Page, overlay: Path | None) -> str:
    try:
        answer = mazelens.solve(page.pixels)
    except mazelens.NoMazeFound:
        return "declined"
    route = answer.solution.route
    result = (
        "declined" if answer.solution.status == "unsure" else "right" if is_right(route, page) else "wrong"
    )
    if result == "right" and len(route):
        first = min(page.ends[:2], key=lambda end: np.hypot(*(end.at - route[0])))
        result = "backwards" if first.role == "goal" else result
    if overlay and result != "right":
        answer.save(overlay.with_suffix(f".{result}.jpg"))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument(
        "--seed", type=int, default=4_000_000, help="of the first page; training uses lower ones"
    )
    parser.add_argument("--keep", type=Path, help="a folder for the overlays that are not right")
    options = parser.parse_args()
    pages = ((seed, *puzzle_page(seed)) for seed in count(options.seed))
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for seed, genre, page in islice((each for each in pages if shows_its_ends(each[2])), options.count):
        counts[genre][outcome(page, options.keep and options.keep / str(seed))] += 1
    for genre, tally in (*sorted(counts.items()), ("all", sum(counts.values(), Counter()))):
        print(f"{genre:12}", ", ".join(f"{tally[name]} {name}" for name in OUTCOMES))


if __name__ == "__main__":
    main()
