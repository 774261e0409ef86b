"""Read a road of flat colour as it is drawn, and weigh that against what the network made of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from mazelens.solver.doubts import DoubtKind
from mazelens.solver.geometry import Point, Points
from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest

from ..readings import Pixels, PlanPlacement
from . import masks
from .candidates import Request, read_exact_plan
from .evidence import CLEAR_SIGN, Sign
from .found import Found
from .network import STEP, label
from .road_ends import KERB, SMALL_MARK, drawn_beside, tip_signs
from .roads import roads_in
from .signs import MOST_SIGNS, is_same_end
from .views import View, cropped
from .voting import has_the_ends_of

SIDE = 600  # pixels, of a square picture
SEEN, AS_LARGE = 0.3, 0.4  # the strengths of a mark
WHOLE = 0.5  # of a maze that the network saw
MOSTLY, ALL_THE_WAY = 0.5, 0.95  # of a route
FEW = 1  # drawings beside a road, other than its ends
# Lengths are in road widths.
SPARSE = 150  # the network has enough of a longer road to tell it from walls
AT_A_TIP = 2.0
SPECK = 0.3  # squared: a drawing is larger


def with_roads(request: Request, found: list[Found]) -> list[Found]:
    """The mazes that the network found, with a road in place of each that it reads better."""
    height, width = request.picture.shape[:2]
    pixels, placement = cropped(request.picture, (0, 0, width, height), math.sqrt(height * width) / SIDE)
    for plan, is_even in roads_in(pixels):
        road = _Road(request, pixels, placement, plan)
        if better := _in_place_of(found, road, is_even=is_even):
            found = [better, *(each for each in found if not each.region.meets(better.region))]
        found = [
            each.doubted(DoubtKind.ENDS_UNCLEAR) if road.has_more_ends_than(each) else each for each in found
        ]
    return found


def _in_place_of(found: list[Found], road: "_Road", *, is_even: bool) -> Found | None:
    """The road's reading, if it is a maze's way and the network did not read that as well."""
    walked = [each for each in found if road.share_of(each) > MOSTLY]
    if any(not each.reading.doubts and road.bears(each) for each in walked):
        return None
    # Broad walls are as even as a road, but a maze's ends do not stand at their tips.
    is_sparse = is_even and road.plan.floor.sum() < SPARSE * road.plan.corridor**2
    is_seen = any(not each.may_be_on_the_outer_wall for each in walked)
    if is_seen and road.request.given:
        fits = road.holds_given_ends()
    else:
        fits = (is_seen or is_sparse) and road.has_ends_at_tips()
    if not fits:
        return None
    read = road.read()
    if not read.has_a_firm_route:
        return None
    if any(each.region.meets(read.region) and each.region.overlap(read.region) < WHOLE for each in found):
        return None  # it is a stretch of ground, or an answer drawn in a larger maze
    if not road.has_plain_ends(read) and not any(_shares_its_ends(read, each) for each in walked):
        read = read.doubted(DoubtKind.ENDS_UNCLEAR)
    return read if all(_is_better(read, each) for each in walked) else None


def _is_better(road: Found, seen: Found) -> bool:
    """The road's floor is the more exact, but the network has learnt to tell an end from scenery."""
    if _shares_its_ends(road, seen):
        return not road.reading.doubts or road.confidence > seen.confidence
    return bool(seen.reading.doubts) and road.confidence > seen.confidence


def _shares_its_ends(road: Found, seen: Found) -> bool:
    """Two tips may lie side by side, so it is the walk along the road that must be short."""
    if road.has_told_ends:
        return has_the_ends_of(road, seen)
    maze, placement = road.reading.maze, road.reading.placement
    others = [nearest(maze.plan.floor, placement.to_plan(Point(*end))) for end in seen.ends]
    return all(any(is_same_end(maze.plan, end, other) for other in others) for end in maze.stops)


