"""A saved symbol maze."""

import base64
import io
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import Discriminator, Field, SerializerFunctionWrapHandler, Tag, model_serializer

from mazelens.solver.places import Cell
from mazelens.solver.symbols.clues import Clues, EndMark
from mazelens.solver.symbols.grid import Layout, SymbolMaze, Tile
from mazelens.solver.symbols.puzzle import SymbolPuzzle
from mazelens.solver.symbols.rules import parse_rules, parse_word
from mazelens.solver.symbols.text import parse_tile
from mazelens.vision.loading import load_picture
from mazelens.vision.symbols.reading import GridPlacement, SymbolReading

from ...drawing.encoding import encode
from ...model.symbols import SymbolData
from .fields import XY, Saved, SavedDoubt, SavedMaze, cell_named, damaged, reading

_FAMILIES = ("sequence", "path", "jump", "arrow")
_SWITCHES = ("diagonal", "u-turn", "alternate", "colour-change")


class _Caption(Saved):
    """What the caption said, and no more. Rule words that have no field of their own are in `words`."""

    family: Literal["sequence", "path", "jump", "arrow"] | None = None
    diagonal: bool | None = None
    u_turn: bool | None = None
    alternate: bool | None = None
    colour_change: bool | None = None
    order: tuple[str, ...] = ()
    natural_order: bool | None = None
    words: tuple[str, ...] = ()
    first: str | None = None
    last: str | None = None
    unexplained: tuple[str, ...] = ()

    @classmethod
    def of(cls, clues: Clues) -> Self:
        fields: dict[str, Any] = {word.replace("-", "_"): False for word in clues.denied if word in _SWITCHES}
        fields["natural_order"] = "order" in clues.denied or None
        for word in clues.stated:
            if word in _FAMILIES:
                fields["family"] = word
            elif word in _SWITCHES:
                fields[word.replace("-", "_")] = True
            elif word.startswith("order="):
                fields["order"] = tuple(word.removeprefix("order=").split("-"))
            else:
                fields["words"] = (*fields.get("words", ()), word)
        return cls(**fields, first=clues.first, last=clues.last, unexplained=clues.unexplained)

    def restored(self) -> Clues:
        said = {word: getattr(self, word.replace("-", "_")) for word in _SWITCHES}
        stated = [self.family, *self.words, self.order and "order=" + "-".join(self.order)]
        words = (*(word for word in stated if word), *(word for word in said if said[word]))
        denied = tuple(word for word in said if said[word] is False) + ("order",) * bool(self.natural_order)
        with reading("caption"):
            return Clues(
                tuple(map(str, map(parse_word, words))), denied, self.first, self.last, self.unexplained
            )

    @model_serializer(mode="wrap")
    def _said(self, serialize: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in serialize(self).items() if value not in (None, ())}


class _Mark(Saved):
    cells: Annotated[list[str], Field(min_length=1)]
    start: Annotated[float, Field(ge=-100, le=100)]
    goal: Annotated[float, Field(ge=-100, le=100)]


class _Alternatives(Saved):
    cell: str
    alternatives: Annotated[list[str], Field(min_length=1)]


def _sort_of_doubt(doubt: Any) -> str:
    about_a_cell = "cell" in doubt if isinstance(doubt, dict) else isinstance(doubt, _Alternatives)
    return "cell" if about_a_cell else "doubts"


_AnyDoubt = Annotated[
    Annotated[_Alternatives, Tag("cell")] | Annotated[SavedDoubt, Tag("doubts")],
    Discriminator(_sort_of_doubt),
]


class _Centres(Saved):
    centres: list[list[XY]]


class SavedSymbols(SavedMaze):
    start: str | None = None
    goal: str | None = None
    rules: str | None = None
    caption: _Caption = _Caption()
    marks: tuple[_Mark, ...] = ()
    drawn: tuple[str, ...] = ()
    layout: Layout = Layout.SQUARES
    grid: list[list[str]]
    pictured: bool = False
    doubts: tuple[_AnyDoubt, ...] = ()
    placement: _Centres
    key: dict[str, str] = Field(default_factory=dict)

    @classmethod
    def of(cls, maze: SymbolData) -> Self:
        puzzle = maze.puzzle
        unclear = (
            _Alternatives(cell=cell.name, alternatives=list(map(str, tiles)))
            for cell, tiles in puzzle.alternatives.items()
        )
        key = {
            name: base64.b64encode(encode(cut.copy(), "png")).decode()
            for name, cut in maze.reading.key.items()
        }
        return cls(
            kind=maze.kind,
            title=maze.title,
            confidence=maze.estimate,
            start=puzzle.maze.start and puzzle.maze.start.name,
            goal=puzzle.maze.goal and puzzle.maze.goal.name,
            rules=None if maze.rules is None else str(maze.rules),
            caption=_Caption.of(puzzle.clues),
            marks=tuple(
                _Mark(cells=[cell.name for cell in mark.cells], start=mark.start, goal=mark.goal)
                for mark in puzzle.marks
            ),
            drawn=tuple(cell.name for cell in sorted(puzzle.drawn)),
            layout=puzzle.maze.layout,
            grid=maze.grid,
            pictured=puzzle.pictured,
            doubts=(*map(SavedDoubt.of, puzzle.warnings), *unclear),
            placement=_Centres(centres=maze.placement.centres.tolist()),
            key=key,
        )

    def restored(self) -> SymbolData:
        with reading("grid"):
            tiles = tuple(tuple(map(parse_tile, row)) for row in self.grid)
        maze = SymbolMaze(tiles, cell_named(self.start, "start"), cell_named(self.goal, "goal"), self.layout)
        warnings = tuple(doubt.restored() for doubt in self.doubts if isinstance(doubt, SavedDoubt))
        puzzle = SymbolPuzzle(
            maze,
            self.caption.restored(),
            self._alternatives(maze),
            warnings,
            self.pictured,
            self._marks(maze),
            self._drawn(maze),
        )
        with reading("centres"):
            centres = np.array(self.placement.centres)
            if centres.shape != (maze.rows, maze.columns, 2):
                raise ValueError("not one for each cell")
        with reading("key"):
            key = {
                name: load_picture(io.BytesIO(base64.b64decode(cut))).pixels for name, cut in self.key.items()
            }
        with reading("rules"):
            rules = None if self.rules is None else parse_rules(self.rules)
        placed = SymbolReading(puzzle, GridPlacement(centres), key)
        return SymbolData(title=self.title, estimate=self.confidence, reading=placed, rules=rules)

    def _marks(self, maze: SymbolMaze) -> tuple[EndMark, ...]:
        with reading("marks"):
            marks = tuple(EndMark(tuple(map(Cell.named, m.cells)), m.start, m.goal) for m in self.marks)
        if not all(cell in maze.filled for mark in marks for cell in mark.cells):
            raise damaged("a mark names no filled cell of the grid")
        return marks

    def _drawn(self, maze: SymbolMaze) -> frozenset[Cell]:
        with reading("drawn"):
            drawn = frozenset(map(Cell.named, self.drawn))
        if not drawn <= set(maze.cells()):
            raise damaged("the drawn line names no cell of the grid")
        return drawn

    def _alternatives(self, maze: SymbolMaze) -> dict[Cell, tuple[Tile, ...]]:
        with reading("doubts"):
            found = {
                Cell.named(doubt.cell): tuple(map(parse_tile, doubt.alternatives))
                for doubt in self.doubts
                if isinstance(doubt, _Alternatives)
            }
        if not found.keys() <= set(maze.cells()):
            raise damaged("a doubt names no cell of the grid")
        return found
