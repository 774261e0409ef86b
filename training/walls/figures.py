"""Teach a pretrained MobileNet to tell a character from a prize, and both from other marks.

python -m training.walls.figures

A tenth of the drawings is kept back, and each pass prints the share of them that it tells apart.
"""

from collections.abc import Callable, Sequence
from functools import partial

import cv2
import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from mazelens.vision.walls.figures import CHARACTER, NEITHER, NETWORK, PRIZE, SIDE

from ..exports import export
from ..synthetic import art, camera, canvas, signs, surfaces
from ..synthetic.canvas import Layer
from .calibration import WEIGHTS

Random = np.random.Generator
Drawings = dict[int, list[Callable[[], art.Sprite]]]

PRETRAINED = "mobilenetv3_small_100.lamb_in1k"
PASSES, STEPS, BATCH, RATE = 8, 150, 48, 6e-4
FROZEN_BLOCKS = 3  # the drawings are too few to teach edges and textures
MIXED_FOLDERS = {"clothing", "bodypart", "body_parts", "toys", "vehicles", "easter"}
# A car may set out, but a rocket is mostly the goal, so vehicles are left out.
EMOJI = {
    CHARACTER: (
        (0x1F400, 0x1F43D), (0x1F466, 0x1F47F), (0x1F638, 0x1F640), (0x1F645, 0x1F64B), (0x1F980, 0x1F9A2),
        (0x1F9D1, 0x1F9DF), (0x1F916, 0x1F916), (0x1F385, 0x1F385), (0x1F3C2, 0x1F3C4), (0x1F6B4, 0x1F6B6),
    ),
    PRIZE: (
        (0x1F330, 0x1F382), (0x1F3E0, 0x1F3F0), (0x1F950, 0x1F96F), (0x1F9C0, 0x1F9CB), (0x1F48D, 0x1F48E),
        (0x1F3C5, 0x1F3C6), (0x1F4B0, 0x1F4B0), (0x1F511, 0x1F511), (0x1F9B4, 0x1F9B4), (0x2B50, 0x2B50),
    ),
}  # fmt: skip
FIRST_NEW_EMOJI = 0x1F900  # Symbola has none of these
WORDS = "Start", "Finish", "End", "Exit", "Goal", "A", "B", "1", "2"


class FigureNetwork(nn.Module):
    """In: red, green and blue from 0 to 1. Out: the logits of the three kinds."""

    def __init__(self) -> None:
        super().__init__()
        self.body = timm.create_model(PRETRAINED, pretrained=True)
        self.head = nn.Linear(self.body.num_features, 3)
        self.mean, self.spread = (
            torch.tensor(self.body.pretrained_cfg[name])[:, None, None] for name in ("mean", "std")
        )

    def forward(self, pixels: Tensor) -> Tensor:
        return self.head(self.body.forward_features((pixels - self.mean) / self.spread).mean((2, 3)))


def train(rng: Random) -> FigureNetwork:
    known = _drawings()
    kept_back = {kind: each[::10] for kind, each in known.items()}
    taught = {kind: [one for one in each if one not in kept_back[kind]] for kind, each in known.items()}
    network = FigureNetwork().eval().requires_grad_(False)  # and so it keeps its normalisation
    learners = nn.ModuleList([*network.body.blocks[FROZEN_BLOCKS:], network.head]).requires_grad_()
    optimiser = torch.optim.AdamW(learners.parameters(), RATE)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, total_steps=PASSES * STEPS)
    trial, answers = _batch(kept_back, rng.choice([CHARACTER, PRIZE], 1000).tolist(), rng)
    for number in range(PASSES):
        for _ in range(STEPS):
            kinds = rng.choice([CHARACTER, PRIZE, NEITHER], BATCH, p=(0.4, 0.4, 0.2)).tolist()
            pixels, truth = _batch(taught, kinds, rng)
            optimiser.zero_grad()
            functional.cross_entropy(network(pixels), truth, label_smoothing=0.05).backward()
            optimiser.step()
            schedule.step()
        with torch.no_grad():
            seen = network(trial)
        right = (seen[:, CHARACTER] > seen[:, PRIZE]) == (answers == CHARACTER)
        print(f"pass {number + 1}: {right.float().mean():.1%} of drawings kept back", flush=True)
    return network


