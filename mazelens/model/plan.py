"""A wall maze read from a picture: a floor plan of any shape."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np
from numpy.typing import ArrayLike

from mazelens.solver.doubts import EVEN_CHANCE, SURE, Doubt, DoubtKind, Remedy
from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point, Points, length_of
from mazelens.solver.places import Cell
from mazelens.solver.walls import routing
from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel, WallMaze
from mazelens.solver.walls.tours import require_few
from mazelens.vision.readings import PlanPlacement
from mazelens.vision.walls.confidence import JUDGED, RISKS, judged
from mazelens.vision.walls.evidence import Evidence, Sign
from mazelens.vision.walls.given_ends import centre_of, on_floor
from mazelens.vision.walls.masks import disc, grown, usual_width
from mazelens.vision.walls.reading import WallReading
from mazelens.vision.walls.signs import is_same_end

from .base import SolutionData
from .places import Where, parse_place
from .plan_cells import Routed, route_and_cells
from .strokes import as_stroke, floor_with_wall, floor_without_wall, on_plan
from .walls import LatticeData, OtherEnd, WallData

if TYPE_CHECKING:
    from mazelens.solver.walls.graph import JunctionGraph

# Lengths are in corridor widths.
_AT_A_GATE = 1.5
_FURTHEST_SNAP = 6.0
_OFFERED = 0.5  # the least strength of a sign that counts as another end
_ABOUT_A_PLACED_END = DoubtKind.END_FAR_FROM_FLOOR, DoubtKind.END_WALLED_OFF


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class PlanData(WallData):
    """Its junction graph, and its cells where it is rectangular, are derived when first asked for."""

    model: WallMaze
    placement: PlanPlacement
    any_way_out: bool = False
    """Whether every gate would do as well as the goal, which is the nearest."""
    evidence: Evidence | None = None
    """What the reader saw. Without it, a corrected route keeps the doubts that it had."""
    end_chances: tuple[float, float] = (1, 1)
    """That the start and the goal are true ends. One that the user placed has 1."""

    @classmethod
    def from_reading(cls, reading: WallReading, *, lone_start: bool = False) -> Self:
        maze = cls(
            model=reading.maze,
            placement=reading.placement,
            flagged=reading.doubts,
            estimate=reading.confidence,
            evidence=reading.evidence,
            end_chances=reading.end_chances,
        )
        return maze._by_nearest_gate() if lone_start and maze._leads_out else maze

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
    def via(self) -> tuple[Point, ...]:
        return tuple(map(self._point, self.model.via))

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

    def with_via(self, places: Sequence[Where]) -> Self:
        require_few(len(places))
        found = [self._floor_at(place) for place in places]
        model = replace(self.model, via=tuple(stop for stop, _ in found))
        left = tuple(doubt for doubt in self.flagged if not (found and doubt.remedy is Remedy.VIA))
        return self._with_doubts(left)._judged(model, tuple(doubt for _, own in found for doubt in own))

    @property
    def middle(self) -> Point:
        return self._point(centre_of(self.plan, self._signs))

    @cached_property
    def other_ends(self) -> tuple[OtherEnd, ...]:
        offered = [sign.place for sign in self._signs if max(sign.way_in, sign.mark) > _OFFERED]
        ends = self.model.start, self.model.goal
        others = [place for place in offered if not any(is_same_end(self.plan, end, place) for end in ends)]
        reached = routing.reachable(self.plan, self.model.start) if others else self.plan.floor
        return tuple(OtherEnd(self._point(place), bool(reached[place])) for place in sorted(others))

    def holds(self, where: Where) -> bool:
        place = parse_place(where)
        if isinstance(place, Cell):
            return self.as_cells is not None and self.as_cells.holds(place)
        top_left, bottom_right = self.bounds
        return top_left.x <= place.x <= bottom_right.x and top_left.y <= place.y <= bottom_right.y

    def with_ends(self, start: Where | None = None, goal: Where | None = None) -> Self:
        old, chances = (self.model.start, self.model.goal), self.end_chances
        if min(chances) >= SURE and any(doubt.about_ends for doubt in self.flagged):
            chances = EVEN_CHANCE, EVEN_CHANCE
        (first, first_doubts), (last, last_doubts) = (
            (end, ()) if to is None else self._floor_at(to)
            for end, to in zip(old, (start, goal), strict=True)
        )
        if start is None and goal is not None and self._near(first, last):
            first, chances = old[1], chances[::-1]
        placed = [end for end, to in ((first, start), (last, goal)) if to is not None]
        if [parse_place(to) for to in (start, goal) if to is not None] == [self.goal, self.start]:
            placed, chances = [], chances[::-1]  # a swap says nothing of whether these are the ends
        else:
            chances = (chances[0] if start is None else 1, chances[1] if goal is None else 1)
        moved = replace(self._with_chances(chances), any_way_out=False)
        moved = moved._judged(replace(self.model, start=first, goal=last), first_doubts + last_doubts, placed)
        return moved._by_nearest_gate() if self.any_way_out and goal is None and moved._leads_out else moved

    def starting_at(self, start: Where) -> Self:
        if self._near(self._floor_at(start)[0], self.model.goal):
            return self.with_ends(self.goal, self.start).with_ends(start)
        moved = self.with_ends(start)
        return moved._by_nearest_gate() if moved._leads_out else moved

    def without_doubt(self, doubt: Doubt) -> Self:
        evidence, chances = self.evidence, (1, 1) if doubt.about_ends else self.end_chances
        if evidence and doubt.at and not doubt.about_ends:
            evidence = evidence.confirmed(self.plan.floor, self._ring(doubt))
        elif evidence:
            dismissed = {name: 0.0 for name, kind in RISKS.items() if kind is doubt.kind}
            evidence = replace(evidence, risks={**evidence.risks, **dismissed})
        return replace(super().without_doubt(doubt), evidence=evidence, end_chances=chances)

    def with_wall(self, stroke: ArrayLike) -> Self:
        points = as_stroke(stroke, self, self.placement.scale)
        return self._with_floor(floor_with_wall(self.plan, on_plan(points, self.placement)), points)

    def without_wall(self, stroke: ArrayLike, width: float | None = None) -> Self:
        points, fine = as_stroke(stroke, self, self.placement.scale), width and width / self.placement.scale
        return self._with_floor(floor_without_wall(self.plan, on_plan(points, self.placement), fine), points)

    def inverted(self) -> Self:
        """The maze with its walls as the floor, for a labyrinth whose path is the drawn line."""
        floor = self.plan.walls
        if not floor[1:-1, 1:-1].any():
            raise BadInput("This maze has no walls to take for the path: draw some first.")
        plan = FloorPlan(floor, self.plan.inside, self.plan.corridor)
        if plan.corridor > 1:  # the paper round the outermost line becomes its wall
            width, floor = usual_width(floor), np.pad(floor[1:-1, 1:-1], 1)
            plan = FloorPlan(floor, grown(plan.inside, width / 2), width)
        asked = (doubt for doubt in self.flagged if doubt.remedy is Remedy.VIA)
        return replace(
            self,
            model=routing.on_nearest_floor(plan, self.model.stops),
            flagged=(Doubt(DoubtKind.ENDS_UNCLEAR), Doubt(DoubtKind.WALLS_AS_PATH), *asked),
            any_way_out=False,
            evidence=None,
            end_chances=(EVEN_CHANCE, EVEN_CHANCE),
            estimate=None,
        )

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
    def _gates(self) -> list[PlanPixel]:
        return routing.gates(self.plan)

    @property
    def _signs(self) -> tuple[Sign, ...]:
        return self.evidence.signs if self.evidence else ()

    @property
    def _leads_out(self) -> bool:
        """Whether the start is inside and the goal is at a gate."""
        return self._at_a_gate(self.model.goal) and not self._at_a_gate(self.model.start)

    def _judged(
        self,
        model: WallMaze,
        fresh: tuple[Doubt, ...] = (),
        placed: Sequence[PlanPixel] = (),
        *,
        guess: bool = True,
    ) -> Self:
        """The maze with other ends or walls, and its route judged as the reader would."""
        unmoved = [self._point(end) for end in model.stops if end not in placed]

        def holds_still(doubt: Doubt) -> bool:
            if doubt.kind in _ABOUT_A_PLACED_END:
                return any(doubt.at and math.dist(doubt.at, end) < self.placement.scale for end in unmoved)
            return not (self.evidence and doubt.kind in JUDGED)

        kept = tuple(dict.fromkeys((*fresh, *filter(holds_still, self.flagged))))
        if self.evidence is None:
            return replace(self, model=model)._with_doubts(kept)
        reading = judged(model, self.evidence, self.placement, self.end_chances, guess=guess).with_doubts(
            kept
        )
        return replace(self, model=reading.maze, flagged=reading.doubts, estimate=reading.confidence)

    def _with_chances(self, chances: tuple[float, float]) -> Self:
        doubts = self._doubts_about_walls() if min(chances) >= SURE else self.flagged
        return replace(self, end_chances=chances)._with_doubts(doubts)

    def _ring(self, doubt: Doubt) -> Mask:
        radius = max(doubt.radius, self.corridor) / self.placement.scale
        return disc(self.plan.floor.shape, self.placement.to_plan(doubt.at or self.start), radius)

    def _at_a_gate(self, place: PlanPixel) -> bool:
        return any(self._near(place, gate) for gate in self._gates)

    def _near(self, one: PlanPixel, other: PlanPixel) -> bool:
        return math.dist(one, other) <= (_AT_A_GATE * self.plan.corridor if self.plan.corridor > 1 else 0)

    def _by_nearest_gate(self) -> Self:
        def length(model: WallMaze) -> float:
            route = routing.shortest_route(model)
            return math.inf if route is None else length_of(route)

        nearest = min((replace(self.model, goal=gate) for gate in self._gates), key=length)
        return replace(self._with_chances((self.end_chances[0], 1)), any_way_out=True)._judged(nearest)

    def _point(self, place: tuple[float, float]) -> Point:
        return Point(*self.placement.to_picture(place).tolist())

    def _floor_at(self, where: Where) -> tuple[PlanPixel, tuple[Doubt, ...]]:
        place = parse_place(where)
        if isinstance(place, Cell):
            place = self.require_cells(f"{place.name} names nothing: give a pixel as X,Y").centre(place)
        floor, doubts = on_floor(self.plan, self.placement, place, self._signs)
        if not self.holds(place) and math.dist(self._point(floor), place) > _FURTHEST_SNAP * self.corridor:
            raise BadInput(f"{place.x:.0f},{place.y:.0f} lies outside the maze: give a pixel within it.")
        return floor, doubts

    def _with_floor(self, floor: Mask, stroke: Points) -> Self:
        if not floor.any():
            raise BadInput("That wall would cover the whole maze: draw a shorter one.")
        bridges = tuple(bridge for bridge in self.plan.bridges if floor[bridge[0]] and floor[bridge[1]])
        plan = replace(self.plan, floor=floor, inside=self.plan.inside | floor, bridges=bridges)
        left = self._doubts_away_from(stroke)
        rings = [self._ring(doubt) for doubt in self.flagged if doubt not in left]
        touched = np.logical_or.reduce([floor != self.plan.floor, *rings])
        edited = replace(
            self, evidence=self.evidence and self.evidence.confirmed(floor, touched)
        )._with_doubts(left)
        shuts = bool((self.plan.floor & ~floor).any())
        if shuts and edited.evidence and all(doubt.kind is not DoubtKind.HARD_TO_READ for doubt in left):
            # Floor that the user shuts off casts no doubt on the reading.
            risks = {**edited.evidence.risks, "stranded": 0.0, "no route": 0.0}
            edited = replace(edited, evidence=replace(edited.evidence, risks=risks))
        # A wall that the user drew may well leave no route, and is not to be guessed away.
        guess = not shuts or any(doubt.kind is DoubtKind.ONLY_THROUGH_WALL for doubt in left)
        changed = edited._judged(routing.on_nearest_floor(plan, self.model.stops), guess=guess)
        return changed._by_nearest_gate() if self.any_way_out and changed._gates else changed
