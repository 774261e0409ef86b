"""Teach two pretrained MobileNets: one to tell characters, prizes and scenery, and one where an arrow points.

python -m training.walls.figures [figures.onnx] [arrows.onnx]

Each pass prints its score on the work of illustrators who are kept back, and replaces the shipped weights.
"""

import sys
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from mazelens.vision.walls.figures import ARROWS, CHARACTER, FIGURES, KINDS, PRIZE, SCENERY

from ..exports import export
from ..synthetic.known_drawings import EMOJI, KEPT_BACK, Drawings, emoji_from, packaged_drawings, taught_emoji
from .calibration import WEIGHTS
from .figure_patches import patch
from .pretrained import freeze_depthwise, usual_pixels

Random = np.random.Generator

STEPS, BATCH = 150, 48
# A vehicle sets out for a house, but is the goal of a person. So it is taught as part character, part prize.
TARGETS = torch.cat([torch.eye(KINDS), torch.tensor([(0.55, 0.45, 0, 0)])])
NAMES = {code: number for number, code in enumerate(code for codes in EMOJI.values() for code in codes)}
NAMELESS = -100  # which the loss leaves out


class Recipe(NamedTuple):
    pretrained: str
    passes: int
    rate: float
    frozen_blocks: int
    shares: tuple[float, ...]
    """Of characters, prizes, scenery, other marks and vehicles."""
    heading_weight: float = 0
    name_weight: float = 0
    """Naming the very emoji teaches more of a drawing than its kind does."""
    teaches_every_filter: bool = False


# Arrows need bold training of every filter, which loses what was pretrained. So they have their own network.
RECIPES = {
    FIGURES: Recipe(
        "mobilenetv4_conv_small.e2400_r224_in1k", 19, 6e-4, 1, (0.35, 0.3, 0.17, 0.12, 0.06), name_weight=0.4
    ),
    ARROWS: Recipe(
        "mobilenetv3_small_100.lamb_in1k",
        18,
        1.5e-3,
        2,
        (0.22, 0.17, 0.06, 0.55, 0),
        heading_weight=3,
        teaches_every_filter=True,
    ),
}


class Batch(NamedTuple):
    pixels: Tensor
    kinds: Tensor
    headings: Tensor
    names: Tensor


class FigureNetwork(nn.Module):
    """In: red, green and blue from 0 to 1. Out: the logits of the kinds, and any arrow's heading."""

    def __init__(self, pretrained: str) -> None:
        super().__init__()
        self.body = timm.create_model(pretrained, pretrained=True)
        self.head = nn.Linear(self.body.num_features, KINDS + 2)
        self.naming = nn.Linear(self.body.num_features, len(NAMES))
        self.mean, self.spread = usual_pixels(self.body.pretrained_cfg)

    def features(self, pixels: Tensor) -> Tensor:
        return self.body.forward_features((pixels - self.mean) / self.spread).mean((2, 3))

    def forward(self, pixels: Tensor) -> Tensor:
        return self.head(self.features(pixels))


def train(recipe: Recipe, shipped: Path, rng: Random) -> None:
    taught = {kind: each + taught_emoji()[kind] for kind, each in packaged_drawings().items()}
    network = FigureNetwork(recipe.pretrained).requires_grad_(False)
    body = network.body.blocks[recipe.frozen_blocks :]
    rates = {body: recipe.rate, network.head: 2 * recipe.rate, network.naming: 8 * recipe.rate}
    optimiser = torch.optim.AdamW([{"params": part.requires_grad_().parameters()} for part in rates])
    if not recipe.teaches_every_filter:
        freeze_depthwise(body)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, list(rates.values()), recipe.passes * STEPS, pct_start=0.15
    )
    trial = _batch(emoji_from(KEPT_BACK), recipe, 1000, rng)
    for number in range(recipe.passes):
        network.eval()
        body.train()
        for _ in range(STEPS):
            optimiser.zero_grad()
            _loss(network, recipe, _batch(taught, recipe, BATCH, rng)).backward()
            optimiser.step()
            schedule.step()
        print(f"pass {number + 1}: {_score(network, trial)}", flush=True)
        export(network, 3, partial := shipped.with_suffix(".partial"))
        partial.replace(shipped)


def _loss(network: FigureNetwork, recipe: Recipe, batch: Batch) -> Tensor:
    seen = network.head(features := network.features(batch.pixels))
    kinds = functional.cross_entropy(seen[:, :KINDS], TARGETS[batch.kinds], label_smoothing=0.05)
    names = functional.cross_entropy(network.naming(features), batch.names, label_smoothing=0.1)
    headings = functional.mse_loss(seen[:, KINDS:], batch.headings)
    return kinds + recipe.name_weight * names + recipe.heading_weight * headings


@torch.no_grad()
def _score(network: FigureNetwork, trial: Batch) -> str:
    seen = torch.cat([network.eval()(pixels) for pixels in trial.pixels.split(BATCH)])
    drawn = torch.isin(trial.kinds, torch.tensor([CHARACTER, PRIZE, SCENERY]))
    told = (seen[:, :KINDS].argmax(dim=1) == trial.kinds)[drawn]
    followed = ((seen[:, KINDS:] * trial.headings).sum(dim=1) > 0.5)[trial.headings.norm(dim=1) > 0.9]
    return f"{told.float().mean():.1%} of drawings, {followed.float().mean():.1%} of arrows"


def _batch(drawings: Drawings, recipe: Recipe, count: int, rng: Random) -> Batch:
    kinds = rng.choice(len(TARGETS), count, p=recipe.shares).tolist()
    patches, headings, codes = zip(*(patch(drawings, kind, rng) for kind in kinds), strict=True)
    return Batch(
        torch.from_numpy(np.array(patches)).permute(0, 3, 1, 2).contiguous(),
        torch.tensor(kinds),
        torch.from_numpy(np.array(headings, np.float32)),
        torch.tensor([NAMES.get(code, NAMELESS) for code in codes]),
    )


if __name__ == "__main__":
    cv2.setNumThreads(1)
    for name in sys.argv[1:] or RECIPES:
        torch.manual_seed(0)
        train(RECIPES[name], WEIGHTS.with_name(name), np.random.default_rng(0))
