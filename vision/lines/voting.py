"""Weigh the reading of each view against the others, and find where they do not bear it out."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree
from scipy.special import expit

from mazelens.solver.geometry import Points

from .following import SHARING, Following
from .joining import Risk
from .tips import same_strands, side_by_side, tails_of

# A view's word on a strand, in log odds: so much for seeing it, and a share of the view's own odds.
SEEN, OWN_ODDS, LEAST_SAY, MOST_SAY = 0.6, 0.55, 0.25, 3.0
TIP_WEIGHT = 0.35  # a doubtful tip is mostly a true one beside a drawing
FORKED = 0.85
SAME_TIP, TAIL_POINTS = 16, 50  # pixels of a usual view, and points of a line
SAME_LINE, LOST_POINTS = 6, 10  # likewise
STEADY_TIP = 0.6  # of the say of the views that saw a strand
NOTABLE = 0.25  # of the greatest risk to a doubtful strand: a lesser one is not pointed out
MOST_SPOTS = 4


@dataclass(frozen=True, eq=False)
class Vote:
    chosen: Following
    chances: NDArray[np.float64]
    """For each of its strands, the chance that it is right."""
    tips: list[tuple[float, Points]]
    """Each with the share of the views' say that ends its strand there, and not further into a drawing."""
    others: list[Following]
    agreeing: list[Following]
    """The views that saw the same strands as the chosen one, which is among them."""
    pixel: float

    @cached_property
    def lost_lines(self) -> list[Points]:
        """For each other view, the points of its strands that lie on none of the chosen ones."""
        chosen = KDTree(np.concatenate(self.chosen.strands))
        lines = [np.concatenate(other.strands)[::4] for other in self.others]
        return [line[chosen.query(line)[0] > self._same_line] for line in lines]

    @property
    def _same_line(self) -> float:
        return SAME_LINE * self.pixel + self.chosen.width / 2

    def weak_spots(self, least: float) -> list[Risk]:
        """Where the strands whose chance is at most `least` may go wrong, the likeliest first."""
        weak = set(np.flatnonzero(self.chances <= least).tolist())
        risks = [risk for risk in self.chosen.risks if risk.strands & weak]
        risks += [Risk(0.5, at, True, frozenset({k})) for k in weak for at in self._partings(k)]
        risks += [Risk(1, line[0], False, frozenset()) for line in self.lost_lines if len(line) > LOST_POINTS]
        risks += [Risk(1, at, False, frozenset()) for share, at in self.tips if share < STEADY_TIP]
        risks += [Risk(1, at, False, frozenset()) for at in merged_tips(self.chosen, self.pixel)]
        if all(view.forks for view in self.agreeing):
            risks += [Risk(1, at, False, frozenset()) for at in self.chosen.forks]
        spots: list[Risk] = []
        for risk in sorted(risks, key=lambda risk: -_weight(risk)):
            near = [k for k, spot in enumerate(spots) if np.hypot(*(spot.at - risk.at)) < 45 * self.pixel]
            if near:
                spots[near[0]] = spots[near[0]]._replace(strands=spots[near[0]].strands | risk.strands)
            elif not spots or _weight(risk) > NOTABLE * _weight(spots[0]):
                spots.append(risk)
        return spots[:MOST_SPOTS]

    def _partings(self, strand: int) -> list[Points]:
        """Where other views, setting out from the strand's first tip, leave it for good."""
        line, partings = self.chosen.strands[strand], []
        for other in self.others:
            if same_strands([tails_of(line / self.pixel)], _tails(other, self.pixel)).any():
                continue
            apart = np.array([KDTree(each).query(line)[0] for each in other.strands]) > self._same_line
            lead = len(line) // 25
            leaves = np.argmax(apart[:, lead:], axis=1).max()
            if leaves:
                partings.append(line[max(0, lead + leaves - 4)])
        return partings


def merged_tips(reading: Following, pixel: float) -> list[Points]:
    """Tips that two strands share, in a puzzle whose others have their own. One was led astray."""
    strands = reading.strands
    beside = side_by_side([strand / pixel for strand in strands], reading.width / pixel / 2)
    return [strands[k][-end] for k, end in beside if len(beside) <= SHARING * 2 * len(strands)]


