"""The wall network: a small U-Net that works at half size and below."""

from itertools import pairwise

from torch import Tensor, nn
from torch.nn import functional

from mazelens.vision.walls.network import MAPS

from . import kernels

WIDTHS = (16, 32, 64, 96, 128)
DEPTHS = (1, 2, 3, 2)  # convolutions after each halving
RARE = slice(1, 7)  # the maps that are nearly always empty
HEAD_WIDTH = 16  # the kernels make channels in eights


class Convolution(nn.Module):
    """With batch normalisation and ReLU."""

    def __init__(self, before: int, after: int, kernel: int = 3, stride: int = 1) -> None:
        super().__init__()
        self.filters = nn.Conv2d(before, after, kernel, stride, (kernel - 1) // 2, bias=False)
        self.norm = nn.BatchNorm2d(after, momentum=0.02)

    def forward(self, features: Tensor) -> Tensor:
        if features.ndim == kernels.PACKED_AXES:
            return kernels.activated(kernels.convolved(features, self.filters), self.norm)
        return functional.relu(self.norm(self.filters(features)))


class Residual(nn.Module):
    def __init__(self, width: int, depth: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(*(Convolution(width, width) for _ in range(depth)))

    def forward(self, features: Tensor) -> Tensor:
        kept, changed = kernels.forked(features)
        return kernels.added(kept, self.branch(changed))


class Head(nn.Conv2d):
    def forward(self, features: Tensor) -> Tensor:
        if features.ndim == kernels.PACKED_AXES and self.bias is not None:
            return kernels.unpacked(kernels.convolved(features, self)) + self.bias[:, None, None]
        return super().forward(features)


class WallNetwork(nn.Module):
    """In: red, green and blue from -1 to 1, and a 1; beyond the picture all four are 0.

    Out: the floor's logits at full size, and MAPS at a quarter of it.
    """

    def __init__(self) -> None:
        super().__init__()
        steps = list(pairwise(WIDTHS))
        self.stem = nn.Sequential(Convolution(4, WIDTHS[0], 6, 2), Residual(WIDTHS[0], 1))
        self.down = nn.ModuleList(
            nn.Sequential(Convolution(fine, coarse, 2, 2), Residual(coarse, depth))
            for (fine, coarse), depth in zip(steps, DEPTHS, strict=True)
        )
        self.bottom = Residual(WIDTHS[-1], 3)
        self.narrow = nn.ModuleList(Convolution(coarse, fine, 1) for fine, coarse in reversed(steps))
        self.up = nn.ModuleList(Residual(fine, 2 if fine == WIDTHS[2] else 1) for fine, _ in reversed(steps))
        self.floor_head = Head(WIDTHS[0], 8, 1)
        self.map_head = Head(WIDTHS[1], HEAD_WIDTH, 1)
        self.coarse_map_head = Head(WIDTHS[2], 4 * HEAD_WIDTH, 1)
        self.map_head.state_dict()["bias"][RARE] = -5

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor]:
        features, levels = self.stem(pixels), []
        for down in self.down:
            kept, onward = kernels.forked(features)
            levels.append(kept)
            features = down(onward)
        rising = [self.bottom(features)]
        for narrow, up in zip(self.narrow, self.up, strict=True):
            rising.append(up(kernels.added(levels.pop(), kernels.doubled(narrow(rising[-1])))))
        coarse = functional.pixel_shuffle(self.coarse_map_head(rising[2]), 2)
        maps = coarse[:, : len(MAPS)] + self.map_head(rising[3])[:, : len(MAPS)]
        return functional.pixel_shuffle(self.floor_head(rising[4])[:, :4], 2), maps
