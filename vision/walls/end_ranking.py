"""Choose a maze's start and goal among its signs, and say how likely each is."""

from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.walls.plan import FloorPlan, PlanPixel
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import FloorGraph

from .end_features import UNKNOWN, Candidates, Features, Pair, direction_features
from .evidence import CLEAR_SIGN, Sign
from .signs import is_same_end, standing_room
from .weights import weighed

SUREST = 0.999
FAINT = 0.5  # a weaker sign may win only because the true end was missed, so its chance is capped
LEAD = 0.65  # in strength, of a gate that is marked better than an end
LAYOUT = "depth", "same side"


@dataclass(frozen=True)
class ChosenEnds:
    start: PlanPixel
    goal: PlanPixel
    chances: tuple[float, float]
    """That each is one of the true ends. An end that the user placed has 1."""

    def swapped(self) -> "ChosenEnds":
        return ChosenEnds(self.goal, self.start, self.chances[::-1])


def chosen_ends(
    plan: FloorPlan, signs: tuple[Sign, ...], start: PlanPixel | None = None, goal: PlanPixel | None = None
) -> ChosenEnds:
    """The likeliest pair that holds the ends given."""
    if start and goal:
        return ChosenEnds(start, goal, (1, 1))
    if given := start or goal:
        twins = [sign for sign in signs if is_same_end(plan, given, sign.place)]
        own = (
            replace(twins[0], place=given)
            if twins and twins[0].strength > CLEAR_SIGN
            else Sign(given, marked=1)
        )
        signs = own, *(sign for sign in signs if sign not in twins)
    candidates = Candidates(plan, signs)
    pairs = {pair: each for pair, each in candidates.pair_features().items() if not given or signs[0] in pair}
    if not pairs:
        return _guessed(plan, signs, start, goal)
    chances = _chances(pairs)
    first, second = max(chances, key=chances.__getitem__)
    # The ranking favours the longest route, but between equal signs on one floor that is only a guess.
    alike, beyond = {name: pairs[first, second][name] for name in LAYOUT}, candidates.beyond(first, second)
    by_signs = _chances(
        {pair: each if beyond.issuperset(pair) else each | alike for pair, each in pairs.items()}
    )
    # Two signs with nothing between them are parts of one drawing, and no puzzle.
    in_sight = candidates.in_sight(first, second)

    def chance_of_all(*ends: Sign) -> float:
        wanted = [candidates.beside(end) for end in ends]
        alike_pairs = [pair for pair in pairs if all(near.intersection(pair) for near in wanted)]
        return min(sum(each[pair] for pair in alike_pairs) for each in (chances, by_signs))

    # Of three equal gates each is likely to be an end, but no two of them are.
    weaker = min(first, second, key=chance_of_all)

    def chance_at(end: Sign) -> float:
        if given and end is signs[0]:
            return 1
        near = candidates.beside(end)
        passed_over = any(all(_is_marked_better(gate, sign) for sign in near) for gate in beyond)
        pooled = chance_of_all(first, second) if end is weaker else chance_of_all(end)
        return min(pooled, SUREST / (1 + in_sight + passed_over), end.strength / FAINT)

    ends = ChosenEnds(first.place, second.place, (chance_at(first), chance_at(second)))
    forwards = start if given else weighed("direction", direction_features(plan, signs, first, second)) >= 0
    return ends if forwards else ends.swapped()


def _chances(pairs: dict[Pair, Features]) -> dict[Pair, float]:
    """What they leave of 1 is the chance of no clear ends."""
    odds = np.array([weighed("ends", calibrated(features)) for features in pairs.values()])
    return dict(zip(pairs, np.exp(odds - np.logaddexp.reduce([0, *odds])).tolist(), strict=True))


def calibrated(features: Features) -> Features:
    """A pair's log odds against "no clear ends" hold for a generated page. Printed ends are plainer."""
    return {"pair": 1, "score": weighed("pair", features)}


def _is_marked_better(gate: Sign, end: Sign) -> bool:
    """Then the gate may be the true end, though it leads nowhere."""
    leads = gate.mark - end.mark, gate.spot - end.spot, abs(gate.word) - abs(end.word)
    return gate.way_in > LEAD and max(leads) > LEAD > end.centre


def _guessed(
    plan: FloorPlan, signs: tuple[Sign, ...], start: PlanPixel | None, goal: PlanPixel | None
) -> ChosenEnds:
    """With one sign or none: from it, or from the top left, to the far end of the floor."""
    known = signs[0].place if signs else nearest(standing_room(plan), PlanPixel(0, 0))
    far = FloorGraph(plan.floor, plan.bridges).walk_from(known).farthest()
    chance = 1.0 if start or goal else signs[0].strength / 2 if signs else UNKNOWN
    return ChosenEnds(far, known, (UNKNOWN, chance)) if goal else ChosenEnds(known, far, (chance, UNKNOWN))
