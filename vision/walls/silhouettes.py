"""The whole of a drawing that stands beside a maze. A close-up holds only the near part of a large one."""

import math

import cv2
import numpy as np

from mazelens.solver.geometry import Point, Points
from mazelens.solver.walls.plan import Mask

from ..readings import Pixels, PlanPlacement
from ..text.ocr import TextBox
from . import masks
from .views import Region, View, cropped

REACH, BESIDE, SMALLEST, LARGEST = 0.7, 0.1, 0.1, 0.65  # of the maze's size
NEAR = 2.0  # pitches, which in a coarse maze reach further than BESIDE
FADE = 0.5  # of the reach; a character counts more than the arrow before it, and than a grove further off
EDGE = 24  # levels of any channel, across three pixels
MAZE_SIZE, CHINK, THINNEST = 200, 3, 5  # pixels of the crop


def silhouette_at(picture: Pixels, view: View, maze: Region, at: Points) -> TextBox | None:
    """Round the thing that looms largest from an end, unless that runs on into the scenery."""
    size, at = math.sqrt(maze.area), at.clip(0, np.subtract(picture.shape[1::-1], 1))
    left, top = (at - REACH * size).clip(0).astype(int).tolist()
    right, bottom = (at + REACH * size).astype(int).tolist()
    pixels, placement = cropped(picture, (left, top, right, bottom), size / MAZE_SIZE)
    things = masks.parts(_outlined(pixels, _inside(view, placement, pixels.shape)), corners=True)
    reach = max(NEAR * maze.pitch, BESIDE * size) / placement.scale
    away = masks.distance_to(masks.disc(pixels.shape[:2], placement.to_plan(Point(*at.tolist())), 0)) / reach
    nearness = np.zeros(len(things.areas))
    np.maximum.at(nearness, things.numbers[away <= 1], np.exp(-((away[away <= 1] / FADE) ** 2)))
    areas = things.areas * nearness
    left, top, width, height = things.boxes[areas.argmax()].tolist()
    if not areas.any() or not SMALLEST < max(width, height) / MAZE_SIZE < LARGEST:
        return None
    middle = placement.to_picture([top + (height - 1) / 2, left + (width - 1) / 2])
    return TextBox(Point(*middle.tolist()), width * placement.scale, height * placement.scale)


def _inside(view: View, crop: PlanPlacement, shape: tuple[int, ...]) -> Mask:
    move = np.column_stack(
        [np.eye(2) * view.placement.scale, np.subtract(view.placement.origin, crop.origin)]
    )
    return masks.grown(
        cv2.warpAffine(masks.as_bytes(view.inside), move / crop.scale, shape[1::-1]) > 0, CHINK
    )


def _outlined(pixels: Pixels, maze: Mask) -> Mask:
    """What edges shut in, on ground of any colour. A lone line, such as the horizon, shuts in nothing."""
    edges = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(axis=2) > EDGE
    ground = masks.reaching_edge(masks.opened(~(edges | maze), CHINK))
    return masks.opened(~ground & ~maze, THINNEST)
