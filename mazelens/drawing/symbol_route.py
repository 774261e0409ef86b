"""A route over a grid of symbols: one numbered arrow a move, clear of the symbols and of each other."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazelens.solver.geometry import Points, distances_along, stretch
from mazelens.solver.places import Cell
from mazelens.solver.symbols.answer import SymbolAnswer
from mazelens.vision.readings import Pixels
from mazelens.vision.symbols import GridPlacement

from .shapes import (
    GOAL,
    INK,
    PAPER,
    ROUTE,
    START,
    Colour,
    Disc,
    Drawing,
    Line,
    Patch,
    Ring,
    Shape,
    Text,
    arrowhead,
)

# Sizes are in cells.
CLEARANCE = 0.27
"""Arrows keep this far from the middle of a cell."""
LANE = 0.27
"""Between arrows that join the same two neighbours."""
BADGE, HEAD, STROKE = 0.13, 0.19, 0.045
BOW, BOW_STEP = 0.37, 0.08
"""A long move swings this far to its right, to run between the symbols."""

LATE: Colour = (70, 40, 200)
"""The route shades from ROUTE to this, so that the eye can tell early passes from late ones."""
HIGHLIGHT: Colour = (255, 215, 0)
ROLE: Colour = (0, 105, 45)


def route_shapes(answer: SymbolAnswer, placement: GridPlacement) -> list[Shape]:
    """The ends and, if there is a route, its moves and what each asterisk stood for."""
    game, pitch = answer.game, placement.pitch
    lit = () if game.maze.colours else dict.fromkeys(answer.cells)  # a tint would falsify their colours
    shapes: list[Shape] = [Disc(_at(placement, cell), 0.36 * pitch, HIGHLIGHT, 0.22) for cell in lit]
    for cells, colour in (((game.start,), START), (answer.cells[-1:] or game.goals, GOAL)):
        shapes += [Ring(_at(placement, cell), 0.42 * pitch, colour, 0.06 * pitch) for cell in cells]
    courses = _courses(answer.cells)
    colours = [_shade(number / max(1, len(courses) - 1)) for number in range(len(courses))]
    for course, colour in zip(courses, colours, strict=True):
        shapes += _arrow(placement.between(course), colour, pitch)
    return shapes + _asterisk_notes(answer, placement) + _badges(answer.cells, courses, colours, placement)


def with_key(drawing: Drawing, key: Mapping[str, Pixels], order: Sequence[str] = ()) -> Drawing:
    """The drawing with a strip beneath it that names each picture, in the order they are stepped on."""
    ordered = [name for name in dict.fromkeys(order) if name in key]
    names = ordered + [name for name in key if name not in ordered]
    if not names:
        return drawing
    slot = drawing.width / max(6, len(names) + 1)
    middle, shapes = drawing.height + 0.42 * slot, list(drawing.shapes)
    for index, name in enumerate(names):
        x = drawing.width / 2 + (index - (len(names) - 1) / 2) * slot
        shapes += [
            Patch((x, middle), key[name], 0.55 * slot),
            Text((x, middle + 0.42 * slot), name, 0.2 * slot, INK),
        ]
        if 0 < index < len(ordered):
            shapes.append(arrowhead((x - 0.42 * slot, middle), (1, 0), 0.16 * slot, ROUTE))
    return replace(drawing, height=drawing.height + round(1.05 * slot), shapes=shapes)


def _at(placement: GridPlacement, place: Sequence[float] | Points) -> tuple[float, float]:
    x, y = placement.between(place)[0]
    return float(x), float(y)


def _shade(share: float) -> Colour:
    red, green, blue = (
        round(early + (late - early) * share) for early, late in zip(ROUTE, LATE, strict=True)
    )
    return red, green, blue


def _courses(cells: Sequence[Cell]) -> list[Points]:
    """The rows and columns that each move's arrow runs through."""
    moves = list(pairwise(cells))
    sharing: dict[frozenset[Cell], list[int]] = defaultdict(list)
    for number, move in enumerate(moves):
        sharing[frozenset(move)].append(number)
    courses, crossings = [], defaultdict[tuple[Cell, Cell], set[int]](set)
    for number, (here, there) in enumerate(moves):
        reach = max(abs(there.row - here.row), abs(there.column - here.column))
        if reach == 1:
            passes = sharing[frozenset((here, there))]
            lane = (passes.index(number) - (len(passes) - 1) / 2) * _lane_width(len(passes))
            courses.append(_course(here, there, lane if here < there else -lane, 0))
            continue
        # Long moves that share a stretch swing out by different amounts.
        steps = list(pairwise(Cell(*map(int, at)) for at in np.linspace(here, there, reach + 1).round()))
        level = min(set(range(number + 1)).difference(*(crossings[step] for step in steps)))
        for step in steps:
            crossings[step].add(level)
        diagonal = here.row != there.row and here.column != there.column
        courses.append(_course(here, there, 0, BOW - 0.05 * diagonal + BOW_STEP * (0, 1, -1, 2)[level % 4]))
    return courses


