"""Mazes whose corridors cross over and under each other."""

from itertools import combinations, pairwise

import numpy as np

from mazelens.solver.geometry import Points

from . import tilings
from .designs import Design

Cell = tuple[int, int]
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))


def weave(
    rows: int,
    columns: int,
    rng: np.random.Generator,
    *,
    eagerness: float = 4,
    curved: bool = False,
    gates: bool = False,
) -> Design:
    """From the top left cell to the bottom right. `eagerness` weighs a crossing against a step."""
    came_from, exits, crossed = _carved(rows, columns, eagerness, rng)
    way = [(columns - 1, rows - 1)]
    while way[-1] != (0, 0):
        way.append(came_from[way[-1]])
    route = np.array(way[::-1], np.float64)
    porches = np.empty((0, 2, 2))
    if gates:
        step = STEPS[rng.integers(2)]
        exits[0, 0].add((-step[0], -step[1]))
        exits[way[0]].add(step)
        porches = route[[0, -1], None] + np.array([[-0.5, -1.5], [0.5, 1.5]])[..., None] * step
        route = np.vstack([porches[0, :1], route, porches[1, :1]])
    lower = np.array([[cell, np.add(cell, np.divide(step, 2))] for cell, step in crossed.items()]).reshape(
        -1, 2, 2
    )
    upper = lower[:, :1] + (lower[:, 1:] - lower[:, :1])[..., ::-1]
    beneath = np.stack([2 * lower[:, 0] - lower[:, 1], lower[:, 1]], axis=1)
    passages = np.vstack([*(_corridors(cell, steps, curved) for cell, steps in exits.items()), beneath])
    corners = np.array([[0, 0], [columns, 0], [columns, rows], [0, rows]]) - 0.5
    border = np.stack([corners, np.roll(corners, 1, axis=0)], axis=1)
    cells = [np.add(cell, (columns / 2 - 0.5, rows / 2 - 0.5)) for cell in tilings.squares(rows, columns)]
    crossings = np.concatenate([lower, upper], axis=1)
    design = Design(border, border, passages, border, cells, route, porches, route[:0], crossings=crossings)
    return design.moved(lambda points: points - corners.mean(axis=0))


def _carved(
    rows: int, columns: int, eagerness: float, rng: np.random.Generator
) -> tuple[dict[Cell, Cell], dict[Cell, set[Cell]], dict[Cell, Cell]]:
    """Where each cell was reached from, its open sides, and the direction of any corridor beneath it."""
    came_from: dict[Cell, Cell] = {}
    exits: dict[Cell, set[Cell]] = {(0, 0): set()}
    crossed: dict[Cell, Cell] = {}
    path = [(0, 0)]

    def is_free(cell: Cell) -> bool:
        return cell not in exits and 0 <= cell[0] < columns and 0 <= cell[1] < rows

    while path:
        here, ways = path[-1], {}
        for step in () if here in crossed else STEPS:
            ahead, weight = _moved(here, step), 1.0
            while exits.get(ahead) == {step[::-1], (-step[1], -step[0])} and ahead not in crossed:
                ahead, weight = _moved(ahead, step), weight * eagerness
            if is_free(ahead):
                ways[step, ahead] = weight
        if not ways:
            path.pop()
            continue
        if len(path) > 1:  # long straight runs give more to pass beneath
            onward = _heading(path[-2], here)
            ways = {
                way: weight * (1 + eagerness**0.5 * (way[0] == onward) / 2) for way, weight in ways.items()
            }
        step, there = list(ways)[rng.choice(len(ways), p=np.array(list(ways.values())) / sum(ways.values()))]
        beneath = here
        while (beneath := _moved(beneath, step)) != there:
            crossed[beneath] = step
        exits[here].add(step)
        exits[there], came_from[there] = {(-step[0], -step[1])}, here
        path.append(there)
    return came_from, exits, crossed


def _moved(cell: Cell, step: Cell) -> Cell:
    return cell[0] + step[0], cell[1] + step[1]


def _heading(one: Cell, other: Cell) -> Cell:
    return int(np.sign(other[0] - one[0])), int(np.sign(other[1] - one[1]))


def _corridors(cell: Cell, steps: set[Cell], curved: bool) -> Points:
    doors = np.array(sorted(steps)) / 2
    if not curved or len(doors) == 1:
        return np.stack([doors * 0, doors], axis=1) + cell
    turn = np.linspace(0, np.pi / 2, 5)[:, None]
    lines = [
        [one, other] if not (one + other).any() else one * (1 - np.sin(turn)) + other * (1 - np.cos(turn))
        for one, other in combinations(doors, 2)
    ]
    return np.array([piece for line in lines for piece in pairwise(line)]) + cell
