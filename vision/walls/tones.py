"""Light and dark in a picture: stretched and inverted for the network, and told apart along fine lines."""

import cv2
import numpy as np

from mazelens.solver.walls.plan import Mask

from ..readings import Pixels

LEAST_CONTRAST = 48  # grey levels; a flatter picture is not stretched further


def stretched(pixels: Pixels) -> Pixels:
    low, high = np.quantile(pixels[::3, ::3], [0.003, 0.997])
    spread = max(high - low, LEAST_CONTRAST)
    low = np.clip((low + high - spread) / 2, 0, 255 - spread)
    table = np.clip((np.arange(256) - low) / spread * 255, 0, 255).round().astype(np.uint8)
    return np.asarray(cv2.LUT(pixels, table), np.uint8)


def lightness(pixels: Pixels) -> Pixels:
    """Halfway between the strongest and the weakest of red, green and blue."""
    red, green, blue = cv2.split(pixels)
    most, least = cv2.max(cv2.max(red, green), blue), cv2.min(cv2.min(red, green), blue)
    return np.asarray(cv2.addWeighted(most, 0.5, least, 0.5, 0), np.uint8)


def inverted(pixels: Pixels) -> Pixels:
    """Light for dark, with every hue kept, so that a green mark still means the start.

    >>> inverted(np.array([[[255, 255, 255], [0, 255, 0]]], np.uint8)).tolist()
    [[[0, 0, 0], [0, 254, 0]]]
    """
    shift = 255 - 2 * lightness(pixels).astype(np.int16)
    return (pixels + shift[..., None]).clip(0, 255).astype(np.uint8)


def fine_lines(pixels: Pixels, pitch: float, within: Mask | None = None) -> Mask:
    """What is darker than its ground and under half a pitch wide. The contrast is judged `within` a part."""
    grey = cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)
    darker = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((round(pitch / 2) | 1,) * 2, np.uint8))
    level, _ = cv2.threshold(darker if within is None else darker[within], 0, 1, cv2.THRESH_OTSU)
    return np.asarray(darker > level)
