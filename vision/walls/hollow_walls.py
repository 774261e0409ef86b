"""Walls and roads that are drawn only as their edges, so that both sides of each line are bare paper.

From near by the two sides look alike, and the network mixes them up. With one side shaded, it does not.
"""

from collections.abc import Iterator
from typing import Any

import cv2
import numpy as np
import scipy
from numpy.typing import NDArray

from mazelens.solver.walls.plan import Mask

from ..readings import Pixels
from . import masks, tones
from .network import STEP
from .views import View, cropped

SIDE, PATCH = 700, 16  # pixels, of a square crop in which fine lines lie apart
LEAST_FLOOR = 0.12  # of the maze, in one piece
ALONG_PAPER, ACROSS_INK, OUTSIDE = 2, -1, 0.1  # pulls, and the share of them that is left beyond the maze
TWO_SIDED = 0.1  # the most pull that the sides may go against, for each unit across the lines
SLACK = 1e-6  # so that the matrix has an inverse
SAME_PAPER = 48  # levels
SHADE = 0.4  # of the paper's lightness is left


def with_one_side_shaded(picture: Pixels, view: View) -> Iterator[Pixels]:
    """The picture, for each side of the lines that is connected enough to be the floor."""
    if not (pitches := view.labels.pitch[view.inside[::STEP, ::STEP]]).size:
        return
    zoom = SIDE / np.sqrt(view.floor.size)
    pixels, _ = cropped(picture, view.box, view.placement.scale / zoom)
    inside = masks.resized(masks.without_holes(view.inside), pixels.shape)
    inked = tones.fine_lines(pixels, zoom * float(np.median(pitches)), inside)
    if (side := _sides(inked, inside)) is None:
        return
    # Round the outside, the stretches of ground between roads are one.
    within = ~inked & (masks.depth_in(inside & masks.hull(inked & inside)) > STEP * zoom)
    for floor in (side, ~side):
        if masks.parts(floor & within).areas.max() > LEAST_FLOOR * inside.sum() and (within & ~floor).any():
            paper = np.median(pixels[within & ~floor], axis=0)
            yield _shaded(picture, view, ~floor & (np.abs(pixels - paper).max(axis=2) < SAME_PAPER))


def _sides(inked: Mask, inside: Mask) -> Mask | None:
    """One of two sides that the lines part. Plain walls part none, since a corridor runs round their tips.

    A fill would leak where a drawing hides an edge. So patches of paper that touch pull towards one side,
    those that face each other across a line push apart, and an eigenvector gives the sides that suit most.
    """
    cuts = inked.copy()
    cuts[::PATCH] = cuts[:, ::PATCH] = True
    _, nearest_patch = cv2.distanceTransformWithLabels(masks.as_bytes(cuts), cv2.DIST_L2, 5)
    patches = np.asarray(nearest_patch - 1, np.int32)
    pulls = np.where(inked, ACROSS_INK, ALONG_PAPER) * np.where(inside, 1, OUTSIDE)
    ties = _ties(patches, pulls) + _ties(patches.T, pulls.T)
    ties = (ties + ties.T).tocoo()
    strain = scipy.sparse.diags_array(abs(ties).sum(axis=1) + SLACK) - ties
    areas = np.bincount(patches[inside], minlength=ties.shape[0]) + SLACK
    leanings = scipy.sparse.linalg.eigsh(strain, 1, scipy.sparse.diags_array(areas), sigma=0, v0=areas)[1]
    side, is_a_line = leanings[:, 0] > 0, ties.data < 0
    defied = np.abs(ties.data[(side[ties.row] == side[ties.col]) == is_a_line]).sum()
    return side[patches] if defied < -TWO_SIDED * ties.data[is_a_line].sum() else None


def _ties(patches: NDArray[np.int32], pulls: NDArray[np.float64]) -> Any:
    """A sparse matrix: for each patch and one above it, the sum of the pulls along their seam."""
    seam = patches[1:] != patches[:-1]
    along = np.minimum(pulls[1:], pulls[:-1])[seam]
    return scipy.sparse.csr_array((along, (patches[1:][seam], patches[:-1][seam])), (patches.max() + 1,) * 2)


def _shaded(picture: Pixels, view: View, walls: Mask) -> Pixels:
    left, top, right, bottom = view.box
    shaded = picture.copy()
    crop = shaded[top:bottom, left:right]
    np.copyto(crop, cv2.convertScaleAbs(crop, alpha=SHADE), where=masks.resized(walls, crop.shape)[..., None])
    return shaded