def _lane_width(passes: int) -> float:
    return min(LANE, 0.8 / passes)


def _course(here: Cell, there: Cell, lane: float, bow: float) -> Points:
    """From cell to cell, `lane` to the right all the way and `bow` more in the middle."""
    way = np.subtract(there, here)
    length = float(np.hypot(*way))
    along = np.linspace(0, length, 2 + round(12 * length) * bool(bow))
    swing = 1 - (1 - np.minimum(np.minimum(along, length - along) / 0.9, 1)) ** 2.5
    right = np.array([way[1], -way[0]]) / length
    points = here + np.outer(along / length, way) + np.outer(lane + bow * swing, right)
    clearance = CLEARANCE if length == 1 else 1.25 * CLEARANCE
    return stretch(points, clearance, distances_along(points)[-1] - clearance)


def _arrow(points: Points, colour: Colour, pitch: float) -> list[Shape]:
    shaft = stretch(points, 0, max(distances_along(points)[-1] - 0.8 * HEAD * pitch, 0.01))
    return [
        Line(shaft, PAPER, 1.7 * STROKE * pitch, opacity=0.7),
        Line(shaft, colour, STROKE * pitch),
        arrowhead(points[-1], points[-1] - shaft[-1], HEAD * pitch, colour),
    ]


def _badges(
    cells: Sequence[Cell], courses: list[Points], colours: list[Colour], placement: GridPlacement
) -> list[Shape]:
    """Each move's number, on a disc that fits its lane."""
    moves = list(map(frozenset, pairwise(cells)))
    passes, shapes = Counter(moves), list[Shape]()
    for index, place in enumerate(_badge_places(courses)):
        centre, number = _at(placement, place), str(index + 1)
        radius = placement.pitch * min(BADGE, 0.52 * _lane_width(passes[moves[index]]))
        size = radius * (1.45 if len(number) < 3 else 1.05)
        shapes += [Disc(centre, radius, colours[index]), Text(centre, number, size, PAPER)]
    return shapes


def _badge_places(courses: list[Points]) -> list[Points]:
    """For each arrow, the first place along it that is clear of other badges and of the arrowheads."""
    taken = [course[-1] for course in courses]
    for course in courses:
        last = distances_along(course)[-1] - HEAD - 0.9 * BADGE
        first = min(last, 0.3 if len(course) > 2 else last)
        stops = np.append(np.arange(first, min(last, first + 6), 0.1), [last, BADGE / 2])
        places = np.array([stretch(course, stop, stop)[0] for stop in stops])
        room = np.linalg.norm(places[:, None] - np.array(taken), axis=2).min(axis=1)
        taken.append(places[np.minimum(room, 2.1 * BADGE).argmax()])
    return taken[len(courses) :]


def _asterisk_notes(answer: SymbolAnswer, placement: GridPlacement) -> list[Shape]:
    """Beside each asterisk, what it stood for on each visit."""
    roles: dict[Cell, list[str]] = defaultdict(list)
    for position in answer.positions:
        if role := answer.game.stood_for(position):
            roles[position.cell].append(role)
    notes: list[Shape] = []
    for (row, column), held in roles.items():
        lines = [",".join(held[first : first + 3]) for first in range(0, len(held), 3)]
        size = 0.3 if len(held) == 1 else 0.25 if len(held) == 2 else 0.19
        for index, line in enumerate(reversed(lines)):
            place = row - 0.32 - index * size, column + 0.33 + 0.03 * len(held[:3])
            notes.append(Text(_at(placement, place), line, size * placement.pitch, ROLE, PAPER))
    return notes
