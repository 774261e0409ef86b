"""Symbols that are easily taken for each other, and prints of one symbol that are easily taken for two."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from mazelens.vision.symbols import read_symbol_mazes

PITCH, SHAPE = 70, (8, 8)


def page_of(names, draw_one, ruled=True):
    """A random grid of these names, and its picture. `draw_one` takes a pen, a centre and a name."""
    grid = np.random.default_rng(1).choice(names, SHAPE)
    image = Image.new("RGB", (PITCH * (SHAPE[1] + 2),) * 2, "white")
    pen = ImageDraw.Draw(image)
    for (row, column), name in np.ndenumerate(grid):
        x, y = PITCH * (column + 1.5), PITCH * (row + 1.5)
        if ruled:
            pen.rectangle((x - PITCH / 2, y - PITCH / 2, x + PITCH / 2, y + PITCH / 2), None, "black")
        draw_one(pen, (x, y), name)
    return grid, image


def symbols_in(image):
    (reading,) = read_symbol_mazes(np.array(image))
    return np.array([[tile.symbol for tile in row] for row in reading.puzzle.maze.tiles])


def assert_grouped_alike(found, grid):
    assert len(set(zip(found.flat, grid.flat, strict=True))) == len(set(grid.flat)) == len(set(found.flat))


def text(pen, centre, name):
    """In Pillow's own font, whose I and l are bare strokes. It has no umlauts, so their dots are drawn."""
    plain = name.translate(str.maketrans("ÄÖ", "AO"))
    pen.text(centre, plain, "black", ImageFont.load_default(36), "mm")
    for aside in (-5, 5) if plain != name else ():
        pen.circle((centre[0] + aside, centre[1] - 18), 2, "black")


@pytest.mark.parametrize("letters", ["llltfe", "IIITFE", "lLLtTFe", "iIItTFe", "AÄOÖUH"])
def test_letters_are_told_by_their_company(letters):
    grid, image = page_of(list(letters), text)
    assert (symbols_in(image) == np.char.lower(grid)).all()


def test_a_capital_with_its_small_letter_is_that_letter():
    grid, image = page_of(["Bb", "Dd", "Ee", "Rr"], text)
    assert symbols_in(image).tolist() == [[name[1] for name in row] for row in grid]


def test_circles_pentagons_and_hexagons_are_three_pictures():
    grid, image = page_of(
        [3, 5, 6, 60], lambda pen, at, sides: pen.regular_polygon((at, 20), int(sides), fill="black")
    )
    assert_grouped_alike(symbols_in(image), grid)


def fruit(pen, centre, colour):
    x, y = centre
    pen.ellipse((x - 22, y - 15, x + 22, y + 22), colour)
    pen.polygon([(x, y - 12), (x + 8, y - 25), (x + 20, y - 20)], "darkgreen")
    pen.circle((x - 8, y), 6, "white")


FRUITS = ["gold", "tomato", "plum", "yellowgreen"]


def test_one_picture_in_two_near_colours_is_two_pictures():
    grid, image = page_of(["red", "orange", "gold", "green"], fruit)
    assert_grouped_alike(symbols_in(image), grid)


def test_a_line_across_pictures_does_not_hide_them():
    grid, image = page_of(FRUITS, fruit, ruled=False)
    ImageDraw.Draw(image).line([PITCH * n for n in (1.5, 1.5, 1.5, 3.5, 3.5, 3.5)], "darkred", 5)
    assert_grouped_alike(symbols_in(image), grid)


def test_a_picture_on_a_tinted_cell_is_like_its_fellows():
    def tinted(pen, centre, colour):
        if centre[0] == centre[1]:
            pen.regular_polygon((centre, 0.68 * PITCH), 4, fill="gold" if colour == "plum" else "hotpink")
        fruit(pen, centre, colour)

    grid, image = page_of(FRUITS, tinted)
    assert_grouped_alike(symbols_in(image), grid)


def test_colour_tiles_with_white_gaps_are_all_read():
    def tile(pen, centre, colour):
        pen.regular_polygon((centre, 0.68 * PITCH), 4, fill=colour)

    grid, image = page_of(["#43a047"] * 3 + ["#e53935", "#1e6fe0", "#fdd835"], tile, ruled=False)
    assert_grouped_alike(symbols_in(image), grid)


def test_rows_that_share_no_pictures_are_halves_or_borders_and_no_grid():
    def by_row(pen, centre, choice):
        fruit(pen, centre, FRUITS[2 * int(centre[1] // PITCH % 2) + choice])

    assert read_symbol_mazes(np.array(page_of([0, 1], by_row)[1])) == []
