"""Tell the open ground round a maze from its floor, by how much of the horizon it sees."""

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.solver.walls.plan import Mask

from . import masks

OPEN_DIRECTIONS = 4  # of eight. Beside an outer wall four or five are open, and in a gateway three.
BREAK = 5  # pixels: pieces of wall nearer than this are one
MAIN_WALL = 0.3  # of the longest wall's extent; shorter ones may be lettering beside the maze


def open_ground(walls: Mask, core: Mask) -> Mask:
    """What lies outside the main walls, with any scraps of wall there. Walls that reach the core are main."""
    found = masks.parts(cv2.dilate(masks.as_bytes(walls), np.ones((BREAK, BREAK), np.uint8)).view(np.bool_))
    extents = found.boxes[:, 2:].max(axis=1) * (found.areas > 0)
    main = walls & found.only((extents > MAIN_WALL * extents.max()) | (found.counts(core) > 0))
    # Thickened, so that no diagonal look slips through a diagonal wall.
    thick = cv2.dilate(masks.as_bytes(main), np.ones((2, 2), np.uint8)).view(np.bool_)
    hidden = _hidden(thick) + _hidden(thick.T).T + _hidden_aslant(thick) + _hidden_aslant(thick[::-1])[::-1]
    exposed = masks.spread(hidden <= 8 - OPEN_DIRECTIONS, ~main, 1)
    return masks.reaching_edge(exposed)


def _hidden(walls: Mask) -> NDArray[np.uint8]:
    """For each pixel, in how many of the two directions along its row there is a wall."""
    columns = np.arange(walls.shape[1], dtype=np.int32)
    first, last = walls.argmax(axis=1), walls.shape[1] - 1 - walls[:, ::-1].argmax(axis=1)
    count = (columns >= first[:, None]).view(np.uint8) + (columns <= last[:, None]).view(np.uint8)
    return np.asarray(count * walls.max(axis=1, keepdims=True), np.uint8)


def _hidden_aslant(walls: Mask) -> NDArray[np.uint8]:
    """The same along diagonals, which become columns when each row is shifted by one more."""
    height, width = walls.shape
    padded = np.pad(walls, ((0, 0), (0, height)))
    sheared = padded.ravel()[:-height].reshape(height, -1)
    count = _hidden(np.ascontiguousarray(sheared.T)).T
    return np.pad(count.ravel(), (0, height)).reshape(padded.shape)[:, :width]
