"""Jump mazes as programs draw them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

import mazelens
from mazelens.solver.places import Cell
from mazelens.solver.symbols.answer import decide
from mazelens.solver.symbols.grid import Tile
from mazelens.solver.symbols.rules import parse_rules
from mazelens.solver.symbols.trials import attempt
from mazelens.vision.symbols import read_symbol_mazes
from mazelens.vision.symbols.pen_lines import without_pen_lines
from training.synthetic.symbol_mazes import compose
from training.synthetic.symbol_pages import Style, print_page

JUMP = parse_rules("jump")
MAZE = compose(np.random.default_rng(1), JUMP, (7, 7), "123456", "@", moves=8)


def puzzle_in(pixels):
    (reading,) = read_symbol_mazes(np.array(pixels))
    return reading.puzzle


def drawn_on(style):
    pixels, centres = print_page(MAZE, style)
    route, image = attempt(MAZE, JUMP).cells, Image.fromarray(pixels)
    ImageDraw.Draw(image).line(centres[tuple(np.array(route).T)].ravel().tolist(), (0, 50, 200), 8)
    return route, image


@pytest.mark.parametrize("offset", [0, -0.3, 0.3])
def test_a_grid_cropped_to_its_frame_is_read_wherever_its_symbols_lie(offset):
    pixels, centres = print_page(MAZE, Style(size=0.35, offset=offset))
    half = (centres[1, 1] - centres[0, 0]) / 2
    puzzle = puzzle_in(Image.fromarray(pixels).crop((*(centres[0, 0] - half), *(centres[-1, -1] + half))))
    assert (puzzle.maze, puzzle.warnings) == (MAZE, ())


def test_digits_that_crowd_the_corners_of_their_cells_are_read():
    image = Image.new("RGB", (421, 421), "white")
    pen = ImageDraw.Draw(image)
    for cell, tile in MAZE.filled.items():
        top, left = np.multiply(cell, 60).tolist()
        pen.rectangle((left, top, left + 60, top + 60), None, "black")
        pen.text(
            (left + 3, top + 3), tile.symbol.replace("@", "G"), "black", ImageFont.load_default(20), "lt"
        )
    assert puzzle_in(image).maze == MAZE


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
    style = Style(size=0.35, offset=-0.2)
    route, image = drawn_on(style)
    answer = decide(puzzle_in(image))
    assert (answer.status, answer.moves) == ("solved", len(route) - 1)
    assert 1 - answer.confidence < (1 - decide(puzzle_in(print_page(MAZE, style).pixels)).confidence) / 10


def test_a_drawn_answer_is_saved(cli, tmp_path):
    route, image = drawn_on(Style())
    image.save(tmp_path / "page.png")
    cli("read", "page.png", "-o", "page.maze.json")
    assert mazelens.solve(tmp_path / "page.maze.json").solution.maze.puzzle.drawn >= set(route)


def test_the_ruling_is_whole_where_an_opaque_line_crossed_it():
    plain, centres = print_page(MAZE, Style())
    route, image = drawn_on(Style())
    onward = np.sign(np.subtract(route[1], route[0]))
    x, y = np.rint((centres[0, 0] + centres[tuple(onward)]) / 2).astype(int)
    crossing = np.s_[y - 2 : y + 3, x - 2 : x + 3]
    rubbed = without_pen_lines(np.array(image)).picture
    assert rubbed[crossing].mean() == pytest.approx(plain[crossing].mean(), abs=25)
