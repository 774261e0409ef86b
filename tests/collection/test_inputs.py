import csv
import os
import shutil
import sys
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from PIL import Image

import mazelens
from tests.collection.books import blank_picture, catalog, contents, digitize, maze_picture, write_book
from tests.helpers import LETTERS, WALLS


def write(name, text=WALLS):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")


def sources(summary):
    return [entry.source for entry in summary.collection.entries]


def test_a_pattern_that_the_shell_left_is_expanded(out):
    for name in ("old [1]/m10.txt", "old [1]/m2.txt", "old [1]/m3.csv"):
        write(name, f"Made for {name}\n{WALLS}")
    assert sources(mazelens.digitize("old [1]/*.txt", out, jobs=1)) == ["old [1]/m2.txt", "old [1]/m10.txt"]


def test_a_catalog_that_is_open_in_excel_is_named_and_holds_up_nothing(out, monkeypatch):
    write("one.txt"), write("two.txt", LETTERS)
    mazelens.digitize("one.txt", out, jobs=1)
    (out / "index.html").chmod(0o640)
    mode, book, replace = (
        (out / "index.html").stat().st_mode,
        (out / "answers.pdf").read_bytes(),
        Path.replace,
    )

    def as_on_windows(path, target):
        if Path(target).name == "catalog.csv":
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        (remark,) = mazelens.digitize("two.txt", out, jobs=1).remarks
    assert "catalog.csv is open in another program" in remark
    assert "two.txt" in (out / "index.html").read_text("utf-8")
    assert ((out / "index.html").stat().st_mode, len(catalog(out)["mazes"])) == (mode, 2)
    assert (out / "answers.pdf").read_bytes() != book
    assert mazelens.digitize("two.txt", out, jobs=1).remarks == ()
    assert "two.txt" in (out / "catalog.csv").read_text("utf-8")


