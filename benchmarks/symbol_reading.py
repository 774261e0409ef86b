"""Compare the symbol reader with Tesseract called cell by cell, on fonts that the network never saw.

    python -m benchmarks.symbol_reading [--grids N] [--fonts FOLDER...]

Both get simulated photos of 8 by 8 grids. The reader has to find the grid, and runs without Tesseract.
Tesseract is given each cell flattened, evenly lit and cropped, and the list of characters that may occur.
Times are CPU seconds on one thread, Tesseract's processes included.
"""

import argparse
import os
from collections import Counter, defaultdict
from pathlib import Path
from string import ascii_lowercase

import cv2
import numpy as np

from mazelens.vision.symbols import read_symbol_mazes
from mazelens.vision.symbols.flattening import flatten, middles, split, widened
from mazelens.vision.symbols.spots import ink_of, to_grey
from mazelens.vision.text.tesseract import CHARACTER, read_words, tesseract_available
from training.glyph_fonts import HELD_OUT
from training.synthetic.camera import photograph
from training.synthetic.symbol_mazes import scatter
from training.synthetic.symbol_pages import Style, print_page

ALPHABETS = (("abc*", False), ("123456", False), (ascii_lowercase, True))
RULINGS = ("lines", "frame", "tiles", "none")
QUALITIES = {"phone": 0.45, "harsh": 0.9}
CELL = (64, 64)


def held_out_fonts(folders):
    paths = (path for folder in folders for path in folder.rglob("*.[ot]tf"))
    upright = (path for path in paths if path.stem.endswith(("Regular", "-Bold", "Inconsolata")))
    return sorted({path.name: path for path in upright if path.name.startswith(HELD_OUT)}.values())


def cpu_seconds():
    return sum(os.times()[:4])


def by_reader(photo, centres, allowed):
    readings = read_symbol_mazes(photo)
    return [tile.symbol for reading in readings[:1] for row in reading.puzzle.maze.tiles for tile in row]


def by_tesseract(photo, centres, allowed):
    ink = ink_of(flatten(to_grey(photo), widened(centres), CELL), 41)
    cells = middles(split(ink, CELL), 0.8)[1:-1, 1:-1]
    clean = (255 - cv2.normalize(cell, None, 0, 255, cv2.NORM_MINMAX) for row in cells for cell in row)
    read = (
        read_words(np.pad(cell, 8, constant_values=255), layout=CHARACTER, only=allowed) for cell in clean
    )
    return [words[0].text[0].lower() if words else "" for words in read]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--grids", type=int, default=12, help="of each quality")
    parser.add_argument("--fonts", type=Path, nargs="+", default=[Path("/usr/share/fonts")])
    options = parser.parse_args()
    if not (fonts := held_out_fonts(options.fonts)) or not tesseract_available():
        raise SystemExit(f"Install Tesseract and the fonts {', '.join(HELD_OUT)}.")
    cv2.setNumThreads(1)
    rng, tallies = np.random.default_rng(1), defaultdict(Counter)
    for quality, harshness in QUALITIES.items():
        for number in range(options.grids):
            alphabet, capitals = ALPHABETS[number % len(ALPHABETS)]
            maze = scatter(rng, (8, 8), alphabet)
            page = print_page(
                maze, Style(RULINGS[number % len(RULINGS)], fonts[number % len(fonts)], capitals)
            )
            photo = photograph(page.pixels, rng, harshness)
            allowed = alphabet.upper() if capitals else alphabet + alphabet.upper()
            for method in (by_reader, by_tesseract):
                began = cpu_seconds()
                read = method(photo.pixels, photo.locate(page.centres), allowed)
                spent = cpu_seconds() - began
                right = sum(
                    symbol == maze[cell].symbol for symbol, cell in zip(read, maze.cells(), strict=False)
                )
                tallies[quality, method.__name__].update(
                    grids=right == len(read) == 64, cells=right, seconds=spent
                )
    for (quality, method), tally in tallies.items():
        print(
            f"{quality:6}{method:13}{tally['grids']:3} of {options.grids} grids right, "
            f"{tally['cells'] / 64 / options.grids:6.1%} of cells, "
            f"{tally['seconds'] / options.grids:.3f} s a grid"
        )


if __name__ == "__main__":
    main()
