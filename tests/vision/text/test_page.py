import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from mazelens.solver.geometry import Point
from mazelens.vision.text import ocr
from mazelens.vision.text.end_words import Role, find_end_words, meaning_of
from mazelens.vision.text.page import PageText
from mazelens.vision.text.prose import lines_round


def printed(*lines, size=(420, 240)):
    image = Image.new("RGB", size, "white")
    for text, at in lines:
        ImageDraw.Draw(image).text(at, text, "black", ImageFont.load_default(22), anchor="lm")
    return np.array(image)


@pytest.mark.parametrize("turns", range(4))
def test_reads_print_any_way_up(turns):
    (line,) = PageText(np.rot90(printed(("Find the way out", (120, 120))), -turns)).lines()
    assert (line.text, line.turns, line.box.is_sideways) == ("Find the way out", turns, turns % 2 == 1)


def test_labels_are_ends_but_the_last_word_of_a_sentence_is_not():
    page = printed(
        ("Help the mouse get from here to the", (20, 20)), ("finish.", (20, 46)), ("START", (300, 200))
    )
    (word,) = find_end_words(PageText(page))
    assert word.role is Role.START
    assert word.line.box.centre == pytest.approx((333, 200), abs=6)


def test_crops_are_read_within_an_alphabet():
    crop = printed(("10", (8, 16)), size=(44, 32))[..., 0]
    assert [read.text for read in ocr.recognise([crop, crop[:0]], only="0123456789")] == ["10", ""]


def test_a_picture_is_read_once(monkeypatch):
    pixels = printed(("START", (20, 20)))
    first = PageText(pixels).lines()
    monkeypatch.setattr(ocr, "_run", None)
    assert PageText(pixels).lines() == first != []


def test_a_missing_reader_is_reported(monkeypatch):
    ocr._session.cache_clear()
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    page = PageText(printed(("START", (20, 20))))
    assert page.lines() == []
    assert "Reinstall" in page.failure


@pytest.mark.parametrize(
    "text", ["START", "Start here →", "5TART", "S T A R T", "DÉPART", "Way in", "Start 2", "入口"]
)
def test_start_words(text):
    assert meaning_of(text).role is Role.START


@pytest.mark.parametrize(
    "text", ["Finish!", "FINISM", "The End", "ZIEL", "Arrivée", "EX1T", "HOME", "ゴール"]
)
def test_goal_words(text):
    assert meaning_of(text).role is Role.GOAL


@pytest.mark.parametrize(
    "text", ["Start to Finish", "Dead End Maze", "star", "goat", "Name", "15", "Find", "a b", ""]
)
def test_other_print(text):
    assert meaning_of(text) is None


@pytest.mark.parametrize(("left", "text"), [(145, "Start here"), (220, "Start here A")])
def test_a_label_beside_a_grid_does_not_run_on_into_its_row(monkeypatch, left, text):
    boxes = [ocr.TextBox(Point(75, 120), 120, 30), ocr.TextBox(Point(160, 120), 26, 30)]
    monkeypatch.setattr(PageText, "boxes", boxes)
    page = PageText(printed(("Start here", (25, 120)), ("A", (152, 120))))
    outline = [(left, 20), (400, 20), (400, 220), (left, 220)]
    assert [line.text for line in lines_round(page, outline)] == [text]
