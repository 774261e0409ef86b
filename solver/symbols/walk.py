"""The legal moves of every rule. The search, the judging of a route and play all use these."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile
from typing import NamedTuple

from ..errors import BadInput
from ..places import Cell
from .grid import ARROWS, GOAL, WILDCARD, Kind, Step, SymbolMaze, Tile
from .rules import Family, Rules

SIDES: tuple[Step, ...] = ((0, 1), (1, 0), (0, -1), (-1, 0))
CORNERS: tuple[Step, ...] = ((1, 1), (1, -1), (-1, -1), (-1, 1))

LONG_RUN = 8
"""A sequence of this many symbols is a worksheet that runs once, from its first to its last."""

_NEEDS = {Family.JUMP: Kind.NUMBER, Family.ARROW: Kind.ARROW}


class Stand(NamedTuple):
    """Where a player is, and all that the rule remembers. What it has no use for stays at its default."""

    cell: Cell
    phase: int = 0
    """The place in the order that this cell took."""
    flipped: bool = False
    """Whether the next move is flipped."""
    heading: Step | None = None
    length: int = 0
    """How far the next jump goes."""


class Walk:
    """A maze under one rule: a `search.Game`."""

    def __init__(self, maze: SymbolMaze, rules: Rules) -> None:
        self.maze, self.rules = maze, rules
        self.order = rules.order or (maze.symbols if rules.family is Family.SEQUENCE else ())
        self._by_colour = bool(rules.order) and set(rules.order) <= set(maze.colours)
        self._tiles = maze.filled
        self._check_fit()
        self.start, self.goals = self._ends()

    def starts(self) -> list[Stand]:
        tile = self._tiles[self.start]
        held = tile.colour if self._by_colour else tile.symbol
        phase = self.order.index(held) if held in self.order else 0
        return [Stand(self.start, phase, self.rules.toggle and tile.circled, None, self._length(tile, 0))]

    def is_goal(self, state: Stand) -> bool:
        return state.cell not in self._tiles if self.rules.exit else state.cell in self.goals

    def moves(self, state: Stand) -> Iterator[Stand]:
        """Each stand that one legal move leads to."""
        rules, here = self.rules, self._tiles.get(state.cell)
        if here is None:
            return
        phase = (state.phase + 1) % len(self.order) if self.order else 0
        for step in self._steps(state, here):
            if state.heading == (-step[0], -step[1]):
                continue
            for cell in self._landings(state, step):
                tile = self._tiles.get(cell)
                if tile is None:
                    yield Stand(cell)
                elif self._may_land(here, tile, phase):
                    flipped = state.flipped ^ rules.alternate ^ (rules.toggle and tile.circled)
                    heading = None if rules.u_turn else step
                    yield Stand(cell, phase, flipped, heading, self._length(tile, state.length))

    def follow(self, cells: Sequence[Cell]) -> list[Stand]:
        """The stands along a route that begins at the start, up to its first illegal move."""
        stands = self.starts() if cells and cells[0] == self.start else []
        for cell in cells[1:] if stands else ():
            following = next((stand for stand in self.moves(stands[-1]) if stand.cell == cell), None)
            if following is None:
                break
            stands.append(following)
        return stands

    def due(self, state: Stand) -> str | None:
        """The symbol or colour that the next move must land on, if the rule has an order."""
        return self.order[(state.phase + 1) % len(self.order)] if self.order else None

    def stood_for(self, state: Stand) -> str | None:
        """What the asterisk underfoot stands for: a symbol of the order, or a jump's length."""
        if state.cell not in self._tiles or self._tiles[state.cell].symbol != WILDCARD:
            return None
        if self.rules.family is Family.JUMP:
            return str(state.length)
        return self.order[state.phase] if self.order and not self._by_colour else None

    def describe(self) -> str:
        return self.rules.describe(self.maze.symbols, wildcards=bool(self.maze.holding(WILDCARD)))

    def _steps(self, state: Stand, here: Tile) -> tuple[Step, ...]:
        if self.rules.family is Family.ARROW:
            if here.symbol not in ARROWS:
                return ()
            down, right = ARROWS[here.symbol]
            return ((-down, -right),) if state.flipped else ((down, right),)
        if state.flipped:
            return CORNERS
        return SIDES + CORNERS if self.rules.diagonal else SIDES

    def _landings(self, state: Stand, step: Step) -> list[Cell]:
        def ahead(distance: int) -> Cell:
            return Cell(state.cell.row + distance * step[0], state.cell.column + distance * step[1])

        if self.rules.family is Family.ARROW:
            rows, columns = self.maze.rows, self.maze.columns
            ray = takewhile(lambda c: 0 <= c.row < rows and 0 <= c.column < columns, map(ahead, count(1)))
            return [cell for cell in ray if cell in self._tiles]
        distance = state.length if self.rules.family is Family.JUMP else 1
        if distance == 0:
            return []
        landing = ahead(distance)
        if self.rules.exit:
            return [landing] if all(ahead(passed) in self._tiles for passed in range(1, distance)) else []
        return [landing] if landing in self._tiles else []

    def _may_land(self, here: Tile, tile: Tile, phase: int) -> bool:
        if tile.symbol == GOAL:
            return True
        if self.rules.colour_change and tile.colour == here.colour:
            return False
        if self._by_colour:
            return tile.colour == self.order[phase]
        return not self.order or tile.symbol in (WILDCARD, self.order[phase])

    def _length(self, tile: Tile, last: int) -> int:
        if self.rules.family is not Family.JUMP:
            return 0
        if tile.symbol == WILDCARD:
            return last
        return int(tile.symbol) if tile.symbol.isdecimal() else 0

    def _ends(self) -> tuple[Cell, tuple[Cell, ...]]:
        maze, cells = self.maze, list(self._tiles)
        start, goals = cells[0], [cells[-1]]
        if self.rules.family is Family.SEQUENCE and len(set(self.order)) >= LONG_RUN:
            firsts, lasts = maze.holding(self.order[0]), maze.holding(self.order[-1])
            if len(firsts) == 1:
                start = firsts[0]
            if len(lasts) == 1 and start != cells[0]:
                goals = lasts
        goals = [maze.goal] if maze.goal else maze.holding(GOAL) or goals
        for end in (maze.start, maze.goal):
            if end is not None and end not in self._tiles:
                raise BadInput(f"{end.name} is empty, so it is no end. Name a cell with a symbol.")
        return maze.start or start, () if self.rules.exit else tuple(goals)

    def _check_fit(self) -> None:
        maze, rules = self.maze, self.rules
        if not self._tiles:
            raise BadInput("Every cell of the grid is empty. Fill in its symbols.")
        needed = _NEEDS.get(rules.family)
        if needed and maze.kind is not needed:
            raise BadInput(f"The rule '{rules.family}' needs a grid of {needed.value}. Choose another rule.")
        if rules.colour_change and len(maze.colours) < 2:
            raise BadInput("The rule 'colour-change' needs cells of two colours or more. Leave it out.")
        if not self._by_colour and not set(rules.order) & set(maze.symbols) and rules.order:
            names = ", ".join(maze.colours + maze.symbols[:LONG_RUN])
            raise BadInput(f"The order names what is not in the grid. Build it from these: {names}.")
