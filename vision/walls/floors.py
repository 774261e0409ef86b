"""Turn the network's labels within one outline into a floor plan, with the evidence for it."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask, PlanPixel
from mazelens.solver.walls.routing import nearest

from ..readings import Pixels
from . import masks
from .bridges import floor_odds, with_bridges
from .evidence import LEVELS, OPEN, SOLID, Evidence, Openness, Sign
from .filled_cells import with_filled_cells
from .inked_signs import BARE, VIVID, leakiness, openings
from .network import STEP, SUREST, Layer
from .signs import seen_signs
from .slightness import slightness
from .views import View

# Lengths are in corridor widths.
CRANNY = 0.3  # squared: a smaller patch of floor is dropped
SQUEEZE = 0.12  # a wall this near lowers a pixel's openness, so that a hairline break is no door
BROAD, ROOMY = 0.5, 1.5  # a faint wall is narrower than the first, and no bare wall as wide as the second
WELL_INSIDE = 1.5
GLARE = 0.85  # the radius of a burnt patch that could hide a wall

BURNT, BRIGHTER = 245, 12  # grey levels: outright, and above the usual floor
FIRM = 0.7  # of the usual wall's ink
MOSTLY = 0.7
MAY_BE_A_GATE = 0.3  # a chance
BARE_ODDS = 3.0
UNCLEAR, BORNE_OUT = 2 * LEVELS, 3 * LEVELS


def laid_out(picture: Pixels, view: View, outline: Mask) -> tuple[FloorPlan, Evidence] | None:
    """None if the outline has no floor to speak of."""
    if (found := _floor_plan(picture, view, outline)) is None:
        return None
    plan, openness = found
    gaps = openings(plan, view.paper)
    openness = _borne_out(openness, view, plan)
    signs = seen_signs(plan, view.labels, view.paper, gaps, view.drawings)
    risks = _risks(picture, view, plan, openness) | {"leaky": leakiness(plan, gaps)}
    return _with_open_gates(plan, signs), Evidence(openness, glare_on(view, plan), signs, risks)


def _floor_plan(picture: Pixels, view: View, outline: Mask) -> tuple[FloorPlan, Openness] | None:
    odds = floor_odds(view.labels, view.paper)
    corridor = masks.usual_width((odds > 0) & outline)
    if (skirting := _skirting(view, outline, odds, corridor)).any():
        outline = masks.without_holes(outline | masks.grown(skirting, STEP))
    odds = np.where(skirting | _bare_floor(view, outline, odds, corridor), np.maximum(odds, BARE_ODDS), odds)
    for drawing in view.drawings:
        ringing = _lines_round(drawing, view, corridor)
        odds = np.where(drawing, SUREST, np.where(ringing, np.minimum(odds, -BARE_ODDS), odds))
    odds = with_filled_cells(odds, picture, view)
    side = 2 * round(SQUEEZE * corridor - 0.25) + 1
    narrowed = cv2.erode(odds, cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side)))
    odds = np.where(odds > 0, (odds + np.maximum(narrowed, -odds - 1)) / 2, odds)
    openness = np.where(outline, np.rint(odds * LEVELS), SOLID).astype(np.int8)
    if (openness > 0).sum() < 4 * corridor**2 or corridor < 2:
        return None
    plan, openness = with_bridges(FloorPlan(openness > 0, outline, corridor), openness, view.labels)
    found = masks.parts(plan.floor)
    crannies = (found.areas > 0) & (found.areas < min(CRANNY * corridor**2, found.areas.max()))
    crannies[[found.numbers[end] for bridge in plan.bridges for end in bridge]] = False
    openness[found.only(crannies)] = 0
    return replace(plan, floor=openness > 0), openness


def _bare_floor(view: View, outline: Mask, odds: Layer, corridor: float) -> Mask:
    """Broad stretches of bare paper that are mostly floor are floor throughout, such as a large room."""
    bare = (view.paper.ink < BARE) & ~masks.grown(~outline, WELL_INSIDE * corridor)
    bare &= (odds > -BARE_ODDS) | ~view.inside | masks.opened(bare, ROOMY * corridor)
    found = masks.parts(masks.opened(bare, BROAD * corridor))
    # In a dense maze, the network takes a great room for the outside.
    return found.only(found.counts((odds > 0) | ~view.inside) > MOSTLY * found.areas)


def _lines_round(drawing: Mask, view: View, corridor: float) -> Mask:
    """The network takes the fine wall of a room for part of a drawing that fills it."""
    broad = masks.opened(view.paper.ink > BARE, corridor)
    return masks.grown(drawing, corridor) & _firmly_inked(view) & ~masks.grown(broad, 2)


def _skirting(view: View, outline: Mask, odds: Layer, corridor: float) -> Mask:
    """A stretch of corridor along the outer wall, which the network may take for the margin of the page."""
    floor, bare = (odds > 0) & outline, view.paper.ink < BARE
    found = masks.parts(masks.opened(bare & ~floor, BROAD * corridor))
    shut_in = (
        found.counts(~masks.grown(outline, ROOMY * corridor) | (masks.depth_in(np.ones_like(floor)) <= 1))
        == 0
    )
    joins_on = (found.counts(masks.grown(floor, 2)) > 0) & (found.counts(~outline) > 0)
    # The margin within a frame is shut in too, but runs along at least one whole side.
    lengths = found.areas / corridor
    kept = found.only(shut_in & joins_on & (lengths > 2 * corridor) & (lengths < np.sqrt(outline.sum()) / 2))
    return masks.grown(kept, BROAD * corridor) & masks.opened(bare, BROAD * corridor) if kept.any() else kept


def _borne_out(openness: Openness, view: View, plan: FloorPlan) -> Openness:
    """Floor is surer where it is bare, and a wall where it is firmly inked."""
    bare = plan.floor & (view.paper.ink_beside < BARE)
    for first, second in plan.bridges:
        bare[first] = bare[second] = False
    firm = (openness < 0) & _firmly_inked(view)
    return np.asarray(np.clip(openness + BORNE_OUT * (bare.view(np.int8) - firm), SOLID, OPEN), np.int8)


def _firmly_inked(view: View) -> Mask:
    return (view.paper.ink > FIRM) & (view.paper.foreign < VIVID)


def _with_open_gates(plan: FloorPlan, signs: tuple[Sign, ...]) -> FloorPlan:
    """An outline runs a little outside the floor. At a gate, the outside must come up to it."""
    inside, beyond = plan.inside.copy(), ~np.pad(plan.inside, 1)
    for sign in signs:
        outside = np.subtract(nearest(beyond, PlanPixel(sign.place.row + 1, sign.place.column + 1)), 1)
        if sign.way_in > MAY_BE_A_GATE and np.hypot(*(outside - sign.place)) < 2 * plan.corridor + STEP:
            porch = masks.grown(
                masks.trail(inside.shape, np.array([sign.place, outside])), 0.3 * plan.corridor
            )
            inside &= ~porch | plan.floor
    return replace(plan, inside=inside)


def _risks(picture: Pixels, view: View, plan: FloorPlan, openness: Openness) -> dict[str, float]:
    labels, coarse = view.labels, plan.floor[::STEP, ::STEP]
    # Every wall has a rim of middling odds, so only broader patches count.
    middling = cv2.erode(masks.as_bytes(np.abs(openness) < UNCLEAR), np.ones((3, 3), np.uint8))
    unclear = np.count_nonzero(middling) / plan.inside.sum()
    return {
        "unclear": float(np.sqrt(unclear)),
        "unlike": float(1 - labels.chance("inside")[coarse].mean()) if coarse.any() else 1.0,
        "inverted": float(-np.log1p(-0.99 * labels.chance("inverted")[coarse].mean()))
        if coarse.any()
        else 1.0,
        "slight": slightness(plan),
        "cut off": _cut_off(picture, view, plan),
    }


def _cut_off(picture: Pixels, view: View, plan: FloorPlan) -> float:
    """From 0 to 1, as more corridors run off one edge of the picture."""
    left, top, right, bottom = view.box
    at_edge = left == 0, top == 0, right == picture.shape[1], bottom == picture.shape[0]
    floor = plan.floor[1:-1, 1:-1]
    edges = floor[:, 0], floor[0], floor[:, -1], floor[-1]
    runs = [
        int((np.diff(edge.astype(int), prepend=0) > 0).sum())
        for edge, own in zip(edges, at_edge, strict=True)
        if own
    ]
    return float(np.clip((max(runs, default=0) - 2) / 2, 0, 1))


def glare_on(view: View, plan: FloorPlan) -> Mask:
    """Burnt-out patches too wide for a corridor, on paper that is not white elsewhere."""
    weakest = np.minimum.reduce(cv2.split(view.pixels))
    burnt = weakest >= max(BURNT, np.median(weakest[plan.floor][::9]) + BRIGHTER)
    if not burnt.any() or view.paper.wall.sum() > 0:  # light walls are no glare
        return np.zeros_like(plan.floor)
    patch = plan.inside & ~masks.grown(~burnt, GLARE * plan.corridor)
    return masks.grown(patch, GLARE * plan.corridor) if patch.any() else patch
