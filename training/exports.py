"""Write a network as the readers load it, and read such a file back to train it further."""

from collections.abc import Sequence
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn
from torch.nn import functional

from .walls.network import Convolution


def export(network: nn.Module, channels: int, out: Path, *, folded: bool = True) -> None:
    """Unless `folded`, every weight keeps its name and value, for `exported_state`."""
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, channels, 64, 64),),
        out,
        input_names=["pixels"],
        dynamic_axes={"pixels": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
        do_constant_folding=folded,
    )


def exported_state(file: Path) -> dict[str, Tensor]:
    return {each.name: torch.tensor(to_array(each)) for each in onnx.load(file).graph.initializer}


def exported_filters(file: Path) -> list[list[Tensor]]:
    """Each convolution's weights and any bias, in the order of their use."""
    graph, values = onnx.load(file).graph, exported_state(file)
    return [[values[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv"]


@torch.no_grad()
def take_over(
    network: nn.Module, layers: Sequence[nn.Module], folded: list[list[Tensor]], sample: Tensor, size: float
) -> None:
    """Give the layers exported filters, padded or cut to fit.

    Exporting folds each normalisation into its filters, and a sample of pixels parts them again. `size` is
    the length that training leaves a filter with; Muon's steps are relative to it.
    """
    waiting = iter(folded)

    def load(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        filters = layer.filters if isinstance(layer, Convolution) else layer
        own, (weight, *bias) = filters.get_parameter("weight"), next(waiting)
        outputs, channels, side = (new - old for new, old in zip(own.shape[:3], weight.shape, strict=False))
        own.copy_(functional.pad(weight, (side // 2, side - side // 2) * 2 + (0, channels, 0, outputs)))
        if isinstance(layer, Convolution):
            gain = own.flatten(1).norm(dim=1).clamp(min=1e-6) / size
            own /= gain[:, None, None, None]
            variance, mean = torch.var_mean(filters(*inputs), (0, 2, 3))
            state = {"weight": gain * (variance + layer.norm.eps).sqrt(), "bias": bias[0] + gain * mean}
            layer.norm.load_state_dict(state | {"running_mean": mean, "running_var": variance}, strict=False)
        elif bias:
            layer.get_parameter("bias")[: len(weight)] = bias[0]

    hooks = [layer.register_forward_pre_hook(load) for layer in layers]
    network.eval()(sample)
    for hook in hooks:
        hook.remove()
