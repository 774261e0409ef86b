"""A road's ends are among its tips: those that a drawing stands at, or that run off the page."""

import math

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest

from ..readings import Pixels
from . import masks
from .evidence import Sign
from .roads import steps_in

SHADES = 8  # of each of red, green and blue
COMMON = 0.02  # of the verge: a rarer colour is a drawing's
KERB_SHARE = 0.3
SHARP = 40  # levels; a shade of the lawn has no such edge
SPARSEST = 0.15  # the share of ink in a drawing in outline
SMALL_END = 0.5  # of the other end's size
BARE_TIP, SHARED, SMALL_MARK = 0.03, 0.2, 0.25  # strengths
# Lengths are in road widths.
KERB, VERGE = 0.3, 0.8
GRAIN = 0.5
SAME_TIP = 1.1
AHEAD, REACH = 0.9, 0.7  # from a tip's middle to where a drawing would stand, and on from there
SMALLEST, LARGEST = 0.7, 4.0  # drawings
WIDEST_GATE = 5.0


def drawn_beside(road: FloorPlan, pixels: Pixels) -> Mask:
    """Off the road, the things with sharp edges and a colour that is rare along its verge."""
    colours = (pixels // (256 // SHADES)).astype(np.intp) @ (SHADES**2, SHADES, 1)
    rings = np.rint(masks.distance_to(road.floor)).astype(np.intp)
    verge = (rings > KERB * road.corridor) & (rings < VERGE * road.corridor)
    shares = np.bincount(colours[verge], minlength=SHADES**3) / verge.sum()
    rare = (shares[colours] < COMMON) & ~road.floor
    # A kerb's colour is rare too, but fills a whole ring round the road.
    filled = np.bincount(rings[rare], minlength=rings.max() + 1) > KERB_SHARE * np.bincount(rings.ravel())
    off_kerb = rings > 1 + np.flatnonzero(filled[: round(KERB * road.corridor) + 1]).max(initial=1)
    inked = rare & off_kerb & masks.grown((steps_in(pixels) > SHARP) & off_kerb, GRAIN * road.corridor)
    dense = cv2.blur(inked.astype(np.float32), (round(GRAIN * road.corridor) | 1,) * 2) > SPARSEST
    return np.asarray(masks.without_holes(dense) & ~road.floor)


def tip_signs(road: FloorPlan, drawn: Mask) -> list[Sign]:
    """The strongest first. Scenery may stand at any tip, but the ends are drawn larger."""
    tips, things = _tips(road), masks.parts(drawn)
    aheads = {tip: np.add(tip, AHEAD * road.corridor * heading) for tip, heading in tips.items()}
    gates = [tip for tip, ahead in aheads.items() if min(*ahead, *(drawn.shape - ahead)) < 0]
    seen = {tip: _thing_at(ahead, things, road) for tip, ahead in aheads.items() if tip not in gates}
    largest, second, *_ = sorted([SMALLEST, SMALLEST, *(size for _, size in seen.values())], reverse=True)
    signs = [Sign(tip, gate=1, opening=1) for tip in gates]
    for tip, (thing, size) in seen.items():
        # What stands between two tips or two pieces is in the way, or in the gate of a wall.
        is_shared = (thing and _joins_pieces(things.numbers == thing, tip, road)) or any(
            own == thing and rival > 0.8 * size and 0 < math.dist(tip, other) < WIDEST_GATE * road.corridor
            for other, (own, rival) in seen.items()
        )
        strength = max((size / max(second, SMALL_END * largest)) ** 2, SMALL_MARK * (size > SMALLEST))
        signs.append(Sign(tip, marked=float(np.clip(strength, BARE_TIP, SHARED if is_shared else 1))))
    return sorted(signs, key=lambda sign: -sign.strength)


def _joins_pieces(thing: Mask, tip: PlanPixel, road: FloorPlan) -> bool:
    window = masks.around(tip, round(WIDEST_GATE / 2 * road.corridor))
    others = road.floor & ~masks.part_at(road.floor, tip)
    return bool((masks.grown(thing[window], KERB * road.corridor) & others[window]).any())


def _thing_at(ahead: Points, things: masks.Parts, road: FloorPlan) -> tuple[int, float]:
    """The number of the drawing that counts most at a place, and its size, which fades with its distance."""
    middle = PlanPixel(*ahead.astype(int).tolist())
    rows, columns = window = masks.around(middle, round(LARGEST * road.corridor))
    numbers = things.numbers[window]
    down, across = np.indices(numbers.shape)
    away = np.hypot(down + rows.start - middle.row, across + columns.start - middle.column) / road.corridor
    sizes = {0: 0.0}
    for number in np.unique(numbers[(away < 2 * REACH) & (numbers > 0)]).tolist():
        own = numbers == number
        side = math.sqrt(masks.hull(own).sum())  # a pale drawing shows only its outline
        sizes[number] = side / road.corridor * math.exp(-((away[own].min() / REACH) ** 2))
    return max(sizes.items(), key=lambda each: each[1])


def _tips(road: FloorPlan) -> dict[PlanPixel, Points]:
    """Each with the unit step that leads on beyond it."""
    from mazelens.solver.walls.tracing import junction_graph  # slow to import

    graph = junction_graph(road, (), (None, None), place=np.asarray, scale=1)
    tips: dict[PlanPixel, Points] = {}
    for node, ways in enumerate(graph.ways):
        if len(ways) == 1:
            path = graph.corridors[ways[0][0]].path_from(node)
            step = path[0] - path[np.abs(np.hypot(*(path - path[0]).T) - road.corridor).argmin()]
            place = nearest(road.floor, PlanPixel(*np.rint(path[0]).astype(int).tolist()))
            # A drawing on a tip may split it in two.
            twin = next((tip for tip in tips if math.dist(tip, place) < SAME_TIP * road.corridor), place)
            heading = step / max(1, np.hypot(*step)) + tips.get(twin, 0)
            tips[twin] = heading / max(1, np.hypot(*heading))
    return tips
