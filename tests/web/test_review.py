import json

import pytest

import mazelens
from tests.helpers import LETTERS
from tests.web import servers


def statuses(folder):
    return [maze["status"] for maze in json.loads((folder / "catalog.json").read_text("utf-8"))["mazes"]]


def test_the_command_saves_a_correction_into_the_collection_and_its_answer_book(collection):
    answers = (collection / "answers.pdf").read_bytes()
    with servers.as_a_command(str(collection)) as (url, _), servers.client(url) as http:
        listed = http.get("/api/home").json()["collection"]
        assert (len(listed["doubtful"]), len(listed["others"])) == (2, 1)
        sheet = http.post(f"/api/entries/{listed['doubtful'][0]['id']}/sheet").json()
        remedy = sheet["mazes"][0]["doubts"][0]["remedies"][0]["correction"]
        assert http.post(f"/api/sheets/{sheet['id']}/mazes/0/corrections", json=remedy).json()["unsaved"]
        assert statuses(collection) == ["unsure", "unsure", "solved"]
        assert http.post(f"/api/sheets/{sheet['id']}/save").json()["status"] == "solved"
        assert statuses(collection) == ["solved", "unsure", "solved"]
        assert http.post(f"/api/sheets/{sheet['id']}/undo").json()["unsaved"]
    assert (collection / "answers.pdf").read_bytes() != answers


def test_no_request_reaches_a_file_outside_the_collection(collection):
    outside = collection.parent / "shelf" / "a.maze.json"
    names = ["..", "..%2fshelf%2fa", "..%2fshelf%2fa.maze.json", str(outside).replace("/", "%2f"), "catalog"]
    with servers.in_a_thread(collection=mazelens.Collection(collection)) as url, servers.client(url) as http:
        for name in names:
            response = http.post(f"/api/entries/{name}/sheet")
            assert response.is_client_error and "mazes" not in response.json()
        assert http.get("/catalog.json").status_code == 404
        stranger = servers.upload(http, LETTERS, name="../shelf/a.maze.json").json()
        assert "not from the collection" in http.post(f"/api/sheets/{stranger['id']}/save").json()["error"]


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_folder_that_is_no_collection_gets_a_sentence(cli, name):
    outcome = cli("serve", name, "--port", 0)
    assert outcome.code == 2 and len(outcome.err.splitlines()) == 1 and not outcome.out
