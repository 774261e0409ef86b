"""A cheap look at whether a picture may hold a tangle."""

import cv2
import numpy as np

from ..readings import Pixels
from .network import ORIENTATIONS, label
from .views import Crop

SIDE = 224
CLEAR = 0.5  # logit of a strand's middle
FEWEST_CROSSINGS = 5
MOST_LINE_BETWEEN = 450  # pixels of line for each crossing: walls and drawings meet often, but seldom cross


def sees_crossing_lines(picture: Pixels) -> bool:
    seen = label(Crop.of(picture, None, SIDE).pixels).lines > CLEAR
    on_line = seen.any(axis=2)
    ways = seen[on_line]
    steep = range(ORIENTATIONS // 3, ORIENTATIONS // 2 + 1)
    crossed = np.zeros(on_line.shape, np.uint8)
    crossed[on_line] = np.any([ways & np.roll(ways, turn, axis=1) for turn in steep], axis=(0, 2))
    return cv2.connectedComponents(crossed)[0] - 1 >= max(FEWEST_CROSSINGS, len(ways) / MOST_LINE_BETWEEN)
