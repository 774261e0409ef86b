"""The optimiser that both networks train with."""

from collections import defaultdict

import torch
from torch import Tensor

MOMENTUM, WEIGHT_DECAY = 0.92, 0.03


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised updates. It learns several times faster than Adam on a small budget.

    PyTorch's own takes no convolution kernels.
    """

    def __init__(self, parameters: list[Tensor], rate: float) -> None:
        super().__init__(parameters, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        (group,) = self.param_groups
        alike: dict[torch.Size, list[Tensor]] = defaultdict(list)  # one call for many keeps a GPU busy
        for weight in group["params"]:
            alike[weight.shape].append(weight)
        for weights in alike.values():
            slopes = torch.stack([weight.grad for weight in weights if weight.grad is not None])
            momentum = self.state[weights[0]].setdefault("momentum", torch.zeros_like(slopes))
            momentum.lerp_(slopes, 1 - MOMENTUM)
            updates = _orthogonalised(slopes.lerp(momentum, MOMENTUM).flatten(2)).reshape(slopes.shape)
            for weight, update in zip(weights, updates, strict=True):
                weight.mul_(1 - WEIGHT_DECAY * group["lr"]).sub_(update, alpha=group["lr"])


def _orthogonalised(updates: Tensor) -> Tensor:
    """Five Newton-Schulz steps on each matrix."""
    updates = updates / (updates.norm(dim=(1, 2), keepdim=True) + 1e-7)
    for _ in range(5):
        gram = updates @ updates.mT
        change = torch.baddbmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        updates = torch.baddbmm(updates, change, updates, beta=3.4445)
    return updates
