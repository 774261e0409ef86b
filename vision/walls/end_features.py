"""What speaks for a pair of signs being a maze's ends, and for one of them being the start."""

import math
from functools import cached_property
from itertools import combinations

import numpy as np

from mazelens.solver.walls.plan import FloorPlan
from mazelens.solver.walls.walking import FloorGraph

from . import masks
from .connections import networks
from .evidence import Sign

Features = dict[str, float]
Pair = tuple[Sign, Sign]

TRIVIAL = 0.04  # of the floor lies nearer to each end than the other end does
POOLED, POOLED_SHARE = 2.5, 0.3  # corridor widths beyond their rooms, and at most this share of the maze
ROOMIEST = 3.0  # corridor widths from a room's middle to its walls
CLEAR = 0.7  # a strength
PLAIN_ROLE = 0.95  # as a word or a clear arrow gives
UNKNOWN = 0.02  # the chance of an end that nothing points to
RIVALLED_IN = "gate", "marked", "opening", "spot"


class Candidates:
    """A maze's signs, and how they lie to one another."""

    def __init__(self, plan: FloorPlan, signs: tuple[Sign, ...]) -> None:
        self.plan, self.signs = plan, signs
        numbers, clearance = networks(plan.floor, plan.bridges), masks.depth_in(plan.floor)
        self._network = {sign: numbers[sign.place] for sign in signs}
        self._room = {sign: float(clearance[sign.place]) / plan.corridor for sign in signs}
        self._shares = np.bincount(numbers[plan.floor]) / plan.floor.sum()
        self._size = math.sqrt(plan.inside.sum())
        self._middle = np.argwhere(plan.inside[::2, ::2]).mean(axis=0) * 2

    def beside(self, end: Sign) -> set[Sign]:
        """The signs that give the same answer as this one, such as a picture and the gate behind it."""

        def reach(sign: Sign) -> float:
            # Two drawings with a wall between them are two ends, however near.
            if _is_a_drawing(sign) and _is_a_drawing(end) and not self.in_sight(sign, end):
                return 0
            widths = POOLED + self._room[end] + self._room[sign]
            return min(widths * self.plan.corridor, POOLED_SHARE * self._size)

        return {sign for sign in self._joined_to(end) if math.dist(sign.place, end.place) < reach(sign)}

    def in_sight(self, one: Sign, other: Sign) -> bool:
        floor = self.plan.floor
        return bool(floor[masks.trail(floor.shape, np.array([one.place, other.place]))].all())

    def rivals(self, one: Sign, other: Sign) -> set[Sign]:
        """The signs elsewhere on a pair's floor."""
        return (self._joined_to(one) | self._joined_to(other)) - self.beside(one) - self.beside(other)

    def beyond(self, one: Sign, other: Sign) -> set[Sign]:
        """The signs that neither of a pair leads to."""
        return set(self.signs) - self._joined_to(one) - self._joined_to(other)

    def pair_features(self) -> dict[Pair, Features]:
        graph, places = FloorGraph(self.plan.floor, self.plan.bridges), [sign.place for sign in self.signs]
        # From each sign, the share of its floor that lies nearer than each other sign.
        nearer = {
            sign: dict(zip(self.signs, graph.shares_nearer(sign.place, places), strict=True))
            for sign in self.signs
        }
        return {
            (one, other): _reasons(one, other)
            | self._layout(one, other, min(nearer[one][other], nearer[other][one]))
            | self._rivalry(one, other)
            for one, other in combinations(self.signs, 2)
            if not self._have_one_role(one, other)
        }

    def _have_one_role(self, one: Sign, other: Sign) -> bool:
        """Whether both are ways in, or both ways out. False ones may meet, and that is no answer."""
        if not (one.is_an_entrance and other.is_an_entrance):
            return False
        others = set(self.signs) - self.beside(one) - self.beside(other)
        if _role(one) * _role(other) > PLAIN_ROLE**2:
            return any(sign.strength > CLEAR for sign in others)
        return self._has_only_ways_in and any(min(sign.centre, sign.mark) > CLEAR for sign in others)

    @cached_property
    def _has_only_ways_in(self) -> bool:
        """Three or more, and none that is shown as an exit."""
        entrances = [sign for sign in self.signs if sign.is_an_entrance]
        return len(entrances) > 2 and not any(_role(sign) < -PLAIN_ROLE for sign in entrances)

    def _joined_to(self, end: Sign) -> set[Sign]:
        return {sign for sign in self.signs if self._network[sign] == self._network[end]}

    def _layout(self, one: Sign, other: Sign, share_nearer: float) -> Features:
        parts = {self._network[one], self._network[other]}
        joined, depth = float(len(parts) == 1), share_nearer * float(self._shares[list(parts)].sum())
        by_the_middle = math.dist(one.place, self._middle) + math.dist(self._middle, other.place)
        return {
            "joined": joined,
            "clear and joined": joined * min(one.strength, other.strength),
            "trivial": max(0.0, 1 - depth / TRIVIAL),
            "depth": math.sqrt(depth),
            "same side": (by_the_middle - math.dist(one.place, other.place)) / self._size,
            "rooms": sum(min(1, self._room[end] / ROOMIEST) for end in (one, other)),
        }

    def _rivalry(self, one: Sign, other: Sign) -> Features:
        rivals, beyond = self.rivals(one, other), self.beyond(one, other)
        return {
            f"rival {name}": max((getattr(sign, name) for sign in rivals), default=0) for name in RIVALLED_IN
        } | {"rival beyond": max((sign.strength for sign in beyond), default=0)}


