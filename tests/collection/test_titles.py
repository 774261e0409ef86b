import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

from mazelens.collection.pdf.book import Book, Overlay
from mazelens.collection.pdf.marks import operators
from mazelens.drawing.shapes import INK, Text
from mazelens.solver.geometry import Box
from mazelens.vision.text.titles import read_titles
from tests.collection.books import digitize, maze_picture
from tests.helpers import encoded, square_maze, true_page


def printed(corners, lines):
    """A page with a maze of 400 by 320 pixels at each corner, and lines of (x, y, size, text)."""
    drawn = true_page(square_maze(1)[0], pitch=40)
    sheet, mazes = Image.new("RGB", (1100, 1200), "white"), []
    for x, y in corners:
        sheet.paste(Image.fromarray(drawn.picture[76:-76, 76:-76]), (x - 4, y - 4))
        mazes.append(Box(x - 4, y - 4, x + 404, y + 324))
    for x, y, size, text in lines:
        ImageDraw.Draw(sheet).text((x, y), text, "black", ImageFont.load_default(size), anchor="mm")
    return sheet, mazes


@pytest.mark.parametrize(
    ("lines", "title"),
    [
        (
            [(550, 200, 34, "The Garden Path"), (550, 350, 18, "Help the fox find its den.")],
            "The Garden Path",
        ),
        (
            [(550, 300, 18, "OLD GARDENS"), (550, 750, 18, "Fig. 12. Hatfield House")],
            "Fig. 12. Hatfield House",
        ),
        ([(370, 375, 30, "27"), (550, 750, 18, "9")], "27"),
        ([(400, 384, 18, "START"), (550, 745, 18, "FINISH"), (550, 790, 18, "41")], ""),
        (
            [(550, 348, 18, "The hedges were planted for King"), (550, 370, 18, "William in the year 1690")],
            "",
        ),
        ([(200, 300, 20, "80"), (550, 300, 20, "THE HISTORY OF GARDENS")], ""),
    ],
    ids=["heading", "caption", "number", "ends and page number", "prose", "running head"],
)
def test_the_title_is_told_from_the_other_print(lines, title):
    sheet, mazes = printed([(350, 400)], lines)
    assert read_titles(np.array(sheet), mazes) == [title]


@pytest.mark.parametrize(
    "change", [ImageOps.invert, lambda sheet: sheet.rotate(3, Image.BICUBIC, fillcolor="white")]
)
def test_light_or_slanting_type_is_read(change):
    sheet, mazes = printed([(350, 400)], [(550, 340, 30, "Puzzle 14: The Mine")])
    assert read_titles(np.array(change(sheet)), mazes) == ["Puzzle 14: The Mine"]


@pytest.mark.parametrize("drop", [-30, 350], ids=["above", "below"])
def test_each_maze_of_a_page_gets_its_own_number(drop):
    corners = [(x, y) for y in (200, 650) for x in (100, 600)]
    lines = [(x + 200, y + drop, 24, f"Maze {number}") for number, (x, y) in enumerate(corners, 5)]
    sheet, mazes = printed(corners, [(550, 90, 44, "Easy Puzzles For Rainy Days"), *lines])
    assert read_titles(np.array(sheet), mazes) == ["Maze 5", "Maze 6", "Maze 7", "Maze 8"]


def test_bare_numbers_above_two_mazes_are_no_running_head():
    sheet, mazes = printed([(100, 200), (600, 200)], [(300, 170, 30, "7"), (800, 170, 30, "8")])
    assert read_titles(np.array(sheet), mazes) == ["7", "8"]


@pytest.mark.parametrize("size", [14, 1], ids=["legible", "too small to be seen"])
def test_a_pdfs_own_text_gives_the_title(out, size):
    picture = ImageOps.expand(maze_picture(1), 40, "white")
    book = Book(Path())
    title = operators([Text((picture.width / 2, 20), "Le défi nº 3", size, INK)])
    book.add_picture(encoded(picture, "PNG"), Overlay(*picture.size, [zlib.compress(title)]), "")
    with Path("book.pdf").open("wb") as file:
        book.write(file, "", [])
    (entry,) = digitize("book.pdf").collection.entries
    assert entry.title == "Le défi nº 3" and entry.title in (out / entry.file).read_text("utf-8")
