"""Signs of an end that show in the picture itself: bare paper that leads outside, and spots of colour."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest

from . import masks
from .evidence import Sign
from .network import Layer
from .paper import Paper

BARE = 0.3  # of a wall's ink
VIVID = 32  # levels from any blend of the floor and the walls
DULLEST = 0.4  # of the most vivid spot
SAME_HUE = 0.85  # a cosine
FEW = 3  # more openings or spots than this mean less each
# Lengths are in corridor widths, and areas in their squares.
CRACK = 0.35
PORCH = 0.7
WIDEST_GATE = 4.0
SMALLEST_SPOT, LARGEST_SPOT, LONGEST_SPOT = 0.04, 6.0, 3.5
LARGEST_DOT, ROUND = 1.5, 1.7  # its length, and that for each of its width
BESIDE = 2.5  # a spot this far outside may mark a gate


class Opening(NamedTuple):
    """Where bare paper leads from the floor out of the maze, or off the picture."""

    middle: PlanPixel
    """On the floor's edge."""
    width: float


def openings(plan: FloorPlan, paper: Paper) -> list[Opening]:
    margin = round(PORCH * plan.corridor) + 4
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (max(1, round(CRACK * plan.corridor)) | 1,) * 2)
    unwalled = np.pad((paper.ink < BARE) | _like_the_page(plan, paper), margin, constant_values=True)
    bare = cv2.erode(masks.as_bytes(unwalled), disc).view(np.bool_)
    floor = np.pad(plan.floor, margin)
    porches = masks.parts(masks.spread(floor & bare, bare, margin) & ~floor)
    leads_out = porches.counts(~np.pad(plan.inside, margin)) > 1
    beside = cv2.dilate(
        porches.numbers.astype(np.float32) * porches.only(leads_out), np.ones((3, 3), np.uint8)
    )
    thresholds = np.argwhere((beside > 0) & floor & bare)
    owners, found = beside[thresholds[:, 0], thresholds[:, 1]], []
    for owner in np.unique(owners):
        places = thresholds[owners == owner] - margin
        middle = places[np.hypot(*(places - places.mean(axis=0)).T).argmin()]
        found.append(Opening(PlanPixel(*middle.tolist()), float(np.ptp(places, axis=0).max() + len(disc))))
    return found


def _like_the_page(plan: FloorPlan, paper: Paper) -> Mask:
    """Where a maze has a floor of its own colour, that blends into the page's at a gate."""
    margin = masks.grown(plan.inside, plan.corridor) & ~plan.inside
    page = np.median(paper.residue[margin], axis=0) if margin.any() else np.zeros(3, np.float32)

    def off_the_blend(colours: Layer) -> Layer:
        share = (colours @ page / (page @ page + 1)).clip(0, 1)
        return np.asarray(np.abs(colours - share[..., None] * page).max(axis=-1))

    like, wall = np.zeros_like(plan.floor), off_the_blend(paper.wall)
    if np.abs(page).max() > BARE * paper.contrast and wall > 2 * VIVID:
        rim = masks.depth_in(plan.inside) < plan.corridor
        like[rim] = off_the_blend(paper.residue[rim]) < BARE * wall
    return like


def opening_signs(plan: FloorPlan, found: Sequence[Opening]) -> list[Sign]:
    rarity = min(1, (FEW + 1) / max(1, len(found)))
    return [
        Sign(middle, opening=float(rarity * min(1, WIDEST_GATE * plan.corridor / width) ** 2))
        for middle, width in found
    ]


def leakiness(plan: FloorPlan, found: Sequence[Opening]) -> float:
    """From 0 to 1, how much of the floor lies open to the outside. The ground beside a road does."""
    spare = sum(max(0, width - 2 * plan.corridor) for _, width in found)
    return float(min(1, spare / np.sqrt(plan.inside.sum()) / 2))


