"""Small operations on boolean pictures."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.walls.plan import Mask, PlanPixel

WIDTH_SLACK = 0.15


@dataclass(frozen=True)
class Parts:
    """The connected parts of a mask, numbered from 1."""

    numbers: NDArray[np.int32]
    areas: NDArray[np.int32]
    """By number; the background's entry is 0."""
    boxes: NDArray[np.int32]
    """By number: left, top, width and height."""
    centres: NDArray[np.float64]
    """By number: row and column."""

    def only(self, kept: NDArray[np.bool_]) -> Mask:
        return np.take(kept, self.numbers)

    def counts(self, mask: Mask) -> NDArray[np.intp]:
        """By number, how many of a part's pixels lie in a mask."""
        counts = np.bincount(self.numbers[mask], minlength=len(self.areas))
        counts[0] = 0
        return counts

    def over(self, area: float) -> list[int]:
        """The numbers of the parts above an area, largest first."""
        return [int(number) for number in np.argsort(-self.areas) if self.areas[number] > area]


def parts(mask: Mask, *, corners: bool = False) -> Parts:
    """With `corners`, pixels that touch diagonally belong together."""
    _, numbers, stats, centres = cv2.connectedComponentsWithStats(
        as_bytes(mask), connectivity=8 if corners else 4
    )
    stats = np.asarray(stats, np.int32)
    stats[0, 4] = 0
    return Parts(
        np.asarray(numbers, np.int32), stats[:, 4], stats[:, :4], np.asarray(centres, np.float64)[:, ::-1]
    )


def part_at(mask: Mask, place: PlanPixel) -> Mask:
    flooded = mask.astype(np.uint8)
    cv2.floodFill(flooded, np.zeros(np.add(mask.shape, 2), np.uint8), (place.column, place.row), (2,))
    return np.asarray((flooded == 2) & mask)


def as_bytes(mask: Mask) -> NDArray[np.uint8]:
    return np.ascontiguousarray(mask).view(np.uint8)


def resized(mask: Mask, shape: tuple[int, ...]) -> Mask:
    return np.asarray(cv2.resize(as_bytes(mask), shape[1::-1]) > 0)


def distance_to(mask: Mask) -> NDArray[np.float32]:
    return np.asarray(cv2.distanceTransform(as_bytes(~mask), cv2.DIST_L2, 5), np.float32)


def depth_in(mask: Mask) -> NDArray[np.float32]:
    """How far each pixel lies from the mask's edge, or the picture's."""
    return distance_to(~np.pad(mask, 1))[1:-1, 1:-1]


def grown(mask: Mask, radius: float) -> Mask:
    return distance_to(mask) <= radius


def opened(mask: Mask, width: float) -> Mask:
    """Without the parts that are narrower than this."""
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (round(width) | 1,) * 2)
    return np.asarray(cv2.morphologyEx(as_bytes(mask), cv2.MORPH_OPEN, disc)).view(np.bool_)


def reaching_edge(mask: Mask) -> Mask:
    return part_at(np.pad(mask, 1, constant_values=True), PlanPixel(0, 0))[1:-1, 1:-1]


def without_holes(mask: Mask) -> Mask:
    return ~reaching_edge(~mask)


def spread(seed: Mask, through: Mask, steps: int) -> Mask:
    """The seed, grown by some steps that stay on the given pixels."""
    cross = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))
    reached, allowed = as_bytes(seed), as_bytes(through | seed)
    for _ in range(steps):
        reached = np.asarray(cv2.dilate(reached, cross), np.uint8) & allowed
    return reached.view(np.bool_)


def hull(mask: Mask) -> Mask:
    outlines, _ = cv2.findContours(as_bytes(mask), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    filled = np.zeros(mask.shape, np.uint8)
    if outlines:
        cv2.fillConvexPoly(filled, cv2.convexHull(np.vstack(outlines)), (1,))
    return filled.view(np.bool_)


def trail(shape: tuple[int, ...], route: NDArray[np.floating | np.integer]) -> Mask:
    """The pixels under a line of (row, column) points."""
    drawn = np.zeros(shape, np.uint8)
    points = np.vstack([route[:1], route])[:, ::-1]  # OpenCV draws nothing for a lone point
    cv2.polylines(drawn, [points.round().astype(np.int32)], False, (1,), lineType=cv2.LINE_4)
    return drawn.view(np.bool_)


def usual_width(mask: Mask) -> float:
    """The width of the strips that make up most of a mask."""
    clearance = depth_in(mask)
    halves = np.sort(clearance[_ridge(clearance)])
    if not len(halves):
        return 1.0
    # By area, so that the many slivers of a texture do not outvote the corridors.
    areas = np.cumsum(halves, dtype=np.float64)
    return max(1.0, 2 * float(halves[np.searchsorted(areas, 0.4 * areas[-1])]) - 0.5)


def evenness(mask: Mask) -> float:
    """The share of a mask that has its usual width."""
    if not mask.any():
        return 1
    width, clearance = usual_width(mask), depth_in(mask)
    usual = _ridge(clearance) & (np.abs(2 * clearance - width) <= WIDTH_SLACK * width + 1)
    return float(spread(usual, mask, int(0.75 * width) + 1).sum() / mask.sum())


def _ridge(clearance: NDArray[np.float32]) -> Mask:
    return (clearance > 0) & (clearance >= cv2.dilate(clearance, np.ones((3, 3), np.uint8)) - 0.3)


def around(place: PlanPixel, reach: int) -> tuple[slice, slice]:
    """The window of this reach round a place."""
    rows, columns = (slice(max(0, middle - reach), middle + reach + 1) for middle in place)
    return rows, columns


def disc(shape: tuple[int, ...], place: PlanPixel, radius: float) -> Mask:
    drawn = np.zeros(shape, np.uint8)
    cv2.circle(drawn, (int(place[1]), int(place[0])), round(radius), (1,), -1)
    return drawn.view(np.bool_)


def peaks(heat: NDArray[np.float32], least: float, reach: int) -> list[tuple[float, NDArray[np.float64]]]:
    """The height and (row, column) middle of each hill that tops all within reach, highest first."""
    highest = cv2.dilate(heat, np.ones((2 * reach + 1,) * 2, np.uint8))
    found = []
    for row, column in np.argwhere((heat >= highest) & (heat > least)).tolist():
        window = around(PlanPixel(row, column), 1)
        weights = heat[window] ** 2
        offset = (np.indices(weights.shape) * weights).sum(axis=(1, 2)) / weights.sum()
        found.append((float(heat[row, column]), np.add(offset, (window[0].start, window[1].start))))
    return sorted(found, key=lambda hill: -hill[0])
