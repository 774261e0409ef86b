"""Teach two pretrained MobileNets: one to tell a character from a prize, and one where an arrow points.

python -m training.walls.figures [figures.onnx] [arrows.onnx]

A tenth of the drawings is kept back, and each pass prints its score on them.
"""

import sys
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import cv2
import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from mazelens.solver.geometry import Points
from mazelens.vision.walls.figures import ARROWS, CHARACTER, FIGURES, HEADING, NEITHER, PRIZE, SIDE, as_patch

from ..exports import export
from ..synthetic import art, camera, canvas, signs, surfaces
from ..synthetic.canvas import Layer
from .calibration import WEIGHTS

Random = np.random.Generator
Drawing = Callable[[], art.Sprite]
Drawings = dict[int, list[Drawing]]

PRETRAINED = "mobilenetv3_small_100.lamb_in1k"
STEPS, BATCH = 150, 48
MIXED_FOLDERS = {"clothing", "bodypart", "body_parts", "toys", "easter"}
# A vehicle sets out for a house, but is the goal of a person. So it is taught as part character, part prize.
VEHICLE = NEITHER + 1
TARGETS = torch.tensor([(1, 0, 0), (0, 1, 0), (0, 0, 1), (0.55, 0.45, 0)])
EMOJI = {
    CHARACTER: (
        (0x1F400, 0x1F43D), (0x1F466, 0x1F47F), (0x1F638, 0x1F640), (0x1F645, 0x1F64B), (0x1F980, 0x1F9A2),
        (0x1F9D1, 0x1F9DF), (0x1F916, 0x1F916), (0x1F385, 0x1F385), (0x1F3C2, 0x1F3C4), (0x1F6B4, 0x1F6B6),
    ),
    PRIZE: (
        (0x1F330, 0x1F382), (0x1F3E0, 0x1F3F0), (0x1F950, 0x1F96F), (0x1F9C0, 0x1F9CB), (0x1F48D, 0x1F48E),
        (0x1F3C5, 0x1F3C6), (0x1F4B0, 0x1F4B0), (0x1F511, 0x1F511), (0x1F9B4, 0x1F9B4), (0x2B50, 0x2B50),
    ),
    VEHICLE: (
        (0x1F680, 0x1F688), (0x1F68A, 0x1F68E), (0x1F690, 0x1F69C), (0x1F6A2, 0x1F6A2), (0x1F6A4, 0x1F6A4),
        (0x1F6B2, 0x1F6B2), (0x1F3CD, 0x1F3CE), (0x26F5, 0x26F5), (0x2708, 0x2708),
    ),
}  # fmt: skip
FIRST_NEW_EMOJI = 0x1F900  # Symbola has none of these
WORDS = "Start", "Finish", "End", "Exit", "Goal", "A", "B", "1", "2"


class Recipe(NamedTuple):
    passes: int
    rate: float
    frozen_blocks: int
    renormalises: bool
    heading_weight: float
    shares: tuple[float, float, float, float]
    """Of characters, prizes, other marks and vehicles."""


# Arrows need bold training, which loses what was pretrained; the drawings are too few to teach that again.
RECIPES = {
    FIGURES: Recipe(8, 5e-4, 3, renormalises=False, heading_weight=0, shares=(0.36, 0.36, 0.18, 0.1)),
    ARROWS: Recipe(14, 1.5e-3, 2, renormalises=True, heading_weight=3, shares=(0.3, 0.3, 0.4, 0)),
}


class FigureNetwork(nn.Module):
    """In: red, green and blue from 0 to 1. Out: the logits of the three kinds, and any arrow's heading."""

    def __init__(self) -> None:
        super().__init__()
        self.body = timm.create_model(PRETRAINED, pretrained=True)
        self.head = nn.Linear(self.body.num_features, 5)
        self.mean, self.spread = (
            torch.tensor(self.body.pretrained_cfg[name])[:, None, None] for name in ("mean", "std")
        )

    def forward(self, pixels: Tensor) -> Tensor:
        return self.head(self.body.forward_features((pixels - self.mean) / self.spread).mean((2, 3)))


