"""Generate the wall network's training pages.

python -m training.walls_data FOLDER [--first N] [--count N]
"""

import argparse
from pathlib import Path

import numpy as np

from training.synthetic import canvas, scenes
from training.synthetic.hard_pages import hard_page
from training.synthetic.marked_pages import marked_page
from training.synthetic.pages import Page
from training.synthetic.varied_pages import mazeless_page, varied_page

SIDE = 320
PAGES_A_SHARD = 200
VARIED_END, HARD_END, MARKED_END = 120, 155, 180  # the shards hold three kinds of page, in this order
# Most pages are at the scale the reader zooms to; the rest serve its first look at a whole picture.
PITCHES = {(2.8, 7): 0.08, (7, 11): 0.15, (11, 26): 0.53, (26, 75): 0.24}


def training_page(seed: int) -> Page:
    rng = np.random.default_rng(seed)
    pitch = canvas.log_uniform(rng, *list(PITCHES)[rng.choice(len(PITCHES), p=list(PITCHES.values()))])
    if seed >= HARD_END * PAGES_A_SHARD:
        page = marked_page(rng, SIDE)
    elif seed >= VARIED_END * PAGES_A_SHARD:
        page = hard_page(rng, SIDE)
    elif rng.random() < 0.08:
        page = mazeless_page(rng, SIDE)
    else:
        page = varied_page(
            rng, SIDE, pitch, min(pitch / 5.5, rng.choice([rng.uniform(0.35, 1.15), rng.uniform(0.8, 0.95)]))
        )
    return scenes.snapped(page, rng) if rng.random() < 0.45 else scenes.reproduced(page, rng)


def write_shard(folder: Path, number: int) -> None:
    pages = [training_page(number * PAGES_A_SHARD + index) for index in range(PAGES_A_SHARD)]
    layers = [
        np.dstack(
            [page.pixels, (np.dstack([page.inside, page.walls, page.marks]).clip(0, 1) * 255).astype("u1")]
        )
        for page in pages
    ]
    np.save(folder / f"{number:04}.pages.npy", layers)
    np.save(folder / f"{number:04}.pitch.npy", [page.pitch for page in pages])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--first", type=int, default=0, help="number, and so seed, of the first shard")
    parser.add_argument("--count", type=int, default=MARKED_END, help=f"shards of {PAGES_A_SHARD} pages")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    for shard in range(options.first, options.first + options.count):
        write_shard(options.folder, shard)
