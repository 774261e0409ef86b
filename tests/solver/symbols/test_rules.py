import re

import pytest

import mazelens
from mazelens.solver.symbols.rules import parse_rules
from mazelens.solver.symbols.words import WORDS
from tests.helpers import ROOT

EXAMPLES = re.findall(r"\| `(\S+)` \| `(.+)` \| (A1 .+) \|", (ROOT / "docs" / "rules.md").read_text("utf-8"))


def route(grid, rules, **ends):
    cells = mazelens.solve(grid.replace("/", "\n").encode(), rules=rules, **ends).solution.cells
    return " ".join(cell.name for cell in cells) if cells else None


@pytest.mark.parametrize(
    ("grid", "rules", "expected"),
    [
        ("a b c/c c a", "sequence", "A1 B1 C1 C2"),
        ("a b c/c c b", "sequence", None),
        ("a * c/c . @", "sequence,order=a-b-c", "A1 B1 C1 C2"),
        ("a c b/b . a", "sequence,order=a-c-b", "A1 B1 C1 C2"),
        ("a c c/c b c/c c c", "sequence,diagonal", "A1 B2 C3"),
        ("a * a @/. c . .", "sequence,order=a-b-c-d", None),
        ("* b/a ./@ .", "sequence,u-turn,order=a-b-c", "A1 B1 A1 A2 A3"),
        ("* b/a ./@ .", "sequence,order=a-b-c", None),
        ("9 10 11/9 9 12", "sequence", "A1 B1 C1 C2"),
        ("b d d/d b d/d d b", "path,only=b", None),
        ("b d d/d b d/d d b", "path,only=b,diagonal", "A1 B2 C3"),
        ("honeycomb odd-rows/b d d/b d d/d b b", "path,only=b", None),
        ("1 2 9 * 9", "jump", "A1 B1 D1"),
        ("1 2 9 0 9", "jump", "A1 B1 D1"),
        ("2 . 1/9 9 @", "jump", "A1 C1 C2"),
        ("1 . @", "jump", None),
        ("2 9 * 9 @", "jump", "A1 C1 E1"),
        ("2 9 9/9 9 9/9 9 @", "jump,diagonal", "A1 C3"),
        ("2 @ 1", "jump", "A1 C1 B1"),
        ("2 @ 1", "jump,no-u-turn", None),
        ("1 1 9/9 9 @", "jump,alternate", "A1 B1 C2"),
        ("1 (1) 9 9 9/9 9 1 9 9/9 9 9 (1) @", "jump,toggle", "A1 B1 C2 D3 E3"),
        ("(1) 9/9 @", "jump,toggle", "A1 B2"),
        ("→ . ↓/↑ ↑ @", "arrow", "A1 C1 C2"),
        ("→ ↑ ↓/↑ @ ↑", "arrow,alternate", "A1 B1 B2"),
        ("red:→ red:↓ blue:↙/red:↑ @ red:↑", "arrow,colour-change", "A1 C1 B2"),
        ("red:→ blue:↓ red:↙/red:↑ @ red:↑", "arrow,order=red-red-blue", "A1 C1 B2"),
    ],
)
def test_each_rule_word(grid, rules, expected):
    assert route(grid, rules) == expected


@pytest.mark.parametrize(("rules", "grid", "expected"), EXAMPLES)
def test_the_examples_in_the_docs(rules, grid, expected):
    assert route(grid, rules) == expected


def test_the_docs_show_every_word():
    assert {word.split("=")[0] for rules, *_ in EXAMPLES for word in rules.split(",")} == set(WORDS)


def test_exit_needs_the_last_step_alone_to_leave():
    assert route("9 9 9 9 9/9 9 9 9 9/9 9 3 9 9/9 9 9 9 9/9 9 9 9 9", "jump,exit", start="C3") == "C3 F3"
    assert route("9 9 9/9 3 9/9 9 9", "jump,exit", start="B2") is None


def test_a_worksheet_runs_from_its_first_symbol_to_its_last():
    assert route("3 2 1/4 9 8/5 6 7", None) == "C1 B1 A1 A2 A3 B3 C3 C2 B2"


@pytest.mark.parametrize(
    "words",
    [
        "jump",
        "path,only=b,diagonal",
        "sequence,diagonal,u-turn,order=a-c-b",
        "arrow,no-u-turn,toggle,colour-change",
    ],
)
def test_words_survive_parsing(words):
    assert str(parse_rules(words)) == words


@pytest.mark.parametrize(
    ("rules", "complaint"),
    [
        ("jump,diagnal", "Did you mean 'diagonal'"),
        ("diagonal", "one family"),
        ("jump,arrow", "one family"),
        ("jump,u-turn,no-u-turn", "contradicts"),
        ("sequence,toggle", "does not go with"),
        ("sequence,order=a", "hyphens"),
        ("sequence,order=x-y", "not in the grid"),
        ("path", "needs its test"),
        ("path,only=z", "No cell passes"),
        ("path,only=multiples-of-0", "whole number"),
        ("sequence,count-by=0", "other than 0"),
        ("arrow", "grid of arrows"),
        ("jump,colour-change", "two colours"),
    ],
)
def test_a_bad_rule_is_explained(rules, complaint):
    with pytest.raises(mazelens.BadInput, match=complaint):
        route("1 1/1 @", rules)
