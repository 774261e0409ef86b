"""Drawing a wall maze and its answer."""

import math
from abc import abstractmethod
from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.geometry import Point, Points, length_of, resampled
from mazelens.solver.walls import routing
from mazelens.vision.readings import PlanPlacement

from ..model.base import SolutionData
from ..model.escape import EscapeData
from ..model.plan import PlanData
from ..model.strokes import on_plan
from ..model.walls import A1, LatticeData, WallData
from . import wall_plan
from .base import Painter
from .shapes import REACHED, ROUTE, Drawing, Shade, Shape
from .wall_route import REACH_OPACITY, clear_of_ends, dashed_walls, end_marks, end_ring, route_line


@dataclass(frozen=True)
class WallPainter(Painter):
    maze: WallData

    @abstractmethod
    def reach(self) -> Shade:
        """A tint over all that the start can reach."""

    def beneath(self, route: Points) -> tuple[tuple[float, float], ...]:
        """The stretches of a route that pass under another corridor, as distances along it."""
        return ()

    def end_shapes(self) -> list[Shape]:
        maze = self.maze
        via = [ring for stop in maze.via for ring in end_ring(stop, ROUTE, maze.corridor, maze.span)]
        return [*via, *end_marks(maze.start, maze.goal, maze.corridor, maze.span)]

    def solution_shapes(self, solution: SolutionData) -> list[Shape]:
        if self.maze.start is None:
            return []
        corridor, span = self.maze.corridor, self.maze.span
        way: list[Shape] = [] if len(solution.route) else [self.reach()]
        if len(solution.route):
            route = clear_of_ends(solution.route, corridor, span) if self.maze.goal else solution.route
            way = route_line(route, corridor, span, self.beneath(route))
        added = [dashed_walls(solution.added_walls, corridor)] if isinstance(solution, EscapeData) else []
        return [*way, *self.end_shapes(), *added]


@dataclass(frozen=True)
class LatticePainter(WallPainter):
    maze: LatticeData

    def redrawn(self, top: float) -> tuple[LatticeData, Drawing]:
        maze, mesh = self.maze, wall_plan.clean_mesh(self.maze.lattice, top)

        def move(point: Point) -> Point:
            return Point(*mesh.at(maze.mesh.locate(point)).tolist())

        doubts = tuple(doubt.moved(move, mesh.pitch / maze.mesh.pitch) for doubt in maze.flagged)
        return replace(maze, mesh=mesh, flagged=doubts), wall_plan.clean_lattice(maze.lattice, mesh)

    def reach(self) -> Shade:
        """It is drawn square, as a maze with no picture is."""
        maze, walk = self.maze, self.maze.moves()
        first = maze.lattice.on_plan(walk.cell(walk.start))
        mask = routing.reachable(maze.lattice.plan, first)[1::2, 1::2]
        return Shade(mask, Point(*maze.mesh.at(A1)), maze.mesh.pitch, REACHED, REACH_OPACITY)


@dataclass(frozen=True)
class PlanPainter(WallPainter):
    maze: PlanData

    def redrawn(self, top: float) -> tuple[WallData, Drawing]:
        maze = self.maze
        if maze.as_cells is None:
            drawing, placement = wall_plan.clean_plan(maze.plan, top)
        else:
            cells, drawing = LatticePainter(maze.as_cells).redrawn(top)
            if maze.plan.corridor > 1:
                return cells, drawing
            # A maze of pixels is square already, and as a plan it can be solved at any size.
            origin = cells.mesh.at(maze.as_cells.mesh.locate(maze.placement.origin))
            placement = PlanPlacement(Point(*origin.tolist()), cells.mesh.pitch)
        zoom = placement.scale / maze.placement.scale

        def move(point: Point) -> Point:
            return Point(*(np.subtract(point, maze.placement.origin) * zoom + placement.origin).tolist())

        doubts = tuple(doubt.moved(move, zoom) for doubt in maze.flagged)
        return replace(maze, placement=placement, flagged=doubts), drawing

    def reach(self) -> Shade:
        mask, placement = routing.reachable(self.maze.plan, self.maze.model.start), self.maze.placement
        return Shade(mask, placement.origin, placement.scale, REACHED, REACH_OPACITY)

    def beneath(self, route: Points) -> tuple[tuple[float, float], ...]:
        """Those that cross walls, which a route can only do beneath a bridge."""
        plan, placement = self.maze.plan, self.maze.placement
        if not plan.bridges:
            return ()
        points = resampled(route, placement.scale / 2)
        along = np.linspace(0, length_of(route), len(points))
        rows, columns = on_plan(points, placement).clip(0, np.array(plan.floor.shape) - 1).T
        longest = max(math.dist(*bridge) for bridge in plan.bridges) * placement.scale
        stretches: list[tuple[float, float]] = []
        for crossing in along[~plan.floor[rows, columns]].tolist():
            same_bridge = stretches and crossing - stretches[-1][0] < longest
            stretches.append((stretches.pop()[0] if same_bridge else crossing, crossing))
        return tuple(stretches)
