import json

from playwright.sync_api import expect

import mazelens
from mazelens import Cell
from tests.helpers import LETTERS
from tests.web import mazes, servers
from tests.web.browser.users import User


def test_ends_and_walls_are_corrected_on_the_picture_and_undone(user):
    maze = mazes.square_as_read()
    cells, moves = maze.solve().cells, maze.solve().moves
    user.open("six.png", mazes.square_picture())
    user.press("Correct")
    first_route, uploads = user.page.inner_html(".answer"), []
    user.page.on("request", lambda sent: "sheets?" in sent.url and uploads.append(sent))

    user.move_end("start", maze.as_cells.centre(cells[2]))
    user.reads(f" {moves - 2} moves")
    assert user.page.inner_html(".answer") != first_route
    user.move_end("goal", maze.as_cells.centre(cells[-2]))
    user.reads(f" {moves - 3} moves")
    user.press("Undo")
    user.press("Undo")
    assert user.page.inner_html(".answer") == first_route

    user.press("Draw wall")
    user.drag(*mazes.across_the_route(maze))
    user.reads("no route")
    user.press("Undo")

    door, fewer = mazes.shortcut(maze)
    user.press("Rub out")
    user.tap(door)
    user.reads(f" {fewer} moves")
    user.press("Swap ends")
    assert user.maze()["start"] == list(maze.goal) and not uploads


def test_a_symbol_and_the_rule_are_corrected(user):
    page, grid = user.page, mazelens.read(mazes.JUMPS).maze
    user.open("jumps.txt", mazes.JUMPS)
    user.press("Correct")
    user.press("Rule")
    user.choose(page.get_by_role("radio", name="Jump across, up, down or diagonally").first)
    user.press("Use this rule")
    user.reads("Solved in 1 move")
    expect(page.locator(".rule:visible")).to_contain_text("Your rule")

    user.tap(grid.centre(Cell(0, 0)))
    user.press("1")
    user.reads(
        f"Solved in {mazelens.solve(mazes.JUMPS, rules='jump,diagonal', symbols={'A1': '1'}).solution.moves}"
    )

    user.tap(grid.centre(Cell(1, 1)))
    field = page.get_by_label("Another symbol")
    user.type(field, "?")
    user.press("Set")
    expect(page.get_by_role("alert")).to_contain_text("is not a cell")
    user.press("Close")
    user.tap(grid.centre(Cell(1, 1)))
    user.type(field, "(1)")
    user.press("Set")
    assert [cell["symbol"] for cell in user.maze()["cells"]][:5] == ["1", "1", "2", "1", "(1)"]


def test_an_order_of_ones_own_can_be_given(desktop):
    desktop.open("letters.txt", LETTERS.encode())
    desktop.press("Correct")
    desktop.press("Rule")
    desktop.type(desktop.page.get_by_label("In another order"), "A, c, b")
    desktop.press("Use this rule")
    expect(desktop.page.locator(".rule:visible")).to_contain_text("order a, c, b")


def test_a_doubt_is_ringed_and_its_remedy_settles_it(user):
    user.open("letters.maze.json", mazes.doubtful_letters().to_bytes("json"))
    user.reads("Unsure")
    expect(user.page.locator("#stage .doubt")).to_have_count(1)
    expect(user.page.locator(".doubts:visible")).not_to_contain_text("--set")
    user.press("It is b")
    user.reads("Solved in 4 moves")
    expect(user.page.locator("#stage .doubt")).to_have_count(0)

    user.press("New maze")
    user.open("walls.maze.json", mazes.doubtful_walls().to_bytes("json"))
    user.press("Rub one out")
    user.tap(user.maze()["doubts"][0]["at"])
    user.reads(f"Solved in {mazes.shortcut(mazes.square_page().maze)[1]} moves")


def test_a_collection_is_stepped_through_and_saved(visit, kind, collection):
    with servers.in_a_thread(collection=mazelens.Collection(collection)) as url, visit(kind, url) as user:
        expect(user.page.locator("#collection")).to_contain_text("2 of 3 mazes need a look")
        user.press("Review them")
        user.press("It is b")
        user.press("Save and next")
        expect(user.page.locator("#review")).to_contain_text("2 of 2")
        user.press("It was read rightly")
        user.press("Save and finish")
        expect(user.page.locator("#collection")).to_contain_text("3 mazes, and none in doubt")
    catalog = json.loads((collection / "catalog.json").read_text("utf-8"))["mazes"]
    assert [maze["status"] for maze in catalog] == ["solved"] * 3
    assert mazelens.read(collection / catalog[0]["file"]).maze.grid[0] == ["a", "b", "c"]


def test_unsaved_corrections_are_not_left_unasked(visit, collection):
    with servers.in_a_thread(collection=mazelens.Collection(collection)) as url, visit(User, url) as user:
        user.press("Review them")
        user.press("It is b")
        user.page.once("dialog", lambda question: question.dismiss())
        user.press("Next maze")
        user.reads("Solved in 4 moves")
        user.page.once("dialog", lambda question: question.accept())
        user.press("Next maze")
        expect(user.page.locator("#review")).to_contain_text("2 of 2")
    assert len(mazelens.Collection(collection).doubtful) == 2
