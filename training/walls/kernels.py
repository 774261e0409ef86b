"""Train about four times as fast on Arm cores that multiply bfloat16 matrices, through kernels.c.

PyTorch has no such kernels for a convolution's gradients. Tensors here are "packed", as kernels.c describes.
"""

import ctypes
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

PACKED_AXES = 6


@cache
def available() -> bool:
    processor = Path("/proc/cpuinfo")
    return processor.exists() and {"asimd", "bf16"} <= set(processor.read_text().split())


def packed(plain: Tensor) -> Tensor:
    count, channels, rows, columns = plain.shape
    split = plain.to(torch.bfloat16).reshape(count // 4, 4, channels // 4, 4, rows, columns)
    return split.permute(0, 4, 5, 2, 1, 3).contiguous()


def unpacked(features: Tensor) -> Tensor:
    groups, rows, columns, blocks = features.shape[:4]
    return features.permute(0, 4, 3, 5, 1, 2).reshape(groups * 4, blocks * 4, rows, columns).float()


def doubled(features: Tensor) -> Tensor:
    """Twice as high and wide. Like `added` and `forked`, it takes plain tensors too."""
    is_packed = features.ndim == PACKED_AXES
    result: Tensor = (
        _Double.apply(features) if is_packed else nn.functional.interpolate(features, scale_factor=2.0)
    )
    return result


def added(one: Tensor, other: Tensor) -> Tensor:
    result: Tensor = _Add.apply(one, other) if one.ndim == PACKED_AXES else one + other
    return result


def forked(features: Tensor) -> tuple[Tensor, Tensor]:
    """The tensor for two uses, so that their gradients are added here: PyTorch adds bfloat16 slowly."""
    result: tuple[Tensor, Tensor] = (
        _Fork.apply(features) if features.ndim == PACKED_AXES else (features, features)
    )
    return result


def convolved(features: Tensor, layer: nn.Conv2d) -> Tensor:
    """Without the bias. A stride of 2 is had by folding each square of four pixels into the channels."""
    weight: Tensor = layer.weight
    if layer.stride[0] == 2:
        groups, rows, columns = features.shape[:3]
        squares = features.view(groups, rows // 2, 2, columns // 2, -1).transpose(2, 3)
        features = squares.reshape(groups, rows // 2, columns // 2, -1, 4, 4)
        side = weight.shape[2] // 2
        weight = weight.view(*weight.shape[:2], side, 2, side, 2).permute(0, 3, 5, 1, 2, 4).flatten(1, 3)
    result: Tensor = _Convolve.apply(features, weight)
    return result


def activated(features: Tensor, norm: nn.BatchNorm2d) -> Tensor:
    """Batch normalisation, then ReLU."""
    result: Tensor = _Activate.apply(features, norm.weight, norm.bias, norm)
    return result


class _Convolve(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, features: Tensor, weight: Tensor) -> Tensor:
        weight = weight.to(torch.bfloat16)
        context.save_for_backward(features, weight)
        return _convolve(features, weight)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor | None, Tensor]:
        (features, weight), gradient = context.saved_tensors, gradient.contiguous()
        after, before, side, _ = weight.shape
        tiles = torch.zeros(after // 8, before // 8, side * side, 4, 4, 2, 2)
        _call("weight_gradient", features, gradient, tiles, *features.shape[:3], before, after, side)
        onward = (
            _convolve(gradient, weight.flip(2, 3).transpose(0, 1)) if context.needs_input_grad[0] else None
        )
        return onward, tiles.permute(0, 3, 5, 1, 4, 6, 2).reshape(weight.shape)


class _Activate(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, features: Tensor, gain: Tensor, bias: Tensor, norm: Any) -> Tensor:
        sizes = features.shape[:3].numel(), len(gain)
        mean, variance = norm.running_mean, norm.running_var
        if norm.training:
            _call("moments", features, sums := torch.zeros(2, len(gain)), *sizes)
            mean, squares = sums / (4 * sizes[0])
            variance = (squares - mean**2).clamp(min=0)
            norm.running_mean.lerp_(mean, norm.momentum)
            norm.running_var.lerp_(variance, norm.momentum)
        steepness = (variance + norm.eps).rsqrt()
        terms = torch.stack([gain * steepness, bias - mean * gain * steepness])
        _call("activate", features, terms, result := torch.empty_like(features), *sizes)
        context.kept = features, terms, mean, steepness, sizes, norm.training
        return result

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor, Tensor, None]:
        (features, terms, mean, steepness, sizes, training), gradient = context.kept, gradient.contiguous()
        del context.kept
        _call("gradient_moments", features, gradient, terms, sums := torch.zeros(2, sizes[1]), *sizes)
        of_bias, of_gain = sums[0], (sums[1] - mean * sums[0]) * steepness
        share = -terms[0] * training / (4 * sizes[0])
        slope = share * of_gain * steepness
        terms = torch.vstack([terms, slope, share * of_bias - slope * mean])
        _call("input_gradient", features, gradient, terms, onward := torch.empty_like(features), *sizes)
        return onward, of_gain, of_bias, None


class _Double(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, features: Tensor) -> Tensor:
        groups, rows, columns = features.shape[:3]
        repeated = features.view(groups, rows, 1, columns, 1, -1).expand(-1, -1, 2, -1, 2, -1)
        return repeated.reshape(groups, 2 * rows, 2 * columns, -1, 4, 4)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> Tensor:
        groups, rows, columns = gradient.shape[:3]
        for runs in (groups * rows // 2, groups * rows * columns // 4):
            pairs = gradient.contiguous().view(runs, 2, -1)
            gradient = _add(pairs[:, 0], pairs[:, 1])
        return gradient.view(groups, rows // 2, columns // 2, -1, 4, 4)


class _Add(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, one: Tensor, other: Tensor) -> Tensor:
        return _add(one.contiguous(), other.contiguous())

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, Tensor]:
        return gradient, gradient


class _Fork(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, features: Tensor) -> tuple[Tensor, Tensor]:
        return features.view_as(features), features.view_as(features)

    @staticmethod
    def backward(context: Any, one: Tensor, other: Tensor) -> Tensor:
        return _add(one.contiguous(), other.contiguous())


def _add(one: Tensor, other: Tensor) -> Tensor:
    _call("add", one, other, result := one.new_empty(one.shape), len(one), one[0].numel(), one.stride(0))
    return result


def _convolve(features: Tensor, weight: Tensor) -> Tensor:
    after, before, side, _ = weight.shape
    blocks = weight.reshape(after // 8, 8, before // 4, 4, side * side).permute(0, 4, 2, 1, 3).contiguous()
    result = features.new_empty(*features.shape[:3], after // 4, 4, 4)
    _call("convolve", features, blocks, result, *features.shape[:3], before, after, side)
    return result


def _call(name: str, *arguments: Tensor | int) -> None:
    values = (ctypes.c_long(each if isinstance(each, int) else each.data_ptr()) for each in arguments)
    getattr(_library(), name)(*values)


@cache
def _library() -> ctypes.CDLL:
    with tempfile.TemporaryDirectory() as folder:
        built, source = Path(folder, "kernels.so"), Path(__file__).with_suffix(".c")
        subprocess.run(
            ["cc", "-O2", "-march=armv8.6-a+bf16", "-shared", "-fPIC", source, "-o", built], check=True
        )
        return ctypes.CDLL(str(built))
