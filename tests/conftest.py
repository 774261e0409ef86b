import json
from dataclasses import dataclass

import pytest

from mazelens.cli import run


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def maze(self):
        return self.json["mazes"][0]


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Run a command of mazelens in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def call(*arguments):
        code = run(list(map(str, arguments)))
        return Outcome(code, *capsys.readouterr())

    return call