def train(recipe: Recipe, rng: Random) -> FigureNetwork:
    known = _drawings()
    kept_back = {kind: each[::10] for kind, each in known.items()}
    taught = {kind: [one for one in each if one not in kept_back[kind]] for kind, each in known.items()}
    network = FigureNetwork().eval().requires_grad_(False)
    learners = nn.ModuleList([*network.body.blocks[recipe.frozen_blocks :], network.head]).requires_grad_()
    optimiser = torch.optim.AdamW(learners.parameters(), recipe.rate)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, recipe.rate, total_steps=recipe.passes * STEPS)
    trial = _batch(kept_back, recipe, 1000, rng)
    for number in range(recipe.passes):
        learners.train(recipe.renormalises)
        for _ in range(STEPS):
            pixels, kinds, headings = _batch(taught, recipe, BATCH, rng)
            seen = network(pixels)
            loss = functional.cross_entropy(seen[:, :HEADING], TARGETS[kinds], label_smoothing=0.05)
            optimiser.zero_grad()
            (loss + recipe.heading_weight * functional.mse_loss(seen[:, HEADING:], headings)).backward()
            optimiser.step()
            schedule.step()
        print(f"pass {number + 1}: {_score(network, *trial)}", flush=True)
    return network


@torch.no_grad()
def _score(network: FigureNetwork, pixels: Tensor, kinds: Tensor, headings: Tensor) -> str:
    seen = network.eval()(pixels)
    told = ((seen[:, CHARACTER] > seen[:, PRIZE]) == (kinds == CHARACTER))[kinds < NEITHER]
    followed = ((seen[:, HEADING:] * headings).sum(dim=1) > 0.5)[headings.norm(dim=1) > 0.9]
    return f"{told.float().mean():.1%} of drawings kept back, {followed.float().mean():.1%} of arrows"


def _drawings() -> Drawings:
    def of(kind: int, *subjects: art.Subject) -> list[Drawing]:
        files = {path for subject in subjects for path in art.paths_of(subject)}
        files = {path for path in files if ("vehicles" in path.parts) == (kind == VEHICLE)}
        codes = [code for first, last in EMOJI[kind] for code in range(first, last + 1)]
        return [
            *(partial(art.opened, path) for path in sorted(files) if MIXED_FOLDERS.isdisjoint(path.parts)),
            *(partial(art.emoji, "NotoColorEmoji", code) for code in codes),
            *(partial(art.emoji, "Symbola", code) for code in codes if code < FIRST_NEW_EMOJI),
        ]

    return {
        CHARACTER: of(CHARACTER, "character"),
        PRIZE: of(PRIZE, "prize", "scenery"),
        VEHICLE: of(VEHICLE, "character"),
    }


def _batch(drawings: Drawings, recipe: Recipe, count: int, rng: Random) -> tuple[Tensor, Tensor, Tensor]:
    kinds = rng.choice([CHARACTER, PRIZE, NEITHER, VEHICLE], count, p=recipe.shares).tolist()
    patches, headings = zip(*(_patch(drawings, kind, rng) for kind in kinds), strict=True)
    pixels = torch.from_numpy(np.array(patches)).permute(0, 3, 1, 2)
    return pixels, torch.tensor(kinds), torch.from_numpy(np.array(headings, np.float32))


