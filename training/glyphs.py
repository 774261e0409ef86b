"""Train the glyph network on the output of training.glyph_data, and write it as ONNX.

python -m training.glyphs GLYPHS.npz OUT.onnx [--epochs N]
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .muon import Muon

SEED = 3
BATCH = 192
CHECKED = 4000


def _stage(inputs: int, outputs: int, kernel: int, stride: int) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def _parts(labels: list[str]) -> Tensor:
    """Which scores add up to each label's. Numbers share those of their tens and their units."""
    parts = [
        [f"{label[0]}x", f"x{label[1]}"] if label.isdigit() and len(label) == 2 else [label]
        for label in labels
    ]
    names = sorted({name for part in parts for name in part})
    return torch.tensor([[float(name in part) for part in parts] for name in names])


class GlyphNetwork(nn.Module):
    def __init__(self, labels: list[str]) -> None:
        super().__init__()
        self.register_buffer("parts", _parts(labels))
        self.layers = nn.Sequential(
            *_stage(1, 24, 5, 2),
            *_stage(24, 48, 3, 2),
            *_stage(48, 48, 3, 1),
            *_stage(48, 64, 3, 2),
            nn.Flatten(),
            nn.Linear(64 * 4 * 4, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(inplace=True),
            nn.Linear(160, len(self.parts)),
        )

    def forward(self, glyphs: Tensor) -> Tensor:
        return self.layers(glyphs) @ self.parts


def _ink(glyphs: Tensor) -> Tensor:
    return (glyphs[:, None].float() / 255).contiguous(memory_format=torch.channels_last)


def train(network: GlyphNetwork, glyphs: Tensor, answers: Tensor, epochs: float) -> None:
    hidden = [weight for weight in network.parameters() if weight.ndim > 1][1:-1]
    rest = [weight for weight in network.parameters() if all(weight is not other for other in hidden)]
    optimisers = [Muon(hidden, 0.02), torch.optim.AdamW(rest, lr=0.004, weight_decay=0.01)]
    steps = int(epochs * len(glyphs) / BATCH)
    schedules = [
        torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 30, 1 - step / steps))
        for optimiser in optimisers
    ]
    order = torch.cat([torch.randperm(len(glyphs)) for _ in range(int(epochs) + 1)])
    for step, batch in enumerate(order.split(BATCH)[:steps]):
        shifted = glyphs[batch].roll(torch.randint(-1, 2, (2,)).tolist(), (1, 2))
        loss = functional.cross_entropy(network(_ink(shifted)), answers[batch])
        network.zero_grad()
        loss.backward()
        for stepper in (*optimisers, *schedules):
            stepper.step()
        if step % 200 == 0:
            print(f"step {step} of {steps}: loss {loss.item():.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glyphs", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--epochs", type=float, default=3)
    options = parser.parse_args()
    torch.manual_seed(SEED)
    torch.backends.mkldnn.enabled = False  # slower with it, on layers this narrow
    data = np.load(options.glyphs)
    glyphs, answers = torch.from_numpy(data["glyphs"]), torch.from_numpy(data["answers"])
    network = GlyphNetwork(data["labels"].tolist()).to(memory_format=torch.channels_last)
    train(network, glyphs[CHECKED:], answers[CHECKED:], options.epochs)
    with torch.no_grad():
        right = network.eval()(_ink(glyphs[:CHECKED])).argmax(1) == answers[:CHECKED]
    print(f"{right.float().mean():.1%} of unseen glyphs right, case and turn included")
    torch.onnx.export(
        network,
        (_ink(glyphs[:2]),),
        options.out,
        input_names=["glyphs"],
        output_names=["scores"],
        dynamic_axes={"glyphs": {0: "count"}},
        opset_version=13,
        dynamo=False,
    )


if __name__ == "__main__":
    main()
