"""Train the strand network: `python -m training.lines.network vision/lines/strands.onnx`."""

import argparse
import time
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from mazelens.vision.lines.network import ORIENTATIONS, levelled
from training.muon import Muon

from .pages import WIDTH_OCTAVES, targets, training_page

WIDTHS = (16, 40, 56, 64)
PAGES, STEPS, BATCH, CROP = 1300, 4500, 6, 96

Example = tuple[NDArray[np.float32], NDArray[np.uint8]]


class HalfPrecision(torch.autograd.Function):
    """A 3 by 3 convolution in bfloat16.

    On Arm cores oneDNN is fast only forwards, so the way back is one too.
    """

    @staticmethod
    def forward(context: Any, features: Tensor, kernel: Tensor) -> Tensor:
        context.save_for_backward(features, kernel)
        return HalfPrecision.convolve(features, kernel)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:
        features, kernel = context.saved_tensors
        return (
            HalfPrecision.convolve(gradient, kernel.transpose(0, 1).flip(2, 3)),
            torch.nn.grad.conv2d_weight(features, kernel.shape, gradient, padding=1),
        )

    @staticmethod
    def convolve(features: Tensor, kernel: Tensor) -> Tensor:
        features, kernel = (
            each.to(torch.bfloat16, memory_format=torch.channels_last) for each in (features, kernel)
        )
        return torch.mkldnn_convolution(features, kernel, None, (1, 1), (1, 1), (1, 1), 1).float()


class QuickConv2d(nn.Conv2d):
    def forward(self, features: Tensor) -> Tensor:
        if self.stride == (1, 1) and self.kernel_size == (3, 3) and torch.is_grad_enabled():
            return cast(Tensor, HalfPrecision.apply(features, self.weight))
        return super().forward(features)


def convolution(before: int, after: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        QuickConv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(after, momentum=0.02),
        nn.ReLU(inplace=True),
    )


class StrandNetwork(nn.Module):
    """A small U-Net.

    RGB in; out at half size: four pixels' logits for each orientation, then tip, shared and log2 width.
    """

    def __init__(self) -> None:
        super().__init__()
        steps = list(pairwise(WIDTHS))
        self.stem = nn.Sequential(convolution(3, 16, 4, 2), convolution(16, WIDTHS[0]))
        self.down = nn.ModuleList(
            convolution(fine, coarse, 4 if fine == WIDTHS[0] else 3, 2) for fine, coarse in steps
        )
        self.across = nn.ModuleList(convolution(coarse, coarse) for _, coarse in steps)
        self.bottom = convolution(WIDTHS[-1], WIDTHS[-1])
        self.narrow = nn.ModuleList(convolution(coarse, fine, 1) for fine, coarse in steps[1:])
        self.up = nn.ModuleList(convolution(fine, fine) for fine, _ in steps[1:])
        self.refine = convolution(WIDTHS[1], WIDTHS[1])
        self.spread = nn.Conv2d(WIDTHS[1], 4 * WIDTHS[0], 1)
        self.finish = convolution(2 * WIDTHS[0], 32)
        self.head = nn.Conv2d(32, 4 * ORIENTATIONS + 3, 1)
        assert self.head.bias is not None
        nn.init.constant_(self.head.bias[:-1], -4)

    def forward(self, pixels: Tensor) -> Tensor:
        levels = [self.stem(pixels)]
        for down, across in zip(self.down, self.across, strict=True):
            features = down(levels[-1])
            levels.append(features + across(features))
        features = levels.pop()
        features = features + self.bottom(features)
        for narrow, up in zip(self.narrow[::-1], self.up[::-1], strict=True):
            features = levels.pop() + functional.interpolate(narrow(features), scale_factor=2.0)
            features = features + up(features)
        features = functional.pixel_shuffle(self.spread(features + self.refine(features)), 2)
        result: Tensor = self.head(self.finish(torch.cat([levels.pop(), features], dim=1)))
        return result


def batches(examples: list[Example], rng: np.random.Generator) -> Iterator[tuple[Tensor, Tensor]]:
    while True:
        crops = [_crop(*examples[index], rng) for index in map(int, rng.integers(len(examples), size=BATCH))]
        pixels, layers = (torch.from_numpy(np.stack(each)) for each in zip(*crops, strict=True))
        yield pixels.permute(0, 3, 1, 2), layers