def _patch(drawings: Drawings, kind: int, rng: Random) -> tuple[Layer, Points]:
    """A mark beside some walls, framed as loosely as the reader frames one, and any arrow's heading."""
    sheet, heading = _ground(rng), np.zeros(2)
    if kind != NEITHER:
        _stamp_drawing(sheet, drawings[kind], rng.normal(0.5, 0.08, 2), rng)
    elif rng.random() < 0.25:  # at the edge
        beside = 0.5 + rng.permutation([rng.choice([-0.7, 0.7]), rng.normal(0, 0.3)])
        _stamp_drawing(sheet, drawings[int(rng.choice([CHARACTER, PRIZE]))], beside, rng)
    if kind == NEITHER or rng.random() < 0.25:
        size = SIDE * canvas.log_uniform(rng, 0.13, 1.1 if kind == NEITHER else 0.35)
        at = rng.normal(0.5, 0.12 if kind == NEITHER else 0.35, 2)
        degrees = rng.uniform(0, 360) if rng.random() < 0.4 else 90 * int(rng.integers(4))
        colour = canvas.vivid(rng) * np.float32(rng.random() < 0.6)
        if rng.random() < 0.65:
            art.stamp(sheet, _arrow(colour, rng), at * SIDE, size, degrees)
            heading = np.array([-np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
            heading *= np.clip((0.55 - np.abs(at - 0.5).max()) / 0.2, 0, 1)  # it fades out at the edge
        else:
            art.stamp(sheet, _other_mark(colour, rng), at * SIDE, size, degrees * (rng.random() < 0.3))
    return _worn(sheet, rng), heading


def _ground(rng: Random) -> Layer:
    shape = SIDE, SIDE
    ground = np.ones(3) if rng.random() < 0.6 else canvas.pastel(rng) * rng.choice([1, 1, rng.random()])
    sheet = np.full((*shape, 3), ground, np.float32)
    if rng.random() < 0.25:  # the page's border
        side, depth = int(rng.integers(4)), int(SIDE * rng.uniform(0.05, 0.4))
        np.rot90(sheet, side)[:depth] = surfaces.backdrop(shape, rng)[:depth]
    turn, tilt = rng.choice([90, 90, 60, 45]), rng.uniform(0, 90) * (rng.random() < 0.3)
    angles = np.radians(tilt + turn * rng.integers(8, size=(rng.integers(6), 3)))
    steps = np.dstack([np.cos(angles), np.sin(angles)]) * rng.uniform(0.15, 0.7)
    walls = (steps.cumsum(axis=1) + rng.uniform(-0.2, 1.2, (len(steps), 1, 2))) * SIDE
    ink = canvas.dark(rng) if rng.random() < 0.6 else canvas.vivid(rng)
    canvas.paint(sheet, canvas.strokes(shape, list(walls), canvas.log_uniform(rng, 1, 16)), ink)
    return sheet


def _stamp_drawing(sheet: Layer, drawings: Sequence[Drawing], at: Points, rng: Random) -> None:
    count = int(rng.integers(2, 7)) if rng.random() < 0.15 else 1
    chosen = [drawings[number]() for number in rng.integers(len(drawings), size=count)]
    picture, size = art.side_by_side(chosen) if count > 1 else chosen[0], SIDE * rng.uniform(0.5, 1.15)
    picture = art.line_drawing(picture, size, rng) if rng.random() < 0.3 else picture
    art.stamp(sheet, picture[:, :: rng.choice([1, -1])], at * SIDE, size, rng.normal(0, 8))


def _arrow(colour: Layer, rng: Random) -> art.Sprite:
    """At times with a longer shaft, or with none."""
    if rng.random() < 0.12:
        length, width = rng.uniform(24, 56), rng.uniform(28, 56)
        corners = np.array([(1, 1), (length, width / 2), (1, width - 1)])
        return art.tinted(canvas.filled((round(width), round(length)), [corners]), colour)
    picture = signs.arrow(colour, rng)
    widths = np.ones(picture.shape[1], int)
    widths[len(widths) // 5] += int(len(widths) * rng.uniform(0, 1.5) * (rng.random() < 0.4))
    return np.repeat(picture, widths, axis=1)


def _other_mark(colour: Layer, rng: Random) -> art.Sprite:
    style, word = int(rng.integers(1 << 30)), str(rng.choice(WORDS))
    return signs.spot(colour, style) if rng.random() < 0.5 else signs.lettered(word, colour, style)


def _worn(sheet: Layer, rng: Random) -> Layer:
    """In other colours, and as coarse as a small mark is."""
    side = int(rng.integers(20, SIDE)) if rng.random() < 0.4 else SIDE
    sheet = np.ascontiguousarray(sheet[..., rng.permutation(3) if rng.random() < 0.3 else slice(None)])
    blurred = canvas.as_bytes(canvas.blurred(sheet, canvas.log_uniform(rng, 0.2, 1.3)))
    small = np.asarray(cv2.resize(blurred, (side, side), interpolation=cv2.INTER_AREA), np.uint8)
    return as_patch(camera.compressed(small, int(rng.integers(40, 100))))


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for name in sys.argv[1:] or RECIPES:
        torch.manual_seed(0)
        export(train(RECIPES[name], np.random.default_rng(0)), 3, WEIGHTS.with_name(name))
