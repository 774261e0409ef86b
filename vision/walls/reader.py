"""Read every wall maze in a picture: glance, look closely, and keep the best reading of each place."""

from dataclasses import replace

import cv2
import numpy as np

from ..readings import Doubt, Pixels, Point, ShowStage, WallReading
from . import stages
from .bitmaps import read_bitmap
from .candidates import Candidate, Request, read_outline
from .ink import inked
from .views import Region, View, close_up, glance

MOST_REGIONS = 24
MINOR = 0.2  # a maze this much smaller than the largest must be free of doubt to count
TINY = 0.05
RETRY_ZOOMS = (1.7, 0.62)
WRONG_SCALE = 1.5  # a close-up whose pitch is off by this factor is taken again
MOSTLY_DARK = 0.42  # share of a region, from which its walls may be the light part


def read_wall_mazes(
    picture: Pixels, *, start: Point | None = None, goal: Point | None = None, show: ShowStage | None = None
) -> list[WallReading]:
    """The wall mazes in reading order. Given an end, only the maze it belongs to."""
    if (bitmap := read_bitmap(picture, start, goal)) is not None:
        return [bitmap]
    found = find_candidates(Request(picture, start, goal), show)
    return [_reading(candidate) for candidate in found]


def find_candidates(request: Request, show: ShowStage | None) -> list[Candidate]:
    glances = [glance(request.picture, inverted=False)]
    if _may_have_light_walls(glances[0]):
        glances.append(glance(request.picture, inverted=True))
    found = [each for view in glances for each in _explore(request, view, show)]
    kept = _best_of_each_place(found)
    if kept and (given := request.start or request.goal):
        kept = [min(kept, key=lambda each: (each[0].distance(given), -each[0].area))]
    return [candidate for _, candidate in _in_reading_order(kept)]


def _explore(request: Request, overview: View, show: ShowStage | None) -> list[tuple[Region, Candidate]]:
    """Read each region of a glance closely."""
    if show:
        show("glance", stages.labels(overview))
    found: list[tuple[Region, Candidate]] = []
    seen: list[Region] = []
    for region, _ in overview.regions()[:MOST_REGIONS]:
        if (found and region.area < TINY * found[0][0].area) or any(
            region.overlap(other) > 0.7 for other in seen
        ):
            continue
        view = _settled_close_up(request.picture, region)
        if show:
            show("close-up", stages.labels(view))
        for outline, mask in view.regions():
            if max(outline.overlap(region), region.overlap(outline)) < 0.3 or any(
                outline.overlap(other) > 0.7 for other in seen
            ):
                continue
            seen.append(outline)
            candidate = read_outline(request, view, mask)
            if (candidate is None or candidate.doubts) and outline.area > MINOR * seen[0].area:
                candidate = _retried(request, view, outline, candidate)
            if candidate is not None:
                found.append((outline, candidate))
                if show:
                    show("floor-plan", stages.plan(candidate.maze))
    return found


def _retried(request: Request, view: View, outline: Region, first: Candidate | None) -> Candidate | None:
    """The best of several readings at other scales, and by contrast alone."""
    tried = [first]
    for zoom in RETRY_ZOOMS:
        other = close_up(request.picture, outline, zoom=zoom)
        if abs(np.log(other.placement.scale / view.placement.scale)) < 0.15:
            continue
        for region, mask in other.regions():
            if outline.overlap(region) > 0.5:
                tried.append(read_outline(request, other, mask))
                if zoom > 1:
                    tried.append(
                        read_outline(request, inked(other, region.pitch / other.placement.scale), mask)
                    )
                break
    import os

    if os.environ.get("T"):
        for each in tried:
            print(
                "    ",
                each
                and (
                    [d.message[:14] for d in each.doubts[:3]],
                    " ".join(f"{k}={v:.3g}" for k, v in each.facts.items()),
                ),
            )
    return max((each for each in tried if each), key=lambda each: each.quality, default=None)


def _may_have_light_walls(view: View) -> bool:
    grey = cv2.cvtColor(view.pixels, cv2.COLOR_RGB2GRAY)
    regions = view.regions()
    if not regions:
        return True
    region, mask = regions[0]
    # Thin light lines pull the local mean above the local median; thin dark ones pull it below.
    lean = cv2.blur(grey, (31, 31))[mask].astype(np.int16) - cv2.medianBlur(grey, 31)[mask]
    return bool((lean > 0).mean() > MOSTLY_DARK or mask.mean() < 0.08)


def _settled_close_up(picture: Pixels, region: Region) -> View:
    """A close-up, taken again if it shows that the glance cut the maze off or misjudged its scale."""
    view = close_up(picture, region)
    for _ in range(2):
        better = next((other for other, _ in view.regions() if region.overlap(other) > 0.5), None)
        if better is None:
            break
        rescaled = max(better.pitch / region.pitch, region.pitch / better.pitch) > WRONG_SCALE
        if better.overlap(region) > 0.8 and not rescaled:
            break
        region, view = better, close_up(picture, better)
    return view


def _best_of_each_place(found: list[tuple[Region, Candidate]]) -> list[tuple[Region, Candidate]]:
    largest = max((region.area for region, _ in found), default=0)
    kept: list[tuple[Region, Candidate]] = []
    for region, candidate in sorted(found, key=lambda each: -each[1].quality - each[0].area / largest):
        if region.area < MINOR * largest and kept and (candidate.doubts or region.area < 0.05 * largest):
            continue
        if all(max(region.overlap(other), other.overlap(region)) < 0.5 for other, _ in kept):
            kept.append((region, candidate))
    return kept


def _in_reading_order(found: list[tuple[Region, Candidate]]) -> list[tuple[Region, Candidate]]:
    rows: list[list[tuple[Region, Candidate]]] = []
    for each in sorted(found, key=lambda each: each[0].top):
        if rows and (each[0].top + each[0].bottom) / 2 < rows[-1][0][0].bottom:
            rows[-1].append(each)
        else:
            rows.append([each])
    return [each for row in rows for each in sorted(row, key=lambda each: each[0].left)]


def _reading(candidate: Candidate) -> WallReading:
    placement = candidate.view.placement
    radius = max(1.5 * candidate.maze.plan.corridor, 8) * placement.scale
    doubts = tuple(
        Doubt(
            spot.message,
            spot.place and Point(*placement.to_picture(spot.place).tolist()),
            radius,
            spot.about_ends,
        )
        for spot in candidate.doubts
    )
    return WallReading(candidate.maze, placement, doubts)
