"""Corridors that pass beneath others, in a weave."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import Bridge, FloorPlan, Mask

from . import masks

FEWEST_CROSSINGS = 5  # fewer are chance likenesses in an ordinary maze
THIN = 0.7  # of a corridor: weaves are drawn in outline
SIZE_SPREAD = 0.22  # the crossings of one weave are alike
DIRECTIONS = 12  # tried, over half a turn


class Crossing(NamedTuple):
    centre: Cell
    ends: Bridge
    half: float
    imperfect: bool


def with_bridges(plan: FloorPlan) -> FloorPlan:
    """The plan with its crossings, if it is a weave."""
    found = masks.parts(plan.floor)
    clearance = masks.distance_to(plan.walls)
    wall = masks.stroke_width(plan.walls)
    if wall > THIN * plan.corridor:
        return plan
    ridge = np.argwhere(plan.floor & (clearance >= cv2.dilate(clearance, np.ones((3, 3), np.uint8)) - 0.3))
    # Half the distance between the middles of a corridor's two walls.
    halves = clearance[ridge[:, 0], ridge[:, 1]] - 0.5 + wall / 2
    walls = plan.walls

    turns = np.arange(DIRECTIONS) * np.pi / DIRECTIONS
    crossings = sorted(
        (each for turn in turns for each in _crossings(plan, walls, ridge, halves, turn, wall)),
        key=lambda crossing: crossing.imperfect,
    )
    usual = [crossing.half for crossing in crossings if not crossing.imperfect]
    if len(usual) < FEWEST_CROSSINGS:
        return plan
    usual_half = float(np.quantile(usual, 0.6))
    bridges: list[Bridge] = []
    taken = np.zeros(plan.floor.shape, np.uint8)
    networks = np.arange(len(found.areas))
    for crossing in crossings:
        first, second = (networks[found.numbers[end]] for end in crossing.ends)
        odd_size = abs(crossing.half / usual_half - 1) > SIZE_SPREAD
        if taken[crossing.centre] or odd_size or (crossing.imperfect and first == second):
            continue
        cv2.circle(taken, crossing.centre[::-1], int(crossing.half), (1,), -1)
        networks[networks == first] = second
        bridges.append(crossing.ends)
    # In a weave nearly every crossing joins floor that nothing else does.
    if len(found.areas) - len(set(networks)) < max(FEWEST_CROSSINGS, 0.7 * len(bridges)):
        return plan
    # Paving joints make crossings too, but they run every way, where a weave keeps to two directions.
    runs = np.array([np.subtract(*bridge) for bridge in bridges]) @ np.array([1, 1j])
    if abs(np.mean((runs / np.abs(runs)) ** 4)) < 0.6:
        return plan
    # Floor that meets no crossing is the ground between the corridors.
    woven = np.zeros(len(found.areas), np.bool_)
    for first, second in bridges:
        woven[
            [found.numbers[first], found.numbers[second], found.numbers[tuple(np.add(first, second) // 2)]]
        ] = True
    woven[0] = False
    return replace(plan, floor=found.only(woven), bridges=tuple(bridges))


def _crossings(
    plan: FloorPlan,
    walls: Mask,
    centres: NDArray[np.intp],
    halves: NDArray[np.float32],
    turn: float,
    wall: float,
) -> Iterator[Crossing]:
    """The centres where the walls form a # whose middle is open one way and shut the other."""
    under, over = np.array([np.cos(turn), np.sin(turn)]), np.array([-np.sin(turn), np.cos(turn)])
    beyond = wall / 2 + 1.5
    # A probe lies at (halves, pixels) along the lower corridor and (halves, pixels) along the upper.
    # It may look a pixel to either side along `play`. A failure costs 2, or 1 on an arm of the #.
    still = np.zeros(2)
    probes = [
        (walls, (1, 0), (0, 0), under, 2),
        (walls, (1, 0), (0.5, 0), under, 2),
        (plan.floor, (1, beyond), (0, 0), still, 2),
        (plan.floor, (1, beyond), (0.3, 0), still, 2),
        (plan.floor, (0, 0), (1, 0), still, 2),
        (plan.floor, (0, 0), (1, beyond), still, 2),
        (walls, (1, 0), (1, beyond), under, 1),
        (walls, (1, beyond), (1, 0), over, 1),
    ]
    slips = np.zeros(len(centres))
    for mask, along, across, play, cost in probes:
        for forward, sideways in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            places = centres + forward * np.outer(halves * along[0] + along[1], under)
            places += sideways * np.outer(halves * across[0] + across[1], over)
            near = np.stack([places - play, places, places + play]).round().astype(int)
            rows, columns = near.clip(0, np.subtract(mask.shape, 1)).T
            slips += cost * ~mask[rows, columns].any(axis=1)
            centres, halves, slips = centres[slips < 2], halves[slips < 2], slips[slips < 2]
    for centre, half, slip in zip(centres, halves.tolist(), slips, strict=True):
        first, second = (
            Cell(*(centre + side * under * (half + beyond)).round().astype(int).tolist()) for side in (-1, 1)
        )
        if min(*first, *second) >= 0 and (np.maximum(first, second) < plan.floor.shape).all():
            yield Crossing(Cell(*centre.tolist()), (first, second), half, bool(slip))
