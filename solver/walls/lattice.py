"""A rectangular wall maze as cells and the walls between them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from enum import Enum
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ..errors import BadInput
from ..places import Cell
from .plan import FloorPlan, Mask, PlanPixel

MOST_CELLS = 5_000_000
"""Walking a lattice cell by cell, to explore, check or export it, is refused beyond this."""
_EDGE_MIDDLE = 0.3  # cells to either side


class Direction(Enum):
    """A step to a side neighbour, as rows and columns. The explorer's usual priority is this order."""

    DOWN = (1, 0)
    RIGHT = (0, 1)
    LEFT = (0, -1)
    UP = (-1, 0)


@dataclass(frozen=True, eq=False)
class Lattice:
    """Cells and their walls. A solid cell is filled in, and has walls all round."""

    above: Mask
    """(rows + 1, columns): whether a wall runs along the top of each cell, and below the last row."""
    beside: Mask
    """(rows, columns + 1): whether a wall runs down the left of each cell, and right of the last column."""
    solid: Mask

    @classmethod
    def of(cls, solid: Mask, above: Mask | None = None, beside: Mask | None = None) -> "Lattice":
        """The lattice with these walls, and more round every solid cell."""
        ringed = np.pad(solid, 1)
        over, by = ringed[:-1, 1:-1] | ringed[1:, 1:-1], ringed[1:-1, :-1] | ringed[1:-1, 1:]
        return cls(over if above is None else over | above, by if beside is None else by | beside, solid)

    @property
    def shape(self) -> tuple[int, int]:
        rows, columns = self.solid.shape
        return rows, columns

    @property
    def is_of_blocks(self) -> bool:
        """Whether all its inner walls are solid cells."""
        above, beside = self.lines()
        return bool(self.solid.any() and not above[1:-1].any() and not beside[:, 1:-1].any())

    def lines(self) -> tuple[Mask, Mask]:
        """`above` and `beside` without the faces of solid cells."""
        faces = Lattice.of(self.solid)
        return self.above & ~faces.above, self.beside & ~faces.beside

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell.row < self.shape[0] and 0 <= cell.column < self.shape[1]

    def require_floor(self, cell: Cell, named: Callable[[Cell], Cell] = Cell._make) -> None:
        """Refuse a cell that is outside or solid. `named` gives a cell as the user knows it."""
        name = named(cell).name
        if not self.holds(cell):
            first, last = named(Cell(0, 0)), named(Cell(self.shape[0] - 1, self.shape[1] - 1))
            raise BadInput(f"{name} is outside the maze: name a cell from {first.name} to {last.name}.")
        if self.solid[cell]:
            raise BadInput(f"{name} is a wall: name an open cell.")

    def fenced(self) -> "Lattice":
        """The lattice with a wall all round."""
        above, beside = self.above.copy(), self.beside.copy()
        above[[0, -1]] = beside[:, [0, -1]] = True
        return Lattice(above, beside, self.solid)

    def require_walkable(self) -> None:
        if self.solid.size > MOST_CELLS:
            raise BadInput(
                f"The maze has more than {MOST_CELLS:,} cells, too many for this: use plain solve."
            )

    def walls_towards(self, direction: Direction) -> Mask:
        """For each cell, whether it has a wall on that side."""
        down, right = direction.value
        if down:
            return self.above[1:] if down > 0 else self.above[:-1]
        return self.beside[:, 1:] if right > 0 else self.beside[:, :-1]

    def openings(self) -> list[list[Cell]]:
        """Each gap in the outer wall, as the cells just within it, in reading order."""
        rows, columns = self.shape
        sides: tuple[tuple[Mask, Callable[[int], Cell]], ...] = (
            (self.above[0], lambda at: Cell(0, at)),
            (self.above[-1], lambda at: Cell(rows - 1, at)),
            (self.beside[:, 0], lambda at: Cell(at, 0)),
            (self.beside[:, -1], lambda at: Cell(at, columns - 1)),
        )
        gaps: list[list[Cell]] = []
        for walls, cell_at in sides:
            for begin, end in np.flatnonzero(np.diff(np.pad(~walls, 1))).reshape(-1, 2).tolist():
                gap = [cell_at(at) for at in range(begin, end)]
                round_a_corner = [other for other in gaps if set(other) & set(gap)]
                gaps = [other for other in gaps if other not in round_a_corner]
                gaps.append(sorted(set(gap).union(*round_a_corner)))
        return sorted(gaps)

    def stroked(self, places: NDArray[np.float64], spared: Sequence[Cell], *, walled: bool) -> "Lattice":
        """The lattice with walls drawn or rubbed out along (row, column) places.

        Where walls are filled cells it fills or empties cells, though never the `spared` ones.
        """
        places = places[((places > -1) & (places < self.shape)).all(axis=1)]
        cells = np.rint(places).clip(0, np.array(self.shape) - 1).astype(np.intp)
        if self.is_of_blocks:
            solid = self.solid.copy()
            solid[cells[:, 0], cells[:, 1]] = walled
            for cell in spared:
                solid[cell] = False
            return Lattice.of(solid, *self.lines())
        offsets = places - cells
        edges = self.above.copy(), self.beside.copy()
        for axis, walls in enumerate(edges):
            # Near a corner it is unclear which edge is meant, so only the middle of an edge counts.
            across, along = abs(offsets[:, axis]), abs(offsets[:, 1 - axis])
            meant = (across > along) & (along < _EDGE_MIDDLE)
            chosen = cells[meant]
            chosen[:, axis] += offsets[meant, axis] > 0
            walls[chosen[:, 0], chosen[:, 1]] = walled
        return Lattice.of(self.solid, *edges)

    @cached_property
    def plan(self) -> FloorPlan:
        """A plan with one pixel for each cell, wall and corner."""
        rows, columns = self.shape
        floor = np.zeros((2 * rows + 1, 2 * columns + 1), bool)
        floor[1::2, 1::2], floor[::2, 1::2], floor[1::2, ::2] = ~self.solid, ~self.above, ~self.beside
        above, beside = self.above[1:-1], self.beside[:, 1:-1]
        floor[2:-1:2, 2:-1:2] = ~(above[:, :-1] | above[:, 1:] | beside[:-1] | beside[1:])
        return FloorPlan(floor, np.ones_like(floor), corridor=1)

    @staticmethod
    def on_plan(cell: Cell) -> PlanPixel:
        return PlanPixel(2 * cell.row + 1, 2 * cell.column + 1)


