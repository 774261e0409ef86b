import json
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import mazelens
from mazelens.solver.walls.routing import on_nearest_floor
from tests.collection.books import digitize, maze_picture
from tests.web import mazes, servers
from tests.web.browser.users import User


@pytest.fixture
def reviewing(visit):
    @contextmanager
    def start(folder, kind=User):
        with servers.in_a_thread(collection=mazelens.Collection(folder)) as url, visit(kind, url) as user:
            yield user

    return start


def test_a_collection_is_stepped_through_and_saved(reviewing, kind, collection):
    with reviewing(collection, kind) as user:
        expect(user.page.locator("#collection")).to_contain_text("2 of 3 mazes need a look")
        user.press("Review them")
        user.press("It is b")
        user.press("Save and next")
        expect(user.page.locator("#review")).to_contain_text("2 of 2")
        user.press("It is no gap")
        user.press("Save and finish")
        expect(user.page.locator("#collection")).to_contain_text("3 mazes, and none in doubt")
    catalog = json.loads((collection / "catalog.json").read_text("utf-8"))["mazes"]
    assert [maze["status"] for maze in catalog] == ["solved"] * 3
    assert mazelens.read(collection / catalog[0]["file"]).maze.grid[0] == ["a", "b", "c"]


def test_unsaved_corrections_are_not_left_unasked(reviewing, collection):
    with reviewing(collection) as user:
        user.press("Review them")
        user.press("It is b")
        user.page.once("dialog", lambda question: question.dismiss())
        user.press("Next maze")
        user.reads("Solved in 4 moves")
        user.page.once("dialog", lambda question: question.accept())
        user.press("Next maze")
        expect(user.page.locator("#review")).to_contain_text("2 of 2")
    assert len(mazelens.Collection(collection).doubtful) == 2


def test_a_second_window_is_warned_before_it_overwrites_and_the_first_reading_comes_back(
    reviewing, visit, collection
):
    def first_row():
        stored = mazelens.Collection(collection)
        return stored.open(stored.entries[0].id).maze.grid[0]

    with reviewing(collection) as one, visit(User, one.page.url) as other:
        for user, remedy in ((one, "It is b"), (other, "It was read rightly")):
            user.press("Review them")
            user.press(remedy)
        one.press("Save and next")
        questions = []
        other.page.once("dialog", lambda question: (questions.append(question.message), question.dismiss()))
        other.press("Save and next")
        assert "changed elsewhere" in questions[0] and first_row() == ["a", "b", "c"]

        one.press("Previous maze")
        one.page.once("dialog", lambda question: question.accept())
        one.press("Back to the first reading")
        one.reads("Unsure")
        assert first_row() == ["a", "c", "c"] and not mazelens.Collection(collection).entries[0].corrected


def test_a_true_no_route_is_confirmed_and_what_is_no_maze_is_left_out_and_brought_back(reviewing, collection):
    with reviewing(collection) as user:
        user.press("Review them")
        user.press("It was read rightly")
        user.press("It truly has no route")
        expect(user.page.locator("#review")).to_contain_text("2 of 2")
        user.press("This is no maze")
        expect(user.page.locator("#collection")).to_contain_text("2 mazes, and none in doubt")
        user.page.get_by_text("1 marked as no maze").click()
        user.page.locator("#rejected button").click()
        user.press("It is a maze after all")
        expect(user.page.locator("#collection")).to_contain_text("1 of 3 mazes needs a look")


def test_a_line_that_was_read_as_walls_becomes_the_path_and_gets_a_title(reviewing, tmp_path):
    page = mazes.round_page()
    plan, route = page.maze.plan, page.maze.solve().route
    misread = replace(plan, floor=plan.walls, corridor=3)
    maze = replace(
        page.maze,
        model=on_nearest_floor(misread, page.maze.model.stops),
        flagged=(mazelens.Doubt(mazelens.DoubtKind.HARD_TO_READ),),
    )
    Image.fromarray(page.picture).save(tmp_path / "line.png")
    collection = digitize(tmp_path / "line.png", folder=tmp_path / "out").collection
    collection.save(collection.entries[0].id, maze)
    with reviewing(collection.folder) as user:
        user.press("Review them")
        user.press("The walls are the path")
        user.press("Place the ends")
        user.tap(route[0])
        user.tap(route[-1])
        user.reads("Unsure")
        user.press("It was read rightly")
        user.type(user.page.get_by_label("Title"), "The Round")
        user.press("Save and finish")
        expect(user.page.locator("#collection")).to_contain_text("none in doubt")
    (entry,) = collection.entries
    assert entry.title == "The Round" and entry.length == pytest.approx(page.maze.solve().length, 0.05)


def test_a_missed_maze_is_boxed(reviewing, tmp_path, monkeypatch):
    def find_none(*_, **__):
        raise mazelens.NoMazeFound("None.")

    Image.fromarray(np.hstack([maze_picture(1), maze_picture(2)])).save(tmp_path / "two.png")
    with monkeypatch.context() as patch:
        patch.setattr("mazelens.api.find_mazes", find_none)
        collection = digitize(tmp_path / "two.png", folder=tmp_path / "out").collection
    width, height = maze_picture(1).size
    with reviewing(collection.folder) as user:
        user.page.get_by_text("1 page with no maze").click()
        user.page.locator("#blanks button").click()
        user.reads("No maze was found")
        for left in (width, 0):
            user.drag((left + 5, 5), (left + width - 5, height - 5))
            user.press("Read this maze")
            user.reads("Solved")
            user.press("Box a missed maze")
    assert [entry.bounds[0] > width for entry in collection.entries] == [True, False]
