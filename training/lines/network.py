"""The strand network: a small U-Net that works at half size and below."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn
from torch.nn import functional

from mazelens.vision.lines.network import ORIENTATIONS
from training.walls import kernels
from training.walls.network import Convolution, Residual

WIDTHS = (16, 40, 56, 64)
OUTPUTS = 4 * ORIENTATIONS + 3
FILTER_SIZE = 2.0  # the length that training leaves each filter with; Muon's steps are relative to it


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


def export(network: StrandNetwork, out: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 3, 64, 64),),
        out,
        input_names=["pixels"],
        dynamic_axes={"pixels": {2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )


@torch.no_grad()
def load_exported(network: StrandNetwork, file: Path, sample: Tensor) -> None:
    """Take over an exported network's filters, padded or cut to size. Its `deeper` blocks are optional.

    Exporting folds each normalisation into its filters, and a sample of pixels parts them again.
    """
    folded = list(_convolutions(file))

    def load(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        filters = layer.filters if isinstance(layer, Convolution) else layer
        own, (weight, *bias) = filters.get_parameter("weight"), folded.pop(0)
        outputs, channels, side = (new - old for new, old in zip(own.shape[:3], weight.shape, strict=False))
        own.copy_(functional.pad(weight, (side // 2, side - side // 2) * 2 + (0, channels, 0, outputs)))
        if isinstance(layer, Convolution):
            gain = own.flatten(1).norm(dim=1).clamp(min=1e-6) / FILTER_SIZE
            own /= gain[:, None, None, None]
            variance, mean = torch.var_mean(filters(*inputs), (0, 2, 3))
            state = {"weight": gain * (variance + layer.norm.eps).sqrt(), "bias": bias[0] + gain * mean}
            layer.norm.load_state_dict(state | {"running_mean": mean, "running_var": variance}, strict=False)
        elif layer is network.head:
            layer.get_parameter("bias")[: len(weight)] = bias[0]

    layers = [each for each in network.modules() if isinstance(each, Convolution)]
    if len(folded) < len(layers):
        layers = [each for each in layers if each not in network.deeper.modules()]
        for name, gain in network.deeper.named_parameters():
            gain.mul_(0.2 if name.endswith("norm.weight") else 1)
    hooks = [each.register_forward_pre_hook(load) for each in (*layers, network.spread, network.head)]
    network.eval()(sample)
    for hook in hooks:
        hook.remove()


def _convolutions(file: Path) -> Iterator[list[Tensor]]:
    graph = onnx.load(file).graph
    values = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    return ([values[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
