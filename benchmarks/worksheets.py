"""How many generated worksheets are solved with no help, by the shape of their cells and how ends are shown.

python -m benchmarks.worksheets [--count N] [--seed N] [--keep FOLDER]
"""

import argparse
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from mazelens.solver.geometry import Points
from mazelens.solver.symbols.answer import decide
from mazelens.vision.symbols import SymbolReading, read_symbol_mazes
from mazelens.vision.symbols.flattening import pitches
from training.synthetic.camera import compressed, photograph
from training.synthetic.symbol_pages import SymbolPage
from training.synthetic.worksheet_pages import Design, any_worksheet, print_worksheet
from training.synthetic.worksheets import Worksheet

END_SLACK = 1.3
"""In cells. A route may begin on a START cell or beside it."""


def page(seed: int, number: int) -> tuple[Worksheet, Design, SymbolPage]:
    """One in four is a photo, and one in four a small picture from the web."""
    rng = np.random.default_rng((seed, number))
    sheet, design = any_worksheet(rng)
    pixels, centres = print_worksheet(sheet, design, rng)
    if number % 4 == 0:
        photo = photograph(pixels, rng, 0.45)
        pixels, centres = photo.pixels, photo.locate(centres)
    elif number % 4 == 1:
        pixels, centres = compressed(np.asarray(Image.fromarray(pixels).reduce(2)), 70), (centres - 0.5) / 2
    return sheet, design, SymbolPage(pixels, centres)


def outcome(sheet: Worksheet, centres: Points, readings: list[SymbolReading]) -> str:
    if not readings:
        return "not found"
    reading = max(readings, key=lambda reading: len(reading.puzzle.maze.filled))
    answer = decide(reading.puzzle)
    if answer.doubts or not answer.cells:
        return "unsure" if answer.doubts else "WRONG"
    route, truth = reading.placement.to_picture(answer.cells), centres[tuple(np.array(sheet.route).T)]
    pitch = max(pitches(centres))
    for way in (route, route[::-1]):
        shifts = np.linalg.norm(way[[0, -1]] - truth[[0, -1]], axis=1) / pitch
        if shifts.max() < END_SLACK and abs(len(route) - len(truth)) <= (shifts > 0.5).sum():
            return "right"
    return "WRONG"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--keep", type=Path, help="a folder for the pages that were not solved")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    tallies: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for number in range(options.count):
        sheet, design, printed = page(options.seed, number)
        result = outcome(sheet, printed.centres, read_symbol_mazes(printed.pixels))
        for group in (
            "all",
            f"cells: {design.border}",
            f"ends: {design.ends}",
            f"instruction: {design.instructed}",
            f"drawn on: {bool(design.answer)}",
        ):
            tallies[group][result] += 1
        if options.keep and result != "right":
            options.keep.mkdir(parents=True, exist_ok=True)
            Image.fromarray(printed.pixels).save(options.keep / f"{number}-{result}.png")
    for group, tally in sorted(tallies.items()):
        print(f"{group:24}", ", ".join(f"{count} {result}" for result, count in tally.most_common()))


if __name__ == "__main__":
    main()
