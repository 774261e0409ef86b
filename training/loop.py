"""Train a network on an endless stream of generated pages, on a GPU if there is one."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, count
from pathlib import Path
from typing import Any

import cv2
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.utils.data import DataLoader, Dataset

from .muon import Muon

Record = dict[str, NDArray[Any]]
"""A page and its targets. Each array has the same shape for every page."""
Records = dict[str, Tensor]
"""Several records, along a first axis."""
Forward = Callable[[Tensor], Any]

MUON_RATE, ADAM_RATE = 0.008, 0.002
WARM_UP, DECAY = 150, 0.55  # in steps, and as a share of them
PAGES_A_DELIVERY, DELIVERIES_AHEAD = 16, 48
SEEDS_A_RUN, FIRST_SEED, VALIDATION_SEED = 10**7, 10**8, 10**8 - 10**4  # clear of the benchmarks' seeds
VALIDATION_BATCHES = 4
CHECKPOINT_EVERY = 1000


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], nn.Module]
    """Its output layers have "head" in their names."""
    record: Callable[[int], Record]
    """The page of a seed."""
    losses: Callable[[Forward, Records], dict[str, Tensor]]
    """It crops, mirrors and recolours the records, shows them to the network, and weighs each loss."""
    steps: int
    batch: int
    fresh: float
    """Pages that join the pool with each step."""
    pool: int
    """The batches are drawn from so many of the latest pages."""


def train(recipe: Recipe, folder: Path, seed: int) -> nn.Module:
    """A run that was stopped resumes from the checkpoint in its folder."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    torch.manual_seed(seed)
    network = recipe.network().to(device)
    optimisers = _optimisers(network)
    kept: list[Any] = [network, *optimisers.values()]
    folder.mkdir(parents=True, exist_ok=True)
    checkpoint, step = folder / "checkpoint.pt", 0
    if checkpoint.exists():
        step, *states = torch.load(checkpoint, device)
        for each, state in zip(kept, states, strict=True):
            each.load_state_dict(state)
    pool = Pool(recipe, FIRST_SEED + seed * SEEDS_A_RUN + int(step * recipe.fresh), device)
    validation = [pool.take(recipe.batch) for _ in range(VALIDATION_BATCHES)]
    forward = _accelerated(network) if device.type == "cuda" else network
    while (step := step + 1) <= recipe.steps:
        network.train().zero_grad()
        torch.stack(list(recipe.losses(forward, pool.batch()).values())).sum().backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for rate, optimiser in optimisers.items():
            left = (recipe.steps + 1 - step) / recipe.steps
            optimiser.param_groups[0]["lr"] = rate * min(step / WARM_UP, 1, left / DECAY)
            optimiser.step()
        if step % CHECKPOINT_EVERY == 0 or step == recipe.steps:
            losses = _validated(recipe, network, validation)
            print(step, *(f"{name} {loss:.4f}" for name, loss in losses.items()), flush=True)
            torch.save([step, *(each.state_dict() for each in kept)], partial := folder / "partial.pt")
            partial.replace(checkpoint)
    return network.cpu()


class Pool:
    """The latest pages, which other processes make ahead of need."""

    def __init__(self, recipe: Recipe, first_seed: int, device: torch.device) -> None:
        self.recipe, self.device = recipe, device
        held_out = range(VALIDATION_SEED, VALIDATION_SEED + VALIDATION_BATCHES * recipe.batch)
        loader = DataLoader(
            Pages(recipe.record),
            PAGES_A_DELIVERY,
            sampler=chain(held_out, count(first_seed)),
            num_workers=max(1, (os.cpu_count() or 1) - 1),
            prefetch_factor=DELIVERIES_AHEAD,
            worker_init_fn=_keep_to_one_core,
        )
        self.deliveries: Iterator[Records] = iter(loader)
        self.pages: Records = {}
        self.made, self.due = 0, 8.0 * recipe.batch

    def take(self, pages: int) -> Records:
        """The next pages, which do not join the pool."""
        parts = [next(self.deliveries) for _ in range(-(-pages // PAGES_A_DELIVERY))]
        return {name: torch.cat([part[name] for part in parts]).to(self.device) for name in parts[0]}

    def batch(self) -> Records:
        size = self.recipe.pool - self.recipe.pool % PAGES_A_DELIVERY
        self.due += self.recipe.fresh
        while self.made < self.due:
            for name, values in next(self.deliveries).items():
                if name not in self.pages:
                    self.pages[name] = values.new_empty((size, *values.shape[1:]), device=self.device)
                sent = values.pin_memory() if self.device.type == "cuda" else values
                self.pages[name][self.made % size :][:PAGES_A_DELIVERY].copy_(sent, non_blocking=True)
            self.made += PAGES_A_DELIVERY
        chosen = torch.randint(min(self.made, size), (self.recipe.batch,), device=self.device)
        return {name: values[chosen] for name, values in self.pages.items()}


@dataclass
class Pages(Dataset[Record]):
    record: Callable[[int], Record]

    def __getitem__(self, seed: int) -> Record:
        return self.record(seed)


def _keep_to_one_core(_worker: int) -> None:
    cv2.setNumThreads(1)
    os.nice(5)  # the process that feeds the GPU comes first


def _optimisers(network: nn.Module) -> dict[float, torch.optim.Optimizer]:
    named = dict(network.named_parameters())
    filters = [named.pop(name) for name in list(named) if named[name].ndim > 1 and "head" not in name]
    return {
        MUON_RATE: Muon(filters, MUON_RATE),
        ADAM_RATE: torch.optim.Adam(named.values(), betas=(0.9, 0.98)),
    }


def _accelerated(network: nn.Module) -> Forward:
    torch.backends.cudnn.benchmark = True
    torch.set_float32_matmul_precision("high")
    compiled = torch.compile(network, dynamic=False)

    def forward(pixels: Tensor) -> Any:
        with torch.autocast("cuda", torch.bfloat16):
            return compiled(pixels.contiguous(memory_format=torch.channels_last))

    return forward


@torch.no_grad()
def _validated(recipe: Recipe, network: nn.Module, batches: list[Records]) -> dict[str, float]:
    """The mean losses on pages that are never trained on, cropped alike each time."""
    with torch.random.fork_rng():
        torch.manual_seed(0)
        rows = [recipe.losses(network.eval(), records) for records in batches]
    return {name: sum(float(row[name]) for row in rows) / len(rows) for name in rows[0]}
