import json
from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

import mazelens
from mazelens import BadInput, Doubt, DoubtKind, MazeError, Point
from tests.collection.books import digitize
from tests.helpers import ROOT, SAMPLES

SAVED = ROOT / "tests" / "fixtures" / "version-1-lines.maze.json"
LEADS = {"A": "2", "B": "4", "C": "1", "D": "5", "E": "3"}


@pytest.fixture
def page():
    return mazelens.read(SAVED)


def leads(maze):
    return dict(strand["labels"] for strand in maze.to_dict()["strands"])


def between_two_strands(maze):
    crossings = zip(maze.tangle.crossings, maze.tangle.crossing_places, strict=True)
    return next(Point(*at) for crossing, at in crossings if crossing.first.line != crossing.second.line)


def test_the_sample_is_solved_in_words(cli):
    result = cli("solve", SAMPLES / "tangle.jpg")
    assert result.code == 0 and Path("tangle.solved.jpg").exists()
    assert all(f"{first} leads to {last}" in result.out for first, last in LEADS.items())


def test_start_keeps_the_strand_that_begins_there(cli):
    every = cli("solve", SAVED, "--json").maze
    assert (every["kind"], every["status"], len(every["strands"])) == ("lines", "solved", 5)
    x, y = every["strands"][1]["route"][-1]
    one = cli("solve", SAVED, "--json", "--start", f"{x + 9:.0f},{y + 20:.0f}").maze
    assert [(strand["number"], strand["labels"]) for strand in one["strands"]] == [(2, ["4", "B"])]
    assert (
        np.allclose(one["route"], every["strands"][1]["route"][::-1])
        and one["route"] == one["strands"][0]["route"]
    )


def test_tips_of_different_strands_have_no_route(page):
    one, other = page.maze.tangle.strands[:2]
    assert page.maze.with_ends(one.route[0], one.route[-1]).solve().status == "solved"
    assert page.maze.with_ends(one.route[0], other.route[-1]).solve().status == "no-route"


def test_changing_a_crossing_settles_its_doubt_and_is_saved(page):
    at = between_two_strands(page.maze)
    doubtful = replace(page.maze, flagged=(Doubt(DoubtKind.CROSSING_UNCLEAR, at, 30),))
    assert doubtful.solve().status == "unsure"
    changed = doubtful.with_crossing_changed(at)
    assert changed.solve().status == "solved" and leads(changed) != LEADS
    assert leads(mazelens.read(page.with_mazes(changed).to_bytes("json")).maze) == leads(changed)
    assert leads(changed.with_crossing_changed(at).with_crossing_changed(at)) == LEADS


def test_the_clean_drawing_is_the_same_puzzle(page):
    assert leads(mazelens.read(page.to_bytes("png")).maze) == LEADS


def test_each_strand_has_a_colour_of_its_own(page):
    drawn = ElementTree.fromstring(page.solve().to_bytes("svg"))
    plain = ElementTree.fromstring(page.to_bytes("svg"))
    colours, before = (
        {part.get("stroke") for part in each.iter()} - {"#ffffff", "#fff"} for each in (drawn, plain)
    )
    assert len(colours - before) == len(LEADS)


def test_digitize_catalogues_a_tangle(tmp_path):
    digitize(SAVED, folder=tmp_path / "out")
    (entry,) = json.loads((tmp_path / "out" / "catalog.json").read_text())["mazes"]
    assert (entry["kind"], entry["status"]) == ("lines", "solved")
    assert leads(mazelens.read(tmp_path / "out" / entry["file"]).maze) == LEADS


@pytest.mark.parametrize(
    "ask",
    [
        lambda page: page.to_bytes("txt"),
        lambda page: page.to_bytes("xlsx"),
        lambda page: page.to_bytes("graphml"),
        lambda page: page.solve("explore"),
        lambda page: page.maze.with_ends("B2"),
        lambda page: page.maze.with_ends((-900, -900)),
        lambda page: page.maze.with_crossing_changed((0, 0)),
    ],
)
def test_what_a_tangle_cannot_do_is_refused_with_a_remedy(page, ask):
    with pytest.raises(MazeError, match=": "):
        ask(page)


@pytest.mark.parametrize(
    "damage",
    [
        {"crossings": [[0, 10**6, 1, 0, 0]]},
        {"start": [9, 0]},
        {"lines": [{"points": [1, 2, 3, 4, 5]}]},
        {"lines": [{"points": [1, 2, 1, 2]}], "crossings": []},
    ],
)
def test_a_damaged_tangle_is_refused(damage):
    document = json.loads(SAVED.read_text())
    document["mazes"][0] |= damage
    with pytest.raises(BadInput, match="damaged"):
        mazelens.read(json.dumps(document).encode())
