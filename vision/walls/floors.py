"""From labelled pixels to a floor plan: settle the outline and mend hairline breaks."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, Mask

from . import masks
from .exposure import open_ground

# Widths, as shares of a corridor's.
HAIRLINE = 0.3  # a narrower gap is a break in a wall, not a door
FRINGE = 0.5  # narrower floor along the outline is the outside

RIM_SHARE, NOTCH = 0.02, 0.65  # the outermost floor gives the rim its depth; a notch has this much of it
THICK_RIM = 0.45  # of a corridor
FRAMED_SHARE = 0.5  # of a frame, that the maze within it fills at least


def floor_plan(walls: Mask, outline: Mask, core: Mask) -> FloorPlan | None:
    """The plan of these walls, or None if they enclose no floor. The core is surely part of the maze."""
    walls = walls & masks.grown(outline, 2)
    inside = masks.without_holes(outline | walls) & ~open_ground(walls, core)
    walls &= inside
    if not walls.any() or not (inside & ~walls).any():
        return None
    corridor = masks.usual_width(inside & ~walls, masks.distance_to(walls))
    # The outline sags into a gateway, and would part the corridors that meet there.
    inside |= masks.closed(inside, corridor)
    floor = inside & ~walls
    steps = round(FRINGE * corridor)
    floor = masks.spread(floor & ~masks.spread(~inside, floor, steps), floor, steps)
    floor |= _shared_porches(floor, walls, corridor)
    return FloorPlan(floor, floor | walls, corridor) if floor.any() else None


def _shared_porches(floor: Mask, walls: Mask, corridor: float) -> Mask:
    """The ground just outside two corridors that open side by side, which makes them one gate."""
    outside = ~floor & ~walls
    found = masks.parts(floor)
    threshold = masks.spread(outside, found.only(found.areas > 4 * corridor**2), 1) & floor
    doors = masks.parts(threshold, corners=True)
    porches = masks.parts(masks.spread(threshold, outside, round(1.6 * corridor)), corners=True)
    wide = doors.only(doors.areas > corridor / 2)
    pairs = np.unique(np.column_stack([porches.numbers[wide], doors.numbers[wide]]), axis=0)
    counts = np.bincount(pairs[:, 0], minlength=len(porches.areas))
    shared = (counts >= 2) & (
        np.hypot(*porches.boxes[:, 2:].T) < min(12 * corridor, 0.27 * np.sqrt((~outside).sum()))
    )
    if not shared.any():
        return np.zeros_like(floor)
    return porches.only(shared) & masks.grown(masks.closed(~outside, 3 * corridor), 0.6 * corridor)


def unframed(plan: FloorPlan) -> FloorPlan | None:
    """The plan within a frame that stands clear of it, if there is such a frame."""
    found = masks.parts(plan.walls, corners=True)
    frame = found.numbers == int(np.argmax(found.boxes[:, 2] * found.boxes[:, 3] * (found.areas > 0)))
    rest = found.only(found.areas > 0.05 * found.areas.max()) & ~frame
    within = masks.hull(rest)
    if within.sum() < FRAMED_SHARE * plan.inside.sum() or (frame & within).sum() > 0.02 * rest.sum():
        return None
    return floor_plan(
        plan.walls & ~frame, masks.without_holes(masks.closed(rest, 1.5 * plan.corridor)), within
    )


def with_notches_opened(plan: FloorPlan) -> FloorPlan | None:
    """The plan with a gate at each deep notch in a thick outer wall, as where a frame shuts the gates."""
    depth = masks.depth(plan.inside)
    floor = masks.parts(plan.floor).largest()
    rim = float(np.quantile(depth[floor], RIM_SHARE))
    if rim < THICK_RIM * plan.corridor:
        return None
    notches = masks.parts(floor & (depth < min(NOTCH * rim, rim - 2)), corners=True)
    if not 0 < len(notches.over(0)) <= 2 or notches.boxes[1:, 2:].max() > 2 * plan.corridor:
        return None
    opening = masks.grown(notches.numbers > 0, NOTCH * rim + 1) & (depth < NOTCH * rim)
    return replace(plan, floor=plan.floor | (opening & plan.inside))


def mended(plan: FloorPlan, narrowest: float = HAIRLINE) -> FloorPlan:
    """The plan with a wall across every gap much narrower than the corridors near it."""
    roomy = _roomy(plan, narrowest)
    if not roomy.any():
        return plan
    # Each pixel joins its nearest roomy one. Where neighbours join places far apart, two spaces meet.
    _, numbers = cv2.distanceTransformWithLabels(
        masks.as_bytes(~roomy), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    nearest, homes = np.asarray(numbers, np.int32), np.argwhere(roomy).astype(np.int32)
    rows, columns = np.nonzero((plan.floor & ~roomy)[:-1, :-1])
    home = homes[nearest[rows, columns] - 1]
    seams = np.zeros_like(plan.floor)
    for down, right in ((0, 1), (1, 0)):
        gap = np.hypot(*(home - homes[nearest[rows + down, columns + right] - 1]).T)
        seam = (gap > max(2.3, 0.45 * narrowest * plan.corridor)) & plan.floor[rows + down, columns + right]
        seams[rows[seam], columns[seam]] = True
    floor = plan.floor & ~_spanning(seams, plan.walls | ~plan.inside)
    return replace(plan, floor=floor)


def mended_around(plan: FloorPlan, start: Cell, goal: Cell, widths: tuple[float, ...]) -> FloorPlan | None:
    """The plan mended at the first of these widths that leaves a way between two places."""
    for narrowest in widths:
        result = mended(plan, narrowest)
        if result.floor[goal] and masks.part_at(result.floor, start)[goal]:
            return result
    return None


def _spanning(seams: Mask, walls: Mask) -> Mask:
    """The seams that run from wall to wall. The others are whiskers."""
    found = masks.parts(seams, corners=True)
    beside = cv2.dilate(found.numbers.astype(np.float32), np.ones((3, 3), np.uint8)).astype(np.intp) * walls
    touching = beside > 0
    feet = np.unique(np.column_stack([beside[touching], masks.parts(touching).numbers[touching]]), axis=0)
    return found.only(np.bincount(feet[:, 0], minlength=len(found.areas)) > 1)


def _roomy(plan: FloorPlan, narrowest: float) -> Mask:
    clearance = masks.distance_to(plan.walls)
    window = np.ones((int(1.5 * plan.corridor) | 1,) * 2, np.uint8)
    nearby = np.clip(2 * cv2.dilate(clearance * plan.floor, window) - 1, plan.corridor / 2, plan.corridor)
    return np.asarray(plan.floor & (clearance >= (narrowest * nearby + 1) / 2))
