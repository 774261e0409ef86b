"""Ends that the user gives: where they land, what they settle, and that their route is judged too."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

import mazelens
from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import FloorPlan, PlanPixel
from mazelens.vision.readings import PlanPlacement
from mazelens.vision.walls.evidence import Sign
from mazelens.vision.walls.given_ends import on_floor
from tests.vision.walls.drawings import PITCH, RED, near, outward, page_of, spot, with_third_gap
from training.synthetic import canvas
from training.synthetic.answers import same_way


def kinds(answer):
    return {doubt.kind.key for doubt in answer.doubts}


@pytest.fixture(scope="module")
def glared():
    """A photo whose glare lies off the maze's own route, with two places that only a way through it joins."""
    page = page_of("gates")
    cells = (np.indices((5, 5)).reshape(2, -1).T + 6) * PITCH
    middle = max(cells, key=lambda at: np.hypot(*(page.route - at).T).min())
    sheet = page.pixels * np.float32(0.8)
    canvas.paint(
        sheet,
        canvas.blurred(canvas.filled(sheet.shape[:2], [canvas.oval(middle, 1.5 * PITCH)]), 3),
        (255,) * 3,
    )
    return (
        sheet.astype(np.uint8),
        spot(middle - np.array([0.9 * PITCH, 0])),
        spot(middle + np.array([0.9 * PITCH, 0])),
    )


@pytest.mark.parametrize("how", ["at once", "with_ends", "numbered", "saved"])
def test_a_route_through_glare_is_unsure_however_its_ends_came(glared, how):
    pixels, start, goal = glared
    if how == "with_ends":
        solution = mazelens.read(pixels).maze.with_ends(start).with_ends(goal=goal).solve()
    else:
        source = mazelens.read(pixels).to_bytes("json") if how == "saved" else pixels
        solution = mazelens.solve(
            source, start=start, goal=goal, maze=1 if how == "numbered" else None
        ).solution
    assert solution.status == "unsure" and "glare" in kinds(solution) and solution.confidence <= 0.5


def test_placed_ends_settle_a_tie_and_a_swap_does_not():
    page = page_of("gates")
    with_third_gap(page)
    guess = mazelens.read(page.pixels).maze
    assert guess.status == "unsure" and guess.confidence < 0.75
    assert guess.with_ends(guess.goal, guess.start).status == "unsure"
    start, goal = spot(page.route[0]), spot(page.route[-1])
    assert guess.with_ends(spot(guess.goal), spot(guess.start)).solve().status == "solved"
    for placed in (guess.with_ends(start, goal), guess.with_ends(start).with_ends(goal=goal)):
        solution = placed.solve()
        assert solution.status == "solved" and solution.confidence > 0.75, solution.doubts
        assert same_way(solution.route, page.route, PITCH)


def test_a_point_outside_means_the_gate_beside_it_and_is_never_moved_through_a_wall_in_silence():
    page = page_of("gates")
    gate, away = outward(page, 0)
    maze = mazelens.read(page.pixels).maze
    beside = maze.with_ends(
        spot(gate + 2 * PITCH * away), maze.goal if near(maze.start, gate) else maze.start
    )
    assert beside.status == "read" and near(beside.start, gate)
    sides = (3.5 + np.array([[4.5, -1], [-1, 4.5], [4.5, 10], [10, 4.5]])) * PITCH
    behind_a_wall = max(sides, key=lambda at: np.hypot(*(page.route[[0, -1]] - at).T).min())
    moved = maze.with_ends(spot(behind_a_wall))
    assert kinds(moved) == {"end-walled-off"}
    assert moved.with_ends(goal=moved.goal).status == "unsure"
    assert moved.with_ends(maze.start).status == "read"


@pytest.mark.parametrize("word", ["centre", "Center"])
def test_the_goal_may_be_the_centre(cli, word):
    page = page_of("gates", room=1.5)
    cv2.imwrite("maze.png", page.pixels)
    (maze,) = cli("solve", "maze.png", "--goal", word, "--json").json["mazes"]
    assert maze["status"] == "solved" and near(maze["route"][-1], (8 * PITCH, 8 * PITCH))
    assert any(near(maze["route"][0], gate) for gate in page.route[[0, -1]])


def test_the_route_visits_each_via_in_the_best_order(cli):
    page = page_of("gates")
    cv2.imwrite("maze.png", page.pixels)
    on_the_way = [f"--via={x},{y}" for x, y in map(spot, page.route[[-4, 3]])]
    plain, ordered, longer = (
        cli("solve", "maze.png", "--json", *more).json["mazes"][0]
        for more in ([], on_the_way, ["--via=A9", "--via=I1", "--via=E5"])
    )
    assert ordered["moves"] == plain["moves"] < longer["moves"] and longer["status"] == "solved"
    assert all(cell in longer["cells"] for cell in ([8, 0], [0, 8], [4, 4]))
    assert all(
        np.hypot(*(np.array(longer["route"]) - (4 + np.array(cell)) * PITCH).T).min() < PITCH / 2
        for cell in ([8, 0], [0, 8])
    )


def test_a_point_outside_is_not_taken_in_silence_to_a_gate_that_was_seen_behind_a_wall():
    floor = np.pad(np.ones((40, 40), bool), 30)
    plan, sign = FloorPlan(floor, np.pad(np.ones((46, 46), bool), 27), 10), Sign(PlanPixel(50, 69), gate=1)
    placement, point = PlanPlacement(Point(0, 0), 1), Point(80, 50)
    assert on_floor(plan, placement, point, [sign]) == (sign.place, ())
    (doubt,) = on_floor(plan, placement, point, [replace(sign, walled=1)])[1]
    assert doubt.kind.key == "end-walled-off"


@pytest.mark.parametrize("seed", [1, 3, 108, 111])
def test_a_point_outside_is_not_carried_through_walls_to_a_mark_within(seed):
    page = page_of("inside", seed)
    for end in page.route[[0, -1]]:
        cv2.circle(page.pixels, spot(end), 9, RED, -1)
    outside = [np.where(np.arange(2) == axis, at, page.route[0]) for axis in (0, 1) for at in (72, 504)]
    start = min(outside, key=lambda at: np.hypot(*(at - page.route[0])))
    assert mazelens.solve(page.pixels, start=spot(start), goal=spot(page.route[-1])).status == "unsure"
