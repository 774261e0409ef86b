"""A second, small network that tells a start's mark from a goal's, as by an arrow's heading."""

from collections.abc import Sequence

import cv2
import numpy as np

from mazelens.solver.walls.plan import PlanPixel

from ..readings import Pixels
from .network import STEP, Layer, as_input, session

SIDE = 64
PITCHES = 5.5  # across a patch
OUTWARD = 1.1  # pitches from a gate to the middle of its patch
ON_THE_RIM = 0.04  # the least slope of the outline, for each pitch


def start_odds(pixels: Pixels, inside: Layer, pitch: float, places: Sequence[PlanPixel]) -> list[float]:
    """For each place, the log odds that it is a start rather than a goal. `inside` is the network's map."""
    patches = np.array([patch(pixels, inside, pitch, place) for place in places])
    both_ways = np.concatenate([patches, patches[:, :, ::-1]]).transpose(0, 3, 1, 2)
    (odds,) = session("roles.onnx").run(None, {"pixels": as_input(both_ways)})
    return list(odds.reshape(2, -1).mean(axis=0).tolist())


def patch(pixels: Pixels, inside: Layer, pitch: float, place: PlanPixel) -> Pixels:
    """The surroundings of a place, turned so that the way out of the maze is up."""
    zoom = SIDE / PITCHES / pitch
    outward = _outward(inside, pitch / STEP, np.divide(place, STEP))
    down, right = outward if outward.any() else (-1, 0)
    middle = (place + outward * OUTWARD * pitch)[::-1]
    turn = np.array([[-down, -right], [right, -down]]) / zoom
    move = np.column_stack([turn, middle - turn.sum(axis=1) * (SIDE - 1) / 2])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    shown = cv2.cvtColor(cv2.blur(pixels, (max(1, round(1 / zoom)),) * 2), cv2.COLOR_RGB2RGBA)
    return np.asarray(
        cv2.warpAffine(shown, move, (SIDE, SIDE), flags=flags, borderValue=(127,) * 4), np.uint8
    )


def _outward(inside: Layer, pitch: float, place: np.ndarray) -> np.ndarray:
    """A unit step in rows and columns, or none for a place deep in the maze."""
    rows, columns = ((np.arange(side) - at) / pitch for side, at in zip(inside.shape, place, strict=True))
    down, across = np.exp(-(rows**2) / 2), np.exp(-(columns**2) / 2)
    slope = -np.array([(rows * down) @ inside @ across, down @ inside @ (columns * across)]) / (
        2 * np.pi * pitch**2
    )
    steepness = np.hypot(*slope)
    return np.asarray(slope / steepness if steepness > ON_THE_RIM else np.zeros(2))
