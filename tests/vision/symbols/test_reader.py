import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from mazelens.solver.places import Cell
from mazelens.solver.symbols.answer import decide
from mazelens.solver.symbols.grid import Tile
from mazelens.solver.symbols.rules import parse_rules
from mazelens.solver.symbols.text import format_grid, parse_grid
from mazelens.vision.symbols import read_symbol_mazes
from training.synthetic.camera import photograph
from training.synthetic.symbol_mazes import scatter
from training.synthetic.symbol_pages import Style, hand_game, print_page

SAMPLES = Path(__file__).parents[3] / "samples"
ARROWS = list("→↗↑↖←↙↓↘")
CAPTION = "Begin at the beginning and find the shortest way to the dot."


def maze_of(words, shape=(6, 7), goal="@"):
    return scatter(np.random.default_rng(4), shape, words, goal)


def photo_of(maze, style):
    page = print_page(maze, style, "Puzzle Corner", CAPTION)
    smaller = np.array(Image.fromarray(page.pixels).resize((900, 1200)))
    photo = photograph(smaller, np.random.default_rng(2), 0.5)
    return photo.pixels, photo.locate(page.centres * 0.75)


def read_one(pixels):
    (reading,) = read_symbol_mazes(np.ascontiguousarray(pixels))
    return reading


@pytest.mark.parametrize(
    ("words", "style"),
    [
        ("abc*", Style("lines")),
        ("abc*", Style("none", capitals=True)),
        ("abcdefghjkmnopqrstuvwxyz", Style("frame", capitals=True)),
        ([str(number) for number in range(1, 41)], Style("lines", size=0.5)),
        (["1", "2", "3", "4", "(2)", "(3)", "*"], Style("lines")),
        ("123456789......", Style("lines")),
        (ARROWS, Style("tiles")),
        ([f"{colour}:{arrow}" for colour in ("red", "blue") for arrow in ARROWS], Style("none")),
    ],
)
def test_reads_every_cell_and_its_place(words, style):
    maze = maze_of(words)
    pixels, centres = photo_of(maze, style)
    reading = read_one(pixels)
    assert format_grid(reading.puzzle.maze) == format_grid(maze)
    assert np.abs(reading.placement.centres - centres).max() < 0.2 * reading.placement.pitch


@pytest.mark.parametrize("quarters", [1, 2, 3])
@pytest.mark.parametrize("words", ["abc*", ARROWS])
def test_any_way_up(words, quarters):
    maze = maze_of(words, goal="")
    assert read_one(np.rot90(photo_of(maze, Style())[0], quarters)).puzzle.maze == maze


def test_groups_pictures_and_keeps_a_key():
    maze = maze_of(["p1", "p2", "p3"], goal="")
    maze = maze.with_tiles({Cell(0, 1): Tile("p2"), Cell(0, 2): Tile("p3")})
    reading = read_one(photo_of(maze, Style("tiles", pictures=hand_game()))[0])
    assert (reading.puzzle.maze, list(reading.key)) == (maze, ["p1", "p2", "p3"])


def test_light_print_on_a_dark_page():
    maze = maze_of("1234")
    assert read_one(255 - print_page(maze, Style("none")).pixels).puzzle.maze.tiles == maze.tiles


def test_a_diamond_with_no_ruling():
    maze = maze_of("2345", (9, 9), "")
    maze = maze.with_tiles(
        {cell: Tile("") for cell in maze.cells() if abs(cell.row - 4) + abs(cell.column - 4) > 4}
    )
    assert read_one(photo_of(maze, Style("none"))[0]).puzzle.maze == maze


def test_a_start_marked_by_a_green_tile_or_a_lone_circle():
    maze, start = maze_of("1234"), Cell(2, 3)
    circled = maze.with_tiles({start: Tile("2", circled=True)})
    for pixels, _ in (photo_of(maze, Style(fills={start: (110, 210, 130)})), photo_of(circled, Style())):
        assert decide(read_one(pixels).puzzle, parse_rules("jump")).game.start == start


def test_several_mazes_come_in_reading_order():
    mazes = [maze_of(words) for words in ("abc", "1234", ARROWS, "defg")]
    pages = [print_page(maze, Style()).pixels[400:1400] for maze in mazes]
    readings = read_symbol_mazes(np.vstack([np.hstack(pages[:2]), np.hstack(pages[2:])]))
    assert [reading.puzzle.maze for reading in readings] == mazes


def test_a_blotted_cell_is_in_doubt():
    page = print_page(maze_of("abc"), Style())
    image, (x, y) = Image.fromarray(page.pixels), page.centres[3, 3]
    ImageDraw.Draw(image).regular_polygon((x, y, 42), 3, fill="black")
    assert list(read_one(np.array(image)).puzzle.alternatives) == [Cell(3, 3)]


def test_a_grid_cut_off_by_the_pictures_edge_is_in_doubt():
    page = print_page(maze_of("1234"), Style("none"))
    (warning,) = read_one(page.pixels[:, : int(page.centres[0, -1, 0]) + 14]).puzzle.warnings
    assert "runs off the edge" in warning.message


def typewritten():
    rng, image = np.random.default_rng(0), Image.new("RGB", (900, 700), "white")
    for row, column in np.ndindex(20, 55):
        letter = rng.choice(list("etaoinshrdlucmw   "))
        ImageDraw.Draw(image).text(
            (40 + 15 * column, 40 + 31 * row), letter, "black", ImageFont.load_default(24), "ms"
        )
    return np.array(image)


@pytest.mark.parametrize(
    "make",
    [
        typewritten,
        lambda: print_page(parse_grid(". . . . .\n" * 5), Style()).pixels,
        lambda: print_page(parse_grid("@ @ @ @ @\n" * 5), Style("none")).pixels,
        lambda: np.array(Image.open(SAMPLES / "book-photo.jpg")),
        lambda: np.random.default_rng(0).integers(0, 256, (300, 400, 3), np.uint8),
        lambda: np.zeros((30, 9000, 3), np.uint8),
        lambda: np.zeros((1, 1, 3), np.uint8),
    ],
)
def test_finds_no_grid_where_there_is_none(make):
    assert read_symbol_mazes(make()) == []


def test_a_wall_maze_costs_no_model_and_no_tesseract():
    script = (
        "import sys, numpy, PIL.Image; from mazelens.vision.symbols import read_symbol_mazes;"
        "read_symbol_mazes(numpy.array(PIL.Image.open(sys.argv[1])));"
        "print({'pytesseract', 'scipy', 'mazelens.vision.symbols.network'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script, SAMPLES / "book-photo.jpg"]).strip()
        == b"set()"
    )


@pytest.mark.parametrize(
    ("name", "moves"), [("wildcard-letters", 32), ("letters", 36), ("scissors-paper-stone", 24)]
)
def test_the_samples_are_solved_without_tesseract(cli, monkeypatch, name, moves):
    monkeypatch.setenv("PATH", "")
    outcome = cli("solve", SAMPLES / f"{name}.jpg")
    assert (outcome.code, f"{moves} moves" in outcome.out) == (0, True)


def test_the_caption_gives_the_rule(cli, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", "")
    maze = parse_grid((SAMPLES / "wildcard-letters.txt").read_text())
    page = print_page(maze, Style(), caption="Keep to the sequence a, b, c. You may step diagonally.")
    Image.fromarray(page.pixels).rotate(90, expand=True).save(tmp_path / "page.jpg")
    assert cli("solve", "page.jpg", "--json").maze["rules"] == "sequence,diagonal,no-u-turn"
