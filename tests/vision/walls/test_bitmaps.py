"""Mazes of one pixel, or one block of pixels, to a cell."""

from collections import deque

import numpy as np
import pytest

import mazelens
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


def test_a_wall_right_across_means_no_route():
    floor, gaps = bitmap(3)
    floor[12] = floor[:, 12] = False
    assert all(12 not in gap for gap in gaps)
    assert mazelens.solve(floor.astype(np.uint8) * 255).status == "no-route"
