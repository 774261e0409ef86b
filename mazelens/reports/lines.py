"""What is reported of tangled lines."""

from dataclasses import dataclass

from mazelens.solver.lines.tangle import Tip

from ..model.base import SolutionData
from ..model.lines import LinesData
from .base import Reporter, Survey
from .fields import Json, counted, points_as_json


@dataclass(frozen=True)
class LinesReporter(Reporter):
    maze: LinesData

    def summary(self) -> str:
        return f"Tangle of {counted(len(self.maze.tangle.strands), 'strand')}"

    def extent(self, solution: SolutionData) -> str:
        return ""

    def fields(self) -> Json:
        strands = [
            {
                "number": number,
                "labels": [self.maze.labels.get(tip) for tip in strand.tips],
                "route": points_as_json(strand.route),
            }
            for number, strand in self.maze.numbered_strands.items()
        ]
        return {"strands": strands}

    def headlines(self, solution: SolutionData) -> list[str]:
        return self.leads()

    def leads(self) -> list[str]:
        """Where each strand leads, by the tips' labels or else their pixels."""
        return [
            f"Strand {number}: {self._name(strand.tips[0])} leads to {self._name(strand.tips[1])}"
            for number, strand in self.maze.numbered_strands.items()
        ]

    def survey(self) -> Survey:
        """A strand offers no choice, so only its crossings count, as junctions."""
        tangle = self.maze.tangle
        loops = len(tangle.lines) - len(tangle.strands)
        return Survey(
            junctions=len(tangle.crossings), dead_ends=0, loops=loops, only_route=True, unreachable=()
        )

    def _name(self, tip: Tip) -> str:
        return self.maze.labels.get(tip) or "{:.0f},{:.0f}".format(*self.maze.place(tip))
