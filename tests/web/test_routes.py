import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import mazelens
from mazelens import Doubt, DoubtKind
from mazelens.web import jobs
from mazelens.web.app import SAMPLES
from mazelens.web.corrections import SwapEnds
from mazelens.web.drafts import Draft, Drafts, SourceFile
from tests.helpers import RULED_LETTERS, WALLS, encoded
from tests.web import mazes
from tests.web.servers import upload

BLANK = np.full((80, 80, 3), 255, np.uint8)


def path_of(http, data, **query):
    return f"/api/drafts/{upload(http, data, **query).json()['id']}"


def correct(http, draft, **fields):
    return http.post(f"{draft}/mazes/0/corrections", json=fields)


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


def test_a_book_is_turned_past_its_blank_pages_and_keeps_each_pages_corrections(http):
    pages = {"save_all": True, "append_images": [Image.fromarray(mazes.square_page().picture)]}
    cover = upload(http, encoded(BLANK, "TIFF", **pages)).json()
    assert (cover["pages"], cover["mazes"]) == (2, [])
    turn = f"/api/drafts/{cover['id']}/pages"
    draft = f"/api/drafts/{http.post(f'{turn}/2').json()['id']}"
    correct(http, draft, type="swap")
    assert http.post(f"{turn}/2").json()["mazes"][0]["corrections"] == 1
    assert http.post(f"{turn}/3").status_code == 422
    overlay = mazelens.open_picture(http.get(f"{draft}/mazes/0/downloads/overlay").content)
    assert overlay.pixels.shape == mazes.square_page().picture.shape


def test_a_sideways_photo_is_shown_upright(http):
    exif = Image.Exif()
    exif[0x0112] = 6
    upright = np.pad(mazes.square_page().picture, ((0, 40), (0, 0), (0, 0)), "edge")
    draft = path_of(http, encoded(np.rot90(upright), "JPEG", exif=exif, quality=95))
    shown = mazelens.open_picture(http.get(f"{draft}/picture").content).pixels
    assert np.abs(shown.astype(int) - upright).mean() < 3


def test_downloads_carry_the_corrections(http):
    door, moves = mazes.shortcut(mazes.square_as_read())
    draft = path_of(http, mazes.square_picture(), name="six.png")
    correct(http, draft, type="rubber", points=[door.tolist()])
    saved = mazelens.solve(http.get(f"{draft}/mazes/0/downloads/json").content)
    assert (saved.solution.moves, saved.page.name) == (moves, "six.png")
    red, green, _ = mazelens.open_picture(http.get(f"{draft}/mazes/0/downloads/overlay").content).pixels[
        round(door[1]), round(door[0])
    ]
    assert red > 200 and green < 100
    drawing = http.get(f"{draft}/mazes/0/downloads/svg")
    assert drawing.text.startswith("<svg") and drawing.headers["content-disposition"] == "attachment"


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
    draft = path_of(http, RULED_LETTERS)
    before, response = http.get(draft).json(), correct(http, draft, **fields)
    assert response.status_code == status and response.json()["error"].endswith(".")
    assert http.get(draft).json() == before


def test_undo_goes_back_through_every_state_and_no_further(http):
    draft = path_of(http, RULED_LETTERS)
    states = [http.get(draft).json()]
    states.append(correct(http, draft, type="rule", words="sequence,diagonal").json())
    correct(http, draft, type="symbol", cell="B2", symbol="*")
    assert [http.post(f"{draft}/mazes/0/undo").json() for _ in range(3)] == [*states[::-1], states[0]]


def test_a_maze_with_no_start_opens_and_asks_for_one(http):
    draft = path_of(http, WALLS.replace("S", " "))
    (maze,) = http.get(draft).json()["mazes"]
    assert maze["status"] == "unsure" and maze["doubts"][0]["remedies"][0]["tool"] == "ends"
    start = mazelens.read(WALLS.encode()).maze.start
    assert correct(http, draft, type="ends", start=start).json()["mazes"][0]["status"] == "solved"


