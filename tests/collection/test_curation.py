from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import mazelens
from mazelens import BadInput, Conflict, Doubt, DoubtKind, NoMazeFound
from tests.collection.books import Inline, catalog, contents, digitize, maze_picture, write_book
from tests.helpers import WALLS

CLOSED = "+---+---+\n| S | G |\n+---+---+\n"


def reread(*inputs):
    return mazelens.digitize(inputs, "out", executor=Inline(), reread=True)


@pytest.fixture
def pair():
    """A picture of two mazes, and the box round the second."""
    Image.fromarray(np.hstack([maze_picture(1), maze_picture(2)])).save("two.png")
    width, height = maze_picture(1).size
    return width, 0, 2 * width, height


@pytest.fixture
def reader(monkeypatch):
    """Stands for an older or a newer reader, which finds only some of a picture's mazes."""
    real = mazelens.api.find_mazes

    def finding(part):
        def find(*arguments, **options):
            if mazes := real(*arguments, **options)[part]:
                return mazes
            raise NoMazeFound("None.")

        monkeypatch.setattr("mazelens.api.find_mazes", find)

    return finding


def test_what_is_no_maze_stays_out_on_every_later_run_until_it_is_brought_back(out):
    collection = digitize(write_book("book.tif", 1, 2)).collection
    false, true = collection.entries
    collection.reject(false.id)
    for run in (digitize, reread, lambda book: digitize(write_book(book, None, 2, 1))):
        summary = run("book.tif")
        assert [entry.file for entry in summary.collection.entries] == [true.file] and not summary.remarks
        assert len(catalog(out)["mazes"]) == (out / "index.html").read_text("utf-8").count("<article") == 1
        assert [mark.title for mark in PdfReader(out / "answers.pdf").outline[1]] == ["Page 2"]
    assert {gap.status for gap in collection.gaps} == {"no-maze"}
    (rejected,) = collection.rejected
    assert (
        collection.revert(rejected.id).moves == false.moves
        and len(digitize("book.tif").collection.entries) == 2
    )


def test_a_rejected_maze_leaves_no_hole_in_the_labels(pair):
    collection = digitize("two.png").collection
    assert collection.entries[1].label == "two.png, maze 2"
    collection.reject(collection.entries[0].id)
    assert (collection.entries[0].label, collection.entries[0].number) == ("two.png", 1)


def test_a_true_no_route_leaves_the_review_list_until_it_is_changed(out):
    Path("closed.txt").write_text(CLOSED)
    Path("open.txt").write_text(WALLS)
    collection = digitize(".").collection
    closed, solved = collection.entries
    with pytest.raises(BadInput, match="has a route"):
        collection.confirm_no_route(solved.id)
    assert collection.doubtful == (closed,) and collection.confirm_no_route(closed.id).confirmed
    assert not reread(".").collection.doubtful and catalog(out)["mazes"][0]["confirmed"]
    assert not collection.save(closed.id, collection.open(closed.id).maze.with_title("Shut")).confirmed


def test_the_least_confident_comes_first():
    page = mazelens.read(WALLS.encode())
    for name, estimate in {"a": 0.6, "b": 0.1, "c": 0.4}.items():
        fields = vars(page.maze) | {"flagged": (Doubt(DoubtKind.HARD_TO_READ),), "estimate": estimate}
        page.with_mazes(mazelens.LatticeMaze(**fields)).save(f"{name}.maze.json")
    assert [entry.confidence for entry in digitize(".").collection.doubtful] == [0.1, 0.4, 0.6]


def test_a_save_over_somebody_elses_is_refused_and_the_first_reading_comes_back(out):
    mine = digitize(write_book("book.tif", 1)).collection
    theirs, (entry,) = mazelens.Collection(out), mine.entries
    version, maze = mine.version(entry.id), mine.open(entry.id).maze
    assert mine.first_reading(entry.id) is None
    theirs.save(entry.id, maze.with_title("Theirs"))
    with pytest.raises(Conflict):
        mine.save(entry.id, maze.with_title("Mine"), version=version)
    assert mine.entry(entry.id).title == "Theirs"
    mine.save(entry.id, maze.with_title("Mine"), version=mine.version(entry.id))
    assert mine.first_reading(entry.id).title == "" and mine.revert(entry.id) == entry


@pytest.mark.parametrize("found", [0, 1])
def test_a_missed_maze_is_boxed_and_outlives_a_reread(out, pair, reader, found):
    reader(slice(found))
    collection = digitize("two.png").collection
    (missing,) = collection.entries or collection.gaps
    reader(slice(None))
    added = collection.add(missing.page_id, pair)
    assert added.bounds[0] > pair[0] and added.status == "solved" and added.corrected
    with pytest.raises(BadInput, match="listed already"):
        collection.add(missing.page_id, pair)
    with pytest.raises(BadInput, match="too small"):
        collection.add(missing.page_id, (0, 0, 5, 900))

    reader(slice(found))
    assert reread("two.png").collection.entries[-1] == added and collection.open(added.id).picture is not None
    reader(slice(None))
    left, right = reread("two.png").collection.entries
    assert (left.corrected, right.file) == (False, added.file) and not collection.gaps


def test_a_box_gets_a_guess_where_the_page_got_none_but_bare_paper_does_not(pair, reader):
    Image.new("L", (300, 300), "white").save("bare.png")
    reader(slice(0))
    collection = digitize("two.png", "bare.png").collection
    missed, bare = collection.gaps
    assert collection.add(missed.page_id, pair).bounds[0] > pair[0]
    with pytest.raises(NoMazeFound, match="in that box"):
        collection.add(bare.page_id, (0, 0, 200, 200))


def test_a_newer_reader_rereads_the_whole_collection_and_keeps_each_correction(out, pair, reader):
    reader(slice(1, None))
    collection = digitize("two.png").collection
    (entry,) = collection.entries
    collection.save(entry.id, collection.open(entry.id).maze.with_title("Mended"))
    reader(slice(None))
    assert len(digitize("two.png").collection.entries) == 1
    summary = reread(out)
    assert summary.pages_read == 1 and not summary.remarks
    assert [each.title for each in collection.entries] == ["", "Mended"]
    assert collection.revert(collection.entries[1].id).title == ""


@pytest.mark.parametrize("kept", [0, 0.7], ids=["emptied", "cut off"])
def test_a_source_that_has_become_unreadable_keeps_its_mazes(out, kept):
    maze_picture(1).save("scan.png")
    entries, whole = digitize("scan.png").collection.entries, Path("scan.png").read_bytes()
    before = contents(out)
    Path("scan.png").write_bytes(whole[: int(kept * len(whole))])
    for _ in range(2):
        summary = digitize("scan.png")
        assert summary.collection.entries == entries and len(summary.failures) == 1
    assert len(PdfReader(out / "answers.pdf").pages[0].images) == 1
    Path("scan.png").write_bytes(whole)
    assert not digitize("scan.png").failures and contents(out) == before
