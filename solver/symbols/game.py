"""A maze under one rule. The search, the judging of a route and play all use its moves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..errors import BadInput
from ..places import Cell
from ..search import Advance, Layer, one_by_one
from .grid import GOAL, WILDCARD, Step, SymbolMaze, Tile
from .movement import ANY_DISTANCE, Cycle
from .rules import Rules


class Position(NamedTuple):
    """Where a player is, and all that the rule remembers. What it has no use for stays at its default."""

    cell: Cell
    phase: int = 0
    """The place in the order that this cell took."""
    flipped: bool = False
    """Whether the next move is flipped."""
    heading: Step | None = None
    """The last move's direction, if the way back is barred by that alone."""
    distance: int = 1
    """How far the next move goes."""


class SymbolGame:
    """A `search.Game`. Its ends are the maze's own or the usual ones, until `between` sets others."""

    def __init__(self, maze: SymbolMaze, rules: Rules) -> None:
        self.maze, self.rules, self.movement = maze, rules, rules.movement(maze)
        self._tiles, self._by_place, self._place = maze.filled, maze.by_place, maze.layout.place
        for end in (maze.start, maze.goal):
            if end is not None and end not in self._tiles:
                raise BadInput(f"{end.name} is empty, so it is no end. Name a cell with a symbol.")
        self.start = maze.start or next(iter(self._tiles))
        self.goals = self.usual_goals(self.start)

    def usual_goals(self, start: Cell) -> tuple[Cell, ...]:
        if self.movement.leaves_grid:
            return ()
        if self.maze.goal:
            return (self.maze.goal,)
        marked = [cell for cell in self.maze.holding(GOAL) if cell != start]
        return tuple(marked or self.rules.family.lone_goal(self.maze) or [max(self._tiles)])

    def between(self, start: Cell, goals: tuple[Cell, ...]) -> "SymbolGame":
        game = object.__new__(SymbolGame)
        vars(game).update(vars(self), start=start, goals=goals)
        return game

    def __reduce__(self) -> tuple[object, ...]:
        """A movement is made of closures, so another process builds its own."""
        return SymbolGame, (self.maze, self.rules), {"start": self.start, "goals": self.goals}

    @property
    def order(self) -> tuple[str, ...]:
        """The symbols or colours that repeat, if any do."""
        return self.movement.order.names if self.movement.order else ()

    def starts(self) -> list[Position]:
        return [self.opening(self.start)]

    def opening(self, cell: Cell) -> Position:
        movement, tile = self.movement, self._tiles[cell]
        phase = movement.order.first(tile) if movement.order else 0
        distance = movement.distance(tile, 0) if movement.distance else 1
        return Position(cell, phase, movement.begins_flipped(tile), None, distance)

    def is_goal(self, state: Position) -> bool:
        return state.cell not in self._tiles if self.movement.leaves_grid else state.cell in self.goals

    def moves(self, state: Position) -> Iterator[Position]:
        """Each position that one legal move leads to."""
        here, distance = self._tiles.get(state.cell), state.distance
        if here is None or distance == 0:
            return
        row, column = self._place(state.cell)
        for step in self._steps(state, here):
            if distance == ANY_DISTANCE:
                targets = list(self._ray(state.cell, step))
            elif self.movement.leaves_grid and not self._stays_on(state.cell, step, distance - 1):
                continue
            elif target := self._by_place.get((row + distance * step[0], column + distance * step[1])):
                targets = [target]
            else:
                if self.movement.leaves_grid:
                    yield Position(Cell(row + distance * step[0], column + distance * step[1]))
                continue
            for cell, tile in targets:
                if landed := self._landing(state, here, step, cell, tile):
                    yield landed

    def advance(self) -> Advance[Position]:
        """The moves for one search. Arrows that share a line are swept together, and no line twice."""
        if self.opening(self.start).distance != ANY_DISTANCE:
            return one_by_one(self)
        swept: defaultdict[object, set[Cell]] = defaultdict(set)

        def sweep(layer: Layer[Position]) -> Iterator[tuple[Position, Position, int]]:
            alike: defaultdict[tuple[Step, int, bool, str], list[Position]] = defaultdict(list)
            for state in layer:
                here = self._tiles[state.cell]
                for step in self._steps(state, here):
                    alike[step, state.phase, state.flipped, here.colour].append(state)
            for key, states in alike.items():
                yield from self._sweep(states, layer, key[0], swept[key])

        return sweep

    def accepts(self, tile: Tile) -> bool:
        """Whether any move could land on a tile like this."""
        order = self.movement.order
        if tile.symbol in (GOAL, WILDCARD):
            return True
        if isinstance(order, Cycle) and (tile.colour if order.of_colours else tile.symbol) not in order.names:
            return False
        return all(test("", tile) for test in self.movement.tests)

    def open_share(self, state: Position) -> float:
        """The share of all cells that the next move could land on, were they within reach."""
        here = self._tiles[state.cell]
        counts = (n for tile, n in self.maze.tally.items() if self._phase(state, here, tile) is not None)
        return sum(counts) / len(self._tiles)

    def follow(self, cells: Sequence[Cell]) -> list[Position]:
        """The positions along a route that begins at the start, up to its first illegal move."""
        positions = self.starts() if cells and cells[0] == self.start else []
        for cell in cells[1:] if positions else ():
            following = next((to for to in self.moves(positions[-1]) if to.cell == cell), None)
            if following is None:
                break
            positions.append(following)
        return positions

    def due(self, state: Position) -> str | None:
        """The symbol or colour that the next move must land on, if the rule has an order."""
        return self.movement.order.due(state.phase) if self.movement.order else None

    def stood_for(self, state: Position) -> str | None:
        """What the asterisk underfoot stands for: a symbol of the order, or a jump's length."""
        order, tile = self.movement.order, self._tiles.get(state.cell)
        if tile is None or tile.symbol != WILDCARD:
            return None
        if self.movement.distance:
            return None if self.is_goal(state) or state.distance < 1 else str(state.distance)
        return (
            order.name(state.phase) if order and not (isinstance(order, Cycle) and order.of_colours) else None
        )

    def describe(self) -> str:
        return self.rules.describe(self.maze)

    def _steps(self, state: Position, here: Tile) -> Sequence[Step]:
        steps = self.movement.directions(here, state.flipped)
        if state.heading is None:
            return steps
        back = -state.heading[0], -state.heading[1]
        return [step for step in steps if step != back]

    def _phase(self, state: Position, here: Tile, tile: Tile) -> int | None:
        """The phase on landing on a tile, or None if that is not allowed."""
        if tile.symbol == GOAL:
            return state.phase
        for test in self.movement.tests:
            if not test(here.colour, tile):
                return None
        return self.movement.order.after(state.phase, tile) if self.movement.order else 0

    def _landing(self, state: Position, here: Tile, step: Step, cell: Cell, tile: Tile) -> Position | None:
        movement, phase = self.movement, self._phase(state, here, tile)
        if phase is None:
            return None
        flipped = state.flipped
        for flips in movement.flips_on:
            flipped ^= flips(tile)
        if movement.distance:
            distance = movement.distance(tile, state.distance)
            return Position(cell, phase, flipped, None if movement.u_turns else step, distance)
        if tile.symbol == GOAL:  # play ends there, even if it is another goal that is sought
            return Position(cell, distance=0)
        landed = Position(cell, phase, flipped)
        may_return = not movement.u_turns and self._phase(landed, tile, here) is not None
        return Position(cell, phase, flipped, step) if may_return else landed

    def _ray(self, cell: Cell, step: Step) -> Iterator[tuple[Cell, Tile]]:
        row, column, rows, columns = *cell, self.maze.rows, self.maze.columns
        while 0 <= (row := row + step[0]) < rows and 0 <= (column := column + step[1]) < columns:
            if target := self._by_place.get((row, column)):
                yield target

    def _stays_on(self, cell: Cell, step: Step, distance: int) -> bool:
        passed = ((cell.row + n * step[0], cell.column + n * step[1]) for n in range(1, distance + 1))
        return all(place in self._by_place for place in passed)

    def _sweep(
        self, states: list[Position], layer: Layer[Position], step: Step, swept: set[Cell]
    ) -> Iterator[tuple[Position, Position, int]]:
        """Follow each line from its hindmost arrow, gathering the routes of those passed on the way."""
        waiting: defaultdict[Cell, int] = defaultdict(int)
        for state in states:
            waiting[state.cell] += layer[state]
        for state in sorted(states, key=lambda state: state.cell.row * step[0] + state.cell.column * step[1]):
            if not (routes := waiting.pop(state.cell, 0)) or state.cell in swept:
                continue
            here = self._tiles[state.cell]
            for cell, tile in self._ray(state.cell, step):
                if cell in swept:
                    break
                swept.add(cell)
                if landed := self._landing(state, here, step, cell, tile):
                    yield state, landed, routes
                routes += waiting.pop(cell, 0)
