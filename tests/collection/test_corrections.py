from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import mazelens
from tests.collection.books import catalog, contents, correct, digitize, maze_picture, write_book
from tests.helpers import LETTERS, WALLS


def shorten(maze):
    return maze.with_ends(goal=maze.solve().cells[2]).with_title("Mended")


@pytest.fixture
def entry():
    return digitize(write_book("book.tif", 1)).collection.entries[0]


def test_everything_follows_a_corrected_file_which_is_left_alone(out, entry):
    before = contents(out)
    corrected = correct(out, entry, shorten)
    summary = digitize("book.tif")
    assert (summary.pages_read, summary.mazes_redrawn, summary.remarks) == (0, 1, ())
    after = contents(out)
    assert after[entry.file] == corrected
    for name in (entry.overlay, entry.svg, entry.previews[1], "catalog.csv", "index.html", "answers.pdf"):
        assert after[name] != before[name]
    (row,) = catalog(out)["mazes"]
    assert (row["title"], row["moves"], row["corrected"]) == ("Mended", 2, True)
    assert digitize("book.tif").mazes_redrawn == 0


@pytest.mark.parametrize("way", ["restore", "delete"])
def test_a_correction_can_be_taken_back(out, entry, way):
    before = contents(out)
    correct(out, entry, shorten)
    digitize("book.tif")
    (out / entry.file).write_bytes(before[entry.file]) if way == "restore" else (out / entry.file).unlink()
    assert digitize("book.tif").collection.entries == (entry,)
    assert contents(out) == before


def test_a_correction_follows_its_picture_to_another_page(out, entry):
    corrected = correct(out, entry, shorten)
    summary = digitize(write_book("book.tif", 2, 1))
    new, moved = summary.collection.entries
    assert (moved.page, moved.title, moved.file, moved.moves) == (2, "Mended", entry.file, 2)
    assert not new.corrected and mazelens.solve(out / new.file).solution.moves == new.moves
    assert (out / entry.file).read_bytes() == corrected and not summary.collection.gaps


@pytest.mark.parametrize("pages", [[2], [None]], ids=["another maze", "no maze"])
def test_a_correction_of_a_picture_that_is_gone_is_kept_and_reported(out, entry, pages):
    corrected = correct(out, entry, shorten)
    summary = digitize(write_book("book.tif", *pages))
    assert (out / entry.file).read_bytes() == corrected
    assert entry.file in summary.remarks[0] and summary.collection.gaps[-1].status == "kept"
    assert not any(each.corrected for each in summary.collection.entries)
    assert digitize(write_book("book.tif", 1)).collection.entries[0].title == "Mended"


def test_a_slip_in_editing_is_reported_and_not_overwritten(cli, out, entry):
    whole = (out / entry.file).read_bytes()
    (out / entry.file).write_bytes(whole[:-20])
    outcome = cli("digitize", "book.tif", "-o", out)
    assert outcome.code == 2 and entry.file in outcome.err and "damaged" in outcome.err
    assert (out / entry.file).read_bytes() == whole[:-20]
    assert catalog(out)["mazes"][0]["status"] == "unsure"
    (out / entry.file).write_bytes(whole)
    assert digitize("book.tif").collection.entries == (entry,)


def test_a_maze_typed_in_anew_gets_a_clean_drawing(out, entry):
    mazelens.read(WALLS.encode()).save(out / entry.file)
    collection = digitize("book.tif").collection
    assert collection.entries[0].size == (3, 3) and collection.open(entry.id).picture is None


def test_the_users_own_and_edited_files_are_never_lost(out, entry):
    theirs = [
        out / "notes.txt",
        (out / entry.file).with_name("mine.png"),
        out / entry.svg,
        out / "catalog.csv",
    ]
    for number, path in enumerate(theirs):
        path.write_text(f"my work {number}")
    assert not digitize("book.tif").remarks
    assert [path.read_text() for path in theirs] == [f"my work {number}" for number in range(4)]

    summary = digitize(write_book("book.tif", 2))
    assert {f"my work {number}".encode() for number in range(4)} <= set(contents(out).values())
    assert len(summary.remarks) == 2 and (out / "catalog.edited-1.csv").exists()
    assert entry.file in (out / "catalog.csv").read_text("utf-8")


def test_a_collection_is_corrected_without_its_sources(out, entry):
    Path("book.tif").unlink()
    collection, onlooker = mazelens.Collection(out), mazelens.Collection(out)
    assert onlooker.entries == (entry,)
    page = collection.open(entry.id)
    assert np.array_equal(page.picture[..., 0], maze_picture(1))
    before = contents(out)

    saved = collection.save(entry.id, shorten(page.maze))
    assert (saved.moves, saved.corrected) == (2, True) and onlooker.entries == (saved,)
    assert (
        catalog(out)["mazes"] == [saved.to_dict()] and contents(out)[entry.overlay] != before[entry.overlay]
    )
    collection.update_answers()
    assert contents(out)["answers.pdf"] != before["answers.pdf"]
    assert digitize(write_book("book.tif", 1)).collection.entries == (saved,)


def test_corrections_from_several_threads_all_arrive(out):
    for number in range(4):
        Path(f"{number}.txt").write_text(LETTERS)
    collection = digitize(".").collection

    def name(entry):
        collection.save(entry.id, collection.open(entry.id).maze.with_title(entry.source))

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(name, collection.entries))
    assert [row["title"] for row in catalog(out)["mazes"]] == [f"{number}.txt" for number in range(4)]


def test_only_a_collections_own_mazes_can_be_opened(out, entry):
    with pytest.raises(mazelens.BadInput, match="no collection"):
        mazelens.Collection(".")
    collection = mazelens.Collection(out)
    with pytest.raises(mazelens.BadInput, match="has no maze"):
        collection.open(f"../{entry.id}")
    (out / entry.file).rename("elsewhere.json")
    (out / entry.file).symlink_to(Path("elsewhere.json").resolve())
    with pytest.raises(mazelens.BadInput, match="out of the collection"):
        collection.open(entry.id)
