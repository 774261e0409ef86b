from playwright.sync_api import expect

from tests.helpers import ROOT

SAVED = ROOT / "tests" / "fixtures" / "version-1-lines.maze.json"


def test_a_tip_reveals_its_strand_and_a_crossing_is_paired_anew(user):
    user.open("tangle.maze.json", SAVED.read_bytes())
    user.reads("Tangle of 5 strands")
    listed, maze = user.page.locator("#moves li"), user.maze()
    expect(listed).to_have_count(5)
    everything = user.page.inner_html(".answer")

    user.page.mouse.click(*user.on_screen(maze["strands"][1]["tips"][1]))
    expect(listed).to_have_text(["Strand 2: B leads to 4"])
    assert len(user.page.inner_html(".answer")) < len(everything) / 2

    user.press("Correct")
    user.tap(maze["crossings"][0])
    assert user.page.inner_html(".answer") != everything
    user.press("Undo")
    assert user.page.inner_html(".answer") == everything
