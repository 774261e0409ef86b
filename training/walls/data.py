"""The wall network's training pages with their targets, kept on disk in shards."""

import os
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from mazelens.vision.walls import tones
from mazelens.vision.walls.network import STEP

from ..synthetic.canvas import Layer, as_bytes, grown
from ..synthetic.page_mix import any_page
from ..synthetic.pages import Page

SIDE = 320
PAGES_A_SHARD = 200
COARSE = ("inside", "gate", "marked", "centre", "crossing", "marks", "start", "cos", "sin", "near", "role")
"""`start` counts where `role` is set, and the floor where `near` is. `cos` and `sin` are of twice the lower
corridor's angle at a crossing."""
RECORD = np.dtype(
    [
        ("pixels", np.uint8, (SIDE, SIDE, 3)),
        ("floor", np.uint8, (SIDE, SIDE)),
        ("coarse", np.uint8, (SIDE // STEP, SIDE // STEP, len(COARSE))),
        ("shape", np.int32, 2),
        ("pitch", np.float32),
        ("contrast", np.float32),  # how much lighter the floor is than the walls, from -1 to 1
    ]
)


def shard(folder: Path, number: int) -> NDArray[np.void]:
    """The pages whose seeds begin at `number` times PAGES_A_SHARD. They are made when first asked for."""
    path = folder / f"{number:04}.npy"
    if not path.exists():
        records = np.zeros(PAGES_A_SHARD, RECORD)
        for index, record in enumerate(records):
            _fill(record, any_page(SIDE, np.random.default_rng(number * PAGES_A_SHARD + index)))
        np.save(partial := folder / f"partial-{os.getpid()}.npy", records)
        partial.replace(path)
    pages: NDArray[np.void] = np.load(path, mmap_mode="r")
    return pages


def _fill(record: np.void, page: Page) -> None:
    height, width = record["shape"] = page.inside.shape
    record["pixels"][:height, :width] = pixels = tones.stretched(page.pixels)
    record["floor"][:height, :width] = as_bytes(page.floor)
    record["coarse"] = as_bytes(_coarse_targets(page))
    record["pitch"], record["contrast"] = page.pitch, _contrast(pixels, page)


def _coarse_targets(page: Page) -> Layer:
    inside, marks = _reduced(page.inside), _reduced(page.marks)
    layers = dict.fromkeys(COARSE, np.zeros_like(inside)) | {"inside": inside, "marks": marks}
    layers["near"] = np.maximum(grown(inside, 1 + min(40, 1.5 * page.pitch) / STEP), 0.05 * inside.any())
    for end in page.ends:
        heat = _bell(end.at, float(np.clip(0.33 * page.pitch, 3.5, 12)))
        for name in ("gate", "marked", "centre"):
            layers[name] = np.maximum(layers[name], heat * getattr(end, name))
        own = heat > layers["role"]
        layers["start"] = np.where(own, {"start": 1, "goal": 0, "either": 0.5}[end.role], layers["start"])
        layers["role"] = np.maximum(layers["role"], heat)
    for centre, along, _ in page.crossings:
        heat, turn = _bell(centre, max(2.6, 0.2 * page.pitch)), 2 * np.arctan2(*(along - centre)[::-1])
        for name, value in (("cos", np.cos(turn)), ("sin", np.sin(turn))):
            layers[name] = np.where(heat > layers["crossing"], (value + 1) / 2, layers[name])
        layers["crossing"] = np.maximum(layers["crossing"], heat)
    return np.dstack([layers[name] for name in COARSE])


def _reduced(layer: Layer) -> Layer:
    whole = cv2.copyMakeBorder(layer, 0, SIDE - len(layer), 0, SIDE - layer.shape[1], cv2.BORDER_CONSTANT)
    return np.asarray(cv2.resize(whole, (SIDE // STEP,) * 2, interpolation=cv2.INTER_AREA), np.float32)


def _bell(at: NDArray[np.float64], spread: float) -> Layer:
    middles = np.arange(0, SIDE, STEP) + (STEP - 1) / 2
    across, down = np.exp(-0.5 * ((middles - at[:, None]) / spread) ** 2)
    return np.outer(down, across).astype(np.float32)


def _contrast(pixels: NDArray[np.uint8], page: Page) -> float:
    light, floor = tones.lightness(pixels), page.floor > 0.5
    walls = (page.inside > 0.5) & (page.floor < 0.2) & (grown(page.floor, 4) > 0.5)
    return float(np.median(light[floor]) - light[walls].mean()) / 255 if floor.any() and walls.any() else 0.0
