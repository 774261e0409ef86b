from itertools import pairwise, permutations

import numpy as np
import pytest

import mazelens
from mazelens import Cell
from mazelens.solver.walls.distances import distances_from
from tests.helpers import LETTERS, WALLS, random_cell, random_lattice, square_maze, true_page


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


@pytest.mark.parametrize("as_cells", [False, True])
def test_the_places_outlast_saving_redrawing_and_other_corrections_and_play_ignores_them(as_cells):
    page = true_page(square_maze(3)[0])
    page = page.redrawn() if as_cells else page
    direct = page.maze.solve()
    aside = next(cell for cell in map(Cell._make, np.ndindex(page.maze.shape)) if cell not in direct.cells)
    maze = page.maze.with_via([aside]).with_ends(start=direct.cells[0])
    opened = mazelens.read(page.with_mazes(maze).to_bytes("json"))
    for each in (maze, opened.maze, opened.redrawn().maze):
        assert aside in each.solve().cells and len(each.via) == 1
    assert maze.with_via([]).solve().moves == maze.walk().remaining == direct.moves
    assert maze.check().solution.moves == maze.explore().shortest.moves == direct.moves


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
