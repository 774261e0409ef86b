"""The command itself, as a process."""

import os
import select
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import psutil
import pytest
import segno

from mazelens.web import serving
from mazelens.web.drafts import MOST_DRAFTS
from tests.helpers import RULED_LETTERS, encoded
from tests.web import mazes, servers
from tests.web.servers import eventually, upload, workers_of


def test_it_listens_on_loopback_keeps_no_upload_on_disk_and_stops_cleanly(tmp_path):
    folders = {name: str(tmp_path) for name in ("TMPDIR", "HOME")}
    options = {"cwd": tmp_path, "env": os.environ | folders, "stderr": subprocess.PIPE}
    with servers.as_a_command(**options) as (url, process), servers.client(url) as http:
        large = encoded(np.pad(mazes.square_page().picture, ((250,), (250,), (0,)), "edge"), "BMP")
        assert len(large) > 2**20  # past the size at which a form's files are spooled
        assert upload(http, large).status_code == 200
        listening = [each.laddr.ip for each in process.net_connections() if each.status == psutil.CONN_LISTEN]
        assert listening == ["127.0.0.1"]
        assert not [path for path in tmp_path.rglob("*") if path.is_file()]
        assert not [file for file in process.open_files() if str(tmp_path) in file.path]
        workers, errors = workers_of(process), os.dup(process.stderr.fileno())
    with os.fdopen(errors) as stream:
        assert (process.returncode, stream.read()) == (0, "")
    assert workers and not any(worker.is_running() for worker in workers)
    assert not list(tmp_path.iterdir())


def has_unread_input(worker):
    with Path(f"/proc/{worker.pid}/fd/0").open("rb") as pipe:
        return select.select([pipe], [], [], 0)[0]


@pytest.mark.skipif(not Path("/proc/self/fd").exists(), reason="looks at a pipe through /proc")
def test_a_stuck_picture_blocks_nothing_and_a_crash_or_a_hang_up_costs_only_itself():
    with servers.as_a_command() as (url, process), servers.client(url) as http, ThreadPoolExecutor() as pool:
        upload(http, RULED_LETTERS)
        (first,) = workers_of(process)
        first.suspend()
        # One of the two goes to the stuck worker.
        both = [pool.submit(upload, http, RULED_LETTERS, name="a.txt") for _ in range(2)]
        eventually(lambda: any(each.done() for each in both))
        answered, stuck = sorted(both, key=lambda each: not each.done())
        draft = answered.result().json()
        assert http.post(f"/api/drafts/{draft['id']}/mazes/0/walk", json={"moves": []}).json()["due"] == "b"
        assert not stuck.done()
        first.kill()
        assert stuck.result().json()["error"].startswith("a.txt: The reader stopped")

        (second,) = workers_of(process)
        second.suspend()
        with socket.create_connection((http.base_url.host, http.base_url.port)) as impatient:
            impatient.sendall(b"POST /api/drafts HTTP/1.1\r\nHost: localhost\r\nContent-Length: 1\r\n\r\na")
            eventually(lambda: has_unread_input(second))
        eventually(lambda: not second.is_running())
        assert upload(http, RULED_LETTERS).status_code == 200


def test_200_uploads_from_8_clients_each_get_their_own_answer_in_level_memory():
    ballast = 2**20  # bytes after a picture's end, which its draft holds on to

    def corridor(length):
        """A bitmap of one pixel a cell, whose route zigzags down to a length of its own."""
        floor = np.zeros((2 * length + 1, 9), np.uint8)
        floor[1::2, 1:-1] = floor[0::4, 1] = floor[2::4, -2] = 255
        return encoded(floor, "PNG") + bytes(ballast)

    def send(lengths):
        with servers.client(url) as http:
            for length in lengths:
                draft = upload(http, corridor(length), name=f"{length}.png").json()
                assert (draft["name"], draft["height"]) == (f"{length}.png", 2 * length + 1)
                assert draft["mazes"][0]["moves"] == 8 * length

    def memory_after(lengths):
        with ThreadPoolExecutor(8) as clients:
            list(clients.map(send, (lengths[client::8] for client in range(8))))
        return sum(each.memory_info().rss for each in (process, *process.children()))

    lengths, warm_up = range(5, 205), 2 * MOST_DRAFTS
    with servers.as_a_command() as (url, process):
        early, late = memory_after(lengths[:warm_up]), memory_after(lengths[warm_up:])
    print(f"Resident memory: {early >> 20} MB after {warm_up} uploads, {late >> 20} MB after {len(lengths)}.")
    assert late - early < len(lengths[warm_up:]) * ballast / 3


def test_refused_uploads_are_let_go_at_once():
    junk = bytes(10 * 2**20)
    with servers.as_a_command() as (url, process), servers.client(url) as http:
        sizes = []
        for _ in range(20):
            assert upload(http, junk).status_code == 422
            sizes.append(process.memory_info().rss)
    assert sizes[-1] - sizes[4] < 5 * len(junk)


def test_a_port_in_use_gets_a_sentence(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        outcome = cli("serve", "--port", taken.getsockname()[1])
    assert outcome.code == 2 and "choose another with --port" in outcome.err


@pytest.fixture
def network(monkeypatch):
    """Made-up interfaces, and a server that never runs and asks for its socket in vain."""
    links, asked, create_server = {}, [], socket.create_server

    def on_loopback(place):
        asked.append(place[0])
        return create_server(("127.0.0.1", 0))

    def addresses():
        return {name: [SimpleNamespace(family=socket.AF_INET, address=at)] for name, at in links.items()}

    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in links})
    monkeypatch.setattr(socket, "create_server", on_loopback)
    monkeypatch.setattr(serving.uvicorn.Server, "run", lambda *_: None)
    return SimpleNamespace(links=links, asked=asked)


def test_lan_prints_the_likeliest_address_as_a_code_with_a_new_token_each_time(cli, network, capsys):
    network.links.update(lo="127.0.0.1", docker0="172.17.0.1", eth0="10.0.0.7", wlan0="192.168.1.20")
    printed = [cli("serve", "--lan", "--port", 0).out for _ in range(2)]
    urls = [next(word for word in out.split() if word.startswith("http")) for out in printed]
    tokens = {url.partition("?token=")[2] for url in urls}
    assert urls[0].startswith("http://192.168.1.20:") and "10.0.0.7" not in printed[0]
    assert len(tokens) == 2 and min(map(len, tokens)) >= 22
    segno.make(urls[0], micro=False).terminal(compact=True)
    assert capsys.readouterr().out in printed[0]
    assert network.asked == ["0.0.0.0"] * 2


def test_lan_with_no_network_gets_a_sentence(cli, network):
    network.links.update(lo="127.0.0.1")
    outcome = cli("serve", "--lan")
    assert outcome.code == 2 and "on no network" in outcome.err and not network.asked
