from pathlib import Path

import pytest

from mazelens import NoMazeFound
from mazelens.finding import find_mazes


@pytest.fixture(autouse=True)
def out(tmp_path, monkeypatch):
    """Each test works in an empty folder, and its collection goes here."""
    monkeypatch.chdir(tmp_path)
    return Path("out")


@pytest.fixture(autouse=True)
def _spare_the_text_reader(request, monkeypatch):
    """Only the tests of titles wait for it."""
    if not request.module.__name__.endswith("test_titles"):
        monkeypatch.setattr("mazelens.collection.tasks.read_titles", lambda _, mazes, *pdf: [""] * len(mazes))


_READINGS = {}


@pytest.fixture(autouse=True)
def _read_each_picture_once(monkeypatch):
    """The tests share a few pictures, and reading them is most of their time."""

    def remembered(picture, *ends, **options):
        key = picture.shape, picture.tobytes()
        if key not in _READINGS:
            try:
                _READINGS[key] = find_mazes(picture, *ends, **options)
            except NoMazeFound as error:
                _READINGS[key] = error
        if isinstance(_READINGS[key], NoMazeFound):
            raise _READINGS[key]
        return _READINGS[key]

    monkeypatch.setattr("mazelens.api.find_mazes", remembered)
