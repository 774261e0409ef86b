"""Playing a maze of any kind, one legal move at a time."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Generic, Protocol

import numpy as np

from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point, Points
from mazelens.solver.places import Cell
from mazelens.solver.search import Game, State, shortest


@dataclass(frozen=True, eq=False)
class Move(Generic[State]):
    """A step or a jump to a cell, or the walk along a corridor to the next junction."""

    path: Points
    """(x, y) points from where the player stands to where the move ends."""
    cell: Cell | None
    state: State
    """All that the rule remembers afterwards."""

    @property
    def to(self) -> Point:
        return Point(*self.path[-1].tolist())


class Board(Protocol[State]):
    """A maze's legal moves, placed on its page."""

    def opening(self) -> Move[State]:
        """Standing at the start, as a move of one point."""

    def options(self, state: State) -> list[Move[State]]: ...
    def is_goal(self, state: State) -> bool: ...
    def due(self, state: State) -> str | None: ...

    def advice(self, state: State) -> tuple[int, int] | None:
        """Which option begins a shortest route from here, and that route's moves. Never asked at a goal."""


def first_move(game: Game[State], state: State) -> tuple[int, int] | None:
    """`Board.advice` for a board whose options are a game's moves."""
    found = shortest(game, state)
    if found is None:
        return None
    return list(game.moves(state)).index(found.states[1]), len(found.states) - 1


@dataclass(frozen=True, eq=False)
class Walk:
    """A game in progress. It never changes: each move gives a new one."""

    board: Board[Any]
    taken: tuple[Move[Any], ...] = ()

    @cached_property
    def here(self) -> Move[Any]:
        """The last move. Its `to` and `cell` say where the player stands."""
        return self.taken[-1] if self.taken else self.board.opening()

    @property
    def moves(self) -> int:
        return len(self.taken)

    @property
    def trail(self) -> Points:
        return np.vstack([self.board.opening().path, *(move.path[1:] for move in self.taken)])

    @property
    def finished(self) -> bool:
        return self.board.is_goal(self.here.state)

    @cached_property
    def options(self) -> tuple[Move[Any], ...]:
        """The legal moves from here, always in the same order."""
        return () if self.finished else tuple(self.board.options(self.here.state))

    @property
    def due(self) -> str | None:
        """The symbol or colour that the next move must land on, if the rule has an order."""
        return None if self.finished else self.board.due(self.here.state)

    @property
    def hint(self) -> int | None:
        """The number of the option that begins a shortest route from here, if there is any."""
        return self._advice[0] if self._advice else None

    @property
    def remaining(self) -> int | None:
        """The moves of a shortest route from here, or None if the goal is out of reach."""
        return 0 if self.finished else self._advice[1] if self._advice else None

    def go(self, option: int) -> "Walk":
        if not 0 <= option < len(self.options):
            raise BadInput(f"There is no move numbered {option} from here: choose one of the options.")
        return replace(self, taken=(*self.taken, self.options[option]))

    def follow(self, options: Iterable[int]) -> "Walk":
        walk = self
        for option in options:
            walk = walk.go(option)
        return walk

    def undo(self) -> "Walk":
        return replace(self, taken=self.taken[:-1])

    @cached_property
    def _advice(self) -> tuple[int, int] | None:
        return None if self.finished else self.board.advice(self.here.state)
