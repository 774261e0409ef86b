"""The explorer's walk as an animated GIF."""

import io
import math
from collections.abc import Iterator
from itertools import islice

import numpy as np
from PIL import Image

from mazelens.solver.geometry import Points
from mazelens.solver.walls import explorer
from mazelens.vision.readings import Pixels

from ..model.walls import WallData
from ..play.explorer import steps
from ..play.wall_boards import wall_board
from .raster import paint, render, scaled
from .shapes import ADDED_WALL, GOAL, PAPER, ROUTE, START, Drawing
from .wall_route import dashed_walls, end_marks, route_line

_SIDE = 720  # pixels
_MARGIN = 1.5  # corridors
_MOST_FRAMES = 300  # a longer walk takes several steps a frame
_SECONDS = 15
_FRAME_MS = (50, 400)
_LAST_FRAME_MS = 3000
_MARK_COLOURS = (ROUTE, ADDED_WALL, START, GOAL, PAPER)
_PICTURE_COLOURS = 48


def animate(backdrop: Drawing, maze: WallData, priority: str) -> bytes:
    """The maze's part of the backdrop, with the path growing and the dashed walls appearing."""
    count = sum(1 for _ in explorer.explore(wall_board(maze, explorer.parse_priority(priority)).ground))
    stride = max(1, math.ceil(count / _MOST_FRAMES))
    frames = _frames(backdrop, maze, priority, stride)
    first = next(frames)
    palette = _palette(first)
    images = [Image.fromarray(first).quantize(palette=palette, dither=Image.Dither.NONE)]
    images += (Image.fromarray(frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    pace = int(np.clip(1000 * _SECONDS / len(images), *_FRAME_MS))
    file = io.BytesIO()
    durations = [pace] * (len(images) - 1) + [_LAST_FRAME_MS]
    images[0].save(
        file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0, optimize=False
    )
    return file.getvalue()


def _frames(backdrop: Drawing, maze: WallData, priority: str, stride: int) -> Iterator[Pixels]:
    top_left, bottom_right = np.array(maze.bounds)
    left, top = np.maximum(top_left - _MARGIN * maze.corridor, 0).astype(int)
    right, bottom = np.ceil(bottom_right + _MARGIN * maze.corridor).astype(int)
    crop = render(backdrop)[top:bottom, left:right]
    zoom = _SIDE / max(crop.shape)
    sheet = scaled(crop, _SIDE)

    def placed(points: Points) -> Points:
        return np.asarray((points - (left, top) + 0.5) * zoom - 0.5)

    corridor = maze.corridor * zoom
    start, goal = (end and tuple(placed(np.array(end)).tolist()) for end in (maze.start, maze.goal))
    ends = end_marks(start, goal, corridor, _SIDE)
    walk, path = steps(maze, priority), list[Points]()
    while True:
        frame = sheet.copy()
        paint(frame, [*(route_line(placed(np.vstack(path)), corridor, _SIDE) if path else []), *ends])
        yield frame
        if not (batch := list(islice(walk, stride))):
            return
        for step in batch:
            if step.action == "step":
                path.append(step.points)
            elif step.action == "dead-end":
                path.pop()
        walls = np.reshape([step.points for step in batch if step.action != "step"], (-1, 2, 2))
        paint(sheet, [dashed_walls(placed(walls), corridor)])


def _palette(first: Pixels) -> Image.Image:
    """One palette for every frame, so that only what moves is stored and nothing flickers."""
    palette = Image.fromarray(first).quantize(_PICTURE_COLOURS)
    palette.putpalette([*np.ravel(_MARK_COLOURS).tolist(), *(palette.getpalette() or [])])
    return palette
