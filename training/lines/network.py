"""The strand network: a small U-Net that works at half size and below."""

from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

from mazelens.vision.lines.network import ORIENTATIONS
from training.exports import exported_filters, take_over
from training.walls import kernels
from training.walls.network import Convolution, Residual

WIDTHS = (16, 40, 56, 64)
OUTPUTS = 4 * ORIENTATIONS + 3
FILTER_SIZE = 2.0


class StrandNetwork(nn.Module):
    """RGB in. Out, at half size: four pixels' logits for each orientation, then tip, shared, log2 width."""

    def __init__(self) -> None:
        super().__init__()
        steps = list(pairwise(WIDTHS))
        self.stem = nn.Sequential(Convolution(4, WIDTHS[0], 6, 2), Convolution(WIDTHS[0], WIDTHS[0]))
        self.down = nn.ModuleList(
            nn.Sequential(Convolution(fine, coarse, 6 if fine == WIDTHS[0] else 2, 2), Residual(coarse, 1))
            for fine, coarse in steps
        )
        self.deeper = nn.ModuleList(Residual(coarse, 1 if fine == WIDTHS[0] else 2) for fine, coarse in steps)
        self.bottom = Residual(WIDTHS[-1], 1)
        self.narrow = nn.ModuleList(Convolution(coarse, fine, 1) for fine, coarse in steps[:0:-1])
        self.up = nn.ModuleList(Residual(fine, 1) for fine, _ in steps[:0:-1])
        self.refine = Residual(WIDTHS[1], 1)
        self.spread = nn.Conv2d(WIDTHS[1], 4 * WIDTHS[0], 1, bias=False)
        self.finish = Convolution(2 * WIDTHS[0], 32)
        self.head = nn.Conv2d(32, OUTPUTS + -OUTPUTS % 8, 1)  # the kernels make channels in eights
        self.head.state_dict()["bias"][: OUTPUTS - 1] = -4

    def forward(self, pixels: Tensor) -> Tensor:
        result: Tensor = self.head(self._features(_in_four_channels(pixels)))
        return result

    def packed_forward(self, pixels: Tensor) -> Tensor:
        """The same, by group of four pictures, row, column, block of four channels, picture and channel."""
        if not kernels.available():
            blocks = self.forward(pixels).unflatten(1, (-1, 4)).unflatten(0, (-1, 4))
            return blocks.permute(0, 4, 5, 2, 1, 3)
        features = self._features(kernels.packed(_in_four_channels(pixels)))
        bias = self.head.get_parameter("bias").view(-1, 1, 4).expand(-1, 4, -1).contiguous()
        return kernels.convolved(features, self.head).float() + bias

    def _features(self, pixels: Tensor) -> Tensor:
        features, levels = self.stem(pixels), []
        for down, deeper in zip(self.down, self.deeper, strict=True):
            kept, onward = kernels.forked(features)
            levels.append(kept)
            features = deeper(down(onward))
        features = self.bottom(features)
        for narrow, up in zip(self.narrow, self.up, strict=True):
            features = up(kernels.added(levels.pop(), kernels.doubled(narrow(features))))
        features = self.refine(features)
        if features.ndim == kernels.PACKED_AXES:
            squares = kernels.convolved(features, self.spread).unflatten(5, (2, 2)).unflatten(3, (-1, 4))
            spread = squares.permute(0, 1, 6, 2, 7, 3, 5, 4).flatten(3, 4).flatten(1, 2)
            both = torch.cat([levels.pop(), spread], dim=3)
        else:
            both = torch.cat([levels.pop(), functional.pixel_shuffle(self.spread(features), 2)], dim=1)
        result: Tensor = self.finish(both)
        return result


def _in_four_channels(pixels: Tensor) -> Tensor:
    return torch.cat([pixels, pixels[:, :1]], dim=1)


@torch.no_grad()
def load_exported(network: StrandNetwork, file: Path, sample: Tensor) -> None:
    """The file may lack the `deeper` blocks, which then begin by changing little."""
    folded = exported_filters(file)
    layers = [each for each in network.modules() if isinstance(each, Convolution)]
    if len(folded) < len(layers):
        layers = [each for each in layers if each not in network.deeper.modules()]
        for name, gain in network.deeper.named_parameters():
            gain.mul_(0.2 if name.endswith("norm.weight") else 1)
    take_over(network, [*layers, network.spread, network.head], folded, sample, FILTER_SIZE)
