"""Walls typed as blocks: whether rows of symbols are such a maze, and which symbol is the wall."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from ..doubts import Doubt, DoubtKind
from ..errors import BadInput
from ..places import Cell
from ..symbols.text import is_tile
from ..text_lines import NumberedLine
from ..walls.lattice import Lattice
from ..walls.plan import Mask
from .ends import CellEnds, choose_ends
from .marked_walls import END_MARKS, GOAL_MARKS, PLAIN_FLOOR, MarkedWalls, cells_of
from .rows import Rows, squared
from .settings import Settings

WALL, FLOOR = "#", "."

_SOLID = "#█▓▒"
_WALL_LIKE = ("x", "w", "1", "*", "@", "%", "+", "=", "■", "⬛")
_FLOOR_LIKE = ("0", "o", "-", "p", "c", "□", "░", "⬜")
_FEW = 4  # cells of one symbol
_LEAST_SIDE = 5  # for an outline of one symbol to be no accident
_LEAST_FLOOR = 1 / 3  # of the cells within an outer wall
_MOVING_AI = re.compile(r"type\s+\w+\s+(height|width)\s+([0-9]{1,7})\s+(?:height|width)\s+([0-9]{1,7})\s+map")


@dataclass(frozen=True, eq=False)
class Blocks:
    walls: MarkedWalls
    doubts: tuple[Doubt, ...] = ()
    notes: tuple[str, ...] = ()


def are_blocks(rows: Rows) -> bool:
    """Whether the rows are walls and floor, as against the letters or numbers of a symbol maze."""
    if len(rows.cells) < 2 or max(map(len, rows.cells)) < 2:
        return False
    typed = rows.counts
    names = _names(typed)
    counts, outline = _renamed(typed, names), _renamed(rows.outline, names)
    total, main = counts.total(), _main_symbols(counts)
    others = total - sum(counts[symbol] for symbol in main)
    edge, edge_count = outline.most_common(1)[0]
    wide = min(len(rows.cells), len(rows.cells[0])) >= _LEAST_SIDE
    if counts[WALL] >= max(2, 0.15 * total) or counts["0"] >= max(_FEW, 0.25 * total):
        return True
    if wide and edge != FLOOR and edge_count >= 0.85 * outline.total():
        return True
    has_ends = counts["s"] == 1 and any(counts[mark] for mark in GOAL_MARKS) and "s" not in main
    if not main or others > max(3 if has_ends or total > 20 else 1, 0.1 * total):
        return False
    if has_ends or "0" in main or not all(map(is_tile, main)) or counts["a"] == counts["b"] == 1 < total / 9:
        return True
    walls, floors = ({*main} & {*like} for like in (_WALL_LIKE, (*_FLOOR_LIKE, FLOOR)))
    return bool(walls and floors) and counts["@"] != 1


def parse_blocks(rows: Rows, settings: Settings) -> Blocks:
    typed = rows.counts + Counter(" " if rows.has_blanks else "")
    names = _names(typed)
    symbols = sorted(set(names.values()))
    numbers = {symbol: symbols.index(name) for symbol, name in names.items()}
    cells = squared(rows)
    codes = np.fromiter(map(numbers.__getitem__, chain.from_iterable(cells)), np.int32).reshape(
        len(cells), -1
    )
    counts = Counter(dict(zip(symbols, np.bincount(codes.ravel()).tolist(), strict=False)))
    main = sorted(_main_symbols(counts), key=_wall_likeness, reverse=True)
    if len(main) < 2:
        main = [WALL, FLOOR] if main in ([], [FLOOR]) else [main[0], FLOOR]
    stated = settings.wall and names.get(settings.wall)
    if stated:
        main = [stated, main[0] if main[1] == stated else main[1]]
    usual, reverse = (
        _Reading(rows, codes, symbols, wall, floor, settings) for wall, floor in (main, main[::-1])
    )
    chosen, is_close = (usual, False) if stated else _likelier(usual, reverse)
    doubt = Doubt(DoubtKind.WALL_SYMBOL_UNCLEAR, details=(chosen.wall, chosen.floor, chosen.floor))
    plain = chosen.wall == WALL or chosen.floor == FLOOR or stated
    return Blocks(
        chosen.walls, (doubt,) * is_close, () if plain else (f"'{chosen.wall}' is taken for wall.",)
    )


def parse_moving_ai(lines: list[NumberedLine]) -> Blocks | None:
    """A map of the MovingAI benchmarks, where G is ground, S is swamp, and trees and water block the way."""
    typed = [NumberedLine(line.number, line.text.strip()) for line in lines if line.text.strip()]
    header = _MOVING_AI.fullmatch(" ".join(line.text[:40] for line in typed[:4]).lower())
    if not header:
        return None
    height, width = (int(size) for size in header.groups()[1:][:: 1 if header[1] == "height" else -1])
    body = typed[4:]
    for line in body:
        if unknown := re.search(r"[^.GS@OTW]", line.text.upper()):
            raise BadInput(f"Line {line.number} holds '{unknown[0]}', which is no terrain of a MovingAI map.")
    rows = Rows([line.text.upper() for line in body], [line.number for line in body], [])
    if len(body) != height or len(squared(rows)[0]) != width or not body:
        raise BadInput(f"Lines 2 and 3 promise {height} rows of {width} cells: make the map that size.")
    terrain = np.frombuffer("".join(map(str, rows.cells)).encode(), np.uint8).reshape(height, width)
    walls = MarkedWalls(Lattice.of(np.isin(terrain, list(b"@OTW"))), rows.line_numbers)
    return Blocks(walls, notes=("Steps on this map go along rows and columns, not diagonally.",))


def _names(counts: Counter[str]) -> dict[str, str]:
    """One name for symbols that mean the same: the solid ones, the blank ones, both cases of a letter."""
    solid = set(_SOLID)
    if counts["|"] > _FEW and counts["-"] > _FEW:
        solid |= set("|-+")
    if counts["["] == counts["]"] > _FEW:
        solid |= set("[]")
    blanks = sum(counts[symbol] for symbol in PLAIN_FLOOR)

    def name(symbol: str) -> str:
        if symbol in PLAIN_FLOOR:
            # A lone dot among spaces is a mark, as is a lone x among walls of X.
            return "·" if symbol == "." and counts[symbol] == 1 and blanks > 2 * _FEW else FLOOR
        if symbol.isalpha() and counts[symbol] == 1 and counts[symbol.swapcase()] > _FEW:
            return f"{symbol} "
        return WALL if symbol in solid else symbol.lower()

    return {symbol: name(symbol) for symbol in counts}


def _renamed(counts: Counter[str], names: dict[str, str]) -> Counter[str]:
    renamed: Counter[str] = Counter()
    for symbol, count in counts.items():
        renamed[names[symbol]] += count
    return renamed


def _main_symbols(counts: Counter[str]) -> list[str]:
    """The two commonest, marks aside."""
    rare = max(_FEW, 0.05 * counts.total())
    common = [
        symbol
        for symbol, count in counts.most_common()
        if count > (rare if symbol in END_MARKS else symbol not in (WALL, FLOOR, "0", "1"))
    ]
    if WALL in common[2:] and counts[WALL] > 1:
        common.insert(1, WALL)
    return common[:2]


def _wall_likeness(symbol: str) -> int:
    if symbol in (WALL, FLOOR):
        return 2 if symbol == WALL else -2
    return (symbol in _WALL_LIKE) - (symbol in _FLOOR_LIKE)


@dataclass(frozen=True, eq=False)
class _Reading:
    """The rows with one symbol as wall and another as floor."""

    rows: Rows
    codes: NDArray[np.int32]
    symbols: list[str]
    wall: str
    floor: str
    settings: Settings

    def _holding(self, symbol: str) -> Mask:
        return np.asarray(self.codes == (self.symbols.index(symbol) if symbol in self.symbols else -1))

    @cached_property
    def walls(self) -> MarkedWalls:
        solid = self._holding(self.wall)
        marked = ~solid & ~self._holding(self.floor)
        marks: dict[str, list[Cell]] = {}
        for cell, code in zip(cells_of(marked), self.codes[marked].tolist(), strict=True):
            marks.setdefault(self.symbols[code].strip().lower(), []).append(cell)
        if self.rows.has_blanks and solid.any():
            solid = solid | (_beyond_outer_wall(solid) & ~marked)
        return MarkedWalls(
            Lattice.of(solid), self.rows.line_numbers, marks, self.rows.other_lines, self.rows.column_numbers
        )

    @cached_property
    def ends(self) -> CellEnds:
        return choose_ends(self.walls, self.settings)

    @property
    def is_possible(self) -> bool:
        return all(self.walls.is_floor(end) for end in (self.settings.start, self.settings.goal) if end)

    @property
    def has_route(self) -> bool:
        return self.is_possible and self.walls.joins(self.ends.starts, self.ends.goals)

    @cached_property
    def cohesion(self) -> float:
        """The share of the floor that the ends reach, or else that its largest part has."""
        sizes = np.bincount(self.walls.regions.ravel())
        sizes[0] = 0
        ends = [cell for cell in (*self.ends.starts, *self.ends.goals) if self.walls.is_floor(cell)]
        reached = sizes[list({self.walls.regions[cell] for cell in ends})].sum() if ends else sizes.max()
        return float(reached / max(1, sizes.sum()))

    @property
    def is_walled_maze(self) -> bool:
        within = ~self.walls.lattice.solid[1:-1, 1:-1]
        return bool(
            self.walls.is_walled and within.size and within.mean() >= _LEAST_FLOOR and self.cohesion > 0.5
        )


def _beyond_outer_wall(solid: Mask) -> Mask:
    """The blanks that a mark outside the maze adds round it, which a route must not use."""
    rows, columns = (np.flatnonzero(solid.any(axis=axis)) for axis in (1, 0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    beyond = np.zeros_like(solid)
    if (
        min(solid[box].shape) > 2
        and solid[box].size < solid.size
        and MarkedWalls(Lattice.of(solid[box]), []).is_walled
    ):
        beyond[:] = True
        beyond[box] = False
    return beyond


def _likelier(usual: _Reading, reverse: _Reading) -> tuple[_Reading, bool]:
    """The better reading, and whether the other comes close. `usual` follows custom, as in 1 for wall."""
    if usual.wall == WALL or usual.floor == FLOOR:
        reversed_fits = not (usual.walls.is_walled or usual.rows.has_blanks) and reverse.is_walled_maze
        return (reverse, True) if reversed_fits and reverse.has_route else (usual, False)
    if usual.is_possible != reverse.is_possible:
        chosen, other = (usual, reverse) if usual.is_possible else (reverse, usual)
        # The given ends may have been put on walls by mistake.
        unbound = replace(other, settings=Settings())
        return chosen, unbound.is_walled_maze and (other is usual or min(other.codes.shape) > _LEAST_SIDE)
    for reading in (usual, reverse):
        if reading.is_walled_maze and reading.has_route:
            return reading, False
    for walled, other in ((usual, reverse), (reverse, usual)):
        if not walled.is_walled_maze:
            continue
        # Walls that touch the edge of an open field look, in reverse, like gaps that lead nowhere.
        gaps = [gap[0] for gap in walled.walls.gaps]
        apart = len({walled.walls.regions[gap] for gap in gaps}) == len(gaps)
        if other is usual and other.has_route and not gaps and min(other.codes.shape) <= _LEAST_SIDE + 1:
            return other, bool(walled.walls.marks)
        if other.has_route and apart and not walled.walls.marks and len(gaps) > (other is reverse):
            return other, len(gaps) <= (2 if other is reverse else 1)
        return walled, other.has_route and walled is reverse and bool(walled.ends.starts)
    if usual.has_route != reverse.has_route:
        return (usual, False) if usual.has_route else (reverse, usual.walls.is_walled)
    if usual.has_route and reverse.cohesion > 1.5 * usual.cohesion:
        return reverse, True
    return usual, usual.has_route and usual.cohesion < 1.2 * reverse.cohesion
