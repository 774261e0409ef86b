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
                update = _orthogonalised(update / (update.norm() + 1e-7))
                weight.mul_(1 - 0.03 * group["lr"]).sub_(update.reshape(weight.shape), alpha=group["lr"])


def _orthogonalised(update: Tensor) -> Tensor:
    """Five Newton-Schulz steps, worked on the Gram matrix, which is far smaller than a wide update."""
    gram, whole = update @ update.T, torch.eye(len(update))
    for left in reversed(range(5)):
        step = torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315)
        step.diagonal().add_(3.4445)
        whole = step @ whole
        gram = step @ gram @ step if left else gram
    return whole @ update