def spot_signs(plan: FloorPlan, room: Mask, paper: Paper) -> list[Sign]:
    """Small patches of a colour that the floor, the walls and the page lack. Many alike are litter."""
    near = masks.grown(plan.inside, BESIDE * plan.corridor)
    vivid, margin = (paper.foreign > VIVID) & near, near & ~plan.inside
    if not vivid.any():
        return []
    if margin.any():
        page = np.median(paper.residue[margin], axis=0)
        vivid[vivid] = np.abs(paper.residue[vivid] - page).max(axis=1) > VIVID
    found = masks.parts(vivid, corners=True)
    long = found.boxes[:, 2:].max(axis=1) > LONGEST_SPOT * plan.corridor
    # A drawn answer may run into a spot, but is the thinner of the two.
    found = masks.parts(masks.opened(vivid, 0.45 * plan.corridor) | (vivid & ~found.only(long)), corners=True)
    areas, lengths = found.areas / plan.corridor**2, found.boxes[:, 2:].max(axis=1) / plan.corridor
    solid = found.areas > 0.25 * found.boxes[:, 2:].max(axis=1) ** 2
    spotlike = (areas > SMALLEST_SPOT) & (areas < LARGEST_SPOT) & (lengths < LONGEST_SPOT) & solid
    # A wall that shades from one colour to another only just passes for vivid, and so does a JPEG's fringe.
    vividness = (
        np.bincount(found.numbers[vivid], paper.foreign[vivid], len(areas)) / found.areas.clip(1) / VIVID
    )
    numbers = np.flatnonzero(spotlike & (vividness > DULLEST * vividness[spotlike].max(initial=0)))
    if len(numbers) > 10 * FEW:  # such as the dots of an answer, which are smaller than its ends
        numbers = numbers[areas[numbers] > 3 * np.median(areas[numbers])]
        numbers = numbers if len(numbers) <= 2 else numbers[:0]
    if not len(numbers):
        return []
    tints = np.array([_tint(paper, found, number) for number in numbers.tolist()])
    alike = (tints @ tints.T > SAME_HUE) & (areas[numbers] > areas[numbers, None] / 3)
    signs = []
    for number, tint, twins, level in zip(numbers, tints, alike.sum(axis=1), vividness[numbers], strict=True):
        middle = PlanPixel(*np.rint(found.centres[number]).astype(int).tolist())
        strength = min(1, FEW / len(numbers)) ** 0.5 / max(1, twins - 1) * min(1, 3 * (level - 1))
        within, place = bool(plan.inside[middle]), nearest(room, middle)
        signs.append(Sign(place, spot=float(strength * (1 if within else 0.5)), green=greenness(tint)))
    return signs


def greenness(colour: Layer) -> float:
    """From about -1 for red to 1 for green."""
    red, green, _ = _hue(colour)
    return float(green - red) / 1.5


def dot_signs(plan: FloorPlan, room: Mask, paper: Paper) -> list[Sign]:
    """Dots, rings or letters in the walls' own ink, if no more than two things stand free of the walls."""
    found = masks.parts(paper.ink > BARE, corners=True)
    sides = np.sort(found.boxes[:, 2:], axis=1) / plan.corridor
    dots = (found.areas > SMALLEST_SPOT * plan.corridor**2) & (found.counts(~plan.inside) == 0)
    dots &= (sides[:, 1] < LARGEST_DOT) & (sides[:, 1] < ROUND * sides[:, 0])
    if dots.sum() > 2:
        return []
    middles = np.rint(found.centres[dots & (found.counts(paper.foreign > VIVID) < found.areas / 4)])
    return [Sign(nearest(room, PlanPixel(*middle)), spot=1) for middle in middles.astype(int).tolist()]


def _tint(paper: Paper, found: masks.Parts, number: int) -> np.ndarray:
    left, top, width, height = found.boxes[number]
    box = np.s_[top : top + height, left : left + width]
    return _hue(paper.residue[box][found.numbers[box] == number].mean(axis=0))


def _hue(colour: Layer) -> Layer:
    tint = colour - colour.mean()
    return np.asarray(tint / (np.linalg.norm(tint) + 1e-6))
