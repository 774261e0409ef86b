"""Write turned, rescaled and re-lit copies of labelled wall cases, for `score --cases FOLDER`.

python benchmarks/wall_variants.py CASES FOLDER
"""

import argparse
import json
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

import mazelens

Variant = tuple[np.ndarray, np.ndarray]  # the pixels, and the affine map from the original's (x, y)
NARROW = 12  # pixels: a maze with narrower corridors is enlarged, since shrinking would destroy it


def turned(pixels: np.ndarray, corridor: float) -> Variant:
    return np.rot90(pixels), np.array([[0, 1, 0], [-1, 0, pixels.shape[1] - 1]])


def rescaled(pixels: np.ndarray, corridor: float) -> Variant:
    """Mirrored too. Mazes of one pixel a cell are doubled exactly."""
    scale, method = (
        (2, cv2.INTER_NEAREST)
        if corridor <= 1
        else (1.4, cv2.INTER_CUBIC)
        if corridor <= NARROW
        else (0.7, cv2.INTER_AREA)
    )
    move = np.array([[-scale, 0, scale * (pixels.shape[1] - 0.5) - 0.5], [0, scale, (scale - 1) / 2]])
    return cv2.resize(pixels[:, ::-1], None, fx=scale, fy=scale, interpolation=method), move


def relit(pixels: np.ndarray, corridor: float) -> Variant:
    """Upside down, under a yellow lamp at one side. Mazes of one pixel a cell keep their tones."""
    lamp = np.linspace(0.5, 1, pixels.shape[1], dtype=np.float32)[:, None] * np.float32([255, 235, 200])
    lit = pixels if corridor <= 1 else ((pixels / np.float32(255)) ** 1.2 * lamp).astype(np.uint8)
    return lit[::-1], np.array([[1, 0, 0], [0, -1, len(pixels) - 1]])


def write_variant(case: Path, truth: dict, change: Callable[[np.ndarray, float], Variant], out: Path) -> None:
    original = mazelens.open_picture(next(case.glob("image.*"))).pixels
    pixels, move = change(original, truth.get("corridor", 1 if truth["kind"] == "walls" else NARROW))
    out.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(out / "image.png", compress_level=1)
    scale, last = np.abs(move[0, :2]).max(), np.subtract(pixels.shape[1::-1], 1)
    sizes = {
        key: (np.array(truth[key]) * scale).tolist()
        for key in ("corridor", "end_radius", "length")
        if key in truth
    }
    places = {
        key: np.clip(np.round(truth[key] @ move[:, :2].T + move[:, 2]), 0, last).astype(int).tolist()
        for key in ("start", "goal", "route", "via")
        if truth.get(key)
    }
    (out / "truth.json").write_text(json.dumps(truth | sizes | places))
    if (case / "walls.png").exists():
        walls = np.array(Image.open(case / "walls.png"), np.uint8)
        walls = cv2.warpAffine(
            walls,
            move.astype(float),
            pixels.shape[1::-1],
            flags=cv2.INTER_NEAREST,
            borderMode=cv2.BORDER_REPLICATE,
        )
        Image.fromarray(walls > 0).save(out / "walls.png")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    for label in sorted(options.cases.glob("*/truth.json")):
        truth = json.loads(label.read_text())
        for change in (turned, rescaled, relit) if truth["kind"] in ("walls", "none") else ():
            write_variant(
                label.parent, truth, change, options.folder / f"{change.__name__}-{label.parent.name}"
            )


if __name__ == "__main__":
    main()
