"""Grouping cells that show the same picture, without knowing what it shows."""

from itertools import combinations, product

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.symbols.grid import EMPTY, GOAL, WILDCARD

from . import labels
from .colours import tints
from .cutouts import Cutouts
from .labels import INDEX
from .lattice import Points
from .spots import Floats

Group = NDArray[np.intp]

FEWEST_ALIKE = 3
MOST_GROUPS = 9
MOST_GROUPED = 2500
SEPARATION, LEAST_GAP = 2.0, 0.004
"""Two groups differ when they are this many times further apart than their members, and this gap more."""
LOOSEST = 0.25
SOFTNESS = 1.0
SHOW_THROUGH = 0.2
"""Ink fainter than this share may be from the back of the page."""
PLAIN_DIFFERENCE = 0.33
"""Different pictures differ by this much ink somewhere. Blur and shadow make wide but weak differences."""
COLOUR_WEIGHT, SAME_TINT = 0.8, 0.28

RARE = 0.08

_SHIFTS = tuple(product((-1, 0, 1), repeat=2))
_GOAL_MARKS = [INDEX[mark] for mark in (labels.DOT, labels.TARGET, labels.HOUSE, labels.GOAL_WORD)]
_PICTORIAL = [INDEX[labels.PICTURE], *_GOAL_MARKS[:3]]


def pictorial(chances: Points) -> Points:
    """The chance that each glyph is a picture, and no letter, number or arrow."""
    return np.asarray(chances[..., _PICTORIAL].sum(axis=-1), np.float64)


def group_pictures(cutouts: Cutouts, chances: Points) -> tuple[tuple[str, ...], Points] | None:
    """The symbols p1, p2, ... and each cell's chance of each, or None if there are no few pictures."""
    cells = np.flatnonzero(cutouts.inked)
    chances = chances.reshape(-1, chances.shape[-1])[cells]
    if pictorial(chances).mean() < 0.1 or not 2 * FEWEST_ALIKE <= len(cells) <= MOST_GROUPED:
        return None
    tint = tints(cutouts).reshape(-1, 3)[cells]
    shapes = np.array([_centred(glyph) for glyph in cutouts.wholes[cutouts.inked]])
    hues = COLOUR_WEIGHT * np.maximum(np.linalg.norm(tint[:, None] - tint, axis=2) - SAME_TINT, 0)
    distances = _distances(shapes) + hues
    groups = sorted(_rejoined(_groups(distances), shapes, hues), key=np.min)
    spreads = np.array([_spread(distances, group) for group in groups])
    if not 2 <= len(groups) <= MOST_GROUPS or spreads.max() > LOOSEST:
        return None
    starred = [chances[group, INDEX[labels.ASTERISK]].mean() for group in groups]
    if not any(
        pictorial(chances[g]).mean() > 0.5 and star < 0.15 for g, star in zip(groups, starred, strict=True)
    ):
        return None
    numbers = iter(range(1, len(groups) + 1))
    wild = int(np.argmax(starred)) if len(groups) > 3 and max(starred) > 0.9 else None
    symbols = (
        *(WILDCARD if index == wild else f"p{next(numbers)}" for index in range(len(groups))),
        GOAL,
        EMPTY,
    )
    beliefs = np.zeros((cutouts.inked.size, len(symbols)))
    beliefs[:, -1] = ~cutouts.inked.ravel()
    marked = chances[:, _GOAL_MARKS].sum(axis=1)
    beliefs[cells, :-1] = _memberships(distances, groups, spreads, marked, cells == cutouts.inked.size - 1)
    return symbols, beliefs


def _distances(shapes: Floats) -> Points:
    """One less the correlation of each pair of pictures, where they lie best on each other."""
    centred = shapes - shapes.mean(axis=(1, 2), keepdims=True)
    centred /= np.linalg.norm(centred, axis=(1, 2), keepdims=True) + 1e-6
    flat, best = centred.reshape(len(shapes), -1), np.zeros((len(shapes), len(shapes)))
    for shift in _SHIFTS:
        best = np.maximum(best, flat @ np.roll(centred, shift, (1, 2)).reshape(flat.shape).T)
    return np.maximum(1 - best, 0)


