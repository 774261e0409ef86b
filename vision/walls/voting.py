"""Choose among several readings of one maze, and stand by it only if the others bear it out."""

from dataclasses import replace

import numpy as np

from mazelens.solver.doubts import DoubtKind
from mazelens.solver.walls.plan import WallMaze

from .agreement import objection
from .candidates import Candidate
from .doubting import Spot
from .ground import apart

ALLY = 0.35  # in quality, for each other reading with the same route
LONE_QUALITY, LONE_CONNECTED, FAR_WORSE = 2.6, 0.8, 0.8  # for a reading that no other bears out
AT_END, AT_END_SHARE = 5.0, 0.22  # in corridor widths, and of the maze's size
GOOD_RIVAL = 0.2  # a sure reading that stands this close to the best contradicts it

DISAGREEMENT = DoubtKind.READINGS_DISAGREE
UNCONFIRMED = DoubtKind.HARD_TO_READ


def is_sure(candidate: Candidate) -> bool:
    return not candidate.doubts and not candidate.closed


def judged(tried: list[Candidate]) -> Candidate:
    """The reading with the best quality and the most others that agree, in doubt if a rival comes close."""
    if all(one.closed for one in tried) and (shut := [one for one in tried if not one.doubts]):
        return shut[0]
    objections = {one: {other: objection(one, other) for other in tried if other is not one} for one in tried}
    allies = {one: list(objections[one].values()).count(None) for one in tried}
    standing = {one: one.quality + ALLY * allies[one] for one in tried}
    best = max(tried, key=standing.__getitem__)
    if best.doubts:
        sure = [other for other, place in objections[best].items() if place is None and is_sure(other)]
        return sure[0] if sure and all(_is_slip(spot, best.maze) for spot in best.doubts) else best
    if best.closed:
        opened = next(other for other in tried if not other.closed)
        return replace(opened, doubts=opened.doubts or [Spot(DISAGREEMENT)])
    for other, place in objections[best].items():
        outvoted = allies[best] >= 2 and not allies[other]
        if place and is_sure(other) and not outvoted and standing[other] > standing[best] - GOOD_RIVAL:
            return replace(best, doubts=[Spot(DISAGREEMENT, place)])
    if allies[best] or _stands_alone(best, list(objections[best])):
        return best
    place = next(iter(objections[best].values()), None)
    return replace(best, doubts=[Spot(DISAGREEMENT, place) if place else Spot(UNCONFIRMED)])


def _stands_alone(best: Candidate, others: list[Candidate]) -> bool:
    """Whether a good reading differs only from ones that are far worse, or unsure of their own ends."""
    whole = best.layout is not None and best.layout.ground.connected > LONE_CONNECTED
    # In a weave, a reading with no route has only missed a crossing.
    harmless = (
        bool(best.maze.plan.bridges) if other.closed else any(spot.about_ends for spot in other.doubts)
        for other in others
        if other.quality > best.quality - FAR_WORSE
    )
    return whole and best.quality > LONE_QUALITY and all(harmless)


def _is_slip(spot: Spot, maze: WallMaze) -> bool:
    """Whether a doubt is of the kind that one reading raises by itself: about an end, or just before one."""
    reach = min(AT_END * maze.plan.corridor, AT_END_SHARE * np.sqrt(maze.plan.inside.sum()))
    return spot.about_ends or any(
        spot.place and apart(spot.place, end) < reach for end in (maze.start, maze.goal)
    )
