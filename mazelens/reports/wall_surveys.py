"""The counts that an author wants of a wall maze."""

from collections import Counter

import numpy as np
from scipy import ndimage

from mazelens.solver.geometry import Point
from mazelens.solver.places import Cell
from mazelens.solver.search import shortest
from mazelens.solver.walls.graph import JunctionGraph
from mazelens.solver.walls.regions import cell_regions

from ..model.plan import PlanData
from ..model.walls import LatticeData
from ..play.wall_boards import GraphBoard
from .base import Pocket, Survey


def survey_lattice(maze: LatticeData) -> Survey:
    found = shortest(walk := maze.moves())
    parts = cell_regions(maze.lattice)
    parts[parts == parts[walk.cell(walk.start)]] = 0
    pockets = []
    for rows, columns in ndimage.value_indices(parts, ignore_value=0).values():
        cells = tuple(maze.on_sheet(Cell(*at)) for at in np.column_stack([rows, columns]).tolist())
        pockets.append(Pocket(maze.centre(cells[0]), cells))
    routes = found.count if found else 0
    counts = _graph_counts(maze.graph)
    return Survey(
        **counts, only_route=routes == 1, shortest_routes=routes, unreachable=tuple(pockets), visits=None
    )


def survey_plan(maze: PlanData) -> Survey:
    graph, walk = maze.graph, GraphBoard(maze.graph, any_way_out=maze.any_way_out).ground
    route = walk.shortest(walk.start)
    seen = set(graph.search(walk.start)[0])
    pockets = []
    for number, node in enumerate(graph.nodes):
        if number not in seen:
            seen.update(graph.search(number)[0])
            pockets.append(Pocket(Point(node.x, node.y)))
    only = route is not None and not walk.has_rival(route)
    return Survey(**_graph_counts(graph), only_route=only, unreachable=tuple(pockets), visits=None)


def _graph_counts(graph: JunctionGraph) -> dict[str, int]:
    assert graph.start is not None, "a maze is solved before it is surveyed"
    reached = graph.search(graph.start)[0]
    kinds = Counter(graph.nodes[node].kind for node in reached)
    corridors = sum(corridor.first in reached for corridor in graph.corridors)
    loops = corridors - len(reached) + 1
    return {
        "junctions": kinds["junction"],
        "dead_ends": kinds["dead-end"],
        "loops": loops,
        "rooms": kinds["room"],
    }
