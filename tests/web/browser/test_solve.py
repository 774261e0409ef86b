import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import mazelens
from mazelens.web.guards import LARGEST_UPLOAD, Access
from tests.helpers import RULED_LETTERS, encoded
from tests.web import mazes, servers
from tests.web.browser.users import Phone, SmallPhone, User

SEND = """([type, text]) => {
    const data = new DataTransfer();
    if (type === "text") data.setData("text/plain", text);
    else data.items.add(new File([text], "given.txt"));
    const how = { dataTransfer: data, clipboardData: data, bubbles: true };
    const event = type === "drop" ? new DragEvent("drop", how) : new ClipboardEvent("paste", how);
    document.body.dispatchEvent(event);
}"""
BROKEN_WORDS = r"""() => [...document.querySelectorAll("button, label, h2")]
    .flatMap((control) => [...control.childNodes].filter((node) => node instanceof Text))
    .flatMap((text) => [...text.data.matchAll(/\w+/g)].filter(({ 0: word, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        const boxes = range.getClientRects();
        return boxes.length > 1 || boxes[0]?.right > innerWidth;
    }).map(String))"""


def test_a_picture_is_solved_revealed_zoomed_and_downloaded(user):
    page, solution = user.page, mazes.square_as_read().solve()
    user.open("six.png", mazes.square_picture())
    user.reads(f"{solution.moves} moves")
    expect(page.locator("#draft-layer image")).to_be_visible()
    expect(page.locator(".answer")).to_be_visible()

    middle, window = np.mean(solution.maze.bounds, axis=0), page.locator("#stage")
    whole = window.get_attribute("viewBox")
    user.zoom_in(middle)
    expect(window).not_to_have_attribute("viewBox", whole)
    closer = window.get_attribute("viewBox")
    assert float(closer.split()[2]) < 0.7 * float(whole.split()[2])
    user.pan(middle)
    assert float(window.get_attribute("viewBox").split()[0]) < float(closer.split()[0])
    user.press("Fit the maze")
    expect(window).to_have_attribute("viewBox", whole)

    user.slide_to(page.get_by_label("Reveal the route"), 2)
    user.press("Reveal more")
    expect(page.locator(".answer")).to_have_count(0)
    shown = page.locator(".hint .trail").evaluate("path => path.getTotalLength()")
    assert shown == pytest.approx(solution.length * 3 / solution.moves, rel=0.02)

    for label, name in {"Overlay": "solved.png", "Clean SVG": "svg", ".maze.json": "maze.json"}.items():
        with page.expect_download() as download:
            user.press(label)
        assert download.value.suggested_filename == f"six.{name}"
    assert mazelens.solve(download.value.path()).solution.moves == solution.moves


def test_a_bad_file_gets_its_sentence_and_the_next_one_is_read(user, cli, tmp_path):
    (tmp_path / "cut.png").write_bytes(cut := mazes.square_picture()[:200])
    user.give("cut.png", cut)
    expect(user.page.get_by_role("alert")).to_have_text(cli("solve", "cut.png").err.strip())
    user.open("letters.txt", RULED_LETTERS.encode())
    user.reads("Solved in 4 moves")


def test_a_file_past_the_limit_is_refused_unsent(desktop, tmp_path):
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(LARGEST_UPLOAD + 1)
    desktop.page.set_input_files("#file", tmp_path / "huge.jpg")
    expect(desktop.page.get_by_role("alert")).to_contain_text("huge.jpg: The file is larger than 100 MB")


@pytest.mark.parametrize("how", ["drop", "paste", "text"])
def test_a_maze_can_be_dropped_or_pasted(desktop, how):
    desktop.page.evaluate(SEND, [how, RULED_LETTERS])
    desktop.reads("Solved in 4 moves")


def test_a_sample_opens_unspoiled_and_outlasts_reload_and_back(desktop):
    page = desktop.page
    page.get_by_label("No spoilers").check()
    desktop.press("Hampton Court")
    desktop.reads("The route is hidden")
    page.reload()
    desktop.reads("The route is hidden")
    expect(page.locator(".answer")).to_have_count(0)
    page.go_back()
    expect(desktop.button("Choose a file")).to_be_visible()
    page.goto(f"{page.url}#forgotten")
    expect(page.get_by_role("alert")).to_contain_text("open it again")


