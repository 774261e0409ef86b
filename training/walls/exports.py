"""Write the wall network as the reader loads it, and read such a file back to train it further."""

from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

from .network import Convolution, Head, WallNetwork

FILTER_SIZE = 2.5  # the length that training leaves each filter with; Muon's steps are relative to it


def export(network: WallNetwork, out: Path) -> None:
    torch.onnx.export(
        network.eval(),
        (torch.zeros(1, 4, 64, 64),),
        out,
        input_names=["pixels"],
        dynamic_axes={"pixels": {0: "count", 2: "height", 3: "width"}},
        opset_version=13,
        dynamo=False,
    )


@torch.no_grad()
def load_exported(network: WallNetwork, file: Path, sample: Tensor) -> None:
    """Exporting folds each normalisation into its filters. A sample of pixels parts them again."""
    graph = onnx.load(file).graph
    values = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    folded = ([values[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")

    def load(layer: nn.Module, inputs: tuple[Tensor]) -> None:
        weight, bias = next(folded)
        if not isinstance(layer, Convolution):
            layer.load_state_dict({"weight": weight, "bias": bias})
            return
        gain = weight.flatten(1).norm(dim=1).clamp(min=1e-6) / FILTER_SIZE
        layer.filters.weight.copy_(weight / gain[:, None, None, None])
        variance, mean = torch.var_mean(layer.filters(*inputs), (0, 2, 3))
        state = {"weight": gain * (variance + layer.norm.eps).sqrt(), "bias": bias + gain * mean}
        layer.norm.load_state_dict(state | {"running_mean": mean, "running_var": variance}, strict=False)

    layers = [each for each in network.modules() if isinstance(each, Convolution | Head)]
    hooks = [layer.register_forward_pre_hook(load) for layer in layers]
    network.eval()(sample)
    for hook in hooks:
        hook.remove()
