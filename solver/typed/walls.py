"""A typed wall maze with its ends chosen, and all that is left in doubt."""

from ..doubts import Doubt, DoubtKind
from ..walls.distances import nearest_of, on_shortest_routes
from .ends import CellEnds, choose_ends, spare_numbers
from .marked_walls import END_MARKS, PLAIN_FLOOR, MarkedWalls
from .mazes import TypedWalls
from .settings import Settings

_ROUTE_MARKS = ("*", "o", "+", "•")


def with_ends(
    walls: MarkedWalls, settings: Settings, doubts: tuple[Doubt, ...] = (), notes: tuple[str, ...] = ()
) -> TypedWalls:
    for end in (settings.start, settings.goal):
        if end:
            walls.lattice.require_floor(end, walls.named)
    lattice, ends = walls.lattice, choose_ends(walls, settings)
    start = nearest_of(lattice, ends.starts, ends.goals or ends.starts) if ends.starts else None
    if ends.guessed and start:
        doubts += (Doubt(DoubtKind.ENDS_UNCLEAR, cell=start),)
    if ends.basis:
        notes += (f"The ends are taken from {ends.basis}.",)
    doubts += _unknown_marks(walls, ends) + _wrong_size(walls)
    if ends.goals and lattice.is_of_blocks and not walls.is_walled:
        lattice = lattice.fenced()
    return TypedWalls(lattice, start, tuple(ends.goals), doubts, notes, walls.is_walled)


def _unknown_marks(walls: MarkedWalls, ends: CellEnds) -> tuple[Doubt, ...]:
    """A mark that means nothing to us is walked over, which matters only if a shortest route does so."""
    chosen = {*ends.starts, *ends.goals}
    unknown = {
        cell: mark
        for mark, cells in walls.marks.items()
        if not (mark in END_MARKS and len(cells) == 1) and mark not in PLAIN_FLOOR
        for cell in cells
        if cell not in chosen
    }
    if unknown and ends.starts and ends.goals:
        route, moves = on_shortest_routes(walls.lattice, ends.starts, ends.goals)
        unknown = {cell: mark for cell, mark in unknown.items() if route[cell]}
        marks = set(unknown.values())
        if len(marks) == 1 and marks <= set(_ROUTE_MARKS) and len(unknown) >= moves - 2 > 2:
            return ()  # the answer is already drawn in
    if not unknown:
        return ()
    cell = min(unknown)
    details = walls.named(cell).name, str(walls.line_numbers[cell.row]), unknown[cell][:12]
    return (Doubt(DoubtKind.UNKNOWN_MARK, cell=cell, details=details),)


def _wrong_size(walls: MarkedWalls) -> tuple[Doubt, ...]:
    """A size line that is half right tells of rows or columns lost or gained."""
    numbers, shape = spare_numbers(walls), walls.lattice.shape
    if len(numbers) in (2, 6) and min(numbers[:2]) > 1 and set(numbers[:2]) & set(shape):
        return (Doubt(DoubtKind.SIZE_DIFFERS, details=tuple(map(str, (*numbers[:2], *shape)))),)
    return ()
