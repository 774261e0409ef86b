"""Make the sample tangle: `uv run python samples/make_tangle.py`."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from training.synthetic import camera
from training.synthetic.tangles_layout import lay_out
from training.synthetic.tangles_strokes import Film

HERE = Path(__file__).parent
CREAM, PRINT = (250, 246, 234), (34, 32, 36)
BALLOONS = (255, 150, 140), (255, 215, 110), (150, 215, 150), (140, 195, 245), (215, 170, 235)
SHAPE, BOX = (1600, 1200), np.array([(90.0, 430), (1110, 1390)])
COUNT = len(BALLOONS)


def upright_layout():
    """The first fair layout whose strings all run from the top to the bottom, and
    none to the number beneath it.
    """
    rng = np.random.default_rng(4)
    while True:
        layout = lay_out(BOX, COUNT, "loops", 12, rng, patience=30, density=0.8)
        upright = [tip.outward[1] for tip in layout.tips] == [-1] * COUNT + [1] * COUNT
        if upright and layout.is_fair(12) and all(last != first + COUNT for first, last in layout.ends):
            return layout


def page_of(layout):
    film, around = Film(SHAPE), np.linspace(0, 2 * np.pi, 60)
    ring = np.column_stack([np.sin(around), np.cos(around)])
    for strand in layout.strands:
        film.line(strand, 5, PRINT)
    words = [((600, 100), "No. 15.  Whose balloon is whose?", 52), ((600, 1540), "28", 28)]
    for k, colour in enumerate(BALLOONS):
        top, bottom = layout.tips[k].at, layout.tips[COUNT + k].at
        balloon = top + ring * (58, 72) * (1 - np.outer(ring[:, 1], (0.13, 0))) - (0, 80)
        knot = top + np.array([(0, -12), (11, 3), (-11, 3), (0, -12)])
        for outline in (knot, balloon):
            film.fill(outline, colour)
            film.line(outline, 3, PRINT)
        words += [(top - (0, 76), "ABCDE"[k], 60), (bottom + np.array([0, 45]), str(k + 1), 60)]
    page = np.full((*SHAPE, 3), CREAM, np.uint8)
    film.lay_over(page)
    image = Image.fromarray(page)
    for place, text, size in words:
        ImageDraw.Draw(image).text(tuple(place), text, PRINT, ImageFont.load_default(size), "mm")
    return np.asarray(image)


if __name__ == "__main__":
    layout = upright_layout()
    photo = camera.photograph(page_of(layout), np.random.default_rng(19), 0.3, zoom=0.9)
    Image.fromarray(photo.pixels).save(HERE / "tangle.jpg", quality=85)
    print(", ".join(f"{'ABCDE'[first]} leads to {last - COUNT + 1}" for first, last in layout.ends))
