"""How far each pixel lies from a wall. In plain numpy, since importing scipy.ndimage costs more than this."""

import numpy as np
from numpy.typing import NDArray

from .plan import Mask


def clearance_within(walls: Mask, reach: int) -> NDArray[np.float32]:
    """The distance to the nearest wall pixel, or `reach` where that is less.

    >>> clearance_within(np.array([[True, False, False, False]]), 2).tolist()
    [[0.0, 1.0, 2.0, 2.0]]
    """
    rows = np.arange(len(walls), dtype=np.int32)[:, None]
    above = rows - np.maximum.accumulate(np.where(walls, rows, -reach), axis=0)
    below = np.minimum.accumulate(np.where(walls, rows, len(walls) + reach)[::-1], axis=0)[::-1] - rows
    vertical = np.square(np.minimum(np.minimum(above, below), reach), dtype=np.float32)
    squared = vertical.copy()
    for shift in range(1, reach):
        moved = vertical + shift * shift
        np.minimum(squared[:, shift:], moved[:, :-shift], out=squared[:, shift:])
        np.minimum(squared[:, :-shift], moved[:, shift:], out=squared[:, :-shift])
    return np.sqrt(squared, out=squared)


def local_peak(values: NDArray[np.float32], reach: int) -> NDArray[np.float32]:
    """The greatest value within `reach` rows and columns of each pixel.

    >>> local_peak(np.array([[3, 0, 0, 1]], np.float32), 1).tolist()
    [[3.0, 3.0, 1.0, 1.0]]
    """
    peak = values.copy()
    for lines in (peak, peak.T):
        done = 0
        while done < reach:
            step = min(done + 1, reach - done)
            lines[step:] = np.maximum(lines[step:], lines[:-step])
            lines[:-step] = np.maximum(lines[:-step], lines[step:])
            done += step
    return peak
