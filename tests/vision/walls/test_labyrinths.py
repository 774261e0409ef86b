"""Labyrinths: one long way, as a corridor or as the drawn line."""

import numpy as np
import pytest

import mazelens
from tests.vision.walls.drawings import assert_solves
from training.synthetic import canvas

SHAPE, MIDDLE = (520, 520), (260, 260)


def circuits(step, entry):
    way = []
    for ring, radius in enumerate(range(200, 30, -step)):
        angles = np.linspace(step / radius, 2 * np.pi - step / radius, 120)[:: -1 if ring % 2 else 1]
        way.append(np.column_stack([np.cos(angles), np.sin(angles)]) * radius)
    return np.vstack([[[entry, step]], *way, [[0, 0]]]) + MIDDLE


def cut_from_a_disc(lines, radius, width):
    disc = canvas.filled(SHAPE, [canvas.oval(MIDDLE, radius, 90)])
    return canvas.as_bytes(1 - disc * (1 - canvas.strokes(SHAPE, lines, width)))


@pytest.mark.parametrize("width", [2, 6, 10])
def test_a_path_drawn_as_the_line_is_followed_to_the_centre(width):
    way = circuits(22, 236)
    assert_solves(canvas.as_bytes(1 - canvas.strokes(SHAPE, [way], width)), way, 20)


@pytest.mark.parametrize(("step", "width"), [(12, 2), (16, 6)])
def test_a_line_is_followed_from_the_ring_that_frames_it(step, width):
    way = circuits(step, 222)
    ink = canvas.strokes(SHAPE, [way, canvas.oval(MIDDLE, 222, 90)], width)
    assert_solves(canvas.as_bytes(1 - ink), way, step)


@pytest.mark.parametrize(("step", "width"), [(12, 2), (16, 5)])
def test_a_line_is_followed_from_a_frame_of_two_rings_that_touch(step, width):
    way, joint = circuits(step, 222), np.add(MIDDLE, [(222, step), (237, step)])
    rings = [canvas.oval(MIDDLE, radius, 90) for radius in (222, 238)]
    assert_solves(canvas.as_bytes(1 - canvas.strokes(SHAPE, [way, joint, *rings], width)), way, step)


@pytest.mark.parametrize(("step", "width"), [(12, 3), (22, 2)])
def test_a_white_line_on_black_is_followed_though_it_runs_out_into_the_page(step, width):
    way = circuits(step, 222)
    assert_solves(cut_from_a_disc([way], 220, width), way, step)


def test_the_wall_of_a_spiral_is_no_line_within_a_ring():
    turns = np.linspace(0, 12 * np.pi, 900)
    way = np.column_stack([np.cos(turns), np.sin(turns)]) * (230 - 5.9 * turns)[:, None] + MIDDLE
    gate = MIDDLE + (way[8] - MIDDLE) * 1.15
    solution = mazelens.solve(cut_from_a_disc([way, [way[8], gate]], 254, 20)).solution
    assert solution.status == "unsure" or np.hypot(*(solution.route[0] - gate)) < 40
