import json
from dataclasses import replace

import pytest

import mazelens
from mazelens import BadInput, Doubt, DoubtKind, MazeError, Point
from tests.helpers import FIXTURES, LETTERS, WALLS, round_design, square_maze, true_page

VERSION_1 = {name: FIXTURES / f"version-1-{name}.maze.json" for name in ("plan", "cells", "symbols")}


def reopened(page):
    return mazelens.read(page.to_bytes("json"))


@pytest.mark.parametrize("design", [square_maze(3)[0], round_design(1)], ids=["square", "round"])
def test_a_plan_opens_whole_without_its_picture(design):
    page = true_page(design)
    doubts = Doubt(DoubtKind.GLARE, Point(50, 60), 9), Doubt(DoubtKind.RIVAL_ENDS, places=(Point(3, 4),))
    page = page.with_mazes(replace(page.maze, flagged=doubts, estimate=0.25, title="Le «dédale»"))
    again = reopened(page)
    assert (again.picture, again.width, again.maze.doubts) == (None, page.width, doubts)
    assert again.solve().to_dict() == page.solve().to_dict()
    assert again.to_bytes("json") == page.to_bytes("json")


@pytest.mark.parametrize(
    ("text", "options"), [(WALLS, {"goal": "C1"}), (LETTERS, {"rules": "sequence,diagonal", "start": "C2"})]
)
def test_ends_and_rules_are_kept(text, options):
    page = mazelens.read(text.encode(), **options)
    assert reopened(page).solve().to_dict() == page.solve().to_dict()


def test_version_1_of_a_plan():
    page = mazelens.read(VERSION_1["plan"])
    assert (page.name, page.number, page.width, page.maze.title) == ("page.png", 2, 225, "No. 1")
    assert [(d.message, d.at, d.radius) for d in page.maze.doubts] == [
        ("A line here may be a wall.", (72, 56), 12)
    ]
    assert (page.maze.shape, page.maze.solve().moves) == ((8, 10), 22)


@pytest.mark.parametrize("kind", [{}, {"kind": "of-a-later-release"}, {"kind": "ends-guessed"}])
def test_a_doubt_stored_as_words_keeps_them_and_gets_each_readers_remedy(kind):
    saved = json.loads(VERSION_1["cells"].read_text("utf-8"))
    words = "The ends are {a guess}: give --start and --goal."
    saved["mazes"][0]["doubts"] = [{"message": words, "about_ends": True} | kind]
    page = reopened(mazelens.read(json.dumps(saved).encode()))
    assert page.maze.doubts[0].message == "The ends are {a guess}. Choose the start and the goal."
    assert page.to_dict()["mazes"][0]["doubts"][0]["message"].endswith("with --start and --goal.")


def test_version_1_of_cells():
    solution = mazelens.solve(VERSION_1["cells"]).solution
    assert [cell.name for cell in solution.cells] == ["C4", "D4", "D5", "E5", "E6", "D6"]


def test_version_1_of_symbols():
    maze = mazelens.read(VERSION_1["symbols"]).maze
    assert maze.grid == [["p1", "p2", "p3"], ["p2", "", "p1"], ["p3", "p1", "p2"]]
    assert (maze.solve().rules, maze.solve().moves) == ("sequence,no-u-turn,order=p1-p2-p3", 4)
    assert (maze.puzzle.clues.denied, maze.reading.key["p2"].shape) == (("diagonal",), (4, 4, 3))
    assert [doubt.at for doubt in maze.doubts] == [None, (150, 100)]


@pytest.mark.parametrize("name", VERSION_1)
def test_every_command_opens_a_saved_maze(cli, name):
    calls = [
        ["solve"],
        ["check"],
        *(["read", "-o", f"out.{e}"] for e in ("svg", "txt", "xlsx", "graphml", "maze.json")),
    ]
    assert {cli(command, VERSION_1[name], *options).code for command, *options in calls} <= {0, 4}


def test_a_saved_maze_is_replaced_only_on_purpose(tmp_path):
    path = tmp_path / "a.maze.json"
    mazelens.read(WALLS.encode()).save(path)
    page = mazelens.read(path, goal="C1")
    with pytest.raises(mazelens.CannotWrite):
        page.save(path)
    page.save(path, over_source=True)
    assert mazelens.solve(path).solution.cells[-1].name == "C1"


def test_a_newer_version_and_half_a_file_are_refused():
    text = VERSION_1["plan"].read_text("utf-8")
    with pytest.raises(BadInput, match=r"version 2.*update mazelens"):
        mazelens.read(text.replace('"version": 1', '"version": 2').encode())
    with pytest.raises(BadInput, match="damaged"):
        mazelens.read(text[: len(text) // 2].encode())


def slots(value):
    """Every place in a JSON document that holds a value, but only the first two of a list."""
    for key in (
        value if isinstance(value, dict) else range(min(2, len(value))) if isinstance(value, list) else ()
    ):
        yield value, key
        yield from slots(value[key])


@pytest.mark.parametrize("name", VERSION_1)
def test_whatever_is_damaged_the_file_is_refused_or_works(name):
    document = json.loads(VERSION_1[name].read_text("utf-8"))
    junk = [None, True, -1, 0, 0.5, 3, 9e6, 1e300, float("nan"), "", "x", "ZZ99", [], [0], [[]], ["x"], {}]
    refused = 0
    for holder, key in list(slots(document)):
        kept = holder[key]
        for wrong in junk:
            holder[key] = wrong
            try:
                assert mazelens.solve(json.dumps(document).encode()).to_bytes("svg")
            except MazeError:
                refused += 1
        holder[key] = kept
    assert refused > 40


@pytest.mark.parametrize("corridor", [12, 1])
def test_a_plan_larger_than_any_picture_gives_is_refused_before_it_is_unpacked(corridor):
    fields = json.loads(VERSION_1["plan"].read_text("utf-8"))
    fields["mazes"][0]["plan"] |= {"shape": [5000, 5000], "corridor": corridor}
    with pytest.raises(BadInput, match="8 million pixels"):
        mazelens.read(json.dumps(fields).encode())
