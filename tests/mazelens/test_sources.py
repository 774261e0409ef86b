import io
import zipfile

import numpy as np
import pytest

import mazelens
from mazelens import BadInput
from tests.helpers import LETTERS, SAMPLES, WALLS, encoded

ARROWS = "→ ↓ ↙\n↑ . ←\n→ → @\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", [WALLS, ARROWS])
def test_text_in_utf_8_or_utf_16(text, encoding):
    assert mazelens.read(text.replace("\n", "\r\n").encode(encoding)).maze.to_text() == text


def test_text_as_windows_saves_it():
    assert mazelens.read(f"Größe drei\n{WALLS}".encode("cp1252")).maze.to_text() == WALLS
    assert mazelens.read(ARROWS.encode().decode("cp437").encode("utf-16")).maze.to_text() == ARROWS


def test_saved_text_keeps_the_ends_and_the_rule():
    page = mazelens.read(LETTERS.encode(), start="B1", goal="A3", rules="sequence,diagonal")
    assert mazelens.solve(page.to_bytes("txt")).to_dict() == page.solve().to_dict()
    assert mazelens.solve(page.to_bytes("txt"), goal="C3").solution.cells[-1].name == "C3"
    assert mazelens.read(f"Rules: follow the letters\n{LETTERS}".encode()).maze.rules is None


def test_saved_text_keeps_the_way_out():
    maze = mazelens.read([*WALLS.replace("G     |", "       ").splitlines(), "goal: out"]).maze
    assert maze.solve().cells[-1].name == "D3"
    assert mazelens.solve(maze.to_text().encode()).solution.cells == maze.solve().cells


@pytest.mark.parametrize("text", ["hello", "hello\nworld", "apple\nmango\nlemon", "3\n1\n4\n1", "[1, 2, 3]"])
def test_words_and_lists_are_no_maze(text):
    with pytest.raises(BadInput, match="no grid"):
        mazelens.read(text.encode())


def test_a_row_typed_without_spaces_is_a_row():
    assert mazelens.read(["abc", "b c a", "c a b"]).maze.to_text() == LETTERS
    assert mazelens.read(["Cab", "3 3", *LETTERS.splitlines()]).maze.to_text() == LETTERS
    with pytest.raises(BadInput, match="Line 1 looks like a row"):
        mazelens.read(["ab?", "b c a", "c a b"])


def test_open_files_are_read_and_left_open():
    for mode in ("rb", "r"):
        with (SAMPLES / "wildcard-letters.txt").open(mode) as file:
            assert (mazelens.read(file).name, file.closed) == ("wildcard-letters.txt", False)
    assert mazelens.read(io.StringIO(WALLS)).maze.to_text() == WALLS
    assert mazelens.open_picture(io.BytesIO(encoded(np.zeros((4, 6), np.uint8), "PNG"))).pixels.shape == (
        4,
        6,
        3,
    )


def test_lists_of_rows():
    assert mazelens.solve([[1, 0, 1], [1, 0, 1], (1, 0, 1)]).solution.moves == 2
    grid = mazelens.read(ARROWS.splitlines(keepends=True)).maze.grid
    assert mazelens.read(grid).maze.grid == mazelens.read(np.array(grid)).maze.grid == grid


@pytest.mark.parametrize(
    "source", [None, 7, {"a": 1}, object(), [], [1, 2], [[None]], WALLS, "a\0b"], ids=repr
)
def test_anything_else_is_bad_input(source):
    for call in (mazelens.read, mazelens.open_picture):
        with pytest.raises(BadInput):
            call(source)


@pytest.mark.parametrize(
    ("part", "name"),
    [
        ("word/document.xml", "Word document"),
        ("content.xml", "OpenDocument"),
        ("maze.png", "zip archive: unpack"),
    ],
)
def test_an_archive_is_called_what_it_is(part, name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(part, "")
    with pytest.raises(BadInput, match=name):
        mazelens.read(file.getvalue())


@pytest.mark.parametrize(
    "options",
    [
        {"page": "2"},
        {"maze": "1"},
        {"start": 3},
        {"goal": (1, 2, 3)},
        {"rules": ["jump"]},
        {"symbols": "A1=b"},
    ],
    ids=str,
)
def test_an_option_of_the_wrong_type_is_bad_input(options):
    with pytest.raises(BadInput):
        mazelens.read(LETTERS.encode(), **options)


def test_a_route_may_be_a_list_of_names_or_of_pairs():
    page = mazelens.read(WALLS.encode())
    cells = page.maze.solve().cells
    for route in ([cell.name for cell in cells], page.solve().to_dict()["mazes"][0]["cells"]):
        assert page.check(route)[0].verdict.legal
    for route in (7, [None], [(1.5, 2)], ["nowhere"]):
        with pytest.raises(BadInput):
            page.maze.check(route)
