"""Which of the lines that were followed belong to the puzzle, and which to its drawings."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points, length_of
from mazelens.solver.lines.tangle import Pass, find_crossings, is_loop

SHORTEST_STRAND, SHORTEST_LOOSE_STRAND = 45, 130  # pixels, between clear tips and otherwise
MINOR = 0.3  # of the largest knot of lines, by length: a smaller one may be a drawing
STUB, UNCROSSED = 0.15, 0.35  # of the usual strand's length: the least for one that crosses another, or none
OVERHANG = 6  # points beyond a meeting, without which a line only touches the other
SHARED_TIP = 14  # pixels


def of_the_tangle(lines: list[Points], tipped: list[bool], width: float) -> list[int]:
    """The indices of the strands and loops. `tipped` says which lines have two clear tips."""
    lengths = np.array([length_of(line) for line in lines])
    long = np.flatnonzero(lengths > np.where(tipped, SHORTEST_STRAND, SHORTEST_LOOSE_STRAND))
    if not len(long):
        return []
    knot = _knots([lines[k] for k in long], width)
    sizes = np.bincount(knot, lengths[long]) * (np.bincount(knot) > 1)
    knotted = long[sizes[knot] > MINOR * sizes.max()].tolist()
    if not knotted:
        return []
    usual = np.median(lengths[knotted])
    tips = KDTree(np.concatenate([lines[k][[0, -1]] for k in long if k in knotted or tipped[k]]))

    def is_a_link(k: int) -> bool:
        """Whether it is a link in a chain of strands, which may be short and cross nothing."""
        ends = lines[k][[0, -1]]
        shared = tips.query_ball_point(ends, SHARED_TIP + 2 * width, return_length=True) > 1
        return bool(shared.sum() + tipped[k] > 1 and np.hypot(*(ends[0] - ends[1])) > SHORTEST_STRAND)

    def belongs(k: int) -> bool:
        if k in knotted:
            return bool(lengths[k] > STUB * usual) or is_a_link(k)
        return bool(tipped[k] and (lengths[k] > UNCROSSED * usual or is_a_link(k)))

    return list(filter(belongs, long.tolist()))


def _knots(lines: list[Points], width: float) -> NDArray[np.intp]:
    """A number for each line, the same for those that hang together by crossing."""

    def goes_on(way: Pass) -> bool:
        return is_loop(lines[way.line]) or OVERHANG <= way.point < len(lines[way.line]) - OVERHANG

    crossings = [
        each for each in find_crossings(lines, 2 + width / 2) if goes_on(each.first) and goes_on(each.second)
    ]
    pairs = np.array([(each.first.line, each.second.line) for each in crossings], int).reshape(-1, 2)
    graph = csr_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), shape=(len(lines),) * 2)
    return np.asarray(connected_components(graph)[1], np.intp)
