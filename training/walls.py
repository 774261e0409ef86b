"""Train the wall network on pages from training.walls_data, and write it as ONNX.

python -m training.walls FOLDER OUT.onnx [--steps N]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .walls_network import Muon, WallNetwork

BATCHES = ((160, 8), (192, 6), (192, 6), (256, 4), (320, 3))  # crop side and count
USUAL_PITCH = 16
SMALLEST_LEGIBLE_PITCH = 5


def batches(folder: Path, rng: np.random.Generator) -> Iterator[tuple[Tensor, Tensor, Tensor]]:
    """Pixels, truth layers and pitches of turned, mirrored and recoloured crops."""
    paths = sorted(folder.glob("*.pages.npy"))
    pages = [page for path in paths for page in np.load(path, mmap_mode="r")]
    pitches = np.concatenate([np.load(str(path).replace("pages", "pitch")) for path in paths])
    while True:
        side, count = BATCHES[rng.integers(len(BATCHES))]
        chosen = rng.integers(len(pages), size=count)
        crops = torch.from_numpy(np.stack([_crop(pages[index], side, rng) for index in chosen]))
        crops = crops.permute(0, 3, 1, 2)
        pitch = torch.tensor(pitches[chosen], dtype=torch.float32).view(-1, 1, 1, 1)
        yield crops[:, :3].contiguous(memory_format=torch.channels_last), crops[:, 3:], pitch


def _crop(page: np.ndarray, side: int, rng: np.random.Generator) -> np.ndarray:
    low, high = np.quantile(page[::3, ::3, :3], [0.003, 0.99]) / 255
    top, left = rng.integers(len(page) - side + 1, size=2)
    crop = np.rot90(page[top : top + side, left : left + side], rng.integers(4))[:, :: rng.choice([-1, 1])]
    crop = crop.astype(np.float32) / 255
    pixels = np.clip((crop[..., rng.permutation(3)] - low) / max(high - low, 0.15), 0, 1).astype(np.float32)
    pixels = pixels ** float(np.exp(rng.normal(0, 0.2)))
    crop[..., :3] = (
        pixels * rng.uniform(1.6, 2) - rng.uniform(0.8, 1) if rng.random() < 0.5 else pixels * 2 - 1
    )
    return crop


def losses(network: WallNetwork, pixels: Tensor, truth: Tensor, pitch: Tensor) -> Tensor:
    wall_logits, coarse = network(pixels)
    inside, _, marks = functional.avg_pool2d(truth, 2).split(1, dim=1)
    walls = (truth[:, 1:2] * 2.5 - 0.6).clamp(0, 1)

    def entropy(logits: Tensor, target: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(logits, target, reduction="none")

    # A wall's exact edge hardly matters; a break in it, or a blocked corridor, changes the answer.
    clear_cut = (functional.avg_pool2d(walls, 3, 1, 1) - 0.5).abs() * 2
    weight = (0.6 + clear_cut + walls) * (pitch > SMALLEST_LEGIBLE_PITCH)
    near_outline = 1 - (functional.avg_pool2d(inside, 9, 1, 4, count_include_pad=False) - 0.5).abs() * 2
    return torch.stack(
        [
            (entropy(wall_logits, walls) * weight).mean(),
            (entropy(coarse[:, :1], inside) * (0.4 + near_outline)).mean(),
            (entropy(coarse[:, 1:2], marks) * (1 + 2 * marks)).mean() * 2.5,
            ((coarse[:, 2:] - torch.log2(pitch / USUAL_PITCH)).abs() * inside).mean() * 0.15,
        ]
    )


def train(network: WallNetwork, folder: Path, out: Path, steps: int, seed: int) -> None:
    kernels = [
        weight for weight in network.parameters() if weight.ndim == 4 and weight is not network.head.weight
    ]
    others = [weight for weight in network.parameters() if all(weight is not kernel for kernel in kernels)]
    optimisers = Muon(kernels, 0.02), torch.optim.AdamW(others, 0.004, weight_decay=0)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            each, lambda step: min((step + 1) / 40, 1, 1.4 * (1.005 - step / steps))
        )
        for each in optimisers
    ]
    recent = []
    for step, batch in zip(range(1, steps + 1), batches(folder, np.random.default_rng(seed)), strict=False):
        if step == int(0.85 * steps):
            network.eval()  # finish on the running batch statistics, which are what is shipped
        loss = losses(network, *batch)
        network.zero_grad()
        loss.sum().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for each in (*optimisers, *schedules):
            each.step()
        recent.append(loss.detach())
        if step % 100 == 0 or step == steps:
            print(
                step,
                "wall, inside, mark, pitch:",
                torch.stack(recent[-100:]).mean(0).numpy().round(4),
                flush=True,
            )
            torch.save(network.state_dict(), folder / f"{out.stem}.pt")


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
    parser.add_argument("--steps", type=int, default=10500)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.manual_seed(options.seed)
    torch.backends.mkldnn.enabled = False  # a quarter faster without it, on layers this narrow
    network = WallNetwork().to(memory_format=torch.channels_last)
    train(network, options.folder, options.out, options.steps, options.seed)
    export(network, options.out)


if __name__ == "__main__":
    main()
