"""Drawing a symbol maze and its answer."""

from dataclasses import dataclass, replace

import numpy as np

from ..model.base import SolutionData
from ..model.symbols import SymbolData
from .base import Painter
from .shapes import Drawing, Shape, lowered
from .symbol_grid import clean_grid
from .symbol_route import route_shapes, with_key


@dataclass(frozen=True)
class SymbolPainter(Painter):
    maze: SymbolData

    def redrawn(self, top: float) -> tuple[SymbolData, Drawing]:
        maze = self.maze
        drawing, placement = clean_grid(maze.puzzle.maze, maze.reading.key)
        placement = replace(placement, centres=np.add(placement.centres, (0, top)))
        shapes = [lowered(shape, top) for shape in drawing.shapes]
        moved = replace(maze, reading=replace(maze.reading, placement=placement))
        return moved, Drawing(drawing.width, drawing.height + round(top), shapes)

    def instructions(self) -> str:
        return self.maze.rule_choices()[str(self.maze.answer.rules)]

    def end_shapes(self) -> list[Shape]:
        return route_shapes(replace(self.maze.answer, positions=()), self.maze.placement)

    def solution_shapes(self, solution: SolutionData) -> list[Shape]:
        return route_shapes(self.maze.answer, self.maze.placement)

    def with_legend(self, drawing: Drawing) -> Drawing:
        return with_key(drawing, self.maze.reading.key, order=self.maze.answer.game.order)
