"""Choose a maze's start and goal among its signs, and say how likely each is."""

from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.walls.plan import FloorPlan, PlanPixel
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import FloorGraph

from . import masks
from .end_features import UNKNOWN, Candidates, direction_features
from .evidence import Sign
from .signs import is_same_end, standing_room
from .weights import weighed

SUREST = 0.999
FAINT = 0.5  # a weaker sign may win only because the true end was missed, so its chance is capped
CLEAR, LEAD = 0.65, 0.3  # the strength of a clear sign, and how far an end must outdo one in some way


@dataclass(frozen=True)
class ChosenEnds:
    start: PlanPixel
    goal: PlanPixel
    chances: tuple[float, float]
    """That each is one of the true ends. An end that the user placed has 1."""


def chosen_ends(
    plan: FloorPlan, signs: tuple[Sign, ...], start: PlanPixel | None = None, goal: PlanPixel | None = None
) -> ChosenEnds:
    """The likeliest pair that holds the ends given."""
    if start and goal:
        return ChosenEnds(start, goal, (1, 1))
    if given := start or goal:
        twins = [sign for sign in signs if is_same_end(plan, given, sign.place)]
        own = replace(twins[0], place=given) if twins and twins[0].strength > 0.5 else Sign(given, marked=1)
        signs = own, *(sign for sign in signs if sign not in twins)
    candidates = Candidates(plan, signs)
    scores = {pair: score for pair, score in pair_scores(candidates).items() if not given or signs[0] in pair}
    if not scores:
        return _guessed(plan, signs, start, goal)
    odds = np.array([weighed("ends", {"pair": 1, "score": score}) for score in scores.values()])
    chances = dict(zip(scores, np.exp(odds - np.logaddexp.reduce([0, *odds])).tolist(), strict=True))
    first, second = max(chances, key=chances.__getitem__)
    if goal or (not start and weighed("direction", direction_features(plan, first, second)) < 0):
        first, second = second, first
    # Two signs with nothing between them are parts of one drawing, and no puzzle.
    in_sight = bool(plan.floor[masks.trail(plan.floor.shape, np.array([first.place, second.place]))].all())
    beyond = candidates.beyond(first, second)

    def chance_at(end: Sign) -> float:
        if given and end is signs[0]:
            return 1
        # The ranking favours the longest route, but between equal signs that is only a guess.
        ties = sum(_is_as_good(rival, end) for rival in candidates.rivals(first, second))
        near = candidates.beside(end)
        ties += any(all(_is_marked_better(gate, sign) for sign in near) for gate in beyond)
        most = min(SUREST / (1 + ties + in_sight), end.strength / FAINT)
        return min(most, sum(chance for pair, chance in chances.items() if near.intersection(pair)))

    return ChosenEnds(first.place, second.place, (chance_at(first), chance_at(second)))


def pair_scores(candidates: Candidates) -> dict[tuple[Sign, Sign], float]:
    """The log odds of each pair against "no clear ends", on a generated page. Printed ones are plainer."""
    return {pair: weighed("pair", features) for pair, features in candidates.pair_features().items()}


def _is_as_good(rival: Sign, end: Sign) -> bool:
    leads = (
        end.way_in - rival.way_in,
        end.mark - rival.mark,
        end.spot - 2 * rival.spot - LEAD,
        end.centre - rival.centre,
        abs(end.word) - abs(rival.word),
    )
    return rival.strength > CLEAR and (max(leads) < LEAD or rival.mark > end.strength + LEAD / 2)


def _is_marked_better(gate: Sign, end: Sign) -> bool:
    """Then the gate may be the true end, though it leads nowhere."""
    leads = gate.mark - end.mark, gate.spot - end.spot, abs(gate.word) - abs(end.word)
    return gate.way_in > CLEAR and max(leads) > CLEAR > end.centre


def _guessed(
    plan: FloorPlan, signs: tuple[Sign, ...], start: PlanPixel | None, goal: PlanPixel | None
) -> ChosenEnds:
    """With one sign or none: from it, or from the top left, to the far end of the floor."""
    known = signs[0].place if signs else nearest(standing_room(plan), PlanPixel(0, 0))
    far = FloorGraph(plan.floor, plan.bridges).walk_from(known).farthest()
    chance = 1.0 if start or goal else signs[0].strength / 2 if signs else UNKNOWN
    return ChosenEnds(far, known, (UNKNOWN, chance)) if goal else ChosenEnds(known, far, (chance, UNKNOWN))
