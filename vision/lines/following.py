"""Follow every strand in one view of a picture."""

from dataclasses import dataclass

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import length_of
from mazelens.solver.lines.tangle import find_crossings

from ..readings import Pixels
from .joining import Joiner, Risk
from .links import find_candidates
from .network import Layers
from .pieces import find_pieces
from .selection import SHORTEST_STRAND
from .tips import forks, side_by_side, to_the_tips, with_shared_tips

MOST_PIECES = 600
SHARING = 0.35  # of the ends: if more lie side by side, the puzzle's strands share tips


@dataclass(frozen=True, eq=False)
class Following:
    strands: list[Points]
    loops: list[Points]
    width: float
    risks: list[Risk]
    explained: float
    """The share of all the line seen that lies on the strands."""

    crossings: int
    """How often one strand meets another."""
    forks: list[Points]
    """Where a strand or a stray line ends against a strand. In a tangle that is read rightly, none does."""


def follow(layers: Layers, pixels: Pixels) -> Following | None:
    pieces = find_pieces(layers, pixels)
    if not 1 < len(pieces) < MOST_PIECES:
        return None
    joiner = Joiner(find_candidates(pieces, layers, pixels))
    found = joiner.found
    runs, lines, kept = joiner.best()
    strands = [k for k in kept if not runs[k].is_closed]
    # Where a puzzle's strands share their tips, a sharp V is two of them. Elsewhere it is a turn.
    if beside := side_by_side([lines[k] for k in strands], found.width):
        if len(beside) > SHARING * 2 * len(strands):
            joiner.discourage_sharp_turns()
        else:
            joiner.discourage_stops([runs[strands[k]].ends[end] for k, end in beside])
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
        sum(len(pieces[end // 2]) for k in kept for end in runs[k].entries) / sum(map(len, pieces)),
        sum(each.first.line != each.second.line for each in crossings),
        forks(routes, strays, found.width),
    )
