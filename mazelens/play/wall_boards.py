"""A wall maze as a walker meets it, placed on its page: cell by cell, or junction by junction."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.places import Cell
from mazelens.solver.walls.explorer import Event, Ground
from mazelens.solver.walls.graph import GraphWalk, JunctionGraph
from mazelens.solver.walls.lattice import Direction, LatticeWalk

from ..model.plan import PlanData
from ..model.walls import LatticeData, WallData
from .walk import Move, first_move

_BARRIER_REACH = 0.6  # corridors to either side


class WallBoard(ABC):
    """The ground for the explorer, and a `Board` for a player."""

    ground: Ground

    @abstractmethod
    def cell(self, place: int) -> Cell | None: ...

    @abstractmethod
    def path(self, origin: int, ways: Sequence[tuple[int, int]]) -> Points:
        """The points along passages, each given with the place it leads to."""

    @abstractmethod
    def barriers(self, walls: Sequence[Event]) -> Points:
        """The two ends of each wall that the explorer put up: (n, 2, 2)."""

    @abstractmethod
    def advice(self, state: int) -> tuple[int, int] | None: ...

    def cells(self, places: Sequence[int]) -> tuple[Cell, ...] | None:
        """A whole route as cells, if there are any."""
        return None

    def opening(self) -> Move[int]:
        start = self.ground.start
        return Move(self.path(start, []), self.cell(start), start)

    def options(self, state: int) -> list[Move[int]]:
        return [Move(self.path(state, [way]), self.cell(way[1]), way[1]) for way in self.ground.ways(state)]

    def is_goal(self, state: int) -> bool:
        return self.ground.is_goal(state)

    def due(self, state: int) -> None:
        return None


class LatticeBoard(WallBoard):
    ground: LatticeWalk

    def __init__(self, maze: LatticeData, ground: LatticeWalk) -> None:
        self._maze, self.ground = maze, ground

    def cell(self, place: int) -> Cell:
        return self._maze.on_sheet(self.ground.cell(place))

    def cells(self, places: Sequence[int]) -> tuple[Cell, ...]:
        return self._maze.course(list(map(self.ground.cell, places)))[1]

    def path(self, origin: int, ways: Sequence[tuple[int, int]]) -> Points:
        return self._maze.mesh.at(self.ground.cells([origin, *(way[1] for way in ways)]))

    def barriers(self, walls: Sequence[Event]) -> Points:
        here, there = self.ground.cells([w.here for w in walls]), self.ground.cells([w.there for w in walls])
        middle, along = (here + there) / 2, (there - here)[:, ::-1] / 2
        return self._maze.mesh.at(np.stack([middle - along, middle + along], axis=1))

    def advice(self, state: int) -> tuple[int, int] | None:
        return first_move(self.ground, state)


class GraphBoard(WallBoard):
    ground: GraphWalk

    def __init__(
        self, graph: JunctionGraph, priority: Sequence[Direction] = tuple(Direction), *, any_way_out: bool
    ) -> None:
        assert graph.start is not None and graph.goal is not None, "a floor plan has both its ends"
        gates = {number for number, node in enumerate(graph.nodes) if node.kind == "gate" and any_way_out}
        self._graph, self.ground = graph, GraphWalk(graph, graph.start, gates or {graph.goal}, priority)

    def cell(self, place: int) -> None:
        return None

    def path(self, origin: int, ways: Sequence[tuple[int, int]]) -> Points:
        node = self._graph.nodes[origin]
        legs = [np.array([[node.x, node.y]])]
        for corridor, there in ways:
            legs.append(self._graph.corridors[corridor].path_from(origin)[1:])
            origin = there
        return np.vstack(legs)

    def barriers(self, walls: Sequence[Event]) -> Points:
        thresholds = np.reshape(
            [self._graph.threshold(wall.here, wall.passage) for wall in walls], (-1, 2, 2)
        )
        middle, across = (
            thresholds[:, 0],
            thresholds[:, 1, ::-1] * (1, -1) * _BARRIER_REACH * self._graph.width,
        )
        return np.stack([middle - across, middle + across], axis=1)

    def advice(self, state: int) -> tuple[int, int] | None:
        ways = self.ground.shortest(state)
        return (self.ground.ways(state).index(ways[0]), len(ways)) if ways else None


def wall_board(maze: WallData, priority: Sequence[Direction] = tuple(Direction)) -> WallBoard:
    """The places and passages that a walker meets: cells if there are any, else the junction graph."""
    if cells := maze.as_cells:
        return LatticeBoard(cells, cells.moves(priority))
    return GraphBoard(maze.graph, priority, any_way_out=isinstance(maze, PlanData) and maze.any_way_out)
