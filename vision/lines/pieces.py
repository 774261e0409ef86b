"""From the network's layers to pieces: stretches of middle line about which there is no doubt.

A piece runs straight through a clear crossing, and is cut wherever another comes in at a shallow angle.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d, maximum_filter1d, median_filter
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points, resampled
from mazelens.solver.lines.curves import cross, dot, unit, with_orientation

from ..readings import Pixels
from .inking import ink_beyond
from .network import ORIENTATIONS, Layer, Layers, at_half_size, pixels_of
from .pen import Pen

Indices = NDArray[np.intp]

# The more a point looks like the picture's pen, the less the network need make of it.
LIKENESSES, LEAST_LOGITS = (-0.5, -0.2, 0.75, 0.93), (1, -0.8, -0.8, -3)
SHORTEST = 6  # points of a piece
NEIGHBOURS = 2.9  # pixels between successive points
SHALLOW = np.cos(np.radians(33))
HAIRPIN = 90  # points; a chain that doubles back within so many does not contest itself
STEADY = 9  # points on either side over which a colour is judged
OTHER_COLOUR, LIKELY_TIP = 60, 0.3
MOST_POINTS, MOST_PIECES = 60_000, 600  # several times the densest tangle


class Ridge(NamedTuple):
    """Points on middle lines, in no order."""

    points: Points
    ways: Points
    """Unit vectors along the line, of either sign."""

    def where(self, kept: NDArray[np.bool_]) -> "Ridge":
        return Ridge(self.points[kept], self.ways[kept])


def find_pieces(layers: Layers, pixels: Pixels) -> tuple[list[Points], Pen] | None:
    """The pieces, each with points about a pixel apart, and the pen that they are drawn with."""
    ridge, logits = _ridge(layers.lines[: pixels.shape[0], : pixels.shape[1]])
    plain = ridge.where(logits > 0)
    if not SHORTEST < len(plain.points) < MOST_POINTS:
        return None
    pen = Pen(pixels, *plain, float(np.median(at_half_size(layers.width, plain.points))))
    ridge = ridge.where(logits > np.interp(pen.likeness(*ridge, 1)[0], LIKENESSES, LEAST_LOGITS))
    chains = _chains(ridge)
    tails = [ridge.points[way[[0, 8]]] for chain in chains if len(chain) > 16 for way in (chain, chain[::-1])]
    if not tails:
        return None
    at, behind = np.swapaxes(tails, 0, 1)
    further = ink_beyond(at, unit(at - behind), with_orientation(*ridge), layers, pen)
    if len(further[0]):
        ridge = Ridge(*map(np.concatenate, zip(ridge, further, strict=True)))
        chains = _chains(ridge)
    order = np.concatenate(chains)
    sizes = np.array([len(chain) for chain in chains])
    points = ridge.points[order]
    clear = ~_contested(Ridge(points, ridge.ways[order]), sizes, layers)
    clear &= ~_may_end(points, sizes, layers, pixels)
    cuts = np.union1d(sizes.cumsum()[:-1], np.flatnonzero(np.diff(clear)) + 1)
    pieces = [
        resampled(_smoothed(part), 1)
        for part, kept in zip(np.split(points, cuts), np.split(clear, cuts), strict=True)
        if kept[0] and len(part) >= SHORTEST
    ]
    return (pieces, pen) if 1 < len(pieces) < MOST_PIECES else None


def _ridge(lines: Layer) -> tuple[Ridge, Layer]:
    """The peaks of the layers across the line and in orientation, placed finely, and their logits."""
    height, width = lines.shape[:2]
    y, x, layer = np.unravel_index(np.flatnonzero(lines > min(LEAST_LOGITS)), lines.shape)
    before, here, after = (lines[y, x, (layer + step) % ORIENTATIONS] for step in (-1, 0, 1))
    peak = (here > before) & (here >= after) & (x > 0) & (y > 0) & (x < width - 1) & (y < height - 1)
    y, x, layer, here = y[peak], x[peak], layer[peak], here[peak]
    angle = (layer + _vertex(before[peak], here, after[peak])) * np.pi / ORIENTATIONS
    ways = np.column_stack([np.cos(angle), np.sin(angle)])
    down = (np.abs(ways[:, 0]) > np.abs(ways[:, 1])).astype(int)
    right = 1 - down
    before, after = (
        np.max(
            [lines[y + side * down, x + side * right, (layer + step) % ORIENTATIONS] for step in (-1, 0, 1)],
            axis=0,
        )
        for side in (-1, 1)
    )
    peak = (here > before) & (here >= after)
    shift = _vertex(before[peak], here[peak], after[peak])
    points = np.column_stack([x[peak] + shift * right[peak], y[peak] + shift * down[peak]])
    ways, here = ways[peak], here[peak]
    one, other = KDTree(points).query_pairs(0.8, output_type="ndarray").T
    doubles = np.where(here[one] < here[other], one, other)[np.abs(dot(ways[one], ways[other])) > SHALLOW]
    single = np.isin(np.arange(len(points)), doubles, invert=True)
    return Ridge(points, ways).where(single), here[single]


def _vertex(before: Layer, here: Layer, after: Layer) -> Points:
    """Where the parabola through three samples peaks, from -0.5 to 0.5."""
    return np.asarray((after - before) / (2 * (2 * here - before - after) + 1e-6), np.float64)


def _chains(ridge: Ridge) -> list[Indices]:
    """Runs of points in which each is its neighbour's best continuation.

    Point k has the sides 2k and 2k + 1.
    """
    points, ways = ridge
    one, other = KDTree(points).query_pairs(NEIGHBOURS, output_type="ndarray").T
    step, alike = points[other] - points[one], dot(ways[one], ways[other])
    aside = np.abs(cross(step, unit(ways[one] + np.sign(alike)[:, None] * ways[other])))
    cost = np.hypot(*step.T) + 1.5 * aside + 3 * np.abs(cross(ways[one], ways[other]))
    sides = np.column_stack([2 * one + (dot(step, ways[one]) > 0), 2 * other + (dot(step, ways[other]) < 0)])
    fit = (np.abs(alike) > SHALLOW) & (aside < 1.2)
    joined = [-1] * (2 * len(points))
    for first, second in sides[fit][np.argsort(cost[fit])].tolist():
        if joined[first] < 0 and joined[second] < 0 and joined[first ^ 1] // 2 != second // 2:
            joined[first], joined[second] = second, first
    seen, chains = [False] * len(points), []
    free = [side for side, partner in enumerate(joined) if partner < 0]
    for side in [*free, *range(0, len(joined), 2)]:  # what is left after the free sides is closed
        chain = []
        while side >= 0 and not seen[side // 2]:
            seen[side // 2] = True
            chain.append(side // 2)
            side = joined[side ^ 1]
        if len(chain) >= 4:
            chains.append(np.array(chain))
    return chains


def _contested(ridge: Ridge, sizes: Indices, layers: Layers) -> NDArray[np.bool_]:
    """Which points of the chains, laid end to end, may belong to another strand as well."""
    points, ways = ridge
    owner, tree = np.repeat(np.arange(len(sizes)), sizes), KDTree(points)
    width = float(np.median(at_half_size(layers.width, points)))
    onward = np.asarray(np.gradient(points, axis=0))
    contested = at_half_size(layers.shared, points) > 0.5

    def rivals(one: Indices, other: Indices) -> NDArray[np.bool_]:
        hairpin = (dot(onward[one], onward[other]) < 0) & (np.abs(one - other) < HAIRPIN)
        foreign = (owner[one] != owner[other]) | ((np.abs(one - other) > 16 + width) & ~hairpin)
        return np.asarray(foreign & (np.abs(dot(ways[one], ways[other])) > SHALLOW))

    pairs = tree.query_pairs(2.4 + width / 6, output_type="ndarray")
    contested[pairs[rivals(*pairs.T)].ravel()] = True
    last = sizes.cumsum() - 1
    ends, behind = np.concatenate([last, last - sizes + 1]), np.concatenate([last - 3, last - sizes + 4])
    ahead = points[ends] + 3 * unit(points[ends] - points[behind])
    near = KDTree(ahead).sparse_distance_matrix(tree, 3.5 + width / 4, output_type="ndarray")
    contested[near["j"][rivals(ends[near["i"]], near["j"])]] = True
    return contested


def _may_end(points: Points, sizes: Indices, layers: Layers, pixels: Pixels) -> NDArray[np.bool_]:
    """Where a chain may run on from a strand into its drawing: at a tip, or where its colour changes."""
    x, y = pixels_of(points, pixels.shape)
    colours = median_filter(pixels[y, x], (2 * STEADY + 1, 1)).astype(np.float32)
    change = np.linalg.norm(np.roll(colours, 3, axis=0) - np.roll(colours, -3, axis=0), axis=1)
    own = np.arange(len(points)) - np.repeat(sizes.cumsum() - sizes, sizes)
    inner = np.minimum(own, np.repeat(sizes, sizes) - 1 - own)
    signs = np.maximum(
        change / (OTHER_COLOUR + 3 * change.mean()), at_half_size(layers.tips, points) / LIKELY_TIP
    )
    return np.asarray((signs > 1) & (signs == maximum_filter1d(signs, 2 * STEADY + 1)) & (inner > SHORTEST))


def _smoothed(points: Points) -> Points:
    padded = np.concatenate([2 * points[0] - points[4:0:-1], points, 2 * points[-1] - points[-2:-6:-1]])
    return np.asarray(gaussian_filter1d(padded, 1.3, axis=0)[4:-4])
