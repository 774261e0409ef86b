"""Finding grids of symbols, and telling them from text, squared paper and wall mazes. No symbol is read."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points

from ..readings import Pixels
from .flattening import pitches, widened
from .honeycombs import honeycomb_centres
from .lattice import SpotLattice, find_lattices
from .ruling import Ruling
from .spots import Grey, find_spots, to_grey
from .trimming import SHORTEST_SIDE, is_cornerwise, round_outline, tidied, upright_halves

SEARCH_SIDE, SMALLEST_SEARCH_SIDE = 1000, 640
MOST_CHECKED = 12


@dataclass(frozen=True, eq=False)
class Grid:
    """Where cells lie: (rows, columns, 2) centres as x and y."""

    centres: Points
    outline: NDArray[np.bool_] | None = None
    """Which of them belong to the board, if it is round."""

    def overlaps(self, other: "Grid") -> bool:
        return _covers(self.centres, other.centres) or _covers(other.centres, self.centres)

    def repeats(self, other: "Grid") -> bool:
        if self.centres.shape != other.centres.shape:
            return False
        return bool(np.abs(self.centres - other.centres).max() < 0.04 * min(pitches(self.centres)))


def _covers(centres: Points, others: Points) -> bool:
    outline = cv2.convexHull(centres.reshape(-1, 2).astype(np.float32))
    shared = cv2.intersectConvexConvex(outline, cv2.convexHull(others.reshape(-1, 2).astype(np.float32)))[0]
    return shared > 0.2 * cv2.contourArea(outline)


def find_grids(picture: Pixels) -> list[Grid]:
    """Candidates on the full-size picture, best first. Several may be views of one grid."""
    if min(picture.shape[:2]) < SHORTEST_SIDE * 8:
        return []
    small = search_picture(picture)
    grey = to_grey(small)
    scale = np.array(picture.shape[1::-1]) / grey.shape[::-1]
    ranked: list[tuple[float, Grid]] = []
    largest_first = sorted(_plausible_lattices(small, grey), key=lambda found: -len(found[0].places))
    for lattice, comb in largest_first[:MOST_CHECKED]:
        centres = lattice.centres(Ruling.MARGIN) if comb is None else widened(comb, Ruling.MARGIN)
        ruling = Ruling(
            small, 255 - grey if lattice.spots.light else grey, centres, tiled=lattice.spots.holes
        )
        if min(ruling.centres.shape[:2]) >= SHORTEST_SIDE and ruling.holds_symbols():
            whole = (
                lattice.spots.holes and comb is None and ruling.centres.shape[:2] == lattice.occupied.shape
            )
            grid = Grid((ruling.centres + 0.5) * scale - 0.5, round_outline(lattice) if whole else None)
            ranked.append((_promise(lattice, ruling), grid))
    grids = [grid for _, grid in sorted(ranked, key=lambda entry: -entry[0])]
    return [grid for index, grid in enumerate(grids) if not any(map(grid.repeats, grids[:index]))]


def _promise(lattice: SpotLattice, ruling: Ruling) -> float:
    """More cells are better. A ruling shows best where they end, and light spots are often only gaps."""
    spots = lattice.spots
    weight = 0.5 if spots.light else 1.5 if spots.holes and ruling.ruled else 1
    # The separate digits of long numbers line up too, but less well than the numbers do.
    weight *= 1 - 0.3 * lattice.misses(lattice.centres()).mean()
    return float(ruling.centres[..., 0].size * weight * lattice.occupied.mean() ** 0.1)


def search_picture(picture: Pixels) -> Pixels:
    longest = max(picture.shape[:2])
    scale = min(max(longest, SMALLEST_SEARCH_SIDE), SEARCH_SIDE) / longest
    size = np.maximum(4, np.round(np.array(picture.shape[1::-1]) * scale)).astype(int)
    if scale >= 1:
        return np.asarray(cv2.resize(picture, size.tolist(), interpolation=cv2.INTER_CUBIC), np.uint8)
    # Halving by area is fast; any other factor would cost more than the whole search.
    doubled = cv2.resize(picture, (2 * size).tolist(), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(doubled, size.tolist(), interpolation=cv2.INTER_AREA), np.uint8)


def _plausible_lattices(picture: Pixels, grey: Grey) -> Iterator[tuple[SpotLattice, Points | None]]:
    """Each with its centres, if it is a honeycomb."""
    for spots in find_spots(picture, grey):
        for grown in find_lattices(spots):
            if (comb := honeycomb_centres(grown)) is not None:
                yield grown, comb
            elif (lattice := tidied(grown, spots)) is not None:
                yield lattice, None
            if is_cornerwise(grown):
                halves = (tidied(half, half.spots) for half in upright_halves(grown))
                yield from ((half, None) for half in halves if half is not None)
