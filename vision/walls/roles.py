"""Tell a start from a goal by where an arrow points."""

import numpy as np
from numpy.typing import NDArray

from mazelens.solver.walls.plan import PlanPixel

from .network import STEP, Labels, Layer

Vector = NDArray[np.float64]

REACH = 2.5  # pitches from an end, over which a mark counts less and less
ON_THE_RIM = 0.04  # the least slope of the outline, for each pitch
ARROW_ODDS = 5.0  # of a clear arrow


def start_odds(labels: Labels, place: PlanPixel) -> float:
    """The log odds that an arrow near a place makes it a start rather than a goal."""
    at = np.divide(place, STEP)
    pitch = float(labels.pitch[place.row // STEP, place.column // STEP]) / STEP
    inside, arrows = labels.chance("inside"), labels.chance("arrow")
    offsets = np.moveaxis(np.indices(inside.shape), 0, -1) - at
    nearness = np.exp(-((offsets / pitch / REACH) ** 2).sum(axis=2) / 2)
    tip = np.unravel_index((arrows * nearness).argmax(), arrows.shape)
    heading = np.array([labels.map(name)[tip] for name in ("down", "across")])
    # An arrow at a start points to the first corridor, whether from in front or from the side.
    way_in = 1.5 * pitch * _inward(inside, offsets / pitch, pitch) - offsets[tip]
    pointing = heading @ way_in / (np.hypot(*way_in) + 1) * arrows[tip] * np.sqrt(nearness[tip])
    return float(ARROW_ODDS * pointing)


def _inward(inside: Layer, offsets: Vector, pitch: float) -> Vector:
    """A unit step in rows and columns, or none for a place deep in the maze."""
    weights = inside * np.exp(-(offsets**2).sum(axis=2) / 2) / (2 * np.pi * pitch**2)
    slope = np.tensordot(weights, offsets)
    steepness = np.hypot(*slope)
    return np.asarray(slope / steepness if steepness > ON_THE_RIM else np.zeros(2))