def test_a_reading_can_be_cancelled(desktop):
    desktop.page.route("**/api/drafts?*", lambda _: None)
    desktop.give("slow.txt", RULED_LETTERS.encode())
    with desktop.page.expect_event("requestfailed"):
        desktop.press("Cancel")
    expect(desktop.page.get_by_role("alert")).to_have_count(0)


def test_a_book_is_stepped_past_its_blank_pages_and_stays_open_there_on_reload(desktop):
    maze = Image.fromarray(mazes.square_page().picture)
    blank = Image.new("RGB", maze.size, "white")
    desktop.open("book.tif", encoded(blank, "TIFF", save_all=True, append_images=[blank, maze]))
    desktop.reads("No maze was found on page 1")
    desktop.press("Next page")
    desktop.reads("No maze was found on page 2")
    desktop.press("Next page")
    desktop.reads("6 rows and 6 columns")
    desktop.page.reload()
    expect(desktop.page.locator("#page-chooser select")).to_have_value("3")
    desktop.page.select_option("#page-chooser select", "1")
    desktop.reads("No maze was found on page 1")


def test_a_tapped_maze_is_chosen_with_its_own_reveal_moves_and_downloads(desktop):
    page, both = desktop.page, mazes.two_mazes()
    page.get_by_label("No spoilers").check()
    desktop.open("both.maze.json", both.to_bytes("json"))
    desktop.slide_to(page.get_by_label("Reveal the route"), both.maze.solve().moves)
    expect(page.locator(".answer")).to_have_count(1)
    desktop.tap(np.mean(both.mazes[1].bounds, axis=0))
    desktop.reads("3 columns. The route is hidden")
    expect(page.locator("#moves li")).to_have_count(0)
    desktop.press("Reveal more")
    expect(page.locator("#moves li")).to_have_text(["1. right to B1 (b)"])
    with page.expect_download() as download:
        desktop.press("Clean SVG")
    drawing = download.value.path().read_text("utf-8")
    assert download.value.suggested_filename == "both-maze-2.svg" and "Step one cell" in drawing
    assert drawing.encode() == both.with_mazes(both.mazes[1]).to_bytes("svg")


def test_on_a_small_phone_no_label_breaks_and_the_verdict_stays_in_view(visit, collection):
    with (
        servers.in_a_thread(collection=mazelens.Collection(collection)) as url,
        visit(SmallPhone, url) as phone,
    ):
        phone.press("Review them")
        for tab in ("Solve", "Correct", "Walk"):
            phone.press(tab)
            phone.page.locator(f"#{tab.lower()}").evaluate("it => it.scrollTo(0, it.scrollHeight)")
            expect(phone.page.locator(".verdict:visible h2")).to_be_in_viewport(ratio=1)
            assert phone.page.evaluate(BROKEN_WORDS) == []


def test_the_page_starts_with_cookies_blocked(visit):
    with servers.in_a_thread(Access(token="sesame")) as url, visit(User, f"{url}/sesame/") as user:
        user.page.add_init_script(
            "Object.defineProperty(window, 'localStorage', { get() { throw Error() } })"
        )
        user.page.reload()
        user.open("letters.txt", RULED_LETTERS.encode())
        user.reads("Solved")


def test_each_maze_of_a_page_can_be_chosen_and_names_stay_text(desktop):
    markup = "<img src=x onerror=alert(1)>"
    both = mazes.two_mazes()
    desktop.open(markup, both.with_mazes(both.maze, both.mazes[1].with_title(markup)).to_bytes("json"))
    desktop.reads("Wall maze")
    desktop.page.select_option("#maze-chooser select", "2")
    desktop.reads(f"{markup}. Grid of letters")
    expect(desktop.page.locator("#draft-name")).to_have_text(markup)


def test_a_phone_comes_in_by_the_token_and_is_offered_its_camera(visit):
    with servers.in_a_thread(Access(token="sesame")) as url, visit(Phone, f"{url}/?token=sesame") as phone:
        assert "sesame" not in phone.page.url
        with phone.page.expect_file_chooser() as chooser:
            phone.press("Take a photo")
        assert chooser.value.element.get_attribute("capture") == "environment"
        chooser.value.set_files(
            {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": RULED_LETTERS.encode()}
        )
        phone.reads("Solved")
