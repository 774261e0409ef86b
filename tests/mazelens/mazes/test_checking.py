from pathlib import Path

import numpy as np
import pytest

import mazelens
from mazelens import Point
from mazelens.solver.walls.plan import FloorPlan, PlanPixel, WallMaze
from mazelens.vision.readings import PlanPlacement
from tests.helpers import LETTERS, WALLS

RING = """\
+---+---+---+---+
| S         |   |
+   +---+   +   +
|   |   |   |   |
+   +---+   +---+
|         G     |
+---+---+---+---+
"""


def test_a_wall_mazes_report(cli):
    Path("in.txt").write_text(RING)
    done = cli("check", "in.txt", "--json")
    wanted = {"solvable": True, "only_route": False, "shortest_routes": 2, "moves": 4}
    wanted |= {"junctions": 1, "dead_ends": 1, "loops": 1, "rooms": 0}
    assert wanted.items() <= done.maze.items()
    assert [part["cells"] for part in done.maze["unreachable"]] == [[[0, 3], [1, 3]], [[1, 1]]]
    assert "Out of reach: D1 and 1 joined to it, B2." in cli("check", "in.txt").out
    assert cli("check", "in.txt", "--goal", "B2").code == 1


def test_a_plan_without_cells_has_one_route_unless_another_is_as_short():
    radius = np.hypot(*np.mgrid[-60:61, -60:61])
    plan = FloorPlan((abs(radius - 50) < 5) | (radius < 6), radius < 59, 10)
    ring = mazelens.PlanMaze(
        model=WallMaze(plan, PlanPixel(10, 60), PlanPixel(110, 60)), placement=PlanPlacement(Point(0, 0), 1)
    )
    survey = ring.check().survey
    assert (survey.only_route, survey.loops, survey.junctions) == (False, 1, 0)
    assert np.allclose([pocket.at for pocket in survey.unreachable], [(60, 60)], atol=4)
    assert ring.with_ends(goal=(110, 60)).check().survey.only_route


def test_a_symbol_mazes_report_counts_revisits_and_cells_out_of_reach():
    survey = mazelens.read(b"1 2 2 @\n3 3 3 3\n", rules="jump").maze.check().survey
    assert {pocket.cells[0].name for pocket in survey.unreachable} == {"C1", "B2", "C2"}
    survey = mazelens.read(b"a * a\n. c .\n. c .\n", rules="sequence,u-turn", goal="C1").maze.check().survey
    assert survey.visits == {}
    survey = mazelens.read(b"a * b\n. c .\n", rules="sequence,u-turn", goal="C1").maze.check().survey
    assert survey.visits == {(0, 1): 2}


@pytest.mark.parametrize(
    ("route", "legal", "illegal_move", "extra", "words"),
    [
        ("A1,B1,B2,C2,C3,B3", True, None, 0, "none is shorter"),
        ("a1 b1 b2 c2 c1 c2 → c3-b3", True, None, 2, "2 fewer"),
        ("A1,A2,B2", False, 2, None, "from A2 to B2"),
        ("B1,B2", False, 0, None, "the start is A1"),
        ("A1,B1", False, None, None, "stops short"),
        ("A1,B1,B2,C2,C3,B3,A3", False, 6, None, "goal already"),
    ],
)
def test_a_printed_answer_is_judged(route, legal, illegal_move, extra, words):
    verdict = mazelens.read(WALLS.encode()).maze.check(route).verdict
    assert (verdict.legal, verdict.first_illegal_move, verdict.extra_moves) == (legal, illegal_move, extra)
    assert words in verdict.message


def test_an_answer_is_judged_by_the_rule():
    maze = mazelens.read(LETTERS.encode(), rules="sequence").maze
    assert maze.check("A1,B1,B2,B3,C3").verdict.legal
    assert maze.check("A1,B1,A1").verdict.first_illegal_move == 2


def test_an_escape_may_leave_out_the_step_off_the_sheet():
    maze = mazelens.read(b"+---+   +\n| S     |\n+---+---+\n").maze
    assert (maze.check("A1,B1").verdict.legal, maze.check("A1,B1").verdict.extra_moves) == (True, 0)
