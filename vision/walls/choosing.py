"""Choose a maze's two ends, and say which is the start."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.walking import FloorGraph

from . import masks
from .ends import CENTRE_ROOM, GIVEN, TIE, End, centre, distinct, ranked_pairs
from .ground import Ground, apart
from .marks import CLEAR_ARROW, Mark

ENOUGH = 1.1  # the least weight of a pair to stand by: a gate and a centre, or two plain marks
CLEAR_END = 0.9  # the weight of an open gate, or a coloured mark
POCKET = 0.12  # of the floor: a gate to less is no way to the centre
ONE_ENTRANCE = 0.25  # of the maze's size: gates this close may be two sides of a way to the centre
WEAKEST_RIVAL = 0.29  # just under a centre with no room
UNMARKED_RIVAL = 0.6  # the least weight for a bare gate to rival two ends that have marks
BAY = 0.01  # of the floor: a gate to less is a bay in the outline
FAINT_GATE = 0.38
ELSEWHERE = 0.1  # of the maze's size: a rival nearer than this to an end is the same end
CLEAR_COLOUR = 12.0  # Lab a: towards green or red


@dataclass(frozen=True)
class Choice:
    start: End
    goal: End
    weight: float
    rival: End | None = None
    """Another end with about as good a claim."""

    @property
    def guessed(self) -> bool:
        return self.weight < ENOUGH

    @property
    def to_centre(self) -> bool:
        """Whether an end is the centre, with no mark to say so."""
        return any(end.kind == "centre" and not end.marks for end in (self.start, self.goal))

    @property
    def clear(self) -> bool:
        return min(self.start.weight, self.goal.weight) > CLEAR_END


def choose_ends(ground: Ground, found: list[End], start: Cell | None, goal: Cell | None) -> Choice:
    given = [End(ground.snapped(place), "given", GIVEN) for place in (start, goal) if place]
    if len(given) == 2:
        return Choice(given[0], given[1], 2.0)
    if given:
        other, rival = _other_end(ground, found, given[0].place)
        return Choice(*((given[0], other) if start else (other, given[0])), 1 + other.weight, rival)
    if (
        found
        and found[0].kind == "gate"
        and ground.share(found[0].place) > POCKET
        and (len(found) < 2 or found[1].weight < _rivals_centre(found[1]))
    ):
        found = _with_centre(ground, found, found[0].place)
    elif len(found) == 1:
        found = _with_centre(ground, found, None)
    if len(found) < 2:
        return Choice(*_farthest_pair(ground), 0)
    (weight, first, second), *others = ranked_pairs(found, ground)
    ties = [end for other, *pair in others if other > weight - TIE for end in pair]
    return Choice(first, second, weight, next(_rivals(ground, (first, second), ties, found), None))


def _rivals(ground: Ground, chosen: tuple[End, End], ties: list[End], found: list[End]) -> Iterator[End]:
    """Other places with a claim. `ties` are the ends of the pairs that weigh about as much."""
    first, second = chosen
    for end in ties:
        least = UNMARKED_RIVAL if first.marks and second.marks and not end.marks else WEAKEST_RIVAL
        if end.weight > least and all(
            apart(end.place, own.place) > ELSEWHERE * ground.size for own in chosen
        ):
            yield end
    kinds = {first.kind, second.kind}
    to_plain_mark = "gate" in kinds and any(end.kind == "mark" and end.weight < CLEAR_END for end in chosen)
    if to_plain_mark or "centre" in kinds:  # a second gate, however faint, would be the way out
        others = (end for end in found if end.kind == "gate" and end is not first and end is not second)
        yield from (gate for gate in others if _may_be_way_out(gate, ground))
    if to_plain_mark and sum(end.kind == "mark" for end in found) > 2:  # it may be one of the trees
        yield centre(ground, None)
    if kinds == {"gate"} and apart(first.place, second.place) < ONE_ENTRANCE * ground.size:
        middle = centre(ground, first.place)
        if middle.weight >= CENTRE_ROOM:
            yield middle


def runs_backward(choice: Choice, ground: Ground, read_word: Callable[[Mark], int]) -> bool:
    """Whether its goal is the start: by words, colours and arrows, else from a gate inward or downward."""
    ends = choice.start, choice.goal
    if any(end.kind == "given" for end in ends):
        return False
    clues: tuple[Callable[[End], float], ...] = (
        lambda end: sum(read_word(mark) for mark in end.marks[:2] if _may_be_writing(mark)),
        lambda end: sum(-np.sign(mark.tint[0]) for mark in end.marks if abs(mark.tint[0]) > CLEAR_COLOUR),
        lambda end: _points_inward(end, ground),
        lambda end: end.kind == "gate",
        lambda end: -(end.place.row + 0.5 * end.place.column),
    )
    lead = next((lead for clue in clues if (lead := clue(ends[0]) - clue(ends[1]))), 1)
    return bool(lead < 0)


def _other_end(ground: Ground, found: list[End], given: Cell) -> tuple[End, End | None]:
    """The best end that the given one is not, and its rival. From within the maze, the nearest way out."""
    others = [end for end in found if not ground.side_by_side(end.place, given)]
    exits = [
        end for end in others if end.kind == "gate" and end.weight > 0.8 and ground.joins(given, end.place)
    ]
    if exits and len(others) == len(found):
        walk = FloorGraph(ground.plan.floor, ground.plan.bridges).walk_from(given)
        ways = [(len(way), end) for end in exits if (way := walk.way_to(end.place)) is not None]
        return min(ways, key=lambda way: way[0])[1], None
    others = [end for end in _with_centre(ground, others, given) if not ground.side_by_side(end.place, given)]
    if not others:
        return max(_farthest_pair(ground), key=lambda end: apart(end.place, given)), None
    best, *rest = sorted(others, key=lambda end: 0.4 * (not ground.joins(given, end.place)) - end.weight)
    return best, next((end for end in rest if end.weight > best.weight - TIE), None)


def _may_be_way_out(gate: End, ground: Ground) -> bool:
    """A clear gate counts even where a misread wall has cut off most of the floor behind it."""
    return gate.weight > FAINT_GATE or (gate.alone > CLEAR_END and ground.share(gate.place) > BAY)


def _rivals_centre(end: End) -> float:
    """The weight from which a second end leaves the centre no claim."""
    return CENTRE_ROOM if end.kind == "gate" else CENTRE_ROOM + TIE


def _with_centre(ground: Ground, found: list[End], start: Cell | None) -> list[End]:
    """The ends and the centre. A mark at the centre is the stronger for lying there."""
    middle = centre(ground, start)
    for index, end in enumerate(found):
        if end.kind == "mark" and ground.side_by_side(end.place, middle.place):
            return distinct(
                ground,
                [*found[:index], replace(middle, weight=middle.weight + end.weight / 2), *found[index:]],
            )
    return distinct(ground, [*found, middle])


def _farthest_pair(ground: Ground) -> tuple[End, End]:
    """Opposite corners of the largest floor: the usual ends of a maze that marks none."""
    middle = (ground.networks == ground.areas.argmax()) & (ground.clearance > 0.35 * ground.plan.corridor)
    places = np.argwhere(middle if middle.any() else ground.roomy)
    first, last = (Cell(*places[pick(places.sum(axis=1))].tolist()) for pick in (np.argmin, np.argmax))
    return End(first, "centre", 0), End(last, "centre", 0)


def _may_be_writing(mark: Mark) -> bool:
    """Solid dots and boxes are not worth a call to Tesseract."""
    return len(mark.places) > 20 and mark.patterned


def _points_inward(end: End, ground: Ground) -> float:
    if end.kind != "gate":
        return 0
    box = masks.around(end.place, int(1.5 * ground.plan.corridor) + 1)
    inward = (
        np.argwhere(ground.plan.inside[box]).mean(axis=0) + np.array([box[0].start, box[1].start]) - end.place
    )
    inward /= max(1e-6, float(np.hypot(*inward)))
    return sum(np.sign(lean) for mark in end.marks if abs(lean := mark.pointing(inward)) > CLEAR_ARROW)
