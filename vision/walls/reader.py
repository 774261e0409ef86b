"""Read every wall maze in a picture: glance, look closely, and keep the best reading of each place."""

from dataclasses import replace

import cv2
import numpy as np

from ..readings import Doubt, Pixels, Point, ShowStage, WallReading
from . import stages
from .bitmaps import read_bitmap
from .candidates import Candidate, read_outline
from .views import Region, View, close_up, glance

MOST_REGIONS = 24
MINOR = 0.2  # a maze this much smaller than the largest must be free of doubt to count
WRONG_SCALE = 1.5  # a close-up whose pitch is off by this factor is taken again
MOSTLY_DARK = 0.42  # share of a region, from which its walls may be the light part


def read_wall_mazes(
    picture: Pixels, *, start: Point | None = None, goal: Point | None = None, show: ShowStage | None = None
) -> list[WallReading]:
    """The wall mazes in reading order. Given an end, only the maze it belongs to."""
    if (bitmap := read_bitmap(picture, start, goal)) is not None:
        return [bitmap]
    found = find_candidates(picture, start, goal, show)
    return [_reading(candidate) for candidate in found]


def find_candidates(
    picture: Pixels, start: Point | None, goal: Point | None, show: ShowStage | None
) -> list[Candidate]:
    first = glance(picture, inverted=False)
    glances = [first]
    if _may_have_light_walls(first):
        glances.append(glance(picture, inverted=True))
    found: list[tuple[Region, Candidate]] = []
    for view in glances:
        if show:
            show("glance", stages.labels(view))
        seen: list[Region] = []
        regions = [region for region, _ in view.regions()][:MOST_REGIONS]
        for region in regions:
            if (
                region.area < 0.08 * regions[0].area
                and found
                or any(region.overlap(other) > 0.7 for other in seen)
            ):
                continue
            near = _settled_close_up(picture, region)
            if show:
                show("close-up", stages.labels(near))
            for outline, mask in near.regions():
                if (
                    outline.overlap(region) < 0.3
                    and region.overlap(outline) < 0.3
                    or any(outline.overlap(other) > 0.7 for other in seen)
                ):
                    continue
                seen.append(outline)
                if (candidate := read_outline(picture, near, mask, start, goal)) is not None:
                    found.append((outline, candidate))
                    if show:
                        show("floor-plan", stages.plan(candidate.maze))
    kept = _best_of_each_place(found)
    if kept and (given := start or goal):
        return [min(kept, key=lambda each: (each[0].distance(given), -each[0].area))[1]]
    return [candidate for _, candidate in _in_reading_order(kept)]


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
