"""Tables that list the walls of each cell: micromouse .num files, pyamaze CSV, and four bits a cell."""

import re
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from ..errors import BadInput
from ..places import Cell
from ..text_lines import NumberedLine
from ..walls.lattice import Lattice
from ..walls.plan import Mask
from .marked_walls import MarkedWalls, require_cell_count

_LISTED_CELL = re.compile(r"\W*([0-9]{1,4})\W+([0-9]{1,4})\W+([01])\W+([01])\W+([01])\W+([01])\W*")
_PYAMAZE_HEADING = re.compile(r"\W*cell\W+E\W+W\W+N\W+S\W*")
_LEAST_AGREEMENT = 0.9
_LEAST_SIDE = 4  # in fewer cells, numbers can agree by chance


def parse_wall_table(lines: list[NumberedLine]) -> MarkedWalls | None:
    typed = [line for line in lines if line.text.strip()]
    return _listed_cells(typed) or _bit_masks(typed) if len(typed) >= _LEAST_SIDE else None


def _listed_cells(lines: list[NumberedLine]) -> MarkedWalls | None:
    """A line for each cell, with its place and its four sides."""
    is_pyamaze = any(_PYAMAZE_HEADING.fullmatch(line.text) for line in lines[:9])
    lines = [line for line in lines if len(re.findall("[0-9]+", line.text[:80])) > 3]
    matches = [_LISTED_CELL.fullmatch(line.text) if len(line.text) < 80 else None for line in lines]
    table = np.array([match.groups() for match in matches if match], np.intp).reshape(-1, 6)
    if 2 * len(table) <= len(lines) or table[:, :2].max(axis=0).min() < 2:
        return None
    places = table[:, :2] - 1 if is_pyamaze else table[:, 1::-1]
    spanned = len(np.unique(places[:, 0])) * len(np.unique(places[:, 1]))
    if len(np.unique(places, axis=0)) < 0.7 * max(len(table), spanned):
        return None
    if None in matches:
        number = lines[matches.index(None)].number
        raise BadInput(f"Line {number} is no cell of the table: give its place, and 0 or 1 for each side.")
    rows, columns = (places.max(axis=0) + 1).tolist()
    if rows * columns != len(table) or len(np.unique(places, axis=0)) != len(table) or places.min() < 0:
        raise BadInput(f"The table from line {lines[0].number} on skips or repeats a cell: list each once.")
    sides, numbers = np.zeros((4, rows, columns), bool), np.zeros((rows, columns), np.intp)
    # pyamaze lists open sides E, W, N, S from the top, and a micromouse walls N, E, S, W from the bottom.
    at = (places[:, 0] if is_pyamaze else rows - 1 - places[:, 0]), places[:, 1]
    sides[:, *at] = table[:, [4, 2, 5, 3]].T == 0 if is_pyamaze else table[:, 2:].T == 1
    numbers[at] = [line.number for line in lines]
    if is_pyamaze:
        marks = {"s": [Cell(rows - 1, columns - 1)], "g": [Cell(0, 0)]}
    else:
        middle = [sorted({(side - 1) // 2, side // 2}) for side in (rows, columns)]
        marks = {
            "s": [Cell(rows - 1, 0)],
            "g": [Cell(row, column) for row in middle[0] for column in middle[1]],
        }
    return MarkedWalls(_lattice(sides, numbers), numbers[:, 0].tolist(), marks)


def _bit_masks(lines: list[NumberedLine]) -> MarkedWalls | None:
    """A number from 0 to 15 for each cell. Neighbours agree on their walls in only one order of the bits."""
    rows = {line: _masks_in(line.text.strip()) for line in lines}
    width = len(rows[lines[len(lines) // 3]])
    body = [line for line, row in rows.items() if len(row) == width]
    if min(width, len(body)) < _LEAST_SIDE:
        return None
    require_cell_count(width * len(body))
    masks = np.array([rows[line] for line in body], np.uint8)
    if len(np.unique(masks)) < 7:
        return None
    bits = [(masks >> bit & 1).astype(bool) for bit in range(4)]
    north, east, south, west = max(permutations(bits), key=lambda sides: _agreement(*sides))
    if _agreement(north, east, south, west) < _LEAST_AGREEMENT:
        return None
    others = [line for line in lines if len(rows[line]) != width]
    for line in others:
        if body[0].number < line.number < body[-1].number or abs(len(line.text) - len(body[0].text)) <= 1:
            raise BadInput(f"Line {line.number} is no row of {width} cells like the others: correct it.")
    are_walls = np.concatenate([north[0], south[-1], west[:, 0], east[:, -1]]).mean() > 0.5
    numbers = np.array([[line.number] * width for line in body])
    lattice = _lattice(np.array([north, east, south, west]) == are_walls, numbers)
    return MarkedWalls(lattice, [line.number for line in body], other_lines=others)


def _masks_in(text: str) -> list[int]:
    if re.fullmatch(r"[0-9A-Fa-f]+", text):
        return [] if set(text) <= set("01") else [int(digit, 16) for digit in text]
    words = re.split(r"[\s,;]+", text.strip(",;")) if re.search(r"[2-9]", text) else [""]
    return list(map(int, words)) if all(re.fullmatch(r"1[0-5]|[0-9]", word) for word in words) else []


def _agreement(north: Mask, east: Mask, south: Mask, west: Mask) -> float:
    return float(min((north[1:] == south[:-1]).mean(), (west[:, 1:] == east[:, :-1]).mean()))


def _lattice(sides: Mask, line_numbers: NDArray[np.intp]) -> Lattice:
    north, east, south, west = sides
    disputed = np.pad(north[1:] != south[:-1], ((1, 0), (0, 0))) | np.pad(
        west[:, 1:] != east[:, :-1], ((0, 0), (1, 0))
    )
    if disputed.any():
        cell = Cell(*np.argwhere(disputed)[0].tolist())
        raise BadInput(
            f"{cell.name} (line {line_numbers[cell]}) and its neighbour disagree about a wall: correct one."
        )
    return Lattice.of(np.zeros_like(north), np.vstack([north, south[-1:]]), np.hstack([west, east[:, -1:]]))
