"""A maze of letters, pictures, numbers or arrows, placed on its page."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point
from mazelens.solver.places import Cell
from mazelens.solver.symbols.answer import SymbolAnswer, decide
from mazelens.solver.symbols.inference import rule_choices
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.rules import Rules, parse_rules
from mazelens.solver.symbols.text import parse_tile
from mazelens.vision.symbols.reading import GridPlacement, SymbolReading

from .base import MazeData, SolutionData
from .places import Where, parse_place


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class SymbolData(MazeData):
    kind = "symbols"
    reading: SymbolReading
    rules: Rules | None = None
    """The rule that the user gave. Without one, `solve` takes the caption's or works it out."""

    @classmethod
    def from_reading(cls, reading: SymbolReading) -> Self:
        return cls(reading=reading)

    @classmethod
    def unplaced(cls, puzzle: SymbolPuzzle) -> Self:
        """A maze with no picture. Its cells are one pixel wide until it is drawn."""
        return cls(reading=SymbolReading(puzzle, GridPlacement.regular(puzzle.maze)))

    @property
    def puzzle(self) -> SymbolPuzzle:
        return self.reading.puzzle

    @property
    def placement(self) -> GridPlacement:
        return self.reading.placement

    @property
    def grid(self) -> list[list[str]]:
        """The cells as in the text form, with "" for an empty one."""
        return [list(map(str, row)) for row in self.puzzle.maze.tiles]

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return tuple(map(self.placement.locate, self.puzzle.doubts()))

    @property
    def start(self) -> Point:
        return self.centre(self.answer.game.start)

    @property
    def goal(self) -> Point | None:
        return self.answer.goal and self.centre(self.answer.goal)

    @property
    def shape(self) -> tuple[int, int]:
        return self.puzzle.maze.rows, self.puzzle.maze.columns

    @property
    def bounds(self) -> tuple[Point, Point]:
        centres, reach = self.placement.centres, self.placement.pitch / 2
        low, high = centres.min(axis=(0, 1)) - reach, centres.max(axis=(0, 1)) + reach
        return Point(*low.tolist()), Point(*high.tolist())

    @cached_property
    def answer(self) -> SymbolAnswer:
        return decide(self.puzzle, self.rules)

    @property
    def may_be_no_maze(self) -> bool:
        """Whether no usual rule suits it, as with a sudoku or a word search."""
        return any(doubt.kind is DoubtKind.NO_RULE_SUITS for doubt in self.answer.doubts)

    def centre(self, cell: Cell) -> Point:
        return Point(*self.placement.to_picture([cell])[0].tolist())

    def cell_at(self, where: Where) -> Cell:
        place = parse_place(where)
        if isinstance(place, Cell):
            return place
        if (cell := self.placement.to_cell(place)) is None:
            raise BadInput(f"{place.x:.0f},{place.y:.0f} lies outside the grid: give a cell, as in C1.")
        return cell

    def holds(self, where: Where) -> bool:
        place = parse_place(where)
        if isinstance(place, Cell):
            return 0 <= place.row < self.shape[0] and 0 <= place.column < self.shape[1]
        return self.placement.to_cell(place) is not None

    def shortest(self) -> SolutionData:
        answer = self.answer
        route = self.placement.to_picture(answer.cells)
        doubts = tuple(map(self.placement.locate, answer.doubts))
        return SolutionData(
            maze=self, route=route, cells=answer.cells or None, doubts=doubts, estimate=answer.confidence
        )

    def with_ends(self, start: Where | None = None, goal: Where | None = None) -> Self:
        first, last = (None if end is None else self.cell_at(end) for end in (start, goal))
        return self._with_puzzle(self.puzzle.corrected(start=first, goal=last))

    def with_symbol(self, where: Where, symbol: str) -> Self:
        """The maze with one cell set to a cell of the text form."""
        return self._with_puzzle(self.puzzle.corrected({self.cell_at(where): parse_tile(symbol)}))

    def with_rules(self, words: str | None) -> Self:
        """The maze under a rule such as "jump,diagonal". None leaves the rule to be worked out."""
        return replace(self, rules=None if words is None else parse_rules(words))

    def rule_choices(self) -> dict[str, str]:
        """The rules that suit this grid: the words for `with_rules`, and each in plain English."""
        offered = (self.answer.rules, *rule_choices(self.puzzle))
        return {str(rules): rules.describe(self.puzzle.maze) for rules in offered}

    def without_doubt(self, doubt: Doubt) -> Self:
        """The maze with its present ends, cell or rule confirmed, whichever the doubt is about."""
        puzzle = self.puzzle
        if doubt.about_ends:
            return self._with_puzzle(puzzle.corrected(start=self.answer.game.start, goal=self.answer.goal))
        if doubt.cell is not None:
            return self._with_puzzle(puzzle.corrected({doubt.cell: puzzle.maze[doubt.cell]}))
        if doubt in puzzle.warnings:
            warnings = tuple(other for other in puzzle.warnings if other != doubt)
            return self._with_puzzle(replace(puzzle, warnings=warnings))
        if doubt.kind is DoubtKind.MORE_CELLS_UNCLEAR:
            listed = {other.cell for other in self.answer.doubts}
            unlisted = {cell: puzzle.maze[cell] for cell in puzzle.alternatives if cell not in listed}
            return self._with_puzzle(puzzle.corrected(unlisted))
        return replace(self, rules=self.answer.rules)

    def _with_puzzle(self, puzzle: SymbolPuzzle) -> Self:
        return replace(self, reading=replace(self.reading, puzzle=puzzle))
