"""How firmly places are joined, by the openness of the floor between them."""

from bisect import bisect_left
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.walls.plan import Bridge, Mask, PlanPixel

from . import masks
from .evidence import OPEN, SOLID, Openness


def networks(floor: Mask, bridges: Sequence[Bridge]) -> NDArray[np.int32]:
    """For each pixel, a number that it shares with all the floor that it can reach; 0 off the floor."""
    count, labelled = cv2.connectedComponents(masks.as_bytes(floor), connectivity=4)
    numbers, merged = np.asarray(labelled, np.int32), np.arange(count, dtype=np.int32)
    for first, second in bridges:
        if floor[first] and floor[second]:
            merged[merged == merged[numbers[first]]] = merged[numbers[second]]
    return merged[numbers] if bridges else numbers


def bottleneck(openness: Openness, bridges: Sequence[Bridge], places: Sequence[PlanPixel]) -> int:
    """The openness of the least open pixel on the most open way between the places."""

    def parted(level: int) -> bool:
        numbers = networks(openness >= level, bridges)
        return len({0, *(numbers[place] for place in places)}) != 2 or not all(
            numbers[place] for place in places
        )

    return SOLID + bisect_left(range(SOLID + 1, OPEN + 1), True, key=parted)
