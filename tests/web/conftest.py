import pytest

from tests.collection.books import digitize
from tests.helpers import RULED_LETTERS
from tests.web import mazes, servers


@pytest.fixture(scope="session")
def address():
    with servers.in_a_thread() as url:
        yield url


@pytest.fixture
def http(address):
    with servers.client(address) as client:
        yield client


@pytest.fixture
def collection(tmp_path):
    """Two doubtful mazes and a solved one."""
    shelf = tmp_path / "shelf"
    shelf.mkdir()
    mazes.doubtful_letters().save(shelf / "a.maze.json")
    mazes.doubtful_walls().save(shelf / "b.maze.json")
    (shelf / "c.txt").write_text(RULED_LETTERS)
    digitize(shelf, folder=tmp_path / "collection")
    return tmp_path / "collection"
