"""How the strands of one picture look in cross-section.

The network sees only a small neighbourhood, where two hairlines side by side pass for a tube, and a lonely
straight stretch for a frame. The rest of the picture tells which they are.
"""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.ndimage import map_coordinates

from mazelens.solver.geometry import Points

from ..readings import Pixels

Values = NDArray[np.float64]

HALF_SECTION = 6  # samples on either side of a strand's middle
GRAIN = 8.0  # grey levels; a section with less contrast is like nothing
MOST_SAMPLES = 1500


class Pen:
    def __init__(self, pixels: Pixels, points: Points, ways: Points, width: float) -> None:
        """Learn it from points on the middles of strands, and the ways along them."""
        self._step = (0.7 * width + 2.5) / HALF_SECTION
        grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY).astype(np.float32)
        self._grey = cv2.GaussianBlur(grey, (0, 0), max(0.6, self._step / 2))
        some = slice(None, None, len(points) // MOST_SAMPLES + 1)
        shapes, contrasts = _normalised(self.sections(points[some], ways[some]))
        self._shape = _normalised(GRAIN * 100 * (shapes + shapes[:, ::-1]).mean(axis=0))[0]
        self._contrast = float(np.median(contrasts))
        self.usual = float(np.median(shapes @ self._shape))
        """The likeness of an ordinary point. It is lower for dots and patterns."""

    def sections(self, points: Points, ways: Points, spare: int = 0) -> Values:
        """The greys across the line at each point, with some samples to spare on either side."""
        aside = np.arange(-HALF_SECTION - spare, HALF_SECTION + spare + 1) * self._step
        x, y = points[..., :1] + aside * ways[..., 1:], points[..., 1:] - aside * ways[..., :1]
        return np.asarray(map_coordinates(self._grey, [y, x], np.float64, order=1, mode="constant"))

    def likeness(self, points: Points, ways: Points, slack: int = 0) -> tuple[Values, Values]:
        """How like a strand's each section is, from -1 to 1, and the logarithm of its relative contrast.

        The line may lie up to `slack` samples aside.
        """
        windows = sliding_window_view(self.sections(points, ways, slack), 2 * HALF_SECTION + 1, axis=-1)
        shapes, contrasts = _normalised(windows)
        return (shapes @ self._shape).max(axis=-1), np.log(contrasts.mean(axis=-1) / self._contrast)


def _normalised(sections: Values) -> tuple[Values, Values]:
    """Each section's shape, of about unit length, and its contrast."""
    centred = sections - sections.mean(axis=-1, keepdims=True)
    contrasts = np.sqrt(np.einsum("...k,...k", centred, centred) + GRAIN**2)
    return centred / contrasts[..., None], contrasts
