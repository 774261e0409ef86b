"""What the wall network is asked to get right, and how much each thing counts."""

import cv2
import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from mazelens.vision.walls.network import MAPS, STEP, USUAL_PITCH

from .batches import DARKER_FLOOR, Batch
from .data import ENDS
from .stages import Stage

SMALLEST_LEGIBLE_PITCH = 4.5
WIDE_PITCH = 17
PEAKS = *ENDS, "crossing", "arrow"
HOPELESS = 0.2  # the floor loss above which a page counts less


def losses(floor: Tensor, maps: Tensor, truth: Batch, stage: Stage) -> dict[str, Tensor]:
    seen, true = dict(zip(MAPS, maps.unbind(1), strict=True)), truth.coarse
    readable = ((truth.pitch > SMALLEST_LEGIBLE_PITCH) & (truth.contrast > DARKER_FLOOR)).float()
    turn = sum((seen[name] - (2 * true[name] - 1)) ** 2 for name in ("cos", "sin"))
    each = {name: _entropy(seen[name], true[name]) for name in ("inside", "marks")}
    each |= {
        name: _entropy(seen[name], true[name]) * (1 + (stage.eagerness - 1) * true[name]) for name in PEAKS
    }
    each["crossing"] = each["crossing"] * readable
    each["angle"] = turn * true["crossing"] * readable
    each["pitch"] = (seen["pitch"] - torch.log2(truth.pitch / USUAL_PITCH)).abs() * true["inside"]
    darker = torch.sigmoid(-(truth.contrast + 0.04) / 0.02).expand_as(true["inside"])
    each["inverted"] = _entropy(seen["inverted"], darker) * true["inside"]
    weight = _floor_weight(floor[:, 0].detach().numpy(), truth.floor, (true["near"] * readable).numpy())
    each["floor"] = _entropy(floor[:, 0], torch.from_numpy(truth.floor) / 255) * weight
    # An end's peak grows with the pitch, but counts the same.
    worth = (WIDE_PITCH / truth.pitch).clamp(max=1) ** 2 * (truth.pitch > SMALLEST_LEGIBLE_PITCH)
    if stage.refining:
        difficulty = each["floor"].mean((1, 2), keepdim=True) / HOPELESS
        each["floor"], worth = 2 * HOPELESS * torch.log1p(difficulty), 2 * worth / (1 + difficulty.detach())
    each |= {name: each[name] * worth for name in ENDS}
    return {name: each[name].mean() * share for name, share in stage.shares.items()}


def _entropy(logits: Tensor, target: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(logits, target, reduction="none")


def _floor_weight(logits: NDArray[np.float32], floor: NDArray[np.uint8], near: NDArray[np.float32]) -> Tensor:
    """A wall's exact edge hardly matters. A break in a wall or a blocked corridor changes the answer."""
    side, square = floor.shape[-1], np.ones((3, 3), np.uint8)
    is_floor, logits = (floor.reshape(-1, side) > 127).view(np.uint8), logits.reshape(-1, side)
    broken = cv2.erode((logits > -1).view(np.uint8), square) > is_floor
    blocked = cv2.dilate((logits > 1).view(np.uint8), square) < is_floor
    edge = np.asarray(cv2.morphologyEx(is_floor, cv2.MORPH_GRADIENT, square), np.uint8)
    tenths = 12 + 2 * edge - 8 * (edge & is_floor) + (broken | blocked) * np.uint8(15)
    where = cv2.resize(
        near.reshape(-1, side // STEP) / 10, None, fx=STEP, fy=STEP, interpolation=cv2.INTER_NEAREST
    )
    return torch.from_numpy(where * tenths).view(floor.shape)
