"""A floor plan with the measurements that judging it needs."""

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, Mask
from mazelens.solver.walls.routing import nearest

from . import masks

SIDE_BY_SIDE = 0.24  # of the maze's size


class Ground:
    def __init__(self, plan: FloorPlan) -> None:
        self.plan = plan
        self.clearance = masks.distance_to(plan.walls) * plan.floor
        self.size = float(np.sqrt(plan.inside.sum()))
        self.middle = np.argwhere(plan.inside[::4, ::4]).mean(axis=0) * 4
        found = masks.parts(plan.floor)
        joined = np.arange(len(found.areas))
        for first, second in plan.bridges:
            joined[joined == joined[found.numbers[first]]] = joined[found.numbers[second]]
        self.networks: NDArray[np.signedinteger] = joined[found.numbers] if plan.bridges else found.numbers
        """Floor that is connected shares a number."""
        self.areas = np.bincount(joined, found.areas)
        self.connected = float(self.areas.max() / max(1, self.areas.sum()))
        """The largest part's share of the floor."""
        self.floor_share = float(self.areas.sum() / plan.inside.sum())
        self.roomy: Mask = np.take(self.areas >= min(2 * plan.corridor**2, self.areas.max()), self.networks)
        """The floor without its pockets."""

    def joins(self, first: Cell, second: Cell) -> bool:
        return bool(self.networks[first] == self.networks[second])

    def share(self, place: Cell) -> float:
        """How much of the floor can be reached from a place."""
        return float(self.areas[self.networks[place]] / self.areas.sum())

    def snapped(self, place: Cell) -> Cell:
        return nearest(self.roomy, place)

    def side_by_side(self, first: Cell, second: Cell) -> bool:
        """Whether two places are one for a walker: near each other, and joined by a short way."""
        distance = apart(first, second)
        if distance > max(SIDE_BY_SIDE * self.size, 1.2 * self.plan.corridor):
            return False
        reach = int(self.plan.corridor + distance / 4)
        corner = np.maximum(np.minimum(first, second) - reach, 0)
        end = np.maximum(first, second) + reach + 1
        near = self.plan.floor[corner[0] : end[0], corner[1] : end[1]]
        return bool(masks.part_at(near, Cell(*(first - corner).tolist()))[tuple(second - corner)])

    def in_sight(self, first: Cell, second: Cell) -> bool:
        rows, columns = np.linspace(first, second, 2 * int(apart(first, second)) + 2).round().astype(int).T
        return bool(self.plan.floor[rows, columns].all())


def apart(first: Cell, second: Cell) -> float:
    return float(np.hypot(first[0] - second[0], first[1] - second[1]))
