"""What each kind of maze has to say for itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass

from mazelens.solver.doubts import Doubt
from mazelens.solver.geometry import Point
from mazelens.solver.places import Cell

from ..model.base import SolutionData
from .fields import Json, counted


@dataclass(frozen=True)
class Pocket:
    """A part that cannot be reached."""

    at: Point
    cells: tuple[Cell, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Survey:
    """The counts that an author wants of a maze. They cover the part that the start can reach."""

    junctions: int
    dead_ends: int
    loops: int
    rooms: int = 0
    only_route: bool
    """Whether there is exactly one shortest route."""
    shortest_routes: int | None = None
    """How many there are, if the maze has cells."""
    unreachable: tuple[Pocket, ...]
    visits: Mapping[Cell, int] | None = None
    """For a symbol maze, how often the shortest route lands on each cell that it revisits."""


class Reporter(ABC):
    """The words and fields that one maze adds to those which every maze has."""

    @abstractmethod
    def summary(self) -> str:
        """A few words on what the maze is."""

    @abstractmethod
    def survey(self) -> Survey: ...

    def extent(self, solution: SolutionData) -> str:
        """The answer's size in words, if it has one."""
        return extent(solution)

    def fields(self) -> Json:
        """For every command's JSON."""
        return {}

    def unsolved_fields(self) -> Json:
        """For `read --json` alone."""
        return {}

    def solution_fields(self, solution: SolutionData) -> Json:
        return {}

    def authors_doubts(self) -> tuple[Doubt, ...]:
        """What `check` doubts although `solve` does not."""
        return ()

    def headlines(self, solution: SolutionData) -> list[str]:
        """Lines that `check` prints too."""
        return []

    def details(self, solution: SolutionData) -> list[str]:
        return []


def extent(solution: SolutionData) -> str:
    """A route's length in words: moves where there are cells, else pixels."""
    return (
        f"{solution.length or 0:,.0f} pixels" if solution.moves is None else counted(solution.moves, "move")
    )