def test_a_walk_takes_only_the_listed_moves_and_ends_with_a_correction(http):
    draft = path_of(http, RULED_LETTERS)
    walk = f"{draft}/mazes/0/walk?stamp={http.get(draft).json()['mazes'][0]['stamp']}"
    assert {move["cell"] for move in http.post(walk, json={"moves": []}).json()["options"]} == {"B1", "A2"}
    assert http.post(walk, json={"moves": [2]}).status_code == 422
    correct(http, draft, type="symbol", cell="B1", symbol="c")
    assert http.post(walk, json={"moves": [0]}).status_code == 409


def test_a_walk_depends_on_no_earlier_request(http):
    walk, rng = f"{path_of(http, RULED_LETTERS)}/mazes/0/walk", np.random.default_rng(0)
    for _ in range(30):
        expected, moves = mazelens.read(RULED_LETTERS.encode()).maze.walk(), []
        for _ in range(rng.integers(4)):
            moves.append(int(rng.integers(len(expected.options))))
            expected = expected.go(moves[-1])
        assert http.post(walk, json={"moves": moves}).json()["here"] == list(expected.here.to)


def test_an_escape_can_be_walked_out_of_the_top(http):
    path = path_of(http, WALLS.replace("G", " ").replace("+---", "+   ", 1)) + "/mazes/0/walk"
    walk = http.post(path, json={"moves": []}).json()
    up = int(np.argmin([move["path"][-1][1] for move in walk["options"]]))
    walk = http.post(path, json={"moves": [up]}).json()
    assert (walk["finished"], walk["fewest"]) == (True, 1)


@pytest.mark.parametrize("kind", [kind for kind in DoubtKind if kind.remedy.name in ("ENDS", "WALLS")])
def test_each_remedy_that_is_one_press_settles_its_doubt_and_a_swap_does_not(http, kind):
    page = mazes.square_page()
    at = mazelens.Point(*np.mean(mazes.across_the_route(page.maze), axis=0).tolist())
    doubt = Doubt(kind, at, 20, details=("x",) * kind.sentence.count("{}"))
    draft = path_of(http, page.with_mazes(replace(page.maze, flagged=(doubt,))).to_bytes("json"))
    assert correct(http, draft, type="swap").json()["mazes"][0]["status"] == "unsure"
    remedies = http.post(f"{draft}/mazes/0/undo").json()["mazes"][0]["doubts"][0]["remedies"]
    for remedy in (each for each in remedies if "correction" in each):
        status = correct(http, draft, **remedy["correction"]).json()["mazes"][0]["status"]
        assert status == ("no-route" if remedy["label"] == "It is a wall" else "solved")
        http.post(f"{draft}/mazes/0/undo")


def test_every_sample_is_served(http):
    names = [sample["name"] for sample in http.get("/api/home").json()["samples"]]
    assert names == list(SAMPLES)
    assert all(mazelens.count_pages(http.get(f"/samples/{name}").content) == 1 for name in names)


def test_the_draft_used_longest_ago_is_forgotten_unless_it_has_unsaved_corrections():
    opened = jobs.read_upload(RULED_LETTERS.encode(), 1)
    mended, first, second, third = (Draft(opened, "", SourceFile(b"")) for _ in range(4))
    mended.correct(0, SwapEnds(type="swap"))
    for drafts in (Drafts(most_drafts=2), Drafts(most_bytes=3 * first.weight)):
        for draft in (mended, first, second):
            drafts.put(draft)
        drafts.get(first.id)
        drafts.put(third)
        assert all(drafts.get(draft.id) is draft for draft in (mended, first, third))
        with pytest.raises(mazelens.BadInput, match="open it again"):
            drafts.get(second.id)


def test_a_title_that_is_no_text_is_still_sent(http):
    saved = json.loads(mazelens.read(RULED_LETTERS.encode()).to_bytes("json"))
    saved["mazes"][0]["title"] = "caf\udce9"
    assert upload(http, json.dumps(saved)).json()["mazes"][0]["title"] == "caf\udce9"
