"""Tangled lines as the page shows them."""

from mazelens import LineMaze

from ..drawing.lines import LinesPainter
from ..drawing.svg import element
from ..reports.fields import Json, points_as_json
from ..reports.lines import LinesReporter


def lines_view(maze: LineMaze) -> Json:
    """Each strand is drawn apart, so that the page can show one at a tap."""
    painter = LinesPainter(maze)
    strands = [
        {
            "tips": points_as_json(strand.route[[0, -1]]),
            "words": words,
            "answer": "".join(map(element, painter.strand_shapes(number, strand))),
        }
        for (number, strand), words in zip(
            maze.numbered_strands.items(), LinesReporter(maze).leads(), strict=True
        )
    ]
    return {"strands": strands, "crossings": points_as_json(maze.tangle.crossing_places)}
