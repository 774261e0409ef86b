"""From labelled pixels to a floor plan: trim the outline and mend hairline breaks."""

import cv2
import numpy as np

from mazelens.solver.walls.plan import FloorPlan, Mask

from . import masks

HAIRLINE = 0.3  # of a corridor's width: a narrower gap is a break in a wall, not a door
FRINGE = 0.5  # of a corridor's width: narrower floor along the outline is the outside


def floor_plan(walls: Mask, outline: Mask) -> FloorPlan | None:
    """The plan of these walls, or None if they enclose no floor."""
    walls = walls & masks.grown(outline, 2)
    inside = masks.without_holes(outline | walls) & masks.hull(walls)
    floor = inside & ~walls
    if not floor.any():
        return None
    corridor = masks.usual_width(floor, masks.distance_to(walls))
    steps = round(FRINGE * corridor)
    floor = masks.spread(floor & ~masks.spread(~inside, floor, steps), floor, steps)
    return FloorPlan(floor, floor | walls, corridor) if floor.any() else None


def mended(plan: FloorPlan, narrowest: float = HAIRLINE) -> FloorPlan:
    """The plan with a wall across every gap much narrower than a corridor."""
    reach = (narrowest * plan.corridor + 1) / 2
    roomy = plan.floor & (masks.distance_to(plan.walls) >= reach)
    if not roomy.any():
        return plan
    # Each pixel joins its nearest roomy one. Where neighbours join places far apart, two spaces meet.
    distance, nearest = cv2.distanceTransformWithLabels(
        masks.as_bytes(~roomy), cv2.DIST_L2, 5, labelType=cv2.DIST_LABEL_PIXEL
    )
    homes = np.argwhere(roomy).astype(np.int16)
    seam = distance > 3 * reach
    rows, columns = np.nonzero((plan.floor & ~roomy)[:-1, :-1])
    home = homes[nearest[rows, columns] - 1]
    for down, right in ((0, 1), (1, 0)):
        apart = np.abs(home - homes[nearest[rows + down, columns + right] - 1]).max(axis=1) > 2
        apart &= plan.floor[rows + down, columns + right]
        seam[rows[apart], columns[apart]] = True
    # Between spaces that are a pixel or two apart, the homes are too close to tell.
    seam |= masks.closed(roomy, 1.5) & ~roomy & (masks.distance_to(plan.walls) < reach)
    return FloorPlan(plan.floor & ~seam, plan.inside, plan.corridor, plan.bridges)
