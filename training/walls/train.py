"""Train the wall network on generated pages. A run that was stopped resumes from its checkpoint."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor

from ..exports import exported_filters, take_over
from ..muon import Muon
from . import kernels
from .batches import Batch, batch
from .data import shard, shard_file
from .losses import losses
from .network import Convolution, Head, WallNetwork
from .stages import STAGES, STEPS, rate_at, stage_at

# Fresh pages keep joining and old ones leave, so that few are learnt by heart.
FIRST_SHARDS, STEPS_A_SHARD, MOST_SHARDS = 6, 70, 100
VALIDATION_SHARD = 9_000
MUON_RATE, ADAM_RATE = 0.014, 0.003
FILTER_SIZE = 2.5
CHECKPOINT_EVERY = 500


def train(folder: Path, seed: int, onward_from: Path | None = None) -> WallNetwork:
    """From nothing, or only the last stage, onward from the weights in an exported network."""
    torch.manual_seed(seed)
    cv2.setNumThreads(1)
    network = WallNetwork()
    heads = [layer.weight for layer in network.modules() if isinstance(layer, Head)]
    filters = [
        each for each in network.parameters() if each.ndim == 4 and all(each is not head for head in heads)
    ]
    others = [each for each in network.parameters() if all(each is not other for other in filters)]
    optimisers = {MUON_RATE: Muon(filters, MUON_RATE), ADAM_RATE: torch.optim.Adam(others, betas=(0.9, 0.98))}
    kept: list[Any] = [network, *optimisers.values()]
    first = STAGES[-1 if onward_from else 0].steps[0]
    checkpoint, done = folder / "checkpoint.pt", first - 1
    if checkpoint.exists():
        done, *states = torch.load(checkpoint)
        for each, state in zip(kept, states, strict=True):
            each.load_state_dict(state)
    elif onward_from:
        sample = [batch([shard(folder, 0)], np.random.default_rng(each), whole=True) for each in range(6)]
        layers = [each for each in network.modules() if isinstance(each, Convolution | Head)]
        pixels = torch.cat([each.pixels for each in sample])
        take_over(network, layers, exported_filters(onward_from), pixels, FILTER_SIZE)
    shards: list[np.ndarray] = []
    for step in range(done + 1, STEPS + 1):
        if not shards or step % STEPS_A_SHARD == 0:
            numbers = range(first // STEPS_A_SHARD, FIRST_SHARDS + step // STEPS_A_SHARD)[-MOST_SHARDS:]
            shards = [shard(folder, number) for number in numbers]
            shard_file(folder, numbers[0] - 1).unlink(missing_ok=True)
        stage = stage_at(step)
        network.train(not stage.refining).zero_grad()
        truth = batch(shards, np.random.default_rng([seed, step]), at_ends=stage.refining)
        torch.stack(list(losses(*_seen(network, truth), truth, stage).values())).sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        for rate, optimiser in optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * rate_at(step)
            optimiser.step()
        if step % CHECKPOINT_EVERY == 0:
            print(
                step, *(f"{name} {loss:.4f}" for name, loss in validated(network, folder).items()), flush=True
            )
            torch.save(
                [step, *(each.state_dict() for each in kept)], partial := folder / "checkpoint.partial"
            )
            partial.replace(checkpoint)
    return network


@torch.no_grad()
def validated(network: WallNetwork, folder: Path) -> dict[str, float]:
    """The mean losses on whole pages that are never trained on."""
    rng, pages = np.random.default_rng(0), [shard(folder, VALIDATION_SHARD)]
    batches = (batch(pages, rng, whole=True) for _ in range(16))
    rows = [losses(*_seen(network.eval(), truth), truth, STAGES[0]) for truth in batches]
    return {name: float(np.mean([row[name] for row in rows])) for name in rows[0]}


def _seen(network: WallNetwork, truth: Batch) -> tuple[Tensor, Tensor]:
    floor, maps = network(kernels.packed(truth.pixels) if kernels.available() else truth.pixels)
    return floor, maps
