from itertools import pairwise

import numpy as np
import pytest

import mazelens
from mazelens import BadInput, LatticeMaze
from mazelens.solver.walls.lattice import Direction
from tests.helpers import WALLS, on_floor, random_cell, random_lattice, round_design, true_page


def literal_walk(lattice, start, goal, priority):
    """The procedure word for word, beginning again after every wall. Gives the way out, and the walls."""
    added = []

    def is_open(here, way, there):
        walled = lattice.walls_towards(way)[here] or (here, there) in added or (there, here) in added
        return not walled and (goal is None or lattice.holds(there))

    while True:
        path = [start]
        while True:
            here = path[-1]
            if here == goal or not lattice.holds(here):
                return path, added
            ahead = [
                (way, mazelens.Cell(here.row + way.value[0], here.column + way.value[1])) for way in priority
            ]
            ways = [there for way, there in ahead if is_open(here, way, there) and [there] != path[-2:-1]]
            if not ways and len(path) == 1:
                return None, added
            if not ways or ways[0] in path:
                added.append((here, ways[0]) if ways else (path[-2], here))
                break
            path.append(ways[0])


def test_the_explorer_equals_the_literal_procedure_and_escapes_exactly_when_it_can():
    rng = np.random.default_rng(1)
    escapes = []
    for _ in range(400):
        lattice = random_lattice(rng)
        start, goal = random_cell(rng, lattice), random_cell(rng, lattice) if rng.random() < 0.4 else None
        priority = [list(Direction)[index] for index in rng.permutation(4)]
        maze = LatticeMaze.unplaced(lattice, start, goal)
        found = maze.explore(",".join(way.name for way in priority))
        path, added = literal_walk(lattice, start, goal, priority)
        assert found.cells == (path and tuple(path))
        assert list(found.walled_cells) == added
        assert found.hikes == len(added) + 1
        assert found.status == maze.solve().status
        escapes.append(found.status == "solved")
    assert 0.2 < np.mean(escapes) < 0.8


def test_steps_replay_to_the_same_route_and_walls():
    maze = mazelens.read(WALLS.encode()).maze
    path, walls = [], []
    for step in maze.steps():
        (path if step.action == "step" else walls).append(step.points)
        if step.action == "dead-end":
            path.pop()
    found = maze.explore()
    assert [cell.name for cell in found.cells] == ["A1", "B1", "B2", "C2", "C3", "B3"]
    assert np.allclose([stretch[-1] for stretch in path], found.route[1:])
    assert np.allclose(walls, found.added_walls)
    assert step.hike == found.hikes == 2


@pytest.mark.parametrize("seed", range(4))
def test_without_cells_it_walks_the_corridors_from_the_centre_to_the_gate(seed):
    maze = true_page(round_design(seed, loops=0.08)).maze
    inside_out = maze.starting_at(maze.goal)
    found = inside_out.explore()
    assert found.cells is None
    assert np.hypot(*(found.route[-1] - maze.start)) < maze.corridor
    assert on_floor(maze, found.route)
    assert found.length > 0.9 * found.shortest.length
    assert len({tuple(point) for point in found.route.round(1).tolist()}) > 0.95 * len(found.route)
    assert all(np.hypot(*(b - a)) < maze.corridor for a, b in pairwise(found.route))


def test_priority_changes_the_walk_on_a_plan_without_cells():
    maze = true_page(round_design(2, loops=0.15)).maze
    assert maze.explore("down,right,left,up").to_dict() != maze.explore("up,left,right,down").to_dict()


@pytest.mark.parametrize("priority", ["down,right,left", "down,down,left,up", "north,east,south,west", ""])
def test_a_priority_must_name_each_direction_once(priority):
    with pytest.raises(BadInput, match="each direction once"):
        mazelens.solve(WALLS.encode(), method="explore", priority=priority)
