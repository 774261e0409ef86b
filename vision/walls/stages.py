"""Pictures of the stages of a wall reading, for --debug."""

import cv2
import numpy as np

from mazelens.solver.walls.plan import WallMaze

from ..readings import Pixels
from .views import View

OUTSIDE, FLOOR, WALL = (170, 170, 170), (255, 255, 255), (0, 0, 0)
RED, GREEN, BLUE = (230, 30, 30), (0, 170, 60), (40, 90, 255)


def labels(view: View) -> Pixels:
    """The crop beside what the network saw: the maze white, its walls black, marks red."""
    seen = np.full(view.pixels.shape, OUTSIDE, np.float32)
    for chance, colour in ((view.layers.inside, FLOOR), (view.layers.walls, WALL), (view.layers.marks, RED)):
        seen += (np.array(colour, np.float32) - seen) * chance[..., None]
    return np.hstack([view.pixels, seen.astype(np.uint8)])


def plan(maze: WallMaze) -> Pixels:
    """The floor plan with its bridges blue, its start green and its goal red."""
    drawn = np.full((*maze.plan.floor.shape, 3), OUTSIDE, np.uint8)
    drawn[maze.plan.inside] = WALL
    drawn[maze.plan.floor] = FLOOR
    for first, second in maze.plan.bridges:
        cv2.line(drawn, first[::-1], second[::-1], BLUE, 2)
    for end, colour in ((maze.start, GREEN), (maze.goal, RED)):
        cv2.circle(drawn, end[::-1], int(maze.plan.corridor / 2), colour, -1)
    return drawn
