"""Which of the lines that were followed belong to the puzzle."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import connected_components

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import length_of
from mazelens.solver.lines.tangle import find_crossings

SHORTEST_STRAND, SHORTEST_LOOSE_STRAND = 45, 130  # pixels, between clear tips and otherwise
MINOR = 0.15  # of the largest knot of lines, by length: a smaller one is a drawing


def of_the_tangle(lines: list[Points], tipped: list[bool], width: float) -> list[int]:
    """Which lines belong to the puzzle, and not to its drawings."""
    lengths = np.array([length_of(line) for line in lines])
    long = np.flatnonzero(lengths > np.where(tipped, SHORTEST_STRAND, SHORTEST_LOOSE_STRAND))
    if not len(long):
        return []
    crossings = find_crossings([lines[k] for k in long], 2 + width / 2)
    pairs = np.array([(each.first.line, each.second.line) for each in crossings], int).reshape(-1, 2)
    knot = connected_components(
        csr_array((np.ones(len(pairs)), (pairs[:, 0], pairs[:, 1])), shape=(len(long),) * 2)
    )[1]
    sizes = np.bincount(knot, lengths[long]) * (np.bincount(knot) > 1)
    knotted = long[sizes[knot] > MINOR * sizes.max()]
    if not len(knotted):
        return []
    points, usual = np.concatenate([lines[k] for k in knotted]), np.median(lengths[knotted])
    low, high = points.min(axis=0), points.max(axis=0)

    def runs_beside(k: int) -> bool:
        """Whether a line that crosses no other is a strand all the same."""
        middle, margin = lines[k].mean(axis=0), 0.4 * (high - low)
        return (
            tipped[k]
            and lengths[k] > 0.2 * usual
            and bool(((low - margin < middle) & (middle < high + margin)).all())
        )

    return [k for k in long.tolist() if k in knotted or runs_beside(k)]
