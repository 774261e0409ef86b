"""Read a doubtful maze in other ways, and stand by an answer only if they bear it out."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazelens.solver.walls.plan import WallMaze

from .agreement import objection
from .candidates import LEAST_BELIEF, Candidate, Request, read_outline
from .doubting import Spot
from .ground import apart
from .ink import inked
from .outlines import core_of
from .views import Region, View, close_up, scale_for

ZOOMS = (1.6, 0.62)
SAME_SCALE = 0.15  # on a log scale: a zoom that size limits cut down to this is not worth taking
LARGEST_RETRY = 1800 * 1800  # pixels
LEAST_CORE, MOST_CORE = 0.2, 0.88  # of an outline: between them, its sure part is read by itself too
ALLY = 0.35  # in quality, for each other reading with the same route
LONE_QUALITY, LONE_CONNECTED, FAR_WORSE = 2.6, 0.8, 0.8  # for a reading that no other bears out
AT_END = 5.0  # corridor widths
GOOD_RIVAL = 0.2  # a sure reading that stands this close to the best contradicts it

DISAGREEMENT = "Readings of this maze disagree here. Check the route, or retake the picture closer."
UNCONFIRMED = "This maze is hard to make out. Check the route, or retake the picture closer."


def retried(request: Request, view: View, outline: Region, first: Candidate | None) -> Candidate | None:
    """The best of several readings. It keeps a doubt unless the others bear it out."""
    tried = [first] if first else []
    for candidate in _other_readings(request, view, outline, first):
        if candidate.layout is None and candidate.plain:
            return candidate  # one line that fills a whole drawing is no accident
        tried.append(candidate)
        if len(tried) == 2 and all(map(_is_sure, tried)) and objection(*tried) is None:
            break
    return _judged(tried) if tried else None


def _other_readings(
    request: Request, view: View, outline: Region, first: Candidate | None
) -> Iterator[Candidate]:
    whole = next(mask for region, mask in view.regions if region is outline)
    core = core_of(whole, view.layers)
    frayed = (
        LEAST_CORE < core.sum() / whole.sum() < MOST_CORE
        and view.layers.inside[whole & ~core].mean() < LEAST_BELIEF
    )
    if frayed and (candidate := read_outline(request, view, core)):
        yield candidate
        if first is None or candidate.quality > first.quality:
            outline = view.region_of(core)
    # Another scale may part two mazes that touch, but not one whose floor is all of a piece.
    least_kept = 0.6 if first and first.layout and first.layout.ground.connected > 0.9 and not frayed else 0
    for zoom in ZOOMS:
        other = view
        change = view.placement.scale / scale_for(request.picture, outline, zoom)
        if abs(np.log(change)) > SAME_SCALE and view.layers.walls.size * change**2 < LARGEST_RETRY:
            other = close_up(request.picture, outline, zoom=zoom)
        mask = next(
            (
                mask
                for region, mask in other.regions
                if outline.meets(region) and outline.overlap(region) > least_kept
            ),
            None,
        )
        if mask is None:
            continue
        if other is not view and (candidate := read_outline(request, other, mask)):
            yield candidate
        if zoom > 1 and (candidate := read_outline(request, inked(other, mask), mask)):
            yield candidate


def _is_sure(candidate: Candidate) -> bool:
    return not candidate.doubts and not candidate.closed


def _judged(tried: list[Candidate]) -> Candidate:
    """The reading with the best quality and the most others that agree, in doubt if a rival comes close."""
    if all(one.closed for one in tried) and (shut := [one for one in tried if not one.doubts]):
        return shut[0]
    objections = {one: {other: objection(one, other) for other in tried if other is not one} for one in tried}
    allies = {one: list(objections[one].values()).count(None) for one in tried}
    standing = {one: one.quality + ALLY * allies[one] for one in tried}
    best = max(tried, key=standing.__getitem__)
    if best.doubts:
        sure = [other for other, place in objections[best].items() if place is None and _is_sure(other)]
        return sure[0] if sure and all(_is_slip(spot, best.maze) for spot in best.doubts) else best
    if best.closed:
        opened = next(other for other in tried if not other.closed)
        return replace(opened, doubts=opened.doubts or [Spot(DISAGREEMENT)])
    for other, place in objections[best].items():
        outvoted = allies[best] >= 2 and not allies[other]
        if place and _is_sure(other) and not outvoted and standing[other] > standing[best] - GOOD_RIVAL:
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
    near = (
        spot.place
        and min(apart(spot.place, maze.start), apart(spot.place, maze.goal)) < AT_END * maze.plan.corridor
    )
    return spot.about_ends or bool(near)
