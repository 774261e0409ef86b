import numpy as np
import pytest

import mazelens
from mazelens import BadInput
from mazelens.solver.walls.text import format_lattice, parse_lattice
from tests.helpers import WALLS, random_cell, random_lattice, same_walls


def test_any_lattice_survives_its_text():
    rng = np.random.default_rng(0)
    for _ in range(100):
        lattice = random_lattice(rng)
        ends = random_cell(rng, lattice), random_cell(rng, lattice)
        again, *ends_again = parse_lattice(format_lattice(lattice, *ends))
        assert same_walls(again, lattice)
        assert tuple(ends_again) == ends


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
