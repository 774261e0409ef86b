"""Read the mazes in one region: look closely, and look again for as long as there is doubt."""

from collections.abc import Iterator
from dataclasses import replace

from mazelens.solver.doubts import SURE, DoubtKind

from ..readings import ShowStage
from . import stages
from .blocks import block_mazes, runs_on
from .bridges import is_dense_weave
from .candidates import Request, read_exact_plan, read_outline
from .drawn_answers import drawn_answer
from .floor_choice import better_side, better_tone, ends_on, is_solved_off_the_rim
from .found import Found, all_doubted, are_sure, merit
from .hollow_walls import with_one_side_shaded
from .labyrinths import LineView, with_line_as_floor
from .looks import FURTHER_LOOKS, looked_again
from .network import STEP
from .outlines import outlines
from .views import Region, View, close_up
from .voting import pooled

PLAIN = 0.95  # a first reading with this confidence needs no second look
CLEAR = 0.9  # and with this, no try of the other tone as floor
SPARE_PIXELS = 1600 * 1600  # for further looks at one region
LARGE_VIEW = 1000 * 1000  # too slow to read in more than one way
EITHER_WAY = 0.02  # with at least this chance of being the floor, the other tone is tried too
INSET = 0.1  # of the largest maze: a smaller one is an answer key or an ornament


def best_readings(request: Request, region: Region, show: ShowStage | None) -> list[Found]:
    """The mazes in a region, with whichever tone for the floor reads better."""
    best: list[Found] = []
    likelier = region.dark_floor > 0.5
    for inverted in (likelier, not likelier):
        view = close_up(request.picture, region, inverted=inverted)
        if inverted == likelier and (found := _of_blocks(request, view, region)):
            return found
        line = with_line_as_floor(view)
        if found := along_a_flawless_line(request, line):
            return found
        found = _read_one_tone(request, view, region, show, may_be_a_line=bool(line))
        if on_the_rim := any(each.may_be_on_the_outer_wall for each in found):
            found = all_doubted(found, DoubtKind.HARD_TO_READ)
        best = better_tone(request, best, found)
        if view.labels.floor.size > LARGE_VIEW or is_dense_weave(view.labels):
            break
        may_be_walls = on_the_rim or any(each.has_a_fine_floor for each in found)
        one_sided = not (line or may_be_walls) and not EITHER_WAY < region.dark_floor < 1 - EITHER_WAY
        is_clear = best and min(each.confidence for each in best) > CLEAR
        is_clear = is_clear and (not inverted or region.dark_floor > CLEAR)
        is_settled = is_clear or (one_sided and (not best or best[0].quality > SURE))
        if is_settled and (best or not request.given) and not ends_on("walls", request, best):
            break
    return best


def along_a_flawless_line(request: Request, line: LineView | None) -> list[Found]:
    if not line or not line.is_flawless:
        return []
    return [each for region in line.view.regions()[:1] for each in _readings(request, line.view, region)]


def _of_blocks(request: Request, view: View, region: Region) -> list[Found]:
    """The maze, if it is made of blocks that have ends with just one colour as their floor."""
    found = [
        Found(
            view, own, read_exact_plan(request, view.with_floor(plan.floor), plan, signs), is_of_blocks=True
        )
        for plan, signs in block_mazes(view.pixels)
        if region.overlap(own := view.region_of(plan.inside[::STEP, ::STEP])) > 0.5
        and len(signs) + len(request.given) >= 2
        and not runs_on(plan, view.floor)
    ]
    found = [each for each in found if not ends_on("walls", request, [each])]
    if len(found) != 1 or not are_sure(found):
        return []
    return found if request.given or not found[0].passes_over_marks else []


def _read_one_tone(
    request: Request, view: View, region: Region, show: ShowStage | None, *, may_be_a_line: bool
) -> list[Found]:
    found = _read_until_plain(request, view, region, show)
    if may_be_a_line:  # and so the path, which the other tone will show
        found = all_doubted(found, DoubtKind.HARD_TO_READ)
    elif view.floor.size <= LARGE_VIEW:
        found = _heeding_a_drawn_answer(found, request, region, show)
    if view.inverted or is_solved_off_the_rim(found) or any(each.is_a_pattern for each in found):
        return found
    shaded = (replace(request, picture=each) for each in with_one_side_shaded(request.picture, view))
    sides = [
        _read_until_plain(each, close_up(each.picture, region, inverted=False), region, show)
        for each in shaded
    ]
    return better_side(found, [side for side in sides if not ends_on("walls", request, side)])


def _heeding_a_drawn_answer(
    found: list[Found], request: Request, region: Region, show: ShowStage | None
) -> list[Found]:
    """An answer drawn in colour may pass for a wall, or hide one. So a sure route must keep to it."""
    if len(found) != 1 or (answer := drawn_answer(found[0].view, found[0].reading.maze)) is None:
        return found
    agreement = answer.agreement(found[0].route)
    if agreement.takes_it_in and are_sure(found):  # what rubbing leaves of it could pass for an end
        return found
    cleaned = replace(request, picture=answer.rubbed_out(request.picture))
    view = close_up(cleaned.picture, region, inverted=answer.view.inverted)
    # Rubbing may take a wall with it, so that route must cut off no part of the answer.
    again = [
        each
        for each in _read_until_plain(cleaned, view, region, show)
        if answer.agreement(each.route).takes_it_in
    ]
    if are_sure(again):
        return again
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
