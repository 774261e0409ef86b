"""Mazes whose corridors cross over and under each other, drawn in outline."""

import cv2
import numpy as np

from .designs import Points

Cell = tuple[int, int]
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def weave(side: int, rng: np.random.Generator, pitch: int = 30, bore: int = 16) -> tuple[np.ndarray, Points]:
    """A picture of a square weave, and the (x, y) route from its top left cell to its bottom right."""
    came_from: dict[Cell, Cell] = {(0, 0): (0, 0)}
    exits: dict[Cell, set[Cell]] = {(0, 0): set()}
    crossed: set[Cell] = set()
    path = [(0, 0)]
    while path:
        here, ways = path[-1], []
        for step in STEPS:
            ahead, beyond = _moved(here, step), _moved(_moved(here, step), step)
            across = {step[::-1], (-step[1], -step[0])}
            if here not in crossed and ahead not in exits and min(ahead) >= 0 and max(ahead) < side:
                ways.append((step, ahead))
            elif (
                here not in crossed
                and exits.get(ahead) == across
                and beyond not in exits
                and min(beyond) >= 0
                and max(beyond) < side
            ):
                ways += [(step, beyond)] * 4
        if not ways:
            path.pop()
            continue
        step, there = ways[rng.integers(len(ways))]
        if there != _moved(here, step):
            crossed.add(_moved(here, step))
        exits[here].add(step)
        exits[there], came_from[there] = {(-step[0], -step[1])}, here
        path.append(there)

    route = [(side - 1, side - 1)]
    while route[-1] != (0, 0):
        route.append(came_from[route[-1]])
    return _drawn(came_from, side, pitch, bore), (np.array(route[::-1], np.float64) + 1) * pitch


def _moved(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def _drawn(came_from: dict[Cell, Cell], side: int, pitch: int, bore: int) -> np.ndarray:
    picture = np.full(((side + 1) * pitch,) * 2, 255, np.uint8)
    links = [np.sort((np.array(link) + 1) * pitch, axis=0) for link in came_from.items()]
    inner, outer = bore // 2, bore // 2 + 2
    for reach, tone in ((outer, 0), (inner, 255)):
        for low, high in links:
            cv2.rectangle(picture, (low - reach).tolist(), (high + reach).tolist(), tone, -1)
    for low, high in links:
        if (high - low).max() > pitch:
            along, middle = (high - low) // (2 * pitch), (low + high) // 2
            for first, last in ((inner + 1, outer), (-outer, -inner - 1)):
                corners = (
                    middle + first * along - outer * along[::-1],
                    middle + last * along + outer * along[::-1],
                )
                cv2.rectangle(picture, corners[0].tolist(), corners[1].tolist(), 0, -1)
    return cv2.cvtColor(picture, cv2.COLOR_GRAY2RGB)
