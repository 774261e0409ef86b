"""Words from pictures, through the Tesseract program where it is installed."""

import os
import shutil

import numpy as np
from numpy.typing import NDArray

PATIENCE_S = 15.0

BLOCK, LINE, WORD, CHARACTER, SCATTERED = 6, 7, 8, 10, 11
"""How the text is laid out: Tesseract's page segmentation modes."""


def tesseract_available() -> bool:
    return shutil.which("tesseract") is not None


def read_text(
    pixels: NDArray[np.uint8], *, layout: int = BLOCK, only: str = "", patience: float = PATIENCE_S
) -> str:
    """The text in a grey or colour picture, or "" if Tesseract is missing, fails or hangs.

    `only` lists the letters and digits that may occur.
    """
    if not tesseract_available() or pixels.size == 0:
        return ""
    import pytesseract
    from PIL import Image

    # Its threads cost more than they save on small pictures, and stall when cores are busy.
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")
    image = Image.fromarray(pixels)
    image.format = "BMP"  # pytesseract would otherwise spend time compressing a PNG
    config = f"--psm {layout} -c tessedit_do_invert=0" + (
        f" -c tessedit_char_whitelist={only}" if only else ""
    )
    try:
        return str(pytesseract.image_to_string(image, config=config, timeout=patience)).strip()
    except (RuntimeError, OSError, ValueError):
        return ""
