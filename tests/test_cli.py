import io
import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from tests.helpers import LETTERS, SAMPLES, WALLS, encoded, square_maze
from training.synthetic import pages


def written():
    return sorted(path.name for path in Path().iterdir())


def typed(name, text):
    Path(name).write_text(text, "utf-8")
    return name


@pytest.fixture
def picture(cli):
    sheet = pages.plain_page(square_maze(1)[0], 30)
    Image.fromarray(sheet.pixels).save("maze.png")
    return sheet


def test_a_photo_gets_a_full_size_jpeg_without_its_location(cli):
    photo = Image.open(SAMPLES / "book-photo.jpg")
    exif = Image.Exif()
    exif[0x0112] = 6
    exif.get_ifd(0x8825)[2] = (51.0, 24.0, 13.0)
    photo.transpose(Image.Transpose.ROTATE_90).save("my photo.jpeg", exif=exif, quality=92)
    done = cli("solve", "my photo.jpeg")
    assert (done.code, done.err) == (0, "")
    assert "16 rows and 15 columns" in done.out
    assert done.out.endswith("Wrote my photo.solved.jpg\n")
    overlay = Image.open("my photo.solved.jpg")
    assert overlay.size == photo.size
    assert not overlay.getexif()


def test_json_gives_the_route_and_its_cells(cli, picture):
    done = cli("solve", "maze.png", "--json")
    assert (done.code, done.json["output"]) == (0, "maze.solved.png")
    assert (done.maze["kind"], done.maze["status"], done.maze["doubts"]) == ("walls", "solved", [])
    centres = picture.route[1:-1:2]
    cells = np.floor(centres[:, ::-1] / 30 - 2).astype(int).tolist()
    assert done.maze["cells"] in (cells, cells[::-1])
    assert done.maze["moves"] == len(cells) - 1
    assert max(np.hypot(*(done.maze["route"] - centre).T).min() for centre in centres) < 15


def test_the_ends_may_be_cells_or_pixels(cli, picture):
    by_name = cli("solve", "maze.png", "--json", "--start", "b2", "--goal", "H6").maze
    by_pixel = cli("solve", "maze.png", "--json", "--start", "105,105", "--goal", "285,225").maze
    assert by_name["cells"] == by_pixel["cells"]
    assert (by_name["cells"][0], by_name["cells"][-1]) == ([1, 1], [5, 7])


def test_debug_writes_numbered_stages(cli, picture):
    assert cli("solve", "maze.png", "--debug", "stages/here").code == 0
    names = sorted(path.name for path in Path("stages/here").iterdir())
    assert len(names) > 1
    assert [int(name[:2]) for name in names] == list(range(1, len(names) + 1))


def test_an_svg_overlay_holds_the_picture(cli, picture):
    cli("solve", "maze.png", "-o", "out.SVG")
    svg = ElementTree.parse("out.SVG").getroot()
    assert (int(svg.get("height")), int(svg.get("width"))) == picture.walls.shape
    assert svg.find("{*}image").get("href").startswith("data:image/png;base64,")


def test_a_typed_grid_prints_its_rule_and_moves(cli):
    done = cli("solve", typed("grid.txt", LETTERS), "--rules", "sequence")
    assert done.code == 0
    assert "4 moves" in done.out
    assert "a, b, c" in done.out
    assert "to C3 (b)" in done.out
    assert written() == ["grid.solved.png", "grid.txt"]


def test_set_changes_a_cell_and_so_the_answer(cli):
    done = cli("solve", typed("grid.txt", LETTERS), "--json", "--rules", "sequence", "--set", "C3=a")
    assert (done.code, done.maze["status"], done.maze["grid"][2][2]) == (1, "no-route", "a")


@pytest.mark.parametrize("text", [LETTERS, WALLS])
def test_read_prints_only_the_text_form(cli, text):
    done = cli("read", typed("in.txt", text))
    assert (done.code, done.out) == (0, text)
    assert cli("read", "in.txt", "--json").maze["status"] == "read"


def test_exploring_reports_hikes_and_walls(cli):
    done = cli("solve", typed("in.txt", WALLS), "--method", "explore", "--json", "-o", "walk.gif")
    assert (done.maze["added_walls"], done.maze["hikes"]) == ([[[0, 0], [1, 0]]], 2)
    assert Image.open("walk.gif").n_frames == 8
    said = cli("solve", "in.txt", "--method", "explore", "--priority", "up,right,down,left").out
    assert "2 hikes" in said
    assert "the shortest 5 moves" in said


