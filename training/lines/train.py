"""Train the strand network: `python -m training.lines.train vision/lines/strands.onnx`."""

import argparse
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from mazelens.vision.lines.network import ORIENTATIONS, levelled
from training.exports import export
from training.muon import Muon

from .network import StrandNetwork, load_exported
from .pages import WIDTH_OCTAVES, targets, training_page

PAGES, STEPS = 1400, 6000
EARLY_BATCH, LATE_BATCH = (8, 128), (4, 192)  # crops, and their side
LATE = 0.85  # of the steps: from here on it runs on the batch statistics that are shipped
MUON_RATE, ADAM_RATE = 0.016, 0.004
LINE_STRESS, TIP_STRESS = 1.5, 3.0  # the further weight of a pixel that has one
TIP_WEIGHT, SHARED_WEIGHT, WIDTH_WEIGHT = 16.0, 4.0, 0.6  # beside 1 for each of the 48 line outputs


class Example(NamedTuple):
    pixels: NDArray[np.float16]
    layers: NDArray[np.uint8]
    """At half size, as the network's channels are: by row, column, block of four, and place in the block."""


def example(seed: int) -> Example:
    page = training_page(seed)
    height, width = (side // 2 * 2 for side in page.pixels.shape[:2])
    layers = targets(page)[:, :height, :width]
    lines = (
        layers[:ORIENTATIONS].reshape(ORIENTATIONS, height // 2, 2, width // 2, 2).transpose(1, 3, 0, 2, 4)
    )
    lines = lines.reshape(height // 2, width // 2, ORIENTATIONS, 4)
    on_line = layers[:ORIENTATIONS, ::2, ::2].max(axis=0)
    coarse = np.dstack([*layers[ORIENTATIONS:, ::2, ::2], on_line])[:, :, None]
    return Example(
        levelled(page.pixels)[:height, :width].astype(np.float16), np.concatenate([lines, coarse], axis=2)
    )


def batch(examples: list[Example], count: int, side: int, rng: np.random.Generator) -> tuple[Tensor, Tensor]:
    crops = [_crop(examples[index], side, rng) for index in rng.integers(len(examples), size=count)]
    pixels = torch.from_numpy(np.stack([crop.pixels for crop in crops])).permute(0, 3, 1, 2).float()
    blocks = np.stack([crop.layers.view(np.uint32) for crop in crops]).reshape(
        -1, 4, side // 2, side // 2, ORIENTATIONS + 1
    )
    layers = np.ascontiguousarray(blocks.transpose(0, 2, 3, 4, 1))[..., None].view(np.uint8)
    return pixels * torch.from_numpy(rng.uniform(0.6, 1.15, (count, 1, 1, 1))).float(), torch.from_numpy(
        layers
    )


def _crop(page: Example, side: int, rng: np.random.Generator) -> Example:
    """A square, seldom of blank paper, mirrored and recoloured at random."""
    for _ in range(3):
        top, left = (
            np.clip(rng.integers(-12, whole - side // 2 + 12), 0, whole - side // 2)
            for whole in page.layers.shape[:2]
        )
        pixels = page.pixels[2 * top : 2 * top + side, 2 * left : 2 * left + side]
        if pixels[::6, ::6].std(axis=(0, 1), dtype=np.float32).max() > 0.2:
            break
    layers = page.layers[top : top + side // 2, left : left + side // 2]
    turns, channels = np.arange(ORIENTATIONS), np.arange(4 * ORIENTATIONS).reshape(-1, 2, 2)
    if rng.random() < 0.5:
        pixels, layers, channels = pixels[::-1], layers[::-1], channels[-turns, ::-1]
    if rng.random() < 0.5:
        pixels, layers, channels = pixels[:, ::-1], layers[:, ::-1], channels[-turns, :, ::-1]
    if rng.random() < 0.5:
        pixels, layers = pixels.swapaxes(0, 1), layers.swapaxes(0, 1)
        channels = channels[ORIENTATIONS // 2 - turns].swapaxes(1, 2)
    order = np.concatenate([channels.ravel(), channels.size + np.arange(4)])
    return Example(
        pixels.take(rng.permutation(3), axis=2),
        layers.reshape(*layers.shape[:2], -1).take(order, axis=2).reshape(layers.shape),
    )


@torch.no_grad()
def gradient(result: Tensor, layers: Tensor) -> Tensor:
    """That of the loss, which is cross entropy but for the width. The loss itself would cost far more."""
    slope, truth = result.sigmoid(), layers.float().mul_(1 / 255)
    error = slope[:, :, :, : ORIENTATIONS + 1].sub_(truth)
    tips, shared, _, _ = error[:, :, :, ORIENTATIONS].unbind(-1)
    true_tips, _, true_width, on_line = truth[:, :, :, ORIENTATIONS].unbind(-1)
    too_wide = (result[:, :, :, ORIENTATIONS, :, 2] - (true_width - 0.5) * WIDTH_OCTAVES).sign()
    coarse = [
        TIP_WEIGHT * tips * (1 + TIP_STRESS * true_tips),
        SHARED_WEIGHT * shared,
        WIDTH_WEIGHT * too_wide * on_line,
        torch.zeros_like(tips),
    ]
    error.addcmul_(error, truth, value=LINE_STRESS)
    slope[:, :, :, ORIENTATIONS] = torch.stack(coarse, dim=-1)
    slope[:, :, :, ORIENTATIONS + 1 :] = 0
    return slope.mul_(0.2 / tips.numel())


def train(examples: list[Example], steps: int, onward: Path | None) -> StrandNetwork:
    torch.manual_seed(0)
    rng, network = np.random.default_rng(0), StrandNetwork()
    if onward:
        load_exported(network, onward, batch(examples, 16, EARLY_BATCH[1], rng)[0])
    filters: list[Tensor] = [w for w in network.parameters() if w.ndim == 4 and w is not network.head.weight]
    others = [w for w in network.parameters() if all(w is not each for each in filters)]
    optimisers = {
        MUON_RATE: Muon(filters, MUON_RATE),
        ADAM_RATE: torch.optim.Adam(others, betas=(0.9, 0.98), foreach=True),
    }
    errors = []
    for step in range(1, steps + 1):
        early = step < LATE * steps
        network.train(early).zero_grad()
        pixels, layers = batch(examples, *(EARLY_BATCH if early else LATE_BATCH), rng)
        result = network.packed_forward(pixels)
        slope = gradient(result, layers)
        torch.autograd.backward(result, slope)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        for rate, optimiser in optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * min(step / 40, 1, 1.3 * (1.005 - step / steps))
            optimiser.step()
        if step % 5 == 0:
            errors.append(
                [slope[:, :, :, :ORIENTATIONS].abs().sum(), slope[:, :, :, ORIENTATIONS, :, 0].abs().sum()]
            )
        if step % 500 == 0:
            lines, tips = np.mean(errors[-100:], axis=0)
            print(
                f"{step} steps, {time.process_time():.0f} s: errors of lines {lines:.4f}, tips {tips:.4f}",
                flush=True,
            )
    return network


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--onward", type=Path, help="an exported network to begin from")
    options = parser.parse_args()
    export(train([example(seed) for seed in range(PAGES)], options.steps, options.onward), 3, options.out)


if __name__ == "__main__":
    main()