class LatticeWalk:
    """The legal steps on a lattice: a `search.Game` and an `explorer.Ground`.

    Its states number the cells of the lattice and of a ring round it. With no goal, the ring is the goal.
    With one, the ring is out of bounds.
    """

    def __init__(
        self,
        lattice: Lattice,
        start: Cell,
        goal: Cell | None,
        priority: Sequence[Direction] = tuple(Direction),
        other_goals: Sequence[Cell] = (),
    ) -> None:
        lattice.require_walkable()
        self._width = lattice.shape[1] + 2
        self.start = self.state(start)
        self._goals = frozenset(map(self.state, () if goal is None else (goal, *other_goals)))
        self._outside = np.pad(np.zeros(lattice.shape, bool), 1, constant_values=True).tobytes()
        bits = np.zeros(lattice.shape, np.uint8)
        for rank, direction in enumerate(priority):
            bits |= (~lattice.walls_towards(direction)).view(np.uint8) << rank
        self._open_sides = np.pad(bits, 1).tobytes()
        strides = [direction.value[0] * self._width + direction.value[1] for direction in priority]
        self._strides = [[s for rank, s in enumerate(strides) if sides >> rank & 1] for sides in range(16)]

    def state(self, cell: Cell) -> int:
        return (cell.row + 1) * self._width + cell.column + 1

    def cell(self, state: int) -> Cell:
        row, column = divmod(state, self._width)
        return Cell(row - 1, column - 1)

    def cells(self, states: Sequence[int]) -> NDArray[np.intp]:
        return np.asarray(np.column_stack(np.divmod(np.array(states, np.intp), self._width)) - 1)

    def starts(self) -> list[int]:
        return [self.start]

    def is_goal(self, state: int) -> bool:
        return state in self._goals if self._goals else bool(self._outside[state])

    def moves(self, state: int) -> Iterator[int]:
        for stride in self._strides[self._open_sides[state]]:
            if not self._goals or not self._outside[state + stride]:
                yield state + stride

    def ways(self, place: int) -> list[tuple[int, int]]:
        return [(2 * min(place, there) + (abs(place - there) > 1), there) for there in self.moves(place)]
