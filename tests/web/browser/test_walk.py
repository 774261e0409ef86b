import math
from itertools import pairwise

import numpy as np
import pytest
from playwright.sync_api import expect

import mazelens
from mazelens import Cell
from mazelens.solver.geometry import resampled
from tests.helpers import RULED_LETTERS, WALLS
from tests.web import mazes
from tests.web.browser.users import User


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
    grid = mazelens.read(RULED_LETTERS.encode()).maze
    a1, b1, b2, c2, c3 = (grid.centre(Cell.named(name)) for name in ("A1", "B1", "B2", "C2", "C3"))
    user.open("letters.txt", RULED_LETTERS.encode())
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


def test_the_hinted_arrow_takes_the_hinted_move(desktop):
    desktop.open("arrows.txt", "→ ← ← ↓\n↑ ← ← ↓\n↑ ← ← @\n".encode())
    desktop.press("Walk")
    desktop.press("Hint")
    desktop.page.locator("#pad .hinted").click()
    desktop.reads("1 move so far")
    assert list(desktop.player()) == desktop.maze()["route"][1]


def test_a_tap_belongs_to_the_nearest_cell_and_a_refusal_covers_nothing(desktop):
    grid = mazelens.read(mazes.ARROWS).maze
    b1, c1, c2 = (np.array(grid.centre(Cell.named(name))) for name in ("B1", "C1", "C2"))
    desktop.open("arrows.txt", mazes.ARROWS)
    desktop.press("Walk")
    desktop.tap(c2 + 0.4 * (c1 - c2))
    desktop.reads("The rule does not allow that move")
    expect(desktop.page.locator("#toast")).to_be_hidden()
    desktop.tap(c1 + 0.35 * (b1 - c1))
    assert list(desktop.player()) == list(c1)


def test_a_round_maze_is_traced_with_a_finger_that_the_walls_stop(phone):
    saved = mazes.round_page().to_bytes("json")
    maze = mazelens.read(saved).redrawn().maze
    route = resampled(maze.solve().route, maze.corridor)
    phone.open("round.maze.json", saved)
    phone.press("Walk")
    view = phone.page.get_attribute("#stage", "viewBox")
    phone.drag(maze.start, maze.goal)
    phone.reads("A wall is in the way")
    assert phone.page.get_attribute("#stage", "viewBox") == view
    phone.press("Undo")
    phone.trace(route[: len(route) // 2])
    halfway = phone.player()
    assert math.dist(halfway, route[len(route) // 2 - 1]) < maze.corridor / 2
    phone.page.reload()
    phone.reads("On your way")
    assert list(phone.player()) == list(halfway)
    phone.trace(route[len(route) // 2 - 1 :])
    phone.reads("That is the shortest way")


def test_hints_and_arrows_lead_on_where_there_are_no_cells(desktop):
    desktop.open("round.maze.json", mazes.round_page().to_bytes("json"))
    desktop.press("Walk")
    for _ in range(4):
        desktop.press("Hint")
        desktop.page.locator("#pad .hinted").click()
    shown = desktop.maze()
    route = resampled(np.array(shown["route"]), shown["unit"])
    assert 6 <= np.hypot(*(route - desktop.player()).T).argmin() <= 10


def test_each_window_keeps_its_own_walk_through_a_reload_and_a_lost_reply(desktop):
    def lose_reply(route):
        route.fetch()
        route.abort()

    desktop.open("both.maze.json", mazes.two_mazes().to_bytes("json"))
    other = User(desktop.page.context.new_page())
    other.page.goto(desktop.page.url)
    for user, key in ((desktop, "ArrowRight"), (other, "ArrowDown")):
        user.page.select_option("#maze-chooser select", "2")
        user.press("Walk")
        user.page.keyboard.press(key)
        user.reads("1 move so far")
    desktop.page.route("**/walk?*", lose_reply, times=1)
    for _ in range(2):
        desktop.page.keyboard.press("ArrowDown")
        desktop.settle()
    for user, moves in ((desktop, "2 moves"), (other, "1 move")):
        user.page.reload()
        user.reads(f"{moves} so far")
        expect(user.page.locator(".answer")).to_have_count(0)


@pytest.mark.parametrize(
    ("tab", "again", "words"), [("Walk", "Restart", "at the start"), ("Explore", "Reset", "Escape")]
)
def test_one_failed_request_can_be_tried_again(desktop, tab, again, words):
    desktop.open("walls.txt", WALLS.encode())
    desktop.page.route("**/mazes/0/**", lambda route: route.abort(), times=1)
    desktop.press(tab)
    desktop.reads("does not answer")
    desktop.press(again)
    desktop.reads(words)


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
