from dataclasses import replace

import numpy as np
import pytest

import mazelens
from mazelens import BadInput, Doubt, DoubtKind, Point
from mazelens.solver.geometry import resampled
from mazelens.vision.walls.masks import disc
from tests.helpers import LETTERS, WALLS, on_floor, round_design, square_maze, true_page
from tests.web.mazes import across_the_route, square_as_read


def across(route, reach):
    """A stroke across the middle of a route."""
    middle = len(route) // 2
    along = route[middle + 1] - route[middle - 1]
    aside = along[::-1] * (1, -1) / np.hypot(*along) * reach
    return np.array([route[middle] - aside, route[middle] + aside])


@pytest.mark.parametrize("design", [square_maze(3)[0], round_design(1)], ids=["square", "round"])
def test_a_drawn_wall_blocks_the_route_and_rubbing_it_out_opens_it(design):
    maze = true_page(design).maze
    stroke = across(maze.solve().route, 0.6 * maze.corridor)
    blocked = maze.with_wall(stroke)
    assert (maze.solve().status, blocked.solve().status) == ("solved", "no-route")
    assert blocked.without_wall([stroke.mean(axis=0)]).solve().length == pytest.approx(
        maze.solve().length, 0.05
    )


def test_the_rubber_lays_floor_in_a_part_that_the_reader_left_out():
    maze = true_page(round_design(1)).maze
    route, plan = maze.solve().route, maze.plan
    middle = resampled(route, maze.corridor)[8]
    kept = ~disc(plan.floor.shape, maze.placement.to_plan(Point(*middle)), plan.corridor)
    holed = replace(plan, floor=plan.floor & kept, inside=plan.inside & kept)
    maze = replace(maze, model=replace(maze.model, plan=holed))
    assert maze.solve().status == "no-route"
    assert maze.without_wall(resampled(route, maze.corridor / 4)[24:42]).solve().status == "solved"


def test_only_a_drawn_wall_vouches_for_floor_that_is_out_of_reach():
    maze = square_as_read()
    risks = {**maze.evidence.risks, "stranded": 1.0}
    doubtful = replace(maze, evidence=replace(maze.evidence, risks=risks))
    assert doubtful.without_wall([maze.start], width=1).evidence.risks["stranded"] == 1
    assert doubtful.with_wall(across_the_route(maze)).solve().status == "no-route"


def test_strokes_on_cells_change_whole_walls():
    maze = mazelens.read(WALLS.encode()).maze
    opened = maze.without_wall([maze.mesh.at((1.45, 1.1))])
    assert opened.solve().moves == 3
    assert opened.with_wall(maze.mesh.at([(1.5, 0.5), (1.55, 1.5)])).to_text() == WALLS


def test_moved_ends_snap_to_the_floor_and_leave_the_first_maze_alone():
    maze = true_page(round_design(1)).maze
    length = maze.solve().length
    row, column = np.argwhere(maze.plan.walls)[900]
    moved = maze.with_ends(start=(column, row))
    assert 0 < np.hypot(*np.subtract(moved.start, (column, row))) < maze.corridor
    assert moved.goal == maze.goal
    assert on_floor(moved, moved.solve().route)
    assert maze.solve().length == length
    with pytest.raises(BadInput, match="outside the maze"):
        maze.with_ends(goal=(-500, 0))
    with pytest.raises(BadInput, match="X,Y"):
        maze.with_ends(goal="B2")


def test_a_start_alone_means_the_nearest_way_out():
    maze = true_page(square_maze(5)[0]).maze
    cells = maze.solve().cells
    for start, gate in ((cells[3], cells[0]), (cells[-4], cells[-1]), (cells[-1], cells[0])):
        assert maze.starting_at(start).solve().cells[-1] == gate


def test_a_correction_settles_only_the_doubts_that_it_answers():
    maze = true_page(square_maze(3)[0]).maze
    ends, near, far = (
        Doubt(DoubtKind.ENDS_UNCLEAR),
        Doubt(DoubtKind.POSSIBLE_WALL, Point(70, 70), 10),
        Doubt(DoubtKind.POSSIBLE_GAP, Point(150, 120), 10),
    )
    maze = replace(maze, flagged=(ends, near, far))
    assert maze.solve().status == "unsure"
    assert maze.with_ends("A1", "C3").doubts == (near, far)
    assert maze.without_wall([(72, 68)]).doubts == (ends, far)
    assert maze.without_doubt(far).doubts == (ends, near)


def test_the_readers_confidence_holds_until_the_user_settles_the_last_doubt():
    page = true_page(square_maze(3)[0])
    assert page.solve().to_dict()["mazes"][0]["confidence"] == 1
    ends, gap = Doubt(DoubtKind.ENDS_UNCLEAR), Doubt(DoubtKind.POSSIBLE_GAP, Point(150, 120), 10)
    assert replace(page.maze, flagged=(gap,)).solve().confidence == 0.5
    maze = replace(page.maze, flagged=(ends, gap), estimate=0.3)
    assert maze.solve().confidence == maze.explore().confidence == maze.without_doubt(gap).confidence == 0.3
    assert maze.without_doubt(gap).with_ends("A1", "C3").solve().confidence == 1


def test_symbols_and_rules_can_be_changed():
    maze = mazelens.read(LETTERS.encode(), rules="sequence").maze
    assert maze.with_symbol(maze.centre(mazelens.Cell(2, 2)), "A").solve().status == "no-route"
    assert (
        maze.with_symbol("B2", "b").with_symbol("C3", "c").with_rules("sequence,diagonal").solve().moves == 2
    )
    assert maze.with_ends(goal="C1").solve().moves == 2
    assert all(maze.with_rules(words).solve().rules == words for words in maze.rule_choices())


@pytest.mark.parametrize("stroke", [[], [(1, 2, 3)], [(np.nan, 0)], "here"])
def test_a_stroke_must_be_points(stroke):
    with pytest.raises(BadInput, match="pairs of x and y"):
        mazelens.read(WALLS.encode()).maze.with_wall(stroke)
