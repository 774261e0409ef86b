"""Spots that may be the cells of a grid: separate marks of ink, and the holes in a ruling."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..readings import Pixels

Grey = NDArray[np.uint8]
Floats = NDArray[np.float32]

SMALLEST_MARK = 5
"""In pixels of the search picture, as are the sizes below."""
SMALLEST_HOLE = 11
THIN_STROKE, THICK_STROKE = 13, 61
FAINTEST_INK = 18
"""Of 255, against the paper around it."""
MOST_SPOTS = 3000
COMPANY = 6
GRAIN = 2.5
FAINTEST_EDGE = 14
_SHOULDERS = np.array([(x, y) for a, b in ((0.38, 0.2), (0.2, 0.38)) for x in (a, -a) for y in (b, -b)])
_PROBES = np.array([(0, 0), (0.4, 0), (-0.4, 0), (0, 0.4), (0, -0.4)])


@dataclass(frozen=True, eq=False)
class Spots:
    """Upright boxes: (n, 2) centres and sizes as x and y, and how dark each is."""

    centres: Floats
    sizes: Floats
    strengths: Floats
    holes: bool = False
    light: bool = False
    """Whether they are light marks on a dark ground."""

    def __len__(self) -> int:
        return len(self.centres)

    def only(self, chosen: NDArray[np.bool_] | NDArray[np.intp]) -> "Spots":
        return replace(
            self, centres=self.centres[chosen], sizes=self.sizes[chosen], strengths=self.strengths[chosen]
        )

    def nearest(self, count: int) -> NDArray[np.intp]:
        """For each spot, the indices of the others nearest to it, nearest first."""
        return nearest(self.centres, self.centres, count + 1)[1][:, 1:]


def nearest(places: ArrayLike, among: ArrayLike, count: int) -> tuple[Floats, NDArray[np.intp]]:
    """For each place, the squared distances and the indices of the nearest few. SciPy is slow to import."""
    asked, known = np.asarray(places, np.float32), np.asarray(among, np.float32)
    distances, indices = cv2.batchDistance(asked, known, cv2.CV_32F, normType=cv2.NORM_L2SQR, K=count)
    return np.asarray(distances, np.float32), np.asarray(indices, np.intp)


def to_grey(picture: Pixels) -> Grey:
    """Brightness, with weight on the darkest channel so that yellow ink shows."""
    red, green, blue = cv2.split(picture)
    darkest = cv2.min(cv2.min(red, green), blue)
    return np.asarray(
        cv2.addWeighted(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), 0.7, darkest, 0.3, 0), np.uint8
    )


def square(side: int) -> Grey:
    return np.ones((side, side), np.uint8)


def ink_of(grey: Grey, stroke: int) -> Grey:
    """How much darker each pixel is than its paper, from 0 to 255. What is wider than `stroke` is paper."""
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, square(stroke))
    return np.asarray(cv2.divide(cv2.subtract(paper, grey), cv2.max(paper, 32), scale=255), np.uint8)


def find_spots(picture: Pixels, grey: Grey) -> Iterator[Spots]:
    """Several views of the picture, since no one suits both fine print on tiles and solid pictures."""
    soft = np.asarray(cv2.GaussianBlur(grey, (3, 3), 0.7), np.uint8)
    half = np.asarray(cv2.resize(grey, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA), np.uint8)
    yield _holes(soft)
    yield _marks(soft, THIN_STROKE)
    edges = _edges(picture)
    yield _tiles(edges)
    yield _doubled(_blobs(edges))
    yield _doubled(_marks(half, THICK_STROKE // 2))
    if _has_light_print(half):
        yield replace(_marks(255 - soft, THIN_STROKE), light=True)


def _has_light_print(grey: Grey) -> bool:
    """Whether a fair part of the picture is dark ground with light strokes on it."""
    ground = cv2.blur(grey, (THIN_STROKE, THIN_STROKE))
    peaks = cv2.morphologyEx(grey, cv2.MORPH_TOPHAT, square(5))
    light = (cv2.subtract(grey, ground) > 50) & (peaks > 50) & (ground < 150)
    return bool(np.count_nonzero(light) > 0.001 * grey.size)


def _doubled(spots: Spots) -> Spots:
    return Spots(spots.centres * 2 + 0.5, spots.sizes * 2, spots.strengths)


def _marks(grey: Grey, stroke: int) -> Spots:
    ink = ink_of(grey, stroke)
    spots = separate_marks(ink, FAINTEST_INK)
    return _joined(_boldest(_largest(spots.only(spots.sizes.max(axis=1) < max(grey.shape) / 4))))


def separate_marks(ink: Grey, faintest: int) -> Spots:
    """Each compact piece of ink that stands out from the grain around it."""
    darkest = cv2.dilate(ink, square(THIN_STROKE))
    grain = cv2.convertScaleAbs(cv2.blur(cv2.min(ink, 2 * faintest), (31, 31)), alpha=GRAIN)
    inked = cv2.compare(ink, cv2.max(cv2.max(darkest // 2, grain), faintest), cv2.CMP_GT)
    centres, sizes, areas = _boxes(inked)
    x, y = (centres + _PROBES[:, None] * (sizes - 1)).astype(int).T
    spots = Spots(centres, sizes, np.maximum(darkest[y, x].max(axis=1), FAINTEST_INK).astype(np.float32))
    return spots.only(
        (sizes.max(axis=1) >= SMALLEST_MARK) & (areas >= np.maximum(8, 0.1 * sizes.prod(axis=1)))
    )


def _holes(grey: Grey) -> Spots:
    paper = np.full_like(grey, 255)
    for along, across in (((5, 1), (1, THIN_STROKE)), ((1, 5), (THIN_STROKE, 1))):
        # Each way alone, or a thick line would hide the ends of the faint ones that meet it.
        smooth = cv2.blur(grey, along)
        beside = cv2.convertScaleAbs(cv2.blur(smooth, across), alpha=0.99, beta=-0.5)
        paper &= np.asarray(cv2.compare(smooth, beside, cv2.CMP_GE), np.uint8)
    centres, sizes, areas = _boxes(cv2.erode(paper, square(2)), connectivity=4)
    shortest, longest = sizes.min(axis=1), sizes.max(axis=1)
    boxy = (longest < 2.5 * shortest) & (areas > 0.3 * sizes.prod(axis=1)) & (longest < max(grey.shape) / 2.5)
    spots = Spots(centres - 0.5, sizes, np.ones(len(areas), np.float32), holes=True)
    return _outermost(_largest(spots.only(boxy & (shortest >= SMALLEST_HOLE))))


def _edges(picture: Pixels) -> Grey:
    """Where the colour changes, whichever side is the darker."""
    steps = cv2.morphologyEx(cv2.GaussianBlur(picture, (3, 3), 0.6), cv2.MORPH_GRADIENT, square(3))
    red, green, blue = cv2.split(steps)
    steepest = cv2.max(cv2.max(red, green), blue)
    grain = float(np.quantile(steepest[::7, ::7], 0.4))
    return np.asarray(
        cv2.threshold(steepest, FAINTEST_EDGE + GRAIN * grain, 255, cv2.THRESH_BINARY)[1], np.uint8
    )


def _tiles(edges: Grey) -> Spots:
    """Plump patches of one colour: squares of a chessboard, or circles but not the gaps among them."""
    _, labels, stats, _ = cv2.connectedComponentsWithStats(255 - edges, connectivity=4)
    sizes = stats[1:, 2:4].astype(np.float32)
    centres = (stats[1:, :2] + (sizes - 1) / 2).astype(np.float32)
    x, y = np.rint(centres + _SHOULDERS[:, None] * (sizes - 1)).astype(int).T
    plump = (labels[y, x] == np.arange(1, len(stats))[:, None]).sum(axis=1) >= len(_SHOULDERS) / 2
    shortest, longest = sizes.min(axis=1), sizes.max(axis=1)
    sized = (shortest >= SMALLEST_HOLE) & (longest < 2.5 * shortest) & (longest < max(edges.shape) / 2.5)
    spots = Spots(centres, sizes + 2, np.ones(len(sizes), np.float32), holes=True)
    return _outermost(_largest(spots.only(plump & sized)))


def _blobs(edges: Grey) -> Spots:
    """At half size, whatever is drawn close together: a word, or a picture in several pieces."""
    half = cv2.resize(edges, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    centres, sizes, _ = _boxes(cv2.morphologyEx(half, cv2.MORPH_CLOSE, square(3)))
    longest = sizes.max(axis=1)
    spots = Spots(centres, sizes - 1, np.full(len(sizes), 255, np.float32))
    return _outermost(_largest(spots.only((longest >= SMALLEST_MARK + 1) & (longest < max(half.shape) / 5))))


def _boxes(mask: cv2.typing.MatLike, connectivity: int = 8) -> tuple[Floats, Floats, Floats]:
    stats = cv2.connectedComponentsWithStats(mask, connectivity=connectivity)[2][1:].astype(np.float32)
    return (stats[:, :2] + (stats[:, 2:4] - 1) / 2).astype(np.float32), stats[:, 2:4], stats[:, 4]


def _largest(spots: Spots) -> Spots:
    return spots.only(np.argsort(-spots.sizes.max(axis=1), kind="stable")[:MOST_SPOTS])


def _boldest(spots: Spots) -> Spots:
    """Drop what is faint or tiny beside its neighbours: print from the page's back, and dirt."""
    if len(spots) <= COMPANY:
        return spots
    near, sizes = spots.nearest(COMPANY), spots.sizes.max(axis=1)
    strengths, lengths = spots.strengths[near] / spots.strengths[:, None], sizes[near] / sizes[:, None]
    outshone = ((strengths > 2.6) & (lengths > 0.6)) | ((lengths > 4) & (strengths > 0.9))
    return spots.only(~outshone.any(axis=1))


