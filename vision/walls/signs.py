"""Every place that may be an end of a maze: gates, marks, the centre, and words such as START."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace

import cv2
import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest

from ..readings import PlanPlacement
from ..text.end_words import EndWord, Role
from . import masks
from .evidence import Sign
from .inked_signs import Opening, opening_signs, spot_signs
from .network import STEP, Labels, Layer
from .paper import Paper

FAINTEST, FULL = 0.08, 0.9  # heights of the network's peaks
MOST_SIGNS = 12
WALL_ODDS, WALL_INK = -2.0, 0.5
CLEAR_OPENING, ROOM = 0.6, 0.5  # strengths
PEAK_MASS, PEAK_REACH, MARK_REACH = 0.73, 1.8, 3.0  # in square pitches, and in pitches
FINEST_PEAK = 11 / STEP  # the pitch below which a peak grows no narrower
# Lengths are in corridor widths.
SAME_END = 2.0  # along the floor
BESIDE_GATE = 3.0
NICHE = 2.0  # squared
FURTHEST_FLOOR = 2.0
DEEPEST_GATE = 3.0  # from the outside
GREAT_ROOM, SMALL_ROOM = 1.8, 1.3  # from its middle to its walls
LABEL_REACH = 3.0  # from a word's box to the end that it names, beyond the word's own length


def seen_signs(plan: FloorPlan, labels: Labels, paper: Paper, gaps: Sequence[Opening]) -> tuple[Sign, ...]:
    """The strongest first."""
    room, depth, signs = standing_room(plan), masks.depth_in(plan.inside), list[Sign]()
    seen = [
        *_network_signs(plan, room, depth, labels, paper),
        *opening_signs(plan, gaps),
        *spot_signs(plan, room, paper),
        *_great_room(plan, depth, GREAT_ROOM),
    ]
    near_the_rim = depth < plan.corridor / 2 + STEP + 2

    def belongs(sign: Sign, other: Sign) -> bool:
        # A mark outside may stand a little to the side of its gate, behind the outer wall.
        beside = other.opening > CLEAR_OPENING and not sign.opening and near_the_rim[sign.place]
        # But a niche in the outer wall does not take the place of an open gate.
        if beside and sign.gate > CLEAR_OPENING and not sign.walled:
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
            reasons = (max(pair, key=abs) for pair in zip(astuple(twin)[1:], astuple(sign)[1:], strict=True))
            place = sign.place if sign.centre >= ROOM > max(twin.opening, twin.marked) else twin.place
            signs[signs.index(twin)] = replace(Sign(place, *reasons), walled=twin.walled)
    if len(signs) == 1 and signs[0].way_in > CLEAR_OPENING:  # a lone gate leads somewhere
        signs += _great_room(plan, depth, SMALL_ROOM)
    # Colour that the network takes for no mark at all is often scenery.
    signs = [replace(sign, spot=sign.spot * min(1, 0.5 + 2 * sign.marked)) for sign in signs]
    return tuple(sorted(_gathered(signs, plan, labels), key=lambda sign: -sign.strength)[:MOST_SIGNS])


def _gathered(signs: list[Sign], plan: FloorPlan, labels: Labels) -> Iterator[Sign]:
    """Each sign with all that the network saw round it.

    Where it is sure of an end but not of its place, as beside a large drawing, the peak is low and broad.
    And a marked end needs a mark.
    """
    gates, marked, marks = (labels.chance(name) for name in ("gate", "marked", "marks"))
    places = (np.array([sign.place for sign in signs]) - (STEP - 1) / 2) / STEP
    pitch = float(np.median(labels.pitch[plan.inside[::STEP, ::STEP]])) / STEP
    whole = PEAK_MASS * max(pitch, FINEST_PEAK) ** 2
    for number, sign in enumerate(signs):
        window = masks.around(PlanPixel(*np.floor_divide(sign.place, STEP).tolist()), round(MARK_REACH * pitch))
        corner = window[0].start, window[1].start
        spots = np.moveaxis(np.indices(marks[window].shape), 0, -1) + corner
        away = np.linalg.norm(spots[:, :, None] - places, axis=3) / pitch
        own = away.argmin(axis=2) == number
        close = own & (away[..., number] < PEAK_REACH)
        gate, mark = (min(1.0, float(heat[window][close].sum()) / whole) for heat in (gates, marked))
        yield replace(
            sign,
            gate=sign.gate and max(sign.gate, gate),
            marked=math.sqrt(max(sign.marked, mark) * float(marks[window][own].max(initial=0))),
        )


def _great_room(plan: FloorPlan, depth: Layer, least: float) -> Iterator[Sign]:
    """A room among the corridors that dwarfs them was made for something."""
    clearance = masks.depth_in(plan.floor)
    roomiest = np.argwhere(clearance > clearance.max() - 1)
    place = PlanPixel(*roomiest[np.hypot(*(roomiest - roomiest.mean(axis=0)).T).argmin()].tolist())
    if least * plan.corridor < clearance.max() < depth[place] - plan.corridor:
        yield Sign(place, centre=ROOM)


def _network_signs(plan: FloorPlan, room: Mask, depth: Layer, labels: Labels, paper: Paper) -> Iterator[Sign]:
    heats = [labels.chance(name) / np.float32(FULL) for name in ("gate", "marked", "centre")]
    hills = np.asarray(cv2.blur(np.maximum.reduce(heats), (3, 3)), np.float32)  # their tops are flat
    near_outside = depth < DEEPEST_GATE * plan.corridor + 2 * STEP
    for _, at in masks.peaks(hills, FAINTEST, 1)[: 4 * MOST_SIGNS]:
        spot, wanted = PlanPixel(*np.rint(at).astype(int).tolist()), at * STEP + (STEP - 1) / 2
        place = nearest(room, PlanPixel(*np.rint(wanted).astype(int).tolist()))
        if math.dist(place, wanted) <= FURTHEST_FLOOR * plan.corridor + 2 * STEP:
            gate, marked, centre = (min(1.0, float(heat[masks.around(spot, 1)].max())) for heat in heats)
            gate *= bool(near_outside[place])
            leap = tuple(
                np.rint(np.linspace(wanted, place, 20)).astype(int).clip(0, np.subtract(room.shape, 1)).T
            )
            on_wall = (labels.floor[leap] < WALL_ODDS) & (paper.ink[leap] > WALL_INK)
            yield Sign(
                place, gate, marked, centre, walled=float(on_wall.any() and not on_wall[0] and gate > centre)
            )


def with_words(
    signs: tuple[Sign, ...], words: Iterable[EndWord], plan: FloorPlan, placement: PlanPlacement
) -> tuple[Sign, ...]:
    """Each word goes to the sign beside it, or is a sign itself if it stands on the floor."""
    found, room = list(signs), standing_room(plan)
    for word in words:
        box, value = word.line.box, word.strength * (1 if word.role is Role.START else -1)
        at, length = placement.to_plan(box.centre), box.length / placement.scale
        reach = LABEL_REACH * plan.corridor + length
        fits = [sign.strength**0.5 * (1 - math.dist(at, sign.place) / reach) for sign in found]
        place = nearest(room, at)
        among_walls = math.dist(at, place) < plan.corridor / 2
        if among_walls and not any(math.dist(at, sign.place) < length / 2 + plan.corridor for sign in found):
            found.append(Sign(place, word=value))
        elif max(fits, default=0) > 0 and abs(found[best := int(np.argmax(fits))].word) < abs(value):
            found[best] = replace(found[best], word=value)
        elif max(fits, default=0) <= 0 and math.dist(at, place) < length / 2 + plan.corridor:
            found.append(Sign(place, word=value / 2))
    return tuple(found)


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
