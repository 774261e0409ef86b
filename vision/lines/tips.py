"""Where strands end, and whether two readings of a strand end alike."""

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points, distances_along
from mazelens.solver.lines.curves import dot, unit

from .network import Layers, at_half_size

TAIL = 70  # pixels by which two readings of a strand may disagree about where it stops
SAME_LINE = 9  # pixels
FAINT_TIP = 0.2
SHARED_STEM = 55  # pixels for which two strands may run together to one tip


def to_the_tips(line: Points, layers: Layers) -> Points:
    """The line drawn out to the tips that the network saw, as pieces stop short of them."""
    for _ in range(2):
        line = line[::-1]
        ahead = line[-1] + unit(line[-1] - line[-6]) * np.arange(0.0, 32, 2)[:, None]
        chances = at_half_size(layers.tips, ahead)
        reach = int(np.argmax(chances - np.linspace(0, 0.2, len(ahead))))
        if chances[reach] >= FAINT_TIP:
            line = np.concatenate([line, ahead[1 : reach + 1]])
    return line


def with_shared_tips(
    lines: list[Points], chances: NDArray[np.float64], width: float
) -> tuple[list[Points], NDArray[np.float64]]:
    """Lead a line that merges into another just before its tip on to that tip.

    `chances` are that each end is one.
    """
    lines, chances = list(lines), chances.copy()
    tails = [tails_of(line, SHARED_STEM) for line in lines]
    for index, end in np.ndindex(chances.shape):
        tip, way = tails[index][end, 0], unit(tails[index][end, 0] - tails[index][end, 3])
        for other, far in np.ndindex(chances.shape):
            stem = tails[other][far]
            apart = np.hypot(*(stem - tip).T)
            joint = int(np.argmin(apart))
            if (
                other == index
                or apart[joint] > SAME_LINE + width / 2
                or dot(way, unit(stem[0] - stem[5])) < -0.3
            ):
                continue
            if joint > 1 and dot(way, unit(stem[0] - tip)) > 0.7:
                rest = stem[:joint]
                lines[index] = np.concatenate([lines[index], rest[::-1]] if end else [rest, lines[index]])
            chances[index, end] = max(chances[index, end], chances[other, far])
            break
    return lines, chances


def side_by_side(lines: list[Points], width: float) -> list[tuple[int, int]]:
    """The ends, as (line, 0 or 1), that lie beside another.

    They are shared tips, or the halves of a sharp turn.
    """
    ends = np.array([line[[0, -1]] for line in lines]).reshape(-1, 2)
    paired = np.unique(KDTree(ends).query_pairs(SAME_LINE + 1.5 * width, output_type="ndarray"))
    return [divmod(int(end), 2) for end in paired]


def forks(strands: list[Points], strays: list[Points], width: float) -> list[Points]:
    """The ends of strands and of stray lines that touch a strand away from its tips."""
    ends = np.array([line[[0, -1]] for line in (*strands, *strays)]).reshape(-1, 2)
    return list(ends[_middles(strands).query(ends)[0] < 4 + 0.8 * width])


def facing_a_strand(strands: list[Points], width: float) -> list[tuple[int, int]]:
    """The ends, as (line, 0 or 1), that stop just short of a strand, as if to pass beneath it."""
    tails = np.array([way[[0, 5]] for line in strands for way in (line, line[::-1])])
    gap = 4 + 1.5 * width
    ahead = tails[:, 0] + gap * unit(tails[:, 0] - tails[:, 1])
    return [divmod(int(end), 2) for end in np.flatnonzero(_middles(strands).query(ahead)[0] < gap)]


def _middles(strands: list[Points]) -> KDTree:
    middles = [
        line[((along := distances_along(line)) > SHARED_STEM) & (along < along[-1] - SHARED_STEM)]
        for line in strands
    ]
    return KDTree(np.concatenate(middles))


def tails_of(line: Points, length: float = TAIL) -> Points:
    """Points from each end of a line inwards."""
    along = distances_along(line)
    inward = np.linspace(0, min(length, along[-1] / 2), 20)
    return np.stack([np.interp([inward, along[-1] - inward], along, axis) for axis in line.T], axis=2)


def same_strands(tails: list[Points], others: list[Points]) -> NDArray[np.bool_]:
    """For each of some strands and each of some others, whether the two leave by the same tails."""
    one, other = np.reshape(tails, (-1, 1, 2, 1, 20, 2)), np.reshape(others, (1, -1, 1, 2, 20, 2))
    # Tails are the same if the one that stops sooner lies on the other, a little way in from its tip.
    apart = [np.linalg.norm(a[..., 5:6, :] - b, axis=5).min(axis=4) for a, b in ((one, other), (other, one))]
    same = np.minimum(*apart) < SAME_LINE * 0.7
    return np.asarray((same[..., 0, 0] & same[..., 1, 1]) | (same[..., 0, 1] & same[..., 1, 0]))
