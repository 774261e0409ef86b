"""The layers that the networks are built of."""

from torch import Tensor, nn
from torch.nn import functional


class Convolution(nn.Module):
    """With batch normalisation and ReLU."""

    def __init__(self, before: int, after: int, kernel: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.filters = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
        self.norm = nn.BatchNorm2d(after, momentum=0.02)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(self.norm(self.filters(features)))


class Residual(nn.Module):
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(*(Convolution(width, width) for _ in range(depth)))

    def forward(self, features: Tensor) -> Tensor:
        changed: Tensor = self.branch(features)
        return features + changed
