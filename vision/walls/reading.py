"""A wall maze as read from a picture."""

from dataclasses import dataclass, field, replace

from mazelens.solver.doubts import EVEN_CHANCE, Doubt
from mazelens.solver.walls.plan import WallMaze

from ..readings import PlanPlacement
from .evidence import Evidence


@dataclass(frozen=True, eq=False)
class WallReading:
    """With any doubt, it is a best guess."""

    maze: WallMaze
    placement: PlanPlacement
    doubts: tuple[Doubt, ...] = ()
    confidence: float | None = None
    """The chance that its route is right, if the reader had to judge."""
    evidence: Evidence | None = None
    """None for a maze of pixels, where nothing had to be judged."""
    end_chances: tuple[float, float] = (1, 1)
    """That the start and the goal are true ends. One that the user placed has 1."""
    risks: dict[str, float] = field(default_factory=dict)

    def with_doubts(self, doubts: tuple[Doubt, ...]) -> "WallReading":
        """With more doubts, of kinds that its confidence does not weigh."""
        if not doubts:
            return self
        confidence = EVEN_CHANCE * (1 if self.confidence is None else self.confidence)
        return replace(self, doubts=doubts + self.doubts, confidence=confidence)
