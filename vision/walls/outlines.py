"""Which pixels of a close-up belong to which maze."""

from itertools import compress

import numpy as np

from mazelens.solver.walls.plan import Mask

from . import masks
from .bridges import LIKELY
from .network import STEP
from .views import View

LINKED = 0.1  # floor with this chance of lying in a maze belongs to one that it is joined to
SURE_FLOOR = 2.0  # log odds
FEWEST_CELLS = 6
MAJOR = 0.12  # of the floor: a part this large may be a maze of its own
APART = 0.12  # two such parts are mazes side by side if their hulls share less than this
SEVERED = 0.01  # of the floor
END_SHOWS = 0.2


def outlines(view: View) -> list[Mask]:
    """Each maze with its walls, largest first."""
    labels = view.labels
    inside = labels.enlarged(labels.chance("inside"))
    sure = view.inside
    if not sure.any():
        return []
    floors = masks.parts((labels.floor > 0) & (inside > LINKED))
    floor = floors.only(floors.counts(sure) > floors.areas / 2)
    found = masks.parts(sure | masks.grown(floor, 2))
    pitch = float(np.median(labels.pitch[sure[::STEP, ::STEP]])) if sure[::STEP, ::STEP].any() else np.inf
    wholes = (masks.without_holes(found.numbers == number) for number in found.over(FEWEST_CELLS * pitch**2))
    # Two mazes that nearly touch may be joined by doubtful floor in the gap between them.
    floors_of = floor, floor & (labels.floor > SURE_FLOOR)
    return [
        part
        for whole in wholes
        for part in max((_side_by_side(view, whole, each & whole, pitch) for each in floors_of), key=len)
    ]


def _side_by_side(view: View, whole: Mask, floor: Mask, pitch: float) -> list[Mask]:
    """Mazes that touch or share a frame have floors that lie apart, each with ends of its own."""
    found = masks.parts(floor)
    hulls: list[Mask] = []
    for number in found.over(MAJOR * floor.sum()):
        hull = masks.hull(found.numbers == number)
        shared = [(hull & other).sum() / hull.sum() for other in hulls]
        if max(shared, default=0) > APART:
            hulls[int(np.argmax(shared))] |= hull
        else:
            hulls.append(hull)
    woven = view.labels.chance("crossing")[whole[::STEP, ::STEP]].max(initial=0) > LIKELY
    if len(hulls) < 2 or woven:
        return [whole]
    owner = np.argmin([masks.distance_to(hull)[::STEP, ::STEP] for hull in hulls], axis=0)
    # The halves of one blocked maze have an end each, but only one of them has the centre.
    marked = np.maximum(view.labels.chance("gate"), view.labels.chance("marked"))
    counts = np.zeros(len(hulls))
    for heat, worth in ((marked, 1), (view.labels.chance("centre"), 2)):
        for _, at in masks.peaks(heat, END_SHOWS, round(pitch / STEP)):
            counts[owner[tuple(at.astype(int))]] += worth
    hulls = list(compress(hulls, counts >= 2))
    if len(hulls) < 2:
        return [whole]
    owner = np.argmin([masks.distance_to(hull) for hull in hulls], axis=0)
    parts = [whole & (owner == number) for number in range(len(hulls))]
    # No corridor runs from one maze into the next.
    severed = floor.sum() - np.max([found.counts(part) for part in parts], axis=0).sum()
    return parts if severed < SEVERED * floor.sum() else [whole]
