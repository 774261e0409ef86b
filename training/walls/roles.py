"""Train the network that tells starts from goals, on arrows and pictures stamped beside bare gates.

The wall network does not learn this: on its pages the marks are small, often illegible, and any way round.
"""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from mazelens.solver.walls.plan import PlanPixel
from mazelens.vision.readings import Pixels
from mazelens.vision.walls import masks, roles
from mazelens.vision.walls.network import STEP, as_input

from ..muon import Muon
from ..synthetic import art, canvas, signs
from . import kernels
from .data import COARSE, shard
from .network import Convolution, Head, Residual

SHARDS, STEPS, BATCH, HELD_OUT = 25, 1_800, 96, 1_000
PITCH = roles.SIDE / roles.PITCHES  # in a patch
ARROWS = 600


class RoleNetwork(nn.Sequential):
    def __init__(self) -> None:
        super().__init__(
            Convolution(4, 16, 6, 2),
            *(Convolution(16, 32, 2, 2), Residual(32, 1)),
            *(Convolution(32, 48, 2, 2), Residual(48, 2)),
            *(Convolution(48, 64, 2, 2), Residual(64, 1)),
            Head(64, 8, 1),
        )

    def forward(self, input: Tensor) -> Tensor:
        odds: Tensor = super().forward(input)[:, 0].mean((1, 2))
        return odds


def train(folder: Path, seed: int) -> RoleNetwork:
    torch.manual_seed(seed)
    cv2.setNumThreads(1)
    network, examples = RoleNetwork(), _examples(_bare_gates(folder), np.random.default_rng(seed))
    filters = [layer.filters.weight for layer in network.modules() if isinstance(layer, Convolution)]
    others = [each for each in network.parameters() if all(each is not other for other in filters)]
    optimisers = {0.012: Muon(filters, 0.012), 0.003: torch.optim.Adam(others)}
    for step in range(STEPS):
        patches, starts = map(np.array, zip(*islice(examples, BATCH), strict=True))
        network.zero_grad()
        functional.binary_cross_entropy_with_logits(
            _odds(network, patches), torch.tensor(starts).float()
        ).backward()
        for rate, optimiser in optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * min((step + 1) / 40, 1 - step / STEPS)
            optimiser.step()
    patches, starts = map(np.array, zip(*islice(examples, HELD_OUT), strict=True))
    with torch.no_grad():
        right = (_odds(network.eval(), patches).numpy() > 0) == (starts > 0.5)
    print(f"roles: {right[starts % 1 == 0].mean():.0%} of fresh arrows are told rightly", flush=True)
    return network


def _odds(network: RoleNetwork, patches: NDArray[np.uint8]) -> Tensor:
    pixels = torch.from_numpy(as_input(patches.transpose(0, 3, 1, 2)))
    odds: Tensor = network(kernels.packed(pixels) if kernels.available() else pixels)
    return odds


def _examples(gates: list[Pixels], rng: np.random.Generator) -> Iterator[tuple[Pixels, float]]:
    """Patches, each with the chance that it is a start. Only an arrow makes that certain."""
    arrows = [
        signs.arrow(canvas.vivid(rng) if rng.random() < 0.55 else canvas.dark(rng), rng)
        for _ in range(ARROWS)
    ]
    while True:
        patch = gates[int(rng.integers(len(gates)))][:, :: rng.choice([-1, 1])].copy()
        sheet, is_start, chance = patch[..., :3] / np.float32(255), rng.random() < 0.5, 0.5
        gate = roles.SIDE / 2 + np.array([0, roles.OUTWARD * PITCH]) + rng.normal(0, 0.2 * PITCH, 2)
        if rng.random() < 0.35:
            picture, size = art.sprite("character" if is_start else "prize", rng), PITCH * rng.uniform(1.2, 4)
            at = gate + np.array([rng.normal(0, size / 4), -size * rng.uniform(0, 0.9)])
            art.stamp(sheet, art.outlined(picture, size, 1) if rng.random() < 0.2 else picture, at, size)
            chance = 0.85 if is_start else 0.05
        if rng.random() < (0.85 if chance == 0.5 else 0.3):
            size, aslant = PITCH * canvas.log_uniform(rng, 0.6, 2.6), rng.normal(0, rng.choice([6, 6, 30]))
            at = gate - np.array([0, size * rng.uniform(-0.5, 0.6) + PITCH * rng.uniform(0, 0.8)])
            art.stamp(sheet, arrows[int(rng.integers(ARROWS))], at, size, aslant + (-90 if is_start else 90))
            chance = float(is_start)
        elif chance == 0.5 and rng.random() < 0.6:
            art.stamp(
                sheet,
                signs.spot(canvas.vivid(rng), int(rng.integers(999))),
                gate,
                PITCH * rng.uniform(0.4, 1),
            )
        shown = canvas.as_bytes(canvas.blurred(sheet, rng.uniform(0.2, 0.9)))
        patch[..., :3] = np.where(patch[..., 3:] > 127, shown, patch[..., :3])
        yield patch, chance


def _bare_gates(folder: Path) -> list[Pixels]:
    """Patches of unmarked gates with a light floor, well within their pages."""
    patches = []
    for page in (
        page for number in range(SHARDS) for page in shard(folder, number) if page["contrast"] > 0.1
    ):
        inside, gate, marked = (
            page["coarse"][..., COARSE.index(name)] / np.float32(255) for name in ("inside", "gate", "marked")
        )
        pixels = page["pixels"][: page["shape"][0], : page["shape"][1]]
        for _, at in masks.peaks(gate - marked, 0.6, 2):
            place = PlanPixel(*np.rint(at * STEP + (STEP - 1) / 2).astype(int).tolist())
            patches.append(roles.patch(pixels, inside, float(page["pitch"]), place))
    return [patch for patch in patches if patch[roles.SIDE // 3, roles.SIDE // 2, 3] > 127]
