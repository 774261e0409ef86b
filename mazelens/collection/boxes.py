"""Reading only what lies within a box that the user has drawn."""

from contextlib import suppress

import numpy as np

from mazelens.solver.errors import BadInput, NoMazeFound
from mazelens.solver.geometry import Box
from mazelens.vision.readings import Pixels
from mazelens.vision.walls.reader import read_wall_mazes

from .. import api
from ..mazes import Maze, PlanMaze

_SMALLEST_SIDE = 16  # pixels
_RIM = 7  # pixels within the box, whose tone covers all outside it


def find_in_box(picture: Pixels, box: Box) -> list[Maze]:
    """The mazes, in the whole picture's pixels. The box says that there is one, so any guess will do."""
    corners = np.nan_to_num(np.sort(np.reshape(box, (2, 2)), axis=0)).clip(0, picture.shape[1::-1])
    (left, top), (right, bottom) = np.rint(corners).astype(int).tolist()
    if min(right - left, bottom - top) < _SMALLEST_SIDE:
        raise BadInput("The box is too small, or off the page: draw it round the whole maze.")
    part = picture[top:bottom, left:right]
    alone = np.empty_like(picture)
    rim = np.pad(np.zeros(np.subtract(part.shape[:2], 2 * _RIM), np.bool_), _RIM, constant_values=True)
    alone[:] = np.median(part[rim], axis=0)
    alone[top:bottom, left:right] = part
    with suppress(NoMazeFound):
        return list(api.read(alone).mazes)
    if guesses := read_wall_mazes(alone, any_guess=True):
        return list(map(PlanMaze.from_reading, guesses))
    raise NoMazeFound("No maze was found in that box: draw it closely round the whole maze.")
