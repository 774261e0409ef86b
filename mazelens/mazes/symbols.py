"""A maze of letters, pictures, numbers or arrows, placed on its page."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from mazelens.solver.errors import BadInput
from mazelens.solver.places import Cell
from mazelens.solver.symbols import walk as legal
from mazelens.solver.symbols.answer import NO_MAZE, Answer, decide
from mazelens.solver.symbols.inference import variants
from mazelens.solver.symbols.puzzle import CellDoubt, SymbolPuzzle
from mazelens.solver.symbols.rules import Rules, parse_rules
from mazelens.solver.symbols.telling import move_lines, rule_lines
from mazelens.solver.symbols.text import format_grid, parse_tile
from mazelens.vision.readings import Doubt, Point
from mazelens.vision.symbols.reading import GridPlacement, SymbolReading

from ..drawing.shapes import Drawing, Shape, lowered
from ..drawing.symbol_grid import clean_grid
from ..drawing.symbol_route import route_shapes, with_key
from .base import Json, Maze, Solution, Where, parse_place
from .walking import Move, first_move

if TYPE_CHECKING:
    from .surveys import Survey


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class SymbolGrid(Maze):
    kind = "symbols"
    reading: SymbolReading
    rules: Rules | None = None
    """The rule that the user gave. Without one, `solve` takes the caption's or works it out."""

    @classmethod
    def unplaced(cls, puzzle: SymbolPuzzle) -> "SymbolGrid":
        """A maze with no picture, which lies where its clean drawing puts it."""
        return cls(reading=SymbolReading(puzzle, clean_grid(puzzle.maze)[1]))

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
        return self.centre(self.answer.walk.start)

    @property
    def goal(self) -> Point | None:
        goals = self.answer.walk.goals
        return self.centre(self.answer.cells[-1] if self.answer.cells else goals[0]) if goals else None

    @property
    def shape(self) -> tuple[int, int]:
        return self.puzzle.maze.rows, self.puzzle.maze.columns

    @property
    def bounds(self) -> tuple[Point, Point]:
        centres, reach = self.placement.centres, self.placement.pitch / 2
        return Point(*(centres.min(axis=(0, 1)) - reach).tolist()), Point(
            *(centres.max(axis=(0, 1)) + reach).tolist()
        )

    @cached_property
    def answer(self) -> Answer:
        return decide(self.puzzle, self.rules)

    @property
    def may_be_no_maze(self) -> bool:
        """Whether no usual rule suits it, as with a sudoku or a word search."""
        return CellDoubt(NO_MAZE) in self.answer.doubts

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

    def solve(self) -> "SymbolSolution":
        answer = self.answer
        route, doubts = (
            self.placement.to_picture(answer.cells),
            tuple(map(self.placement.locate, answer.doubts)),
        )
        return SymbolSolution(maze=self, route=route, cells=answer.cells or None, doubts=doubts)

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
        maze = self.puzzle.maze
        return {
            str(rules): legal.Walk(maze, rules).describe() for rules in (self.answer.rules, *variants(maze))
        }

    def without_doubt(self, doubt: Doubt) -> Self:
        puzzle = self.puzzle
        if doubt.at is not None:
            cell = self.cell_at(doubt.at)
            return self._with_puzzle(puzzle.corrected({cell: puzzle.maze[cell]}))
        if doubt.message in puzzle.warnings:
            return self._with_puzzle(
                replace(puzzle, warnings=tuple(w for w in puzzle.warnings if w != doubt.message))
            )
        return replace(self, rules=self.answer.rules)

    def redrawn(self, top: float = 0) -> tuple[Self, Drawing]:
        drawing, placement = clean_grid(self.puzzle.maze, self.reading.key)
        reading = replace(self.reading, placement=GridPlacement(np.add(placement.centres, (0, top))))
        shapes = [lowered(shape, top) for shape in drawing.shapes]
        return replace(self, reading=reading), Drawing(drawing.width, drawing.height + round(top), shapes)

    def end_shapes(self) -> list[Shape]:
        return route_shapes(replace(self.answer, stands=()), self.placement)

    def to_text(self) -> str:
        return format_grid(self.puzzle.maze)

    def describe(self) -> str:
        held = self.puzzle.maze.kind
        return f"Grid of {held.value if held else 'symbols'}, {self.shape[0]} rows by {self.shape[1]} columns"

    def facts(self) -> Json:
        return super().facts() | {"grid": self.grid, "rules": str(self.answer.rules)}

    def board(self) -> "SymbolBoard":
        return SymbolBoard(self.answer.walk, self.placement)

    def survey(self) -> "Survey":
        from .surveys import survey_symbols

        return survey_symbols(self)

    def _with_puzzle(self, puzzle: SymbolPuzzle) -> Self:
        return replace(self, reading=replace(self.reading, puzzle=puzzle))


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class SymbolSolution(Solution):
    maze: SymbolGrid

    @property
    def rules(self) -> str:
        """The words of the rule that was used."""
        return str(self.maze.answer.rules)

    @property
    def runners_up(self) -> dict[str, int | None]:
        """Other rules that give a route, with their moves."""
        return {str(trial.rules): trial.moves for trial in self.maze.answer.runners_up}

    def shapes(self) -> list[Shape]:
        return route_shapes(self.maze.answer, self.maze.placement)

    def with_legend(self, drawing: Drawing) -> Drawing:
        return with_key(drawing, self.maze.reading.key, order=self.maze.answer.walk.order)

    def describe(self) -> list[str]:
        return [*self.headlines(), *move_lines(self.maze.answer)]

    def headlines(self) -> list[str]:
        return [*super().headlines(), *rule_lines(self.maze.answer)]

    def to_dict(self) -> Json:
        answer = self.maze.answer
        others = [{"rules": rules, "moves": moves} for rules, moves in self.runners_up.items()]
        extra = {"rule": answer.walk.describe(), "runners_up": others, "shortest_routes": answer.count}
        return super().to_dict() | extra


@dataclass(frozen=True, eq=False)
class SymbolBoard:
    walk: legal.Walk
    placement: GridPlacement

    def opening(self) -> Move[legal.Stand]:
        stand = self.walk.starts()[0]
        return Move(self.placement.to_picture([stand.cell]), stand.cell, stand)

    def options(self, state: legal.Stand) -> list[Move[legal.Stand]]:
        return [
            Move(self.placement.to_picture([state.cell, to.cell]), to.cell, to)
            for to in self.walk.moves(state)
        ]

    def is_goal(self, state: legal.Stand) -> bool:
        return self.walk.is_goal(state)

    def due(self, state: legal.Stand) -> str | None:
        return self.walk.due(state)

    def advice(self, state: legal.Stand) -> tuple[int, int] | None:
        return first_move(self.walk, state)
