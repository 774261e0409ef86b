"""A symbol maze's legal moves, placed on its page."""

from mazelens.solver.symbols.walk import Stand

from ..model.symbols import SymbolData
from .walk import Move, first_move


class SymbolBoard:
    def __init__(self, maze: SymbolData) -> None:
        self._game, self._placement = maze.answer.walk, maze.placement

    def opening(self) -> Move[Stand]:
        stand = self._game.starts()[0]
        return Move(self._placement.to_picture([stand.cell]), stand.cell, stand)

    def options(self, state: Stand) -> list[Move[Stand]]:
        return [
            Move(self._placement.to_picture([state.cell, to.cell]), to.cell, to)
            for to in self._game.moves(state)
        ]

    def is_goal(self, state: Stand) -> bool:
        return self._game.is_goal(state)

    def due(self, state: Stand) -> str | None:
        return self._game.due(state)

    def advice(self, state: Stand) -> tuple[int, int] | None:
        return first_move(self._game, state)
