"""A saved floor plan."""

from typing import Annotated, Self

from pydantic import Field

from mazelens.solver.geometry import Point
from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, WallMaze
from mazelens.solver.walls.routing import nearest_floor
from mazelens.vision.readings import PlanPlacement

from ...model.plan import PlanData
from .fields import FURTHEST, XY, Count, Saved, SavedDoubt, SavedMaze, damaged, packed, reading, unpacked

_Exact = Annotated[float, Field(ge=-FURTHEST, le=FURTHEST)]


class _Placement(Saved):
    origin: tuple[_Exact, _Exact]
    scale: Annotated[float, Field(ge=0.01, le=FURTHEST)]


class _Floor(Saved):
    shape: tuple[Count, Count]
    corridor: Annotated[float, Field(ge=0.5)]
    bridges: tuple[tuple[tuple[int, int], tuple[int, int]], ...] = ()
    floor: str
    inside: str

    @classmethod
    def of(cls, plan: FloorPlan) -> Self:
        rows, columns = plan.floor.shape
        floor, inside = packed(plan.floor), packed(plan.inside)
        return cls(
            shape=(rows, columns), corridor=plan.corridor, bridges=plan.bridges, floor=floor, inside=inside
        )

    def restored(self) -> FloorPlan:
        with reading("floor"):
            floor = unpacked(self.floor, self.shape)
        with reading("inside"):
            inside = unpacked(self.inside, self.shape)
        if not floor.any() or not inside.any() or self.corridor > max(self.shape):
            raise damaged("the plan has no floor for its corridors")
        bridges = tuple((Cell(*first), Cell(*second)) for first, second in self.bridges)
        for row, column in (end for bridge in bridges for end in bridge):
            if not (0 <= row < self.shape[0] and 0 <= column < self.shape[1] and floor[row, column]):
                raise damaged('"bridges" end off the floor')
        return FloorPlan(floor, inside, self.corridor, bridges)


class SavedPlan(SavedMaze):
    doubts: tuple[SavedDoubt, ...] = ()
    start: XY
    goal: XY
    any_way_out: bool = False
    placement: _Placement
    plan: _Floor

    @classmethod
    def of(cls, maze: PlanData) -> Self:
        return cls(
            kind=maze.kind,
            title=maze.title,
            confidence=maze.estimate,
            doubts=tuple(map(SavedDoubt.of, maze.doubts)),
            start=maze.start,
            goal=maze.goal,
            any_way_out=maze.any_way_out,
            placement=_Placement(origin=maze.placement.origin, scale=maze.placement.scale),
            plan=_Floor.of(maze.plan),
        )

    def restored(self) -> PlanData:
        plan, placement = (
            self.plan.restored(),
            PlanPlacement(Point(*self.placement.origin), self.placement.scale),
        )
        start, goal = (nearest_floor(plan, placement.to_plan(Point(*end))) for end in (self.start, self.goal))
        return PlanData(
            title=self.title,
            estimate=self.confidence,
            flagged=tuple(doubt.restored() for doubt in self.doubts),
            model=WallMaze(plan, start, goal),
            placement=placement,
            any_way_out=self.any_way_out,
        )
