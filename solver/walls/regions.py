"""Numbering the connected parts of a mask."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from .lattice import Lattice
from .plan import Mask


def regions(mask: Mask, *, corners_join: bool = False) -> NDArray[np.int32]:
    """Each part's pixels hold its number, from 1, and all others hold 0.

    >>> regions(np.array([[True, False, True]])).tolist()
    [[1, 0, 2]]
    """
    labels = np.empty(mask.shape, np.int32)
    ndimage.label(mask, np.ones((3, 3), bool) if corners_join else None, output=labels)
    return labels


def cell_regions(lattice: Lattice) -> NDArray[np.int32]:
    """For each cell a number that the cells it can reach share, and 0 if it is solid."""
    return regions(lattice.plan.floor)[1::2, 1::2]
