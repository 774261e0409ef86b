"""Make the sample symbol mazes: `uv run python samples/make_symbols.py`."""

from pathlib import Path

import numpy as np
from PIL import Image

from mazelens.solver.symbols.rules import parse_rules
from mazelens.solver.symbols.text import format_grid
from training.synthetic.camera import photograph
from training.synthetic.symbol_mazes import compose
from training.synthetic.symbol_pages import Style, hand_game, print_page
from training.synthetic.worksheet_pages import Design, print_worksheet
from training.synthetic.worksheets import compose_worksheet, path_topic, tiles

HERE = Path(__file__).parent


def save(name, page, seed):
    photo = photograph(page.pixels, np.random.default_rng(seed), 0.5, zoom=0.88)
    Image.fromarray(photo.pixels).save(HERE / name, quality=80)


def wildcards():
    maze = compose(
        np.random.default_rng(1), parse_rules("sequence"), (6, 6), ["a", "b", "c", "*"], "@", moves=31
    )
    caption = (
        "Walk from the top left to the dot, one square at a time, up, down, left or right, in the "
        "order a, b, c, a, b, c. A star is any letter you need. Never turn straight back."
    )
    save("wildcard-letters.jpg", print_page(maze, Style(), "Wild Goose Chase", caption), 2)
    (HERE / "wildcard-letters.txt").write_text(format_grid(maze), encoding="utf-8")


def letters():
    maze = compose(np.random.default_rng(2), parse_rules("sequence"), (9, 9), ["a", "b", "c"], "@", moves=34)
    caption = "Follow the pattern A, B, C from the top left to the dot. Do not move diagonally."
    save("letters.jpg", print_page(maze, Style("frame", capitals=True), "Easy as ABC", caption), 5)


def pictures():
    rules = parse_rules("sequence,diagonal,order=p1-p2-p3")
    maze = compose(np.random.default_rng(3), rules, (8, 8), ["p1", "p2", "p3"], "p1", moves=24)
    caption = (
        "Scissors cut paper, paper wraps stone, and stone blunts scissors. Keep to that sequence from "
        "the top left to the bottom right. You may move diagonally."
    )
    page = print_page(maze, Style(pictures=hand_game()), "Scissors, Paper, Stone", caption)
    save("scissors-paper-stone.jpg", page, 7)


def worksheet():
    rng = np.random.default_rng(6)
    topic = path_topic(rng, "even", "the even numbers", tiles(range(2, 31, 2)), tiles(range(1, 30, 2)))
    page = print_worksheet(compose_worksheet(rng, topic), Design("bubbles", "labels"), rng, "Even Steven")
    Image.fromarray(page.pixels).quantize(32).save(HERE / "worksheet.png", optimize=True)


if __name__ == "__main__":
    wildcards()
    letters()
    pictures()
    worksheet()
