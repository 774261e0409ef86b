"""Plain mazes to draw marks on, with their truth."""

import cv2
import numpy as np

import mazelens
from training.synthetic import canvas, designs, pages, tilings
from training.synthetic.answers import same_way

PITCH = 36
GREEN, RED = (20, 170, 50), (220, 30, 30)


def page_of(ends, seed=4, **options):
    design = designs.carve(tilings.squares(9, 9), np.random.default_rng(seed), ends=ends, **options)
    return pages.plain_page(design, PITCH, margin=3.5)


def carved(seed, cells, pitch, middle, **options):
    design = designs.carve(tilings.squares(cells, cells), np.random.default_rng(seed), **options)
    return design.moved(lambda points: points * pitch + middle)


def printed(*layers, paper=(255, 255, 255)):
    sheet = np.full((*layers[0][0].shape, 3), paper, np.float32)
    for cover, colour in layers:
        canvas.paint(sheet, cover, colour)
    return sheet.astype(np.uint8)


def face(pixels, middle, colour, radius=40):
    cv2.circle(pixels, spot(middle), radius, colour, -1, cv2.LINE_AA)
    cv2.circle(pixels, spot(middle), radius, (0, 0, 0), 2, cv2.LINE_AA)
    for side in (-1, 1):
        cv2.circle(pixels, spot(np.add(middle, (side * radius / 3, -radius / 4))), radius // 8, (0, 0, 0), -1)


def assert_solves(pixels, truth, pitch, **ends):
    solution = mazelens.solve(pixels, **ends).solution
    assert solution.status == "solved", solution.doubts
    assert same_way(solution.route, truth, pitch)


def assert_right_or_unsure(pixels, truth, pitch):
    solution = mazelens.solve(pixels).solution
    assert solution.status == "unsure" or same_way(solution.route, truth, pitch)


def spot(point):
    return tuple(np.round(point).astype(int).tolist())


def near(point, other):
    return np.hypot(*np.subtract(point, other)) < PITCH


def outward(page, index):
    gate, cell = page.route[[0, 1]] if index == 0 else page.route[[-1, -2]]
    return gate, (gate - cell) / np.hypot(*(gate - cell))


def across_the_route(page, colour, door=None):
    """Draw a line in a door, by default the one halfway along the route, and say where."""
    index = len(page.route) // 4 * 2 if door is None else 2 * door
    door, along = page.route[index], page.route[index + 1] - page.route[index]
    cv2.line(page.pixels, spot(door - along[::-1]), spot(door + along[::-1]), colour, 2)
    return door


def with_third_gap(page):
    """Open the outer wall in the middle of a side, far from both ends, and say where."""
    sides = [(3.5 + x, 3.5 + y) for x, y in ((4.5, 0), (0, 4.5), (4.5, 9), (9, 4.5))]
    third = max(np.array(sides) * PITCH, key=lambda at: np.hypot(*(page.route[[0, -1]] - at).T).min())
    cv2.circle(page.pixels, spot(third), PITCH // 2 - 3, (255, 255, 255), -1)
    return third
