"""Find an answer that was drawn in colour and rub it out, since a bold one can pass for a wall."""

import math
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.walls.plan import Mask, WallMaze
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.walking import Places

from ..readings import Pixels
from . import masks
from .inked_signs import BARE, VIVID
from .labyrinths import UNFORKED, longest_way
from .network import STEP
from .views import View

TINGED = VIVID / 2
FOLLOWED = 0.93  # of a route
SCRAP = 0.005  # of the floor: less may be a patch of a patterned border
LEAST_REACH = 0.25  # of the floor's size: the letters of a word wind as far, but in one place
MOST_OF_THE_COLOUR = 0.6  # in the maze; coloured walls come in many pieces
# Lengths are in corridor widths.
SHORTEST, AT_AN_END = 7, 2
ALONGSIDE, LEFT_OUT = 0.85, 1.3  # a route takes the middle, but an answer may hug a wall
HAIRPIN = 3.0


class Agreement(NamedTuple):
    """Between a route and a drawn answer, which may have been given up halfway, or run on past an end."""

    keeps_to_it: bool = False
    takes_it_in: bool = False
    cuts_it_short: bool = False


@dataclass(frozen=True, eq=False)
class DrawnAnswer:
    view: View
    ink: Mask
    way: Places
    """From tip to tip."""

    def agreement(self, route: Points | None) -> Agreement:
        """For (x, y) points on the picture."""
        if route is None:
            return Agreement()
        trail = masks.trail(self.ink.shape, self.view.placement.to_places(route))
        corridor = self.view.paper.corridor
        away = masks.distance_to(trail) / corridor
        along = away[tuple(self.way.T)]
        # Where an answer doubles back round a wall, its ink may hide that wall.
        cuts_it_short = any(
            along[left:back].max() > LEFT_OUT and math.dist(*self.way[[left, back]]) < HAIRPIN * corridor
            for left, back in pairwise(np.flatnonzero(along <= ALONGSIDE))
        )
        return Agreement(
            masks.grown(self.ink, ALONGSIDE * corridor)[trail].mean() > FOLLOWED,
            (away[self.ink] <= ALONGSIDE).mean() > FOLLOWED and not cuts_it_short,
            cuts_it_short,
        )

    def rubbed_out(self, picture: Pixels) -> Pixels:
        """At full size and only where it has its colour, since a fine wall may run right beside it."""
        paper, (left, top, right, bottom) = self.view.paper, self.view.box
        size, cleaned = (right - left, bottom - top), picture.copy()
        near = masks.resized(masks.grown(self.ink, 1.5), size[::-1])
        ground = cv2.resize((self.view.pixels - paper.residue).clip(0, 255).astype(np.uint8), size)[near]
        crop = cleaned[top:bottom, left:right]
        residue = np.subtract(crop[near], ground, dtype=np.float32)
        # The answer may have passed for a wall, and so tinted their usual colour.
        walls = paper.residue[(paper.ink > BARE) & self.view.inside & ~masks.grown(self.ink, 2)]
        wall = np.median(walls, axis=0) if len(walls) else paper.wall
        is_ink = replace(paper, residue=residue[:, None], wall=wall).foreign > TINGED
        crop[near] = np.where(is_ink, ground, crop[near])
        return cleaned


def drawn_answer(view: View, maze: WallMaze) -> DrawnAnswer | None:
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
    is_edging = len(way) > floor.sum() / corridor  # an answer is no longer than the corridors
    if is_edging or _is_ground(line & foreign, floor, view):
        return None
    # Spots at its tips are the ends.
    tips = masks.disc(line.shape, way[0], corridor) | masks.disc(line.shape, way[-1], corridor)
    reach = 0.75 * masks.usual_width(line)
    spots = masks.grown(tips & (masks.distance_to(~line) > reach), reach)
    ink = line & foreign & ~spots
    return DrawnAnswer(view, ink, way) if ink.any() else None


def _is_ground(line: Mask, floor: Mask, view: View) -> bool:
    """The page's own colour only skirts the maze, or runs on beyond it."""
    colour = np.median(view.pixels[line], axis=0)
    stretches = masks.parts(np.abs(view.pixels - colour).max(axis=2) < VIVID)
    return bool(
        masks.depth_in(masks.hull(floor))[line].max() < view.paper.corridor
        or np.median(masks.depth_in(view.inside)[line]) < STEP
        or stretches.counts(~view.inside)[stretches.counts(line) > 0].sum() > line.sum()
    )


def answer_in(colour: Mask, joined: Mask, corridor: float) -> tuple[Mask, Places] | None:
    """The part of `joined` with most of the colour, and its way from tip to tip, if long and unforked."""
    found = masks.parts(joined)
    held = found.counts(colour)
    if held.max() <= MOST_OF_THE_COLOUR * colour.sum():
        return None
    line = found.numbers == held.argmax()
    way, covered = longest_way(line, corridor / 2, between=colour)
    return (line, way) if covered >= UNFORKED and len(way) >= SHORTEST * corridor else None
