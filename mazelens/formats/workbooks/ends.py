"""Where a maze on a sheet begins and ends: by colours, words and gaps."""

import colorsys
import math
from collections import defaultdict
from itertools import product

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.typed.ends import CellEnds
from mazelens.solver.typed.marked_walls import GOAL_MARKS, START_MARKS, cells_of
from mazelens.solver.walls.lattice import Lattice
from mazelens.vision.text.end_words import Role, meaning_of

from .areas import SheetArea
from .looks import WHITE, channels
from .walls import FoundWalls

Marks = dict[str, list[Cell]]

# Each reaches up to so many degrees.
_HUES = ("red", 15), ("", 42), ("yellow", 70), ("green", 170), ("", 340), ("red", 360)
_LEAST_SATURATION = 0.15
_LARGEST_MARK = 3  # cells a side


def hue_of(colour: int) -> str:
    hue, saturation, _ = colorsys.rgb_to_hsv(*channels(colour).tolist())
    return next(name for name, last in _HUES if 360 * hue <= last) if saturation >= _LEAST_SATURATION else ""


def coloured(area: SheetArea, hue: str) -> list[Cell]:
    return cells_of(np.isin(area.fills, [c for c in np.unique(area.fills).tolist() if hue_of(c) == hue]))


def _is_walled(lattice: Lattice) -> bool:
    return sum(map(len, lattice.openings())) <= max(lattice.shape)


def choose_ends(area: SheetArea, found: FoundWalls) -> CellEnds:
    lattice = found.lattice
    marks, gaps = _marks(area, found), lattice.openings()
    lone = {kind: cells for kind, cells in marks.items() if _is_one_spot(cells)}
    # Words outrank colours, but a yellow start is the form that mazelens writes.
    starts = next((lone[kind] for kind in ("start", "yellow", "green") if kind in lone), [])
    goals = marks.get("goal") or lone.get("red", [])
    if "a" in lone and "b" in lone and not (starts and goals):
        starts, goals = lone["a"], lone["b"]
    if set(starts) & set(goals):  # a green goal, or a red start
        others = [
            lone[kind]
            for kind in ("yellow", "green", "red")
            if kind in lone and set(starts).isdisjoint(lone[kind])
        ]
        other = others[0] if others else []
        starts, goals = (starts, other) if "start" in lone else (other, goals)
    if starts and goals:
        return CellEnds(starts, goals)
    spots = sorted({cells[0]: cells for cells in lone.values()}.values())
    spare = [cells for cells in spots if {*starts, *goals}.isdisjoint(cells)]
    doors = [gap for gap in gaps if {*starts, *goals}.isdisjoint(gap)]
    if starts:
        if starts == lone.get("yellow") and gaps and not lattice.solid.any():
            return CellEnds(starts)
        if len(gaps) == 2 and len(doors) == 1:  # the start marks one gap, so the other is the goal
            return CellEnds(starts, doors[0])
        if "red" in marks and len(marks["red"]) <= _LARGEST_MARK**2:
            return CellEnds(starts, marks["red"], guessed=bool(gaps))
        if len(spare) == 1:
            paired = {"yellow", "green"} <= lone.keys() or not gaps or not _is_walled(lattice)
            return CellEnds(starts, spare[0] if paired else [], guessed=True)
        return (
            CellEnds(starts, guessed=not gaps and len(marks) > 1) if gaps or len(starts) == 1 else CellEnds()
        )
    if "yellow" in marks and not lattice.solid.any():  # several starts, by the main convention
        return CellEnds(goals=goals)
    pairs = [cells for kind, cells in marks.items() if len(cells) == 2 and kind not in ("yellow", "sign")]
    if len(pairs) == 1 and not spots and math.dist(*pairs[0]) > 1:
        return CellEnds(pairs[0][:1], pairs[0][1:])
    if goals and len(doors) == 1:
        return CellEnds(doors[0], goals)
    if len(doors) == 2 and not goals and _is_walled(lattice):
        return CellEnds(
            doors[0], doors[1], guessed=len([spot for spot in spare if not _at(spot, doors)]) in (1, 2)
        )
    if len(spare) == 2 - bool(goals):
        return CellEnds(spare[0], goals or spare[1], guessed=True)
    return CellEnds(goals=goals)


def _at(cells: list[Cell], gaps: list[list[Cell]]) -> bool:
    return any(math.dist(cell, other) <= 1 for cell in cells for gap in gaps for other in gap)


def _is_one_spot(cells: list[Cell]) -> bool:
    """One cell, or the few that a merge or a wide corridor makes of it."""
    sides = np.ptp(cells, axis=0) + 1
    return bool(sides.max() <= _LARGEST_MARK and sides.prod() == len(cells))


def _marks(area: SheetArea, found: FoundWalls) -> Marks:
    """The floor cells that stand out, by their word, their hue or their very colour."""
    cells, floor = found.cells, ~found.lattice.solid
    marks: Marks = defaultdict(list)
    fills = area.fills[cells.slices]
    colours, counts = np.unique(fills[floor], return_counts=True)
    for colour in colours[(colours != WHITE) & ((counts == 1) | (counts < floor.sum() / 2))].tolist():
        marks[hue_of(colour) or f"{colour:06x}"] += cells_of(floor & (fills == colour))
    doorways = {cell for gap in found.lattice.openings() for cell in gap}
    kinds = {text: _kind_of_text(text) for text in set(area.texts.values())}
    for place, text in area.texts.items():
        cell, kind = Cell(place.row - cells.top, place.column - cells.left), kinds[text]
        if cells.holds(place) and floor[cell] and kind:
            marks[kind].append(cell)
        elif kind in ("start", "goal") and not cells.holds(place):  # a word beside a gap marks it
            beside = (
                Cell(cell.row + down, cell.column + right) for down, right in product((-1, 0, 1), repeat=2)
            )
            marks[kind] += [other for other in beside if other in doorways]
    return {kind: sorted(set(found)) for kind, found in marks.items() if found}


def _kind_of_text(text: str) -> str:
    word = text.lower()
    if word in ("a", "b") or any(character.isdigit() for character in word):
        return word if word in ("a", "b") else ""
    if word in START_MARKS or word in GOAL_MARKS:
        return "start" if word in START_MARKS else "goal"
    meaning = meaning_of(text) if 2 < len(text) < 20 else None
    return "sign" if meaning is None else "start" if meaning.role is Role.START else "goal"
