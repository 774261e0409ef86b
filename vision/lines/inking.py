"""Follow the pen's ink on from where the network lost sight of a strand."""

import numpy as np
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import with_orientation

from .network import Layers, at_half_size
from .pen import Pen

STRIDE, SIGHT = 2, 6  # pixels gone at a step, and looked ahead
TURNS = np.exp(1j * np.radians([0, -7, 7]))
LIKE, CONTRAST = (
    0.85,
    0.6,
)  # the least likeness to the pen, and the most that the contrast's logarithm changes
LONGEST_GAP, FEWEST_STEPS, MOST_STEPS = 6, 8, 200  # steps
SEEN, LIKELY_TIP = 2.2, 0.3


def ink_beyond(at: Points, way: Points, ridge: Points, layers: Layers, pen: Pen) -> tuple[Points, Points]:
    """Points and ways along the ink that goes on from these ends, up to a tip or to more of the ridge.

    `ridge` is its points, with their orientations.
    """
    seen, contrast = KDTree(ridge), pen.likeness(at - SIGHT * way, way, 1)[1]
    trail = np.zeros((MOST_STEPS, 2, len(at), 2))
    going, inked, last = np.arange(len(at)), np.zeros(len(at), int), np.zeros(len(at), int)
    for step in range(MOST_STEPS):
        turned = (way @ (1, 1j))[:, None] * TURNS
        ways = np.stack([turned.real, turned.imag], axis=2)
        likeness, contrasts = pen.likeness(at[:, None] + SIGHT * ways, ways)
        likeness *= (likeness > LIKE) & (np.abs(contrasts - contrast[going, None]) < CONTRAST)
        best = ways[np.arange(len(going)), likeness.argmax(axis=1)]
        at, way = at + STRIDE * best, (2 * way + best) / np.hypot(*(2 * way + best).T)[:, None]
        trail[step, :, going] = np.stack([at, way], axis=1)
        on_ink = going[likeness.any(axis=1)]
        inked[on_ink] += 1
        last[on_ink] = step + 1
        free = (seen.query(with_orientation(at, way))[0] > SEEN) | (step == 0)
        free &= (step - last[going] < LONGEST_GAP) & (at_half_size(layers.tips, at) < LIKELY_TIP)
        going, at, way = going[free], at[free], way[free]
        if not len(going):
            break
    points = np.zeros((0, 2, 2))
    for end in np.flatnonzero((inked >= FEWEST_STEPS) & (2 * inked > last)):
        steps = trail[: last[end], :, end]
        # A lost stretch is entered from both of its ends.
        again = KDTree(with_orientation(*points.swapaxes(0, 1))).query(
            with_orientation(*steps.swapaxes(0, 1))
        )
        points = np.concatenate([points, steps[again[0] > SEEN]])
    return points[:, 0], points[:, 1]
