"""Drawings for generated tangles: real clip art, and cartoons in lines that could pass for strands."""

import cv2
import numpy as np

from . import art, lettering
from .canvas import as_bytes, one_of
from .tangles_scenery import Props
from .tangles_strokes import Pixels, any_colour

SUBJECTS: dict[art.Subject, float] = {"character": 0.55, "prize": 0.3, "scenery": 0.15}


class ClipArt(Props):
    """Debian's clip art and fonts. Line drawings are made with one pen, which may be that of the strands."""

    def __init__(self, line: float) -> None:
        self.line = line

    def drawing(self, size: float, rng: np.random.Generator, *, line_art: bool) -> Pixels:
        size, choice = max(size, 8), rng.random()
        if choice < 0.08:
            return super().drawing(size, rng, line_art=line_art)
        if choice < (0.4 if line_art else 0.2):
            sprite = self._cartoon(size, rng, line_art=line_art)
        else:
            picture = art.sprite(one_of(SUBJECTS, rng), rng)
            if line_art:
                picture = art.outlined(picture, size, min(self.line, size / 30))
            sprite = as_bytes(picture)
        sides = np.maximum(2, np.array(sprite.shape[1::-1]) * size // max(sprite.shape[:2])).astype(int)
        sprite = np.asarray(cv2.resize(sprite, sides.tolist(), interpolation=cv2.INTER_AREA), np.uint8)
        return np.asarray(cv2.cvtColor(sprite, cv2.COLOR_mRGBA2RGBA)[:, :: rng.choice([-1, 1])], np.uint8)

    def font(self, points: int, rng: np.random.Generator) -> lettering.Font:
        return lettering.any_font(rng, points)

    def _cartoon(self, size: float, rng: np.random.Generator, *, line_art: bool) -> Pixels:
        """Smooth outlined lobes, one over another, with stripes, eyes and whiskers."""
        side, ink = round(2 * size), (20, 20, 20, 255)
        sprite, pen = np.zeros((side, side, 4), np.uint8), max(1, round(2 * min(self.line, size / 20)))
        around = np.linspace(0, 2 * np.pi, 64)

        def lobe(centre: complex, radius: float) -> np.ndarray:
            waves = np.sin(np.outer(around, [2, 3, rng.integers(4, 9)]) + rng.uniform(0, 7, 3))
            ring = centre + radius * (1 + waves @ rng.uniform(0, [0.25, 0.12, 0.06])) * np.exp(1j * around)
            return np.asarray((np.column_stack([ring.real, ring.imag]) + 0.5) * side, np.int32)

        limbs = [(0.3, rng.uniform(0.05, 0.14)) for _ in range(rng.integers(4))]
        parts = [(rng.uniform(0.05, 0.25), rng.uniform(0.03, 0.17)) for _ in range(rng.integers(1, 5))]
        for reach, radius in [*limbs, (0, rng.uniform(0.25, 0.36)), *parts]:
            centre = reach * np.exp(1j * rng.uniform(0, 7))
            outline = lobe(centre, radius)
            colour = (255, 255, 255) if line_art else any_colour(rng, (0.2, 0.9), (0.7, 1))
            cv2.fillPoly(sprite, [outline], ink if radius < 0.05 else (*colour, 255))
            cv2.polylines(sprite, [outline], True, ink, pen)
            for _ in range(rng.integers(3)):
                first = rng.integers(48)
                stripe = lobe(centre, radius * rng.uniform(0.4, 0.8))[first : first + rng.integers(6, 24)]
                cv2.polylines(sprite, [stripe], False, ink, pen)
        return sprite
