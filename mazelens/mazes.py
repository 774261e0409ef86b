"""The public mazes and solutions: the model's data, with methods that call the layers above it.

This is what lets a user write `maze.walk()` although the model knows nothing of play.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from mazelens.solver.doubts import Doubt, DoubtKind

from .formats.text import to_text
from .model.base import NO_ROUTE, MazeData, SolutionData
from .model.escape import DEFAULT_PRIORITY, EscapeData
from .model.lines import LinesData
from .model.places import NamedRoute, Where
from .model.plan import PlanData
from .model.symbols import SymbolData
from .model.walls import LatticeData, WallData
from .play.walk import Walk
from .reports.fields import Json
from .reports.results import headlines, maze_as_json, reporter_for, solution_as_json, solution_lines

if TYPE_CHECKING:
    from .play.explorer import Step
    from .reports.checks import Report


class Maze(MazeData):
    """A maze of any kind. It never changes: each correction gives a new one."""

    def solve(self, via: Sequence[Where] = ()) -> "Solution":
        """A shortest route. In a wall maze it can go by way of other places, in the best order."""
        return Solution(**self._solution_fields(via))

    def _solution_fields(self, via: Sequence[Where]) -> dict[str, Any]:
        return _fields((self.with_via(via) if via else self).shortest())

    def walk(self) -> Walk:
        """A game on this maze, standing at the start."""
        from .play.boards import board_for

        return Walk(board_for(self))

    def check(self, route: NamedRoute | None = None) -> "Report":
        """An author's report, with a verdict on a route such as "A1,B2,C2" if one is given."""
        from .reports.checks import check

        return check(self.without_via().solve(), route)

    def describe(self) -> str:
        """A few words on what the maze is."""
        return reporter_for(self).summary()

    def to_text(self) -> str:
        """The text form, which `read` takes back."""
        return to_text(self)

    def to_dict(self) -> Json:
        """The maze as `read --json` gives it."""
        return maze_as_json(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {self.describe()}>"


class Walls(WallData, Maze):
    """A wall maze of any shape."""

    def solve(self, via: Sequence[Where] = ()) -> "WallSolution":
        return WallSolution(**self._solution_fields(via))

    def explore(self, priority: str = DEFAULT_PRIORITY) -> "Exploration":
        """The escape on foot of someone who cannot see the plan."""
        from .play.explorer import explore

        escape = explore(self.without_via(), priority)
        return Exploration(**_fields(replace(escape, shortest=WallSolution(**_fields(escape.shortest)))))

    def steps(self, priority: str = DEFAULT_PRIORITY) -> Iterator["Step"]:
        """That escape, one step or wall at a time."""
        from .play.explorer import steps

        return steps(self, priority)


class LatticeMaze(LatticeData, Walls):
    """Cells and their walls."""


class PlanMaze(PlanData, Walls):
    """A wall maze read from a picture."""

    @cached_property
    def as_cells(self) -> LatticeMaze | None:
        cells = super().as_cells
        return None if cells is None else LatticeMaze(**_fields(cells))


class SymbolGrid(SymbolData, Maze):
    """Letters, pictures, numbers or arrows."""

    def solve(self, via: Sequence[Where] = ()) -> "SymbolSolution":
        return SymbolSolution(**self._solution_fields(via))


class LineMaze(LinesData, Maze):
    """Tangled lines, to be followed from tip to tip."""


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Solution(SolutionData):
    """A maze's answer. With any doubt it is a best guess."""

    maze: Maze

    def describe(self) -> list[str]:
        """The whole answer in words, as lines."""
        return solution_lines(self)

    def to_dict(self) -> Json:
        """The solution as `solve --json` gives it."""
        return solution_as_json(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {headlines(self)[0]}>"


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class WallSolution(Solution):
    maze: Walls


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Exploration(EscapeData, WallSolution):
    maze: Walls
    shortest: WallSolution

    def steps(self) -> Iterator["Step"]:
        return self.maze.steps(self.priority)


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


_PUBLIC: dict[type[MazeData], type[Maze]] = {
    PlanData: PlanMaze,
    LatticeData: LatticeMaze,
    SymbolData: SymbolGrid,
    LinesData: LineMaze,
}


def as_maze(data: MazeData) -> Maze:
    """The public maze for one that a lower layer made."""
    return data if isinstance(data, Maze) else _PUBLIC[type(data)](**_fields(data))


def attempt(maze: Maze) -> Solution:
    """`solve`, for those who can ask the user: a missing start is a doubt, and no error."""
    if maze.start is None:
        return Solution(maze=maze, route=NO_ROUTE, cells=None, doubts=(Doubt(DoubtKind.NO_START),))
    return maze.solve()


def _fields(data: MazeData | SolutionData) -> dict[str, Any]:
    return {field.name: getattr(data, field.name) for field in fields(data)}
