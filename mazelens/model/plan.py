"""A wall maze read from a picture: a floor plan of any shape."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.doubts import Doubt
from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point, Points
from mazelens.solver.places import Cell
from mazelens.solver.walls import routing
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze
from mazelens.vision.readings import PlanPlacement, WallReading

from .base import SolutionData
from .places import Where, parse_place
from .plan_cells import Routed, route_and_cells
from .strokes import as_stroke, floor_with_wall, floor_without_wall, on_plan
from .walls import LatticeData, WallData

if TYPE_CHECKING:
    from mazelens.solver.walls.graph import JunctionGraph

# Lengths are in corridor widths.
_AT_A_GATE = 1.5
_FURTHEST_SNAP = 6.0
_SMALLEST_CELL = 0.5  # of a square one corridor wide


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class PlanData(WallData):
    """Its junction graph, and its cells where it is rectangular, are derived when first asked for."""

    model: WallMaze
    placement: PlanPlacement
    any_way_out: bool = False
    """Whether every gate would do as well as the goal, which is the nearest."""

    @classmethod
    def from_reading(cls, reading: WallReading, *, lone_start: bool = False) -> Self:
        maze = cls(
            model=reading.maze,
            placement=reading.placement,
            flagged=reading.doubts,
            estimate=reading.confidence,
        )
        return replace(maze, any_way_out=True) if lone_start and maze._leads_out else maze

    @property
    def plan(self) -> FloorPlan:
        return self.model.plan

    @property
    def start(self) -> Point:
        return self._point(self.model.start)

    @property
    def goal(self) -> Point:
        return self._point(self.model.goal)

    @property
    def corridor(self) -> float:
        return self.plan.corridor * self.placement.scale

    @property
    def shape(self) -> tuple[int, int] | None:
        return self.as_cells.shape if self.as_cells else None

    @cached_property
    def bounds(self) -> tuple[Point, Point]:
        rows, columns = (np.flatnonzero(self.plan.inside.any(axis=axis)) for axis in (1, 0))
        return self._point((rows[0] - 0.5, columns[0] - 0.5)), self._point(
            (rows[-1] + 0.5, columns[-1] + 0.5)
        )

    @property
    def as_cells(self) -> LatticeData | None:
        return self._routed.lattice

    @cached_property
    def graph(self) -> "JunctionGraph":
        from mazelens.solver.walls.tracing import junction_graph

        if self.as_cells:
            return self.as_cells.graph
        ends = self.model.start, self.model.goal
        return junction_graph(
            self.plan, self._gates, ends, place=self.placement.to_picture, scale=self.placement.scale
        )

    def shortest(self) -> SolutionData:
        route, _, cells = self._routed
        return SolutionData(maze=self, route=route, cells=cells, doubts=self.doubts)

    def holds(self, where: Where) -> bool:
        place = parse_place(where)
        if isinstance(place, Cell):
            return self.as_cells is not None and self.as_cells.holds(place)
        top_left, bottom_right = self.bounds
        return top_left.x <= place.x <= bottom_right.x and top_left.y <= place.y <= bottom_right.y

    def with_ends(self, start: Where | None = None, goal: Where | None = None) -> Self:
        first = self.model.start if start is None else self._floor_at(start)
        last = self.model.goal if goal is None else self._floor_at(goal)
        model = WallMaze(self.plan, first, last)
        moved = replace(self, model=model, any_way_out=False)._with_doubts(self._doubts_after(start, goal))
        return moved._by_nearest_gate() if self.any_way_out and goal is None and moved._leads_out else moved

    def starting_at(self, start: Where) -> Self:
        moved = self.with_ends(start)
        if self._near(moved.model.start, self.model.goal):
            return self.with_ends(start, self.start)
        return moved._by_nearest_gate() if moved._leads_out else moved

    def with_wall(self, stroke: ArrayLike) -> Self:
        points = as_stroke(stroke, self, self.placement.scale)
        return self._with_floor(floor_with_wall(self.plan, on_plan(points, self.placement)), points)

    def without_wall(self, stroke: ArrayLike) -> Self:
        points = as_stroke(stroke, self, self.placement.scale)
        return self._with_floor(floor_without_wall(self.plan, on_plan(points, self.placement)), points)

    @cached_property
    def _routed(self) -> Routed:
        routed = route_and_cells(self.model, self.placement)
        if routed.lattice is None:
            return routed
        last = None if self.any_way_out else routed.lattice.last
        shared = replace(
            routed.lattice, last=last, title=self.title, flagged=self.flagged, estimate=self.estimate
        )
        return routed._replace(lattice=shared)

    @cached_property
    def _gates(self) -> list[Cell]:
        return routing.gates(self.plan)

    @cached_property
    def _standing_room(self) -> Mask:
        """The floor without its crannies, such as the hole in a letter, where no end is meant to lie."""
        from mazelens.solver.walls.regions import regions

        parts = regions(self.plan.floor)
        roomy = np.bincount(parts.ravel()) >= _SMALLEST_CELL * self.plan.corridor**2
        room: Mask = self.plan.floor & roomy[parts]
        return room if room.any() else self.plan.floor

    @property
    def _leads_out(self) -> bool:
        """Whether the start is inside and the goal is at a gate."""
        return self._at_a_gate(self.model.goal) and not self._at_a_gate(self.model.start)

    def _doubts_after(self, start: Where | None, goal: Where | None) -> tuple[Doubt, ...]:
        """The doubts that outlive a move of the ends. An unmoved end that is no gate may still be a guess."""
        unmoved = [end for end, to in ((self.model.start, start), (self.model.goal, goal)) if to is None]
        if len(unmoved) == 2 or not any(doubt.about_ends for doubt in self.flagged):
            return self.flagged
        return self._doubts_about_walls() if all(map(self._at_a_gate, unmoved)) else self.flagged

    def _at_a_gate(self, place: Cell) -> bool:
        return any(self._near(place, gate) for gate in self._gates)

    def _near(self, one: Cell, other: Cell) -> bool:
        return math.dist(one, other) <= (_AT_A_GATE * self.plan.corridor if self.plan.corridor > 1 else 0)

    def _by_nearest_gate(self) -> Self:
        def length(model: WallMaze) -> float:
            route = routing.shortest_route(model)
            return math.inf if route is None else routing.route_length(route)

        nearest = min((WallMaze(self.plan, self.model.start, gate) for gate in self._gates), key=length)
        return replace(self, model=nearest, any_way_out=True)

    def _point(self, place: tuple[float, float]) -> Point:
        return Point(*self.placement.to_picture(place).tolist())

    def _floor_at(self, where: Where) -> Cell:
        place = parse_place(where)
        if isinstance(place, Cell):
            place = self.require_cells(f"{place.name} names nothing: give a pixel as X,Y").centre(place)
        wanted = self.placement.to_plan(place)
        floor = routing.nearest(self._standing_room, wanted)
        if not self.holds(place) and math.dist(floor, wanted) > _FURTHEST_SNAP * self.plan.corridor:
            raise BadInput(f"{place.x:.0f},{place.y:.0f} lies outside the maze: give a pixel within it.")
        return floor

    def _with_floor(self, floor: Mask, stroke: Points) -> Self:
        if not floor.any():
            raise BadInput("That wall would cover the whole maze: draw a shorter one.")
        bridges = tuple(bridge for bridge in self.plan.bridges if floor[bridge[0]] and floor[bridge[1]])
        plan = replace(self.plan, floor=floor, bridges=bridges)
        ends = (routing.nearest_floor(plan, end) for end in (self.model.start, self.model.goal))
        changed = replace(self, model=WallMaze(plan, *ends))._with_doubts(self._doubts_away_from(stroke))
        return changed._by_nearest_gate() if self.any_way_out and changed._gates else changed
