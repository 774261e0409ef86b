"""What is reported of a symbol maze."""

from collections import Counter
from dataclasses import dataclass

from mazelens.solver.doubts import Doubt
from mazelens.solver.search import reachable
from mazelens.solver.symbols.answer import twist_doubt
from mazelens.solver.symbols.descriptions import move_lines, rule_lines

from ..model.base import SolutionData
from ..model.symbols import SymbolData
from .base import Pocket, Reporter, Survey
from .fields import Json


@dataclass(frozen=True)
class SymbolReporter(Reporter):
    maze: SymbolData

    def summary(self) -> str:
        held, (rows, columns) = self.maze.puzzle.maze.kind, self.maze.shape
        shape = "Honeycomb" if self.maze.puzzle.maze.layout.is_honeycomb else "Grid"
        return f"{shape} of {held.value if held else 'symbols'}, {rows} rows by {columns} columns"

    def fields(self) -> Json:
        layout = self.maze.puzzle.maze.layout
        comb = {"honeycomb": str(layout)} if layout.is_honeycomb else {}
        return {"grid": self.maze.grid, "rules": str(self.maze.answer.rules)} | comb

    def solution_fields(self, solution: SolutionData) -> Json:
        answer = self.maze.answer
        others = [{"rules": str(trial.rules), "moves": trial.moves} for trial in answer.runners_up]
        return {"rule": answer.game.describe(), "runners_up": others, "shortest_routes": answer.count}

    def authors_doubts(self) -> tuple[Doubt, ...]:
        """A broken maze often has a route under some twist, so one that nobody stated does not pass."""
        answer = self.maze.answer
        return (twist_doubt(answer),) if answer.needs_twist and not answer.doubts else ()

    def headlines(self, solution: SolutionData) -> list[str]:
        return rule_lines(self.maze.answer)

    def details(self, solution: SolutionData) -> list[str]:
        return move_lines(self.maze.answer)

    def survey(self) -> Survey:
        """A position is a cell and all that the rule remembers there, so a cell may count many times."""
        maze, answer = self.maze, self.maze.answer
        positions = reachable(answer.game)
        moves = {here: set(answer.game.moves(here)) for here in positions if not answer.game.is_goal(here)}
        links = {frozenset((here, there)) for here, onward in moves.items() for there in onward}
        landed = {position.cell for position in positions}
        return Survey(
            junctions=sum(len(onward) > 1 for onward in moves.values()),
            dead_ends=sum(not onward for onward in moves.values()),
            loops=len(links) - len(positions) + 1,
            only_route=answer.count == 1,
            shortest_routes=answer.count,
            unreachable=tuple(
                Pocket(maze.centre(c), (c,)) for c in maze.puzzle.maze.filled if c not in landed
            ),
            visits={cell: count for cell, count in Counter(answer.cells).items() if count > 1},
        )
