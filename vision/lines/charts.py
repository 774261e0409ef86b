"""Tell a chart's curves from a tangle: they stand on axes, never turn back, and lead to nothing."""

import cv2
import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import unit

from ..readings import Pixels
from .following import Following
from .views import Crop

SIDE = 640
RULED = 14  # grey levels by which a thin line stands out
AXIS = 0.7  # the least length of an axis, as a share of the curves' reach along it
INSET = 0.08  # of the curves' span: plotting programs leave about 5% between them and the axis
SETBACK = 0.02  # of that span: the most that a curve seems to turn back
AHEAD = 11  # pixels: the radius of the place before a tip where its label or drawing would be
BARE = 25  # inked pixels there
BARE_TIPS = 0.3  # of all: numbers may stand before those on the axis


def is_chart(picture: Pixels, found: Following) -> bool:
    view = Crop.of(picture, None, SIDE)
    grey = cv2.cvtColor(view.pixels, cv2.COLOR_RGB2GRAY)
    ink = (cv2.absdiff(grey, cv2.medianBlur(grey, 7)) > RULED).astype(np.uint8)
    curves, width = list(map(view.from_picture, found.strands)), found.width / view.scale
    points = np.concatenate(curves)
    shortest = int(AXIS / 2 * np.ptp(points, axis=0).min())
    segments = cv2.HoughLinesP(ink, 1, np.pi / 360, shortest // 2 + 1, minLineLength=shortest, maxLineGap=4)
    if segments is None:
        return False
    lines, on_curves = segments.reshape(-1, 2, 2), KDTree(points)
    apart = [np.median(on_curves.query(np.linspace(start, end, 20))[0]) for start, end in lines]
    rules = list(lines[np.greater(apart, 2 + width)])
    if not any(_is_axis(start, end, curves) for start, end in rules):
        return False
    cv2.polylines(ink, rules, False, 0, 5)
    cv2.polylines(ink, [curve.round().astype(np.int32) for curve in curves], False, 0, int(width) + 8)
    return bool(_bare_tips(curves, ink, width).mean() > BARE_TIPS)


def _is_axis(start: Points, end: Points, curves: list[Points]) -> bool:
    """Whether the curves begin at this line and run away from it, or run along it."""
    points, along = np.concatenate(curves), unit(end - start)
    across = along[::-1] * (1, -1)
    if (end - start) @ along < AXIS * np.ptp(points @ along):
        return False
    offsets = (points - start) @ across
    outside = max(offsets.min(), -offsets.max()) / np.ptp(offsets)
    return bool(outside < INSET) and any(_never_turn_back(curves, way) for way in (across, along))


def _never_turn_back(curves: list[Points], way: Points) -> bool:
    """Except at a curve's furthest points, since two that end together are read as one."""
    courses = [curve @ way for curve in curves]
    span = np.ptp(np.concatenate(courses))
    halves = [half for each in courses for half in np.split(each, sorted((each.argmin(), each.argmax())))]
    setbacks = [np.abs(np.diff(half)).sum() - np.ptp(half) for half in halves if len(half)]
    return bool(max(setbacks) < 2 * SETBACK * span)


def _bare_tips(curves: list[Points], ink: NDArray[np.uint8], width: float) -> NDArray[np.bool_]:
    places = [
        way[0] + (AHEAD + width / 2) * unit(way[0] - way[5])
        for curve in curves
        for way in (curve, curve[::-1])
    ]
    return np.asarray(
        KDTree(np.argwhere(ink)[:, ::-1]).query_ball_point(places, AHEAD, return_length=True) < BARE
    )
