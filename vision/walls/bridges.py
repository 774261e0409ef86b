"""Corridors that pass beneath others, in a weave."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import Bridge, FloorPlan

from . import masks

FEWEST_CROSSINGS = 5  # fewer are chance likenesses in an ordinary maze
WHOLE = 0.7  # where one part has this share of the floor, nothing needs a bridge
THIN = 0.7  # of a corridor: weaves are drawn in outline
DIRECTIONS = 12  # tried, over half a turn


def with_bridges(plan: FloorPlan) -> FloorPlan:
    """The plan with its crossings, if it is a weave."""
    found = masks.parts(plan.floor)
    if found.areas.max() > WHOLE * found.areas.sum():
        return plan
    clearance = masks.distance_to(plan.walls)
    wall = masks.usual_width(plan.walls, masks.distance_to(~plan.walls))
    if wall > THIN * plan.corridor:
        return plan
    ridge = np.argwhere(plan.floor & (clearance >= cv2.dilate(clearance, np.ones((3, 3), np.uint8)) - 0.3))
    # Half the distance between the middles of a corridor's two walls.
    halves = clearance[ridge[:, 0], ridge[:, 1]] - 0.5 + wall / 2
    walls = masks.grown(plan.walls, 1)

    bridges: list[Bridge] = []
    taken = np.zeros(plan.floor.shape, np.uint8)
    joining = 0
    for angle in np.arange(DIRECTIONS) * np.pi / DIRECTIONS:
        under = np.array([np.cos(angle), np.sin(angle)])
        for centre, half in _crossings(plan, walls, ridge, halves, under, wall):
            if taken[tuple(centre)]:
                continue
            cv2.circle(taken, centre[::-1].tolist(), int(half), (1,), -1)
            reach = under * (half + wall / 2 + 1.5)
            first, second = (Cell(*(centre + side * reach).round().astype(int).tolist()) for side in (-1, 1))
            bridges.append((first, second))
            joining += found.numbers[first] != found.numbers[second]
    return (
        replace(plan, bridges=tuple(bridges))
        if joining >= max(FEWEST_CROSSINGS, 0.8 * len(bridges))
        else plan
    )


def _crossings(
    plan: FloorPlan,
    walls: np.ndarray,
    centres: np.ndarray,
    halves: np.ndarray,
    under: np.ndarray,
    wall: float,
) -> list[tuple[np.ndarray, float]]:
    """The centres where the walls form a # whose middle is open one way and shut the other."""
    over = np.array([-under[1], under[0]])
    beyond = wall / 2 + 1.5
    # Each probe lies at (half, extra) along the lower corridor and (half, extra) along the upper.
    probes = [
        (walls, (1, 0), (0, 0)),
        (walls, (1, 0), (0.5, 0)),
        (walls, (1, 0), (1, 0)),
        (walls, (1, 0), (1, beyond + 1)),
        (walls, (1, beyond + 1), (1, 0)),
        (plan.floor, (1, beyond), (0, 0)),
        (plan.floor, (1, beyond), (0.3, 0)),
        (plan.floor, (0, 0), (1, 0)),
        (plan.floor, (0, 0), (1, beyond)),
    ]
    for mask, along, across in probes:
        for forward, sideways in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            offsets = forward * np.outer(halves * along[0] + along[1], under)
            offsets += sideways * np.outer(halves * across[0] + across[1], over)
            rows, columns = (centres + offsets).round().astype(int).clip(0, np.subtract(mask.shape, 1)).T
            centres, halves = centres[mask[rows, columns]], halves[mask[rows, columns]]
    return list(zip(centres, halves.tolist(), strict=True))
