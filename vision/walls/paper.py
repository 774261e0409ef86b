"""The colour of the bare floor, and so what is drawn on it, once the network has said where the floor is."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from mazelens.solver.walls.plan import Mask

from ..readings import Pixels
from . import masks
from .network import Layer

SHRINK = 4  # the floor's colour changes slowly, so it is worked out on a small copy
REACH, FADING_REACH = 2.0, 1.0  # corridor widths, over which the floor's colour and the walls' are averaged
BESIDE = 0.11  # corridor widths
STAIN = 30  # levels from that average, past which a pixel is left out of a second one
FAINTEST_WALL = 12  # levels
SPARSE = 0.01  # where less of the ground is floor, that floor may be a slip
MOST_GAIN, MOST_FADED = 3.0, 0.3


@dataclass(frozen=True, eq=False)
class Paper:
    residue: Layer
    """Each pixel's colour less that of the bare floor there."""
    wall: Layer
    """The usual residue of a wall."""
    fading: Layer
    """How strong the walls round each pixel are beside that: less than 1 in shade or sheen."""
    corridor: float

    @classmethod
    def under(cls, pixels: Pixels, floor: Mask, corridor: float) -> "Paper":
        core = (
            cv2.erode(masks.as_bytes(floor), np.ones((3, 3), np.uint8)).view(np.bool_)
            if corridor > 4
            else floor
        )
        step = SHRINK if corridor > 6 else 1
        small, bare = pixels[::step, ::step].astype(np.float32), core[::step, ::step]
        usual = np.median(small[bare] if bare.any() else small.reshape(-1, 3), axis=0)
        ground = _mean_nearby(small, bare, usual, REACH * corridor / step)
        bare = bare & (np.abs(small - ground).max(axis=2) < STAIN)
        ground = _mean_nearby(small, bare, ground, REACH * corridor / step)
        residue = np.subtract(pixels, cv2.resize(ground, pixels.shape[1::-1]), dtype=np.float32)
        rim = cv2.dilate(masks.as_bytes(floor), np.ones((5, 5), np.uint8)) > floor
        inks = residue[rim][::3]
        strengths = np.abs(inks).max(axis=1)
        wall = np.median(inks[strengths >= np.median(strengths)], axis=0) if len(inks) else np.zeros(3)
        return cls(residue, wall.astype(np.float32), _fading(residue, rim, corridor), corridor)

    @cached_property
    def contrast(self) -> float:
        return max(FAINTEST_WALL, float(np.abs(self.wall).max()))

    @cached_property
    def ink(self) -> Layer:
        """0 on bare floor, and about 1 on a wall."""
        return np.asarray(_strongest(self.residue) / np.maximum(FAINTEST_WALL, self.contrast * self.fading))

    @cached_property
    def ink_beside(self) -> Layer:
        """The strongest ink close by, so that the gaps in a dotted line count with its dots."""
        return np.asarray(
            cv2.dilate(self.ink, np.ones((2 * max(1, round(BESIDE * self.corridor)) + 1,) * 2, np.uint8)),
            np.float32,
        )

    @cached_property
    def foreign(self) -> Layer:
        """How many levels each colour lies from any blend of the floor's and the walls', in any light."""
        tint, wall = (each - each.mean(axis=-1, keepdims=True) for each in (self.residue, self.wall))
        share = (self.residue @ self.wall / (self.wall @ self.wall + 1)).clip(0, 1.5)
        return _strongest(tint - share[..., None] * wall)

    def whitened(self) -> Pixels:
        """The picture with its floor made white, whatever its colour or its light, and all else darker."""
        return np.asarray(
            255 - cv2.convertScaleAbs(self.residue, alpha=min(MOST_GAIN, 200 / self.contrast)), np.uint8
        )


def _strongest(colours: Layer) -> Layer:
    return np.asarray(np.maximum.reduce(cv2.split(np.abs(colours))), np.float32)


def _fading(residue: Layer, rim: Mask, corridor: float) -> Layer:
    # The strongest ink beside each pixel, so that a thin wall counts as much as a broad one.
    strengths = cv2.dilate(_strongest(residue), np.ones((3, 3), np.uint8))[::2, ::2, None]
    usual = np.median(strengths[rim[::2, ::2]]) + 1 if rim[::2, ::2].any() else 1
    nearby = _mean_nearby(
        strengths / usual, rim[::2, ::2], np.ones(1, np.float32), FADING_REACH * corridor / 2
    )
    return np.asarray(cv2.resize(nearby.clip(MOST_FADED, 1), rim.shape[::-1]), np.float32)


def _mean_nearby(colours: Layer, where: Mask, otherwise: Layer, reach: float) -> Layer:
    weighted = np.dstack([colours * where[..., None], where]).astype(np.float32)
    for _ in range(3):
        weighted = np.asarray(cv2.blur(weighted, (int(2 * reach) | 1,) * 2), np.float32)
    return np.asarray((weighted[..., :-1] + SPARSE * otherwise) / (weighted[..., -1:] + SPARSE), np.float32)
