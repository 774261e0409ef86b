"""Finding grids of symbols, and telling them from text, squared paper and wall mazes. No symbol is read."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from ..readings import Pixels
from .lattice import Lattice, Points, find_lattices
from .outline import SHORTEST_SIDE, tidied
from .ruling import Survey
from .spots import Grey, find_spots, to_grey

SEARCH_SIDE, SMALLEST_SEARCH_SIDE = 1000, 640
MOST_SURVEYED = 12


@dataclass(frozen=True, eq=False)
class Grid:
    """Where cells lie: (rows, columns, 2) centres as x and y."""

    centres: Points

    def overlaps(self, other: "Grid") -> bool:
        return _covers(self.centres, other.centres) or _covers(other.centres, self.centres)


def _covers(centres: Points, others: Points) -> bool:
    outline = cv2.convexHull(centres.reshape(-1, 2).astype(np.float32))
    shared = cv2.intersectConvexConvex(outline, cv2.convexHull(others.reshape(-1, 2).astype(np.float32)))[0]
    return shared > 0.2 * cv2.contourArea(outline)


def find_grids(picture: Pixels) -> list[Grid]:
    """Candidates on the full-size picture, best first. Several may be views of one grid."""
    if min(picture.shape[:2]) < SHORTEST_SIDE * 8:
        return []
    grey = _search_picture(picture)
    lattices = sorted(_plausible_lattices(grey), key=lambda lattice: -len(lattice.places))
    scale = np.array(picture.shape[1::-1]) / grey.shape[::-1]
    ranked: list[tuple[float, Grid]] = []
    for lattice in lattices[:MOST_SURVEYED]:
        survey = Survey(255 - grey if lattice.spots.light else grey, lattice.centres(Survey.MARGIN))
        if min(survey.centres.shape[:2]) >= SHORTEST_SIDE and survey.holds_symbols():
            grid = Grid((survey.centres + 0.5) * scale - 0.5)
            ranked.append((_promise(lattice, survey), grid))
    return [grid for _, grid in sorted(ranked, key=lambda entry: -entry[0])]


def _promise(lattice: Lattice, survey: Survey) -> float:
    """More cells are better. A ruling shows best where they end, and light spots are often only gaps."""
    spots = lattice.spots
    weight = 0.5 if spots.light else 1.5 if spots.holes and survey.ruled else 1
    return float(survey.centres[..., 0].size * weight * lattice.occupied.mean() ** 0.1)


def _search_picture(picture: Pixels) -> Grey:
    longest = max(picture.shape[:2])
    scale = min(max(longest, SMALLEST_SEARCH_SIDE), SEARCH_SIDE) / longest
    size = np.maximum(2, np.round(np.array(picture.shape[1::-1]) * scale)).astype(int)
    if scale >= 1:
        return np.asarray(
            cv2.resize(to_grey(picture), size.tolist(), interpolation=cv2.INTER_CUBIC), np.uint8
        )
    # Halving by area is fast; any other factor would cost more than the whole search.
    doubled = cv2.resize(picture, (2 * size).tolist(), interpolation=cv2.INTER_LINEAR)
    return to_grey(np.asarray(cv2.resize(doubled, size.tolist(), interpolation=cv2.INTER_AREA), np.uint8))


def _plausible_lattices(grey: Grey) -> Iterator[Lattice]:
    for spots in find_spots(grey):
        for grown in find_lattices(spots):
            if (lattice := tidied(grown, spots)) is not None:
                yield lattice
