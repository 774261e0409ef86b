"""A leaner search for the usual maze of pixels, where rooms, doors and posts alternate.

Only a quarter of its pixels are rooms, so a search over those takes half the time and a third of the memory.
"""

import numpy as np
import scipy  # its parts load when first used

from .plan import Mask, PlanPixel
from .walking import SIDES, Places, traced


def way_by_rooms(floor: Mask, start: PlanPixel, goal: PlanPixel) -> Places | None:
    """A shortest way, pixel by pixel. None if there is none, or the maze does not suit this search."""
    posts = next(
        ((row, column) for row in (0, 1) for column in (0, 1) if not floor[row::2, column::2].any()), None
    )
    if posts is None:
        return None
    corner = np.subtract(1, posts)
    rooms = floor[corner[0] :: 2, corner[1] :: 2]
    first, last = (_only_room(floor, corner, end) for end in (start, goal))
    if first is None or last is None:
        return None
    down = floor[corner[0] + 1 :: 2, corner[1] :: 2][: len(rooms) - 1] & rooms[:-1] & rooms[1:]
    across = floor[corner[0] :: 2, corner[1] + 1 :: 2][:, : rooms.shape[1] - 1] & rooms[:, :-1] & rooms[:, 1:]
    # As in FloorGraph, a blocked step leads back to its own room.
    table = np.arange(rooms.size, dtype=np.int32).reshape(*rooms.shape, 1).repeat(4, axis=2)
    table[:, :-1, 0] += across
    table[:-1, :, 1] += down * np.int32(rooms.shape[1])
    table[:, 1:, 2] -= across
    table[1:, :, 3] -= down * np.int32(rooms.shape[1])
    rows = np.arange(0, table.size + 1, 4, dtype=np.int32)
    steps = scipy.sparse.csr_array(
        (np.broadcast_to(1.0, table.size), table.ravel(), rows), shape=(rooms.size,) * 2
    )
    origin, target = (int(np.ravel_multi_index(room, rooms.shape)) for room in (first, last))
    numbers = traced(scipy.sparse.csgraph.breadth_first_order(steps, origin)[1], target)
    if numbers[0] != origin:
        return None
    places = np.column_stack(np.unravel_index(numbers, rooms.shape)) * 2 + corner
    doubled = places.repeat(2, axis=0)
    way = np.vstack([start, (doubled[:-1] + doubled[1:]) // 2, goal])
    return np.asarray(way[np.diff(way, axis=0, prepend=-1).any(axis=1)], np.intp)


def _only_room(floor: Mask, corner: Places, place: PlanPixel) -> tuple[int, ...] | None:
    """The room that a place is, or the one room that it opens on."""
    near = np.add(place, [(0, 0), *SIDES])
    near = near[((near >= 0) & (near < floor.shape) & (near % 2 == corner)).all(axis=1)]
    near = near[floor[near[:, 0], near[:, 1]]]
    return tuple((near[0] // 2).tolist()) if len(near) == 1 else None
