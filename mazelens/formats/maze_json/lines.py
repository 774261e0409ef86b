"""Saved tangled lines."""

from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field

from mazelens.solver.lines.tangle import Crossing, Pass, Tangle, Tip

from ...model.lines import LinesData
from .fields import FURTHEST, Saved, SavedDoubt, SavedMaze, damaged

MOST_LINES, MOST_POINTS, MOST_CROSSINGS = 1000, 100_000, 50_000

_Index = Annotated[int, Field(ge=0)]
_Tip = tuple[_Index, Literal[0, 1]]


class _Line(Saved):
    labels: tuple[str, str] = ("", "")
    points: Annotated[list[float], Field(min_length=4, max_length=2 * MOST_POINTS)]
    """x and y in turn, so that a line takes one row of the file."""


class SavedLines(SavedMaze):
    doubts: tuple[SavedDoubt, ...] = ()
    start: _Tip | None = None
    goal: _Tip | None = None
    width: Annotated[float, Field(ge=0.1, le=FURTHEST)]
    lines: Annotated[list[_Line], Field(min_length=1, max_length=MOST_LINES)]
    crossings: Annotated[
        tuple[tuple[_Index, _Index, _Index, _Index, Literal[0, 1, 2]], ...], Field(max_length=MOST_CROSSINGS)
    ] = ()

    @classmethod
    def of(cls, maze: LinesData) -> Self:
        tangle = maze.tangle
        lines = [
            {
                "labels": [maze.labels.get(Tip(index, end), "") for end in (0, 1)],
                "points": line.round(1).ravel().tolist(),
            }
            for index, line in enumerate(tangle.lines)
        ]
        return cls.model_validate(
            {
                "kind": maze.kind,
                "title": maze.title,
                "confidence": maze.estimate,
                "doubts": tuple(map(SavedDoubt.of, maze.doubts)),
                "start": maze.first,
                "goal": maze.last,
                "width": round(tangle.width, 2),
                "lines": lines,
                "crossings": [(*first, *second, pairing) for first, second, pairing in tangle.crossings],
            }
        )

    def restored(self) -> LinesData:
        if any(len(line.points) % 2 or max(map(abs, line.points)) > FURTHEST for line in self.lines):
            raise damaged('"points" is missing or wrong')
        lines = tuple(np.reshape(line.points, (-1, 2)) for line in self.lines)
        crossings = tuple(Crossing(Pass(*row[:2]), Pass(*row[2:4]), row[4]) for row in self.crossings)
        if any(
            line >= len(lines) or point >= len(lines[line]) for each in crossings for line, point in each[:2]
        ):
            raise damaged('"crossings" lie off the lines')
        tangle = Tangle(lines, crossings, self.width)
        first, last = (end and Tip(*end) for end in (self.start, self.goal))
        if not tangle.tips or not {first, last} <= {None, *tangle.tips}:
            raise damaged("the lines lack the tips that it names")
        return LinesData(
            title=self.title,
            estimate=self.confidence,
            flagged=tuple(doubt.restored() for doubt in self.doubts),
            tangle=tangle,
            labels={tip: text for tip in tangle.tips if (text := self.lines[tip.line].labels[tip.end])},
            first=first,
            last=last,
        )
