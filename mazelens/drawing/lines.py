"""Drawing tangled lines and their answer."""

from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.geometry import Point, Points, stretch
from mazelens.solver.lines.curves import unit
from mazelens.solver.lines.tangle import Strand

from ..model.base import SolutionData
from ..model.lines import LinesData
from .base import Painter
from .shapes import INK, PAPER, START, Colour, Disc, Drawing, Line, Ring, Shape, Text

# Okabe and Ito's colours for colour-blind readers, the most distinct first. Further strands are dashed too.
PALETTE: tuple[Colour, ...] = (
    (0, 114, 178),
    (213, 94, 0),
    (0, 158, 115),
    (204, 121, 167),
    (230, 159, 0),
    (86, 180, 233),
    (0, 0, 0),
    (240, 228, 66),
)
_LIGHT = 150  # a badge brighter than this has dark print
_WIDTHS, _BADGE = (0.007, 0.016), 0.021  # of the span
_CLEAN_SPAN, _CLEAN_MARGIN, _CLEAN_WIDTH, _LABEL = 800, 60, 3.0, 26  # pixels


@dataclass(frozen=True)
class LinesPainter(Painter):
    maze: LinesData

    def redrawn(self, top: float) -> tuple[LinesData, Drawing]:
        maze, (low, high) = self.maze, np.array(self.maze.bounds)
        zoom = _CLEAN_SPAN / maze.span

        def placed(points: Points | Point) -> Points:
            return np.asarray((points - low) * zoom + (_CLEAN_MARGIN, _CLEAN_MARGIN + top))

        tangle = replace(maze.tangle, lines=tuple(map(placed, maze.tangle.lines)), width=_CLEAN_WIDTH)
        flagged = tuple(doubt.moved(lambda at: Point(*placed(at).tolist()), zoom) for doubt in maze.flagged)
        moved = replace(maze, tangle=tangle, flagged=flagged)
        shapes: list[Shape] = [Line(line, INK, _CLEAN_WIDTH) for line in tangle.lines]
        for tip in tangle.tips:
            shapes.append(Disc(moved.place(tip), 2 * _CLEAN_WIDTH, INK))
            if tip in maze.labels:
                inward = tangle.lines[tip.line][:: -1 if tip.end else 1][:8]
                x, y = inward[0] + unit(inward[0] - inward[-1]) * _LABEL
                shapes.append(Text((x, y), maze.labels[tip], _LABEL, INK, PAPER))
        width, height = np.ceil(placed(high) + _CLEAN_MARGIN).astype(int).tolist()
        return moved, Drawing(width, height, shapes)

    def end_shapes(self) -> list[Shape]:
        radius = _BADGE * self.maze.span
        return [Ring(self.maze.start, radius, START, radius / 4)] if self.maze.first else []

    def solution_shapes(self, solution: SolutionData) -> list[Shape]:
        strands = self.maze.numbered_strands.items()
        lines = [shape for number, strand in strands for shape in self._line(number, strand)]
        return lines + [shape for number, strand in strands for shape in self._badges(number, strand)]

    def strand_shapes(self, number: int, strand: Strand) -> list[Shape]:
        return self._line(number, strand) + self._badges(number, strand)

    def _line(self, number: int, strand: Strand) -> list[Shape]:
        width = max(2.0, float(np.clip(self.maze.tangle.width, *np.multiply(_WIDTHS, self.maze.span))))
        dash = 3 * width * ((number - 1) // len(PALETTE))
        return [Line(strand.route, PAPER, 1.5 * width), Line(strand.route, _colour(number), width, dash)]

    def _name(self, number: int) -> str:
        """A strand's label, if each has its own: a second numbering would mislead."""
        names = [self.maze.labels.get(strand.tips[0], "") for strand in self.maze.tangle.strands]
        return names[number - 1] if all(names) and len(set(names)) == len(names) else str(number)

    def _badges(self, number: int, strand: Strand) -> list[Shape]:
        """The name a little way in from each tip, which leaves the page's own label in view."""
        radius, colour = max(7.0, _BADGE * self.maze.span), _colour(number)
        ink = INK if np.dot(colour, (0.3, 0.59, 0.11)) > _LIGHT else PAPER
        shapes: list[Shape] = []
        for route, tip in zip((strand.route, strand.route[::-1]), strand.tips, strict=True):
            # Of strands that share a tip, each badge stands further in than the one before.
            earlier = [other for other in self.maze.tangle.tips if other < tip]
            sharing = sum(np.hypot(*(route[0] - self.maze.place(other))) < 1.5 * radius for other in earlier)
            x, y = stretch(route, 0, radius * (1 + 2.2 * sharing))[-1]
            shapes += [
                Disc((x, y), 1.15 * radius, PAPER),
                Disc((x, y), radius, colour),
                Text((x, y), self._name(number), 1.35 * radius, ink),
            ]
        return shapes


def _colour(number: int) -> Colour:
    return PALETTE[(number - 1) % len(PALETTE)]
