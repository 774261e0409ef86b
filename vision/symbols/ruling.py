"""A quick look at a lattice: where its ruling ends, and whether symbols or walls fill it."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.geometry import Points

from ..readings import Pixels
from .flattening import cell_shape, flatten, layout_of, middles, split
from .offsets import symbol_offset
from .spots import Grey, ink_of

SIDE = 24
FAINTEST_RULING = 5
FAINTEST_SYMBOL = 20
"""Ink, of 255."""
FEWEST_FILLED = 0.15
MOST_IRREGULAR = 0.1
"""The share of cell edges that may be inked unlike the rest of their line. A wall maze has far more."""

Strengths = NDArray[np.float32]


class Ruling:
    """Takes centres with a margin of MARGIN cells, and keeps those that the ruling, if any, encloses."""

    MARGIN = 3

    def __init__(self, picture: Pixels, grey: Grey, centres: Points, *, tiled: bool) -> None:
        """`tiled` says that the centres are those of cells, and not of the symbols in them."""
        self._picture, self._cell = picture, cell_shape(centres, SIDE)
        self._spans = [slice(self.MARGIN, count - self.MARGIN) for count in centres.shape[:2]]
        self._in_view = np.asarray(((centres >= 0) & (centres < grey.shape[::-1])).all(axis=2))
        sheet = flatten(grey, centres, self._cell)
        self._ink = ink_of(sheet, 2 * SIDE // 3 + 1)
        self._chequered = tiled and _is_chequered(split(sheet, self._cell)[tuple(self._spans)])
        # Entry [i, j] of the first is the edge below cell (i, j); of the second, to the right of (j, i).
        self._edges = _edges(self._ink, self._cell), _edges(self._ink.T, self._cell[::-1])
        levels = [float(np.median(self._inner_edges(axis))) for axis in (0, 1)]
        self.ruled = min(levels) >= FAINTEST_RULING
        if layout_of(centres).is_honeycomb or self._chequered:
            self.ruled = tiled
        elif self.ruled:
            self._spans = [self._ruled_span(axis, levels[1 - axis]) for axis in (0, 1)]
        else:
            self._spans = [self._continued_span(axis) for axis in (0, 1)]
            self._spans = [self._framed_span(axis) for axis in (0, 1)]
        self.centres = centres[tuple(self._spans)]
        self._tiled = tiled

    def holds_symbols(self) -> bool:
        cells = split(self._ink, self._cell)[tuple(self._spans)]
        if self._tiled and self.ruled and any(offset := symbol_offset(cells)):
            ruling = np.quantile(cells, 0.3, axis=(0, 1)).astype(np.uint8)
            cells = np.roll(np.maximum(cells, ruling) - ruling, np.negative(offset), (2, 3))
        peaks = middles(cells, 0.5).max(axis=(2, 3))
        level = float(np.quantile(peaks, 1 - FEWEST_FILLED))
        filled = peaks > 0.45 * level
        if self._tiled and self._is_colourful():
            return True
        if level < FAINTEST_SYMBOL or filled.sum() < 6:
            return False
        if self._chequered:
            return True
        judged = _without_corners(filled.shape)
        if _joined(cells * judged[..., None, None], level) > MOST_IRREGULAR * filled.sum():
            return False
        if self._irregularity(filled, judged, level) >= MOST_IRREGULAR:
            return False
        # At the rim, even the gaps among circles differ.
        inner = np.pad(filled[1:-1, 1:-1], 1)
        compared = inner if inner.sum() > 15 else filled
        if _varied(middles(cells, 0.8)[compared].astype(np.float32)) or self._is_colourful():
            return True
        # Small letters in large cells are alike in outline.
        cores = middles(cells, 0.5)[compared].astype(np.float32)
        return self._tiled and _varied(cores - cores.mean(axis=(1, 2), keepdims=True))

    def _is_colourful(self) -> bool:
        """Whether the middles of the cells come in several strong colours, and hardly any is grey."""
        x, y = np.clip(np.rint(self.centres), 0, np.array(self._picture.shape[1::-1]) - 1).astype(int).T
        hue, saturation, value = cv2.cvtColor(self._picture[y, x], cv2.COLOR_RGB2HSV).reshape(-1, 3).T
        vivid = (saturation > 60) & (value > 60)
        counts = np.bincount((hue[vivid].astype(int) + 7) // 15 % 12, minlength=12) / len(hue)
        return bool(
            vivid.mean() > 0.7 and (counts > 0.08).sum() >= 3 and (counts + np.roll(counts, 1)).max() < 0.8
        )

    def _inner_edges(self, axis: int) -> Strengths:
        across, along = self._spans[axis], self._spans[1 - axis]
        return self._edges[axis][across.start : across.stop - 1, along]

    def _ruled_span(self, axis: int, level: float) -> slice:
        """The rows, or columns, through which the lines that cross them run."""
        across, span = self._spans[1 - axis], self._spans[axis]
        crossing = self._edges[1 - axis][across.start : across.stop - 1]
        shares = (crossing > 0.4 * level).mean(axis=0)
        # Beyond the picture's edge, its last pixels are smeared into lines.
        in_view = np.moveaxis(self._in_view, axis, 0)[:, across].any(axis=1)
        span = _widened(span, (shares > 0.75) & in_view)
        first, last = span.start, span.stop - 1
        while first < last and not shares[first] > 0.1:
            first += 1
        while last > first and not shares[last] > 0.1:
            last -= 1
        return slice(first, last + 1)

    def _continued_span(self, axis: int) -> slice:
        """Take in the further rows, or columns, that are full of symbols standing clear of each other."""
        cells = split(self._ink, self._cell)
        peaks = middles(cells, 0.5).max(axis=(2, 3))
        level = np.median(peaks[tuple(self._spans)])
        edges = (
            cells[:, :, :, 0].max(axis=2),
            cells[:, :, :, -1].max(axis=2),
            cells[:, :, 0].max(axis=2),
            cells[:, :, -1].max(axis=2),
        )
        usual = np.median(np.max(edges, axis=0)[tuple(self._spans)])  # such as the walls of rooms
        clear = (peaks > 0.45 * level) & (np.max(edges, axis=0) < np.maximum(0.45 * peaks, 1.3 * usual))
        shares = np.moveaxis(clear, axis, 0)[:, self._spans[1 - axis]].mean(axis=1)
        return _widened(self._spans[axis], shares > 0.7)

    def _framed_span(self, axis: int) -> slice:
        """The rows, or columns, within the frame of an unruled grid. A title may line up by chance."""
        span, lines = self._spans[axis], np.quantile(self._inner_edges(axis), 0.1, axis=1)
        frames = np.flatnonzero(lines > 4 * max(FAINTEST_RULING, float(np.median(lines)))) + 1
        count = span.stop - span.start
        first = max(frames[frames <= min(2, count // 4)], default=0)
        last = min(frames[count - frames <= min(2, count // 4)], default=count)
        return slice(span.start + int(first), span.start + int(last))

    def _irregularity(self, filled: NDArray[np.bool_], judged: NDArray[np.bool_], level: float) -> float:
        odd = []
        for axis, (full, among) in enumerate(((filled, judged), (filled.T, judged.T))):
            edges = self._inner_edges(axis)
            differs = np.abs(edges - np.median(edges, axis=1, keepdims=True)) > 0.45 * level
            mask = full & among if full.mean() > 0.5 else among
            odd.append(differs[mask[1:] & mask[:-1]])
        return float(np.concatenate([*odd, [False]]).mean())


def _without_corners(shape: tuple[int, ...]) -> NDArray[np.bool_]:
    """All but the corners, which may be given over to drawings."""
    side = min(3, min(shape) // 3) * (min(shape) > 5)
    rows, columns = (np.minimum(np.arange(count), np.arange(count)[::-1]) >= side for count in shape)
    return np.asarray(rows[:, None] | columns, np.bool_)


def _is_chequered(cells: Grey) -> bool:
    grounds = np.median(middles(cells, 0.8), axis=(2, 3))
    signs = 1 - 2 * (np.indices(grounds.shape).sum(axis=0) % 2)
    steps = np.concatenate(
        [(np.diff(grounds, axis=1) * signs[:, 1:]).ravel(), (np.diff(grounds, axis=0) * signs[1:]).ravel()]
    )
    return bool(max((steps > 80).mean(), (steps < -80).mean()) > 0.55)


def _widened(span: slice, continues: NDArray[np.bool_]) -> slice:
    start, stop = span.start, span.stop
    while start > 1 and continues[start - 1]:
        start -= 1
    while stop < len(continues) - 1 and continues[stop]:
        stop += 1
    return slice(start, stop)


def _edges(ink: Grey, cell: tuple[int, ...]) -> Strengths:
    """How strongly a line runs the whole way along the lower edge of each cell."""
    height, width = cell
    reach, piece = SIDE // 4, width // 4
    bands = split(ink[height // 2 : -height // 2], (height, width))
    bands = bands[:, :, height // 2 - reach : height // 2 + reach, piece // 2 : piece // 2 + 3 * piece]
    profiles = bands.reshape(*bands.shape[:3], 3, piece).mean(axis=4, dtype=np.float32)
    crests = profiles[:, :, 2:-2].max(axis=2)
    flanks = np.maximum(profiles[:, :, :reach].min(axis=2), profiles[:, :, reach:].min(axis=2))
    return np.asarray((crests - flanks).min(axis=2), np.float32)


def _joined(cells: Grey, level: float) -> int:
    """How many strokes run from the middle of one cell to the middle of the next, as thick walls do."""
    count = 0
    for lines in (cells, cells.transpose(1, 0, 3, 2)):
        height, width = lines.shape[2:]
        band = lines[:, :, height // 4 : -height // 4].max(axis=2)
        bridges = np.minimum(band[:, :-1, width // 2 :].min(axis=2), band[:, 1:, : width // 2].min(axis=2))
        count += int((bridges > 0.5 * level).sum())
    return count


def _varied(symbols: Strengths) -> bool:
    """Whether the symbols differ from each other, as dots and posts do not."""
    shapes = symbols.reshape(len(symbols), -1).astype(np.float32)
    shapes /= np.linalg.norm(shapes, axis=1, keepdims=True) + 1
    usual = np.median(shapes, axis=0)
    return bool(np.quantile(shapes @ usual, 0.15) < 0.95 * np.linalg.norm(usual))
