"""Read every wall maze in a picture: glance, look closely, and keep the best reading of each place."""

import cv2
import numpy as np

from mazelens.solver.doubts import Doubt
from mazelens.solver.geometry import Point

from ..readings import Pixels, ShowStage, WallReading
from . import stages
from .bitmaps import read_bitmap
from .candidates import Candidate, Request, read_outline
from .retrying import retried
from .views import Region, View, close_up, glance, scale_for

Found = tuple[Region, Candidate]

MOST_REGIONS = 40
MOST_SETBACKS = 4  # regions that are no maze or in doubt; with no better one, the picture is a pattern
SMALL = 0.035  # of the picture: anything smaller that is in doubt is passed over
CLEAN = 3.0  # in quality
POOR, DOMINANT = 2.5, 0.08  # a doubtful maze of lower quality is offered only if it fills this much
MINOR = 0.2  # a maze this much smaller than the page's largest must be free of doubt to count
TINY = 0.05  # and one this much smaller is an ornament
WORSE = 0.6  # in quality: beside a better maze, such a doubtful one is print or a table top
WRONG_SCALE = 1.4  # a close-up whose pitch is off by this factor is taken again
MOST_RETAKES = 4  # the last two only where the maze is still cut off
MOSTLY_DARK = 0.42  # share of a region, from which its walls may be the light part


def read_wall_mazes(
    picture: Pixels, *, start: Point | None = None, goal: Point | None = None, show: ShowStage | None = None
) -> list[WallReading]:
    """The wall mazes, the clearest first. Given an end, only the maze it belongs to."""
    if (bitmap := read_bitmap(picture, start, goal)) is not None:
        if show:
            show("floor-plan", stages.plan(bitmap.maze))
        return [bitmap]
    return [_reading(candidate, picture) for candidate in _candidates(Request(picture, start, goal), show)]


def _candidates(request: Request, show: ShowStage | None) -> list[Candidate]:
    overview = glance(request.picture, inverted=False)
    found = _explore(request, overview, show)
    if not found or (not found[0][1].plain and _may_have_light_walls(overview)):
        found += _explore(request, glance(request.picture, inverted=True), show)
    if not found:
        # From this near, hatching looks like walls too.
        found = _explore(request, glance(request.picture, inverted=False, detail=2.2), show)
        found = [each for each in found if each[1].quality > CLEAN or request.start or request.goal]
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
    search = _Search(request)
    for region, _ in overview.regions[:MOST_REGIONS]:
        if search.wants(region):
            view = _settled_close_up(request.picture, region)
            if show:
                show("close-up", stages.labels(view))
            search.read(view, region)
    return search.found


class _Search:
    """The mazes found so far in one picture, and the places already tried."""

    def __init__(self, request: Request) -> None:
        self.request = request
        self.found: list[Found] = []
        self._seen: list[Region] = []
        self._setbacks = 0

    def wants(self, region: Region) -> bool:
        hopeless = self._setbacks >= MOST_SETBACKS and all(candidate.doubts for _, candidate in self.found)
        ornament = any(region.area < TINY * other.area for other, _ in self.found)
        return not hopeless and not ornament and all(region.overlap(other) < 0.7 for other in self._seen)

    def read(self, view: View, region: Region) -> None:
        """Read the outlines of a view that lie in a region."""
        height, width = self.request.picture.shape[:2]
        for outline, mask in view.regions[:MOST_REGIONS]:
            if not (outline.meets(region) and self.wants(outline)):
                continue
            candidate = read_outline(self.request, view, mask)
            large = outline.area > SMALL * height * width
            if large and self._setbacks < MOST_SETBACKS and not (candidate and candidate.plain):
                candidate = retried(self.request, view, outline, candidate)
            self._setbacks += candidate is None or bool(candidate.doubts)
            if candidate is None:
                self._seen.append(outline)
                continue
            # Another scale may have parted what looked like one maze.
            rescaled = candidate.view.placement != view.placement
            own = (
                next((each for each, _ in candidate.view.regions if outline.meets(each)), outline)
                if rescaled
                else outline
            )
            self._seen.append(own)
            plausible = large and (candidate.quality > POOR or outline.area > DOMINANT * height * width)
            if plausible or not candidate.doubts or self.request.start or self.request.goal:
                self.found.append((own, candidate))
            if rescaled and own.area < 0.7 * outline.area:
                self.read(candidate.view, outline)
                self._seen.append(outline)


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
    for attempt in range(MOST_RETAKES):
        within = [each for each in view.regions if region.overlap(each[0]) > 0.2]
        side_by_side = any(not other.meets(within[0][0]) for other, _ in within[1:])
        found = next((each for each in within if region.overlap(each[0]) > 0.5), None)
        if found is None or side_by_side:  # a retake of one maze would lose its neighbour
            break
        better, outline = found
        rescale = scale_for(picture, better) / view.placement.scale
        settled = attempt >= 2 or (better.overlap(region) > 0.85 and 1 / WRONG_SCALE < rescale < WRONG_SCALE)
        if settled and not view.cuts(outline, picture):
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


def _reading(candidate: Candidate, picture: Pixels) -> WallReading:
    placement = candidate.view.placement
    radius = max(1.5 * candidate.maze.plan.corridor, 8) * placement.scale
    doubts = tuple(
        Doubt(
            spot.kind,
            spot.place and Point(*placement.to_picture(spot.place).tolist()),
            radius,
        )
        for spot in candidate.doubts
    )
    return WallReading(candidate.directed_maze(picture), placement, doubts)
