"""Words from pictures, through the Tesseract program where it is installed."""

import os
import shutil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

PATIENCE_S = 15.0
_TSV_COLUMNS = 12

BLOCK, CHARACTER = 6, 10
"""How the text is laid out: Tesseract's page segmentation modes."""


class RecognisedWord(NamedTuple):
    text: str
    middle: float
    """The y of its centre."""


def tesseract_available() -> bool:
    return shutil.which("tesseract") is not None


def read_words(
    pixels: NDArray[np.uint8], *, layout: int = BLOCK, only: str = "", patience: float = PATIENCE_S
) -> list[RecognisedWord]:
    """The words in a grey or colour picture, or none if Tesseract is missing, fails or hangs.

    `only` lists the letters and digits that may occur.
    """
    rows = (line.split("\t") for line in _table(pixels, layout, only, patience).splitlines()[1:])
    return [
        RecognisedWord(text, int(top) + int(height) / 2)
        for *_, top, _, height, _, text in (row for row in rows if len(row) == _TSV_COLUMNS)
        if text.strip()
    ]


def _table(pixels: NDArray[np.uint8], layout: int, only: str, patience: float) -> str:
    if not tesseract_available() or pixels.size == 0:
        return ""
    import pytesseract
    from PIL import Image

    # Its threads cost more than they save on small pictures, and stall when cores are busy.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    image = Image.fromarray(pixels)
    image.format = "BMP"  # pytesseract would otherwise spend time compressing a PNG
    config = f"--psm {layout} -c tessedit_do_invert=0 -c tessedit_create_tsv=1"
    if only:
        config += f" -c tessedit_char_whitelist={only}"
    try:
        # Not image_to_data: it first asks for the version, and waits for that without limit.
        return str(pytesseract.run_and_get_output(image, "tsv", config=config, timeout=patience))
    except (RuntimeError, OSError, ValueError):
        return ""
