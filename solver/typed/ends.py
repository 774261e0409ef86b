"""Where a typed wall maze begins and ends: by its settings, marks, numbers, gaps or corners."""

from dataclasses import dataclass, field, replace
from itertools import product

from ..places import Cell
from .marked_walls import GOAL_MARKS, PLAIN_FLOOR, START_MARKS, MarkedWalls, cells_of
from .settings import Settings, numbers_in

_MARK_PAIRS = (("a", "b"), ("2", "3"), ("e", "x"))
_LIKELY_STARTS = ("a", "p", "@", "i", "m", "r", "2", "o")


@dataclass(frozen=True)
class CellEnds:
    """The route joins the nearest of the starts and the goals."""

    starts: list[Cell] = field(default_factory=list)
    goals: list[Cell] = field(default_factory=list)
    guessed: bool = False
    basis: str = ""
    """What they were taken from, where the text does not say so outright."""


def choose_ends(walls: MarkedWalls, settings: Settings) -> CellEnds:
    marked = _marked(walls)
    ends = CellEnds(
        [settings.start] if settings.start else marked.starts,
        [settings.goal] if settings.goal else marked.goals,
        marked.guessed and not (settings.start and settings.goal),
    )
    if settings.way_out:
        return replace(ends, goals=[])
    if ends.starts and ends.goals:
        return ends
    numbers = spare_numbers(walls)
    stated = (*settings.start_numbers, *settings.goal_numbers) or numbers
    if numbered := _numbered(walls, stated):
        return replace(numbered, starts=ends.starts or numbered.starts, goals=ends.goals or numbered.goals)
    taken = {*ends.starts, *ends.goals, *marked.starts, *marked.goals}
    spare = {
        mark: cells for mark, cells in walls.marks.items() if len(cells) <= 2 and taken.isdisjoint(cells)
    }
    by_marks, by_outline = _by_spare_marks(walls, ends, spare), _by_outline(walls, ends)
    if by_marks and (not by_outline or not walls.is_walled):
        found = by_marks
    elif by_outline:
        agreed = {*by_outline.starts, *by_outline.goals}
        unused = any(not agreed.issuperset(cells) for mark, cells in spare.items() if mark not in PLAIN_FLOOR)
        found = replace(by_marks or by_outline, guessed=True) if unused else by_outline
    else:
        found = _by_mark_and_gap(walls, ends, spare) or replace(ends, guessed=bool(spare and ends.starts))
    return replace(found, guessed=found.guessed or ends.guessed or len(stated) > 1)


def spare_numbers(walls: MarkedWalls) -> tuple[int, ...]:
    """The numbers above and below the maze, less those that give its size in cells or in rooms."""
    numbers = numbers_in(walls.other_lines)
    rows, columns = walls.lattice.shape
    for size in ([rows, columns], [(rows - 1) / 2, (columns - 1) / 2]):
        for at in (0, 1):  # a count of mazes may come first
            if sorted(numbers[at : at + 2]) == sorted(size):
                return tuple(numbers[at + 2 :])
    return tuple(numbers[1:] if numbers and numbers[0] in (rows, columns) and len(numbers) % 2 else numbers)


def _marked(walls: MarkedWalls) -> CellEnds:
    marks = walls.marks
    starts, goals = ([marks[mark] for mark in known if mark in marks] for known in (START_MARKS, GOAL_MARKS))
    for first, second in _MARK_PAIRS:
        alone = not starts and (not goals or goals == [marks.get(first)])
        if alone and len(marks.get(first, ())) == 1 and second in marks:
            several = second != "b" and len(marks[second]) > 1
            return CellEnds(marks[first], marks[second], guessed=several)
    start, goal = (found[0] if found else [] for found in (starts, goals))
    scattered = any(
        abs(cell.row - start[0].row) + abs(cell.column - start[0].column) >= len(start) for cell in start
    )
    return CellEnds(start, goal, guessed=scattered or len(starts) > 1 or len(goals) > 1)


def _numbered(walls: MarkedWalls, numbers: tuple[int, ...]) -> CellEnds | None:
    """Four numbers may be rows and columns or x and y, from 0 or 1. Walls rule most of those readings out."""
    if len(numbers) != 4:
        return None
    places = numbers[:2], numbers[2:]
    readings = dict.fromkeys(
        tuple(Cell(*(number - base for number in place[::order])) for place in places)
        for base, order in product((0, 1), (1, -1))
    )
    possible = [(start, goal) for start, goal in readings if walls.is_floor(start) and walls.is_floor(goal)]
    if not possible:
        return None
    joined = [(start, goal) for start, goal in possible if walls.joins([start], [goal])]
    start, goal = (joined or possible)[0]
    return CellEnds([start], [goal], guessed=len(joined or possible) > 1, basis="the numbers beside the maze")


def _by_spare_marks(walls: MarkedWalls, ends: CellEnds, spare: dict[str, list[Cell]]) -> CellEnds | None:
    """As many unknown marks as there are ends to find."""
    found = sorted(
        (mark not in _LIKELY_STARTS, cell, mark) for mark, cells in spare.items() for cell in cells
    )
    if len(found) != (not ends.starts) + (not ends.goals):
        return None
    basis = " and ".join(f"the '{mark}' in {walls.named(cell).name}" for _, cell, mark in found)
    alike = len(found) > len(spare)
    return CellEnds(ends.starts or [found[0][1]], ends.goals or [found[-1][1]], alike, basis)


def _by_outline(walls: MarkedWalls, ends: CellEnds) -> CellEnds | None:
    if not walls.is_walled:
        return _by_corners(walls, ends) if walls.lattice.is_of_blocks else _by_open_side(walls, ends)
    known = {*ends.starts, *ends.goals}
    free = [gap for gap in walls.gaps if known.isdisjoint(gap)]
    if ends.starts:
        return CellEnds(ends.starts, [cell for gap in free for cell in gap]) if free else None
    if ends.goals:
        return CellEnds(free[0], ends.goals) if len(free) == 1 else None
    return CellEnds(free[0], free[1]) if len(free) == 2 else None


def _by_open_side(walls: MarkedWalls, ends: CellEnds) -> CellEnds | None:
    return CellEnds(ends.starts, cells_of(walls.open_sides > 0)) if ends.starts else None


def _by_corners(walls: MarkedWalls, ends: CellEnds) -> CellEnds | None:
    bottom, right = (side - 1 for side in walls.lattice.shape)
    pairs = [(Cell(0, 0), Cell(bottom, right)), (Cell(bottom, 0), Cell(0, right))]
    basis = "opposite corners"
    if ends.starts or ends.goals:
        opposite = dict(pairs) | {goal: start for start, goal in pairs}
        other = opposite.get((ends.starts or ends.goals)[0])
        if other and walls.is_floor(other):
            return CellEnds(ends.starts or [other], ends.goals or [other], basis=basis)
        by_side = _by_open_side(walls, ends)
        return by_side and replace(by_side, guessed=True)
    possible = [(start, goal) for start, goal in pairs if walls.is_floor(start) and walls.is_floor(goal)]
    if not possible:
        return None
    start, goal = possible[0]
    return CellEnds([start], [goal], guessed=not walls.joins([start], [goal]), basis=basis)


def _by_mark_and_gap(walls: MarkedWalls, ends: CellEnds, spare: dict[str, list[Cell]]) -> CellEnds | None:
    cells = [cell for found in spare.values() for cell in found]
    if ends.starts or ends.goals or len(cells) != 1:
        return None
    by_outline = _by_outline(walls, CellEnds(cells))
    return by_outline and replace(by_outline, guessed=True)
