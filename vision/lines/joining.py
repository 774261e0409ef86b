"""Join pieces into lines by the likeliest pairing of their ends, and weigh its rivals."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazelens.solver.geometry import Points, resampled
from mazelens.solver.lines.curves import dot, unit
from mazelens.solver.lines.pairing import Link, best_pairings

from .linker import Prices, price
from .links import Candidates
from .selection import SHORTEST_LOOSE_STRAND, SHORTEST_STRAND, of_the_tangle
from .tips import same_strands, tails_of

MOST_RIVALS = 80
DEAREST = 26.0  # price of a link or a drop that is still considered
DISCOURAGEMENT = 7.0  # added to the price of an end's choice that goes against the rest of the puzzle
TEMPERATURE = 2.0  # both ends of a link pay for the same evidence
WIDEST_MARGIN = 10.0  # a pairing that costs this much more than the best is no rival


class Risk(NamedTuple):
    """A place where the answer may have gone wrong."""

    chance: float
    at: Points
    is_crossing: bool
    """Otherwise a strand stops there, at what may be no tip."""
    strands: frozenset[int]


class Run(NamedTuple):
    """Pieces joined into a line."""

    entries: list[int]
    """The end by which each piece is entered."""
    links: list[int]

    @property
    def is_closed(self) -> bool:
        return len(self.links) == len(self.entries)

    @property
    def ends(self) -> list[int]:
        return [self.entries[0], self.entries[-1] ^ 1]


class Joiner:
    """The likely pairings of the pieces' ends, and the lines that each makes."""

    def __init__(self, found: Candidates) -> None:
        self.found = found
        self.prices: Prices = price(found)
        self.at = np.array([piece[end] for piece in found.pieces for end in (0, -1)])
        self._known_tails: dict[tuple[int, ...], Points] = {}
        self._stops, self._joins = self.prices.stops.copy(), self.prices.links.copy()
        self._pair()

    def best(self) -> tuple[list[Run], list[Points], list[int]]:
        """The runs of the best pairing, their lines, and which of them belong to the puzzle."""
        runs = self.runs(self.pairings[0].links)
        lines = [resampled(self.line(run), 1.5) for run in runs]
        return runs, lines, of_the_tangle(lines, [self.has_tips(run) for run in runs], self.found.width)

    def discourage_stops(self, ends: list[int]) -> None:
        self._stops[ends] += DISCOURAGEMENT
        self._pair()

    def discourage_sharp_turns(self) -> None:
        ways = unit(
            np.array([piece[0] - piece[:6][-1] for each in self.found.pieces for piece in (each, each[::-1])])
        )
        self._joins += 2 * DISCOURAGEMENT * (dot(*ways[self.found.links.T]) > 0)
        self._pair()

    def _pair(self) -> None:
        found = self.found
        # Dropping a piece is pairing its two ends with each other, so drops follow the links in one list.
        pairs = np.concatenate([found.links, np.arange(len(self.at)).reshape(-1, 2)])
        costs = np.concatenate([self._joins, self.prices.drops])
        self._options = np.flatnonzero(
            costs < np.minimum(DEAREST, self._stops[pairs].sum(axis=1) + WIDEST_MARGIN)
        )
        self._links = [Link(int(pairs[k, 0]), int(pairs[k, 1]), float(costs[k])) for k in self._options]
        self.pairings = best_pairings(self._stops.tolist(), self._links, WIDEST_MARGIN)

    def runs(self, pairing: frozenset[int]) -> list[Run]:
        onward, seen = {}, set()
        for index in pairing:
            one, other, _ = self._links[index]
            if (link := int(self._options[index])) < len(self.found.links):
                onward[one], onward[other] = (other, link), (one, link)
            else:
                seen.add(one // 2)
        runs = []
        for end in sorted(
            range(len(self.at)), key=onward.__contains__
        ):  # after the free ends, only loops are left
            run = Run([], [])
            while end // 2 not in seen:
                seen.add(end // 2)
                run.entries.append(end)
                if end ^ 1 in onward:
                    end, link = onward[end ^ 1]
                    run.links.append(link)
            if run.entries:
                runs.append(run)
        return runs

    def line(self, run: Run) -> Points:
        return np.concatenate(list(self._parts(run)))

    def _parts(self, run: Run) -> Iterator[Points]:
        for k, end in enumerate(run.entries):
            yield self.found.pieces[end // 2][:: -1 if end % 2 else 1]
            for link in run.links[k : k + 1]:
                yield self.found.paths[link][:: 1 if self.found.links[link, 0] == end ^ 1 else -1]

    def has_tips(self, run: Run) -> bool:
        return not run.is_closed and bool(self.prices.tip_chances[run.ends].min() > 0.5)

    def risks(self, answer: list[Run]) -> Iterator[Risk]:
        """The likeliest rival pairing for each set of strands that one would lead elsewhere."""
        best, *rivals = self.pairings
        seen = set()
        for rival in rivals[:MOST_RIVALS]:
            if (
                not self.drops_much(rival.links - best.links)
                and (change := self.change(answer, rival.links))
                and change not in seen
            ):
                seen.add(change)
                yield Risk(
                    1 / (1 + np.exp(rival.margin / TEMPERATURE)),
                    self.place(best.links ^ rival.links),
                    True,
                    change,
                )

    def drops_much(self, links: frozenset[int]) -> bool:
        """Whether a long piece is dropped.

        That asks what is a strand at all, which other views answer better.
        """
        dropped = self._options[list(links)] - len(self.found.links)
        return any(len(self.found.pieces[k]) > SHORTEST_LOOSE_STRAND / 2 for k in dropped[dropped >= 0])

    def change(self, answer: list[Run], pairing: frozenset[int]) -> frozenset[int]:
        """Which strands of the answer no longer join the same tips under another pairing."""
        runs = {frozenset(run.ends): run for run in self.runs(pairing) if not run.is_closed}
        moved = [k for k, run in enumerate(answer) if not runs.pop(frozenset(run.ends), None)]
        if not moved:
            return frozenset()
        others = [self._tails(run) for run in runs.values() if self._is_long(run)]
        kept = same_strands([self._tails(answer[k]) for k in moved], others)
        return frozenset(k for k, same in zip(moved, kept, strict=True) if not same.any())

    def _is_long(self, run: Run) -> bool:
        return sum(len(self.found.pieces[end // 2]) for end in run.entries) > SHORTEST_STRAND

    def _tails(self, run: Run) -> Points:
        key = tuple(run.entries)
        if key not in self._known_tails:
            self._known_tails[key] = tails_of(self.line(run))
        return self._known_tails[key]

    def place(self, difference: frozenset[int]) -> Points:
        """Where two pairings differ: the middle of the link that lies most central among those exchanged."""
        middles = np.array([self.at[list(self._links[index][:2])].mean(axis=0) for index in difference])
        return np.asarray(middles[np.argmin(np.hypot(*(middles - middles.mean(axis=0)).T))])
