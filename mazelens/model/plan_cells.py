"""A floor plan's route together with its cells, where it has any. The cells must bear out the route."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazelens.solver.geometry import Point, Points, resampled
from mazelens.solver.places import Cell
from mazelens.solver.walls.fitting import fit_lattice
from mazelens.solver.walls.mesh import Mesh
from mazelens.solver.walls.plan import WallMaze
from mazelens.solver.walls.routing import shortest_route
from mazelens.vision.readings import PlanPlacement

from .base import NO_ROUTE
from .walls import LatticeData

_ELBOW_ROOM = 0.2  # corridors, to each side of a route


class Routed(NamedTuple):
    route: Points
    lattice: LatticeData | None = None
    cells: tuple[Cell, ...] | None = None


def route_and_cells(maze: WallMaze, placement: PlanPlacement) -> Routed:
    lattice = _fitted(maze, placement, way := shortest_route(maze))
    if way is None:
        agrees = lattice is not None and (maze.plan.corridor == 1 or lattice.shortest().cells is None)
        return Routed(NO_ROUTE, lattice if agrees else None)
    route = placement.to_picture(way)
    if lattice is None:
        return Routed(route)
    if maze.plan.corridor == 1:  # each pixel is a cell, and the search was exact
        corner = placement.to_plan(Point(*lattice.mesh.at((0, 0))))
        return Routed(route, lattice, tuple(map(Cell._make, (way.astype(int) - corner).tolist())))
    by_cells = lattice.shortest()
    passed = lattice.cells_under(resampled(route, maze.plan.corridor * placement.scale / 2))
    if by_cells.cells is None or len(by_cells.cells) - 1 > np.abs(np.diff(passed, axis=0)).sum():
        return Routed(route)  # it takes a gap that the cells do not have
    if not set(by_cells.cells) <= set(map(tuple, passed.tolist())):  # another way takes no more moves
        if _crosses_wall(maze, placement, by_cells.route):
            return Routed(route)  # the cells have a gap that the plan does not
        route = np.vstack([route[0], by_cells.route, route[-1]])
    return Routed(route, lattice, by_cells.cells)


def _crosses_wall(maze: WallMaze, placement: PlanPlacement, route: Points) -> bool:
    """Whether a route meets a wall, or slips through a mere break in one."""
    walls = maze.plan.walls
    places = placement.to_places(resampled(route, placement.scale / 2))
    sideways = np.array([[0, 0], [0, 1], [1, 0], [0, -1], [-1, 0]]) * _ELBOW_ROOM * maze.plan.corridor
    rows, columns = np.rint(places + sideways[:, None]).astype(int).clip(0, np.subtract(walls.shape, 1)).T
    return bool(walls[rows, columns].any())


def _fitted(maze: WallMaze, placement: PlanPlacement, way: Points | None) -> LatticeData | None:
    found = fit_lattice(maze.plan)
    if found is None:
        return None
    lattice, knots = found
    mesh = Mesh(placement.to_picture(knots), lattice.shape)
    cells = LatticeData(lattice=lattice, mesh=mesh, pictured=True)
    places = placement.to_picture(maze.stops)
    if way is not None and maze.plan.corridor > 1:
        places[[0, -1]] = _ends_within(mesh, resampled(placement.to_picture(way), mesh.pitch / 4))
    stops = list(map(Cell._make, cells.cells_under(places).tolist()))
    if any(lattice.solid[stop] for stop in stops):
        return None
    return replace(cells, first=stops[0], via_cells=tuple(stops[1:-1]), last=stops[-1])


def _ends_within(mesh: Mesh, route: Points) -> Points:
    """An end may stand outside and to one side of its gate, where the nearest cell is behind the wall."""
    places = mesh.locate(route) + 0.5
    within = route[((places > 0) & (places < mesh.shape)).all(axis=1)]
    return (within if len(within) else route)[[0, -1]]
