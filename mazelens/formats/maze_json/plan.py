"""A saved floor plan."""

from dataclasses import asdict
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import FloorPlan, PlanPixel
from mazelens.solver.walls.routing import on_nearest_floor
from mazelens.solver.walls.tours import MOST_PLACES
from mazelens.vision.readings import PlanPlacement
from mazelens.vision.walls.confidence import RISKS
from mazelens.vision.walls.evidence import OPEN, SOLID, Evidence, Sign

from ...model.plan import PlanData
from .fields import (
    FURTHEST,
    XY,
    Chance,
    Count,
    Saved,
    SavedDoubt,
    SavedMaze,
    damaged,
    packed,
    reading,
    unpacked,
)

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
        bridges = tuple((PlanPixel(*first), PlanPixel(*second)) for first, second in self.bridges)
        for row, column in (end for bridge in bridges for end in bridge):
            if not (0 <= row < self.shape[0] and 0 <= column < self.shape[1] and floor[row, column]):
                raise damaged('"bridges" end off the floor')
        return FloorPlan(floor, inside, self.corridor, bridges)


class _Sign(Saved):
    place: tuple[int, int]
    gate: Chance = 0
    marked: Chance = 0
    centre: Chance = 0
    word: Annotated[float, Field(ge=-1, le=1)] = 0
    opening: Chance = 0
    spot: Chance = 0
    green: Annotated[float, Field(ge=-1, le=1)] = 0
    walled: Chance = 0
    start_odds: _Exact = 0


class _Evidence(Saved):
    openness: str
    glare: str
    signs: Annotated[tuple[_Sign, ...], Field(max_length=100)] = ()
    risks: dict[str, Annotated[float, Field(ge=0, le=100)]]

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        levels = (evidence.openness - SOLID).astype(np.uint8)
        return cls(
            openness=packed(np.unpackbits(levels, axis=1).view(np.bool_)),
            glare=packed(evidence.glare),
            signs=tuple(_Sign(**asdict(sign)) for sign in evidence.signs),
            risks=dict(evidence.risks),
        )

    def restored(self, shape: tuple[int, int]) -> Evidence:
        with reading("openness"):
            levels = np.packbits(unpacked(self.openness, (shape[0], 8 * shape[1])), axis=1)
        with reading("glare"):
            glare = unpacked(self.glare, shape)
        signs = tuple(
            Sign(PlanPixel(*sign.place), **sign.model_dump(exclude={"place"})) for sign in self.signs
        )
        if not all(0 <= at < side for sign in signs for at, side in zip(sign.place, shape, strict=True)):
            raise damaged('"signs" lie off the plan')
        risks = {name: risk for name, risk in self.risks.items() if name in RISKS}
        return Evidence(levels.clip(0, OPEN - SOLID).astype(np.int8) + np.int8(SOLID), glare, signs, risks)


class SavedPlan(SavedMaze):
    doubts: tuple[SavedDoubt, ...] = ()
    start: XY
    goal: XY
    via: Annotated[tuple[XY, ...], Field(max_length=MOST_PLACES)] = ()
    any_way_out: bool = False
    placement: _Placement
    plan: _Floor
    end_chances: tuple[Chance, Chance] = (1, 1)
    evidence: _Evidence | None = None

    @classmethod
    def of(cls, maze: PlanData) -> Self:
        return cls(
            kind=maze.kind,
            title=maze.title,
            confidence=maze.estimate,
            doubts=tuple(map(SavedDoubt.of, maze.doubts)),
            start=maze.start,
            goal=maze.goal,
            via=maze.via,
            any_way_out=maze.any_way_out,
            placement=_Placement(origin=maze.placement.origin, scale=maze.placement.scale),
            plan=_Floor.of(maze.plan),
            end_chances=maze.end_chances,
            evidence=_Evidence.of(maze.evidence) if maze.evidence else None,
        )

    def restored(self) -> PlanData:
        placement = PlanPlacement(Point(*self.placement.origin), self.placement.scale)
        stops = [placement.to_plan(Point(*stop)) for stop in (self.start, *self.via, self.goal)]
        model = on_nearest_floor(self.plan.restored(), stops)
        return PlanData(
            evidence=self.evidence.restored(self.plan.shape) if self.evidence else None,
            end_chances=self.end_chances,
            title=self.title,
            estimate=self.confidence,
            flagged=tuple(doubt.restored() for doubt in self.doubts),
            model=model,
            placement=placement,
            any_way_out=self.any_way_out,
        )
