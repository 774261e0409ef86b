"""Grouping cells that show the same picture, without knowing what it shows."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points
from mazelens.solver.symbols.grid import EMPTY, GOAL, WILDCARD

from . import labels
from .colours import plain_colours
from .cutouts import Cutouts
from .labels import INDEX
from .picture_distances import SHIFTS, centred, clear_of_lines, corner_distances, picture_distances
from .spots import Floats

Group = NDArray[np.intp]

FEWEST_ALIKE = 3
MOST_GROUPS = 14
MOST_GROUPED = 2500
SEPARATION, LEAST_GAP = 2.0, 0.004
"""Two groups differ when they are this many times further apart than their members, and this gap more."""
LOOSEST, SLACK = 0.25, 0.04
"""The spread of any group, and what is allowed for even where the other groups are exact copies."""
PLAIN_DIFFERENCE = 0.33
"""Different pictures differ by this much ink somewhere. Blur and shadow make wide but weak differences."""
PLAIN_TINT, LEAST_SOLID = 0.14, 100
"""Or by this much of one colour throughout a solid part of so many pixels, as an orange and a lemon do."""
PLAIN_CORNERS = 0.066
"""Or by this much of `corner_distances`."""
FLAT = 14
"""The spread of a plain colour, of 255."""
MOST_LINED = 0.4
"""If more cells than this seem joined, it is the pictures that touch, and no line."""
RARE = 0.08
OTHER_PICTURE = 0.9
"""A cell this far from a group, against the next group's distance, is as likely another picture."""

_GOAL_MARKS = [INDEX[mark] for mark in (labels.DOT, labels.TARGET, labels.HOUSE, labels.GOAL_WORD)]
_PICTORIAL = [INDEX[labels.PICTURE], *_GOAL_MARKS[:3]]


def pictorial(chances: Points) -> Points:
    """The chance that each glyph is a picture, and no letter, number or arrow."""
    return np.asarray(chances[..., _PICTORIAL].sum(axis=-1), np.float64)


class Pictures(NamedTuple):
    """The symbols p1, p2, ... and, for the cells in reading order, the chance of each."""

    symbols: tuple[str, ...]
    beliefs: Points
    grouped: NDArray[np.bool_]
    """Whether each cell is like several others."""
    groups: int
    """How many of the symbols stand for several cells. They come first."""
    colours: tuple[str, ...] = ()
    """Each cell's, if all are of a few plain ones."""


def group_pictures(cutouts: Cutouts, chances: Points, *, surely_pictures: bool) -> Pictures | None:
    """None if the cells are no few pictures, each many times over. Else letters, too, may be grouped."""
    cells = np.flatnonzero(cutouts.inked)
    if not 2 * FEWEST_ALIKE <= len(cells) <= MOST_GROUPED:
        return None
    chances, looks = chances.reshape(-1, chances.shape[-1])[cells], cutouts.looks[cutouts.inked]
    colours = _flat_colours(cutouts)
    looks = looks.max(axis=3, keepdims=True) if colours else looks
    shapes = np.array(list(map(centred, looks)))
    cornered = corner_distances(shapes)
    distances = picture_distances(shapes) + cornered**2
    lined = (cutouts.lined & ~cutouts.intruded)[cutouts.inked]
    lined &= lined.mean() < MOST_LINED
    groups, loosest = _tight_groups(distances, np.flatnonzero(~lined))
    groups = sorted(_rejoined(groups, shapes, cornered), key=np.min)
    spreads = np.array([_spread(distances, group) for group in groups])
    if not 2 <= len(groups) <= MOST_GROUPS or sum(map(len, groups)) < 0.6 * len(cells):
        return None
    starred = [chances[group, INDEX[labels.ASTERISK]].mean() for group in groups]
    drawn = any(
        pictorial(chances[g]).mean() > 0.5 and star < 0.15 for g, star in zip(groups, starred, strict=True)
    )
    if not drawn and not (surely_pictures and len(groups) > 2 and sum(map(len, groups)) > 0.85 * len(cells)):
        return None
    if colours and _is_one_shape(distances):
        return None
    wild = int(np.argmax(starred)) if len(groups) > 3 and max(starred) > 0.9 else None
    numbers = iter(range(1, len(groups) + 2))
    named = [WILDCARD if index == wild else f"p{next(numbers)}" for index in range(len(groups) + 1)]
    beliefs = np.zeros((cutouts.inked.size, len(named) + 2))
    beliefs[:, -1] = ~cutouts.inked.ravel()
    marked = chances[:, _GOAL_MARKS].sum(axis=1)
    if lined.any():
        distances[lined] = picture_distances(np.array(list(map(centred, clear_of_lines(looks)))))[lined]
    away = np.column_stack([np.median(distances[:, group], axis=1) for group in groups])
    beliefs[cells, :-1] = _memberships(away, groups, spreads, marked, cells == cutouts.inked.size - 1)
    grouped = (beliefs[:, : len(groups)].sum(axis=1) > 0.5) & (beliefs[:, len(groups)] < 0.08)
    grouped[cells] &= lined | (away.min(axis=1) < 2 * loosest)
    return Pictures((*named, GOAL, EMPTY), beliefs, grouped, len(groups), colours)


