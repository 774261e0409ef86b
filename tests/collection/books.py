"""Small books to digitize, and ways to look at what comes out."""

import json
from concurrent.futures import Executor, Future
from contextlib import closing
from functools import cache

import numpy as np
import pypdfium2 as pdfium
from PIL import Image

import mazelens
from mazelens.drawing.shapes import ROUTE
from tests.helpers import square_maze
from training.synthetic import pages


class Inline(Executor):
    """Does each task here and now, which spares a test the start of a worker process."""

    def submit(self, run, task):
        future = Future()
        try:
            future.set_result(task())
        except mazelens.MazeError as error:
            future.set_exception(error)
        return future


def digitize(*inputs, folder="out"):
    return mazelens.digitize(inputs, folder, executor=Inline())


@cache
def maze_picture(seed):
    return Image.fromarray(pages.plain_page(square_maze(seed, 7, 8)[0], 18).pixels).convert("L")


def blank_picture():
    return Image.new("L", (120, 160), "white")


def write_book(path, *seeds, **options):
    """A PDF or TIFF with a maze for each seed, and a blank page for None."""
    first, *rest = (blank_picture() if seed is None else maze_picture(seed).copy() for seed in seeds)
    first.save(path, save_all=True, append_images=rest, dpi=(200, 200), **options)
    return path


def catalog(folder):
    return json.loads((folder / "catalog.json").read_text("utf-8"))


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def rendered(path, dpi=200):
    with closing(pdfium.PdfDocument(path)) as document:
        return [
            np.array(page.render(dpi / 72 - 1e-6, rev_byteorder=True).to_numpy()[..., :3])
            for page in document
        ]


def in_route_colour(pixels):
    return np.abs(pixels.astype(int) - ROUTE).max(axis=-1) < 40


def correct(folder, entry, change):
    """Change a saved maze as a user's script would."""
    page = mazelens.read(folder / entry.file)
    page.with_mazes(change(page.maze)).save(folder / entry.file, over_source=True)
    return (folder / entry.file).read_bytes()
