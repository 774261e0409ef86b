"""What must be drawn for each kind of maze."""

from abc import ABC, abstractmethod

from ..model.base import MazeData, SolutionData
from .shapes import Drawing, Shape


class Painter(ABC):
    """It draws one maze, in its page's pixels."""

    @abstractmethod
    def redrawn(self, top: float) -> tuple[MazeData, Drawing]:
        """A clean upright drawing that begins `top` pixels down a sheet, and the maze as it lies there."""

    @abstractmethod
    def end_shapes(self) -> list[Shape]:
        """Marks for the start and the goal."""

    @abstractmethod
    def solution_shapes(self, solution: SolutionData) -> list[Shape]:
        """The route and the ends."""

    def instructions(self) -> str:
        """What a clean drawing must say for the maze to be solved from it."""
        return ""

    def with_legend(self, drawing: Drawing) -> Drawing:
        """The page's drawing with any key that the answer needs beneath it."""
        return drawing