def colour_tiles(cutouts: Cutouts) -> Pictures | None:
    """Cells that differ in colour alone, as dots or plain tiles do. Two colours are a wall maze."""
    colours = _flat_colours(cutouts)
    if len(names := list(dict.fromkeys(filter(None, colours)))) < 3:
        return None
    beliefs = np.array([[colour == name for name in (*names, GOAL, "")] for colour in colours], np.float64)
    symbols = (*(f"p{n + 1}" for n in range(len(names))), GOAL, EMPTY)
    return Pictures(symbols, beliefs, beliefs[:, -1] == 0, len(names), colours)


def _flat_colours(cutouts: Cutouts) -> tuple[str, ...]:
    """The colour in the middle of each cell, if nearly all are plain and most are vivid."""
    colours, flat = cutouts.cores[..., :3].reshape(-1, 3) + 4, cutouts.cores[..., 3].ravel() < FLAT
    white = np.quantile(
        np.vstack([colours, cutouts.rims.reshape(-1, 3), cutouts.grounds.reshape(-1, 3)]), 0.97, axis=0
    )
    white = np.maximum(white, 0.6 * white.max()) + 4
    vivid = np.ptp(colours / white, axis=1) > 0.2 * (colours / white).max(axis=1)
    if flat.mean() < 0.8 or vivid[flat].mean() < 0.6 or not (names := plain_colours(colours[flat], white)):
        return ()
    bare = (np.abs(cutouts.cores[..., :3] - cutouts.backdrops).max(axis=2) < FLAT).ravel()
    named, dots = iter(names), bare.mean() < 0.4  # a tile is of one colour throughout
    found = [next(named) if is_flat else "" for is_flat in flat]
    blank = {"white"} if found.count("white") < 0.15 * len(found) or dots else set()
    return tuple(
        "" if empty or name in blank else name for name, empty in zip(found, dots & bare, strict=True)
    )


def _is_one_shape(distances: Points) -> bool:
    return bool(np.quantile(distances, 0.75) < 0.03)


def _spread(distances: Points, group: Group) -> float:
    return float(distances[np.ix_(group, group)].sum() / (len(group) * (len(group) - 1)))


def _tight_groups(distances: Points, among: Group) -> tuple[list[Group], float]:
    """The groups, and the spread beyond which a few cells are only pieces of one large drawing."""
    groups = [among[group] for group in _groups(distances[np.ix_(among, among)])]
    spreads = [_spread(distances, group) for group in groups]
    loosest = min(LOOSEST, SLACK + 5 * float(np.median(spreads or 0)))
    limits = (LOOSEST if len(group) > FEWEST_ALIKE + 1 else loosest for group in groups)
    return [g for g, spread, limit in zip(groups, spreads, limits, strict=True) if spread <= limit], loosest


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


def _rejoined(groups: list[Group], shapes: Floats, cornered: Points) -> list[Group]:
    """Join the groups that only blur, shadow or the back of the page parted."""

    def difference(pair: tuple[int, int]) -> float:
        """Over 1 for two different pictures."""
        one, other = (groups[index] for index in pair)
        first, second = (mean / mean.max() for mean in (shapes[one].mean(axis=0), shapes[other].mean(axis=0)))
        peak = min(np.abs(first - np.roll(second, shift, (0, 1))).max() for shift in SHIFTS)
        rare = min(len(one), len(other)) < RARE * len(shapes)
        solid = (first - second)[np.minimum(first, second).max(axis=2) > 0.7]
        other_colour = np.abs(solid.mean(axis=0)).max() / PLAIN_TINT if len(solid) > LEAST_SOLID else 0
        other_corners = np.median(cornered[np.ix_(one, other)]) / PLAIN_CORNERS
        return float(max(peak / PLAIN_DIFFERENCE / (1.5 if rare else 1), other_colour, other_corners))

    while 2 < len(groups) <= 3 * MOST_GROUPS:
        closest = min(combinations(range(len(groups)), 2), key=difference)
        if difference(closest) > 1:
            break
        groups[closest[0]] = np.append(groups[closest[0]], groups.pop(closest[1]))
    return groups


def _memberships(
    away: Points, groups: list[Group], spreads: Points, marked: Points, last: NDArray[np.bool_]
) -> Points:
    """Each cell's chance of each group, then of being some other picture, then of marking the goal.

    `away` is its distance from each group, `marked` how much it looks like a usual goal mark, and `last`
    the bottom right cell.
    """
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
    between = np.array([np.median(away[group], axis=0) for group in groups]) + 9 * np.eye(len(groups))
    other = (away / between.min(axis=1) / OTHER_PICTURE).min(axis=1) ** 6
    weights = np.column_stack([likeness, np.where(goal > 0.5, 0, other), goal])
    return np.asarray(weights / weights.sum(axis=1, keepdims=True), np.float64)
