"""Pictures of the stages of a wall reading, for --debug."""

import cv2
import numpy as np

from ..readings import Pixels
from .cast import Cast
from .reading import WallReading
from .views import View

OUTSIDE, FLOOR, WALL = (170, 170, 170), (255, 255, 255), (0, 0, 0)
RED, GREEN, BLUE, ORANGE = (230, 30, 30), (0, 170, 60), (40, 90, 255), (255, 150, 0)
HEATS = {"centre": BLUE, "gate": GREEN, "marked": RED, "crossing": ORANGE}


def labels(view: View) -> Pixels:
    """The crop beside what the network saw: floor white, walls black, ends and crossings in colour."""
    seen = np.full(view.pixels.shape, OUTSIDE, np.float32)
    floor = 0.5 + 0.5 * np.tanh(view.labels.floor[..., None] / 2)
    for name, colour in {"inside": floor * FLOOR, **HEATS}.items():
        seen += (np.array(colour, np.float32) - seen) * view.labels.enlarged(view.labels.chance(name))[
            ..., None
        ]
    return np.hstack([view.pixels, seen.astype(np.uint8)])


def cast(picture: Pixels, seen: Cast) -> Pixels:
    """The picture with a ring round each drawing that may be at an end: green if a start, bold if likely."""
    drawn = picture.copy()
    for chance, at, start_odds, _ in seen.players:
        colour, width = GREEN if start_odds > 0 else RED, 1 + int(chance * seen.reach / 5)
        cv2.circle(drawn, at.astype(int).tolist(), int(seen.reach), colour, width)
    return drawn


def plan(reading: WallReading) -> Pixels:
    """The floor plan with its bridges blue, its start green, its goal red and other possible ends ringed."""
    maze, size = reading.maze, int(reading.maze.plan.corridor / 2)
    drawn = np.full((*maze.plan.floor.shape, 3), OUTSIDE, np.uint8)
    drawn[maze.plan.inside] = WALL
    drawn[maze.plan.floor] = FLOOR
    for first, second in maze.plan.bridges:
        cv2.line(drawn, first[::-1], second[::-1], BLUE, 2)
    for sign in reading.evidence.signs if reading.evidence else ():
        cv2.circle(drawn, sign.place[::-1], size + 3, ORANGE, 1 + int(2 * sign.strength))
    for end, colour in ((maze.start, GREEN), (maze.goal, RED)):
        cv2.circle(drawn, end[::-1], size, colour, -1)
    return drawn
