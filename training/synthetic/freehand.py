"""Mazes with no cells: an outline, filled with strokes or with whorls until there is little room left."""

from collections.abc import Callable

import cv2
import numpy as np

from mazelens.solver.geometry import Points

from .designs import Design, Ends

STEP = 0.33  # in corridor widths, like every length here
FINE = 8  # pixels of the map of free ground for each unit
LEAVING = 3  # steps that a stroke may take to get clear of the wall that it starts from


class Ground:
    """Where a stroke may still go."""

    def __init__(self, ring: Points, gap: float) -> None:
        self.gap, self._middle = gap, np.abs(ring).max() + 3
        self._free = np.zeros((int(2 * self._middle * FINE),) * 2, np.uint8)
        cv2.fillPoly(self._free, [self._pixels(ring)], (1,))
        self.take(np.vstack([ring, ring[:1]])[None])

    def take(self, lines: Points) -> None:
        cv2.polylines(self._free, list(self._pixels(lines)), False, (0,), round(2 * self.gap * FINE))

    def are_free(self, points: Points) -> np.ndarray:
        x, y = self._pixels(points).clip(0, len(self._free) - 1).T
        return np.asarray(self._free[y, x] > 0)

    def _pixels(self, points: Points) -> np.ndarray:
        return ((points + self._middle) * FINE).astype(np.int32)


Filling = Callable[[Points, Ground, np.random.Generator], Points]
"""From the border's lines and the free ground, the walls within."""


def freehand(across: float, ends: Ends, filling: Filling, rng: np.random.Generator) -> Design:
    """Of its route, only the ends hold. The walls may leave it with none."""
    ring = _outline(rng.permutation([across, max(3.5, across * rng.uniform(0.5, 1))]) / 2, rng)
    border = np.stack([ring, np.roll(ring, 1, axis=0)], axis=1)
    ground = Ground(ring, rng.uniform(0.7, 1.05))
    first = int(rng.integers(len(ring)))
    gates = ring[[first, (first + int(len(ring) * rng.uniform(0.3, 0.7))) % len(ring)]]
    places = gates * rng.uniform(0.3, 0.78, (2, 1))
    gated = {"gates": 2, "inside": 0}.get(ends, 1)
    places[:gated] = gates = gates[:gated]
    for gate in gates:
        border = border[np.hypot(*(border.mean(axis=1) - gate).T) > rng.uniform(0.55, 0.95)]
    ground.take(places[:, None].repeat(2, axis=1))
    walls = np.vstack([border, filling(border, ground, rng)])
    outward = gates / np.hypot(*gates.T)[:, None]
    porches = np.stack([gates, gates + outward], axis=1)
    return Design(walls, border, places[None], border, [ring], places, porches, places[:0])


def with_strokes(border: Points, ground: Ground, rng: np.random.Generator) -> Points:
    walls, angular = border, rng.random() < 0.55
    for _ in range(int(np.ptp(border) ** 2 * rng.choice([0.3, 0.5, 1.5, 3]))):
        tail, root = rng.choice(walls)
        heading = np.arctan2(*(root - tail)[::-1]) + rng.choice([-1, 1]) * np.pi / 2
        line = _stroke(root, heading + (0 if angular else rng.normal(0, 0.3)), ground, angular, rng)
        if len(line) > LEAVING + 2:
            walls = np.vstack([walls, np.stack([line[:-1], line[1:]], axis=1)])
            ground.take(line[None])
    return walls[len(border) :]


def with_whorls(border: Points, ground: Ground, rng: np.random.Generator) -> Points:
    """Long corridors side by side: spirals or rings round several eyes, with doors and cross walls."""
    span, sides = np.ptp(border, axis=(0, 1)), rng.choice([0, 0, 0, 3, 4, 4, 6])
    eyes = rng.uniform(-0.45, 0.45, (rng.integers(1, 2 + int(span.prod() / 70)), 2)) * span
    spiralling, seamed, lines = rng.random() < 0.6, rng.random() < 0.5, []
    for number, eye in enumerate(eyes):
        steps = np.arange(1, np.pi * span.max() ** 2 / STEP)
        turns = np.sqrt(steps * STEP / np.pi)
        angles = 2 * np.pi * turns * rng.choice([-1, 1])
        radii = turns if spiralling else np.floor(turns) + 0.5
        radii = radii / np.cos(angles % (2 * np.pi / sides) - np.pi / sides) if sides else radii
        outward = np.column_stack([np.cos(angles), np.sin(angles)])
        points = eye + outward * radii[:, None]
        own = np.linalg.norm(points[:, None] - eyes, axis=2).argmin(axis=1) == number
        own &= ground.are_free(points)
        doors = np.convolve(rng.random(len(points)) < rng.uniform(0.002, 0.02), np.ones(2), "same") > 0
        drawn = np.flatnonzero((own & ~doors)[1:] & (own & ~doors)[:-1])
        crossed = drawn[rng.random(len(drawn)) < rng.uniform(0, 0.02)]
        lines.append(np.stack([points[drawn], points[drawn + 1]], axis=1))
        lines.append(np.stack([points[crossed], points[crossed] - outward[crossed]], axis=1))
        cut = points[np.flatnonzero(own[1:] != own[:-1])]
        if seamed and len(cut) > 1:  # where two whorls meet, close neighbours are joined
            gaps = np.linalg.norm(cut[:, None] - cut, axis=2) + 9 * np.tri(len(cut))
            near = np.argwhere(gaps < 1.6)
            lines.append(cut[near[rng.random(len(near)) < 0.8]])
    return np.vstack(lines)


def _outline(half: Points, rng: np.random.Generator) -> Points:
    corners = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) * half
    sides = [np.linspace(corners[i], corners[i + 1], int(2 * half[i % 2] / STEP), False) for i in range(4)]
    box = np.vstack(sides)
    if rng.random() < 0.6:
        return box
    turn = np.arctan2(*(box / half).T)
    lobes = 1 + rng.choice([0, 0.12, 0.22]) * np.sin(rng.integers(2, 7) * turn + rng.uniform(0, 7))
    rounded: Points = box * (lobes / np.hypot(*(box / half).T) / lobes.max())[:, None]
    return rounded


def _stroke(root: Points, heading: float, ground: Ground, angular: bool, rng: np.random.Generator) -> Points:
    line, bend = [root], 0.0
    for step in range(rng.integers(8, 70)):
        side = rng.choice([-1, 1]) * (np.pi / 2 if angular else 0.6)
        bend = 0 if angular else 0.8 * bend + rng.normal(0, 0.07)
        turns = [side, 0, -side] if angular and rng.random() < 0.1 else [bend, side, -side]
        for turn in turns if step > LEAVING else [0]:
            ahead = line[-1] + STEP * np.array([np.cos(heading + turn), np.sin(heading + turn)])
            clear_of_itself = len(line) < 6 or np.hypot(*(line[:-5] - ahead).T).min() > ground.gap
            if step < LEAVING or (ground.are_free(ahead) and clear_of_itself):
                heading += turn
                line.append(ahead)
                break
        else:
            break
    if len(line) > LEAVING + 2 and rng.random() < 0.05:
        line.append(line[-1] + (line[-1] - line[-2]) * 1.2 * ground.gap / STEP)
    return np.array(line)
