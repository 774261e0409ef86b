import numpy as np
import pytest

import mazelens
from mazelens import BadInput
from tests.solver.typed.styles import blocks, joined

CLOSED = ["#######", "#S    #", "##### #", "#G    #", "#######"]


def outcome(rows, **options):
    solution = mazelens.solve(rows, **options).solution
    return solution.status, solution.moves


def test_with_no_border_zero_may_be_the_wall_and_is_never_surely_the_floor():
    rng, solved = np.random.default_rng(0), 0
    for _ in range(30):
        typed = blocks("0", "1", "corners", joined(" "))(rng)
        maze = mazelens.read(typed.text.encode()).maze
        right = np.array_equal(maze.lattice.solid, typed.lattice.solid)
        assert right or maze.doubts or maze.first is None
        solved += right and not maze.doubts
    assert solved > 10


def test_given_ends_or_a_setting_tell_wall_from_floor():
    field = ["0 0 0 1", "1 1 0 1", "1 0 0 0", "1 1 1 0"]
    assert outcome(field, start="A1", goal="D4") == ("solved", 6)
    assert outcome(field, start="B2", goal="C4") == ("solved", 5)
    assert outcome(["wall: 0", "start: B2", "goal: C4", *field]) == ("solved", 5)


def test_ends_given_on_the_walls_do_not_turn_a_maze_inside_out_in_silence():
    matrix = [row.translate(str.maketrans("# SG", "1000")) for row in CLOSED]
    assert outcome(matrix, start="A1", goal="G5")[0] == "unsure"
    with pytest.raises(BadInput, match="A1 is a wall"):
        mazelens.read(CLOSED, start="A1")


def test_a_walled_maze_with_no_route_has_none():
    assert outcome(
        [row.translate(str.maketrans("# ", "10")) for row in [*CLOSED[:2], "#" * 7, *CLOSED[3:]]]
    ) == (
        "no-route",
        None,
    )


def test_wide_gaps_count_from_their_nearest_cells():
    assert outcome(["#  ######", "#       #", "#       #", "#       #", "######  #"]) == ("solved", 8)


def test_marks_outside_the_walls_lead_through_the_maze_and_not_round_it():
    assert outcome([" S", "# #####", "#     #", "##### #", "#     #", "# #####", " G"]) == ("solved", 14)


def test_an_unknown_mark_is_doubted_only_where_the_route_meets_it():
    assert outcome([CLOSED[0], "#S   ?#", *CLOSED[2:]], goal="D2") == ("solved", 2)
    (doubt,) = mazelens.solve(["A title", CLOSED[0], "#S   ?#", *CLOSED[2:]]).solution.doubts
    assert doubt.message.startswith("F2 (line 3) holds '?'")
    assert doubt.at is not None


def test_an_answer_that_is_drawn_in_is_floor():
    assert outcome([row.replace(" ", "*") for row in [*CLOSED[:4], "#.....#", "#.....#", "#" * 7]]) == (
        "solved",
        10,
    )


@pytest.mark.parametrize(
    "above", [["5 7", "1 1", "3 1"], ["7 5", "2 2", "2 4"], ["start: (1, 1)", "end: (1, 3)"]]
)
def test_ends_as_numbers_in_whichever_order_fits(above):
    rows = ["#######", "#.##..#", "#.###.#", "#.....#", "#######"]
    assert [cell.name for cell in mazelens.solve([*above, *rows]).solution.cells] == ["B2", "B3", "B4"]


def test_numbers_that_fit_in_two_orders_are_a_guess():
    assert (
        outcome(["1 1", "3 1", *(row.replace("S", " ").replace("G", " ") for row in CLOSED)])[0] == "unsure"
    )


def test_a_size_line_that_is_a_row_out_is_doubted():
    assert outcome(["5 7", *CLOSED]) == ("solved", 10)
    assert "says 6 by 7" in mazelens.read(["6 7", *CLOSED]).maze.doubts[0].message


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ([*CLOSED[:2], "#### #", *CLOSED[3:]], r"Row 3 \(line 3\) has 6 cells"),
        (["1,0,1", "1,0", "1,0,1", "1,0,1"], r"Row 2 \(line 2\) has 2 cells"),
        ([*CLOSED[:2], "second half", *CLOSED[2:]], "Line 3 lies among the rows"),
        (["[[1, 0, 1, 1],", " [1, 0, 0, 1],", " [1, 1, 0, 1,"], "Line 2 holds cells outside"),
        (["#DIV/0!,0,0,0,0", "1,1,1,1,0", "S,0,0,1,0", "1,1,0,1,G"], "Line 1 holds '#DIV/0!'"),
        (["0 0 1", "1 0 0", "0 1 0", "", "0 1 0", "0 0 0", "0 1 0"], "Line 4 may part two mazes"),
        (["type octile", "height 3", "width 3", "map", "@.@", "@.@"], "promise 3 rows"),
    ],
)
def test_faults_are_named_by_their_place(rows, complaint):
    with pytest.raises(BadInput, match=complaint):
        mazelens.read(rows)


