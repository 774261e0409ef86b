"""One look at a whole illustration, to tell the drawings at its ends from the scenery.

The wall network sees a few corridors at a time, where a tree beside a dead end is as good as a house.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
import scipy

from mazelens.solver.geometry import Points
from mazelens.solver.walls.plan import FloorPlan, PlanPixel

from ..readings import Pixels, PlanPlacement
from . import masks
from .evidence import Sign
from .network import Layer, session
from .views import cropped

CAST = "cast.onnx"
SIDE, CELL = 288, 8  # pixels of the network's square, and of each place in its answer
BEYOND = 127  # the grey of what lies off the picture
MAZE_SHARE = 0.7  # of the square's side
REACH = 3  # cells round a peak, whose chances add up to that of an end
FAINTEST_PEAK = 0.0025
PLAIN = 0.5  # the chance of the second end
NEAR = 1.0


class Player(NamedTuple):
    """A drawing that may stand at an end."""

    chance: float
    at: Points
    """Row and column on the plan."""


@dataclass(frozen=True)
class Cast:
    players: list[Player]
    """Two or more, the likeliest first."""
    reach: float

    def weighed(self, signs: Sequence[Sign]) -> tuple[Sign, ...]:
        """Each player marks one sign, and the signs of scenery fade. The strongest come first."""
        chances: dict[Sign, float] = {}
        for player in self.players:
            if sign := self._sign_of(player, signs):
                chances.setdefault(sign, player.chance)
        signs = [_reweighed(sign, chances.get(sign, 0), self.players[1].chance) for sign in signs]
        return tuple(sorted(signs, key=lambda sign: -sign.strength))

    def stands_at(self, ends: Sequence[PlanPixel]) -> bool:
        return all(any(math.dist(end, lead.at) < self.reach for end in ends) for lead in self.players[:2])

    def _sign_of(self, player: Player, signs: Sequence[Sign]) -> Sign | None:
        away = {sign: math.dist(sign.place, player.at) / self.reach for sign in signs}
        near = (sign for sign in signs if away[sign] < 1)
        return max(near, key=lambda sign: (sign.strength + 0.2) * (1 - away[sign]), default=None)


def cast_of(picture: Pixels, plan: FloorPlan, placement: PlanPlacement) -> Cast | None:
    """None unless the page plainly shows two ends."""
    found, reach = players(picture, plan, placement)
    return Cast(found, reach * NEAR) if len(found) >= 2 and found[1].chance > PLAIN else None


def players(picture: Pixels, plan: FloorPlan, placement: PlanPlacement) -> tuple[list[Player], float]:
    left, top, width, height = cv2.boundingRect(masks.as_bytes(plan.inside))
    side = max(width, height) / MAZE_SHARE
    corner, cell = np.array([top + height / 2, left + width / 2]) - side / 2, CELL * side / SIDE
    square = _square(picture, placement.to_picture(corner), side * placement.scale)
    chances = (_chances(square) + _chances(square[:, ::-1])[:, ::-1]) / 2
    found = []
    for _, at in masks.peaks(np.asarray(cv2.blur(chances, (3, 3))), FAINTEST_PEAK, REACH - 1):
        own = chances[masks.around(PlanPixel(*np.rint(at).astype(int).tolist()), REACH)]
        # Rounded, since the last digits vary with the number of threads.
        found.append(Player(min(1, round(float(own.sum()), 2)), corner + (at + 0.5) * cell))
        own[:] = 0
    return sorted(found, key=lambda player: -player.chance), REACH * cell


def _reweighed(sign: Sign, chance: float, second: float) -> Sign:
    if chance >= second:
        return replace(sign, marked=max(sign.marked, chance))
    share = max(0.1, chance / second)
    faded = {name: share * getattr(sign, name) for name in ("gate", "marked", "centre", "spot")}
    return replace(sign, **faded)


def _chances(square: Pixels) -> Layer:
    pixels = np.ascontiguousarray(square.transpose(2, 0, 1)[None]) / np.float32(255)
    return np.asarray(scipy.special.expit(session(CAST).run(None, {"pixels": pixels})[0][0, 0]))


def _square(picture: Pixels, corner: Points, side: float) -> Pixels:
    left, top = corner.clip(0).astype(int).tolist()
    right, bottom = np.ceil(corner + side).astype(int).tolist()
    pixels, placement = cropped(picture, (left, top, right, bottom), side / SIDE)
    shift = np.column_stack([np.eye(2), np.rint((placement.origin - corner) / placement.scale)])
    return np.asarray(cv2.warpAffine(pixels, shift, (SIDE, SIDE), borderValue=(BEYOND,) * 3), np.uint8)
