import os
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont

from mazelens.vision.text.tesseract import read_words, tesseract_available


@pytest.fixture
def sign():
    image = Image.new("L", (200, 60), 255)
    ImageDraw.Draw(image).text((20, 10), "FINISH", 0, ImageFont.load_default(32))
    return np.array(image)


@pytest.mark.skipif(not tesseract_available() and not os.environ.get("CI"), reason="needs Tesseract")
def test_reads_a_word(sign):
    (word,) = read_words(sign)
    assert word.text == "FINISH" and 20 < word.middle < 40


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
@pytest.mark.parametrize("script", [None, "exit 1", "exit 0", "kill -SEGV $$", "exec /bin/sleep 30"])
def test_a_missing_broken_or_hung_tesseract_reads_nothing(sign, script, tmp_path, monkeypatch):
    if script:
        (tmp_path / "tesseract").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "tesseract").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert read_words(sign, patience=0.3) == []
