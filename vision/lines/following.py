"""Follow every strand in one view of a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from mazelens.solver.geometry import Points, length_of
from mazelens.solver.lines.tangle import find_crossings

from ..readings import Pixels
from .joining import Joiner, Risk, Run
from .links import find_candidates
from .network import Layers
from .selection import SHORTEST_STRAND
from .tips import facing_a_strand, forks, side_by_side, to_the_tips, with_shared_tips

SHARING = 0.35  # of the ends: if more lie side by side, the puzzle's strands share tips


@dataclass(frozen=True, eq=False)
class Following:
    strands: list[Points]
    loops: list[Points]
    width: float
    risks: list[Risk]
    explained: float
    """The share of the line seen among the strands that lies on them."""

    crossings: int
    """How often one strand meets another."""
    forks: list[Points]
    """Where a strand or a stray line ends against a strand. In a tangle that is read rightly, none does."""


def follow(layers: Layers, pixels: Pixels) -> Following | None:
    if not (found := find_candidates(layers, pixels)):
        return None
    joiner, pieces = Joiner(found), found.pieces
    runs, lines, kept = joiner.best()
    strands = [k for k in kept if not runs[k].is_closed]
    if strands and _discouraged(joiner, [runs[k] for k in strands], [lines[k] for k in strands]):
        runs, lines, kept = joiner.best()
        strands = [k for k in kept if not runs[k].is_closed]
    if not strands:
        return None
    answer = [runs[k] for k in strands]
    routes = [to_the_tips(lines[k], layers) for k in strands]
    routes, tips = with_shared_tips(
        routes, joiner.prices.tip_chances[[run.ends for run in answer]], found.width
    )
    risks = [
        Risk(1 - tips[k, end], route[-end], False, frozenset({k}))
        for k, route in enumerate(routes)
        for end in (0, 1)
    ]
    crossings = find_crossings([lines[k] for k in strands], 2 + found.width / 2)
    strays = [line for k, line in enumerate(lines) if k not in kept and length_of(line) > SHORTEST_STRAND]
    return Following(
        routes,
        [lines[k] for k in kept if runs[k].is_closed],
        found.width,
        sorted([*risks, *joiner.risks(answer)], key=lambda risk: -risk.chance),
        sum(len(pieces[end // 2]) for k in kept for end in runs[k].entries) / _length_among(routes, pieces),
        sum(each.first.line != each.second.line for each in crossings),
        forks(routes, strays, found.width),
    )


def _discouraged(joiner: Joiner, runs: list[Run], strands: list[Points]) -> bool:
    """Raise the price of choices that go against the rest of the puzzle, and say whether any did."""
    beside, stops = side_by_side(strands, joiner.found.width), facing_a_strand(strands, joiner.found.width)
    # Where a puzzle's strands share their tips, a sharp V is two of them. Elsewhere it is a turn.
    if len(beside) > SHARING * 2 * len(strands):
        joiner.discourage_sharp_turns()
        return True
    if stops := sorted({*stops, *beside}):
        joiner.discourage_stops([runs[k].ends[end] for k, end in stops])
    return bool(stops)


def _length_among(strands: list[Points], pieces: list[Points]) -> int:
    """How much line the pieces hold whose middles lie within the strands' convex hull."""
    hull = cv2.convexHull(np.concatenate(strands).astype(np.float32))
    depths = [cv2.pointPolygonTest(hull, piece[len(piece) // 2].tolist(), True) for piece in pieces]
    return max(1, sum(len(piece) for piece, depth in zip(pieces, depths, strict=True) if depth > -3))
