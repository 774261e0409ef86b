"""A labyrinth has one way and no forks, so its ends are known even where no gate shows."""

import numpy as np

from mazelens.solver.places import Cell
from mazelens.solver.walls.walking import FloorGraph

from . import masks
from .choosing import Choice
from .ends import CENTRAL, End
from .ground import Ground, apart

COVERAGE = 0.9  # of the connected floor, that lies along the way
LEAST_WINDING = 8.0  # the way's length, in widths of the maze
AT_RIM = 3.5  # corridors from the outside


def as_labyrinth(ground: Ground) -> Choice | None:
    """The two ends of the floor, if it is one long way from the rim to the centre."""
    floor, corridor = ground.networks == ground.areas.argmax(), ground.plan.corridor
    if ground.areas.max() < LEAST_WINDING * ground.size * corridor:
        return None
    graph, middle = FloorGraph(floor), floor & (ground.clearance > 0.3 * corridor)
    first = graph.walk_from(masks.peak(ground.clearance * floor)).farthest(middle)
    if first is None:
        return None
    walk = graph.walk_from(first)
    last = walk.farthest(middle) or first
    way = walk.way_to(last)
    assert way is not None
    covered = masks.spread(masks.trail(floor.shape, way.astype(np.float64)), floor, round(2 * corridor))
    centre = Cell(*ground.middle.astype(int).tolist())
    goal, start = sorted((first, last), key=lambda end: apart(end, centre))
    at_rim = masks.depth(ground.plan.inside)[start] < AT_RIM * corridor
    if covered.sum() < COVERAGE * floor.sum() or not at_rim or apart(goal, centre) > CENTRAL * ground.size:
        return None
    return Choice(End(start, "gate", 1.0), End(goal, "centre", 1.0), 2.0)
