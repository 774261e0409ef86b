"""The optimiser that both networks train with."""

import torch
from torch import Tensor


class Muon(torch.optim.Optimizer):
    """Momentum with orthogonalised updates. It learns several times faster than Adam on a small budget.

    PyTorch's own takes no convolution kernels.
    """

    def __init__(self, parameters: list[Tensor], rate: float) -> None:
        super().__init__(parameters, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for weight in group["params"]:
                momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
                momentum.lerp_(weight.grad, 0.08)
                update = weight.grad.lerp(momentum, 0.92).reshape(len(weight), -1)
                update = update / (update.norm() + 1e-7)
                for _ in range(5):
                    gram = update @ update.T
                    update = 3.4445 * update + (-4.775 * gram + 2.0315 * gram @ gram) @ update
                weight.mul_(1 - 0.03 * group["lr"]).sub_(update.reshape(weight.shape), alpha=group["lr"])
