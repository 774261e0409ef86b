"""The ways in which the ends of pieces could join, and the facts by which each is judged."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import cross, dot, headings, unit

from ..readings import Pixels
from .ends import Ends
from .network import ORIENTATIONS, Layers, at_half_size, chance, pixels_of
from .pen import Pen
from .pieces import find_pieces

Indices = NDArray[np.intp]
Facts = NDArray[np.float32]

LONGEST = 150  # pixels that a link may span, and three widths more
BEHIND = np.array([0, 5, 12, 24, 44])  # pixels back from an end at which its course is sampled
FITS = (
    (np.arange(1, 17, 3), 2),
    (np.arange(4, 29, 4), 2),
    (np.arange(8, 45, 6), 2),
    (np.arange(4, 45, 5), 3),
)
"""Pixels back from each end, and the degree of a curve fitted through them."""
SAMPLES = 14  # along a link
SHORTEST_LOOP, LONGEST_LEG = 40, 40  # pixels


@dataclass(frozen=True, eq=False)
class Candidates:
    pieces: list[Points]
    links: Indices
    """Pairs of ends."""
    paths: Points
    """For each link, points from its first end to its second."""
    link_facts: Facts
    """For each link, a row of facts as seen from either end."""
    end_facts: Facts
    width: float


def find_candidates(layers: Layers, pixels: Pixels) -> Candidates | None:
    if not (traced := find_pieces(layers, pixels)):
        return None
    pieces, pen = traced
    ends = Ends(pieces, layers, pixels, pen)
    width = float(np.median(at_half_size(layers.width, np.concatenate(pieces))))
    links = _plausible(ends, width)
    paths = _paths(ends, *links.T)
    unlike_inks = np.abs(np.diff(ends.ink[links]))
    along = np.column_stack(
        [
            _facts_along(paths, pieces, layers),
            _facts_of_pen(paths, pen),
            _facts_of_corner(ends, links, pen),
            _misfits(ends, *links.T),
            np.isnan(unlike_inks),
            np.nan_to_num(unlike_inks).clip(0, 0.6) * 6,
            np.tile(ends.page_facts, (len(links), 1)),
        ]
    )
    facts = [
        np.column_stack([_facts_of_shape(ends, one, other), along, ends.facts[one], ends.facts[other]])
        for one, other in (links.T, links.T[::-1])
    ]
    count = len(ends.at)
    end_facts = np.hstack(
        [ends.facts, ends.facts[np.arange(count) ^ 1], np.tile(ends.page_facts, (count, 1))]
    )
    return Candidates(
        pieces, links, paths, np.stack(facts, axis=1).astype(np.float32), end_facts.astype(np.float32), width
    )


def _plausible(ends: Ends, width: float) -> Indices:
    """Pairs of ends that face each other; the nearer they are, the less exactly."""
    links = KDTree(ends.at).query_pairs(LONGEST + 3 * width, output_type="ndarray")
    one, other = links.T
    chord = ends.at[other] - ends.at[one]
    span = np.hypot(*chord.T)
    facing = np.minimum(dot(unit(chord), ends.way[one]), -dot(unit(chord), ends.way[other]))
    enough = np.interp(span - width, [6, 14, 30, 70, 100], [-1.1, -0.4, 0.3, 0.7, 0.98])
    may_close = (one // 2 != other // 2) | (ends.length[one] > SHORTEST_LOOP)
    return np.asarray(links[(facing > enough) & may_close])


def _paths(ends: Ends, one: Indices, other: Indices) -> Points:
    """Cubic curves that leave each end the way it points, and are nearly arcs where an arc fits."""
    span = np.hypot(*(ends.at[other] - ends.at[one]).T)
    handle = (span / (1.5 + 1.5 * np.sqrt(np.clip((1 - dot(ends.way[one], ends.way[other])) / 2, 0, 1))))[
        :, None
    ]
    controls = np.stack(
        [
            ends.at[one],
            ends.at[one] + handle * ends.way[one],
            ends.at[other] + handle * ends.way[other],
            ends.at[other],
        ],
        axis=1,
    )
    t = np.linspace(0, 1, SAMPLES)[:, None]
    return np.asarray(np.hstack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ controls)


def _facts_of_shape(ends: Ends, one: Indices, other: Indices) -> Points:
    """How the two ends lie and bend, the same in a mirror, and how alike they look."""
    chord = ends.at[other] - ends.at[one]
    span = np.hypot(*chord.T)
    axis = unit(chord + 2 * (ends.way[one] - ends.way[other]))  # a chord of no length has no direction
    angles = []
    for end, sign in ((one, 1), (other, -1)):
        steps = -sign * np.diff(ends.tails[end[:, None], BEHIND], axis=1)
        angle = np.arctan2(cross(axis[:, None], steps), dot(axis[:, None], steps))
        for k in range(1, angle.shape[1]):
            angle[:, k] = np.where(np.hypot(*steps[:, k].T) < 2, angle[:, k - 1], angle[:, k])
        angles.append(np.unwrap(angle, axis=1))
    near, far = angles
    mirror = np.where(near[:, :1] < far[:, :1], -1, 1)
    bends = [np.diff(near, axis=1), -np.diff(far, axis=1)]
    arc = (near[:, :1] - far[:, :1]) / (span[:, None] + 5) * 10
    shade = np.abs(ends.colour[one] - ends.colour[other])
    return np.column_stack(
        [
            np.log(span + 2) - 3,
            span / 40,
            mirror * np.column_stack([near[:, :2], far[:, :2], *bends, arc, cross(axis, chord) / 3]) * 2,
            np.sqrt(np.abs(near + far)[:, :2]) * 2,
            np.sqrt(np.abs(near[:, 0] + far[:, 0]) * span / 8),
            np.sqrt(np.abs(np.column_stack([bend[:, :2] - arc for bend in bends]))) * 2,
            dot(ends.way[one], ends.way[other]),
            np.sqrt(shade[:, 0]) / 4,
            np.sqrt(np.hypot(*shade[:, 1:].T)) / 3,
            np.abs(np.log(ends.width[one] / ends.width[other])) * 4,
        ]
    )


def _misfits(ends: Ends, one: Indices, other: Indices) -> Points:
    """How badly one smooth curve fits both tails, near and far.

    Their last pixels are drawn aside by a merger.
    """
    misfits = []
    for behind, degree in FITS:
        points = np.concatenate([ends.tails[one][:, behind[::-1]], ends.tails[other][:, behind]], axis=1)
        axis = (points[:, -1] - points[:, 0])[:, None]
        points, span = points - points.mean(axis=1, keepdims=True), np.linalg.norm(axis, axis=2) + 1
        terms = (2 * dot(points, unit(axis)) / span)[..., None] ** np.arange(degree + 1)
        across, normal = cross(points, unit(axis))[..., None], terms.transpose(0, 2, 1)
        fitted = terms @ np.linalg.solve(normal @ terms + 1e-6 * np.eye(degree + 1), normal @ across)
        misfits.append(np.log(np.sqrt(((across - fitted) ** 2).mean(axis=(1, 2))) + 0.08))
    return np.column_stack(misfits)


def _facts_along(paths: Points, pieces: list[Points], layers: Layers) -> Points:
    """What the network saw along each link, and how much of it a piece already covers."""
    points, ways = paths[:, 1:-1], unit(paths[:, 2:] - paths[:, :-2])
    layer = np.round(np.arctan2(ways[..., 1], ways[..., 0]) / np.pi * ORIENTATIONS).astype(int) % ORIENTATIONS
    across = ways[..., ::-1] * (1, -1)
    spots = [pixels_of(points + aside * across, layers.lines.shape) for aside in (0, -1.5, 1.5)]
    x, y = spots[0]
    exact = layers.lines[y, x, layer]
    loose = np.max(
        [layers.lines[y, x, (layer + turn) % ORIENTATIONS] for x, y in spots for turn in (-1, 0, 1)], axis=0
    )
    covered = np.zeros(layers.lines.shape, bool)
    middle, middle_ways = (
        np.concatenate([p[2:-2] for p in pieces]),
        np.concatenate([headings(p)[2:-2] for p in pieces]),
    )
    own_x, own_y = pixels_of(middle, covered.shape)
    own_layer = np.round(np.arctan2(middle_ways[:, 1], middle_ways[:, 0]) / np.pi * ORIENTATIONS).astype(int)
    for turn in (-1, 0, 1):
        covered[own_y, own_x, (own_layer + turn) % ORIENTATIONS] = True
    on_piece = np.any([covered[y, x, layer] for x, y in spots], axis=0)
    shared = at_half_size(layers.shared, points)
    seen = [each.clip(-8, 3) / 3 for each in (exact, loose, layers.lines[y, x].max(axis=2))]
    return np.column_stack(
        [
            *(summary(each, axis=1) for each in seen for summary in (np.mean, np.min)),
            chance(exact).mean(axis=1),
            on_piece.mean(axis=1),
            (on_piece * (1 - shared)).mean(axis=1) * np.hypot(*(paths[:, 0] - paths[:, -1]).T) / 15,
            shared.mean(axis=1),
            shared.max(axis=1),
            np.sqrt(at_half_size(layers.tips, points).max(axis=1)),
        ]
    )


def _facts_of_pen(paths: Points, pen: Pen) -> Points:
    """How far each link runs on what looks like a strand."""
    likeness, contrast = pen.likeness(paths[:, 1:-1], unit(paths[:, 2:] - paths[:, :-2]), 2)
    span = np.hypot(*(paths[:, 0] - paths[:, -1]).T)
    return np.column_stack(
        [
            np.sort(likeness, axis=1)[:, [0, 3, 8]] * 2,
            np.sqrt((1 - likeness).mean(axis=1) * span) / 3,
            contrast.mean(axis=1),
            contrast.min(axis=1) / 2,
        ]
    )


def _facts_of_corner(ends: Ends, links: Indices, pen: Pen) -> Points:
    """Whether both ends run straight on, over ink, to where they meet. A curve would cut such a corner."""
    at, ways = ends.tails[links, 3], unit(ends.tails[links, 3] - ends.tails[links, 14])
    turn = cross(ways[:, 0], ways[:, 1])[:, None]
    legs = (cross((at[:, 1] - at[:, 0])[:, None], ways[:, ::-1]) * turn / (turn**2 + 1e-3)).clip(
        0, LONGEST_LEG
    )
    points = at[:, :, None] + (ways * legs[..., None])[:, :, None] * np.linspace(0.3, 1, 4)[:, None]
    likeness, contrast = pen.likeness(points, ways[:, :, None], 1)
    return np.column_stack(
        [
            np.log(np.hypot(*(points[:, 0, -1] - points[:, 1, -1]).T) + 1) / 2,
            np.sort(legs, axis=1) / 20,
            np.sort(likeness[..., :-1].mean(axis=2), axis=1),
            contrast.min(axis=(1, 2)) / 2,
        ]
    )