@pytest.mark.parametrize(
    "text",
    [
        ",0,1,2,3,4\n0,1,0,1,1,1\n1,1,0,0,0,1\n2,1,1,1,0,1\n3,1,1,1,0,1",
        "1.0e+00 0.0e+00 1.0 1.0 1.0\n1.0 0.0 0.0 0.0 1.0\n" + "1.0 1.0 1.0 0.0 1.0\n" * 2,
        "[[1. 0. 1. 1. 1.]\n [1. 0. 0. 0. 1.]\n [1. 1. 1. 0. 1.]\n [1. 1. 1. 0. 1.]]",
        "[[1 0 1 1 1]\n [1 0 0 0 1]\n [1 1 1 0 1]\n [1 1 1 0 1]]",
        "True,False,True,True,True\nTrue,False,False,False,True\n" + "True,True,True,False,True\n" * 2,
        "| 1 | 0 | 1 | 1 | 1 |\n|---|---|---|---|---|\n| 1 | 0 | 0 | 0 | 1 |\n"
        + "| 1 | 1 | 1 | 0 | 1 |\n" * 2,
        '"#.###",\n"#...#",\n"###.#",\n"###.#"',
        "# Made by hand\n#\n#-###\n#---#\n###-#\n###-#",
        "type octile\nheight 4\nwidth 5\nmap\nT.@@@\n@GS.@\n@@W.@\n@@@.O",
    ],
    ids=[
        "pandas",
        "savetxt",
        "numpy floats",
        "numpy",
        "booleans",
        "markdown",
        "quoted",
        "comments",
        "MovingAI",
    ],
)
def test_what_programs_write(text):
    assert [cell.name for cell in mazelens.solve(text.encode()).solution.cells] == [
        "B1",
        "B2",
        "C2",
        "D2",
        "D3",
        "D4",
    ]


def test_several_mazes_in_one_text():
    assert [maze.shape for maze in mazelens.read([*CLOSED, "", "#####", "#S G#", "#####"]).mazes] == [
        (5, 7),
        (3, 5),
    ]
    assert [maze.shape for maze in mazelens.read(["Maze 1", "a b", "b c", "Maze 2", "a b", "c d"]).mazes] == [
        (2, 2)
    ] * 2


@pytest.mark.parametrize(
    "rows",
    [
        ["# My maze", "", "```text", *CLOSED, "```", "Thanks"],
        ["Tom wrote:", *(f"> > {row}" for row in CLOSED)],
        [f"  // {row}" for row in CLOSED],
        ["maze:", *(f'  - "{row}"' for row in CLOSED)],
        [*CLOSED, "Legend:", "# = wall", "S=start", "G - goal"],
    ],
    ids=["fenced", "quoted", "commented", "YAML", "with a legend"],
)
def test_what_a_maze_is_wrapped_in_is_no_part_of_it(rows):
    assert mazelens.read(rows).maze.to_text() == mazelens.read(CLOSED).maze.to_text()


def test_a_legend_tells_wall_from_floor():
    field = ["0 0 0 1", "1 1 0 1", "1 0 0 0", "1 1 1 0"]
    assert mazelens.read(["1 = open path, 0 = wall", *field]).maze.lattice.solid[0, 0]
    assert not mazelens.read(["0 = open path, 1 = wall", *field]).maze.lattice.solid[0, 0]


def test_nothing_above_the_first_heading_is_lost():
    small = ["#####", "#S G#", "#####"]
    page = mazelens.read([*CLOSED, "Maze 2", *small, "Maze 3", *small])
    assert [maze.shape for maze in page.mazes] == [(5, 7), (3, 5), (3, 5)]
    page = mazelens.read(["My mazes", "rules: jump,diagonal", "Maze 1", "1 2", "2 1", "Maze 2", "1 3", "2 1"])
    assert [maze.solve().rules for maze in page.mazes] == ["jump,diagonal"] * 2


def test_a_rule_asks_for_symbols():
    assert mazelens.read(["0 1 0", "1 0 1", "0 1 0"], rules="sequence").maze.kind == "symbols"


def test_spaces_round_a_field_are_floor_and_round_an_outer_wall_are_not():
    assert outcome(["S     ", "      ", "##### ", "G     "]) == ("solved", 13)
    assert outcome(["  #S### ", "  # # # ", "  ##### ", "  #   # ", "  ###G# "]) == ("no-route", None)


def test_labels_beside_the_gaps():
    rows = ["        #####", "        #     <-- END", "        # ###", "START->     #", "        #####"]
    cells = mazelens.solve(rows).solution.cells
    assert (cells[0].name, cells[-1].name) == ("A4", "E2")


def test_a_row_of_the_rarer_symbol_is_no_title():
    assert mazelens.read(["1" * 30, *["0" * 30] * 40], start="A2", goal="B2").maze.shape == (41, 30)