def test_each_page_has_its_own_overlay_and_a_blank_one_is_named(cli):
    maze = Image.open(SAMPLES / "round-maze.png").convert("RGB")
    maze.save("book.tif", save_all=True, append_images=[maze, Image.new("RGB", (300, 200), "white")])
    cli("solve", "book.tif"), cli("solve", "book.tif", "--pages", 2)
    assert written() == ["book.page-2.solved.png", "book.solved.png", "book.tif"]
    done = cli("solve", "book.tif", "--pages", 3)
    assert (done.code, "page 3 of 3" in done.err, "closer" in done.err) == (3, True, False)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_a_file_that_is_replaced_keeps_its_permissions(cli):
    Path("out.png").touch(0o600)
    assert cli("solve", typed("in.txt", WALLS), "-o", "out.png").code == 0
    assert Path("out.png").stat().st_mode & 0o777 == 0o600


def test_several_mazes_are_printed_so_that_they_read_back_apart(cli):
    printed = cli("read", typed("in.txt", f"Maze 1\n{LETTERS}Maze 2\n{LETTERS}")).out
    assert [maze["moves"] for maze in cli("solve", typed("again.txt", printed), "--json").json["mazes"]] == [
        4,
        4,
    ]


def test_a_blank_picture_is_no_maze(cli):
    Image.new("RGB", (300, 200), "white").save("blank.png")
    done = cli("solve", "blank.png", "--json")
    assert (done.code, done.json["mazes"]) == (3, [])
    assert written() == ["blank.png"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "no such file"),
        (b"", "empty"),
        (encoded(np.random.default_rng(0).integers(0, 255, (64, 64), np.uint8), "JPEG")[:1200], "cut off"),
        (b"\x7fELF\x02\x01\x01" + bytes(99), "of a kind"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99), "old .xls"),
        (b"PK\x03\x04 not a workbook", "damaged workbook"),
        (b"Dear reader,\nthis is only a letter.\n", "no grid"),
        (bytes(range(128, 256)), "UTF-8"),
        (b'{"mazes": []}', "not a saved maze"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_one_line_and_nothing_is_written(cli, content, cause):
    if content is not None:
        Path("in.jpg").write_bytes(content)
    before = written()
    done = cli("solve", "in.jpg", "--json")
    assert done.code == 2
    assert done.json == {"mazes": [], "error": done.err.strip()}
    assert done.err.startswith("in.jpg: ")
    assert cause in done.err
    assert done.err.count("\n") == 1
    assert written() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--frobnicate"], "No such option"),
        (["--pages", "two"], "--pages"),
        (["--pages", "2"], "no page 2"),
        (["--maze", "2"], "no maze 2"),
        (["--start", "here"], "no place"),
        (["--start", "Z9"], "from A1 to C3"),
        (["--rules", "jump"], "no grid"),
        (["--set", "A1"], "C4=b"),
        (["-o", "out.doc"], "extension"),
        (["-o", "out.gif"], "extension"),
        (["-o", "nowhere/out.png"], "no folder"),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_a_bad_call_is_explained_in_json_too(cli, arguments, cause):
    done = cli("solve", typed("in.txt", WALLS), "--json", *arguments)
    assert (done.code, done.json["mazes"]) == (2, [])
    assert cause in done.json["error"]
    assert written() == ["in.txt"]


def test_an_input_is_never_written_over(cli, picture):
    before = Path("maze.png").read_bytes()
    os.link("maze.png", "alias.png")
    assert [cli("solve", "maze.png", "-o", out).code for out in ("./maze.png", "alias.png")] == [2, 2]
    assert Path("maze.png").read_bytes() == before


def test_a_failed_write_leaves_the_old_file_and_no_litter(cli, monkeypatch):
    class FullDisk(io.FileIO):
        def write(self, data):
            super().write(data[:10])
            raise OSError(28, "No space left on device")

    typed("in.txt", WALLS), typed("out.png", "earlier")
    plain_open = Path.open
    monkeypatch.setattr(
        Path,
        "open",
        lambda path, mode="r", **kw: FullDisk(path, "x") if mode == "xb" else plain_open(path, mode, **kw),
    )
    done = cli("solve", "in.txt", "-o", "out.png")
    assert (done.code, written(), Path("out.png").read_text()) == (2, ["in.txt", "out.png"], "earlier")
    assert "No space left" in done.err


def test_the_installed_command_speaks_utf8_and_gives_its_exit_code(tmp_path):
    (tmp_path / "in.txt").write_text("→ ↓\n↑ @\n", "utf-8")
    command, ascii_only = (
        Path(sys.executable).with_name("mazelens"),
        os.environ | {"PYTHONIOENCODING": "ascii"},
    )
    done = subprocess.run([command, "read", "in.txt"], cwd=tmp_path, env=ascii_only, capture_output=True)
    assert (done.returncode, done.stdout.decode().split()) == (0, ["→", "↓", "↑", "@"])
    done = subprocess.run([command, "read", "--json"], capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["mazes"]) == (2, [])
