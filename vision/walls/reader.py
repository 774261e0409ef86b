"""Read every wall maze in a picture: glance, look closely, and keep the best reading of each place."""

import cv2
import numpy as np

from ..readings import Doubt, Pixels, Point, ShowStage, WallReading
from . import stages
from .bitmaps import read_bitmap
from .candidates import Candidate, Request, read_outline
from .retrying import retried
from .views import Region, View, close_up, glance, scale_for

Found = tuple[Region, Candidate]

MOST_REGIONS = 40
MOST_DOUBTFUL = 6  # regions in a row, after which a picture is a pattern and not a page of mazes
SMALL = 0.035  # of the picture: anything smaller that is in doubt is passed over
MINOR = 0.2  # a maze this much smaller than the page's largest must be free of doubt to count
TINY = 0.05  # and one this much smaller is an ornament
WORSE = 0.6  # in quality: beside a better maze, such a doubtful one is print or a table top
WRONG_SCALE = 1.4  # a close-up whose pitch is off by this factor is taken again
MOSTLY_DARK = 0.42  # share of a region, from which its walls may be the light part


def read_wall_mazes(
    picture: Pixels, *, start: Point | None = None, goal: Point | None = None, show: ShowStage | None = None
) -> list[WallReading]:
    """The wall mazes, the clearest first. Given an end, only the maze it belongs to."""
    if (bitmap := read_bitmap(picture, start, goal)) is not None:
        if show:
            show("floor-plan", stages.plan(bitmap.maze))
        return [bitmap]
    return [_reading(candidate) for candidate in _candidates(Request(picture, start, goal), show)]


def _candidates(request: Request, show: ShowStage | None) -> list[Candidate]:
    overview = glance(request.picture, inverted=False)
    found = _explore(request, overview, show)
    if not found or (not found[0][1].plain and _may_have_light_walls(overview)):
        found += _explore(request, glance(request.picture, inverted=True), show)
    if not found:
        found = _explore(request, glance(request.picture, inverted=False, detail=2.2), show)
    kept = _best_of_each_place(found)
    if kept and (given := request.start or request.goal):
        kept = [min(kept, key=lambda each: (each[0].distance(given), -each[0].area))]
    candidates = [candidate for _, candidate in kept]
    if show:
        for candidate in candidates:
            show("floor-plan", stages.plan(candidate.maze))
    return candidates


def _explore(request: Request, overview: View, show: ShowStage | None) -> list[Found]:
    """Read each region of a glance closely."""
    if show:
        show("glance", stages.labels(overview))
    found: list[Found] = []
    seen: list[Region] = []

    worth_retrying = SMALL * request.picture.shape[0] * request.picture.shape[1]

    def is_new(region: Region) -> bool:
        large = all(region.area > TINY * other.area for other, _ in found)
        return large and all(region.overlap(other) < 0.7 for other in seen)

    for region in filter(is_new, (region for region, _ in overview.regions[:MOST_REGIONS])):
        if len(seen) - sum(not candidate.doubts for _, candidate in found) >= MOST_DOUBTFUL and not any(
            not candidate.doubts for _, candidate in found
        ):
            break
        view = _settled_close_up(request.picture, region)
        if show:
            show("close-up", stages.labels(view))
        outlines = [(view, *each) for each in view.regions]
        for view, outline, mask in outlines:
            if not (outline.meets(region) and is_new(outline)) or len(outlines) > MOST_REGIONS:
                continue
            candidate = read_outline(request, view, mask)
            if (candidate is None or not candidate.plain) and outline.area > worth_retrying:
                candidate = retried(request, view, outline, candidate)
            if candidate is not None and candidate.view is not view:
                # Another scale may have parted what looked like one maze.
                outlines += [(candidate.view, *each) for each in candidate.view.regions]
                outline = next((each for each, _ in candidate.view.regions if outline.meets(each)), outline)
            seen.append(outline)
            if candidate is not None and (
                outline.area > worth_retrying or not candidate.doubts or request.start or request.goal
            ):
                found.append((outline, candidate))
    return found


def _may_have_light_walls(view: View) -> bool:
    regions = view.regions
    if not regions:
        return True
    grey, mask = cv2.cvtColor(view.pixels, cv2.COLOR_RGB2GRAY), regions[0][1]
    # Thin light lines pull the local mean above the local median; thin dark ones pull it below.
    lean = cv2.blur(grey, (31, 31))[mask].astype(np.int16) - cv2.medianBlur(grey, 31)[mask]
    return bool((lean > 0).mean() > MOSTLY_DARK)


def _settled_close_up(picture: Pixels, region: Region) -> View:
    """A close-up, taken again if it shows that the glance cut the maze off or misjudged its scale."""
    view = close_up(picture, region)
    for _ in range(2):
        better = next((other for other, _ in view.regions if region.overlap(other) > 0.5), None)
        if better is None:
            break
        rescale = scale_for(picture, better) / view.placement.scale
        if better.overlap(region) > 0.85 and 1 / WRONG_SCALE < rescale < WRONG_SCALE:
            break
        region, view = better, close_up(picture, better)
    return view


def _best_of_each_place(found: list[Found]) -> list[Found]:
    largest = max((region.area for region, _ in found), default=0)
    kept: list[Found] = []
    for region, candidate in sorted(found, key=lambda each: -each[1].quality - 0.5 * each[0].area / largest):
        if kept and region.area < (MINOR if candidate.doubts else TINY) * kept[0][0].area:
            continue
        if kept and candidate.doubts and candidate.quality < kept[0][1].quality - WORSE:
            continue
        if all(max(region.overlap(other), other.overlap(region)) < 0.5 for other, _ in kept):
            kept.append((region, candidate))
    return kept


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
