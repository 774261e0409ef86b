"""One maze as read in one view, and how good that reading is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mazelens.solver.doubts import SURE, Doubt, DoubtKind
from mazelens.solver.geometry import Points
from mazelens.solver.walls.routing import shortest_route

from . import masks
from .confidence import chance_of, quality
from .evidence import Sign
from .inked_signs import BARE
from .network import STEP
from .reading import WallReading
from .views import Region, View

FAIR = 0.8  # in quality
ALONG_THE_RIM = 0.75  # of a route
BROADEST_WALLS = 0.7  # of a maze
BROAD = 0.7  # corridor widths


@dataclass(frozen=True, eq=False)
class Found:
    view: View
    region: Region
    reading: WallReading
    is_a_fluke: bool = False
    """Whether most looks saw nothing like a maze there."""

    @property
    def confidence(self) -> float:
        return self.reading.confidence or 0

    @property
    def quality(self) -> float:
        return quality(self.reading.evidence) if self.reading.evidence else 1

    @property
    def signs(self) -> tuple[Sign, ...]:
        return self.reading.evidence.signs if self.reading.evidence else ()

    @property
    def has_marks(self) -> bool:
        return any(sign.mark > max(SURE, sign.way_in) for sign in self.signs)

    @property
    def has_told_ends(self) -> bool:
        """Whether each is given, or named by a word."""
        named = [sign.place for sign in self.signs if sign.word]
        ends = zip(self.reading.maze.stops, self.reading.end_chances, strict=True)
        return all(chance == 1 or end in named for end, chance in ends)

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

    @cached_property
    def may_be_on_the_outer_wall(self) -> bool:
        """A broad wall joins two gates as well as a road does, but only along the maze's rim."""
        plan = self.reading.maze.plan
        if self.route is None or plan.floor[plan.inside].mean() > BROADEST_WALLS:
            return False
        # Most floors are light, so one is suspect only beside a dark tone that could be the floor instead.
        if not self.view.inverted and (
            masks.usual_width(plan.walls) < BROAD * plan.corridor
            or self.view.paper.ink[plan.walls].mean() < BARE
        ):
            return False
        trail = masks.trail(plan.floor.shape, self.reading.placement.to_places(self.route))
        return bool((masks.depth_in(plan.inside)[trail] < plan.corridor + STEP).mean() > ALONG_THE_RIM)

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

    def doubted(self, kind: DoubtKind) -> "Found":
        return replace(self, reading=self.reading.with_doubts((Doubt(kind),)))


def merit(found: Sequence[Found]) -> float:
    return sum((each.confidence + 0.5) * each.quality * each.region.area for each in found)
