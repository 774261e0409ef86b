"""Read every wall maze in a picture: glance, read each region, and keep what is worth an answer."""

from dataclasses import replace
from functools import partial

from mazelens.solver.doubts import SURE, Doubt, DoubtKind
from mazelens.solver.geometry import Point

from ..readings import Pixels, ShowStage
from . import stages
from .bitmaps import read_bitmap
from .candidates import Request
from .cast import Cast, cast_of
from .copies import signs_at_copies
from .direction import right_way_round
from .found import Found
from .labyrinths import with_line_as_floor
from .reading import WallReading
from .region_reading import CLEAR, INSET, PLAIN, along_a_flawless_line, best_readings
from .road_reading import with_roads
from .roles import figure_at
from .views import View, glance

CLOSER_GLANCE = 2.2
MOST_SETBACKS = 3  # regions that hold no sure maze; after so many, the picture is a pattern
MINOR = 0.3  # of the largest maze: no guess is offered for a smaller one
SMALL = 0.03  # of the picture: a smaller maze must be clear, since clip art can look like a doodle
POOR = 0.4  # in quality
LONG_SHOT = 0.1  # a guess with less confidence is offered only if the maze itself was read fairly


def read_wall_mazes(
    picture: Pixels,
    *,
    start: Point | None = None,
    goal: Point | None = None,
    any_guess: bool = False,
    show: ShowStage | None = None,
) -> list[WallReading]:
    """The wall mazes, the largest first. Given an end, only the maze that it belongs to.

    `any_guess` keeps the weak and the small too, for a user who has said that there is a maze.
    """
    bitmap, request = read_bitmap(picture, start, goal), Request(picture, start, goal)
    found = [] if bitmap else _mazes(request, show, any_guess=any_guess)
    if cast := _cast_round(found, request, show):
        found = [_heeding(cast, found[0], request)]
    if not request.given:
        found = [right_way_round(each, picture, cast) for each in found]
    readings = [bitmap] if bitmap else [each.reading for each in found]
    if show:
        for reading in readings:
            show("floor-plan", stages.plan(reading))
    return readings


def _mazes(request: Request, show: ShowStage | None, *, any_guess: bool) -> list[Found]:
    overview = glance(request.picture)
    found = _search(request, overview, show)
    if not any(each.confidence > SURE for each in found):  # the network may see only part of one long line
        lines = (with_line_as_floor(overview, light=light) for light in (False, True))
        found = next(filter(None, (along_a_flawless_line(request, line) for line in lines)), found)
    found = found or _search(request, glance(request.picture, CLOSER_GLANCE), show)
    if _may_hold_a_road(request, overview, found):
        found = with_roads(request, found)
    found.sort(key=lambda each: -each.region.area)
    if request.given:
        return sorted(found, key=lambda each: sum(map(each.region.distance, request.given)))[:1]
    if any_guess:
        return found
    height, width = request.picture.shape[:2]
    least_confidence = POOR if any(each.confidence > SURE for each in found) else LONG_SHOT
    found = [each for each in found if each.confidence > least_confidence or each.is_like_a_maze]
    largest = max((each.region.area for each in found if each.quality > POOR), default=0)
    return [
        each
        for each in found
        if not each.is_a_fluke
        and each.region.area > (INSET if each.confidence > SURE else MINOR) * largest
        and (each.region.area > SMALL * height * width or each.confidence > CLEAR)
    ]


def _cast_round(found: list[Found], request: Request, show: ShowStage | None) -> Cast | None:
    """Only of a page that has one maze, with marked ends to find."""
    if len(found) != 1 or len(request.given) == 2 or not (view := found[0].view).shows_marks:
        return None
    cast = cast_of(request.picture, region := found[0].region)
    cast = cast.without_scenery(partial(figure_at, request.picture, view, region))
    if show:
        show("cast", stages.cast(request.picture, cast))
    return cast


def _heeding(cast: Cast, found: Found, request: Request) -> Found:
    """The cast may settle ends that are in doubt. Of a sure answer it may only doubt them."""
    if found.reading.doubts and cast.is_plain:
        again = _mazes(replace(request, cast=cast), None, any_guess=False)
        between_leads = (each for each in again if each.route is not None and cast.stands_at(each.ends))
        found = max([found, *between_leads], key=lambda each: each.confidence)
    return found if request.given or found.has_a_named_end else _checked_by(cast, found, request.picture)


def _checked_by(cast: Cast, found: Found, picture: Pixels) -> Found:
    if found.reading.doubts:
        return found
    # Of three ends, one that is out of reach is a false entrance. Of two, it is a true end walled off.
    others = (Point(*at.tolist()) for at in cast.apart_from(found.ends))
    rivals = tuple(at for at in others if cast.has_two_leads or found.leads_to(at))
    copies = (Point(*at.tolist()) for at in signs_at_copies(picture, found))
    rivals = rivals or tuple(filter(found.leads_to, copies))
    if not rivals:
        return found
    doubt = Doubt(DoubtKind.RIVAL_ENDS, rivals[0], cast.reach, places=rivals)
    return replace(found, reading=found.reading.with_doubts((doubt,)))


def _may_hold_a_road(request: Request, overview: View, found: list[Found]) -> bool:
    """A road's ends are drawn or given, so a plain maze with neither is none."""
    if not found:
        return bool(overview.regions())
    if all(each.is_of_blocks for each in found):  # its walls would pass for one, and paint for drawings
        return False
    return bool(request.given) or any(each.confidence <= PLAIN or each.view.shows_marks for each in found)


def _search(request: Request, overview: View, show: ShowStage | None) -> list[Found]:
    if show:
        show("glance", stages.labels(overview))
    found: list[Found] = []
    setbacks = 0
    for region in sorted(overview.regions(), key=lambda each: sum(map(each.distance, request.given))):
        if any(
            region.overlap(each.region) > 0.6 or region.area < INSET / 2 * each.region.area for each in found
        ):
            continue
        fresh = best_readings(request, region, show)
        found += [each for each in fresh if not any(each.region.meets(other.region) for other in found)]
        setbacks += not any(each.quality > POOR for each in fresh)
        if setbacks >= MOST_SETBACKS or (found and request.given):
            break
    return found
