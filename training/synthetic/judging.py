"""Compare a route with the truth of a generated page."""

import numpy as np
from scipy.spatial import KDTree

from .designs import Points


def same_way(route: Points, truth: Points, pitch: float, *, end_slack: float = 2.0) -> bool:
    """Whether two routes keep to the same corridors. Near the ends, they may differ by some pitches."""
    if len(route) < 2:
        return False
    own, true = _dense(np.asarray(route), pitch), _dense(truth, pitch)
    for points, other in ((own, true), (true, own)):
        near_end = KDTree(true[[0, -1]]).query(points)[0] < end_slack * pitch
        if (KDTree(other).query(points)[0] > pitch * np.where(near_end, end_slack, 0.75)).any():
            return False
    return True


def _dense(points: Points, pitch: float) -> Points:
    walked = np.concatenate([[0], np.cumsum(np.hypot(*np.diff(points, axis=0).T))])
    stops = np.linspace(0, walked[-1], int(4 * walked[-1] / pitch) + 2)
    return np.column_stack([np.interp(stops, walked, axis) for axis in points.T])
