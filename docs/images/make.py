"""Remake the pictures in the README and the docs: `uv run python docs/images/make.py`."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont, ImageOps

import mazelens
from training.synthetic import canvas, designs, pages, path_pages, tilings, wall_styles
from training.synthetic.weaves import weave

HERE = Path(__file__).parent
SAMPLES = HERE.parent.parent / "samples"
SHAPE = (600, 600)


def strip(pictures, height):
    scaled = [ImageOps.contain(Image.fromarray(picture), (10 * height, height)) for picture in pictures]
    sheet = Image.new("RGB", (sum(image.width + 12 for image in scaled) - 12, height), "white")
    left = 0
    for image in scaled:
        sheet.paste(image, (left, 0))
        left += image.width + 12
    return sheet


def drawn(tiling, style, seed, pitch, harshness=0.0, **options):
    rng = np.random.default_rng(seed)
    design = designs.carve(tiling, rng, **options).moved(lambda points: points * pitch + SHAPE[0] / 2)
    walls = style(design, SHAPE, pitch, rng)
    pixels = cv2.cvtColor((255 - 235 * walls.ink).astype(np.uint8), cv2.COLOR_GRAY2RGB)
    page = pages.Page(pixels, walls.solid, walls.solid, walls.solid, design.route, pitch)
    return page.photographed(rng, harshness, zoom=0.95).pixels if harshness else pixels


def gallery_pictures():
    squares, rng = tilings.squares, np.random.default_rng(0)
    woven = weave(12, 12, rng, curved=True, gates=True).moved(lambda points: points * 42 + SHAPE[0] / 2)
    floor, verge = path_pages.paths(woven, SHAPE, 24, 3, square=False)
    glared = drawn(squares(14, 14), wall_styles.printed, 5, 34, 0.4).astype(np.float32)
    canvas.paint(glared, canvas.blurred(canvas.filled(SHAPE, [canvas.oval((300, 230), 95)]), 12), (255,) * 3)
    return {
        "Pen, in a harsh photo": (drawn(squares(9, 9), wall_styles.penned, 3, 52, 0.9), {}),
        "Engraved hedges": (
            drawn(tilings.rings(5, room=1.6), wall_styles.hedged, 8, 40, ends="centre", room=0.1, winding=2),
            {},
        ),
        "Hexagons": (drawn(tilings.hexagons(12, 12), wall_styles.penned, 3, 40, 0.5), {}),
        "A weave": (canvas.as_bytes(1 - verge + floor), {}),
        "No ends marked": (drawn(squares(10, 10), wall_styles.printed, 5, 50, ends="inside"), {}),
        "Walls lost in glare": (glared.astype(np.uint8), {}),
        "Out of focus": (canvas.blurred(drawn(squares(30, 30), wall_styles.printed, 5, 16, 0.4), 6), {}),
        "Cut off by the frame": (drawn(squares(14, 14), wall_styles.printed, 5, 34)[:, 200:], {}),
    }


def gallery(side=300):
    sheet = Image.new("RGB", (4 * side, 2 * (side + 30)), "white")
    for index, (title, (pixels, ends)) in enumerate(gallery_pictures().items()):
        try:
            answer = mazelens.solve(pixels, **ends)
            pixels, status = answer.render(), answer.status
        except mazelens.NoMazeFound:
            status = "no maze found"
        left, top = index % 4 * side, index // 4 * (side + 30)
        sheet.paste(ImageOps.pad(Image.fromarray(pixels), (side - 8,) * 2, color="white"), (left + 4, top))
        ImageDraw.Draw(sheet).text(
            (left + 6, top + side - 2), f"{title}: {status}", "black", ImageFont.load_default(15)
        )
    return sheet


def first_picture():
    names = "book-photo.jpg", "tangle.jpg", "wildcard-letters.jpg"
    answers = [mazelens.solve(SAMPLES / name) for name in names]
    return strip([answers[0].page.picture, *(answer.render() for answer in answers)], 520)


if __name__ == "__main__":
    first_picture().save(HERE / "before-after.jpg", quality=85)
    gallery().save(HERE / "gallery.jpg", quality=85)