@dataclass(frozen=True, eq=False)
class _Road:
    request: Request
    pixels: Pixels
    placement: PlanPlacement
    plan: FloorPlan

    @cached_property
    def drawn(self) -> Mask:
        return drawn_beside(self.plan, self.pixels)

    @cached_property
    def kerbed(self) -> Mask:
        return masks.grown(self.plan.floor, KERB * self.plan.corridor)

    @cached_property
    def signs(self) -> list[Sign]:
        return tip_signs(self.plan, self.drawn)

    @cached_property
    def likely_tips(self) -> Sequence[Sign]:
        cast = self.request.cast
        return cast.weighed(self.signs, self.placement) if cast else self.signs

    def share_of(self, found: Found) -> float:
        """How much of a route lies on this road or its kerb."""
        return 0 if found.route is None else float(self.kerbed[self._trail(found.route)].mean())

    def bears(self, found: Found) -> bool:
        """Whether a route keeps to the road with no leap, from tip to tip or up to an end given on it."""
        if found.route is None or self.share_of(found) <= ALL_THE_WAY:
            return False
        floor = self.plan.floor
        trail = self._trail(found.route) & floor
        reached = masks.spread(trail, floor, round(self.plan.corridor))
        given = [place for place in map(self._place, self.request.given) if floor[place]]
        at_tips = sum(self._is_at_a_tip(self._place(Point(*end)), self.signs) for end in found.ends)
        is_unbroken = len(masks.parts(trail, corners=True).over(0)) == 1
        return is_unbroken and all(reached[end] for end in given) and at_tips + len(given) >= 2

    def has_more_ends_than(self, found: Found) -> bool:
        """Whether a sure route between two drawings could as well lead to a third."""
        if found.reading.doubts or found.has_told_ends or self.share_of(found) < MOSTLY:
            return False
        placement, reach = found.reading.placement, AT_A_TIP * self.plan.corridor * self.placement.scale
        marks = [placement.to_picture(sign.place) for sign in found.signs if sign.marked > SEEN]
        joined = masks.part_at(self.plan.floor, nearest(self.plan.floor, self._place(Point(*found.ends[0]))))
        tips = [
            self.placement.to_picture(sign.place)
            for sign in self.likely_tips
            if sign.marked > AS_LARGE and joined[sign.place]
        ]
        return any(
            any(math.dist(tip, mark) < reach for mark in marks)
            and all(math.dist(tip, end) > 2 * reach for end in found.ends)
            for tip in tips
        )

    def holds_given_ends(self) -> bool:
        """On itself or on a drawing, and not on the bare ground."""
        fit = self.kerbed | masks.without_holes(self.drawn)
        return all(fit[self._place(end)] for end in self.request.given)

    def has_ends_at_tips(self) -> bool:
        marked = [sign for sign in self.likely_tips if sign.strength >= SMALL_MARK]
        given = [self._place(end) for end in self.request.given]
        at_tips = all(self._is_at_a_tip(end, self.signs if self.plan.floor[end] else marked) for end in given)
        clear = sum(sign.strength > CLEAR_SIGN for sign in marked)
        return self.holds_given_ends() and at_tips and clear + len(given) >= 2

    def has_plain_ends(self, read: Found) -> bool:
        """Whether both are given or named, or else no scenery could stand at a tip by chance."""
        if self.request.cast and self.request.cast.stands_at(read.ends):
            return True
        corridor, things = self.plan.corridor, masks.parts(self.drawn)
        beside = things.counts(masks.grown(self.plan.floor, AT_A_TIP * corridor)) > 0
        scenery = (beside & (things.areas > SPECK * corridor**2)).sum() - 2
        has_a_skyline = (beside & (things.boxes[:, 2] > self.drawn.shape[1] / 2)).any()
        return bool(scenery <= FEW and not has_a_skyline) or read.has_told_ends

    def read(self) -> Found:
        plan, (height, width) = self.plan, self.request.picture.shape[:2]
        view = View(self.pixels, self.placement, (0, 0, width, height), False, label(self.pixels))
        view = view.with_floor(plan.floor).with_marks(self.drawn)
        kept = {sign.place for sign in self.likely_tips[:MOST_SIGNS]}
        signs = tuple(sign for sign in self.signs if sign.place in kept)
        reading = read_exact_plan(replace(self.request, is_a_road=True), view, plan, signs)
        return Found(view, view.region_of(plan.inside[::STEP, ::STEP]), reading)

    def _trail(self, route: Points) -> Mask:
        return masks.trail(self.plan.floor.shape, self.placement.to_places(route))

    def _is_at_a_tip(self, place: PlanPixel, tips: list[Sign]) -> bool:
        return any(math.dist(place, tip.place) < AT_A_TIP * self.plan.corridor for tip in tips)

    def _place(self, point: Point) -> PlanPixel:
        return self.placement.nearest_pixel(point, self.plan.floor.shape)
