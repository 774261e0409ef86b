"""Lattices among spots: found from a regular patch of three by three, and grown through any curl."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points

from .flattening import pitches
from .spots import Spots, nearest, square

Indices = NDArray[np.intp]

NEIGHBOURS = 14
SEED_SLACK, GROWTH_SLACK = 0.24, 0.36
"""How far a spot may lie from where it is expected, in cells."""
USUAL_MISS = 0.18
ODD_SIZE = 0.1
LEAST_HOLE, LEAST_MARK, LEAST_STRENGTH = 0.68, 0.36, 0.42
"""The sizes and darkness of spots in one lattice are within these ratios of each other."""
MOST_SKEW = np.cos(np.radians(50))
"""A honeycomb's axes meet at 60 degrees."""
MOST_STRETCH = 2.6
FEWEST_SPOTS = 9
MOST_FAILURES = 4
LONGEST_SIDE = 100
_AROUND = np.array([(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, 1), (-1, -1)])


@dataclass(frozen=True, eq=False)
class SpotLattice:
    """Spots with their (n, 2) rows and columns, counted from 0."""

    places: Indices
    spots: Spots

    @property
    def occupied(self) -> NDArray[np.bool_]:
        mask = np.zeros(self.places.max(axis=0) + 1, np.bool_)
        mask[tuple(self.places.T)] = True
        return mask

    def only(self, chosen: NDArray[np.bool_]) -> "SpotLattice":
        places = self.places[chosen]
        return SpotLattice(places - places.min(axis=0), self.spots.only(chosen))

    def centres(self, margin: int = 0) -> Points:
        """The smoothed (rows, columns, 2) centres, with `margin` more cells on every side."""
        rows, columns = self.occupied.shape
        wanted = np.mgrid[-margin : rows + margin, -margin : columns + margin].reshape(2, -1).T
        trusted = self._regular_holes() if self.spots.holes else slice(None)
        places, points = self.places[trusted], self.spots.centres[trusted].astype(np.float64)
        known = places.astype(np.float64)
        flat = cv2.findHomography(known, points)[0]
        if flat is None:
            flat = np.eye(3)

        def project(places: Points) -> Points:
            return np.asarray(cv2.perspectiveTransform(places[None], flat)[0], np.float64)

        curl = _local_fits(places, points - project(known), wanted, 1.3 if self.spots.holes else 1.8)
        centres = project(wanted.astype(np.float64)) + curl[:, 0]
        return centres.reshape(rows + 2 * margin, columns + 2 * margin, 2)

    def misses(self, centres: Points) -> Points:
        """How many cells each spot lies from its place among the `centres`."""
        offsets = self.spots.centres - centres[tuple(self.places.T)]
        return np.asarray(np.linalg.norm(offsets, axis=1) / min(pitches(centres)), np.float64)

    def _regular_holes(self) -> NDArray[np.bool_]:
        """A hole that leaks, or is cut short by its symbol, is of another size and off its cell's centre."""
        terms = np.column_stack([np.ones(len(self.places)), self.places])
        regular = np.ones(len(terms), np.bool_)
        for _ in range(3):
            usual = terms @ np.linalg.lstsq(terms[regular], self.spots.sizes[regular])[0]
            errors = np.abs(usual / self.spots.sizes - 1).max(axis=1)
            regular = errors <= max(ODD_SIZE, np.quantile(errors, 0.6))
        return regular


def find_lattices(spots: Spots) -> Iterator[SpotLattice]:
    if len(spots) < FEWEST_SPOTS:
        return
    free, failures = np.ones(len(spots), np.bool_), 0
    for members, places in _seeds(spots):
        if not free[members].all():
            continue
        members, places, regular = _grow(spots, members, places)
        free[members] = False
        if regular and len(members) >= FEWEST_SPOTS:
            yield SpotLattice(places - places.min(axis=0), spots.only(members))
        elif (failures := failures + 1) >= MOST_FAILURES:
            return


def _seeds(spots: Spots) -> Iterator[tuple[Indices, Indices]]:
    """Spots with their eight neighbours, or seven, in regular order; the most regular first."""
    near, everyone = spots.nearest(min(NEIGHBOURS, len(spots) - 1)), np.arange(len(spots))
    offsets = spots.centres[near] - spots.centres[:, None]
    alike = _alike(spots, near, spots.sizes.max(axis=1)[:, None], spots.strengths[:, None])
    lengths = np.linalg.norm(offsets, axis=2) + 1e-3
    directions = offsets / lengths[..., None]
    first = alike.argmax(axis=1)
    cosines = np.abs((directions * directions[everyone, first][:, None]).sum(axis=2))
    second = (alike & (cosines < 0.8)).argmax(axis=1)
    stretch = lengths[everyone, second] / lengths[everyone, first]
    apart = lengths[everyone, first] > (0.7 if spots.holes else 1.08) * spots.sizes.max(axis=1)
    squarish = (cosines[everyone, second] < MOST_SKEW) & (stretch < MOST_STRETCH)
    hopeful = np.flatnonzero(squarish & apart & alike[everyone, second])
    axes = _upright(offsets[hopeful, first[hopeful]], offsets[hopeful, second[hopeful]])
    in_cells = offsets[hopeful] @ np.linalg.inv(axes)
    misses = np.abs(in_cells[:, :, None] - _AROUND.astype(np.float32))
    misses = np.where(alike[hopeful, :, None], np.maximum(misses[..., 0], misses[..., 1]), 1)
    matches, errors = misses.argmin(axis=1), misses.min(axis=1)
    found = errors < SEED_SLACK
    for seed in np.argsort(np.minimum(errors, 0.5).sum(axis=1)):
        if found[seed].sum() >= len(_AROUND) - 1:
            members = np.append(hopeful[seed], near[hopeful[seed], matches[seed, found[seed]]])
            yield members, np.vstack([(0, 0), _AROUND[found[seed]]])


