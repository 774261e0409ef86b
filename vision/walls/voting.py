"""Pool what several looks read of the same mazes. Readings that bear out each other's route vote together."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.doubts import SURE, Doubt, DoubtKind
from mazelens.solver.geometry import Point, resampled

from . import masks
from .confidence import JUDGED, RING, judged
from .connections import networks
from .found import Found, merit
from .reading import WallReading
from .weights import fitted

LEAST_SAY = 0.45  # a look that is less confident, or sees no maze, counts against any answer
OWN_SAY = 0.3  # beside its support, so that of one side the surest look wins
EXACT_END = 0.02  # and of looks that are about as sure, the one that read a word or saw an opening
SAME_END = 4.0  # corridor widths
LONGEST_DETOUR = 1.25


def pooled(looks: Sequence[Sequence[Found]]) -> list[Found]:
    """Each maze that the best look holds, with the answer that the looks support best."""
    return [
        _elected([vote for look in looks for vote in look if _is_same_maze(vote, maze)], len(looks))
        for maze in max(looks, key=merit)
    ]


def _is_same_maze(one: Found, other: Found) -> bool:
    return min(one.region.overlap(other.region), other.region.overlap(one.region)) > 0.5


def _elected(votes: list[Found], looks: int) -> Found:
    sides = {vote: [other for other in votes if other is vote or _bears_out(other, vote)] for vote in votes}
    support = {vote: sum(each.confidence**2 for each in side) for vote, side in sides.items()}
    winner = max(votes, key=lambda vote: support[vote] + OWN_SAY * vote.confidence + _exactness(vote))
    cast = (
        sum(max(vote.confidence, LEAST_SAY) ** 2 for vote in votes)
        + max(0, looks - len(votes)) * LEAST_SAY**2
    )
    rivals = [vote for vote in votes if vote not in sides[winner]]
    rival = max(rivals, key=lambda vote: vote.confidence, default=None)
    doubter = min(sides[winner], key=lambda vote: vote.confidence)
    reading = _with_dissent(winner, rival, doubter, support[winner] / cast)
    if not reading.doubts:
        reading = reading.with_doubts(_walled_off(sides[winner]))
    believers = sum(vote.confidence > LEAST_SAY or vote.is_like_a_maze for vote in votes)
    return replace(winner, reading=reading, is_a_fluke=bool(reading.doubts) and believers < looks / 2)


def _exactness(found: Found) -> float:
    return EXACT_END * sum(bool(sign.word) or sign.opening > SURE for sign in found.end_signs)


def _walled_off(side: list[Found]) -> tuple[Doubt, ...]:
    """A wall before an arrow, if most looks saw one. That before a drawing is often its own outline."""
    at_arrows = (
        each for each in side if all(sign.is_an_arrow or not sign.is_shut for sign in each.end_signs)
    )
    seen = [doubt for each in at_arrows for doubt in each.reading.doubts[:1]]
    doubts = tuple(doubt for doubt in seen if doubt.kind is DoubtKind.END_WALLED_OFF)
    return doubts[:1] if len(doubts) > len(side) / 2 else ()


def _with_dissent(winner: Found, rival: Found | None, doubter: Found, share: float) -> WallReading:
    """The share of the vote counts as the chance of an end does."""
    reading = winner.reading
    if rival and reading.evidence and (disputed := _disputed_ends(winner, rival)).any():
        # The doubt goes with the ends, so that placing them settles it.
        start, goal = np.multiply(reading.end_chances, np.where(disputed, share, 1)).tolist()
        kept = tuple(doubt for doubt in reading.doubts if doubt.kind not in JUDGED)
        return judged(reading.maze, reading.evidence, reading.placement, (start, goal)).with_doubts(kept)
    confidence = winner.confidence * share ** fitted("route")["ends"]
    if reading.doubts or confidence >= SURE:
        return replace(reading, confidence=confidence)
    if rival:
        parting = _blocked_at(winner, rival) or _blocked_at(rival, winner)
    else:  # the same route, which another look was less sure of
        parting = next((doubt.at for doubt in doubter.reading.doubts), None)
    doubt = Doubt(DoubtKind.READINGS_DISAGREE, parting, RING * winner.corridor if parting else 0)
    return replace(reading, doubts=(doubt,), confidence=confidence)


def _bears_out(witness: Found, claim: Found) -> bool:
    """Whether it has the same ends, can walk the claimed route, and knows no much shorter one."""
    if not has_the_ends_of(claim, witness):
        return False
    if claim.route is None or witness.route is None:
        return claim.route is witness.route
    own, other = (len(resampled(each, claim.corridor)) for each in (claim.route, witness.route))
    return own < LONGEST_DETOUR * other + SAME_END and _blocked_at(claim, witness) is None


def has_the_ends_of(one: Found, other: Found) -> bool:
    return bool(_ends_apart(one, other).max() <= SAME_END * one.corridor)


def _disputed_ends(claim: Found, witness: Found) -> NDArray[np.bool_]:
    """For the claimed start and goal, whether the witness has no end there. A given end is beyond dispute."""
    elsewhere = _ends_apart(claim, witness) > SAME_END * claim.corridor
    return np.asarray(elsewhere & np.less(claim.reading.end_chances, 1))


def _ends_apart(one: Found, other: Found) -> NDArray[np.float64]:
    """How far the start and the goal of one lie from the other's ends, whichever way that runs."""
    apart = np.linalg.norm(one.ends[:, None] - other.ends, axis=2)
    return np.asarray(min(apart.diagonal(), apart[:, ::-1].diagonal(), key=np.sum))


def _blocked_at(claim: Found, witness: Found) -> Point | None:
    """Where the claimed route meets a wall on the witness's plan."""
    if claim.route is None:
        return None
    maze, placement = witness.reading.maze, witness.reading.placement
    plan, route = maze.plan, placement.to_places(claim.route)
    lane = masks.grown(masks.trail(plan.floor.shape, route), plan.corridor)
    for end, apart in zip(maze.stops, _ends_apart(witness, claim) / placement.scale, strict=True):
        lane |= masks.disc(lane.shape, end, max(SAME_END * plan.corridor, apart + plan.corridor))
    numbers = networks(lane & plan.floor, plan.bridges)
    if numbers[maze.start] == numbers[maze.goal]:
        return None
    places = np.rint(resampled(route, 1)).astype(int).clip(0, np.subtract(lane.shape, 1))
    # The witness may run the other way, and the claimed route may graze its walls before the one that blocks.
    places = min(places, places[::-1], key=lambda way: math.dist(way[0], maze.start))
    reached = np.flatnonzero(numbers[places[:, 0], places[:, 1]] == numbers[maze.start])
    return Point(*placement.to_picture(places[reached.max(initial=0)]).tolist())
