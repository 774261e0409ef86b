"""Make the sample wall mazes: `uv run python samples/make_walls.py`."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.synthetic import camera, canvas, designs, pages, tilings

HERE = Path(__file__).parent
CREAM, HEDGE, PRINT = (250, 246, 234), (30, 72, 44), (34, 32, 36)

# Hampton Court as W. H. Matthews describes it (Mazes and Labyrinths, 1922): eight forks, six dead ends and
# one loop, and a way in that turns left, right, right, left, left, left, left. The layout is our own.
# Each walk lists its corners as (row, column).
ROWS, COLUMNS = 9, 19
GATE = [(9, 9), (8, 9)]
ROOM = [(row, column) for row in range(3, 6) for column in range(7, 12)]
WALKS = {
    "A-B": [(8, 9), (8, 0), (4, 0)],
    "B-C": [(4, 0), (4, 1), (7, 1), (7, 2), (4, 2)],
    "C-D": [(4, 2), (4, 3), (0, 3), (0, 18), (4, 18), (4, 17), (1, 17), (1, 16)],
    "D-E": [(1, 16), (3, 16), (3, 15), (4, 15)],
    "D-F": [(1, 16), (1, 15), (2, 15), (2, 14), (1, 14), (1, 13), (3, 13)],
    "E-F": [(4, 15), (4, 14), (3, 14), (3, 13)],
    "E-G": [(4, 15), (4, 16), (5, 16), (5, 17), (7, 17), (7, 16), (6, 16), (6, 15), (7, 15), (7, 8)],
    "G-H": [(7, 8), (7, 3), (5, 3), (5, 4), (6, 4), (6, 5), (4, 5)],
    "H-centre": [(4, 5), (4, 4), (1, 4), (1, 12), (6, 12), (6, 9), (5, 9)],
    "dead end at A": [(8, 9), (8, 18), (5, 18)],
    "dead end at B": [(4, 0), (0, 0), (0, 1), (3, 1)],
    "dead end at C": [(4, 2), (0, 2)],
    "dead end at F": [(3, 13), (6, 13), (6, 14), (5, 14), (5, 15)],
    "dead end at G": [(7, 8), (6, 8), (6, 6), (3, 6)],
    "dead end at H": [(4, 5), (2, 5), (2, 11)],
}
UPRIGHT_LINES = (8, 11)  # the hedges outside these lean inwards
LEAN = 0.34

STORY = """The gardener has left her shears at the far gate, and the rain
is coming on. Take her in at one gap and out at the other by the
shortest way. She will not push through a hedge, and she would
rather not walk any path twice."""


def hampton_hedges():
    """The hedges as pairs of (x, y) points, counted in paths' widths."""
    opened = set()
    for walk in (GATE, *WALKS.values()):
        for here, there in pairwise(np.array(walk)):
            steps = np.abs(there - here).sum()
            opened |= {tuple(here + (there - here) / steps * (step + 0.5)) for step in range(steps)}
    opened |= {tuple(np.add(one, other) / 2) for one in ROOM for other in ROOM}
    hedges = []
    for row, column in np.ndindex(ROWS + 1, COLUMNS + 1):
        if column < COLUMNS and (row - 0.5, column) not in opened:
            hedges.append([(column, row), (column + 1, row)])
        if row < ROWS and (row, column - 0.5) not in opened:
            hedges.append([(column, row), (column, row + 1)])
    x, y = np.moveaxis(np.array(hedges, float), -1, 0)
    outwards = (x > UPRIGHT_LINES[1]) * 1.0 - (x < UPRIGHT_LINES[0])
    return np.stack([x + outwards * LEAN * y, y], axis=-1)


def printed(ink, colour):
    """A layer of ink on cream paper."""
    return Image.fromarray(np.rint(CREAM + ink[..., None] * np.subtract(colour, CREAM)).astype(np.uint8))


def write(page, place, text, size, anchor="la"):
    ImageDraw.Draw(page).text(place, text, PRINT, ImageFont.load_default(size), anchor, spacing=size // 2)


def hampton_court():
    page = printed(canvas.strokes((640, 1240), hampton_hedges() * 44 + (202, 70), 10), HEDGE)
    write(page, (620, 570), "The maze at Hampton Court", 30, "mm")
    return page


def round_maze():
    rng = np.random.default_rng(7)
    design = designs.carve(tilings.rings(8, room=1.4), rng, ends="centre", room=0.1, winding=0.6)
    return printed(pages.plain_page(design, 44, wall=5, margin=1.5).walls, PRINT)


def book_photo():
    rng = np.random.default_rng(9)
    design = designs.carve(tilings.squares(16, 15), rng)
    page = printed(canvas.strokes((1600, 1200), design.walls * 60 + (600, 950), 6), PRINT)
    write(page, (600, 130), "No. 14.  The Gardener's Shears", 52, "mm")
    write(page, (150, 205), STORY, 31)
    write(page, (600, 1530), "27", 28, "mm")
    return Image.fromarray(camera.photograph(np.asarray(page), np.random.default_rng(19), 0.55).pixels)


if __name__ == "__main__":
    hampton_court().save(HERE / "hampton-court.png", optimize=True)
    round_maze().save(HERE / "round-maze.png", optimize=True)
    book_photo().save(HERE / "book-photo.jpg", quality=85)
