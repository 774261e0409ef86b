"""The counts that an author wants of a maze. They cover the part that the start can reach."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy import ndimage

from mazelens.solver.places import Cell
from mazelens.solver.search import reachable, shortest
from mazelens.solver.walls.graph import JunctionGraph
from mazelens.solver.walls.regions import regions
from mazelens.vision.readings import Point

from .terrains import GraphTerrain

if TYPE_CHECKING:
    from .lattice import LatticeMaze
    from .plan import PlanMaze
    from .symbols import SymbolGrid


@dataclass(frozen=True)
class Pocket:
    """A part that cannot be reached."""

    at: Point
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Survey:
    junctions: int
    dead_ends: int
    loops: int
    rooms: int = 0
    only_route: bool
    """Whether there is exactly one shortest route."""
    shortest_routes: int | None = None
    """How many there are, if the maze has cells."""
    unreachable: tuple[Pocket, ...]
    visits: Mapping[Cell, int] | None = None
    """For a symbol maze, how often the shortest route lands on each cell that it revisits."""


def survey_lattice(maze: "LatticeMaze") -> Survey:
    found = shortest(walk := maze.moves())
    parts = regions(maze.lattice.plan.floor)[1::2, 1::2]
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


def survey_plan(maze: "PlanMaze") -> Survey:
    graph, walk = maze.graph, GraphTerrain(maze.graph, any_way_out=maze.any_way_out).ground
    route = walk.shortest(walk.start)
    seen = set(graph.search(walk.start)[0])
    pockets = []
    for number, node in enumerate(graph.nodes):
        if number not in seen:
            seen.update(graph.search(number)[0])
            pockets.append(Pocket(Point(node.x, node.y)))
    only = route is not None and not walk.has_rival(route)
    return Survey(**_graph_counts(graph), only_route=only, unreachable=tuple(pockets), visits=None)


def survey_symbols(maze: "SymbolGrid") -> Survey:
    """A position is a cell with all that the rule remembers there, so one cell may count several times."""
    answer = maze.answer
    positions = reachable(answer.walk)
    moves = {here: set(answer.walk.moves(here)) for here in positions if not answer.walk.is_goal(here)}
    links = {frozenset((here, there)) for here, onward in moves.items() for there in onward}
    landed = {position.cell for position in positions}
    return Survey(
        junctions=sum(len(onward) > 1 for onward in moves.values()),
        dead_ends=sum(not onward for onward in moves.values()),
        loops=len(links) - len(positions) + 1,
        only_route=answer.count == 1,
        shortest_routes=answer.count,
        unreachable=tuple(Pocket(maze.centre(c), (c,)) for c in maze.puzzle.maze.filled if c not in landed),
        visits={cell: count for cell, count in Counter(answer.cells).items() if count > 1},
    )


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
