from dataclasses import replace

import numpy as np
from playwright.sync_api import expect

import mazelens
from mazelens import Cell, Doubt, DoubtKind
from mazelens.solver.geometry import resampled
from tests.helpers import RULED_LETTERS
from tests.web import mazes


def test_ends_and_walls_are_corrected_on_the_picture_and_undone(user):
    maze = mazes.square_as_read()
    cells, moves = maze.solve().cells, maze.solve().moves
    user.open("six.png", mazes.square_picture())
    user.press("Correct")
    first_route, uploads = user.page.inner_html(".answer"), []
    user.page.on("request", lambda sent: "drafts?" in sent.url and uploads.append(sent))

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
    desktop.open("letters.txt", RULED_LETTERS.encode())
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
    user.press("It is a gap")
    user.reads(f"Solved in {mazes.shortcut(mazes.square_page().maze)[1]} moves")


def test_other_likely_ends_are_targets_to_tap(phone):
    page = mazes.unclear_ends()
    phone.open("ends.maze.json", page.to_bytes("json"))
    phone.tap(page.maze.doubts[0].places[1])
    phone.press("It is the goal")
    phone.reads(f"Solved in {page.maze.solve().moves + 2} moves")


def test_placing_one_end_and_then_the_other_settles_their_doubt_and_a_swap_does_not(desktop):
    page = mazes.round_page()
    maze = page.maze.with_ends(*resampled(page.maze.solve().route, page.maze.corridor)[[2, -3]])
    saved = page.with_mazes(replace(maze, flagged=(Doubt(DoubtKind.ENDS_UNCLEAR),))).to_bytes("json")
    desktop.open("ends.maze.json", saved)
    desktop.press("Correct")
    desktop.press("Swap ends")
    desktop.reads("Unsure")
    shown = desktop.maze()
    route = resampled(np.array(shown["route"]), shown["unit"])
    desktop.press("Place the ends")
    desktop.tap(route[1])
    desktop.reads("Unsure")
    desktop.tap(route[-2])
    desktop.reads("Solved")


def test_places_to_visit_answer_a_page_that_asks_for_them(user):
    page = mazes.square_page().redrawn()
    direct = page.maze.solve()
    aside = next(cell for cell in map(Cell._make, np.ndindex(page.maze.shape)) if cell not in direct.cells)
    plan = replace(
        mazes.round_page().maze, flagged=(Doubt(DoubtKind.THINGS_TO_COLLECT, details=("Get it",)),)
    )
    user.open("keys.maze.json", mazes.round_page().with_mazes(plan).to_bytes("json"))
    user.press("Mark the places to visit")
    route = user.maze()["route"]
    user.tap(route[len(route) // 2])
    user.reads("Solved")

    user.press("New maze")
    user.open("six.maze.json", page.to_bytes("json"))
    user.press("Correct")
    user.press("Places to visit")
    for moves in (page.maze.solve([aside]).moves, direct.moves):
        user.tap(page.maze.centre(aside))
        user.reads(f"Solved in {moves} moves")


def test_the_rubber_is_finer_in_a_close_up(desktop):
    door, _ = mazes.shortcut(mazes.square_as_read())
    desktop.open("six.png", mazes.square_picture())
    desktop.press("Correct")
    desktop.press("Rub out")

    def rubbed_out():
        desktop.drag(door - 4, door + 4)
        with desktop.page.expect_download() as download:
            desktop.press("Solve")
            desktop.press(".maze.json")
        desktop.press("Correct")
        desktop.press("Undo")
        desktop.press("Rub out")
        return mazelens.read(download.value.path()).maze.plan.floor.sum()

    broad = rubbed_out()
    desktop.zoom_in(door)
    assert mazes.square_as_read().plan.floor.sum() < rubbed_out() < broad


def test_a_handle_is_dragged_whatever_the_tool_and_corrections_show_in_every_tab(phone):
    maze = mazes.square_as_read()
    cells, (door, _) = maze.solve().cells, mazes.shortcut(maze)
    phone.open("six.png", mazes.square_picture())
    phone.press("Correct")
    phone.press("Draw wall")
    phone.move_end("start", maze.as_cells.centre(cells[2]))
    phone.reads(f" {len(cells) - 3} moves")
    expect(phone.page.locator("#edit-layer image")).to_have_count(0)
    phone.press("Rub out")
    phone.tap(door)
    for tab in ("Walk", "Explore"):
        phone.press(tab)
        expect(phone.page.locator("#edit-layer image")).to_be_visible()
    corner = phone.page.locator(".zoom").bounding_box()
    assert phone.page.evaluate(
        "({x, y}) => !!document.elementFromPoint(x + 9, y + 9).closest('#stage')", corner
    )


def test_undo_is_for_the_chosen_maze_alone(desktop):
    desktop.open("both.maze.json", mazes.two_mazes().to_bytes("json"))
    desktop.press("Correct")
    desktop.press("Swap ends")
    desktop.page.select_option("#maze-chooser select", "2")
    expect(desktop.button("Undo")).to_be_disabled()
    desktop.page.locator("#stage").press("u")
    desktop.press("Swap ends")
    desktop.page.select_option("#maze-chooser select", "1")
    desktop.press("Undo")
    assert [desktop.maze(number)["corrections"] for number in (0, 1)] == [0, 1]


def test_any_letter_is_offered_and_a_rule_that_changes_with_a_cell_says_so(desktop):
    desktop.open("letters.txt", RULED_LETTERS.encode())
    desktop.press("Correct")
    desktop.tap(mazelens.read(RULED_LETTERS.encode()).maze.centre(Cell.named("A3")))
    desktop.press("z")
    expect(desktop.page.get_by_role("alert")).to_contain_text("The rule has changed")
    desktop.press("Keep the old rule")
    desktop.reads("Solved in 4 moves")
    assert desktop.maze()["order"] == ["a", "b", "c"]
