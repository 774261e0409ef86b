"""Read a doubtful maze in other ways, and stand by an answer only if they bear it out."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.routing import shortest_route

from . import masks
from .candidates import GOOD_QUALITY, Candidate, Request, read_outline
from .doubting import Spot
from .ink import inked
from .views import Region, View, close_up, scale_for

ZOOMS = (1.6, 0.62)
SAME_SCALE = 0.15  # on a log scale: a zoom that size limits cut down to this is not worth taking
LARGEST_RETRY = 1800 * 1800  # pixels
ALLY = 0.2  # in quality, for each other reading with the same route
GOOD_RIVAL = 0.2  # a sure reading that stands this close to the best contradicts it
SAME_WAY, SAME_END = 1.5, 4.0  # corridor widths

DISAGREEMENT = "Readings of this maze disagree here. Check the route, or retake the picture closer."


def retried(request: Request, view: View, outline: Region, first: Candidate | None) -> Candidate | None:
    """The best of several readings. It keeps a doubt unless the others bear it out."""
    tried = [first] if first else []
    for candidate in _other_readings(request, view, outline):
        if candidate.layout is None and candidate.plain:
            return candidate  # one line that fills a whole drawing is no accident
        tried.append(candidate)
        if len(tried) == 2 and all(map(_is_sure, tried)) and _parting(*tried) is None:
            break
    return _judged(tried) if tried else None


def _other_readings(request: Request, view: View, outline: Region) -> Iterator[Candidate]:
    for zoom in ZOOMS:
        other = view
        change = view.placement.scale / scale_for(request.picture, outline, zoom)
        if abs(np.log(change)) > SAME_SCALE and view.layers.walls.size * change**2 < LARGEST_RETRY:
            other = close_up(request.picture, outline, zoom=zoom)
        mask = next((mask for region, mask in other.regions if outline.meets(region)), None)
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
    partings = {one: {other: _parting(one, other) for other in tried if other is not one} for one in tried}
    allies = {one: list(partings[one].values()).count(None) for one in tried}
    standing = {one: one.quality + ALLY * allies[one] for one in tried}
    best = max(tried, key=standing.__getitem__)
    if best.doubts:
        # A rival end that one reading alone sees is a slip, if another is sure of the same route.
        sure = [other for other, place in partings[best].items() if place is None and _is_sure(other)]
        return sure[0] if sure and all(spot.about_ends for spot in best.doubts) else best
    if best.closed:
        opened = next((other for other in tried if not other.closed), None)
        return replace(opened, doubts=opened.doubts or [Spot(DISAGREEMENT)]) if opened else best
    for other, place in partings[best].items():
        if place and _is_sure(other) and standing[other] > standing[best] - GOOD_RIVAL:
            return replace(best, doubts=[Spot(DISAGREEMENT, place)])
    if allies[best] or best.quality > GOOD_QUALITY:
        return best
    return replace(best, doubts=[Spot(DISAGREEMENT, next(iter(partings[best].values()), None))])


def _parting(one: Candidate, other: Candidate) -> Cell | None:
    """Where, on the first one's plan, the two routes part. None if they go the same way."""
    own, theirs = shortest_route(one.maze), shortest_route(other.maze)
    if own is None or theirs is None:
        return None if own is theirs else one.maze.start
    placement, plan = one.view.placement, one.maze.plan
    theirs = ((other.view.placement.to_picture(theirs) - placement.origin) / placement.scale)[:, ::-1]
    corridor = max(plan.corridor, other.maze.plan.corridor * other.view.placement.scale / placement.scale)
    end_slack = max(SAME_END * corridor, 0.1 * max(plan.floor.shape))
    for route, beside in ((own, theirs), (theirs, own)):
        places = route.round().astype(int).clip(0, np.subtract(plan.floor.shape, 1))
        away = masks.distance_to(masks.trail(plan.floor.shape, beside))[places[:, 0], places[:, 1]]
        from_ends = np.minimum(np.hypot(*(route - route[0]).T), np.hypot(*(route - route[-1]).T))
        astray = away > np.where(from_ends < end_slack, end_slack, SAME_WAY * corridor)
        if astray.any():
            return Cell(*places[astray.argmax()].tolist())
    return None
