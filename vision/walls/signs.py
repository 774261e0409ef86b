"""Every place that may be an end of a maze: gates, marks and the centre."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import astuple, replace
from functools import reduce

import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest

from . import masks
from .drawings import as_one_sign_each
from .evidence import Sign
from .inked_signs import Opening, dot_signs, opening_signs, spot_signs
from .network import STEP, Labels, Layer
from .network_signs import gathered, peak_signs
from .paper import Paper
from .views import FAINT_MARK

MOST_SIGNS = 12
CLEAR_OPENING, ROOM = 0.6, 0.5  # strengths
# Lengths are in corridor widths.
SAME_END = 2.0  # along the floor
BESIDE_GATE = 3.0
NICHE = 2.0  # squared
GREAT_ROOM = 1.8  # from its middle to its walls


def seen_signs(
    plan: FloorPlan, labels: Labels, paper: Paper, gaps: Sequence[Opening], drawings: Sequence[Mask]
) -> tuple[Sign, ...]:
    """The strongest first."""
    room, depth, signs = standing_room(plan), masks.depth_in(plan.inside), list[Sign]()
    seen = [
        *peak_signs(plan, room, labels, paper),
        *opening_signs(plan, gaps),
        *spot_signs(plan, room, paper),
        *dot_signs(plan, room, paper),
        *_great_room(plan, depth),
    ]
    seen = as_one_sign_each(drawings, seen, room)
    near_the_rim = depth < plan.corridor / 2 + STEP + 2

    def belongs(sign: Sign, other: Sign) -> bool:
        # A mark outside may stand a little to the side of its gate, behind the outer wall.
        beside = other.opening > CLEAR_OPENING and not sign.opening and near_the_rim[sign.place]
        # But a niche in the outer wall does not take the place of a gate that a mark plugs.
        if beside and not sign.walled and (sign.spot or _is_drawn_on(sign.place, plan, labels)):
            beside = masks.part_at(plan.floor, other.place).sum() > NICHE * plan.corridor**2
        reach = BESIDE_GATE * plan.corridor if beside else 0
        return math.dist(sign.place, other.place) < reach or is_same_end(plan, sign.place, other.place)

    # An opening's place is exact, so those come first.
    for sign in sorted(seen, key=lambda sign: -sign.strength - (sign.opening > CLEAR_OPENING))[
        : 4 * MOST_SIGNS
    ]:
        twin = next((other for other in signs if belongs(sign, other)), None)
        if twin is None:
            signs.append(sign)
        else:
            moves = _is_placed_better(sign, twin) and is_same_end(plan, sign.place, twin.place)
            signs[signs.index(twin)] = replace(_merged(twin, sign), place=sign.place if moves else twin.place)
    signs = _without_hidden_gates(signs, plan, near_the_rim, labels)
    # Colour that the network takes for no mark at all is often scenery.
    signs = [replace(sign, spot=sign.spot * min(1, 0.5 + 2 * sign.marked)) for sign in signs]
    return tuple(sorted(gathered(signs, plan, labels), key=lambda sign: -sign.strength)[:MOST_SIGNS])


def _is_drawn_on(place: PlanPixel, plan: FloorPlan, labels: Labels) -> bool:
    spot = PlanPixel(place.row // STEP, place.column // STEP)
    window = masks.around(spot, round(SAME_END * plan.corridor / STEP) + 1)
    return bool(labels.chance("marks")[window].max() > FAINT_MARK)


def _merged(sign: Sign, twin: Sign) -> Sign:
    reasons = (max(pair, key=abs) for pair in zip(astuple(sign)[1:], astuple(twin)[1:], strict=True))
    return replace(Sign(sign.place, *reasons), walled=sign.walled)


def _without_hidden_gates(signs: list[Sign], plan: FloorPlan, rim: Mask, labels: Labels) -> list[Sign]:
    """A drawing that touches the outer wall could hide a gate, but not if it stands by an open one."""
    gates = [sign for sign in signs if sign.opening > CLEAR_OPENING and sign.marked > FAINT_MARK]
    if not gates:
        return signs
    drawn = labels.chance("marks") > FAINT_MARK
    numbers = masks.parts(drawn, corners=True).numbers
    spots = {sign.place: PlanPixel(sign.place.row // STEP, sign.place.column // STEP) for sign in signs}
    by_a_drawing = masks.grown(drawn, SAME_END * plan.corridor / STEP)
    drawing_at = {
        sign.place: numbers[nearest(drawn, spots[sign.place])]
        for sign in signs
        if sign.marked > FAINT_MARK and by_a_drawing[spots[sign.place]]
    }
    for gate in (gate for gate in gates if gate.place in drawing_at):
        behind = masks.part_at(plan.floor, gate.place) & rim
        hidden = [
            sign
            for sign in signs
            if behind[sign.place]
            and not sign.opening
            and drawing_at.get(sign.place) == drawing_at[gate.place]
        ]
        signs = [
            reduce(_merged, hidden, gate) if sign is gate else sign for sign in signs if sign not in hidden
        ]
    return signs


def _is_placed_better(sign: Sign, twin: Sign) -> bool:
    """An end belongs in the middle of its room, or on its drawing rather than on the open page behind it."""
    is_behind = twin.opening and max(twin.gate, twin.marked, sign.gate) < ROOM < sign.marked
    return bool(is_behind and not sign.walled) or sign.centre >= ROOM > max(twin.opening, twin.marked)


def _great_room(plan: FloorPlan, depth: Layer) -> Iterator[Sign]:
    """A room among the corridors that dwarfs them was made for something."""
    clearance = masks.depth_in(plan.floor)
    roomiest = np.argwhere(clearance > clearance.max() - 1)
    place = PlanPixel(*roomiest[np.hypot(*(roomiest - roomiest.mean(axis=0)).T).argmin()].tolist())
    if GREAT_ROOM * plan.corridor < clearance.max() < depth[place] - plan.corridor:
        yield Sign(place, centre=ROOM)


def is_same_end(plan: FloorPlan, one: PlanPixel, other: PlanPixel) -> bool:
    """Whether a short walk joins two places. In a room or a wide gate, a longer one will do."""
    room = sum(math.dist(end, nearest(plan.walls, end)) for end in (one, other)) if plan.walls.any() else 0
    reach = round(max(SAME_END * plan.corridor, plan.corridor + room)) + STEP
    if math.dist(one, other) > reach:
        return False
    rows, columns = window = masks.around(one, reach)
    corner = rows.start, columns.start
    near = masks.part_at(plan.floor[window], PlanPixel(*np.subtract(one, corner).tolist()))
    return bool(near[tuple(np.subtract(other, corner))])


def standing_room(plan: FloorPlan) -> Mask:
    """The floor without its crannies, such as the hole in a letter, where no end is meant to lie."""
    found = masks.parts(plan.floor)
    room = found.only(found.areas >= max(1, 0.4 * plan.corridor**2))
    return room if room.any() else plan.floor
