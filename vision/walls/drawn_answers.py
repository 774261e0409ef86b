"""Find an answer that was drawn in colour and rub it out, since a bold one can pass for a wall."""

import math

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.walls.plan import Mask, WallMaze
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import Places

from ..readings import Pixels
from . import masks
from .inked_signs import VIVID
from .labyrinths import UNFORKED, longest_way
from .views import View

FOLLOWED = 0.93  # of a route
SCRAP = 0.005  # of the floor: less may be a patch of a patterned border
SHORTEST, AT_AN_END = 7, 2  # corridor widths
LEAST_REACH = 0.25  # of the floor's size: the letters of a word wind as far, but in one place
MOST_OF_THE_COLOUR = 0.6  # in the maze; coloured walls come in many pieces


def overlap(route: Points, line: Mask, view: View) -> tuple[bool, bool]:
    """Whether an (x, y) route keeps to a drawn answer, and whether it takes in all of it."""
    trail = masks.trail(line.shape, view.placement.to_places(route))
    reach = 0.85 * view.paper.corridor  # the route takes the middle, but the answer may hug a wall
    keeps_to_it = masks.grown(line, reach)[trail].mean() > FOLLOWED
    takes_it_in = masks.grown(trail, reach)[line].mean() > FOLLOWED
    return keeps_to_it, takes_it_in


def rubbed_out(picture: Pixels, line: Mask, view: View) -> Pixels:
    left, top, right, bottom = view.box
    size = right - left, bottom - top
    ground = cv2.resize((view.pixels - view.paper.residue).clip(0, 255).astype(np.uint8), size)
    # Paint that fills its corridor tints the thin walls beside it, and those must stay.
    walls = ~view.floor & ~masks.opened(~view.floor, masks.usual_width(line) / 2)
    cleaned, rubbed = picture.copy(), masks.grown(line, 1.5) & ~walls
    cv2.copyTo(ground, cv2.resize(masks.as_bytes(rubbed), size), cleaned[top:bottom, left:right])
    return cleaned


def drawn_answer(view: View, maze: WallMaze) -> Mask | None:
    """A line in a colour of its own that sets out from an end, whether it was read as floor or as wall."""
    corridor = view.paper.corridor
    floors = masks.parts(view.floor)
    floor = floors.only(floors.areas > SCRAP * floors.areas.sum())
    among_walls = masks.grown(floor, corridor) & masks.hull(floor) & view.inside
    foreign = (view.paper.foreign > VIVID) & among_walls
    if (found := answer_in(foreign, masks.grown(foreign, 1), corridor)) is None:
        return None
    line, way = found
    away = min(math.dist(end, nearest(line, end)) for end in maze.stops)
    if np.ptp(way, axis=0).max() < LEAST_REACH * np.sqrt(floor.sum()) or away > AT_AN_END * corridor:
        return None
    # Spots at its tips are the ends.
    tips = masks.disc(line.shape, way[0], corridor) | masks.disc(line.shape, way[-1], corridor)
    reach = 0.75 * masks.usual_width(line)
    return line & foreign & ~masks.grown(tips & (masks.distance_to(~line) > reach), reach)


def answer_in(colour: Mask, joined: Mask, corridor: float) -> tuple[Mask, Places] | None:
    """The part of `joined` with most of the colour, and its way from tip to tip, if long and unforked."""
    found = masks.parts(joined)
    held = found.counts(colour)
    if held.max() <= MOST_OF_THE_COLOUR * colour.sum():
        return None
    line = found.numbers == held.argmax()
    way, covered = longest_way(line, corridor / 2, between=colour)
    return (line, way) if covered >= UNFORKED and len(way) >= SHORTEST * corridor else None
