"""Quick changes to a layout, so that one serves many pages and strands run in more ways."""

from dataclasses import replace

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter1d

from mazelens.solver.geometry import Points, resampled
from mazelens.solver.lines.curves import headings, unit

from .canvas import log_uniform
from .tangles_layout import Layout, Tip

Random = np.random.Generator
CLEARING = 30  # pixels round the place of a label, for a strand to stop before it


def posed(layout: Layout, margin: float, rng: Random) -> Layout:
    """Stretched, turned, and moved to this distance from the page's corner."""
    angle = rng.choice([0, 0, rng.normal(0, 0.2)]) + rng.integers(4) * np.pi / 2
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    warp = np.diag(rng.uniform(0.88, 1.15, 2) * (rng.choice([-1, 1]), 1)) @ turn
    shift = margin + rng.random(2) - (np.concatenate(layout.strands) @ warp).min(axis=0)
    return Layout(
        [resampled(strand @ warp + shift, 1) for strand in layout.strands],
        [Tip(tip.at @ warp + shift, unit(tip.outward @ warp)) for tip in layout.tips],
        layout.ends,
    )


def trimmed(layout: Layout, rng: Random) -> Layout:
    """Strands cut back unevenly, so that their tips point any way, and at times lie amid the others."""
    strands, most = list(layout.strands), rng.choice([50, 50, 300])
    for index in range(len(strands)):
        others = np.concatenate(strands[:index] + strands[index + 1 :])
        for _ in range(2):
            strand = strands[index] = strands[index][::-1]
            for cut in rng.integers(min(most, len(strand) // 4), size=3):
                label = strand[cut] + 15 * unit(strand[cut] - strand[cut + 4])
                if np.hypot(*(np.concatenate([others, strand[cut + 30 :]]) - label).T).min() > CLEARING:
                    strands[index] = strand[cut:]
                    break
    return _with_strands(layout, strands)


def fanned(layout: Layout, rng: Random) -> Layout:
    """The first tips gathered together, as where one child holds all the strings."""
    first = layout.tips[: len(layout.strands)]
    outward, sideways = first[0].outward, first[0].sideways
    hub = np.mean([tip.at for tip in first], axis=0) + sideways * rng.normal(0, 25)
    squeeze, length = rng.uniform(0.55, 0.9), rng.uniform(45, 100)
    share = np.linspace(1, 0, 30)[:, None]
    strands = []
    for strand in layout.strands:
        way = unit(strand[0] - strand[3])
        tip = strand[0] + outward * length + sideways * squeeze * ((hub - strand[0]) @ sideways)
        bend = strand[0] + way * length / 2
        lead = share**2 * tip + 2 * share * (1 - share) * bend + (1 - share) ** 2 * strand[0]
        strands.append(np.concatenate([lead[:-1], strand]))
    return _with_strands(layout, strands)


def curled(layout: Layout, breadth: float, rng: Random) -> Layout:
    """With ripples, or with loops like those of a telephone's cord, here and there along each strand."""
    radius = rng.uniform(1, 2) * (4 + breadth)
    loops, period = rng.random() < 0.5, radius * rng.uniform(0.6, 1.1)
    strands = []
    for strand in layout.strands:
        steps, ahead = np.arange(len(strand)), unit(gaussian_filter1d(headings(strand), 8, axis=0))
        spells = np.sin(steps / rng.uniform(25, 90) + rng.uniform(0, 7)) * 3 + rng.uniform(-1.5, 2)
        size = spells.clip(0, 1) * (np.minimum(steps, steps[::-1]) / 40 - 0.3).clip(0, 1)
        size = gaussian_filter1d(size, 6)[:, None] * radius * (1.7 if loops else 0.6)
        phase = (steps / period * rng.choice([-1, 1]))[:, None]
        strands.append(
            strand + size * (np.sin(phase) * ahead[:, ::-1] * (1, -1) + loops * np.cos(phase) * ahead)
        )
    return _with_strands(layout, strands)


def shaky(layout: Layout, rng: Random) -> Layout:
    """As drawn with a mouse or a free hand."""
    smoothness = log_uniform(rng, 3, 16)
    size = rng.uniform(0.08, 0.2) * smoothness**1.5

    def tremor(count: int) -> Points:
        return np.asarray(gaussian_filter1d(rng.normal(0, size, (count, 2)), smoothness, axis=0))

    return _with_strands(layout, [strand + tremor(len(strand)) for strand in layout.strands])


def angular(layout: Layout, rng: Random) -> Layout:
    """With straight stretches in place of curves."""
    slack = log_uniform(rng, 2, 18)
    corners = [cv2.approxPolyDP(strand.astype(np.float32), slack, False) for strand in layout.strands]
    return _with_strands(layout, [np.asarray(each[:, 0], float) for each in corners])


def _with_strands(layout: Layout, strands: list[Points]) -> Layout:
    """Each tip goes with its strand, so no two strands may share one."""
    strands, tips = [resampled(strand, 1) for strand in strands], list(layout.tips)
    for strand, (first, last) in zip(strands, layout.ends, strict=True):
        tips[first] = Tip(strand[0], unit(strand[0] - strand[4]))
        tips[last] = Tip(strand[-1], unit(strand[-1] - strand[-5]))
    return replace(layout, strands=strands, tips=tips)
