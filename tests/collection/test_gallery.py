import csv
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect, sync_playwright

import mazelens
from tests.collection.books import digitize
from tests.helpers import RULED_LETTERS, WALLS

TITLE = '=1+1,"</title></h2><script>document.title=1</script> & $style'
NAME = "@<img src=x onerror=alert(1)>.txt"
CHROMIUM = shutil.which("chromium")


@pytest.fixture
def collection():
    Path("letters.txt").write_text(RULED_LETTERS)
    Path(NAME).write_text(WALLS)
    Path("shut.txt").write_text(WALLS.replace("+---+---+   +", "+---+---+---+"))
    Path("<b>torn.png").write_bytes(b"\0")
    walls = mazelens.read(WALLS.encode())
    doubtful = mazelens.LatticeMaze(
        **vars(walls.maze)
        | {"flagged": (mazelens.Doubt(mazelens.DoubtKind.OTHER, details=("Look <i>here</i>.",)),)}
    )
    walls.with_mazes(doubtful.with_title(TITLE)).save("titled.maze.json")
    collection = digitize("letters.txt", NAME, "shut.txt", "titled.maze.json", "<b>torn.png").collection
    first = collection.entries[0]
    collection.save(first.id, collection.open(first.id).maze.with_rules("sequence"))
    return collection


def test_titles_and_names_stay_text_in_the_svg_and_the_csv(out, collection):
    drawing = ElementTree.parse(out / collection.entries[3].svg)
    assert drawing.findtext("{http://www.w3.org/2000/svg}title") == TITLE
    with (out / "catalog.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert (rows[1]["source"], rows[3]["title"]) == (f"'{NAME}", f"'{TITLE}")
    assert [entry.status for entry in collection.doubtful] == ["unsure", "no-route"]


@pytest.mark.skipif(not (CHROMIUM or os.environ.get("CI")), reason="no Chromium")
def test_the_gallery_works_from_disk(out, collection):
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(offline=True)
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.goto((out / "index.html").resolve().as_uri())
        cards, shown = page.locator("article"), page.locator("article:visible .status")

        expect(shown).to_have_text(["Unsure", "No route", "Solved", "Solved"])
        expect(cards.first.locator("h2")).to_have_text(TITLE)
        for text in (NAME, "Look <i>here</i>.", "<b>torn.png"):
            expect(page.locator("body")).to_contain_text(text)

        expect(page.locator(".answer:visible")).to_have_count(4)
        cards.first.get_by_label("Answer").uncheck()
        expect(page.locator(".answer:visible")).to_have_count(3)
        expect(cards.first.locator("img:visible")).not_to_have_js_property("naturalWidth", 0)
        page.get_by_label("All answers").check()
        page.get_by_label("All answers").uncheck()
        expect(page.locator(".puzzle:visible")).to_have_count(4)

        page.get_by_role("searchbox").fill("TXT  letters")
        expect(shown).to_have_count(1)
        page.get_by_role("searchbox").fill("")
        page.get_by_label("Kind").select_option("walls")
        expect(shown).to_have_text(["Unsure", "No route", "Solved"])
        page.get_by_label("Status").select_option("no-route")
        expect(shown).to_have_text(["No route"])
        page.get_by_role("searchbox").fill("letters")
        expect(page.get_by_text("No maze matches")).to_be_visible()

        links = page.locator("a:not([href^='#'])").evaluate_all("all => all.map(a => a.getAttribute('href'))")
    assert all((out / link).is_file() for link in links)
    assert all(url.startswith(out.resolve().as_uri()) for url in requests) and not complaints
