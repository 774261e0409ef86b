import numpy as np
import pytest
from PIL import Image

import mazelens
from mazelens.solver.places import Cell
from mazelens.solver.symbols.grid import Layout, Tile
from mazelens.vision.symbols import grids
from mazelens.vision.symbols.grids import Grid
from mazelens.vision.text import ocr
from training.synthetic.worksheet_pages import Design, print_worksheet
from training.synthetic.worksheets import Topic, compose_worksheet, path_topic, tiles

CORNERS = [Cell(row, column) for low in (0, -2) for row in (low, low + 1) for column in (low, low + 1)]
DOTS = [Tile("p1", "red"), Tile("p2", "blue"), Tile("p3", "green")]

TOPICS = {
    "letter": lambda rng: path_topic(rng, "e", "the letter E", tiles("e"), tiles("fltp")),
    "word": lambda rng: path_topic(rng, "the", "the word the", tiles(["the"]), tiles(["and", "you", "was"])),
    "picture": lambda rng: path_topic(rng, "p1", "the triangles", tiles(["p1"]), tiles(["p2", "p3", "p4"])),
    "colour": lambda rng: path_topic(rng, "red", "the red dots", DOTS[:1], DOTS[1:]),
    "sevens": lambda rng: path_topic(
        rng, "multiples-of-7", "the multiples of 7", tiles(range(105, 300, 7)), tiles(range(101, 300, 7))
    ),
    "tens": lambda _: Topic(
        "sequence,count-by=10", "Count by 10s.", lambda n: Tile(str(10 * n + 10)), tiles(range(5, 200, 5)), 20
    ),
    "fives": lambda _: Topic(
        "sequence,count-by=5", "Count by 5s.", lambda n: Tile(str(5 * n + 5)), tiles(range(1, 100)), 25
    ),
}


def printed(path, topic, design, **shape):
    rng = np.random.default_rng(3)
    sheet = compose_worksheet(rng, TOPICS[topic](rng), **shape)
    Image.fromarray(print_worksheet(sheet, design, rng).pixels).save(path / "page.png", compress_level=1)
    return sheet


@pytest.mark.parametrize(
    ("topic", "design", "shape"),
    [
        ("letter", Design("touching", "corners", instructed=False, case="mixed"), {"without": CORNERS}),
        ("letter", Design("hexagons", "arrows"), {"layout": Layout.EVEN_ROWS}),
        ("letter", Design("hexagons", "tints"), {"layout": Layout.ODD_COLUMNS}),
        ("letter", Design("ruled", "words inside"), {}),
        ("letter", Design("circles", "words inside", ("Inicio", "Fim")), {}),
        ("word", Design("tiles", "frames"), {}),
        ("picture", Design("bare", "labels", pictures="outlines"), {}),
        ("colour", Design("ruled", "words", ("Départ", "Arrivée")), {}),
        ("tens", Design("rooms", "labels", instructed=False), {}),
        ("word", Design("circles", "initials inside", ornaments=5), {}),
        ("letter", Design("ruled", "tints", answer="pen"), {}),
        ("letter", Design("ruled", "tags", answer="rings", size=0.4), {}),
        ("fives", Design("ruled", "tints", size=0.4), {}),
        ("sevens", Design("bare", "labels", answer="rings", size=0.42), {}),
    ],
)
def test_a_worksheet_is_read_saved_and_solved_with_no_help(cli, tmp_path, topic, design, shape):
    sheet = printed(tmp_path, topic, design, **shape)
    cli("read", "page.png", "-o", "page.maze.json")
    found = cli("solve", "page.maze.json", "--json").maze
    assert (found["status"], found["moves"]) == ("solved", len(sheet.route) - 1)
    assert (found["cells"][0], found["cells"][-1]) == (list(sheet.route[0]), list(sheet.route[-1]))


def test_small_print_above_a_symbol_marks_an_end(tmp_path):
    sheet = printed(tmp_path, "letter", Design("tiles", "tags", size=0.34))
    marks = mazelens.solve(tmp_path / "page.png").solution.maze.puzzle.marks
    roles = {mark.cells: "start" if mark.start > mark.goal else "goal" for mark in marks}
    assert (roles[sheet.route[:1]], roles[sheet.route[-1:]]) == ("start", "goal")


def test_a_grid_that_was_read_without_its_last_row_is_unsure(tmp_path, monkeypatch):
    printed(tmp_path, "letter", Design("circles", "tints"))
    find_grids = grids.find_grids
    monkeypatch.setattr(grids, "find_grids", lambda picture: [Grid(find_grids(picture)[0].centres[:-1])])
    assert "left out" in mazelens.solve(tmp_path / "page.png").solution.doubts[0].message


def test_a_honeycomb_keeps_its_layout_as_text(tmp_path):
    printed(tmp_path, "letter", Design("hexagons"), layout=Layout.ODD_ROWS)
    text = mazelens.solve(tmp_path / "page.png").solution.maze.to_text()
    assert text.startswith("honeycomb odd-rows\n")
    assert mazelens.solve(text.encode()).solution.maze.to_text() == text


def test_a_page_whose_print_cannot_be_read_is_unsure(cli, tmp_path, monkeypatch):
    printed(tmp_path, "letter", Design("ruled", "tints"))
    ocr._session.cache_clear()
    monkeypatch.setattr(ocr, "_models", lambda: tmp_path)
    outcome = cli("solve", "page.png")
    assert (outcome.code, "Reinstall" in outcome.out + outcome.err) == (4, True)
