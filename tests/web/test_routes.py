import json

import numpy as np
import pytest
from PIL import Image

import mazelens
from mazelens.web import jobs, sheets
from mazelens.web.app import SAMPLES
from tests.helpers import LETTERS, WALLS, encoded
from tests.web import mazes
from tests.web.servers import upload

BLANK = np.full((80, 80, 3), 255, np.uint8)


def path_of(http, data, **query):
    return f"/api/sheets/{upload(http, data, **query).json()['id']}"


def correct(http, sheet, **fields):
    return http.post(f"{sheet}/mazes/0/corrections", json=fields)


@pytest.mark.parametrize(
    "data",
    [
        b"",
        b"\0junk",
        b"a b c\na b\na b c",
        b'{"format": 1}',
        encoded(BLANK, "PNG"),
        encoded(BLANK, "PNG")[:60],
    ],
    ids=["empty", "junk", "ragged", "json", "no maze", "cut off"],
)
def test_a_bad_file_gets_the_command_lines_sentence(http, cli, tmp_path, data):
    (tmp_path / "bad").write_bytes(data)
    response = upload(http, data, name="bad")
    assert (response.status_code, response.json()["error"]) == (422, cli("solve", "bad").err.strip())


def test_a_page_with_no_maze_tells_how_many_others_there_are(http):
    pages = {"save_all": True, "append_images": [Image.fromarray(mazes.square_page().picture)]}
    book = encoded(BLANK, "TIFF", **pages)
    assert upload(http, book).json()["pages"] == 2
    sheet = path_of(http, book, page=2)
    overlay = mazelens.open_picture(http.get(f"{sheet}/downloads/overlay").content)
    assert overlay.pixels.shape == mazes.square_page().picture.shape


def test_a_sideways_photo_is_shown_upright(http):
    exif = Image.Exif()
    exif[0x0112] = 6
    upright = np.pad(mazes.square_page().picture, ((0, 40), (0, 0), (0, 0)), "edge")
    sheet = path_of(http, encoded(np.rot90(upright), "JPEG", exif=exif, quality=95))
    shown = mazelens.open_picture(http.get(f"{sheet}/picture").content).pixels
    assert np.abs(shown.astype(int) - upright).mean() < 3


def test_downloads_carry_the_corrections(http):
    door, moves = mazes.shortcut(mazes.square_as_read())
    sheet = path_of(http, mazes.square_picture(), name="six.png")
    correct(http, sheet, type="rubber", points=[door.tolist()])
    saved = mazelens.solve(http.get(f"{sheet}/downloads/json").content)
    assert (saved.solution.moves, saved.page.name) == (moves, "six.png")
    red, green, _ = mazelens.open_picture(http.get(f"{sheet}/downloads/overlay").content).pixels[
        round(door[1]), round(door[0])
    ]
    assert red > 200 and green < 100
    assert http.get(f"{sheet}/downloads/svg").text.startswith("<svg")


@pytest.mark.parametrize(
    ("fields", "status"),
    [
        ({"type": "symbol", "cell": "Z9", "symbol": "a"}, 422),
        ({"type": "symbol", "cell": "A1", "symbol": "<b>"}, 422),
        ({"type": "rule", "words": "jump"}, 422),
        ({"type": "wall", "points": [[1, 1]]}, 422),
        ({"type": "settle", "doubt": 3}, 422),
        ({"type": "ends", "start": [9e6, 9e6]}, 422),
        ({"type": "ends", "start": ["NaN", 1]}, 400),
        ({"type": "wall", "points": []}, 400),
        ({"type": "burn"}, 400),
    ],
)
def test_a_refused_correction_changes_nothing(http, fields, status):
    sheet = path_of(http, LETTERS)
    before, response = http.get(sheet).json(), correct(http, sheet, **fields)
    assert response.status_code == status and response.json()["error"].endswith(".")
    assert http.get(sheet).json() == before


def test_undo_goes_back_through_every_state_and_no_further(http):
    sheet = path_of(http, LETTERS)
    states = [http.get(sheet).json()]
    states.append(correct(http, sheet, type="rule", words="sequence,diagonal").json())
    correct(http, sheet, type="symbol", cell="B2", symbol="*")
    assert [http.post(f"{sheet}/undo").json() for _ in range(3)] == [*states[::-1], states[0]]


def test_a_maze_with_no_start_opens_and_asks_for_one(http):
    sheet = path_of(http, WALLS.replace("S", " "))
    (maze,) = http.get(sheet).json()["mazes"]
    assert maze["status"] == "unsure" and maze["doubts"][0]["remedies"][0]["tool"] == "start"
    start = mazelens.read(WALLS.encode()).maze.start
    assert correct(http, sheet, type="ends", start=start).json()["mazes"][0]["status"] == "solved"


def test_a_walk_takes_only_the_listed_moves_and_ends_with_a_correction(http):
    sheet = path_of(http, LETTERS)
    assert {move["cell"] for move in http.post(f"{sheet}/mazes/0/walk").json()["options"]} == {"B1", "A2"}
    assert http.post(f"{sheet}/walk", json={"action": "go", "option": 2}).status_code == 422
    correct(http, sheet, type="symbol", cell="B1", symbol="c")
    assert "start again" in http.post(f"{sheet}/walk", json={"action": "go"}).json()["error"]


def test_an_escape_can_be_walked_out_of_the_top(http):
    sheet = path_of(http, WALLS.replace("G", " ").replace("+---", "+   ", 1))
    walk = http.post(f"{sheet}/mazes/0/walk").json()
    up = int(np.argmin([move["path"][-1][1] for move in walk["options"]]))
    walk = http.post(f"{sheet}/walk", json={"action": "go", "option": up}).json()
    assert (walk["finished"], walk["fewest"], walk["detour"]) == (True, 1, 0)


def test_every_sample_is_served(http):
    names = [sample["name"] for sample in http.get("/api/home").json()["samples"]]
    assert names == list(SAMPLES)
    assert all(mazelens.count_pages(http.get(f"/samples/{name}").content) == 1 for name in names)


def test_the_shelf_forgets_the_sheet_used_longest_ago_by_number_and_by_size():
    opened = jobs.read_upload(LETTERS.encode(), 1)
    first, second, third = (sheets.Sheet(opened, "") for _ in range(3))
    for shelf in (sheets.Shelf(most_sheets=2), sheets.Shelf(most_bytes=2 * first.weight)):
        shelf.put(first)
        shelf.put(second)
        shelf.get(first.id)
        shelf.put(third)
        assert (shelf.get(first.id), shelf.get(third.id)) == (first, third)
        with pytest.raises(mazelens.BadInput, match="open it again"):
            shelf.get(second.id)


def test_a_title_that_is_no_text_is_still_sent(http):
    saved = json.loads(mazelens.read(LETTERS.encode()).to_bytes("json"))
    saved["mazes"][0]["title"] = "caf\udce9"
    assert upload(http, json.dumps(saved)).json()["mazes"][0]["title"] == "caf\udce9"
