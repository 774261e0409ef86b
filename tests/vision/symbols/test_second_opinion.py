import os

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from mazelens.vision.symbols.scripts import scripts
from mazelens.vision.symbols.second_opinion import ask_tesseract
from mazelens.vision.symbols.tiles import PLAUSIBLE
from mazelens.vision.text.tesseract import tesseract_available


def glyph(letter):
    image = Image.new("L", (32, 32))
    ImageDraw.Draw(image).text((16, 16), letter, 255, ImageFont.load_default(30), "mm")
    return np.array(image, np.float32) / 255


@pytest.mark.skipif(not tesseract_available() and not os.environ.get("CI"), reason="needs Tesseract")
def test_agreement_settles_a_doubt_and_disagreement_raises_one():
    capitals = scripts()[0]
    b, e = capitals.symbols.index("b"), capitals.symbols.index("e")
    beliefs = np.zeros((2, len(capitals.symbols)))
    beliefs[:, b], beliefs[:, e] = (0.85, 0.95), (0.15, 0.05)
    agreed, disagreed = ask_tesseract(capitals, capitals.symbols, beliefs, np.array([glyph("B"), glyph("E")]))
    assert agreed[e] < PLAUSIBLE
    assert PLAUSIBLE < disagreed[e] < disagreed[b]
