"""A tangle: lines as they were read, the crossings where they meet, and how each crossing is paired."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..geometry import Points, length_of
from .curves import headings

# A crossing's arms are 0 and 1 for its first pass, in and out, and 2 and 3 for its second.
PAIRINGS = ((1, 0, 3, 2), (3, 2, 1, 0), (2, 3, 0, 1))
"""For each way to pair a crossing, the arm that each arm continues in. The first is as read."""


class Pass(NamedTuple):
    """A line's way through a crossing."""

    line: int
    point: int


class Crossing(NamedTuple):
    """A place where two stretches cross or touch."""

    first: Pass
    second: Pass
    pairing: int = 0


class Tip(NamedTuple):
    line: int
    end: int
    """0 for the line's first point, 1 for its last."""


@dataclass(frozen=True, eq=False)
class Strand:
    route: Points
    tips: tuple[Tip, Tip]

    def reversed(self) -> "Strand":
        return Strand(self.route[::-1], (self.tips[1], self.tips[0]))


_Port = tuple[str, int, int]
"""Where a stretch ends: a crossing and its arm, a line and its tip, or a loop and a side of its seam."""


@dataclass(frozen=True, eq=False)
class Tangle:
    lines: tuple[Points, ...]
    """Middle lines. One that ends where it began is a closed loop, and has no tips."""
    crossings: tuple[Crossing, ...]
    width: float

    @property
    def tips(self) -> list[Tip]:
        """Every line's first tip, then every line's last."""
        return [Tip(k, end) for end in (0, 1) for k, line in enumerate(self.lines) if not is_loop(line)]

    def place_of_tip(self, tip: Tip) -> Points:
        return np.asarray(self.lines[tip.line][-tip.end])

    @cached_property
    def crossing_places(self) -> Points:
        passes = [self.lines[line][point] for crossing in self.crossings for line, point in crossing[:2]]
        return np.asarray(np.reshape(passes, (-1, 2, 2)).mean(axis=1))

    def with_next_pairing(self, index: int) -> "Tangle":
        """The tangle with one crossing paired in the next of its three ways, the smoother first."""
        crossing = self.crossings[index]
        one, other = (headings(self.lines[line])[point] for line, point in crossing[:2])
        pairing = (crossing.pairing + (1 if one @ other >= 0 else -1)) % len(PAIRINGS)
        crossings = (
            *self.crossings[:index],
            crossing._replace(pairing=pairing),
            *self.crossings[index + 1 :],
        )
        return replace(self, crossings=crossings)

    @cached_property
    def strands(self) -> list[Strand]:
        """Every strand from tip to tip, in the order of the tips they begin at."""
        stretches = dict(self._stretches())
        strands: list[Strand] = []
        reached = set()
        for tip in self.tips:
            if tip in reached:
                continue
            route, port = stretches["tip", *tip]
            parts = [route]
            while port[0] != "tip":
                route, port = stretches[self._beyond(port)]
                parts.append(route)
            reached.add(last := Tip(*port[1:]))
            strands.append(Strand(np.concatenate(parts), (tip, last)))
        return strands

    def _beyond(self, port: _Port) -> _Port:
        kind, index, arm = port
        return kind, index, 1 - arm if kind == "seam" else PAIRINGS[self.crossings[index].pairing][arm]

    def _stretches(self) -> Iterator[tuple[_Port, tuple[Points, _Port]]]:
        """Each stretch between crossings, both ways: where it begins, its points, and where it ends."""
        passes: list[list[tuple[int, int, int]]] = [[] for _ in self.lines]
        for index, crossing in enumerate(self.crossings):
            for arm, (line, point) in ((0, crossing.first), (2, crossing.second)):
                passes[line].append((point, index, arm))
        for index, points in enumerate(self.lines):
            kind = "seam" if is_loop(points) else "tip"
            stops = [
                (point, ("crossing", k, arm), ("crossing", k, arm + 1))
                for point, k, arm in sorted(passes[index])
            ]
            first, last = (kind, index, 0), (kind, index, 1)
            for (begin, _, leaving), (end, arriving, _) in pairwise(
                [(0, first, first), *stops, (len(points) - 1, last, last)]
            ):
                part = points[begin : end + 1]
                yield leaving, (part, arriving)
                yield arriving, (part[::-1], leaving)


def is_loop(line: Points) -> bool:
    return bool((line[0] == line[-1]).all())


def find_crossings(lines: Sequence[Points], reach: float) -> tuple[Crossing, ...]:
    """Where lines come within `reach` of each other or of themselves.

    Points must be evenly spaced, closer than that.
    """
    # Imported here, since every command loads this module and few need scipy.spatial.
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components
    from scipy.spatial import KDTree

    points = np.concatenate(lines)
    sizes = np.array([len(line) for line in lines])
    owner, begins = np.repeat(np.arange(len(lines)), sizes), sizes.cumsum() - sizes
    own = np.arange(len(points)) - begins[owner]
    neighbourly = 4 * reach * len(points) / sum(map(length_of, lines))
    pairs = KDTree(points).query_pairs(reach, output_type="ndarray")
    one, other = pairs.T
    apart = np.where(
        np.array([is_loop(line) for line in lines])[owner[one]],
        np.minimum(other - one, sizes[owner[one]] - other + one),
        other - one,
    )
    to_tip = np.minimum(own, sizes[owner] - 1 - own)
    at_tips = np.maximum(to_tip[one], to_tip[other]) < neighbourly
    pairs = pairs[((owner[one] != owner[other]) | (apart > neighbourly)) & ~at_tips]
    if not len(pairs):
        return ()
    near = KDTree(pairs).query_pairs(2.5, output_type="ndarray")
    meeting = connected_components(
        csr_array((np.ones(len(near)), (near[:, 0], near[:, 1])), shape=(len(pairs),) * 2)
    )[1]
    order = np.argsort(np.hypot(*(points[pairs[:, 0]] - points[pairs[:, 1]]).T), kind="stable")
    closest = pairs[order[np.unique(meeting[order], return_index=True)[1]]]
    return tuple(
        sorted(
            Crossing(Pass(int(owner[a]), int(own[a])), Pass(int(owner[b]), int(own[b]))) for a, b in closest
        )
    )
