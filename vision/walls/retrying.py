"""Read a doubtful maze in other ways: its sure part alone, at other scales, and by contrast."""

from collections.abc import Iterator

import numpy as np

from .agreement import objection
from .candidates import LEAST_BELIEF, Candidate, Request, read_outline
from .ink import inked
from .outlines import core_of
from .views import Region, View, close_up, scale_for
from .voting import is_sure, judged

ZOOMS = (1.6, 0.62)
SAME_SCALE = 0.15  # on a log scale: a zoom that size limits cut down to this is not worth taking
LARGEST_RETRY = 1800 * 1800  # pixels
LEAST_CORE, MOST_CORE = 0.2, 0.88  # of an outline: between them, its sure part is read by itself too


def retried(request: Request, view: View, outline: Region, first: Candidate | None) -> Candidate | None:
    """The best of several readings. It keeps a doubt unless the others bear it out."""
    tried = [first] if first else []
    for candidate in _other_readings(request, view, outline, first):
        if candidate.layout is None and candidate.plain:
            return candidate  # one line that fills a whole drawing is no accident
        tried.append(candidate)
        if len(tried) == 2 and all(map(is_sure, tried)) and objection(*tried) is None:
            break
    return judged(tried) if tried else None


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
        same = (
            mask
            for region, mask in other.regions
            if outline.meets(region) and outline.overlap(region) > least_kept
        )
        mask = next(same, None)
        if mask is None:
            continue
        if other is not view and (candidate := read_outline(request, other, mask)):
            yield candidate
        if zoom > 1 and (candidate := read_outline(request, inked(other, mask), mask)):
            yield candidate
