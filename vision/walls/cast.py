"""One look at a whole illustration, to tell the drawings at its ends from the scenery.

The wall network sees a few corridors at a time, where a tree beside a dead end is as good as a house.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np
import scipy

from mazelens.solver.doubts import SURE
from mazelens.solver.geometry import Points
from mazelens.solver.walls.plan import PlanPixel

from ..readings import Pixels, PlanPlacement
from . import masks
from .evidence import Sign
from .figures import LIKELY, Figure
from .network import Layer, session
from .views import Region, cropped

CAST = "cast.onnx"
SIDE, CELL = 288, 8  # pixels of the network's square, and of each place in its answer
BEYOND = 127  # the grey of what lies off the picture
MAZE_SHARE = 0.7  # of the square's side
REACH = 3  # cells round a peak, whose chances add up to that of an end
BESIDE = 2  # times that reach, a drawing may stand to one side of its gate
FAINTEST_PEAK = 0.0025
PLAIN = 0.5  # by so much, the second end must be likelier than a third
UNDERSTUDY = 0.2  # with this chance, a third drawing that is like an end may as well be one
TRUST = 0.9  # at most so much of another sign's strength is taken from it
MINOR, MOST_SEEN = 0.1, 8  # the least chance of a player that gets a close look, and how many do
FADING = "gate", "marked", "centre", "spot"  # what scenery can pass for, unlike a word or a gap in the ink


class Player(NamedTuple):
    """A drawing that may stand at an end."""

    chance: float
    at: Points
    """On the picture."""
    start_odds: float
    figure: Figure = Figure()
    """From close up, if there are more than two to choose from."""

    def is_like(self, other: "Player") -> bool:
        """Whether both are characters, or both prizes."""
        own, its = self.figure, other.figure
        return max(min(own.character, its.character), min(own.prize, its.prize)) > LIKELY


@dataclass(frozen=True)
class Cast:
    players: list[Player]
    """The likeliest first. The first two are the leads."""
    reach: float

    @property
    def has_two_leads(self) -> bool:
        _, second, third, *_ = [player.chance for player in self.players] + [0, 0, 0]
        return second - third > PLAIN

    @property
    def is_plain(self) -> bool:
        """Whether the page shows two ends, and no drawing that could stand in for one."""
        leads, others = self.players[:2], (each for each in self.players[2:] if each.chance > UNDERSTUDY)
        return self.has_two_leads and not any(each.is_like(lead) for each in others for lead in leads)

    def without_scenery(self, figure_at: Callable[[Points], Figure]) -> "Cast":
        """From close up a tree is plainly a tree. But it may be the goal, unless a character has a prize."""
        likely = [player for player in self.players[:MOST_SEEN] if player.chance > MINOR]
        if len(likely) <= 2:
            return self
        seen = [player._replace(figure=figure_at(player.at)) for player in likely]
        clear = [player.figure for player in seen if player.chance > LIKELY]
        if any(own.character > LIKELY for own in clear) and any(own.prize > LIKELY for own in clear):
            seen = [
                each._replace(chance=each.chance * (1 - TRUST * each.figure.scenery))
                if each.figure.scenery > LIKELY
                else each
                for each in seen
            ]
        return replace(self, players=sorted(seen + self.players[len(seen) :], key=lambda each: -each.chance))

    def weighed(self, signs: Sequence[Sign], placement: PlanPlacement) -> tuple[Sign, ...]:
        """The signs at the leads are marked, and the rest fade. The strongest come first."""
        signs = [self._weighed(sign, placement.to_picture(sign.place)) for sign in signs]
        return tuple(sorted(signs, key=lambda sign: -sign.strength))

    def stands_at(self, ends: Points) -> bool:
        return all(any(self._nearness(lead, end) for end in ends) for lead in self.players[:2])

    def apart_from(self, ends: Points) -> list[Points]:
        """Where it is sure of other ends than these."""
        sure = (player for player in self.players if player.chance > SURE)
        return [player.at for player in sure if not any(self._is_beside(player, end) for end in ends)]

    def forwards(self, ends: Points) -> float:
        """The log odds that the first of two ends is the start."""
        start, goal = map(self._player_at, ends)
        return start.start_odds - goal.start_odds if start and goal else 0

    def _weighed(self, sign: Sign, at: Points) -> Sign:
        """The view is too coarse to choose between two signs at one drawing, so neither fades."""
        own, second = self._player_at(at), self.players[1].chance
        if own and own.chance >= second:
            return replace(sign, marked=max(sign.marked, own.chance * self._nearness(own, at)))
        share = max(own.chance / second if own else 0, 1 - TRUST * second)
        return replace(sign, **{name: share * getattr(sign, name) for name in FADING})

    def _is_beside(self, player: Player, end: Points) -> bool:
        """Near it, and with no other drawing nearer."""
        others = (math.dist(each.at, end) for each in self.players if each.figure.drawn > LIKELY)
        return math.dist(player.at, end) <= min([BESIDE * self.reach, *others])

    def _player_at(self, at: Points) -> Player | None:
        return next((player for player in self.players if self._nearness(player, at)), None)

    def _nearness(self, player: Player, at: Points) -> float:
        return max(0, 1 - math.dist(at, player.at) / self.reach)


def cast_of(picture: Pixels, region: Region) -> Cast:
    side = max(region.right - region.left, region.bottom - region.top) / MAZE_SHARE
    corner = np.array([region.left + region.right - side, region.top + region.bottom - side]) / 2
    square, cell = _square(picture, corner, side), CELL * side / SIDE
    chances, starts = (_seen(square) + _seen(square[:, ::-1])[..., ::-1]) / 2
    players = []
    for _, at in masks.peaks(np.asarray(cv2.blur(chances, (3, 3))), FAINTEST_PEAK, REACH - 1):
        window = masks.around(PlanPixel(*np.rint(at).astype(int).tolist()), REACH)
        # Rounded, since the last digits vary with the number of threads.
        if chance := round(float(chances[window].sum()), 2):
            start_odds = round(float(np.average(starts[window], weights=chances[window])), 2)
            players.append(Player(min(1, chance), corner + (at[::-1] + 0.5) * cell, start_odds))
            chances[window] = 0
    return Cast(sorted(players, key=lambda player: -player.chance), REACH * cell)


def _seen(square: Pixels) -> Layer:
    """For each cell, the chance of an end, and the log odds that it is a start."""
    pixels = np.ascontiguousarray(square.transpose(2, 0, 1)[None]) / np.float32(255)
    odds, start_odds = session(CAST).run(None, {"pixels": pixels})[0][0]
    return np.stack([scipy.special.expit(odds), start_odds])


def _square(picture: Pixels, corner: Points, side: float) -> Pixels:
    left, top = corner.clip(0).astype(int).tolist()
    right, bottom = np.ceil(corner + side).astype(int).tolist()
    pixels, placement = cropped(picture, (left, top, right, bottom), side / SIDE)
    shift = np.column_stack([np.eye(2), np.rint((placement.origin - corner) / placement.scale)])
    return np.asarray(cv2.warpAffine(pixels, shift, (SIDE, SIDE), borderValue=(BEYOND,) * 3), np.uint8)
