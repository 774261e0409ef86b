"""One maze as read in one view, and how good that reading is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from mazelens.solver.doubts import SURE, Doubt, DoubtKind
from mazelens.solver.geometry import Point, Points
from mazelens.solver.walls.routing import nearest, reachable, shortest_route

from . import masks
from .confidence import chance_of, quality
from .evidence import Sign
from .inked_signs import BARE
from .network import STEP
from .reading import WallReading
from .views import Region, View

FAIR = 0.8  # in quality
MARKED = 0.7  # the height of the network's peak
MOST_OF_THE_WAY, HALF_THE_WAY = 0.75, 0.5
BROADEST_WALLS = 0.7  # of a maze
# Lengths are in corridor widths.
BROAD, VERY_BROAD = 0.7, 2.0
BESIDE = 2.5


@dataclass(frozen=True, eq=False)
class Found:
    view: View
    region: Region
    reading: WallReading
    is_a_fluke: bool = False
    """Whether most looks saw nothing like a maze there."""
    is_of_blocks: bool = False

    @property
    def confidence(self) -> float:
        return self.reading.confidence or 0

    @property
    def quality(self) -> float:
        return quality(self.reading.evidence) if self.reading.evidence else 1

    @property
    def has_a_firm_route(self) -> bool:
        """Whether it would be sure if its ends were."""
        return self.route is not None and chance_of(self.reading.risks, (1, 1)) >= SURE

    @property
    def signs(self) -> tuple[Sign, ...]:
        return self.reading.evidence.signs if self.reading.evidence else ()

    @property
    def has_marks(self) -> bool:
        return any(sign.mark > max(SURE, sign.way_in) for sign in self.signs)

    @property
    def passes_over_marks(self) -> bool:
        """Whether the network saw two marked ends, and one lies elsewhere while an end here has no mark."""
        peaks, maze = masks.peaks(self.view.labels.chance("marked"), MARKED, STEP), self.reading.maze
        apart = np.array([[math.dist(STEP * at, end) for end in maze.stops] for _, at in peaks])
        near = apart < BESIDE * maze.plan.corridor
        return len(peaks) >= 2 and not (near.any(axis=0).all() or near.any(axis=1).all())

    @property
    def has_told_ends(self) -> bool:
        """Whether each is given, or named by a word."""
        named = [sign.place for sign in self.signs if sign.word]
        ends = zip(self.reading.maze.stops, self.reading.end_chances, strict=True)
        return all(chance == 1 or end in named for end, chance in ends)

    @property
    def end_signs(self) -> list[Sign]:
        return [sign for sign in self.signs if sign.place in self.reading.maze.stops]

    @property
    def has_a_named_end(self) -> bool:
        return any(sign.word for sign in self.end_signs)

    @property
    def is_like_a_maze(self) -> bool:
        """Whatever its ends: most of a drawing's spaces are closed."""
        risks = {name: self.reading.risks[name] for name in ("unclear", "unlike", "inverted", "stranded")}
        risks["stranded"] *= 1 - self.reading.risks["cut off"]
        return chance_of(risks, (1, 1)) > FAIR and not self.is_a_pattern

    @property
    def is_a_pattern(self) -> bool:
        """Such as tiles or wood grain: it runs off the picture, and reads poorly."""
        return self.reading.risks["cut off"] == 1 and self.quality < FAIR

    @property
    def has_a_fine_floor(self) -> bool:
        """Fine lines on a dark ground are likelier walls."""
        return self._breadth > VERY_BROAD

    @cached_property
    def _breadth(self) -> float:
        """Of the walls, in corridor widths."""
        plan = self.reading.maze.plan
        return masks.usual_width(plan.walls) / plan.corridor

    @cached_property
    def may_be_on_the_outer_wall(self) -> bool:
        """A broad wall joins two gates as well as a road does, but only along the maze's rim."""
        plan = self.reading.maze.plan
        if self.route is None or plan.floor[plan.inside].mean() > BROADEST_WALLS:
            return False
        if sum(sign.opening > SURE for sign in self.end_signs) == 2:
            return False  # a wall does not run out onto the page
        # Most floors are light, so one is suspect only beside a dark tone that could be the floor instead.
        if not self.view.inverted and (
            self._breadth < BROAD or self.view.paper.ink[plan.walls].mean() < BARE
        ):
            return False
        trail = masks.trail(plan.floor.shape, self.reading.placement.to_places(self.route))
        on_the_rim = (masks.depth_in(plan.inside)[trail] < plan.corridor + STEP).mean()
        is_suspect = self.has_a_fine_floor and min(self.reading.end_chances) < 1
        return bool(on_the_rim > (HALF_THE_WAY if is_suspect else MOST_OF_THE_WAY))

    @property
    def corridor(self) -> float:
        """In picture pixels, as are the ends and the route."""
        return self.reading.maze.plan.corridor * self.reading.placement.scale

    @property
    def ends(self) -> Points:
        return self.reading.placement.to_picture([self.reading.maze.start, self.reading.maze.goal])

    @cached_property
    def route(self) -> Points | None:
        way = shortest_route(self.reading.maze)
        return None if way is None else self.reading.placement.to_picture(way)

    def swapped(self) -> "Found":
        maze, (first, last) = self.reading.maze, self.reading.end_chances
        maze = replace(maze, start=maze.goal, goal=maze.start)
        return replace(self, reading=replace(self.reading, maze=maze, end_chances=(last, first)))

    def leads_to(self, at: Point) -> bool:
        maze, place = self.reading.maze, self.reading.placement.to_plan(at)
        return bool(reachable(maze.plan, maze.start)[nearest(maze.plan.floor, place)])

    def doubted(self, kind: DoubtKind) -> "Found":
        return replace(self, reading=self.reading.with_doubts((Doubt(kind),)))


def merit(found: Sequence[Found]) -> float:
    return sum((each.confidence + 0.5) * each.quality * each.region.area for each in found)


def all_doubted(found: list[Found], kind: DoubtKind) -> list[Found]:
    return [each.doubted(kind) for each in found]


def are_sure(found: list[Found]) -> bool:
    return bool(found) and not any(each.reading.doubts for each in found)