def _crop(pixels: NDArray[np.float32], layers: NDArray[np.uint8], rng: np.random.Generator) -> Example:
    """A square, seldom of blank paper, mirrored and recoloured at random."""
    for _ in range(3):
        top, left = (
            np.clip(rng.integers(-16, side - CROP + 16), 0, side - CROP) for side in pixels.shape[:2]
        )
        if pixels[top : top + CROP : 4, left : left + CROP : 4].std(axis=(0, 1)).max() > 0.2:
            break
    pixels, layers = (
        pixels[top : top + CROP, left : left + CROP],
        layers[:, top : top + CROP, left : left + CROP],
    )
    turns = np.arange(ORIENTATIONS)
    if rng.random() < 0.5:
        pixels, layers, turns = pixels[::-1], layers[:, ::-1], -turns
    if rng.random() < 0.5:
        pixels, layers, turns = pixels[:, ::-1], layers[:, :, ::-1], -turns
    if rng.random() < 0.5:
        pixels, layers = pixels.transpose(1, 0, 2), layers.transpose(0, 2, 1)
        turns = turns[(ORIENTATIONS // 2 - np.arange(ORIENTATIONS)) % ORIENTATIONS]
    order = [*turns % ORIENTATIONS, *range(ORIENTATIONS, len(layers))]
    return pixels[..., rng.permutation(3)] * np.float32(rng.uniform(0.7, 1.15)), layers[order]


def losses(result: Tensor, layers: Tensor) -> Tensor:
    def entropy(logits: Tensor, target: Tensor, stress: float) -> Tensor:
        # Only the gradient is needed, and it costs a fraction of the loss itself.
        error = logits.detach().sigmoid() - target
        slope = torch.addcmul(error, error, target, value=stress)
        surrogate = (slope * logits).mean()
        return surrogate - surrogate.detach() + error.square().mean()

    squares = layers[:, :ORIENTATIONS].unflatten(2, (-1, 2)).unflatten(4, (-1, 2))
    lines = squares.permute(0, 2, 4, 1, 3, 5).flatten(3).permute(0, 3, 1, 2) / 255
    tips, shared, width = (layers[:, ORIENTATIONS:, ::2, ::2] / 255).unbind(dim=1)
    on_line = layers[:, :ORIENTATIONS, ::2, ::2].amax(dim=1) / 255
    line_logits, coarse = result.split([4 * ORIENTATIONS, 3], dim=1)
    return torch.stack(
        [
            entropy(line_logits, lines, 1.5) * 10,
            entropy(coarse[:, 0], tips, 3) * 2,
            entropy(coarse[:, 1], shared, 1),
            ((coarse[:, 2] - (width - 0.5) * WIDTH_OCTAVES).abs() * on_line).mean() * 0.15,
        ]
    )


def train(examples: list[Example], steps: int, seed: int) -> StrandNetwork:
    torch.manual_seed(seed)
    network = StrandNetwork().to(memory_format=torch.channels_last)
    kernels: list[Tensor] = [w for w in network.parameters() if w.ndim == 4 and w is not network.head.weight]
    others = [w for w in network.parameters() if all(w is not kernel for kernel in kernels)]
    optimisers = Muon(kernels, 0.025), torch.optim.AdamW(others, 0.008, (0.9, 0.98), weight_decay=0)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(
            each, lambda step: min((step + 1) / 30, 1, 1.4 * (1.005 - step / steps))
        )
        for each in optimisers
    ]
    recent = []
    for step, (pixels, layers) in enumerate(islice(batches(examples, np.random.default_rng(seed)), steps), 1):
        if step == int(0.92 * steps):
            network.eval()  # finish on the running batch statistics, which are what is shipped
        loss = losses(network(pixels), layers)
        network.zero_grad()
        torch.autograd.backward(loss.sum())
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for each in (*optimisers, *schedules):
            each.step()
        recent.append(loss.detach())
        if step % 200 == 0:
            mean = torch.stack(recent[-200:]).mean(0).numpy().round(4)
            print(f"{step} steps, {time.process_time():.0f} s; line, tip, shared, width: {mean}", flush=True)
    return network.eval()


@torch.no_grad()
def export(network: StrandNetwork, out: Path) -> None:
    torch.onnx.export(
        network,
        (torch.zeros(1, 3, 64, 64),),
        out,
        input_names=["pixels"],
        output_names=["layers"],
        dynamic_axes={"pixels": {2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, default=STEPS)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    torch.backends.mkldnn.enabled = False  # faster without it, on layers this narrow
    pages = map(training_page, range(options.seed, options.seed + PAGES))
    network = train([(levelled(page.pixels), targets(page)) for page in pages], options.steps, options.seed)
    export(network, options.out)


if __name__ == "__main__":
    main()
