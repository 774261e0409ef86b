from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

import mazelens
from mazelens import LatticeMaze
from mazelens.solver.walls.plan import FloorPlan
from mazelens.solver.walls.routing import gates
from mazelens.solver.walls.tracing import junction_graph
from tests.helpers import SAMPLES, bridged_plan, random_cell, random_lattice, square_maze, true_plan
from training.synthetic import pages


def kinds(graph):
    return Counter(node.kind for node in graph.nodes)


def loops(graph):
    return len(graph.corridors) - len(graph.nodes) + 1


def graph_of(plan, ends=(None, None)):
    return junction_graph(plan, gates(plan), ends, place=lambda places: places[:, ::-1], scale=1)


def true_kinds(lattice):
    ways = 4 - (lattice.above[1:] * 1 + lattice.above[:-1] + lattice.beside[:, 1:] + lattice.beside[:, :-1])
    return {"junction": (ways > 2).sum(), "dead-end": (ways == 1).sum(), "gate": 2}


@pytest.mark.parametrize("seed", range(6))
def test_a_drawn_maze_gives_the_junctions_and_dead_ends_of_its_cells(seed):
    design, truth = square_maze(seed)
    turn = np.array([[np.cos(seed / 4), -np.sin(seed / 4)], [np.sin(seed / 4), np.cos(seed / 4)]])
    sheet = pages.plain_page(design.moved(lambda points: points @ turn), 16, wall=4)
    graph = graph_of(true_plan(sheet, 12))
    assert kinds(graph) == true_kinds(truth) == kinds(LatticeMaze.unplaced(truth, None, None).graph)
    assert loops(graph) == 0


def test_the_graph_joins_the_ends_exactly_when_the_cells_do():
    rng = np.random.default_rng(2)
    for _ in range(150):
        lattice = random_lattice(rng, 9)
        maze = LatticeMaze.unplaced(lattice, random_cell(rng, lattice), random_cell(rng, lattice))
        graph = maze.graph
        assert (graph.goal in graph.search(graph.start)[0]) == (maze.solve().status == "solved")
        for corridor in graph.corridors:
            ends = [(graph.nodes[n].x, graph.nodes[n].y) for n in (corridor.first, corridor.second)]
            assert np.allclose(corridor.path[[0, -1]], ends)


def test_a_bridge_joins_two_corridors_without_a_junction():
    graph = graph_of(bridged_plan())
    assert kinds(graph) == {"dead-end": 4}
    assert len(graph.corridors) == 2


def test_a_closed_ring_is_one_loop():
    floor = np.zeros((60, 60), bool)
    floor[5:55, 5:55], floor[15:45, 15:45] = True, False
    assert loops(graph_of(FloorPlan(floor, np.ones_like(floor), 10))) == 1


def test_hampton_court_has_the_graph_and_the_turns_that_matthews_gives():
    maze = mazelens.read(SAMPLES / "hampton-court.png").maze
    graph = graph_of(maze.plan, (maze.model.start, maze.model.goal))
    assert kinds(graph) == {"gate": 1, "junction": 8, "dead-end": 6, "room": 1}
    assert loops(graph) == 1
    back, route = graph.search(graph.goal)[1], [(None, graph.start)]
    while route[-1][1] != graph.goal:
        route.append(back[route[-1][1]])
    forks = [node for _, node in route[1:-1]]
    beside = [{there for _, there in graph.ways[fork]} - {node for _, node in route} for fork in forks]
    assert [graph.nodes[node].kind[0] for (node,) in beside] == list("dddjjdd")
    assert beside[3] == beside[4]  # D and E both lead to F
    turns = []
    for (arrival, node), (onward, _) in pairwise(route[1:]):
        angles = {
            way: np.arctan2(*graph.threshold(node, way)[0][::-1] - (graph.nodes[node].y, graph.nodes[node].x))
            for way, _ in graph.ways[node]
        }
        leftmost = min(set(angles) - {arrival}, key=lambda way: (angles[way] - angles[arrival]) % (2 * np.pi))
        turns.append("left" if onward == leftmost else "right")
    assert turns == ["left", "right", "right", "left", "left", "left", "left"]


def test_the_explorer_gets_out_of_hampton_court_from_the_centre_room():
    found = mazelens.solve(SAMPLES / "hampton-court.png", start=(620, 260), method="explore").solution
    assert found.status == "solved"
    assert np.hypot(*(found.route[-1] - (620, 466))) < 30
