"""The wall network: a small U-Net that works at half size and below, with a light full-size finish."""

from itertools import pairwise

from torch import Tensor, nn
from torch.nn import functional

WIDTHS = (16, 32, 64, 96, 128)


def convolution(before: int, after: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(
        nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(after, momentum=0.03),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(*(convolution(width, width) for _ in range(depth)))

    def forward(self, features: Tensor) -> Tensor:
        return features + self.branch(features)


class WallNetwork(nn.Module):
    """RGB from -1 to 1 in. Out: wall logits at full size, and inside, mark and log2 pitch at half size."""

    def __init__(self) -> None:
        super().__init__()
        steps = list(pairwise(WIDTHS))
        self.stem = nn.Sequential(convolution(3, WIDTHS[0], 4, 2), Residual(WIDTHS[0], 1))
        self.down = nn.ModuleList(
            nn.Sequential(convolution(fine, coarse, 3, 2), Residual(coarse, 1 if fine == WIDTHS[0] else 2))
            for fine, coarse in steps
        )
        self.bottom = Residual(WIDTHS[-1], 2)
        self.narrow = nn.ModuleList(convolution(coarse, fine, 1) for fine, coarse in steps)
        self.up = nn.ModuleList(Residual(fine, 1) for fine, _ in steps)
        self.head = nn.Conv2d(WIDTHS[0], 4 + 3, 3, padding=1)

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        levels = [self.stem(pixels)]
        for down in self.down:
            levels.append(down(levels[-1]))
        features = self.bottom(levels.pop())
        for narrow, up in zip(reversed(self.narrow), reversed(self.up), strict=True):
            features = up(levels.pop() + functional.interpolate(narrow(features), scale_factor=2.0))
        result = self.head(features)
        return functional.pixel_shuffle(result[:, :4], 2), result[:, 4:]
