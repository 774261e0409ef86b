import socket
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from mazelens.web import uploads
from mazelens.web.guards import LARGEST_REQUEST, LARGEST_UPLOAD, Access
from tests.helpers import RULED_LETTERS
from tests.web import servers
from tests.web.servers import upload

LAN_ADDRESS, TOKEN = "192.168.1.20", "open-sesame"  # the address is only ever a header's value


@pytest.fixture(scope="module")
def lan_address():
    with servers.in_a_thread(Access((LAN_ADDRESS,), TOKEN)) as url:
        yield url


@pytest.fixture
def phone(lan_address):
    with servers.client(lan_address) as client:
        yield client


def raw(address, method, path, headers=()):
    """The answer to a path as typed and to headers alone, with no body sent."""
    connection = HTTPConnection(urlsplit(address).netloc, timeout=servers.PATIENCE_S)
    try:
        connection.request(method, path, headers=dict(headers))
        response = connection.getresponse()
        return response.status, response.read().decode()
    finally:
        connection.close()


@pytest.mark.parametrize("host", ["localhost:8642", "LOCALHOST", "127.0.0.1:1", "[::1]:8642"])
def test_loopback_is_answered_by_any_of_its_names(http, host):
    assert http.get("/", headers={"Host": host}).status_code == 200


@pytest.mark.parametrize(
    "host", ["evil.example", "localhost.evil.example:80", "localhost:80@evil.example", LAN_ADDRESS, ""]
)
def test_a_foreign_host_is_refused(http, host):
    response = http.get("/", headers={"Host": host})
    assert response.status_code == 403 and "not the server's address" in response.text


@pytest.mark.parametrize("origin", ["http://evil.example", "null", "http://127.0.0.1:1", "{}.evil.example"])
def test_a_foreign_origin_is_refused(http, address, origin):
    response = http.post("/api/drafts", content=RULED_LETTERS, headers={"Origin": origin.format(address)})
    assert response.status_code == 403 and "Another site" in response.json()["error"]


def test_the_pages_own_origin_is_answered(http, address):
    assert http.post("/api/drafts", content=RULED_LETTERS, headers={"Origin": address}).status_code == 200


@pytest.mark.parametrize(
    "path", ["/", "/main.js", "/api/home", "/samples/round-maze.png", "/?token=wröng", "/wröng/", "//"]
)
def test_on_a_lan_nothing_is_given_without_the_token(phone, path):
    assert phone.get(path).status_code == 403


def test_on_a_lan_no_upload_is_taken_with_a_wrong_cookie(phone):
    cookie = f"mazelens-{phone.base_url.port}=open"
    assert phone.post("/api/drafts", content=RULED_LETTERS, headers={"Cookie": cookie}).status_code == 403


def test_the_token_moves_from_the_address_to_a_cookie_that_scripts_cannot_read(phone):
    phone.headers["Host"] = f"{LAN_ADDRESS}:{phone.base_url.port}"
    welcome = phone.get("/", params={"token": TOKEN})
    assert phone.get(welcome.headers["location"]).headers["location"] == "/"
    assert "HttpOnly" in welcome.headers["set-cookie"] and "SameSite" in welcome.headers["set-cookie"]
    assert phone.get("/api/home").status_code == 200


def test_without_cookies_the_token_heads_each_path_and_the_limits_hold(phone, lan_address):
    assert phone.get(f"/{TOKEN}/").status_code == phone.get(f"/{TOKEN}/api/home").status_code == 200
    assert phone.get(f"/{TOKEN}x/api/home").status_code == phone.get("/api/home").status_code == 403
    assert raw(lan_address, "POST", f"/{TOKEN}/api/drafts", {"Content-Length": LARGEST_UPLOAD + 1})[0] == 413


@pytest.mark.parametrize("header", [{"Host": "evil.example"}, {"Origin": "http://evil.example"}])
def test_the_token_excuses_no_foreign_host_or_origin(phone, header):
    phone.get("/", params={"token": TOKEN})
    assert phone.get("/api/home", headers=header).status_code == 403


def test_a_large_upload_is_refused_before_it_is_sent(address):
    status, body = raw(address, "POST", "/api/drafts", {"Content-Length": LARGEST_UPLOAD + 1})
    assert status == 413 and "larger than 100 MB" in body


def test_other_requests_have_a_small_limit(address):
    assert raw(address, "POST", "/api/drafts/x/walk", {"Content-Length": LARGEST_REQUEST + 1})[0] == 413


def test_a_body_of_no_stated_size_is_refused(address):
    assert raw(address, "POST", "/api/drafts", {"Transfer-Encoding": "chunked"})[0] == 411


def test_uploads_that_stall_give_up_their_turns(http, monkeypatch):
    monkeypatch.setattr(uploads, "SILENCE_S", 1)
    place = http.base_url.host, http.base_url.port
    stalled = [socket.create_connection(place, servers.PATIENCE_S) for _ in range(uploads.UPLOADS_AT_ONCE)]
    for each in stalled:
        each.sendall(b"POST /api/drafts HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99\r\n\r\na b")
    assert upload(http, RULED_LETTERS).status_code == 200
    for each in stalled:
        with each:
            assert each.recv(12) == b"HTTP/1.1 422"


@pytest.mark.parametrize(
    "path",
    [
        "/../app.py",
        "/%2e%2e/app.py",
        "/..%2fapp.py",
        "/samples/make_walls.py",
        "/samples/..%2fpyproject.toml",
        "/samples/../../pyproject.toml",
        "/main.js%00",
        "/docs",
    ],
)
def test_no_path_reaches_another_file(address, path):
    assert raw(address, "GET", path)[0] == 404


def test_the_browser_is_told_to_load_nothing_from_elsewhere_and_to_store_nothing(http):
    for path in ("/", "/api/home", "/missing"):
        headers = http.get(path).headers
        assert "default-src 'self'" in headers["content-security-policy"]
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
        assert headers["cache-control"] == "no-store"