def direction_features(plan: FloorPlan, signs: tuple[Sign, ...], start: Sign, goal: Sign) -> Features:
    """Each changes its sign when the ends are swapped."""
    down, right = np.subtract(goal.place, start.place) / plan.floor.shape
    # Of several gates on one side, and one on the other, the several are mostly the entrances.
    decoys = sum(
        math.dist(sign.place, goal.place) - math.dist(sign.place, start.place)
        for sign in signs
        if sign not in (start, goal) and sign.is_an_entrance
    )
    return {
        "decoys": float(np.sign(decoys)),
        "mark": start.start_odds - goal.start_odds,
        "word": start.word - goal.word,
        "green": (start.green - goal.green) * start.spot * goal.spot,
        "gate": start.way_in - start.centre - goal.way_in + goal.centre,
        "corner": float(down + right) / 2,
    }


def _is_a_drawing(sign: Sign) -> bool:
    """A spot counts for half where two others have its hue."""
    return sign.marked > CLEAR and sign.spot > CLEAR / 2


def _role(sign: Sign) -> float:
    """From -1 for a goal to 1 for a start."""
    return math.tanh(sign.start_odds / 2 + 2 * sign.word + sign.green * sign.spot)


def _reasons(one: Sign, other: Sign) -> Features:
    roles = _role(one), _role(other)
    return {
        "pair": 1.0,
        "strength": math.log((one.strength + UNKNOWN) * (other.strength + UNKNOWN)),
        "open gates": one.gate * one.opening + other.gate * other.opening,
        "marked gates": one.way_in * one.mark + other.way_in * other.mark,
        "walled": one.walled + other.walled,
        "told": float(np.abs(roles).sum()),
        "openings": one.opening + other.opening,
        "marks": one.marked + other.marked,
        "spots": one.spot + other.spot,
        "centres": one.centre + other.centre,
        "words": abs(one.word) + abs(other.word),
        "start and finish": max(0.0, -one.word * other.word),
        "two gates": min(one.way_in, other.way_in),
        "two marks": min(one.mark, other.mark),
        "gate and centre": max(min(one.way_in, other.centre), min(other.way_in, one.centre)),
        "gate and mark": max(min(one.way_in, other.mark), min(other.way_in, one.mark)),
        "same role": float(roles[0] * roles[1]),
    }
