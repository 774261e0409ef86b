"""What the networks that start from one of timm's have in common."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn


def usual_pixels(settings: Mapping[str, Sequence[float]]) -> tuple[Tensor, Tensor]:
    """The mean and the spread of each channel, in the photos that it was pretrained on."""
    return torch.tensor(settings["mean"])[:, None, None], torch.tensor(settings["std"])[:, None, None]


def freeze_depthwise(body: nn.Module) -> None:
    """Those filters are few, but slow to teach on a CPU."""
    for layer in body.modules():
        if isinstance(layer, nn.Conv2d) and layer.groups > 1:
            layer.requires_grad_(False)
