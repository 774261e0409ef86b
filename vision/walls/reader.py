"""Read every wall maze in a picture: glance, look closely, and look again for as long as there is doubt."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from mazelens.solver.doubts import SURE, DoubtKind
from mazelens.solver.geometry import Point

from ..readings import Pixels, ShowStage
from . import stages
from .bitmaps import read_bitmap
from .blocks import block_mazes, runs_on
from .bridges import is_dense_weave
from .candidates import Request, read_exact_plan, read_outline
from .drawn_answers import drawn_answer
from .found import Found, merit
from .hollow_walls import with_one_side_shaded
from .labyrinths import LineView, with_line_as_floor
from .looks import FURTHER_LOOKS, looked_again
from .network import STEP
from .outlines import outlines
from .reading import WallReading
from .road_reading import with_roads
from .views import Region, View, close_up, glance
from .voting import bears_out, pooled

PLAIN = 0.95  # a first reading with this confidence needs no second look
CLEAR = 0.9  # and with this, no try of the other tone as floor
SPARE_PIXELS = 1600 * 1600  # for further looks at one region
LARGE_VIEW = 1000 * 1000  # too slow to read in more than one way
EITHER_WAY = 0.02  # with at least this chance of being the floor, the other tone is tried too
ON_FLOOR = 0.15  # more merit for a reading in which a given end is on the floor
ON_WALLS = 0.4  # of its merit is left to a reading with both given ends on its walls
CLOSER_GLANCE = 2.2
MOST_SETBACKS = 3  # regions that hold no sure maze; after so many, the picture is a pattern
INSET = 0.1  # of the largest maze: a smaller one is an answer key or an ornament
MINOR = 0.3  # and a guess is not offered below this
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
    readings = [bitmap] if bitmap else [each.reading for each in _mazes(request, show, any_guess=any_guess)]
    if show:
        for reading in readings:
            show("floor-plan", stages.plan(reading))
    return readings


def _mazes(request: Request, show: ShowStage | None, *, any_guess: bool) -> list[Found]:
    overview = glance(request.picture)
    found = _search(request, overview, show)
    if not any(each.confidence > SURE for each in found):  # the network may see only part of one long line
        lines = (with_line_as_floor(overview, light=light) for light in (False, True))
        found = next(filter(None, (_along_a_flawless_line(request, line) for line in lines)), found)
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


def _may_hold_a_road(request: Request, overview: View, found: list[Found]) -> bool:
    """A road's ends are drawn or given, so a plain maze with neither is none."""
    if not found:
        return bool(overview.regions())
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
        fresh = _best_readings(request, region, show)
        found += [each for each in fresh if not any(each.region.meets(other.region) for other in found)]
        setbacks += not any(each.quality > POOR for each in fresh)
        if setbacks >= MOST_SETBACKS or (found and request.given):
            break
    return found


def _along_a_flawless_line(request: Request, line: LineView | None) -> list[Found]:
    if not line or not line.is_flawless:
        return []
    return [each for region in line.view.regions()[:1] for each in _readings(request, line.view, region)]


def _of_blocks(request: Request, view: View, region: Region) -> list[Found]:
    """The maze, if it is made of blocks that have ends with just one colour as their floor."""
    found = [
        Found(view, own, read_exact_plan(request, view.with_floor(plan.floor), plan, signs))
        for plan, signs in block_mazes(view.pixels)
        if region.overlap(own := view.region_of(plan.inside[::STEP, ::STEP])) > 0.5
        and len(signs) + len(request.given) >= 2
        and not runs_on(plan, view.floor)
    ]
    found = [each for each in found if not _ends_on("walls", request, [each])]
    if len(found) != 1 or not _is_sure(found):
        return []
    return found if request.given or not found[0].passes_over_marks else []


def _best_readings(request: Request, region: Region, show: ShowStage | None) -> list[Found]:
    """The mazes in a region, with whichever tone for the floor reads better."""
    best: list[Found] = []
    likelier = region.dark_floor > 0.5
    for inverted in (likelier, not likelier):
        view = close_up(request.picture, region, inverted=inverted)
        if inverted == likelier and (found := _of_blocks(request, view, region)):
            return found
        line = with_line_as_floor(view)
        if found := _along_a_flawless_line(request, line):
            return found
        found = _read_one_tone(request, view, region, show, may_be_a_line=bool(line))
        if on_the_rim := any(each.may_be_on_the_outer_wall for each in found):
            found = _doubted(found, DoubtKind.HARD_TO_READ)
        best = _better_tone(request, best, found)
        if view.labels.floor.size > LARGE_VIEW or is_dense_weave(view.labels):
            break
        may_be_walls = on_the_rim or any(each.has_a_fine_floor for each in found)
        one_sided = not (line or may_be_walls) and not EITHER_WAY < region.dark_floor < 1 - EITHER_WAY
        is_clear = best and min(each.confidence for each in best) > CLEAR
        is_clear = is_clear and (not inverted or region.dark_floor > CLEAR)
        is_settled = is_clear or (one_sided and (not best or best[0].quality > SURE))
        if is_settled and (best or not request.given) and not _ends_on("walls", request, best):
            break
    return best


