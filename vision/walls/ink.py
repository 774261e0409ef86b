"""A reading by contrast alone. On crisp, very fine mazes it is more exact than the network."""

from dataclasses import replace

import cv2
import numpy as np

from .views import View

THRESHOLDS = (0.42, 0.58)  # of the way from paper to ink, one for each look
STEEPNESS = 8.0


def inked(view: View, pitch: float) -> View:
    """The view with its walls taken from the pixels. The outline and the marks stay the network's."""
    grey = cv2.cvtColor(view.pixels, cv2.COLOR_RGB2GRAY)
    grey = 255 - grey if view.inverted else grey
    window = np.ones((int(1.3 * pitch) | 1,) * 2, np.uint8)
    paper = cv2.blur(cv2.dilate(grey, window), window.shape).astype(np.float32)
    ink = cv2.blur(cv2.erode(grey, window), window.shape).astype(np.float32)
    usual_contrast = float(np.median((paper - ink)[view.layers.inside > 0.5]))
    darkness = (
        (paper - grey) / np.maximum(paper - ink, max(1, 0.7 * usual_contrast)) * (view.layers.marks < 0.5)
    )
    looks = tuple(
        replace(view.layers, walls=np.clip(0.5 + (darkness - level) * STEEPNESS, 0, 1).astype(np.float32))
        for level in THRESHOLDS
    )
    return replace(
        view, looks=looks, layers=replace(view.layers, walls=(looks[0].walls + looks[1].walls) / 2)
    )