def _upright(first: NDArray[np.float32], second: NDArray[np.float32]) -> NDArray[np.float32]:
    """Name two steps as the one down the picture and the one to the right."""
    level = np.abs(first[:, 0] * second[:, 1]) > np.abs(first[:, 1] * second[:, 0])
    down, right = np.where(level[:, None], second, first), np.where(level[:, None], first, second)
    return np.stack([down * np.sign(down[:, 1:] + 1e-6), right * np.sign(right[:, :1] + 1e-6)], axis=1)


def _alike(
    spots: Spots, which: NDArray[np.integer], size: NDArray[np.floating], strength: NDArray[np.floating]
) -> NDArray[np.bool_]:
    """Whether spots are of about this size and darkness. Specks and print from the page's back are not."""
    sizes, strengths = spots.sizes.max(axis=1)[which] / size, spots.strengths[which] / strength
    least = LEAST_HOLE if spots.holes else LEAST_MARK
    return np.asarray(
        (np.minimum(sizes, 1 / sizes) > least) & (np.minimum(strengths, 1 / strengths) > LEAST_STRENGTH),
        np.bool_,
    )


def _grow(spots: Spots, members: Indices, places: Indices) -> tuple[Indices, Indices, bool]:
    """Add, ring by ring, the spot that lies where the cells nearby say that the next one should.

    Also says whether they kept to a lattice. In text or gravel some spot is always near, but seldom close.
    """
    tries = np.zeros((2 * LONGEST_SIDE + 1,) * 2, np.uint8)
    accepted: list[float] = []
    while True:
        known = np.zeros_like(tries)
        known[tuple((places + LONGEST_SIDE).T)] = 1
        rim = np.argwhere((cv2.dilate(known, square(3)) > known) & (tries < 3))
        tries[tuple(rim.T)] += 1
        wanted = rim - LONGEST_SIDE
        if not len(wanted):
            return members, places, True
        found, misses = _match(spots, members, places, wanted)
        good = np.flatnonzero((misses < GROWTH_SLACK) & ~np.isin(found, members))
        good = good[np.unique(found[good], return_index=True)[1]]
        if not len(good):
            return members, places, True
        members, places = np.append(members, found[good]), np.vstack([places, wanted[good]])
        accepted += misses[good].tolist()
        if len(accepted) > FEWEST_SPOTS and np.median(accepted) > USUAL_MISS:
            return members, places, False


def _match(spots: Spots, members: Indices, places: Indices, wanted: Indices) -> tuple[Indices, Points]:
    """The best spot for each wanted place, and how many cells it misses by."""
    traits = np.column_stack([spots.centres, spots.sizes.max(axis=1), spots.strengths])[members]
    fits = _local_fits(places, traits.astype(np.float64), wanted, 1.5)
    expected, axes = fits[:, 0, :2].astype(np.float32), fits[:, 1:, :2]
    near = nearest(expected, spots.centres, 3)[1]
    misses = np.abs((spots.centres[near] - expected[:, None]) @ np.linalg.pinv(axes)).max(axis=2)
    size, strength = np.median(traits[:, 2:], axis=0)
    strength = np.clip(fits[:, :1, 3], 0.4 * strength, strength)  # glare fades a whole side
    if spots.holes:
        size = np.maximum(fits[:, :1, 2], 1)
    misses[~_alike(spots, near, size, strength)] = 1
    best = np.arange(len(wanted)), misses.argmin(axis=1)
    return near[best].astype(np.intp), misses[best] * (1.5 if spots.holes else 1)


def _local_fits(places: Indices, values: Points, wanted: Indices, reach: float) -> Points:
    """At each wanted place, a plane through the nearby values: its height, and its slopes down and right."""
    distances, near = nearest(wanted, places, min(len(places), 24))
    weights = np.exp((distances[:, :1] - distances) / (2 * reach**2)) + 1e-3
    terms = np.dstack([np.ones(near.shape), places[near] - wanted[:, None]]).astype(np.float64)
    weighted = (terms * weights[..., None]).transpose(0, 2, 1).astype(np.float64)
    return np.asarray(
        np.linalg.solve(weighted @ terms + 1e-6 * np.eye(3), weighted @ values[near]), np.float64
    )
