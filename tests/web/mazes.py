"""Small inputs for the page, and the same mazes through the public API to compare with."""

from dataclasses import replace
from functools import cache

import numpy as np

import mazelens
from mazelens import Cell, Doubt, DoubtKind
from mazelens.solver.symbols.grid import Tile
from tests.helpers import RULED_LETTERS, WALLS, encoded, round_design, square_maze, true_page

JUMPS = b"2 1 2\n1 2 1\n1 1 @\n"
ARROWS = "→ ↓ ↓ ←\n↑ ← → ↓\n↑ → ↑ @\n".encode()


@cache
def square_page():
    return true_page(square_maze(3, rows=6, columns=6)[0], pitch=32, wall=4)


@cache
def square_picture():
    return encoded(square_page().picture, "PNG")


@cache
def square_as_read():
    """The reader may take either gate for the start."""
    maze = mazelens.read(square_picture()).maze
    assert maze.solve().moves == square_page().maze.solve().moves
    return maze


@cache
def round_page():
    return true_page(round_design(1))


def across_the_route(maze):
    """The two ends of a wall that would cut the route in its middle."""
    cells = maze.solve().cells
    here, there = (np.array(maze.as_cells.centre(cell)) for cell in cells[len(cells) // 2 :][:2])
    along = (there - here)[::-1] / 2
    return (here + there) / 2 - along, (here + there) / 2 + along


def shortcut(maze):
    """The middle of the wall whose loss shortens the route most, and the moves that are then left."""
    cells = maze.solve().cells
    beside = [
        (last - first, first, last)
        for first, here in enumerate(cells)
        for last, there in enumerate(cells)
        if abs(here.row - there.row) + abs(here.column - there.column) == 1
    ]
    skipped, first, last = max(beside)
    assert skipped > 1
    door = np.mean([maze.as_cells.centre(cells[first]), maze.as_cells.centre(cells[last])], axis=0)
    return door, len(cells) - skipped


def doubtful_walls():
    page = square_page()
    door, _ = shortcut(page.maze)
    doubt = Doubt(DoubtKind.POSSIBLE_GAP, mazelens.Point(*door.tolist()), 20)
    return page.with_mazes(replace(page.maze, flagged=(doubt,)))


def doubtful_letters():
    """B1 was read as c, which leaves only the way down, and A2 as a, which closes that too."""
    page = mazelens.read(RULED_LETTERS.replace("a b c\nb", "a c c\na").encode(), rules="sequence")
    reading = page.maze.reading
    puzzle = replace(reading.puzzle, alternatives={Cell(0, 1): (Tile("b"),)})
    return page.with_mazes(replace(page.maze, reading=replace(reading, puzzle=puzzle)))


def two_mazes():
    walls, letters = mazelens.read(WALLS.encode()), mazelens.read(RULED_LETTERS.encode())
    return walls.with_mazes(walls.maze, letters.maze)


def unclear_ends():
    """Neither end is at a gate, and two more cells of the route could be ends."""
    page = square_page().redrawn()
    centres = [page.maze.centre(cell) for cell in page.maze.solve().cells]
    doubt = Doubt(DoubtKind.ENDS_UNCLEAR, places=(centres[1], centres[-2]))
    return page.with_mazes(replace(page.maze.with_ends(centres[3], centres[-4]), flagged=(doubt,)))
