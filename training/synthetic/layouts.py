"""Choose a maze's shape, size and ends, and place it on a square page."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

from . import canvas, reshaping, tilings
from .designs import Design, Ends, carve
from .freehand import freehand, with_strokes, with_whorls

FEWEST_CELLS = 4.0
LARGEST_DOODLE = 22
FINE = 42  # cells across; finer mazes are slow to carve, so pages share a few
CORNERS = np.array([[-1.0, -1], [1, 1]])


@dataclass(frozen=True)
class Habits:
    """How often a kind of page has each thing."""

    ends: dict[Ends, float]
    tilings: dict[str, float]
    distorted: float = 0.4
    curved: float = 0.2
    figure: float = 0.08
    """An outline in the shape of an animal or a star."""
    notches: float = 0.04
    clearings: float = 0.3
    decoys: float = 0.05
    loops: float = 0.3
    winding: float = 0.15
    blocked: float = 0.04
    freehand: float = 0.0
    whorls: float = 0.0
    framed: float = 0.0
    wide_gates: float = 0.0
    narrow_gates: float = 0.0
    doorways: bool = False
    of_lines: bool = True
    """Whether the walls are drawn, rather than the corridors."""


def layout(habits: Habits, across: float, rng: np.random.Generator) -> Design:
    """A design of about so many cells across, in cell units round 0."""
    if across > FINE:
        return _fine(round(across / 12) * 12, int(rng.integers(6)))
    roll, across = rng.random, max(FEWEST_CELLS, across)
    if 5.5 < across < LARGEST_DOODLE and roll() < habits.freehand:
        return reshaping.distorted(freehand(across, canvas.one_of(habits.ends, rng), with_strokes, rng), rng)
    if across > 9 and roll() < habits.whorls:
        return reshaping.distorted(freehand(across, canvas.one_of(habits.ends, rng), with_whorls, rng), rng)
    framed = 9 < across < LARGEST_DOODLE and roll() < habits.framed
    if framed:
        habits = replace(habits, ends={"gates": 1, "inside": 1}, tilings={"squares": 1}, decoys=0, notches=0)
        across -= 3
    design = _carved(habits, across, rng)
    while len(design.route) < 2 * across + 2:  # two points a cell
        design = _carved(habits, across, rng)
    if framed:
        return reshaping.framed(design, rng)
    if habits.doorways and not len(design.room):
        return reshaping.with_doorways(design, rng.uniform(0.42, 0.62))
    if roll() < habits.wide_gates:
        for _ in range(rng.integers(1, 3)):
            design = reshaping.with_wide_gates(design, rng)
    elif roll() < habits.narrow_gates:
        design = reshaping.with_narrow_gates(design, rng.uniform(0.55, 0.8))
    if habits.of_lines and roll() < habits.distorted / 2:
        design = reshaping.with_loose_ends(design, rng)
    if roll() < habits.curved:
        design = reshaping.rounded(design, rng.choice([1, 3, 8, 14] if habits.of_lines else [2, 8, 20, 40]))
    if habits.of_lines:
        design = _outlined(design, habits, across, rng)
    if roll() < habits.distorted / 5:
        design = reshaping.swirled(reshaping.rounded(design, 0) if len(design.walls) < 900 else design, rng)
    return reshaping.distorted(design, rng) if roll() < habits.distorted else design


def placed(design: Design, pitch: float, side: int, rng: np.random.Generator) -> Design:
    """On a page; if it is too large for the page, with its start in view."""
    spare = side - np.ptp(design.border, axis=(0, 1)) * pitch
    middle = side / 2 + rng.uniform(-0.15, 0.15, 2) * spare
    if spare.min() < 0:
        middle -= design.route[0] * pitch * rng.uniform(0.2, 0.6)
    return design.moved(lambda points: points * pitch + middle)


def _outlined(design: Design, habits: Habits, across: float, rng: np.random.Generator) -> Design:
    roll, gates = rng.random, design.gated_ends
    if gates < 2 and across > 7 and not len(design.room) and roll() < habits.clearings:
        return reshaping.with_clearings(design, rng.uniform(1.1, 1.3 + across / 8), walled=roll() < 0.75)
    if across > 8 and roll() < habits.figure:
        return reshaping.clipped(design, gates, rng)
    return reshaping.with_entries(design, rng) if gates and roll() < 0.08 else design


def _carved(habits: Habits, across: float, rng: np.random.Generator) -> Design:
    roll = rng.random
    rows, columns = rng.permutation([max(3, round(across * rng.uniform(0.6, 1.05))), round(across)]).tolist()
    kind = canvas.one_of(habits.tilings, rng) if across >= 6 else "squares"
    ends = canvas.one_of(habits.ends, rng)
    ends = "escape" if ends == "centre" and across < 6 else ends
    roomy = ends == "centre" or (across > 8 and habits.of_lines and roll() < 0.06)
    room = rng.uniform(1.1, 1.4 + across / rng.choice([12, 12, 6])) * roomy
    decoys = int(rng.integers(1, 4)) * (roll() < habits.decoys)
    loops = 0.0
    if not decoys and roll() < habits.loops:
        loops = rng.uniform(0.1, 0.5) if across < 12 and habits.of_lines and roll() < 0.5 else 0.05
    winding = rng.choice([0.6, 1, 3, 3]) * (roll() < habits.winding * (4 if kind == "rings" else 1))
    near = None
    if kind == "rings":
        count, sides = max(2, round(across / 2 - 1 - room / 2)), rng.choice([0, 0, 0, 0, 4, 6, 8])
        tiling = tilings.rings(count, room=max(0.7, room * rng.uniform(0.5, 1.2)), sides=sides)
        room = 0.1
    else:
        tiling = (
            tilings.pebbles(rows, columns, rng)
            if kind == "pebbles"
            else getattr(tilings, kind)(rows, columns)
        )
        if roll() < 0.55:
            pattern = (CORNERS, CORNERS, CORNERS * (1, -1), CORNERS * (0, 1), CORNERS * (1, 0))[
                rng.integers(5)
            ]
            near = pattern[:: rng.choice([1, 1, 1, -1])] * (columns / 2, rows / 2)
        if near is not None and min(rows, columns) > 7 and roll() < 2 * habits.notches:
            tiling = tilings.cut_notches(tiling, near, rng.uniform(1.6, 1 + min(rows, columns) / 4.5))
        elif across > 18 and kind == "squares" and roll() < 0.1:
            tiling = tilings.cut_to_islands(tiling, rng)
        elif across > 9 and roll() < 0.12:
            tiling = tilings.cut_to_blob(tiling, rng)
    if near is None and roll() < 0.4:  # the ends need not face each other
        near = rng.uniform(-0.6, 0.6, (2, 2)) * across
    room = room if habits.of_lines else min(room, 0.1)
    blocked = roll() < habits.blocked
    return carve(
        tiling,
        rng,
        ends=ends,
        loops=loops,
        room=room,
        winding=winding,
        quartered=kind == "rings" and winding > 0.9 and roll() < 0.7,
        near=near,
        decoys=decoys,
        blocked=blocked,
    )


@cache
def _fine(across: int, variant: int) -> Design:
    rng = np.random.default_rng([across, variant])
    rows = round(across * rng.uniform(0.6, 1))
    tiling = tilings.hexagons(rows, across) if variant == 1 else tilings.squares(rows, across)
    if variant in (1, 2, 3):
        tiling = (tilings.cut_to_islands if variant == 2 else tilings.cut_to_blob)(tiling, rng)
    design = carve(tiling, rng)
    return replace(design, edges=design.edges[:1])
