"""Tell a tangle from walls, ruled grids, diagrams and drawings by the strands that were followed in it."""

import numpy as np

from mazelens.solver.geometry import Points, length_of, resampled
from mazelens.solver.lines.curves import cross, dot, headings, unit

from .following import Following
from .tips import side_by_side

SHORTEST = 200  # pixels of a usual view, for the median strand
FEWEST_CROSSINGS = 3
LEAST_TIP_CHANCE, LEAST_EXPLAINED = 0.5, 0.62
NEAT_STRANDS, NEAT_TIP_CHANCE, NEAT_EXPLAINED = 3, 0.8, 0.9
LEAST_BOW = 0.035  # of a strand's length; a photo bends a ruled line less
LEAST_CURVED = 0.3  # of the strands' length, where they share tips


def likeness_of(found: Following, pixel: float) -> float:
    """From 1 up, this is plainly a tangle. Each sign is 1 where it just holds, and the weakest decides."""
    strands = [resampled(strand / pixel, 12) for strand in found.strands]
    count = len(strands)
    tips = [1 - risk.chance for risk in found.risks if not risk.is_crossing]
    sharing = side_by_side(strands, found.width / pixel)
    needed = count - 1 - len(sharing) // 2  # crossings that hold the strands together, beside shared tips
    signs = [
        count / 2,
        max(found.crossings / max(FEWEST_CROSSINGS, needed), _neatness(found, tips)),
        np.median(list(map(length_of, strands))) / SHORTEST,
        np.mean(tips) / LEAST_TIP_CHANCE,
        found.explained / LEAST_EXPLAINED,
        count / (2 * len(found.forks) + 0.5),
        np.quantile(list(map(_bow, strands)), 0.35) / LEAST_BOW,
    ]
    if sharing:  # straight lines that meet at corners are a diagram
        signs.append(_curved_share(strands) / LEAST_CURVED)
    return float(np.min(signs))


def _neatness(found: Following, tips: list[float]) -> float:
    """A puzzle for the very young may cross only once, but then it is nothing but strands with clear tips."""
    if found.forks or not found.crossings:
        return 0
    return min(
        len(found.strands) / NEAT_STRANDS, min(tips) / NEAT_TIP_CHANCE, found.explained / NEAT_EXPLAINED
    )


def _bow(strand: Points) -> float:
    """How far a strand strays from the straight line between its tips, for its length."""
    return float(np.abs(cross(strand - strand[0], unit(strand[-1] - strand[0]))).max()) / length_of(strand)


def _curved_share(strands: list[Points]) -> float:
    ways = [headings(strand) for strand in strands]
    turns = np.degrees(np.arccos(np.concatenate([dot(way[2:], way[:-2]) for way in ways]).clip(-1, 1)))
    return float(((turns > 2) & (turns < 30)).mean())
