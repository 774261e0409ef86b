"""Train the wall network on pages from training.walls_data, and write it as ONNX.

python -m training.walls FOLDER OUT.onnx
"""

import argparse
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from .muon import Muon
from .walls_data import HARD_END, MARKED_END, VARIED_END
from .walls_network import WallNetwork

STEPS = 26_000
# The steps of each stage, and how many shards it draws from: the rarer pages come once the basics are learnt.
STAGES = ((range(10_000), VARIED_END), (range(10_000, 19_000), HARD_END), (range(19_000, STEPS), MARKED_END))
BATCHES = ((160, 12), (192, 8), (192, 8), (256, 4), (320, 4))  # crop side and count
USUAL_PITCH = 16
SMALLEST_LEGIBLE_PITCH = 4.5
AVERAGED_STEPS = 600  # the shipped weights are a running mean of about this many


def batches(folder: Path, shards: int, rng: np.random.Generator) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Pixels, truth layers and pitches of turned, mirrored and recoloured crops."""
    paths = [folder / f"{number:04}.pages.npy" for number in range(shards)]
    pages = [page for path in paths for page in np.load(path, mmap_mode="r")]
    pitches = np.concatenate([np.load(path.with_name(path.name.replace("pages", "pitch"))) for path in paths])
    while True:
        side, count = BATCHES[rng.integers(len(BATCHES))]
        chosen = rng.integers(len(pages), size=count)
        crops = torch.from_numpy(np.array([_crop(pages[index], side, rng) for index in chosen])) / 255
        pitch = torch.tensor(pitches[chosen], dtype=torch.float32).view(-1, 1, 1, 1)
        yield (crops[:, :3] * 2 - 1).contiguous(memory_format=torch.channels_last), crops[:, 3:], pitch


def _crop(page: np.ndarray, side: int, rng: np.random.Generator) -> np.ndarray:
    """The crop's bytes, with its contrast stretched as the reader does, more or less."""
    low, high = np.quantile(page[::5, ::5, :3], [0.003, 0.99])
    levels = np.clip((np.arange(256) - high) / max(high - low, 38) + 1, 0, 1) ** np.exp(rng.normal(0, 0.2))
    if rng.random() < 0.5:
        levels = levels * rng.uniform(0.8, 0.9) + rng.uniform(0, 0.1)
    top, left = rng.integers(len(page) - side + 1, size=2)
    planes = cv2.split(page[top : top + side, left : left + side])
    colours = [
        cv2.LUT(planes[index], (levels * 255).round().astype(np.uint8)) for index in rng.permutation(3)
    ]
    turned = np.rot90(np.stack([*colours, *planes[3:]]), rng.integers(4), axes=(1, 2))
    return turned[..., :: rng.choice([-1, 1])]


def losses(network: WallNetwork, pixels: Tensor, truth: Tensor, pitch: Tensor) -> Tensor:
    wall_logits, coarse = network(pixels)
    inside, _, marks = functional.avg_pool2d(truth, 2).split(1, dim=1)
    walls = (truth[:, 1:2] * 2.5 - 0.6).clamp(0, 1)

    def entropy(logits: Tensor, target: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(logits, target, reduction="none")

    weight = _wall_weight(wall_logits.detach(), walls, truth[:, :1]) * (pitch > SMALLEST_LEGIBLE_PITCH)
    return torch.stack(
        [
            (entropy(wall_logits, walls) * weight).mean(),
            (entropy(coarse[:, :1], inside) * (0.5 + _near_edge(inside, 9))).mean(),
            (entropy(coarse[:, 1:2], marks) * (1 + (1.5 + 3 * _near_edge(marks, 5)) * marks)).mean() * 2,
            ((coarse[:, 2:] - torch.log2(pitch / USUAL_PITCH)).abs() * inside).mean() * 0.15,
        ]
    )


def _wall_weight(logits: Tensor, walls: Tensor, inside: Tensor) -> Tensor:
    """A wall's exact edge hardly matters. A break, a blocked corridor or a false gate changes the answer."""
    square = np.ones((3, 3), np.uint8)
    broken = (walls > 0.5) & (_each(logits, lambda layer: cv2.dilate(layer, square)) < 1)
    blocked = (walls < 0.5) & (_each(logits, lambda layer: cv2.erode(layer, square)) > -1)
    return (1.4 - 0.8 * _near_edge(walls, 3) + 0.6 * walls + 1.5 * (broken | blocked)) * (
        1 + _near_edge(inside, 15)
    )


def _near_edge(layers: Tensor, window: int) -> Tensor:
    return 1 - (_each(layers, lambda layer: cv2.blur(layer, (window, window))) - 0.5).abs() * 2


def _each(layers: Tensor, change: Callable[[np.ndarray], np.ndarray]) -> Tensor:
    return torch.from_numpy(np.stack([change(layer) for layer in layers[:, 0].numpy()]))[:, None]


def train(network: WallNetwork, folder: Path, steps: range, shards: int, seed: int) -> WallNetwork:
    kernels = [
        weight for weight in network.parameters() if weight.ndim == 4 and weight is not network.head.weight
    ]
    others = [weight for weight in network.parameters() if all(weight is not kernel for kernel in kernels)]
    optimisers = Muon(kernels, 0.012), torch.optim.AdamW(others, 0.002, weight_decay=0)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            each, lambda step: min((step + 1) / 40, 1.005 - (steps.start + step) / STEPS)
        )
        for each in optimisers
    ]
    mean = AveragedModel(
        network, multi_avg_fn=get_ema_multi_avg_fn(1 - 10 / AVERAGED_STEPS), use_buffers=True
    )
    recent = []
    pages = batches(folder, shards, np.random.default_rng(seed + steps.start))
    for step, batch in enumerate(islice(pages, len(steps)), steps.start + 1):
        if step == int(0.9 * STEPS):
            network.eval()  # finish on the running batch statistics, which are what is shipped
        loss = losses(network, *batch)
        network.zero_grad()
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for each in (*optimisers, *schedules):
            each.step()
        recent.append(loss.detach())
        if step % 10 == 0:
            mean.update_parameters(network)
        if step % 500 == 0:
            print(
                step,
                "wall, inside, mark, pitch:",
                torch.stack(recent[-500:]).mean(0).numpy().round(4),
                flush=True,
            )
            torch.save(mean.module.state_dict(), folder / "checkpoint.pt")
    return mean.module


def export(network: WallNetwork, out: Path) -> None:
    sides = {0: "count", 2: "height", 3: "width"}
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, 64, 64),),
        out,
        input_names=["pixels"],
        output_names=["walls", "coarse"],
        dynamic_axes={"pixels": sides},
        opset_version=13,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.backends.mkldnn.enabled = False  # a quarter faster without it, on layers this narrow
    network = WallNetwork().to(memory_format=torch.channels_last)
    for steps, shards in STAGES:
        network = train(network, options.folder, steps, shards, options.seed)
    export(network, options.out)


if __name__ == "__main__":
    main()
