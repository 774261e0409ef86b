import numpy as np
import pytest

import mazelens
from tests.helpers import LETTERS, WALLS, round_design, square_maze, true_page

MAZES = {
    "symbols": lambda: mazelens.read(LETTERS.encode(), rules="sequence").maze,
    "cells": lambda: mazelens.read(WALLS.encode()).maze,
    "square plan": lambda: true_page(square_maze(1)[0]).maze,
    "round plan": lambda: true_page(round_design(1, loops=0.05)).maze,
}


@pytest.mark.parametrize("name", MAZES)
def test_hints_lead_to_the_goal_in_the_fewest_moves(name):
    maze = MAZES[name]()
    walk = maze.walk()
    fewest = walk.remaining
    while not walk.finished:
        walk = walk.go(walk.hint)
    assert walk.moves == fewest == (maze.solve().moves or fewest)
    assert (walk.options, walk.hint, walk.remaining) == ((), None, 0)
    assert np.allclose(walk.trail[[0, -1]], [maze.start, maze.goal], atol=16)


def test_only_legal_moves_are_offered_and_can_be_undone():
    walk = MAZES["symbols"]().walk()
    assert ({move.cell.name for move in walk.options}, walk.due) == ({"A2", "B1"}, "b")
    assert (walk.go(0).due, walk.go(0).undo().here.cell.name) == ("c", "A1")
    with pytest.raises(mazelens.BadInput):
        walk.follow([0, 7])


def test_a_hint_after_a_wrong_turn_leads_back():
    walk = MAZES["cells"]().walk().go(0)
    assert (walk.here.cell.name, walk.options[walk.hint].cell.name, walk.remaining) == ("A2", "A1", 6)
