"""Following one family of nearly parallel lines through the places where scans crossed walls."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..geometry import Points

# Lengths are in pitches: the distance expected from line to line.
_MIDDLE_BAND = 5.0  # to either side
_STRIP = 1.0
_SMOOTHING = 0.2
_CLOSEST_LINES = 0.55
_LEAST_MARKS = 1.5  # for a line in the middle band
_NEARBY_GAPS = 4  # to either side, which tell the local pitch
_CAPTURE = 0.35  # of the gap between lines
_MOMENTUM = 0.7
_NEIGHBOURLY = np.array([1, 2, 6, 2, 1]) / 6


@dataclass(frozen=True, eq=False)
class WallLines:
    stations: Points
    """Places along the lines, rising."""
    offsets: Points
    """(lines, stations): where each line lies across."""

    @property
    def count(self) -> int:
        return len(self.offsets)

    def at(self, along: Points) -> Points:
        """Where each line lies across, at its own row of places along it."""
        return np.array(
            [np.interp(row, self.stations, line) for row, line in zip(along, self.offsets, strict=True)]
        )


def follow_lines(marks: Points, middle: float, pitch: float) -> WallLines | None:
    """Find the lines through (along, across) marks near `middle`, and follow them both ways."""
    along, across = marks.T
    lines = _peaks(across[abs(along - middle) <= _MIDDLE_BAND * pitch], pitch)
    if len(lines) < 2:
        return None
    lines = _with_unwalled(lines)
    strips = np.rint((along - middle) / (_STRIP * pitch)).astype(int)
    offsets = {}
    for outwards in (range(strips.max() + 1), range(-1, strips.min() - 1, -1)):
        current, drift = lines, np.zeros_like(lines)
        for strip in outwards:
            correction = _correction(current + drift, across[strips == strip])
            current = offsets[strip] = np.sort(current + drift + correction)
            drift = _MOMENTUM * drift + (1 - _MOMENTUM) * correction
    order = sorted(offsets)
    return WallLines(middle + np.array(order) * _STRIP * pitch, np.array([offsets[s] for s in order]).T)


def _peaks(across: Points, pitch: float) -> Points:
    if not len(across):
        return across
    spread, apart = max(1, round(_SMOOTHING * pitch)), max(1, round(_CLOSEST_LINES * pitch))
    first = np.floor(across.min()) - spread - apart
    counts = np.bincount(np.rint(across - first).astype(int), minlength=int(across.max() - first) + 2 * apart)
    density = np.convolve(counts, 1 - abs(np.arange(-spread, spread + 1)) / (spread + 1), "same")
    highest = sliding_window_view(np.pad(density, apart), 2 * apart + 1).argmax(axis=1) == apart
    return np.asarray(np.flatnonzero(highest & (density >= _LEAST_MARKS)) + first, np.float64)


def _with_unwalled(lines: Points) -> Points:
    """Add the lines that have no wall in the middle band, where a gap is a multiple of its neighbours."""
    gaps = np.diff(lines)
    nearby = sliding_window_view(np.pad(gaps, _NEARBY_GAPS, "symmetric"), 2 * _NEARBY_GAPS + 1)
    usual = np.sort(nearby, axis=1)[:, _NEARBY_GAPS - 1]
    numbers = np.concatenate([[0], np.cumsum(np.rint(gaps / usual).clip(1))])
    return np.asarray(np.interp(np.arange(numbers[-1] + 1), numbers, lines))


def _correction(lines: Points, across: Points) -> Points:
    """How far each line must move to meet its marks. One with none moves with its neighbours."""
    nearest = np.searchsorted((lines[1:] + lines[:-1]) / 2, across)
    miss = across - lines[nearest]
    close = abs(miss) <= _CAPTURE * np.gradient(lines)[nearest]
    reach = len(_NEIGHBOURLY) // 2
    total, count = (
        np.convolve(np.bincount(nearest, weights, len(lines)), _NEIGHBOURLY)[reach:-reach]
        for weights in (miss * close, close * 1.0)
    )
    common = miss[close].mean() if close.any() else 0.0
    return np.asarray((total + common) / (count + 1))
