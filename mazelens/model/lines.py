"""Tangled lines, and which tip leads to which."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, Self

import numpy as np

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point, Points
from mazelens.solver.lines.tangle import Strand, Tangle, Tip
from mazelens.solver.places import Cell
from mazelens.vision.readings import LinesReading

from .base import NO_ROUTE, MazeData, MazeKind, SolutionData
from .places import Where, parse_place

TIP_REACH = 0.25  # of the span: a tip's drawing lies within this
CROSSING_REACH = 0.06


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class LinesData(MazeData):
    kind: ClassVar[MazeKind] = "lines"
    tangle: Tangle
    labels: Mapping[Tip, str] = field(default_factory=dict)
    """The letters or numbers printed at the tips."""
    flagged: tuple[Doubt, ...] = ()
    first: Tip | None = None
    """The tip that the user has chosen as the start. With none, and no `last`, every strand is wanted."""
    last: Tip | None = None

    @classmethod
    def from_reading(cls, reading: LinesReading) -> Self:
        return cls(
            tangle=reading.tangle, labels=reading.labels, flagged=reading.doubts, estimate=reading.confidence
        )

    @property
    def doubts(self) -> tuple[Doubt, ...]:
        return self.flagged

    @property
    def numbered_strands(self) -> dict[int, Strand]:
        """The strands wanted, by their numbers from 1 among all. A chosen one runs from the start."""
        strands = dict(enumerate(self.tangle.strands, 1))
        if (tip := self.first or self.last) is None:
            return strands
        number, strand = next((number, strand) for number, strand in strands.items() if tip in strand.tips)
        return {number: strand if strand.tips[0 if self.first else 1] == tip else strand.reversed()}

    @property
    def start(self) -> Point:
        return self.place(self._leading.tips[0])

    @property
    def goal(self) -> Point:
        return self.place(self.last or self._leading.tips[1])

    @property
    def bounds(self) -> tuple[Point, Point]:
        points = np.concatenate(self.tangle.lines)
        margin = self.tangle.width + 0.02 * np.ptp(points, axis=0).max()
        return Point(*(points.min(axis=0) - margin).tolist()), Point(*(points.max(axis=0) + margin).tolist())

    def place(self, tip: Tip) -> Point:
        return Point(*self.tangle.place_of_tip(tip).tolist())

    def holds(self, where: Where) -> bool:
        place, (low, high) = parse_place(where), self.bounds
        margin = TIP_REACH * self.span
        return isinstance(place, Point) and all(
            a - margin <= p <= b + margin for a, p, b in zip(low, place, high, strict=True)
        )

    def with_ends(self, start: Where | None = None, goal: Where | None = None) -> Self:
        """The tangle with one strand picked out by its nearest tip.

        Given both ends, there is a route if one strand joins them.
        """
        if start is None and goal is None:
            return self
        return replace(
            self,
            first=None if start is None else self._tip_near(start),
            last=None if goal is None else self._tip_near(goal),
        )

    def with_crossing_changed(self, where: Where) -> Self:
        """The tangle with its nearest crossing paired in the next of three ways, and no doubt there."""
        index = self.crossing_near(where)
        if index is None:
            raise BadInput("No strands meet there: choose a place where two cross or touch.")
        settled = [
            d
            for d in self.flagged
            if d.kind is DoubtKind.CROSSING_UNCLEAR and d.at and self.crossing_near(d.at) == index
        ]
        flagged = tuple(doubt for doubt in self.flagged if doubt not in settled)
        return replace(self, tangle=self.tangle.with_next_pairing(index), flagged=flagged, estimate=None)

    def crossing_near(self, where: Where) -> int | None:
        return _nearest(self.tangle.crossing_places, where, CROSSING_REACH * self.span)

    def without_doubt(self, doubt: Doubt) -> Self:
        flagged = tuple(each for each in self.flagged if each != doubt)
        return replace(self, flagged=flagged, estimate=self.estimate if flagged else None)

    def shortest(self) -> SolutionData:
        """The chosen strand, or else the first. Every doubt stays, as any may join it to another."""
        reaches = self.last in (None, self._leading.tips[1])
        return SolutionData(
            maze=self, route=self._leading.route if reaches else NO_ROUTE, cells=None, doubts=self.flagged
        )

    @property
    def _leading(self) -> Strand:
        return next(iter(self.numbered_strands.values()))

    def _tip_near(self, where: Where) -> Tip:
        tips = self.tangle.tips
        index = _nearest(np.array([self.place(tip) for tip in tips]), where, TIP_REACH * self.span)
        if index is None:
            x, y = self.place(tips[0])
            raise BadInput(f"No strand ends near there: give a pixel at a tip, such as {x:.0f},{y:.0f}.")
        return tips[index]


def _nearest(places: Points, where: Where, reach: float) -> int | None:
    if isinstance(point := parse_place(where), Cell):
        raise BadInput(
            f"Tangled lines have no cells, so {point.name} is no place: give a pixel as in 120,45."
        )
    distances = np.hypot(*(places - point).T)
    return int(distances.argmin()) if (distances <= reach).any() else None