def _centred(glyph: Floats) -> Floats:
    ink = np.maximum(glyph / max(glyph.max(), 0.01) - SHOW_THROUGH, 0) / (1 - SHOW_THROUGH)
    moments = cv2.moments(ink)
    centre = np.array([moments["m10"], moments["m01"]]) / (moments["m00"] + 1e-6)
    move = np.column_stack([np.eye(2), (len(ink) + 3) / 2 - centre])
    return np.asarray(
        cv2.GaussianBlur(cv2.warpAffine(ink, move, (len(ink) + 4,) * 2), (0, 0), SOFTNESS), np.float32
    )


def _spread(distances: Points, group: Group) -> float:
    return float(distances[np.ix_(group, group)].sum() / (len(group) * (len(group) - 1)))


def _groups(distances: Points) -> list[Group]:
    """Merge the nearest first, and keep apart what a clear gap parts. Odd cells belong to no group."""
    from scipy.cluster.hierarchy import linkage

    merges = linkage(distances[np.triu_indices(len(distances), 1)], "average")
    members = [np.array([cell]) for cell in range(len(distances))]
    found: list[list[Group]] = [[] for _ in members]
    for first, second, height, _ in merges:
        parts = found[int(first)] + found[int(second)]
        members.append(np.append(members[int(first)], members[int(second)]))
        spread = max((_spread(distances, part) for part in parts), default=0)
        both = bool(found[int(first)] and found[int(second)])
        apart = height > (SEPARATION if both else 2 * SEPARATION) * spread + LEAST_GAP
        if len(parts) > (2 if both else 1) or (parts and apart):
            found.append(parts)
        else:
            found.append([members[-1]] if len(members[-1]) >= FEWEST_ALIKE else [])
    return found[-1]


def _rejoined(groups: list[Group], shapes: Floats, hues: Points) -> list[Group]:
    """Join the groups that only blur, shadow or the back of the page parted."""

    def difference(pair: tuple[int, int]) -> float:
        one, other = (groups[index] for index in pair)
        first, second = (mean / mean.max() for mean in (shapes[one].mean(axis=0), shapes[other].mean(axis=0)))
        peak = min(np.abs(first - np.roll(second, shift, (0, 1))).max() for shift in _SHIFTS)
        rare = min(len(one), len(other)) < RARE * len(shapes)
        return float(peak / (1.5 if rare else 1) + 10 * hues[np.ix_(one, other)].mean())

    while 2 < len(groups) <= 3 * MOST_GROUPS:
        closest = min(combinations(range(len(groups)), 2), key=difference)
        if difference(closest) > PLAIN_DIFFERENCE:
            break
        groups[closest[0]] = np.append(groups[closest[0]], groups.pop(closest[1]))
    return groups


def _memberships(
    distances: Points, groups: list[Group], spreads: Points, marked: Points, last: NDArray[np.bool_]
) -> Points:
    """Each cell's chance of each group and, after those, of being a lone mark for the goal.

    `marked` is how much each looks like a usual goal mark, and `last` is the bottom right cell.
    """
    away = np.column_stack([np.median(distances[:, group], axis=1) for group in groups])
    likeness = ((away.min(axis=1, keepdims=True) + 0.005) / (away + 0.005)) ** 6
    strangeness = ((away / np.maximum(spreads, 0.008)).min(axis=1) / 5) ** 6
    unlike_its_group = (
        marked > 0.6 + np.array([marked[group].mean() for group in groups])[away.argmin(axis=1)]
    )
    goal = np.where(
        last | unlike_its_group,
        strangeness * (1 + 30 * unlike_its_group),
        np.minimum(0.01 * strangeness, 0.2),
    )
    weights = np.column_stack([likeness, goal])
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float64)
