"""Give each word such as START to the end that it names."""

import math
from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest

from ..readings import Pixels
from ..text.end_words import INITIAL, EndWord, Role
from . import masks
from .evidence import Sign
from .signposts import arrow_point
from .signs import standing_room
from .views import View

REACH = 3.0  # corridor widths from a word's box to the end that it names, beyond half the word's length
BEHIND_A_WALL = 0.15  # of a sign's claim to a word is left
INITIAL_SIZE, INITIAL_SHARE = 3.0, 0.12  # corridor widths, and of the maze's size


def with_words(
    signs: tuple[Sign, ...], words: Iterable[EndWord], picture: Pixels, plan: FloorPlan, view: View
) -> tuple[Sign, ...]:
    """Each word goes to the sign beside it, or is a sign itself if it stands on the floor."""
    found, room = list(signs), standing_room(plan)
    largest_initial = max(INITIAL_SIZE * plan.corridor, INITIAL_SHARE * math.sqrt(plan.inside.sum()))
    for word in sorted(words, key=lambda word: word.strength <= INITIAL):
        if word.strength <= INITIAL and any(abs(sign.word) > INITIAL for sign in found):
            continue  # where an end is named in full, a lone letter is only a letter
        box, value = word.line.box, word.strength * (1 if word.role is Role.START else -1)
        at, radius = view.placement.to_plan(box.centre), box.length / view.placement.scale / 2
        if word.strength <= INITIAL and 2 * radius > largest_initial:
            continue  # a doughnut reads as a G, and a swan as an S
        claims = _claims(found, at, radius, plan, view.marks)
        if word.strength > INITIAL and (point := arrow_point(picture, box)):
            # At an exit the arrow points at nothing.
            ahead = _claims(found, view.placement.to_plan(point), 0, plan, np.zeros_like(view.marks))
            claims = ahead if max(ahead, default=0) > 0 else claims
        place = nearest(room, at)
        is_alone = all(math.dist(at, sign.place) >= radius + plan.corridor for sign in found)
        if is_alone and math.dist(at, place) < plan.corridor / 2:
            found.append(Sign(place, word=value))
        elif max(claims, default=0) > 0 and abs(found[best := int(np.argmax(claims))].word) < abs(value):
            found[best] = replace(found[best], word=value)
        elif max(claims, default=0) <= 0 and math.dist(at, place) < radius + plan.corridor:
            found.append(Sign(place, word=value / 2))
    return tuple(found)


def _claims(signs: list[Sign], at: PlanPixel, radius: float, plan: FloorPlan, marks: Mask) -> list[float]:
    """Above 0 for each sign in reach. A word may caption a drawing, which stands at the gate in its place."""
    reach, walkable = REACH * plan.corridor + radius, ~plan.walls
    middle = masks.disc(marks.shape, nearest(walkable, at), 0)
    word = masks.spread(middle, walkable, round(radius))
    drawings = masks.parts(masks.grown(marks, plan.corridor / 2) & ~plan.inside)
    captioned = word | drawings.only(drawings.counts(word) > 0)
    led_to, beyond_it = masks.spread(captioned, walkable, round(1.5 * reach)), masks.distance_to(captioned)

    def claim(sign: Sign) -> float:
        away = max(0, math.dist(at, sign.place) - radius)
        if not led_to[sign.place] or sign.is_shut:
            return BEHIND_A_WALL * (1 - away / reach)
        return 1 - min(away, plan.corridor + float(beyond_it[sign.place])) / reach

    return [math.sqrt(sign.strength) * claim(sign) for sign in signs]