def test_the_command_digitizes_a_shelf_and_accounts_for_everything(cli, out):
    write("shelf/deep/letters.txt", LETTERS)
    write("shelf/notes.txt", "Bought in 1987, at a jumble sale.")
    write("shelf/torn.png", "\0 no picture")
    write_book("shelf/scans.tif", 1, None)
    blank_picture().save("shelf/cover.png")
    outcome = cli("digitize", write_book("book.pdf", 2), "shelf", "-o", out, "--jobs", 1)

    assert outcome.code == 2
    assert outcome.err.count("shelf/torn.png: ") == 1 and "Traceback" not in outcome.err
    assert "3 mazes" in outcome.out and "1 failed" in outcome.out
    mazes, gaps = catalog(out)["mazes"], catalog(out)["gaps"]
    assert [(maze["source"], maze["page"], maze["kind"]) for maze in mazes] == [
        ("book.pdf", 1, "walls"),
        ("shelf/deep/letters.txt", 1, "symbols"),
        ("shelf/scans.tif", 1, "walls"),
    ]
    assert [(gap["source"], gap["page"], gap["status"]) for gap in gaps] == [
        ("shelf/cover.png", 1, "no-maze"),
        ("shelf/notes.txt", None, "skipped"),
        ("shelf/scans.tif", 2, "no-maze"),
        ("shelf/torn.png", None, "failed"),
    ]
    for maze in mazes:
        solution = mazelens.solve(out / maze["file"]).solution
        assert (solution.status, solution.moves) == (maze["status"], maze["moves"])
        assert (out / maze["svg"]).read_text("utf-8").startswith("<svg")
        Image.open(out / maze["overlay"]).verify()
    with (out / "catalog.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["status"] for row in rows] == [row["status"] for row in (*mazes, *gaps)]
    assert rows[0]["size"] == "7 x 8"

    Path("shelf/torn.png").unlink()
    assert cli("digitize", "book.pdf", "shelf", "-o", out).code == 0
    assert len(catalog(out)["gaps"]) == 3


def test_every_maze_of_a_page_is_filed_in_reading_order(out):
    Image.fromarray(np.hstack([maze_picture(1), maze_picture(2)])).save("two.png")
    left, right = digitize("two.png").collection.entries
    assert (left.number, right.number) == (1, 2) and left.bounds[2] < right.bounds[0]
    assert len(mazelens.read(out / right.file).mazes) == 1


def test_files_of_one_name_do_not_collide(out, monkeypatch):
    for name in ("a/maze.txt", "b/maze.txt", "a/MAZE.text", "a/迷路.txt", "a/迷宮.txt"):
        write(name)
    digitize("a", "b")
    for folder in "ab":
        write(f"{folder}/more/maze.txt", f"{LETTERS}{folder} c a")
    for folder in ("a/more", "../../b/more"):
        monkeypatch.chdir(folder)
        entries = digitize("maze.txt", folder="../../out").collection.entries
    assert len({entry.file.lower() for entry in entries}) == len(entries) == 7


def test_scans_come_in_the_order_of_their_numbers_and_once_each():
    for name in ("p10", "P2", "p1", ".hidden", "._p1"):
        write(f"scans/{name}.txt")
    Path("scans/loop").symlink_to(Path("scans").resolve())
    assert sources(digitize("scans", "scans/p1.txt")) == ["scans/p1.txt", "scans/P2.txt", "scans/p10.txt"]


@pytest.mark.parametrize("folder", ["scans", "scans/out", "."])
def test_no_output_is_ever_read_as_input(folder):
    write("scans/mazes/walls.txt")
    mazelens.solve("scans/mazes/walls.txt").save("scans/walls.solved.png")
    digitize("scans", folder="scans/earlier")
    digitize("scans", folder=folder)
    again = digitize("scans", *Path(folder).glob("*.pdf"), *Path(folder).glob("mazes/*/*.svg"), folder=folder)
    assert sources(again) == ["scans/mazes/walls.txt"] and not again.collection.gaps


def test_a_later_run_adds_to_the_collection_and_keeps_its_order():
    for name in "abc":
        write(f"{name}.txt")
    digitize("c.txt", "a.txt")
    digitize("b.txt")
    Path("a.txt").unlink()
    assert sources(digitize("c.txt")) == ["c.txt", "a.txt", "b.txt"]


def test_a_shelf_that_is_moved_or_renamed_is_not_read_again():
    write("old/scans/walls.txt")
    digitize("old/scans", folder="old/out")
    shutil.move("old", "new")
    summary = digitize("new/scans", folder="new/out")
    assert (summary.pages_read, sources(summary)) == (0, ["new/scans/walls.txt"])


def test_a_workbook_with_no_start_is_unsure_and_says_why():
    mazelens.read(WALLS.encode()).save("marked.xlsx")
    workbook = openpyxl.load_workbook("marked.xlsx")
    for row in workbook.active.iter_rows():
        for cell in row:
            cell.value, cell.fill = None, openpyxl.styles.PatternFill()
    workbook.save("bare.xlsx")
    (entry,) = digitize("bare.xlsx").collection.entries
    assert entry.status == "unsure" and "start" in entry.doubts[0].message


def test_a_workbook_of_accounts_is_a_file_with_no_maze():
    workbook = openpyxl.Workbook()
    workbook.active.append(["Title of the book", "Price paid"])
    workbook.save("accounts.xlsx")
    summary = digitize("accounts.xlsx")
    assert not summary.failures and summary.collection.gaps[0].status == "no-maze"


def test_a_source_is_removed_by_deleting_it_and_its_mazes(out):
    write("a.txt")
    write("b.txt")
    entry, _ = digitize("a.txt", "b.txt").collection.entries
    Path("a.txt").unlink()
    (out / entry.file).unlink()
    digitize("b.txt")
    digitize("b.txt", folder="fresh")
    assert contents(out) == contents(Path("fresh"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs pipes and names that are not text")
def test_pipes_broken_links_and_odd_names_cost_only_themselves(out):
    write(os.fsdecode(b"scans/caf\xe9\n.txt"))
    maze_picture(1).save(os.fsdecode(b"scans/\xff.png"))
    os.mkfifo("scans/pipe")
    Path("scans/lost.png").symlink_to("nowhere")
    summary = digitize("scans", "absent.pdf")
    assert sources(summary) == ["scans/caf\ufffd\ufffd.txt", "scans/\ufffd.png"]
    assert [gap.source for gap in summary.failures] == ["scans/lost.png", "absent.pdf"]
    assert digitize("scans").pages_read == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.pdf", "-o", "out"], "no such file"),
        (["empty", "-o", "out"], "no files"),
        (["walls.txt", "-o", "walls.txt"], "cannot be written"),
        (["walls.txt", "-o", "site"], "index.html was not written by mazelens"),
        (["walls.txt", "-o", "out", "--jobs", "0"], "--jobs"),
        (["walls.txt"], "--out"),
    ],
)
def test_a_bad_call_gets_one_sentence_and_writes_nothing(cli, tmp_path, arguments, cause):
    write("walls.txt")
    write("site/index.html", "my own page")
    Path("empty").mkdir()
    before = contents(tmp_path), sorted(tmp_path.rglob("*"))
    outcome = cli("digitize", *arguments)
    assert outcome.code == 2 and cause in outcome.err and outcome.err.count("\n") == 1
    assert (contents(tmp_path), sorted(tmp_path.rglob("*"))) == before
