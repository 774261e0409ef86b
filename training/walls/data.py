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
ENDS = "gate", "marked", "centre"
COARSE = "inside", *ENDS, "crossing", "marks", "arrow", "cos", "sin", "near"
"""The network's maps, and where the floor counts: `near` a maze."""
PLATEAU = 1.35  # a peak has a flat top, so that doubt about its exact place does not lower it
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
    if not (path := shard_file(folder, number)).exists():
        records = np.zeros(PAGES_A_SHARD, RECORD)
        for index, record in enumerate(records):
            _fill(record, any_page(SIDE, np.random.default_rng(number * PAGES_A_SHARD + index)))
        np.save(partial := folder / f"partial-{os.getpid()}.npy", records)
        partial.replace(path)
    pages: NDArray[np.void] = np.load(path, mmap_mode="r")
    return pages


def shard_file(folder: Path, number: int) -> Path:
    return folder / f"{number:04}.npy"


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
        spread = float(np.clip(0.3 * max(page.pitch, 0.7 * end.size), 3.3, 14))
        heat = np.minimum(1, PLATEAU * _bell(end.at, spread))
        in_view = (marks * _bell(end.at, 2 * max(page.pitch, 12))).sum() > 0.3
        for name, holds in zip(ENDS, (end.gate, end.marked and in_view, end.centre), strict=True):
            layers[name] = np.maximum(layers[name], heat * holds)
    for tail, head in page.arrows:
        length = float(np.hypot(*(head - tail)))
        heat = np.minimum(1, PLATEAU * _bell((tail + head) / 2, max(2.5, length / 4.5)))
        layers["arrow"] = np.maximum(layers["arrow"], heat)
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