def _read_one_tone(
    request: Request, view: View, region: Region, show: ShowStage | None, *, may_be_a_line: bool
) -> list[Found]:
    found = _read_until_plain(request, view, region, show)
    if may_be_a_line:  # and so the path, which the other tone will show
        found = _doubted(found, DoubtKind.HARD_TO_READ)
    elif view.floor.size <= LARGE_VIEW:
        found = _heeding_a_drawn_answer(found, request, region, show)
    if view.inverted or _is_solved_off_the_rim(found) or any(each.is_a_pattern for each in found):
        return found
    shaded = (replace(request, picture=each) for each in with_one_side_shaded(request.picture, view))
    sides = [
        _read_until_plain(each, close_up(each.picture, region, inverted=False), region, show)
        for each in shaded
    ]
    return _better_side(found, [side for side in sides if not _ends_on("walls", request, side)])


def _better_side(unshaded: list[Found], sides: list[list[Found]]) -> list[Found]:
    """Shading may add a wall, so its "no route" is only a guess. So are routes on both sides."""
    if len(solved := list(filter(_is_solved_off_the_rim, sides))) == 1:
        return solved[0]
    guesses = (_doubted(side, DoubtKind.HARD_TO_READ) if _is_sure(side) else side for side in sides)
    return unshaded if _is_sure(unshaded) else max([unshaded, *guesses], key=merit)


def _better_tone(request: Request, one: list[Found], other: list[Found]) -> list[Found]:
    def worth(found: list[Found]) -> float:
        # Else a blocked maze would be solved along its walls.
        if len(request.given) == 2 == _ends_on("walls", request, found):
            return ON_WALLS * merit(found)
        is_light = _is_solved(found) and not found[0].view.inverted
        return merit(found) * (1 + ON_FLOOR * (_ends_on("floor", request, found) + is_light))

    worse, better = sorted((other, one), key=worth)
    is_a_tie = len(better) == len(worse) == 1 and _is_solved(better) and _is_solved(worse)
    if is_a_tie and not _ends_on("walls", request, worse) and not bears_out(worse[0], better[0]):
        return [better[0].doubted(DoubtKind.READINGS_DISAGREE)]
    # Walls come in pieces, so taken for a dark floor they leave no route.
    if _is_sure(better) and better[0].view.inverted and better[0].route is None and _is_walked(worse):
        return _doubted(worse, DoubtKind.READINGS_DISAGREE)
    return better


def _heeding_a_drawn_answer(
    found: list[Found], request: Request, region: Region, show: ShowStage | None
) -> list[Found]:
    """An answer drawn in colour may pass for a wall, or hide one. So a sure route must keep to it."""
    if len(found) != 1 or (answer := drawn_answer(found[0].view, found[0].reading.maze)) is None:
        return found
    cleaned = replace(request, picture=answer.rubbed_out(request.picture))
    view = close_up(cleaned.picture, region, inverted=answer.view.inverted)
    # Rubbing may take a wall with it, so that route must cut off no part of the answer.
    again = [
        each
        for each in _read_until_plain(cleaned, view, region, show)
        if answer.agreement(each.route).takes_it_in
    ]
    if _is_sure(again):
        return again
    agreement = answer.agreement(found[0].route)
    agrees = agreement.takes_it_in or (agreement.keeps_to_it and not agreement.cuts_it_short)
    if not agrees and not request.given:
        found = [found[0].doubted(DoubtKind.READINGS_DISAGREE)]
    return max(found, again, key=merit)


def _read_until_plain(request: Request, first: View, region: Region, show: ShowStage | None) -> list[Found]:
    looks = [found := list(_readings(request, first, region))]
    for look in FURTHER_LOOKS[: SPARE_PIXELS // first.floor.size]:
        if all(_is_plain(each, len(looks)) or each.is_a_pattern for each in found):
            break
        looks.append(list(_readings(request, looked_again(request.picture, first, look), region)))
        found = pooled(looks)
    if show:
        show("close-up", stages.labels(found[0].view if found else first))
    return found


def _is_plain(found: Found, looks: int) -> bool:
    """A mark may hide a wall from one look, and a printed maze is likelier misread than without a route."""
    return found.confidence > PLAIN and (looks > 1 or not found.has_marks) and found.route is not None


def _doubted(found: list[Found], kind: DoubtKind) -> list[Found]:
    return [each.doubted(kind) for each in found]


def _is_sure(found: list[Found]) -> bool:
    return bool(found) and not any(each.reading.doubts for each in found)


def _is_solved(found: list[Found]) -> bool:
    return _is_sure(found) and all(each.route is not None for each in found)


def _is_solved_off_the_rim(found: list[Found]) -> bool:
    return _is_solved(found) and not any(each.may_be_on_the_outer_wall for each in found)


def _is_walked(found: list[Found]) -> bool:
    return any(each.has_a_firm_route and not each.may_be_on_the_outer_wall for each in found)


def _readings(request: Request, view: View, region: Region) -> Iterator[Found]:
    largest = 0.0
    for outline in outlines(view):
        own = view.region_of(outline[::STEP, ::STEP])
        if (
            own.meets(region)
            and own.area > INSET * largest
            and (reading := read_outline(request, view, outline))
        ):
            largest = max(largest, own.area)
            yield Found(view, own, reading)


def _ends_on(part: Literal["floor", "walls"], request: Request, found: list[Found]) -> int:
    """How many of the given ends lie there. Where one lies on the walls, they may be a road."""

    def lies_on(end: Point, reading: WallReading) -> bool:
        mask, (row, column) = getattr(reading.maze.plan, part), reading.placement.to_plan(end)
        return bool(0 <= row < mask.shape[0] and 0 <= column < mask.shape[1] and mask[row, column])

    return sum(lies_on(end, each.reading) for each in found[:1] for end in request.given)
