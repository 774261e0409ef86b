"""Numbering the connected parts of a mask."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from .plan import Mask


def regions(mask: Mask, *, corners_join: bool = False) -> NDArray[np.int32]:
    """Each part's pixels hold its number, from 1, and all others hold 0.

    >>> regions(np.array([[True, False, True]])).tolist()
    [[1, 0, 2]]
    """
    labels = np.empty(mask.shape, np.int32)
    ndimage.label(mask, np.ones((3, 3), bool) if corners_join else None, output=labels)
    return labels
