from itertools import pairwise

import numpy as np
from playwright.sync_api import expect

import mazelens
from mazelens import Cell
from tests.helpers import LETTERS
from tests.web import mazes


def test_a_wall_maze_is_walked_to_its_goal(user):
    maze = mazes.square_as_read()
    centres = [maze.as_cells.centre(cell) for cell in maze.solve().cells]
    user.open("six.png", mazes.square_picture())
    user.press("Walk")
    expect(user.page.locator(".answer")).to_have_count(0)
    for here, there in pairwise([*centres[:2], *centres]):
        user.step(here, there)
    user.reads(f"You made it in {len(centres) + 1} moves")
    user.reads(f"The shortest way takes {len(centres) - 1}.")


def test_a_grid_takes_only_legal_moves_and_gives_hints(user):
    grid = mazelens.read(LETTERS.encode()).maze
    a1, b1, b2, c2, c3 = (grid.centre(Cell.named(name)) for name in ("A1", "B1", "B2", "C2", "C3"))
    user.open("letters.txt", LETTERS.encode())
    user.press("Walk")
    user.reads("Next: b")
    user.step(a1, b1)
    user.step(b1, a1)
    user.reads("Next: c1 move so far")
    user.step(b1, b2)
    user.step(b2, c2)
    user.press("Undo")
    user.press("Hint")
    user.reads("2 moves left")
    expect(user.page.locator(".option.marked")).to_have_count(1)
    user.step(b2, c2)
    user.step(c2, c3)
    user.reads("That is the shortest way")


def test_moves_that_lie_the_same_way_are_picked_in_turn(desktop):
    desktop.open("arrows.txt", mazes.ARROWS)
    desktop.press("Walk")
    for key in ("ArrowRight", "ArrowRight", "Enter"):
        desktop.page.keyboard.press(key)
    desktop.reads("1 move so far")
    second = mazelens.read(mazes.ARROWS).maze.centre(Cell(0, 2))
    assert float(desktop.page.get_attribute(".player", "cx")) == second.x


def test_a_round_maze_is_walked_from_junction_to_junction(desktop):
    saved = mazes.round_page().to_bytes("json")
    walk = mazelens.read(saved).redrawn().maze.walk()
    desktop.open("round.maze.json", saved)
    desktop.press("Walk")
    while not walk.finished:
        walk = walk.go(walk.hint)
        desktop.tap(np.mean(walk.here.path[len(walk.here.path) // 2 - 1 :][:2], axis=0))
    desktop.reads("That is the shortest way")


def test_the_explorer_steps_plays_and_stops(user):
    exploration = mazes.square_as_read().explore()
    walls, speed = user.page.locator(".added-wall"), user.page.get_by_label("Speed")
    user.open("six.png", mazes.square_picture())
    user.press("Explore")
    user.press("Step")
    user.reads("Hike 1, 0 walls added")
    user.slide_to(speed, 0)
    user.press("Play")
    user.press("Stop")
    user.slide_to(speed, 8)
    user.press("Play")
    user.reads(f"Through in {exploration.hikes} hikes")
    assert walls.count() == len(exploration.added_walls) > 0
    user.press("Reset")
    expect(walls).to_have_count(0)
