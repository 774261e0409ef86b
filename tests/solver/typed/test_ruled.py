import numpy as np
import pytest

import mazelens
from mazelens import BadInput
from mazelens.solver.walls.text import format_lattice
from tests.helpers import WALLS, random_cell, random_lattice, same_walls


def test_any_lattice_survives_its_text():
    rng = np.random.default_rng(0)
    for _ in range(300):
        lattice = random_lattice(rng)
        ends = random_cell(rng, lattice), random_cell(rng, lattice)
        again = mazelens.read(format_lattice(lattice, *ends).encode()).maze
        assert same_walls(again.lattice, lattice)
        assert (again.first, again.last) == ends


@pytest.mark.parametrize(
    "typed",
    [
        WALLS.replace("\n", "\r\n"),
        WALLS.replace("\n", "\r"),
        "My first maze\n\n" + WALLS.lower() + "\nGood luck!\n",
        "".join(f"    {line}  \n" for line in WALLS.splitlines()),
        "".join("".join(line[at] for at in range(13) if at % 4 != 1) + "\n" for line in WALLS.splitlines()),
    ],
    ids=["windows", "old mac", "title", "indented", "narrow"],
)
def test_walls_as_people_type_them(typed):
    assert mazelens.read(typed.encode()).maze.to_text() == WALLS


def test_a_line_out_of_step_is_named():
    with pytest.raises(BadInput, match="Line 3"):
        mazelens.read(WALLS.replace("+   +   +   +", "+   +  +    +").encode())
    with pytest.raises(BadInput, match="Line 4"):
        mazelens.read(WALLS.replace("|   |       |", "|    |      |").encode())


def test_a_ruled_table_of_symbols_is_no_wall_maze():
    table = "+---+---+\n| a | b |\n+---+---+\n| b | c |\n+---+---+\n"
    assert mazelens.read(table.encode()).maze.grid == [["a", "b"], ["b", "c"]]


@pytest.mark.parametrize(
    ("typed", "complaint"),
    [
        (WALLS.splitlines()[:-1], "Line 6 has no wall below"),
        (WALLS.splitlines()[1:], "Line 1 has no wall above"),
        (
            WALLS.replace("+---+---+   +", "+---+- -+   +").splitlines(),
            "Line 5 has only part of a wall at cell 2",
        ),
        (WALLS.replace("|   |       |", "|   l       |").splitlines(), "Line 4 has neither"),
        (WALLS.replace("+   +   +   +\n", "+   +   +   +\n" * 2).splitlines(), "Line 4 is out of step"),
    ],
)
def test_a_slip_in_the_walls_is_named(typed, complaint):
    with pytest.raises(BadInput, match=complaint):
        mazelens.read(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "   End\n+--+  +\n|     |\n+  +--+\n|     |\n+--+  +\n   Start",
        "+--+G +\n|     |\n+  +--+\n|     |\n+--+S +",
        "+--+--+\n|     F\n+  +--+\n|     S\n+--+--+",
        "+--+--+\n|       -> out\n+  +--+\n|       <- in\n+--+--+",
        "+-----+\n|   G |\n|  +--+\n|   S |\n+--+--+",
    ],
    ids=["words above and below", "in the gaps", "in the side wall", "with arrows", "few posts"],
)
def test_ends_may_be_marked_in_a_gap_or_beside_it(typed):
    assert [cell.name for cell in mazelens.solve(typed.encode()).solution.cells] == ["B2", "A2", "A1", "B1"]


@pytest.mark.parametrize("margin", ["{} {}", "> {1}"], ids=["numbered", "quoted"])
def test_a_margin_beside_the_rooms_makes_no_table_of_them(margin):
    lines = [margin.format(n // 2 if n % 2 else " ", line) for n, line in enumerate(WALLS.splitlines())]
    assert mazelens.read(lines).maze.to_text() == mazelens.read(WALLS.encode()).maze.to_text()


def test_a_gap_stands_for_the_room_inside():
    solution = mazelens.solve(WALLS.replace("G     |", "       ").encode()).solution
    assert (solution.cells[-1].name, solution.moves) == ("C3", 4)


def test_the_nearest_goal_wins_from_any_start_and_after_saving():
    page = mazelens.read(WALLS.replace("|   |       |", "| G |       |").encode())
    for again in (page, mazelens.read(page.to_bytes("txt")), mazelens.read(page.to_bytes("json"))):
        assert again.maze.solve().cells[-1].name == "A2"
        assert again.maze.with_ends("C2").solve().cells[-1].name == "B3"
        assert again.maze.with_ends("C2", "A2").solve().cells[-1].name == "A2"


def test_a_micromouse_table_runs_from_the_bottom_left_to_the_middle():
    def sides(x, y):
        walled = {(0, 0): "e", (1, 0): "w", (0, 1): "e", (1, 1): "w"}.get((x, y), "")
        return y == 2, x == 2 or "e" in walled, y == 0, x == 0 or "w" in walled

    lines = [" ".join(map(str, (x, y, *map(int, sides(x, y))))) for x in range(3) for y in range(3)]
    assert [cell.name for cell in mazelens.solve(lines).solution.cells] == ["A3", "A2", "A1", "B1", "B2"]
    with pytest.raises(BadInput, match="disagree"):
        mazelens.read(["0 0 0 0 1 1", *lines[1:]])
