"""Mazes of one pixel, or one block of pixels, to a cell."""

from collections import deque

import numpy as np
import pytest

import mazelens
from mazelens.solver.geometry import resampled
from training.synthetic import designs, tilings


def bitmap(seed, side=12, loops=0.1):
    """The floor of a maze with two gaps, and the gaps as (row, column)."""
    design = designs.carve(tilings.squares(side, side), np.random.default_rng(seed), loops=loops)
    floor = np.zeros((2 * side + 1,) * 2, bool)
    places = np.vstack([design.passages[:-2].reshape(-1, 2), design.porches[:, 0]])
    columns, rows = np.rint(places * 2 + side).astype(int).T
    floor[rows, columns] = True
    return floor, list(zip(rows[-2:], columns[-2:], strict=True))


def fewest_steps(floor, start, goal):
    steps, queue = {start: 0}, deque([start])
    while queue:
        row, column = here = queue.popleft()
        for there in ((row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)):
            if there not in steps and min(there) >= 0 and max(there) < len(floor) and floor[there]:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps[goal]


@pytest.mark.parametrize("seed", range(12))
def test_the_route_is_exactly_shortest(seed):
    floor, gaps = bitmap(seed)
    solution = mazelens.solve(floor.astype(np.uint8) * 255).solution
    assert solution.status == "solved"
    assert solution.moves == fewest_steps(floor, *gaps)


@pytest.mark.parametrize("dark_floor", [False, True])
def test_blocks_margins_and_either_tone(dark_floor):
    floor, gaps = bitmap(1)
    picture = np.pad(floor, 2, constant_values=True).repeat(5, axis=0).repeat(5, axis=1) ^ dark_floor
    assert mazelens.solve(picture.astype(np.uint8) * 255).solution.moves == fewest_steps(floor, *gaps)


def test_coloured_pixels_are_the_ends():
    floor, _ = bitmap(2)
    picture = np.dstack([floor.astype(np.uint8) * 255] * 3)
    picture[21, 5], picture[3, 9] = (0, 255, 0), (255, 0, 0)
    route = mazelens.solve(picture).solution.route
    assert route[[0, -1]].tolist() == [[5, 21], [9, 3]]


@pytest.mark.parametrize("block", [1, 9])
@pytest.mark.parametrize("places", [[(0, 0), (23, 23)], [(1, 1), (24, 24)], [(0, 0), (24, 24)]])
def test_a_mark_on_a_corner_of_the_outer_wall_stands_for_the_room_within(places, block):
    floor, gaps = bitmap(2)
    floor[tuple(np.transpose(gaps))] = False
    picture = np.dstack([floor.astype(np.uint8) * 255] * 3)
    picture[places[0]], picture[places[1]] = (0, 255, 0), (255, 0, 0)
    solution = mazelens.solve(picture.repeat(block, axis=0).repeat(block, axis=1)).solution
    assert solution.status == "solved"
    assert solution.moves == fewest_steps(floor, (1, 1), (23, 23))


def painted(floor, start, goal, share=1.0):
    """The picture with the first part of the answer in colours that run from blue to red."""
    picture = np.dstack([floor.astype(np.uint8) * 255] * 3)
    route = mazelens.solve(picture, start=start[::-1], goal=goal[::-1]).solution.route
    columns, rows = np.rint(resampled(route, 0.5)).astype(int).T
    reds = np.linspace(0, 255, len(rows))
    drawn = slice(int(share * len(rows)))
    picture[rows[drawn], columns[drawn]] = np.column_stack([reds, 0 * reds, 255 - reds])[drawn]
    return picture


@pytest.mark.parametrize("share", [0.3, 1])
@pytest.mark.parametrize("side", [12, 60])
def test_a_painted_answer_is_floor_and_no_end(side, share):
    floor, gaps = bitmap(4, side)
    solution = mazelens.solve(painted(floor, *gaps, share)).solution
    assert solution.status == "solved"
    assert solution.moves == fewest_steps(floor, *gaps)


@pytest.mark.parametrize("order", [1, -1])
def test_a_painted_answer_shows_the_ends_of_a_closed_maze_and_runs_towards_red(order):
    floor, gaps = bitmap(5)
    floor[tuple(np.transpose(gaps))] = False
    start, goal = [(3, 5), (21, 19)][::order]
    solution = mazelens.solve(painted(floor, start, goal)).solution
    assert solution.status == "solved"
    assert solution.route[[0, -1], ::-1].tolist() == [list(start), list(goal)]


def test_an_answer_that_uses_neither_gap_leaves_the_ends_in_doubt():
    floor, _ = bitmap(5)
    assert mazelens.solve(painted(floor, (7, 5), (17, 19))).status == "unsure"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("cut", [np.s_[1:-1, 1:-1], np.s_[:-1, :-1]], ids=["no side", "two sides"])
def test_corridors_that_frame_a_maze_with_no_outer_wall_are_no_walls(cut, seed):
    floor, gaps = bitmap(seed)
    floor[tuple(np.transpose(gaps))] = False
    picture = np.dstack([floor.astype(np.uint8) * 255] * 3)
    picture[1, 1], picture[23, 23] = (0, 255, 0), (255, 0, 0)
    solution = mazelens.solve(picture[cut]).solution
    assert solution.status == "solved"
    assert solution.moves == fewest_steps(floor, (1, 1), (23, 23))


def test_the_margin_round_a_maze_with_no_outer_wall_does_not_leave_it_without_a_route():
    floor, _ = bitmap(0)
    picture = np.dstack([floor.astype(np.uint8) * 255] * 3)
    picture[3, 3], picture[21, 21] = (0, 255, 0), (255, 0, 0)
    picture[[0, -1]] = picture[:, [0, -1]] = 255
    assert mazelens.solve(picture.repeat(8, axis=0).repeat(8, axis=1)).status != "no-route"


def test_a_black_page_round_a_closed_maze_of_white_walls_is_no_wall():
    floor, gaps = bitmap(0, loops=0)
    floor[tuple(np.transpose(gaps))] = False
    picture = np.dstack([np.pad(~floor, 2).astype(np.uint8) * 255] * 3)
    picture[5, 5], picture[23, 23] = (0, 255, 0), (255, 0, 0)
    solution = mazelens.solve(picture.repeat(8, axis=0).repeat(8, axis=1)).solution
    assert solution.status == "solved"
    columns, rows = (resampled(solution.route, 4) // 8 - 2).astype(int).T
    assert floor[rows, columns].all()


def test_a_closed_maze_with_pockets_is_still_read_exactly():
    floor, gaps = bitmap(6, 60, loops=0.3)
    floor[tuple(np.transpose(gaps))] = False
    for middle in (31, 61, 91):
        floor[middle - 1 : middle + 2, middle - 1 : middle + 2] = np.pad([[True]], 1)
    solution = mazelens.solve(floor.astype(np.uint8) * 255, start=(1, 1), goal=(119, 119)).solution
    assert solution.moves == fewest_steps(floor, (1, 1), (119, 119))


def test_a_wall_right_across_means_no_route():
    floor, gaps = bitmap(3)
    floor[12] = floor[:, 12] = False
    assert all(12 not in gap for gap in gaps)
    assert mazelens.solve(floor.astype(np.uint8) * 255).status == "no-route"
