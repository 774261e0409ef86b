"""The gates, marked ends and centres that the network saw."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest

from . import masks
from .evidence import Sign
from .inked_signs import BARE
from .network import STEP, Labels
from .paper import Paper

FAINTEST, FULL = 0.08, 0.9  # heights of the network's peaks
MOST_PEAKS = 48
WALL_ODDS, WALL_INK = -2.0, 0.5
# Lengths are in corridor widths.
FURTHEST_FLOOR = 2.0
# And these are in pitches.
PEAK_MASS = 0.73  # squared: what a sure peak adds up to
PEAK_REACH, MARK_REACH = 1.8, 3.0
FINEST_PITCH = 11  # pixels; in a finer maze the peaks are no narrower


def peak_signs(plan: FloorPlan, room: Mask, labels: Labels, paper: Paper) -> Iterator[Sign]:
    """On the `room` to stand in."""
    heats = [labels.chance(name) / np.float32(FULL) for name in ("gate", "marked", "centre")]
    hills = np.asarray(cv2.blur(np.maximum.reduce(heats), (3, 3)), np.float32)  # their tops are flat
    for _, at in masks.peaks(hills, FAINTEST, 1)[:MOST_PEAKS]:
        spot, wanted = PlanPixel(*np.rint(at).astype(int).tolist()), at * STEP + (STEP - 1) / 2
        place = nearest(room, PlanPixel(*np.rint(wanted).astype(int).tolist()))
        if math.dist(place, wanted) <= FURTHEST_FLOOR * plan.corridor + 2 * STEP:
            gate, marked, centre = (min(1.0, float(heat[masks.around(spot, 1)].max())) for heat in heats)
            leap = tuple(
                np.rint(np.linspace(wanted, place, 20)).astype(int).clip(0, np.subtract(room.shape, 1)).T
            )
            on_wall = (labels.floor[leap] < WALL_ODDS) & (paper.ink[leap] > WALL_INK)
            # The peak itself may lie on an arrow in the walls' ink.
            past_its_mark = np.logical_or.accumulate(paper.ink[leap] < BARE) | ~on_wall[0]
            walled = (on_wall & past_its_mark).any() and gate > centre
            yield Sign(place, gate, marked, centre if centre > FAINTEST else 0, walled=float(walled))


def gathered(signs: Sequence[Sign], plan: FloorPlan, labels: Labels) -> Iterator[Sign]:
    """Each sign with all that the network saw round it.

    Where it is sure of an end but not of its place, as beside a large drawing, the peak is low and broad.
    And an end is marked only as far as a mark was seen there.
    """
    gates, marked, marks = (labels.chance(name) for name in ("gate", "marked", "marks"))
    places = (np.array([sign.place for sign in signs]) - (STEP - 1) / 2) / STEP
    pitch = float(np.median(labels.pitch[plan.inside[::STEP, ::STEP]])) / STEP
    whole = PEAK_MASS * max(pitch, FINEST_PITCH / STEP) ** 2
    for number, sign in enumerate(signs):
        middle = PlanPixel(sign.place.row // STEP, sign.place.column // STEP)
        rows, columns = window = masks.around(middle, round(MARK_REACH * pitch))
        spots = np.moveaxis(np.indices(marks[window].shape), 0, -1) + np.array([rows.start, columns.start])
        away = np.linalg.norm(spots[:, :, None] - places, axis=3) / pitch
        own = away.argmin(axis=2) == number
        close = own & (away[..., number] < PEAK_REACH)
        gate, mark = (min(1.0, float(heat[window][close].sum()) / whole) for heat in (gates, marked))
        yield replace(
            sign,
            gate=sign.gate and max(sign.gate, gate),
            marked=math.sqrt(max(sign.marked, mark) * float(marks[window][own].max(initial=0))),
        )