def _drawings() -> Drawings:
    def of(kind: int, *subjects: art.Subject) -> list[Callable[[], art.Sprite]]:
        files = {path for subject in subjects for path in art.paths_of(subject)}
        codes = [code for first, last in EMOJI[kind] for code in range(first, last + 1)]
        return [
            *(partial(art.opened, path) for path in sorted(files) if MIXED_FOLDERS.isdisjoint(path.parts)),
            *(partial(art.emoji, "NotoColorEmoji", code) for code in codes),
            *(partial(art.emoji, "Symbola", code) for code in codes if code < FIRST_NEW_EMOJI),
        ]

    return {CHARACTER: of(CHARACTER, "character"), PRIZE: of(PRIZE, "prize", "scenery")}


def _batch(drawings: Drawings, kinds: Sequence[int], rng: Random) -> tuple[Tensor, Tensor]:
    patches = np.array([_patch(drawings.get(kind, []), rng) for kind in kinds])
    return torch.from_numpy(patches).permute(0, 3, 1, 2), torch.tensor(kinds)


def _patch(drawings: Sequence[Callable[[], art.Sprite]], rng: Random) -> Layer:
    """A drawing or a group of them beside some walls, framed as loosely as the reader frames one."""
    shape = SIDE, SIDE
    ground = np.ones(3) if rng.random() < 0.6 else canvas.pastel(rng) * rng.choice([1, 1, rng.random()])
    sheet = np.full((*shape, 3), ground, np.float32)
    if rng.random() < 0.3:  # the page's border
        side, depth = int(rng.integers(4)), int(SIDE * rng.uniform(0.05, 0.4))
        np.rot90(sheet, side)[:depth] = surfaces.backdrop(shape, rng)[:depth]
    corners = rng.uniform(-0.2, 1.2, (rng.integers(6), 2)) * SIDE
    walls = [(at, at + np.eye(2)[rng.integers(2)] * rng.uniform(-1, 1) * SIDE) for at in corners]
    canvas.paint(sheet, canvas.strokes(shape, walls, canvas.log_uniform(rng, 1, 12)), canvas.dark(rng))
    if not drawings or rng.random() < 0.25:
        size = SIDE * rng.uniform(0.2, 0.35 if drawings else 0.9)
        at = rng.normal(0.5, 0.35 if drawings else 0.12, 2) * SIDE
        art.stamp(sheet, _other_mark(rng), at, size, 90 * int(rng.integers(4)))
    if drawings:
        count = int(rng.integers(2, 7)) if rng.random() < 0.15 else 1
        chosen = [drawings[number]() for number in rng.integers(len(drawings), size=count)]
        picture, size = art.side_by_side(chosen) if count > 1 else chosen[0], SIDE * rng.uniform(0.55, 1.15)
        picture = art.line_drawing(picture, size, rng) if rng.random() < 0.3 else picture
        art.stamp(sheet, picture, rng.normal(0.5, 0.08, 2) * SIDE, size, rng.normal(0, 8))
    sheet = sheet[:, :: rng.choice([1, -1]), rng.permutation(3) if rng.random() < 0.3 else slice(None)]
    blurred = canvas.blurred(np.ascontiguousarray(sheet), canvas.log_uniform(rng, 0.2, 1.3))
    return camera.compressed(canvas.as_bytes(blurred), int(rng.integers(40, 100))).astype(np.float32) / 255


def _other_mark(rng: Random) -> art.Sprite:
    colour, style = canvas.vivid(rng) * np.float32(rng.random() < 0.6), int(rng.integers(1 << 30))
    makers = (
        lambda: signs.arrow(colour, rng),
        lambda: signs.spot(colour, style),
        lambda: signs.lettered(str(rng.choice(WORDS)), colour, style),
    )
    return makers[rng.integers(len(makers))]()


if __name__ == "__main__":
    torch.manual_seed(0)
    cv2.setNumThreads(1)
    export(train(np.random.default_rng(0)), 3, WEIGHTS.with_name(NETWORK))
