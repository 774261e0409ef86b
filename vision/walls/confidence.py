"""One calibrated chance that a wall maze's answer is right, and the doubts that lower it most."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.doubts import SURE, Doubt, DoubtKind
from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import PlanPixel, WallMaze
from mazelens.solver.walls.routing import Route, shortest_route

from ..readings import PlanPlacement
from .connections import bottleneck, networks
from .evidence import LEVELS, Evidence
from .reading import WallReading
from .weak_spots import (
    CLEARLY_OPEN,
    GAP_LEVELS,
    WeakSpot,
    by_the_firmest_way,
    forced_open,
    likeliest_gap,
)
from .weights import fitted

# Each is 0 where all is well. The weights of the last three are not fitted: any one makes an answer unsure.
RISKS = {
    "wall": DoubtKind.POSSIBLE_WALL,
    "detour": DoubtKind.POSSIBLE_WALL,
    "gap": DoubtKind.POSSIBLE_GAP,
    "no route": DoubtKind.HARD_TO_READ,
    "stranded": DoubtKind.HARD_TO_READ,
    "unclear": DoubtKind.HARD_TO_READ,
    "inverted": DoubtKind.HARD_TO_READ,
    "leaky": DoubtKind.HARD_TO_READ,
    "slight": DoubtKind.MAY_BE_NO_MAZE,
    "unlike": DoubtKind.MAY_BE_NO_MAZE,
    "breach": DoubtKind.ONLY_THROUGH_WALL,
    "cut off": DoubtKind.CUT_OFF,
    "glare": DoubtKind.GLARE,
}
JUDGED = {*RISKS.values(), DoubtKind.RIVAL_ENDS, DoubtKind.ENDS_UNCLEAR}
DECISIVE = ("breach", "cut off", "glare")
RING, SMALLEST_RING = 1.5, 8  # corridor widths, and plan pixels
FAIRLY_OPEN = 2 * LEVELS
POCKET = 6  # square corridor widths
RIVAL = 0.3  # the least strength of a sign that is offered as another end


def judged(
    maze: WallMaze,
    evidence: Evidence,
    placement: PlanPlacement,
    end_chances: tuple[float, float],
    *,
    guess: bool = True,
) -> WallReading:
    """The likeliest plan for these ends. With `guess`, an unsure "no route" becomes a way through."""
    floor = evidence.openness > 0
    for stop in maze.stops:
        floor[stop] = True
    maze = replace(maze, plan=replace(maze.plan, floor=floor))
    verdict = _verdict(maze, evidence, placement, end_chances)
    if guess and shortest_route(maze) is None and chance_of(verdict.risks, (1, 1)) < SURE:
        return _verdict(forced_open(maze, evidence.openness), evidence, placement, end_chances)
    return verdict


def chance_of(
    risks: dict[str, float], end_chances: tuple[float, float], weights: dict[str, float] | None = None
) -> float:
    weights = weights or fitted("route")
    odds = weights["sure"] - sum(_cost(name, risk, weights) for name, risk in risks.items())
    return float(min(end_chances) ** weights["ends"] * (0.5 + 0.5 * math.tanh(odds / 2)))


def quality(evidence: Evidence) -> float:
    """How well a maze as a whole was read: the confidence of a route with nothing else against it."""
    return chance_of({name: risk for name, risk in evidence.risks.items() if name not in DECISIVE}, (1, 1))


def ringed(kind: DoubtKind, place: PlanPixel | None, corridor: float, placement: PlanPlacement) -> Doubt:
    if place is None:
        return Doubt(kind)
    radius = max(RING * corridor, SMALLEST_RING) * placement.scale
    return Doubt(kind, Point(*placement.to_picture(place).tolist()), radius)


def _cost(name: str, risk: float, weights: dict[str, float]) -> float:
    return risk * weights["sure" if name in DECISIVE else name]


def _verdict(
    maze: WallMaze, evidence: Evidence, placement: PlanPlacement, end_chances: tuple[float, float]
) -> WallReading:
    maze, walls = by_the_firmest_way(maze, evidence.openness)
    route, plan = shortest_route(maze), maze.plan
    numbers = networks(plan.floor, plan.bridges)
    # The floor behind a false entrance is meant to be out of reach.
    entrances = [sign.place for sign in evidence.signs if sign.is_an_entrance]
    reached = np.isin(numbers, [numbers[place] for place in (*maze.stops, *entrances) if plan.floor[place]])
    risks = {"stranded": float(1 - reached.sum() / plan.floor.sum())}
    places: dict[str, PlanPixel] = {}
    if route is None:
        weakest = bottleneck(evidence.openness, plan.bridges, maze.stops)
        risks["no route"] = (
            1
            + max(0, weakest + CLEARLY_OPEN) / LEVELS
            + 4 * (bool(plan.bridges) or _is_sealed_in(maze, evidence, numbers))
        )
    else:
        _add_route_risks(maze, route, walls, evidence, risks, places)
    risks |= evidence.risks
    marked = [sign.place for sign in evidence.signs if sign.mark > SURE]
    ends = zip((maze.start, maze.goal), end_chances, strict=True)
    if route is not None and all(chance == 1 or end in marked for end, chance in ends):
        risks["cut off"] = 0  # what is missing holds neither end, and the route does without it
    doubts = _doubts(maze, evidence, placement, end_chances, risks, places)
    return WallReading(maze, placement, doubts, chance_of(risks, end_chances), evidence, end_chances, risks)


def _doubts(
    maze: WallMaze,
    evidence: Evidence,
    placement: PlanPlacement,
    end_chances: tuple[float, float],
    risks: dict[str, float],
    places: dict[str, PlanPixel],
) -> tuple[Doubt, ...]:
    """The gravest first, until the answer would be sure if they were settled."""
    doubts, left = [], dict(risks)
    while chance_of(left, end_chances) < SURE:
        name = max(
            left,
            key=lambda name: (name in DECISIVE and left[name] == 1, _cost(name, left[name], fitted("route"))),
        )
        if chance_of(left, (1, 1)) > chance_of(left | {name: 0}, end_chances) and min(end_chances) < 1:
            doubts.append(_about_ends(maze, evidence, placement, end_chances))
            end_chances = 1, 1
            continue
        doubt = ringed(RISKS[name], places.get(name), maze.plan.corridor, placement)
        doubts += [doubt] * all((doubt.at or doubt) != (other.at or other) for other in doubts)
        left[name] = 0
    return tuple(doubts)


def _is_sealed_in(maze: WallMaze, evidence: Evidence, numbers: NDArray[np.int32]) -> bool:
    """Whether an end that is no gate has hardly any floor round it, as in a drawing that was read as wall."""
    gates = {numbers[sign.place] for sign in evidence.signs if sign.way_in > RIVAL}
    rooms = [(numbers == numbers[stop]).sum() for stop in maze.stops if numbers[stop] not in gates]
    return any(room < POCKET * maze.plan.corridor**2 for room in rooms)


def _add_route_risks(
    maze: WallMaze,
    route: Route,
    walls: list[WeakSpot],
    evidence: Evidence,
    risks: dict[str, float],
    places: dict[str, PlanPixel],
) -> None:
    for name, risk in (("wall", _shutness), ("detour", _detour_risk)):
        if wall := max(walls, key=risk, default=None):
            risks[name], places[name] = risk(wall), wall.place
    if breach := next((wall for wall in walls if wall.openness < 0), None):
        risks["breach"], places["breach"] = 1, breach.place
    if gap := likeliest_gap(maze, evidence.openness):
        risks["gap"], places["gap"] = 1 + (gap.openness - GAP_LEVELS[0]) / LEVELS, gap.place
    spots = np.rint(route).astype(int)
    if len(burnt := spots[evidence.glare[spots[:, 0], spots[:, 1]]]):
        risks["glare"], places["glare"] = 1, PlanPixel(*burnt[len(burnt) // 2].tolist())


def _shutness(wall: WeakSpot) -> float:
    return (CLEARLY_OPEN - wall.openness) / LEVELS


def _detour_risk(wall: WeakSpot) -> float:
    """A maze seldom has no route, so a doubtful place is likelier shut if there is a way round it."""
    return 0 if wall.is_slight else max(0.0, _shutness(wall) - max(0, FAIRLY_OPEN - wall.detour) / LEVELS)


def _about_ends(
    maze: WallMaze, evidence: Evidence, placement: PlanPlacement, end_chances: tuple[float, float]
) -> Doubt:
    corridor, ends = maze.plan.corridor, (maze.start, maze.goal)
    rivals = [
        sign for sign in evidence.signs if min(math.dist(sign.place, end) for end in ends) > 2 * corridor
    ]
    offered = tuple(
        Point(*placement.to_picture(sign.place).tolist()) for sign in rivals if sign.strength > RIVAL / 3
    )
    if rivals and rivals[0].strength > RIVAL:
        return replace(ringed(DoubtKind.RIVAL_ENDS, rivals[0].place, corridor, placement), places=offered)
    weaker = ends[int(np.argmin(end_chances))] if max(end_chances) > RIVAL else None
    return replace(ringed(DoubtKind.ENDS_UNCLEAR, weaker, corridor, placement), places=offered)
