import json
import os
import signal

import pytest
from pypdf import PdfReader

import mazelens
from tests.helpers import RULED_LETTERS
from tests.web import servers


def statuses(folder):
    return [maze["status"] for maze in json.loads((folder / "catalog.json").read_text("utf-8"))["mazes"]]


def test_the_command_saves_a_correction_into_the_collection_and_its_answer_book(collection):
    answers = (collection / "answers.pdf").read_bytes()
    with servers.as_a_command(str(collection)) as (url, _), servers.client(url) as http:
        listed = http.get("/api/home").json()["collection"]
        assert (len(listed["doubtful"]), len(listed["others"])) == (2, 1)
        draft = http.post(f"/api/entries/{listed['doubtful'][0]['id']}/draft").json()
        remedy = draft["mazes"][0]["doubts"][0]["remedies"][0]["correction"]
        assert http.post(f"/api/drafts/{draft['id']}/mazes/0/corrections", json=remedy).json()["unsaved"]
        assert statuses(collection) == ["unsure", "unsure", "solved"]
        assert (
            http.post(f"/api/drafts/{draft['id']}/decision", json={"action": "save"}).json()["status"]
            == "solved"
        )
        assert statuses(collection) == ["solved", "unsure", "solved"]
        assert http.post(f"/api/drafts/{draft['id']}/mazes/0/undo").json()["unsaved"]
    assert (collection / "answers.pdf").read_bytes() != answers


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
@pytest.mark.parametrize("ending", ["SIGHUP", "SIGKILL"])
def test_the_answer_book_is_current_when_the_terminal_is_closed(collection, ending):
    def lacks_the_maze():
        return len(PdfReader(collection / "answers.pdf").pages) == 2

    with servers.as_a_command(str(collection)) as (url, process), servers.client(url) as http:
        draft = http.post(f"/api/entries/{mazelens.Collection(collection).entries[0].id}/draft").json()
        http.post(f"/api/drafts/{draft['id']}/decision", json={"action": "reject"})
        if ending == "SIGKILL":
            servers.eventually(lacks_the_maze)
        process.send_signal(getattr(signal, ending))
        process.wait(servers.PATIENCE_S)
    assert lacks_the_maze()


def test_no_request_reaches_a_file_outside_the_collection(collection):
    outside = collection.parent / "shelf" / "a.maze.json"
    names = ["..", "..%2fshelf%2fa", "..%2fshelf%2fa.maze.json", str(outside).replace("/", "%2f"), "catalog"]
    with servers.in_a_thread(collection=mazelens.Collection(collection)) as url, servers.client(url) as http:
        for name in names:
            response = http.post(f"/api/entries/{name}/draft")
            assert response.is_client_error and "mazes" not in response.json()
        assert http.get("/catalog.json").status_code == 404
        stranger = servers.upload(http, RULED_LETTERS, name="../shelf/a.maze.json").json()
        assert (
            "not from the collection"
            in http.post(f"/api/drafts/{stranger['id']}/decision", json={"action": "save"}).json()["error"]
        )


@pytest.mark.parametrize("name", ["missing", "."])
def test_a_folder_that_is_no_collection_gets_a_sentence(cli, name):
    outcome = cli("serve", name, "--port", 0)
    assert outcome.code == 2 and len(outcome.err.splitlines()) == 1 and not outcome.out
