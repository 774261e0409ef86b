"""Time whole processes side by side, against the speed targets for wall mazes.

python benchmarks/wall_speed.py [--photo PICTURE] [--bitmap PICTURE ...] [--hard PICTURE ...]

Without options it makes its own pictures. It needs the `benchmarks` dependency group.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MAZELENS = str(Path(sys.executable).with_name("mazelens"))
SAMPLE = Path(__file__).parents[1] / "samples" / "book-photo.jpg"

RECODE = "import cv2, sys; cv2.imwrite(sys.argv[2], cv2.imread(sys.argv[1]))"
RECIPE = """
import json, sys, numpy as np
from PIL import Image
from skimage.graph import route_through_array
picture = np.array(Image.open(sys.argv[1]).convert("RGB"))
start, goal = json.loads(sys.argv[3])
way, _ = route_through_array(np.where(picture[..., 0] > 127, 1.0, -1.0), start, goal, fully_connected=False)
picture[tuple(np.array(way).T)] = 255, 0, 0
Image.fromarray(picture).save(sys.argv[2])
print(len(way) - 1)
"""
MAKE_PHOTO = """
import cv2, sys, numpy as np
from training.synthetic import designs, pages, tilings
rng = np.random.default_rng(1)
page = pages.plain_page(designs.carve(tilings.squares(32, 24), rng), 40, wall=4)
photo = page.photographed(rng, 0.5).pixels
scale = (float(sys.argv[2]) * 3e6 / photo.size) ** 0.5
cv2.imwrite(sys.argv[1], cv2.resize(photo[..., ::-1], None, fx=scale, fy=scale))
"""
MAKE_NOISE = """
import cv2, sys, numpy as np
side = round((float(sys.argv[2]) * 1e6) ** 0.5)
cv2.imwrite(sys.argv[1], np.random.default_rng(1).integers(256, size=(side, side), dtype=np.uint8))
"""
MAKE_BITMAP = """
import cv2, sys, numpy as np
side = int((float(sys.argv[2]) * 1e6) ** 0.5) // 2
opens_up = np.random.default_rng(1).random((side, side)) < 0.5
opens_up[0], opens_up[:, 0] = False, True
floor = np.zeros((2 * side + 1,) * 2, np.uint8)
floor[1::2, 1::2] = floor[-1, -2] = 255
floor[:-1:2, 1::2], floor[1::2, :-1:2] = 255 * opens_up, 255 * ~opens_up
cv2.imwrite(sys.argv[1], floor)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def run(command: list[str]) -> Cost:
    # This process stays small, since a child's peak memory starts from its parent's.
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 3, 4):
        raise SystemExit(f"{command[:3]} failed")
    return Cost(time.perf_counter() - began, usage.ru_maxrss / 1024, output, usage.ru_utime + usage.ru_stime)


def side_by_side(first: list[str], second: list[str], rounds: int) -> tuple[Cost, Cost]:
    costs = zip(*[(run(first), run(second)) for _ in range(rounds)], strict=True)
    one, other = (
        Cost(
            statistics.median(cost.seconds for cost in runs),
            max(cost.megabytes for cost in runs),
            runs[0].output,
            statistics.median(cost.cpu_seconds for cost in runs),
        )
        for runs in costs
    )
    return one, other


def report(name: str, ours: Cost, other: Cost, target: float) -> None:
    print(
        f"{name}: {ours.seconds:.2f} s and {ours.megabytes:.0f} MB, against {other.seconds:.2f} s and "
        f"{other.megabytes:.0f} MB. Time ratio {ours.seconds / other.seconds:.2f}, target at most {target}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photo", type=Path)
    parser.add_argument("--bitmap", type=Path, action="append")
    parser.add_argument("--hard", type=Path, action="append", help="to time against the sample, as noise is")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    # An install has bytecode, and compiling a checkout anew on each run adds a fifth to the photo's time.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as scratch:

        def python(code: str, *arguments: object) -> list[str]:
            return [sys.executable, "-c", code, *map(str, arguments)]

        def solve(picture: Path, *more: str) -> list[str]:
            return [MAZELENS, "solve", str(picture), "-o", f"{scratch}/ours{picture.suffix}", *more]

        def made(code: str, suffix: str, megapixels: float) -> Path:
            path = Path(scratch, f"{megapixels}{suffix}")
            run(python(code, path, megapixels))
            return path

        photos = [made(MAKE_PHOTO, ".jpg", size) for size in (16, 1.6)]
        bitmaps = [made(MAKE_BITMAP, ".png", size) for size in (16, 1.6)]
        photo = options.photo or photos[0]
        recode = python(RECODE, photo, f"{scratch}/plain.jpg")
        report(
            f"{photo.name} against decoding and encoding",
            *side_by_side(solve(photo), recode, options.rounds),
            3.5,
        )
        for bitmap in options.bitmap or bitmaps[:1]:
            maze = json.loads(run(solve(bitmap, "--json")).output)["mazes"][0]
            ends = [[round(y), round(x)] for x, y in (maze["route"][0], maze["route"][-1])]
            recipe = python(RECIPE, bitmap, f"{scratch}/recipe.png", json.dumps(ends))
            ours, theirs = side_by_side(solve(bitmap), recipe, min(3, options.rounds))
            report(f"{bitmap.name} against scikit-image", ours, theirs, 0.25)
            print(f"  {maze['moves']} moves; scikit-image finds {theirs.output.strip()}.")
        for hard in (made(MAKE_NOISE, ".png", 0.36), *(options.hard or ())):
            ours, sample = side_by_side(solve(hard), solve(SAMPLE), min(3, options.rounds))
            ratio = ours.cpu_seconds / sample.cpu_seconds
            print(
                f"{hard}: {ratio:.1f} times the sample's CPU time, {ours.megabytes:.0f} MB; targets 4, 600."
            )
        for kind, (large, small) in (("photo", photos), ("bitmap", bitmaps)):
            report(
                f"A 16 MP {kind} against 1.6 MP",
                *side_by_side(solve(large), solve(small), options.rounds),
                12,
            )


if __name__ == "__main__":
    main()
