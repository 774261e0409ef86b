"""Choose a maze's start and goal among its signs, and say how likely each is."""

import math
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from mazelens.solver.walls.plan import FloorPlan, PlanPixel
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import FloorGraph

from .connections import networks
from .evidence import LEVELS, Evidence, Sign
from .signs import is_same_end, standing_room
from .weights import fitted, weighed

Features = dict[str, float]

NEARLY_OPEN = -3 * LEVELS
TRIVIAL = 0.04  # of the floor lies nearer to each end than the other end does
POOLED, POOLED_SHARE = 3.5, 0.2  # in corridor widths and of the maze: signs this close give one answer
SUREST = 0.999
CLEAR, LEAD = 0.65, 0.3  # the strength of a clear sign, and how far an end must outdo one in some way
# The ranking is fitted on generated pages, whose ends are illegible far more often than printed ones.
LEGIBILITY = 0.2
UNKNOWN = 0.02  # the chance of an end that nothing points to


@dataclass(frozen=True)
class ChosenEnds:
    start: PlanPixel
    goal: PlanPixel
    chances: tuple[float, float]
    """That each is one of the true ends. An end that the user placed has 1."""


def chosen_ends(
    plan: FloorPlan, evidence: Evidence, start: PlanPixel | None, goal: PlanPixel | None
) -> ChosenEnds:
    """The likeliest pair that holds the ends given."""
    if start and goal:
        return ChosenEnds(start, goal, (1, 1))
    signs, given = evidence.signs, start or goal
    if given:
        twins = [sign for sign in signs if is_same_end(plan, given, sign.place)]
        own = replace(twins[0], place=given) if twins and twins[0].strength > 0.5 else Sign(given, marked=1)
        signs = own, *(sign for sign in signs if sign not in twins)
    pairs = {
        pair: each
        for pair, each in pair_features(plan, evidence, signs).items()
        if not given or pair[0] is signs[0]
    }
    if not pairs:
        return _guessed(plan, signs, start, goal)
    scores = np.array([weighed("pair", each) for each in pairs.values()])
    odds = np.exp(scores - scores.max())
    any_pair = odds.sum() / (odds.sum() + np.exp(fitted("pair")["none"] - scores.max()))
    chances = dict(zip(pairs, (odds / odds.sum() * any_pair**LEGIBILITY).tolist(), strict=True))
    first, second = max(chances, key=chances.__getitem__)
    if goal or (not start and weighed("direction", direction_features(plan, first, second)) < 0):
        first, second = second, first
    joined = networks(plan.floor, plan.bridges)
    pooled = min(POOLED * plan.corridor, POOLED_SHARE * math.sqrt(plan.inside.sum()))
    at_first, at_second = (
        {s for s in signs if joined[s.place] == joined[end.place] and math.dist(s.place, end.place) < pooled}
        for end in (first, second)
    )
    spare = [s for s in set(signs) - at_first - at_second if joined[s.place] == joined[first.place]]

    def chance_at(end: Sign, near: set[Sign]) -> float:
        if given and end is signs[0]:
            return 1
        # The ranking favours the longest route, but between equal signs that is only a guess.
        most = SUREST / (1 + sum(_is_as_good(rival, end) for rival in spare))
        return min(most, sum(chance for pair, chance in chances.items() if near.intersection(pair)))

    return ChosenEnds(first.place, second.place, (chance_at(first, at_first), chance_at(second, at_second)))


def pair_features(
    plan: FloorPlan, evidence: Evidence, signs: tuple[Sign, ...]
) -> dict[tuple[Sign, Sign], Features]:
    joined = networks(plan.floor, plan.bridges)
    nearly = networks(evidence.openness > NEARLY_OPEN, plan.bridges)
    shares = np.bincount(joined[plan.floor]) / plan.floor.sum()
    graph = FloorGraph(plan.floor, plan.bridges)
    depths = {sign: graph.shares_nearer(sign.place, [other.place for other in signs]) for sign in signs}
    any_open, found = max((sign.opening for sign in signs), default=0), {}
    for (first, one), (second, other) in combinations(enumerate(signs), 2):
        parts = {joined[one.place], joined[other.place]}
        depth = min(depths[one][second], depths[other][first]) * shares[list(parts)].sum()
        found[one, other] = _reasons(one, other) | {
            "shut": any_open * sum(sign.gate * (1 - sign.opening) * (1 - sign.mark) for sign in (one, other)),
            "joined": float(len(parts) == 1),
            "clear and joined": (len(parts) == 1) * min(one.strength, other.strength),
            "nearly joined": float(nearly[one.place] == nearly[other.place]),
            "trivial": max(0.0, 1 - depth / TRIVIAL),
            "depth": math.sqrt(depth),
            "reach": float(shares[list(parts)].sum()),
        }
    return found


def direction_features(plan: FloorPlan, start: Sign, goal: Sign) -> Features:
    """Each changes its sign when the ends are swapped."""
    down, right = np.subtract(goal.place, start.place) / plan.floor.shape
    return {
        "mark": start.start_odds - goal.start_odds,
        "word": start.word - goal.word,
        "green": (start.green - goal.green) * math.sqrt(start.spot * goal.spot),
        "gate": start.way_in - start.centre - goal.way_in + goal.centre,
        "corner": float(down + right) / 2,
    }


def _is_as_good(rival: Sign, end: Sign) -> bool:
    leads = (
        end.way_in - rival.way_in,
        end.mark - rival.mark,
        end.centre - rival.centre,
        abs(end.word) - abs(rival.word),
    )
    return rival.strength > CLEAR and (max(leads) < LEAD or rival.mark > end.strength + LEAD / 2)


def _reasons(one: Sign, other: Sign) -> Features:
    roles = [np.tanh(sign.start_odds / 2 + 2 * sign.word + sign.green * sign.spot) for sign in (one, other)]
    return {
        "pair": 1.0,
        "strength": math.log((one.strength + UNKNOWN) * (other.strength + UNKNOWN)),
        "weaker": min(one.strength, other.strength) ** 2,
        "open gates": one.gate * one.opening + other.gate * other.opening,
        "marked gates": one.way_in * one.mark + other.way_in * other.mark,
        "told": float(np.abs(roles).sum()),
        "gates": one.gate + other.gate,
        "openings": one.opening + other.opening,
        "marks": one.marked + other.marked,
        "spots": one.spot + other.spot,
        "centres": one.centre + other.centre,
        "words": abs(one.word) + abs(other.word),
        "two gates": min(one.way_in, other.way_in),
        "two marks": min(one.mark, other.mark),
        "gate and centre": max(min(one.way_in, other.centre), min(other.way_in, one.centre)),
        "gate and mark": max(min(one.way_in, other.mark), min(other.way_in, one.mark)),
        "same role": float(roles[0] * roles[1]),
    }


def _guessed(
    plan: FloorPlan, signs: tuple[Sign, ...], start: PlanPixel | None, goal: PlanPixel | None
) -> ChosenEnds:
    """With one sign or none: from it, or from the top left, to the far end of the floor."""
    known = signs[0].place if signs else nearest(standing_room(plan), PlanPixel(0, 0))
    far = FloorGraph(plan.floor, plan.bridges).walk_from(known).farthest()
    chance = 1.0 if start or goal else signs[0].strength / 2 if signs else UNKNOWN
    return ChosenEnds(far, known, (UNKNOWN, chance)) if goal else ChosenEnds(known, far, (chance, UNKNOWN))
