import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazelens
from mazelens.vision.lines.glance import sees_crossing_lines
from mazelens.vision.lines.reader import read_tangle
from tests.clip_art import needs_art
from tests.helpers import SAMPLES
from training.synthetic.tangles import TanglePage, page_without_strands, plain_page, tangle_page
from training.synthetic.tangles_illustrated import Sketch, illustrated_page
from training.synthetic.tangles_layout import fair_layout
from training.synthetic.tangles_strokes import Pen


def routes(maze):
    return [strand.route for strand in maze.tangle.strands]


@pytest.mark.parametrize(
    ("style", "course"),
    [
        ("hairline", "loops"),
        ("bold", "right-angles"),
        ("dotted", "curves"),
        ("gaps", "curves"),
        ("tube", "loops"),
        ("cord", "waves"),
        ("road", "curves"),
    ],
)
def test_every_style_is_followed_from_tip_to_tip(style, course):
    page = tangle_page(np.random.default_rng(1), style=style, course=course, count=4)
    maze = mazelens.read(page.pixels).maze
    assert maze.status == "read" and page.is_answered_by(routes(maze))


def test_strands_that_share_a_box_stay_apart():
    page = tangle_page(np.random.default_rng(1), style="hairline", course="chain", terminal="box", count=11)
    assert page.is_answered_by(routes(mazelens.read(page.pixels).maze))


def test_a_photo_is_followed_and_its_labels_are_read():
    rng = np.random.default_rng(3)
    page = (
        tangle_page(rng, style="bold", course="curves", terminal="box", count=4)
        .resized(1.5)
        .photographed(rng, 0.4)
    )
    maze = mazelens.read(page.pixels).maze
    assert page.is_answered_by(routes(maze))
    assert {frozenset(map(maze.labels.get, strand.tips)) for strand in maze.tangle.strands} == set(
        map(frozenset, page.labels)
    )


def waves(*centres):
    """Upright waves, of which those with near centres cross several times."""
    y = np.linspace(110, 530, 200)
    return [np.column_stack([x + 55 * np.sin(y / 45 + 2.1 * k), y]) for k, x in enumerate(centres)]


def drawn(strands):
    image = Image.new("RGB", (640, 640), "white")
    for strand in strands:
        ImageDraw.Draw(image).line(strand.ravel().tolist(), "black", 4, "curve")
    return image


def test_a_strand_that_keeps_clear_of_the_others_is_found_too():
    strands = waves(110, 150, 190, 540)
    page = TanglePage(np.asarray(drawn(strands)), strands, [], 4, "")
    assert page.is_answered_by(routes(mazelens.read(page.pixels).maze))


def test_lines_that_run_off_the_picture_are_no_sure_tangle():
    whole = np.asarray(drawn(waves(260, 300, 340, 380)))
    assert not read_tangle(whole).doubts
    reading = read_tangle(whole[130:510])
    assert reading is None or reading.doubts


def test_strands_that_share_tips_need_seldom_cross():
    page = plain_page(1_000_060)
    assert "8 dotted chain" in page.description
    maze = mazelens.read(page.pixels).maze
    assert maze.status == "read" and page.is_answered_by(routes(maze))


def test_a_neat_puzzle_need_cross_only_once():
    page = plain_page(2_000_241)
    reading = read_tangle(page.pixels)
    assert len(reading.tangle.crossings) == 1 and not reading.doubts
    assert page.is_answered_by(routes(reading))


@pytest.mark.parametrize(
    "axes",
    [
        [(90, 150), (90, 490), (560, 490)],
        [(90, 150), (90, 490), (550, 490), (550, 150), (90, 150)],
        [(60, 320), (580, 320)],
    ],
)
def test_a_chart_of_crossing_curves_is_no_sure_tangle(axes):
    image = drawn([wave[:, ::-1] for wave in waves(260, 300, 340, 380)])
    assert not read_tangle(np.asarray(image)).doubts
    ImageDraw.Draw(image).line(axes, "grey", 2)
    reading = read_tangle(np.asarray(image))
    assert reading is None or reading.doubts


def test_framed_waves_that_lead_to_labels_are_no_chart():
    assert not read_tangle(plain_page(2_000_212).pixels).doubts


@needs_art
@pytest.mark.parametrize("seed", range(3))
def test_strands_go_at_most_a_little_way_into_their_drawings(seed):
    rng = np.random.default_rng(seed)
    layout = fair_layout(np.array([(0, 0), (400, 400)]), 3, "loops", 3, rng)
    page = illustrated_page(Sketch(layout, Pen("bold", 3, 0), "loops"), 130, rng)
    assert page.is_answered_by([strand.route for strand in read_tangle(page.pixels).tangle.strands], 0.04)


def test_strands_that_run_together_are_doubted_there():
    x = np.linspace(60, 580, 200)
    apart = 0.0045 * (np.abs(x - 320) - 45).clip(0) ** 2
    sides = [np.column_stack([centre + 35 * np.sin(x / 60), x]) for centre in (130, 510)]
    lines = [np.column_stack([x, 320 + apart]), np.column_stack([x, 320 - apart]), *sides]
    solution = mazelens.solve(drawn(lines)).solution
    assert solution.maze.kind == "lines" and solution.status == "unsure" and solution.confidence < 0.9
    assert any(
        abs(doubt.at.x - 320) < 110 and abs(doubt.at.y - 320) < 25 for doubt in solution.doubts if doubt.at
    )


@pytest.mark.parametrize("name", ["book-photo.jpg", "round-maze.png", "hampton-court.png", "letters.jpg"])
def test_a_glance_sees_no_crossing_lines_in_other_mazes(name):
    assert not sees_crossing_lines(mazelens.open_picture(SAMPLES / name).pixels)


@pytest.mark.parametrize("seed", range(4))
def test_walls_and_drawings_are_no_tangle(seed):
    assert read_tangle(page_without_strands(np.random.default_rng(seed), (500, 500)).pixels) is None


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (300, 300)])
def test_blank_pictures_of_any_shape_are_no_tangle(shape):
    blank = np.full((*shape, 3), 255, np.uint8)
    assert not sees_crossing_lines(blank) and read_tangle(blank) is None


@pytest.mark.parametrize("figure", ["ruled", "star"])
def test_straight_lines_that_cross_are_no_sure_tangle(figure):
    image = Image.new("RGB", (600, 600), "white")
    corners = [(300 + 250 * np.sin(turn), 300 - 250 * np.cos(turn)) for turn in np.arange(7) * 2 * np.pi / 7]
    rules = [[(60, at), (540, at)] for at in range(120, 500, 90)]
    lines = [*rules, *([end[::-1] for end in rule] for rule in rules)]
    for line in lines if figure == "ruled" else [[corners[k], corners[k - 3]] for k in range(7)]:
        ImageDraw.Draw(image).line(line, "black", 3)
    reading = read_tangle(np.asarray(image))
    assert reading is None or mazelens.DoubtKind.MAY_BE_NO_MAZE in [doubt.kind for doubt in reading.doubts]


def test_a_strand_goes_on_beneath_two_others_close_together():
    page = plain_page(2_000_490)
    assert page.is_answered_by(routes(mazelens.read(page.pixels).maze))
