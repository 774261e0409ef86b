from itertools import pairwise, permutations

import numpy as np
import pytest

import mazelens
from mazelens.solver.walls.distances import distances_from
from tests.helpers import LETTERS, WALLS, random_cell, random_lattice


@pytest.mark.parametrize("seed", range(30))
def test_no_order_of_the_places_is_shorter(seed):
    rng = np.random.default_rng(seed)
    lattice = random_lattice(rng)
    start, goal, *via = (random_cell(rng, lattice) for _ in range(5))
    steps = {cell: distances_from(lattice, [cell]) for cell in (start, *via)}
    fewest = min(sum(steps[a][b] for a, b in pairwise((start, *order, goal))) for order in permutations(via))
    solution = mazelens.LatticeMaze.unplaced(lattice, start, goal).solve(via)
    if fewest == np.inf:
        assert solution.status == "no-route"
    else:
        assert solution.moves == fewest and set(via) <= set(solution.cells)
        assert (np.abs(np.diff(solution.cells, axis=0)).sum(axis=1) == 1).all()


@pytest.mark.parametrize(
    ("text", "options", "complaint"),
    [
        (LETTERS, {"via": ["B2"]}, "wall maze"),
        (WALLS, {"via": ["B2"], "method": "explore"}, "explorer"),
        (WALLS, {"via": ["B2"] * 13}, "at most 12"),
        (WALLS, {"via": "B2"}, "list"),
    ],
)
def test_what_cannot_be_toured_is_refused(text, options, complaint):
    with pytest.raises(mazelens.BadInput, match=complaint):
        mazelens.solve(text.encode(), **options)
