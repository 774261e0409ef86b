"""Read the letters or numbers that stand at the tips of a tangle."""

from string import ascii_letters, digits

import cv2
import numpy as np

from mazelens.solver.geometry import Points
from mazelens.solver.lines.curves import unit
from mazelens.solver.lines.tangle import Tangle, Tip

from ..readings import Pixels
from ..text.ocr import TextReaderError, recognise

REACH = 0.125  # of the tangle's span: how far round a tip is looked at
SIDE = 160  # pixels that this is scaled to
HEIGHTS = (8, 70)  # of a character there
FEWEST_PIXELS = 9  # of the picture, in a character's height
INKED = 90  # of 255
LEGIBLE = 0.85
_UNCLEAR = set("CcOoSsUuVvWwXxZzPpKkIl01")  # each has a twin that takes a share of its score
_ALIKE = {"O": "0", "o": "0", "I": "1", "l": "1"}


def read_labels(picture: Pixels, tangle: Tangle) -> dict[Tip, str]:
    """The labels, or none unless they look like a set: a drawing's eye also reads as a letter."""
    reach = REACH * float(np.ptp(np.concatenate(tangle.lines), axis=0).max())
    crops = {
        tip: crop for tip in tangle.tips if (crop := _lettering(picture, tangle, tip, reach)) is not None
    }
    if 2 * len(crops) < len(tangle.tips):
        return {}
    usual = np.median([len(crop) for crop in crops.values()])
    crops = {tip: crop for tip, crop in crops.items() if 0.6 * usual < len(crop) < 1.6 * usual}
    try:
        read = recognise(list(crops.values()), only=ascii_letters + digits)
    except TextReaderError:  # the answer stands without them, with the tips named by their pixels
        return {}
    labels = {
        tip: text
        for tip, (text, score) in zip(crops, read, strict=True)
        if score > (LEGIBLE / 2 if text in _UNCLEAR else LEGIBLE)
        and (len(text) == 1 or (len(text) == 2 and text.isdigit()))
    }
    if 2 * len(labels) < len(tangle.tips) or len(set(labels.values())) < max(2, 0.3 * len(labels)):
        return {}
    # With only one side labelled there is less to go by, and no puzzle gives two of those the same label.
    return {} if len(set(labels.values())) < len(labels) <= len(tangle.strands) else _consistent(labels)


def _lettering(picture: Pixels, tangle: Tangle, tip: Tip, reach: float) -> Pixels | None:
    """The character or two nearest ahead of a tip, black on white."""
    inward = tangle.lines[tip.line][:: -1 if tip.end else 1][:8]
    way, zoom = unit(inward[0] - inward[-1]), SIDE / (2 * reach)
    corner = inward[0] + way * reach / 3 - reach
    ink = _ink(picture, corner, reach)
    lines = [((line - corner) * zoom).round().astype(np.int32) for line in tangle.lines]
    cv2.polylines(ink, lines, False, 0, round(tangle.width * zoom) + 3)
    _, parts, stats, centres = cv2.connectedComponentsWithStats((ink > INKED).astype(np.uint8))
    low, size = stats[:, :2], stats[:, 2:4]
    fits = (size[:, 1] >= HEIGHTS[0]) & (size[:, 1] <= HEIGHTS[1]) & (size[:, 0] < 1.5 * size[:, 1])
    fits &= (low > 0).all(axis=1) & (low + size < SIDE).all(axis=1)
    encloses = ((low[:, None] <= low) & (low[:, None] + size[:, None] >= low + size)).all(axis=2) & fits
    fits &= encloses.sum(axis=1) <= 1  # a box round a character is none itself
    tip_at = (inward[0] - corner) * zoom
    fits &= (
        np.hypot(*(centres - tip_at).T) > 0.4 * size.min(axis=1) + tangle.width * zoom
    )  # or it is a knob on the tip
    if not fits.any():
        return None
    spot = tip_at + way * SIDE / 9
    nearest = int(np.argmin(np.where(fits, np.hypot(*(centres - spot).T), np.inf)))
    height, apart = size[nearest, 1], np.abs(centres - centres[nearest])
    if np.hypot(*(centres[nearest] - spot)) > SIDE / 4:
        return None
    word = (
        fits
        & (apart[:, 0] < height)
        & (apart[:, 1] < height / 4)
        & (np.abs(size[:, 1] - height) < height / 5)
    )
    word |= (
        (apart[:, 0] < height / 4) & (apart[:, 1] < height) & (size.max(axis=1) < height / 2.5)
    )  # the dot of an i
    if height < FEWEST_PIXELS * zoom:
        return None
    mask = cv2.dilate(word[parts].astype(np.uint8), np.ones((3, 3), np.uint8))
    x, y, width, height = cv2.boundingRect(mask)
    return np.pad(
        255 - (ink * mask)[y : y + height, x : x + width],
        ((height // 4,) * 2, (height // 2,) * 2),
        constant_values=255,
    )


def _ink(picture: Pixels, corner: Points, reach: float) -> Pixels:
    """How far each pixel of a square stands out from its surroundings, up to 255."""
    side = max(2, round(2 * reach))
    (left, top), border = corner.round().astype(int), cv2.BORDER_REPLICATE
    square = cv2.warpAffine(
        picture, np.array([[1.0, 0, -left], [0, 1, -top]]), (side, side), borderMode=border
    )
    grey = cv2.cvtColor(
        cv2.resize(square, (SIDE, SIDE), interpolation=cv2.INTER_AREA if side > SIDE else cv2.INTER_CUBIC),
        cv2.COLOR_RGB2GRAY,
    )
    difference = cv2.absdiff(grey, cv2.medianBlur(grey, 41))
    return np.asarray(cv2.convertScaleAbs(difference, alpha=255 / max(60, int(difference.max()))), np.uint8)


def _consistent(labels: dict[Tip, str]) -> dict[Tip, str]:
    """Settle what shape alone cannot, such as c or C and 1 or l, by the other labels."""
    clear = [text for text in labels.values() if text not in _UNCLEAR]
    capitals = sum(map(str.isupper, clear)) >= sum(map(str.islower, clear))
    numbered, lettered = any(map(str.isdigit, clear)), any(map(str.isalpha, clear))
    result = {}
    for tip, text in labels.items():
        if (
            numbered
            and text in _ALIKE
            and (not lettered or (text in ("I", "l") and "1" not in labels.values()))
        ):
            text = _ALIKE[text]
        elif not numbered and text in ("0", "1", "I", "l"):
            text = "O" if text == "0" else "I" if capitals else "l"
        result[tip] = (text.upper() if capitals else text.lower()) if text not in clear else text
    return result