def _outermost(spots: Spots) -> Spots:
    """Drop the holes within holes, such as the inside of an O."""
    if len(spots) < 3:
        return spots
    others = spots.nearest(2)
    room = (spots.sizes[others] - spots.sizes[:, None]) / 2
    within = (np.abs(spots.centres[others] - spots.centres[:, None]) < room).all(axis=2)
    return spots.only(~within.any(axis=1))


def _joined(spots: Spots) -> Spots:
    """Join the two halves of one symbol: two digits, an i and its dot, a number and its circle."""
    if len(spots) < 2:
        return spots
    own, other = np.arange(len(spots)), spots.nearest(1)[:, 0]
    low, high = spots.centres - spots.sizes / 2, spots.centres + spots.sizes / 2
    low, high = np.minimum(low, low[other]), np.maximum(high, high[other])
    larger = np.maximum(spots.sizes, spots.sizes[other]).max(axis=1)
    gap = (high - low - spots.sizes - spots.sizes[other]).max(axis=1)
    paired = (other[other] == own) & (gap < 0.45 * larger) & ((high - low).max(axis=1) < 1.7 * larger)
    paired &= np.minimum(spots.strengths, spots.strengths[other]) > 0.5 * np.maximum(
        spots.strengths, spots.strengths[other]
    )
    centres = np.where(paired[:, None], (low + high) / 2, spots.centres)
    sizes = np.where(paired[:, None], high - low, spots.sizes)
    return Spots(centres, sizes, spots.strengths).only(~paired | (own < other))
