"""Large drawings that stand in a room of a maze. The network reads one in scraps, as walls and many ends."""

from collections.abc import Sequence

import numpy as np

from mazelens.solver.walls.plan import Mask, PlanPixel, WallMaze
from mazelens.solver.walls.routing import nearest

from . import masks
from .evidence import Sign
from .inked_signs import BARE
from .paper import Paper

LARGEST = 0.15  # of the maze
MARKED = 0.1  # of a drawing, at least, is a mark to the network
OWN_ROOM = 0.7  # of the paper that a drawing touches
# Lengths are in corridor widths.
NARROWEST = 1.5
SURROUND = 0.6
BEYOND = 3.0


def drawings_in(paper: Paper, inside: Mask, marks: Mask) -> list[Mask]:
    """Each with the bare paper round it."""
    inked, narrowest = paper.ink > BARE, NARROWEST * paper.corridor
    if not (marks & inked & inside).any():
        return []
    largest, inks = LARGEST * inside.sum(), masks.parts(inked, corners=True)
    free = (inks.areas > 0) & (inks.counts(~inside) == 0) & (inks.boxes[:, 2:].prod(axis=1) < largest)
    loose = masks.without_holes(inks.only(free))
    solid = masks.opened(inked | loose, narrowest)
    bodies = masks.parts(masks.without_holes(solid) | loose, corners=True)
    likely = (bodies.counts(solid) > 0) & (bodies.counts(marks) > MARKED * bodies.areas)
    likely &= (bodies.counts(inside) > bodies.areas / 2) & (bodies.areas < largest)
    found = (_in_its_room(bodies.numbers == each, inked, paper.corridor) for each in np.flatnonzero(likely))
    return [drawing for drawing in found if drawing.any()]


def as_one_sign_each(drawings: Sequence[Mask], signs: Sequence[Sign], room: Mask) -> list[Sign]:
    """The signs, with one in the middle of each drawing in place of those that lie on it."""
    kept = [sign for sign in signs if not any(drawing[sign.place] for drawing in drawings)]
    for drawing in drawings:
        if (drawing & room).any():
            middle = PlanPixel(*np.argwhere(drawing).mean(axis=0).astype(int).tolist())
            centre = max((sign.centre for sign in signs if drawing[sign.place]), default=0)
            spot = 1 / max(1, len(drawings) - 1)
            kept.append(Sign(nearest(drawing & room, middle), marked=1, centre=centre, spot=spot))
    return kept


def passed_by(drawings: Sequence[Mask], maze: WallMaze) -> Mask:
    """Those that hold no end. A pond or a flower bed is to be walked round."""
    cores = (masks.depth_in(drawing) > SURROUND * maze.plan.corridor for drawing in drawings)
    others = [
        drawing
        for drawing, core in zip(drawings, cores, strict=True)
        if not any(core[stop] for stop in maze.stops)
    ]
    return np.asarray(np.any([np.zeros_like(maze.plan.floor), *others], axis=0))


def _in_its_room(body: Mask, inked: Mask, corridor: float) -> Mask:
    """Without any wall that it touches. Nothing, if it lies over the walls of several corridors."""
    away = masks.distance_to(body)
    papers = masks.parts(~inked & ~body & (away < BEYOND * corridor))
    contact = papers.counts(away < 2) * (papers.counts(away > BEYOND * corridor - 2) > 0)
    if contact.max() <= OWN_ROOM * contact.sum():
        return np.zeros_like(body)
    room = papers.numbers == contact.argmax()
    next_door = papers.only(contact > 0) & ~room
    return masks.spread(body & ~masks.grown(next_door, corridor), room, round(SURROUND * corridor))
