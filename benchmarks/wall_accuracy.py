"""Count right, declined and wrong answers on generated wall mazes that the network never saw.

python benchmarks/wall_accuracy.py [--count N] [--seed N] [--keep FOLDER]
"""

import argparse
from collections import Counter
from pathlib import Path

import numpy as np

import mazelens
from training.synthetic import canvas, designs, marks, pages, tilings, wall_styles
from training.synthetic.judging import same_way

SIDE = 900
STYLES = (
    wall_styles.printed,
    wall_styles.printed,
    wall_styles.penned,
    wall_styles.scribbled,
    wall_styles.hedged,
)


def fresh_page(rng: np.random.Generator) -> pages.Page:
    """A maze with one route and clear ends, in any style, at times photographed."""
    across = int(rng.integers(7, 24))
    tiling = rng.choice(["squares", "squares", "rings", "hexagons", "triangles"])
    cells = tilings.rings(across // 2 - 1) if tiling == "rings" else getattr(tilings, tiling)(across, across)
    ends = rng.choice(["gates", "gates", "inside"])
    pitch, shape = 0.72 * SIDE / across, (SIDE, SIDE)
    design = designs.carve(cells, rng, ends=ends).moved(lambda points: points * pitch + SIDE / 2)
    walls = STYLES[rng.integers(len(STYLES))](design, shape, pitch, rng)
    sheet = np.ones((*shape, 3), np.float32)
    if ends == "inside":
        for end in design.route[[0, -1]]:
            canvas.paint(
                sheet, marks.shape_mark(shape, end, 0.7 * (pitch - walls.width), rng), canvas.vivid(rng)
            )
    canvas.paint(sheet, walls.ink, canvas.dark(rng))
    page = pages.Page(
        (sheet.clip(0, 1) * 255).astype(np.uint8), walls.solid, walls.solid, walls.solid, design.route, pitch
    )
    return page.photographed(rng, rng.uniform(0.3, 1)) if rng.random() < 0.7 else page


def outcome(page: pages.Page, overlay: Path | None) -> str:
    try:
        answer = mazelens.solve(page.pixels)
    except mazelens.NoMazeFound:
        return "declined"
    right = same_way(answer.solution.route, page.route, page.pitch)
    result = "declined" if answer.solution.status == "unsure" else "right" if right else "wrong"
    if overlay and result != "right":
        answer.save(overlay.with_suffix(f".{result}.jpg"))
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument(
        "--seed", type=int, default=1_000_000, help="of the first page; training uses lower ones"
    )
    parser.add_argument("--keep", type=Path, help="a folder for the overlays that are not right")
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.count)
    counts = Counter(
        outcome(fresh_page(np.random.default_rng(seed)), options.keep and options.keep / str(seed))
        for seed in seeds
    )
    print(
        f"{counts['right']} right, {counts['declined']} declined, {counts['wrong']} wrong of {options.count}"
    )


if __name__ == "__main__":
    main()
