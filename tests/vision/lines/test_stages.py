"""Each stage on a page that needs it, in one view: further views would make up for a lost stage."""

import numpy as np
import pytest
from PIL import Image, ImageDraw
from scipy.interpolate import CubicHermiteSpline
from scipy.spatial import KDTree

from mazelens.vision.lines.following import follow
from mazelens.vision.lines.linker import price
from mazelens.vision.lines.links import find_candidates
from mazelens.vision.lines.network import label
from mazelens.vision.lines.pieces import find_pieces
from mazelens.vision.lines.selection import of_the_tangle
from mazelens.vision.lines.views import Crop, Manner
from training.synthetic.tangles import TanglePage, plain_page, tangle_page


def is_followed(page, manner=None):
    view = Crop.of(page.pixels, None, 560, manner)
    found = follow(label(view.pixels), view.pixels)
    return found and page.is_answered_by(list(map(view.to_picture, found.strands)))


def drawn(strands, inks=None):
    image = Image.new("RGB", (1680, 1680), "white")
    for strand, ink in zip(strands, inks or ["black"] * len(strands), strict=True):
        ImageDraw.Draw(image).line((3 * strand + 1).ravel().tolist(), ink, 9, "curve")
    return TanglePage(np.asarray(image.reduce(3)), strands, [], 3, "")


def waves():
    y = np.linspace(60, 500, 200)
    return [np.column_stack([280 + 120 * np.sin((y - 60) / 70 + 2.1 * k), y]) for k in range(3)]


def chain(stem):
    """Seven strands that share tips round a circle, and leave each along a common stem."""
    turns = 2 * np.pi * 3 / 8 * np.arange(8) + 0.1
    out = np.column_stack([np.cos(turns), np.sin(turns)])
    pairs = (out[k : k + 2] for k in range(7))
    curves = (CubicHermiteSpline([0, 1], 280 + 230 * pair, stem * pair * [[-1], [1]]) for pair in pairs)
    return [curve(np.linspace(0, 1, 200)) for curve in curves]


def traced_below(row, change):
    """The share of the waves below a row that is traced, when the network's logits there are changed."""
    page = drawn(waves())
    layers = label(page.pixels)
    layers.lines[row:] = change(layers.lines[row:])
    traced = KDTree(np.concatenate(find_pieces(layers, page.pixels)[0]))
    points = np.concatenate(page.strands)
    return (traced.query(points[points[:, 1] > row])[0] < 3).mean()


def test_a_strand_that_the_network_hardly_sees_is_known_by_its_pen():
    assert traced_below(150, lambda logits: logits - 4) > 0.85


def test_ink_is_followed_on_where_the_network_loses_it():
    assert traced_below(465, lambda _: -9) > 0.2  # the waves that bend gently there


def test_a_long_piece_is_dear_to_drop():
    pixels = drawn(waves()).pixels
    found = find_candidates(label(pixels), pixels)
    assert price(found).drops[[len(piece) > 500 for piece in found.pieces]].min() > 8


@pytest.mark.parametrize("manner", [Manner(1.2, transposed=True), Manner(0.9, True, -160, True)])
def test_strands_of_any_view_are_placed_on_the_picture(manner):
    assert is_followed(tangle_page(np.random.default_rng(1), style="bold", course="curves", count=3), manner)


def test_an_emboldened_view_shows_a_faint_strand():
    assert is_followed(drawn(waves(), ("black", "black", "#f7f7f7")), Manner(emboldened=True))


def test_strands_are_drawn_out_to_their_tips():
    assert is_followed(plain_page(2_000_006))


def test_a_sharp_turn_is_not_taken_for_two_tips():
    vee = np.array([(250, 60), (280, 480), (340, 60)], float)
    assert is_followed(drawn([vee, *(wave[:, ::-1] * (1, 0.8) for wave in waves()[:2])]))


def test_where_strands_share_their_tips_a_sharp_turn_is_two_of_them():
    assert is_followed(drawn(chain(100)))


def test_strands_that_merge_are_both_led_on_to_their_tip():
    assert is_followed(drawn(chain(200)))


def test_the_last_link_of_a_chain_may_be_short_and_cross_nothing():
    strands = chain(100)
    link = strands[0][0] + np.linspace(0, 1, 60)[:, None] * (25, 110)
    assert of_the_tangle([*strands, link], [True] * 8, 3) == list(range(8))
