"""Jump mazes as programs draw them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from mazelens.solver.places import Cell
from mazelens.solver.symbols.answer import decide
from mazelens.solver.symbols.grid import Tile
from mazelens.solver.symbols.rules import parse_rules
from mazelens.solver.symbols.trials import attempt
from mazelens.vision.symbols import read_symbol_mazes
from training.synthetic.symbol_mazes import compose
from training.synthetic.symbol_pages import Style, print_page

JUMP = parse_rules("jump")
MAZE = compose(np.random.default_rng(1), JUMP, (7, 7), "123456", "@", moves=8)


def puzzle_in(pixels):
    (reading,) = read_symbol_mazes(np.array(pixels))
    return reading.puzzle


@pytest.mark.parametrize("offset", [0, -0.3, 0.3])
def test_a_grid_cropped_to_its_frame_is_read_wherever_its_symbols_lie(offset):
    pixels, centres = print_page(MAZE, Style(size=0.35, offset=offset))
    half = (centres[1, 1] - centres[0, 0]) / 2
    puzzle = puzzle_in(Image.fromarray(pixels).crop((*(centres[0, 0] - half), *(centres[-1, -1] + half))))
    assert (puzzle.maze, puzzle.warnings) == (MAZE, ())


def test_numbers_along_the_axes_are_no_part_of_the_grid():
    pixels, centres = print_page(MAZE, Style("none"))
    image, (right, down) = Image.fromarray(pixels), np.diag(centres[1, 1] - centres[0, 0])
    for number in range(7):
        for place in (centres[number, 0] - right, centres[-1, number] + down):
            ImageDraw.Draw(image).text(place.tolist(), str(number), "black", ImageFont.load_default(55), "mm")
    assert puzzle_in(image).maze == MAZE


def test_an_x_among_numbers_is_the_goal():
    crossed = MAZE.with_tiles({Cell(6, 6): Tile("x")})
    assert puzzle_in(print_page(crossed, Style(capitals=True)).pixels).maze == MAZE


def test_a_drawn_answer_is_rubbed_out_and_bears_the_route_out():
    pixels, centres = print_page(MAZE, Style(size=0.35, offset=-0.2))
    route, image = attempt(MAZE, JUMP).cells, Image.fromarray(pixels)
    ImageDraw.Draw(image).line(centres[tuple(np.array(route).T)].ravel().tolist(), (0, 50, 200), 8)
    drawn_on = decide(puzzle_in(image))
    assert (drawn_on.status, drawn_on.moves) == ("solved", len(route) - 1)
    assert 1 - drawn_on.confidence < (1 - decide(puzzle_in(pixels)).confidence) / 10
