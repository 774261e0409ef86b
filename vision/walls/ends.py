"""Weigh gates, marks and the centre as ends of the maze."""

from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.walking import FloorGraph

from . import masks
from .gateways import Gate
from .ground import Ground, apart
from .marks import Mark

# Evidence for an end. A plain gate counts 1.
GIVEN = 10.0
PLAIN_MARK, VIVID_MARK = 0.65, 1.4
CENTRE, CENTRE_ROOM = 0.3, 0.55
TIE = 0.2
"""Pairs of ends closer in weight than this are a doubt."""

NEIGHBOURS = 0.12  # of the maze's size: ends this close are more often two sides of one
SAME_LABEL = 4.0  # pitches
MOST_ENDS = 30
ROOM = 1.8  # corridors across
CENTRAL = 0.22  # of the maze's size: how far from the middle its centre may lie


@dataclass(frozen=True)
class End:
    place: Cell
    kind: Literal["gate", "mark", "centre", "given"]
    weight: float
    marks: tuple[Mark, ...] = ()
    alone: float = 0.0
    """Its weight before the floor behind it was counted."""


def possible_ends(ground: Ground, openings: list[Gate], marks: list[Mark], pitch: float) -> list[End]:
    """Every place with a claim to be an end, the strongest first."""
    gates = distinct(ground, [End(gate.place, "gate", gate.weight) for gate in openings])
    plain = gates.copy()
    inner: list[End] = []
    outer: list[End] = []
    for mark in marks:
        weight = (PLAIN_MARK + (VIVID_MARK - PLAIN_MARK) * mark.vividness) * min(1, mark.sureness / 0.85)
        within = ground.plan.inside[mark.places[:, 0], mark.places[:, 1]].mean() > 0.5
        index = _gate_beside(
            mark, plain, ground, 0.8 * pitch if within else 2 * pitch + mark.size / 2, within
        )
        place = ground.snapped(mark.centre)
        if within and mark.vividness < 0.5 and mark.distance(place) > ground.plan.corridor / 2:
            weight /= 3  # a tree or a statue, deep in a hedge
        if index is not None and plain[index].weight < 0.5 and within:
            index = None
        if index is not None:
            vouched = weight * max(0.5, mark.vividness)  # a coloured mark may well plug its gate
            gates[index] = _with_mark(
                gates[index], mark, max(vouched, plain[index].weight * (1 + weight * 0.7))
            )
        elif within or mark.distance(place) < pitch * (1 + 1.5 * mark.vividness):
            (inner if within else outer).append(End(place, "mark" if within else "gate", weight, (mark,)))
    labels = [mark for gate in gates for mark in gate.marks]  # the rest of a word is no end of its own
    outer = [
        end
        for end in outer
        if all(label.distance(end.marks[0].centre) > SAME_LABEL * pitch for label in labels)
    ]
    # A mark outside may stand at a gate that is plugged or drawn shut, above all if there is
    # no other gate, or if just one gate has a coloured mark.
    lone = len(outer) == 1 and all(gate.weight < 0.5 for gate in gates)
    twin = len(outer) == 1 and sum(gate.weight > VIVID_MARK for gate in gates) == 1
    outer = [replace(end, weight=end.weight * (1.2 if lone else 0.7 if twin else 0.35)) for end in outer]
    ends = _discount_crowds(gates) + _discount_crowds(distinct(ground, inner)) + outer
    return distinct(ground, [_discount_pocket(end, ground) for end in ends])


def distinct(ground: Ground, ends: list[End]) -> list[End]:
    """The ends, strongest first, with each that lies beside a stronger one merged into it."""
    kept: list[End] = []
    for end in sorted(ends, key=lambda end: -end.weight)[:MOST_ENDS]:
        for index, other in enumerate(kept):
            if (
                ground.side_by_side(end.place, other.place)
                and min(end.weight, other.weight) < VIVID_MARK - TIE
            ):
                kept[index] = replace(other, marks=other.marks + end.marks)
                break
        else:
            kept.append(end)
    return kept


def centre(ground: Ground, start: Cell | None) -> End:
    """The room near the middle or, with none, the central place that is farthest to walk to."""
    rows, columns = np.ogrid[: ground.networks.shape[0], : ground.networks.shape[1]]
    off_middle = np.hypot(rows - ground.middle[0], columns - ground.middle[1]) / ground.size
    central = (off_middle < CENTRAL) & ground.roomy
    if not central.any():
        return End(ground.snapped(Cell(*ground.middle.astype(int).tolist())), "centre", 0)
    if start is not None and (reached := central & (ground.networks == ground.networks[start])).any():
        central = reached
    place = masks.peak(ground.clearance * central * (1 - off_middle))
    if 2 * ground.clearance[place] > ROOM * ground.plan.corridor:
        grandest = (
            ground.clearance[place] > 0.85 * ground.clearance[ground.networks == ground.networks[place]].max()
        )
        return End(place, "centre", CENTRE_ROOM if grandest else CENTRE)
    if start is not None:
        ridge = central & (ground.clearance > 0.35 * ground.plan.corridor)
        place = FloorGraph(ground.plan.floor).walk_from(start).farthest(ridge) or place
    return End(place, "centre", CENTRE)


def ranked_pairs(ends: list[End], ground: Ground) -> list[tuple[float, End, End]]:
    """Pairs by their weight. Ends that a route joins, and that lie apart, weigh more."""
    pairs = []
    for first, second in combinations(ends[:12], 2):
        distance = apart(first.place, second.place)
        weight = first.weight + second.weight + 0.12 * min(1.0, distance / ground.size)
        weight -= 0.5 * (distance < NEIGHBOURS * ground.size)
        pairs.append((weight - 0.4 * (not ground.joins(first.place, second.place)), first, second))
    return sorted(pairs, key=lambda pair: -pair[0])


def _gate_beside(mark: Mark, gates: list[End], ground: Ground, reach: float, within: bool) -> int | None:
    near = [
        (gate.weight < 0.5, distance, index)
        for index, gate in enumerate(gates)
        if (distance := mark.distance(gate.place)) < reach
        and (not within or ground.in_sight(gate.place, ground.snapped(mark.centre)))
    ]
    return min(near)[-1] if near else None


def _with_mark(end: End, mark: Mark, weight: float) -> End:
    return replace(end, weight=max(end.weight, weight), marks=(*end.marks, mark))


def _discount_pocket(end: End, ground: Ground) -> End:
    """Little floor behind it speaks against a gate or a plain mark, but less against a coloured one."""
    least = 0.7 if end.kind == "mark" and end.weight > VIVID_MARK - TIE else 0.2
    return replace(end, weight=end.weight * min(1, least + 5 * ground.share(end.place)), alone=end.weight)


def _discount_crowds(ends: list[End]) -> list[End]:
    """Many alike are decoration, or a border that was misread."""
    alike = [sum(abs(other.weight - end.weight) < TIE for other in ends) for end in ends]
    return [
        replace(end, weight=end.weight * min(1, 3 / count)) for end, count in zip(ends, alike, strict=True)
    ]
