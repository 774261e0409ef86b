"""A road's ends are among its tips: those that a drawing stands at, or that run off the page."""

import math

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest
from mazelens.solver.walls.tracing import junction_graph

from ..readings import Pixels
from . import masks
from .evidence import Sign

SHADES = 8  # of each of red, green and blue
COMMON = 0.02  # of the verge: a rarer colour is a drawing's
KERB_SHARE = 0.3
SPARSEST = 0.15  # the share of ink in a drawing in outline
BARE_TIP, SHARED = 0.03, 0.2  # strengths
# Lengths are in road widths.
KERB, VERGE = 0.3, 0.8
GRAIN = 0.5
SAME_TIP = 1.1
AHEAD, REACH = 1.0, 0.6  # from a tip's middle to where a drawing would stand, and round that
WIDEST_GATE = 5.0


def drawn_beside(road: FloorPlan, pixels: Pixels) -> Mask:
    """Off the road, the things of a colour that is rare along its verge."""
    colours = (pixels // (256 // SHADES)).astype(np.intp) @ (SHADES**2, SHADES, 1)
    away = masks.distance_to(road.floor) / road.corridor
    verge = (away > KERB) & (away < VERGE)
    shares = np.bincount(colours[verge], minlength=SHADES**3) / verge.sum()
    rare = (shares[colours] < COMMON) & (away > 0)
    # A kerb's colour is rare too, but fills a whole ring round the road.
    rings = np.rint(away * road.corridor).astype(np.intp)
    filled = np.bincount(rings[rare], minlength=rings.max() + 1) > KERB_SHARE * np.bincount(rings.ravel())
    kerb = 1 + np.flatnonzero(filled[: round(KERB * road.corridor) + 1]).max(initial=1)
    side = round(GRAIN * road.corridor) | 1
    return np.asarray(cv2.blur((rare & (rings > kerb)).astype(np.float32), (side, side)) > SPARSEST)


def tip_signs(road: FloorPlan, drawn: Mask) -> list[Sign]:
    """The strongest first."""
    things, off_road = masks.parts(drawn), ~road.floor
    signs, thing_at = [], {}
    for tip, heading in _tips(road).items():
        ahead = PlanPixel(*np.add(tip, AHEAD * road.corridor * heading).astype(int))
        where = masks.disc(drawn.shape, ahead, REACH * road.corridor) & off_road
        if min(*ahead, *np.subtract(drawn.shape, ahead)) < 0:
            signs.append(Sign(tip, gate=1, opening=1))
        elif (covered := things.counts(where)).any():
            thing_at[tip] = covered.argmax(), float(np.clip(2 * covered.sum() / where.sum(), BARE_TIP, 1))
        else:
            signs.append(Sign(tip, marked=BARE_TIP))
    for tip, (thing, strength) in thing_at.items():
        # What stands between two tips is in the way, or in the gate of a wall.
        is_shared = any(
            own == thing and rival > strength / 2 and 0 < math.dist(tip, other) < WIDEST_GATE * road.corridor
            for other, (own, rival) in thing_at.items()
        )
        signs.append(Sign(tip, marked=min(strength, SHARED) if is_shared else strength))
    return sorted(signs, key=lambda sign: -sign.strength)


def _tips(road: FloorPlan) -> dict[PlanPixel, Points]:
    """Each with the unit step that leads on beyond it."""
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