def votes(readings: list[Following], pixel: float) -> Iterator[Vote]:
    """One for each different answer. `pixel` is how many pixels of the picture make one of a usual view."""
    says = [_say(reading) for reading in readings]
    tails = [_tails(reading, pixel) for reading in readings]
    given: list[Following] = []
    for index in np.argsort([-say.mean() for say in says]):
        if readings[index] not in given:
            same = [same_strands(tails[index], other) for other in tails]
            yield (result := _vote(readings[index], readings, says, same, pixel))
            given += result.agreeing


def _vote(
    chosen: Following,
    readings: list[Following],
    says: list[NDArray[np.float64]],
    same: list[NDArray[np.bool_]],
    pixel: float,
) -> Vote:
    """`same` says for each reading which strands of the chosen one are which of its own."""
    strands, tips = [], []
    for k, line in enumerate(chosen.strands):
        versions = [
            (reading.strands[j], float(say[j]))
            for reading, say, match in zip(readings, says, same, strict=True)
            for j in np.flatnonzero(match[k])
        ]
        for _ in range(2):
            line, support = _with_usual_tip(line[::-1], versions, pixel)
            tips.append((support, line[-1]))
        strands.append(line)
    others = [reading for reading in readings if reading is not chosen]
    agreeing = [
        reading
        for reading, match in zip(readings, same, strict=True)
        if match.any(axis=1).all() and len(match) == len(reading.strands)
    ]
    odds = np.sum([_word(match, say) for match, say in zip(same, says, strict=True)], axis=0)
    return Vote(replace(chosen, strands=strands), expit(odds), tips, others, agreeing, pixel)


def _with_usual_tip(line: Points, versions: list[tuple[Points, float]], pixel: float) -> tuple[Points, float]:
    """The line ending where most of its versions do, and their share.

    Each version comes with its view's say.
    """
    alike = [
        min(each, each[::-1], key=lambda way: np.hypot(*(way[[0, -1]] - line[[0, -1]]).T).sum())
        for each, _ in versions
    ]
    tips, says = np.array([each[-1] for each in alike]), np.array([say for _, say in versions])
    apart = np.linalg.norm(tips[:, None] - tips, axis=2)
    usual = int(np.argmin(apart @ says))
    tail = alike[usual][-min(TAIL_POINTS, len(alike[usual]) // 3) :]
    last = len(line) - min(2 * TAIL_POINTS, len(line) * 2 // 3)
    gaps = np.hypot(*(line[last:] - tail[0]).T)
    if gaps.min() < SAME_TIP * pixel:
        line = np.concatenate([line[: last + int(gaps.argmin())], tail])
    return line, float(says[np.hypot(*(tips - line[-1]).T) < SAME_TIP * pixel].sum() / says.sum())


def _tails(reading: Following, pixel: float) -> list[Points]:
    return [tails_of(line / pixel) for line in reading.strands]


def _say(reading: Following) -> NDArray[np.float64]:
    """How much a view's word counts for each of its strands."""
    chances = np.full(len(reading.strands), 0.999)
    for risk in reading.risks:
        chances[list(risk.strands)] *= 1 - _weight(risk)
    chances *= FORKED ** min(len(reading.forks), 2)
    return np.asarray((SEEN + OWN_ODDS * np.log(chances / (1 - chances))).clip(LEAST_SAY, MOST_SAY))


def _word(match: NDArray[np.bool_], say: NDArray[np.float64]) -> NDArray[np.float64]:
    """A view's word for each strand that it saw too, and against the rest as far as
    it trusts what it saw instead.
    """
    instead = say[~match.any(axis=0)]
    against = float(np.median(instead)) if len(instead) else float(np.median(say)) / 2
    return np.asarray(np.where(match.any(axis=1), (match * say).max(axis=1), -against))


def _weight(risk: Risk) -> float:
    return risk.chance * (1 if risk.is_crossing else TIP_WEIGHT)
