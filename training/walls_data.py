"""Generate the wall network's training pages.

python -m training.walls_data FOLDER [--first N] [--count N]
"""

import argparse
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from synthetic import camera, canvas
from synthetic.pages import Page, mazeless_page, trap_page, varied_page

SIDE = 320
PAGES_A_SHARD = 200
FIRST_TRAP = 8000  # pages from this seed on each hold one thing that misleads readers


def training_page(seed: int) -> Page:
    rng = np.random.default_rng(seed)
    # Most pages are at the scale the reader zooms to; the rest serve its first look at a whole picture.
    low, high = ((2.8, 7), (7, 11), (11, 26), (26, 80))[rng.choice(4, p=[0.09, 0.16, 0.47, 0.28])]
    pitch = canvas.log_uniform(rng, low, high)
    if seed >= FIRST_TRAP:
        page = trap_page(rng, SIDE, canvas.log_uniform(rng, 11, 45), rng.uniform(0.3, 0.95))
    elif rng.random() < 0.08:
        page = mazeless_page(rng, SIDE)
    else:
        page = varied_page(rng, SIDE, pitch, min(pitch / 5.5, rng.choice([rng.uniform(0.4, 1.1), 0.87])))
    if rng.random() < 0.5:
        return page.photographed(rng, rng.uniform(0.2, 1), zoom=rng.uniform(0.75, 1.15))
    return replace(page, pixels=_reproduced(page, rng))


def _reproduced(page: Page, rng: np.random.Generator) -> np.ndarray:
    """As saved from a screen or a scanner: at times small and enlarged again, or in two tones."""
    pixels = page.pixels
    if rng.random() < 0.3:
        pixels = cv2.cvtColor(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    if page.pitch > 8 and rng.random() < 0.35:
        small = int(SIDE * rng.uniform(max(0.3, 4.5 / page.pitch), 0.9))
        pixels = cv2.resize(pixels, (small, small), interpolation=cv2.INTER_AREA)
        pixels = cv2.resize(pixels, (SIDE, SIDE), interpolation=cv2.INTER_CUBIC)
    return camera.develop(pixels.astype(np.float32) / 255, rng, 0.4) if rng.random() < 0.4 else pixels


def write_shard(folder: Path, number: int) -> None:
    pages = [training_page(number * PAGES_A_SHARD + index) for index in range(PAGES_A_SHARD)]
    layers = [
        np.dstack(
            [page.pixels, (np.dstack([page.inside, page.walls, page.marks]).clip(0, 1) * 255).astype("u1")]
        )
        for page in pages
    ]
    np.save(folder / f"{number:04}.pitch.npy", [page.pitch for page in pages])
    np.save(folder / f"{number:04}.pages.npy", layers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="number, and so seed, of the first shard")
    parser.add_argument("--count", type=int, default=48, help=f"shards of {PAGES_A_SHARD} pages")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for shard in range(options.first, options.first + options.count):
        write_shard(options.folder, shard)
