"""A symbol maze's legal moves, placed on its page."""

from mazelens.solver.symbols.game import Position

from ..model.symbols import SymbolData
from .walk import Move, first_move


class SymbolBoard:
    def __init__(self, maze: SymbolData) -> None:
        self._game, self._placement = maze.answer.game, maze.placement

    def opening(self) -> Move[Position]:
        position = self._game.starts()[0]
        return Move(self._placement.to_picture([position.cell]), position.cell, position)

    def options(self, state: Position) -> list[Move[Position]]:
        return [
            Move(self._placement.to_picture([state.cell, to.cell]), to.cell, to)
            for to in self._game.moves(state)
        ]

    def is_goal(self, state: Position) -> bool:
        return self._game.is_goal(state)

    def due(self, state: Position) -> str | None:
        return self._game.due(state)

    def advice(self, state: Position) -> tuple[int, int] | None:
        return first_move(self._game, state)
