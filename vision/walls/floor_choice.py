"""Choose between readings that differ in which tone, or which side of a line, is the floor."""

from typing import Literal

from mazelens.solver.doubts import DoubtKind
from mazelens.solver.geometry import Point

from .candidates import Request
from .found import Found, all_doubted, are_sure, merit
from .reading import WallReading

ON_FLOOR = 0.15  # more merit for a reading in which a given end is on the floor
ON_WALLS = 0.4  # of its merit is left to a reading with both given ends on its walls


def better_tone(request: Request, one: list[Found], other: list[Found]) -> list[Found]:
    def worth(found: list[Found]) -> float:
        # Else a blocked maze would be solved along its walls.
        if len(request.given) == 2 == ends_on("walls", request, found):
            return ON_WALLS * merit(found)
        is_light = _is_solved(found) and not found[0].view.inverted
        return merit(found) * (1 + ON_FLOOR * (ends_on("floor", request, found) + is_light))

    worse, better = sorted((other, one), key=worth)
    # Walls come in pieces, so taken for a dark floor they leave no route.
    if are_sure(better) and better[0].view.inverted and better[0].route is None and _is_walked(worse):
        return all_doubted(worse, DoubtKind.READINGS_DISAGREE)
    return better


def better_side(unshaded: list[Found], sides: list[list[Found]]) -> list[Found]:
    """Shading may add a wall, so its "no route" is only a guess. So are routes on both sides."""
    if len(solved := list(filter(is_solved_off_the_rim, sides))) == 1:
        return solved[0]
    guesses = (all_doubted(side, DoubtKind.HARD_TO_READ) if are_sure(side) else side for side in sides)
    return unshaded if are_sure(unshaded) else max([unshaded, *guesses], key=merit)


def ends_on(part: Literal["floor", "walls"], request: Request, found: list[Found]) -> int:
    """How many of the given ends lie there. Where one lies on the walls, they may be a road."""

    def lies_on(end: Point, reading: WallReading) -> bool:
        mask, (row, column) = getattr(reading.maze.plan, part), reading.placement.to_plan(end)
        return bool(0 <= row < mask.shape[0] and 0 <= column < mask.shape[1] and mask[row, column])

    return sum(lies_on(end, each.reading) for each in found[:1] for end in request.given)


def is_solved_off_the_rim(found: list[Found]) -> bool:
    return _is_solved(found) and not any(each.may_be_on_the_outer_wall for each in found)


def _is_solved(found: list[Found]) -> bool:
    return are_sure(found) and all(each.route is not None for each in found)


def _is_walked(found: list[Found]) -> bool:
    return any(each.has_a_firm_route and not each.may_be_on_the_outer_wall for each in found)
