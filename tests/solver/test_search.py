from itertools import pairwise, product

import numpy as np
import pytest

from mazelens.solver.search import reachable, shortest


class Graph:
    def __init__(self, edges, goals):
        self.edges, self.goals = edges, goals

    def starts(self):
        return [0]

    def moves(self, state):
        return np.flatnonzero(self.edges[state]).tolist()

    def is_goal(self, state):
        return state in self.goals


@pytest.mark.parametrize("seed", range(60))
def test_length_and_count_equal_those_of_matrix_powers(seed):
    edges = np.random.default_rng(seed).random((10, 10)) < 0.22
    walks = [np.linalg.matrix_power(edges.astype(int), length)[0, 8:].sum() for length in range(10)]
    found = shortest(Graph(edges, {8, 9}))
    if not any(walks):
        assert found is None
        return
    length = np.flatnonzero(walks)[0]
    assert (len(found.states) - 1, found.count) == (length, walks[length])
    assert all(edges[step] for step in pairwise(found.states))


def chain(length):
    return np.array([b == a + 1 for a, b in product(range(length), repeat=2)]).reshape(length, length)


def test_search_can_begin_part_way():
    assert shortest(Graph(chain(5), {4}), origin=2).states == (2, 3, 4)


def test_play_ends_at_a_goal():
    assert reachable(Graph(chain(5), {2})) == {0, 1, 2}
