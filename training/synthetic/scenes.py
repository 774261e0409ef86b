"""How a finished page reaches the reader: a snapshot among other things, a scan, or a small picture file."""

from dataclasses import replace

import cv2
import numpy as np

from . import art, camera, canvas, illustrations, lettering
from .canvas import Layer, as_bytes, blurred, clouds, paint
from .pages import Page

FINEST_PITCH = 4.2  # pixels, in a picture that was small before the reader enlarged it


def snapped(page: Page, rng: np.random.Generator) -> Page:
    """A photo, at times steep, creased, overexposed or with things lying round the page."""
    shape, sheet = page.walls.shape, page.pixels.astype(np.float32) / 255
    if rng.random() < 0.15:
        folds = np.abs(clouds(shape, rng.uniform(60, 200), rng)) % 1
        sheet *= 1 - blurred(folds, rng.uniform(0.6, 3))[..., None] * rng.uniform(0.05, 0.22)
    if rng.random() < 0.25:
        away = cv2.distanceTransform((page.inside + page.marks < 0.3).astype(np.uint8), cv2.DIST_L2, 3)
        things = np.clip(clouds(shape, 150, rng) * 30, 0, 1) * np.clip(away - rng.uniform(8, 50), 0, 1)
        paint(
            sheet, things, art.photo(shape, rng) if rng.random() < 0.6 else illustrations.ornament(shape, rng)
        )
    if rng.random() < 0.12:  # the photographer's own shadow, which a warm lamp makes brown
        shadow = blurred(np.clip(clouds(shape, rng.uniform(90, 250), rng) * 9, 0, 1), rng.uniform(2, 12))
        sheet *= 1 - shadow[..., None] * np.array([0.8, 0.9, 1.1], np.float32) * np.float32(
            rng.uniform(0.3, 0.65)
        )
    page = replace(page, pixels=as_bytes(sheet))
    if rng.random() < 0.2:
        page = _tilted(page, rng)
    page = page.photographed(rng, rng.uniform(0.2, 1), zoom=rng.uniform(0.75, 1.15))
    if rng.random() < 0.15:
        page = replace(page, pixels=as_bytes(page.pixels / np.float32(255) * rng.uniform(1.1, 1.5)))
    return replace(page, pixels=_shrunk(page, rng)) if rng.random() < 0.2 else page


def reproduced(page: Page, rng: np.random.Generator) -> Page:
    """As saved from a screen or a scanner: at times small and enlarged again, or in two tones."""
    if rng.random() < 0.08:
        page = replace(page, pixels=_watermarked(page.pixels / np.float32(255), rng))
    if rng.random() < 0.15:
        page = replace(
            page, pixels=np.dstack([cv2.cvtColor(page.pixels, cv2.COLOR_RGB2GRAY)] * 3).astype(np.uint8)
        )
    if rng.random() < 0.45:
        return replace(page, pixels=_shrunk(page, rng))
    if rng.random() < 0.3:
        return replace(page, pixels=camera.develop(page.pixels / np.float32(255), rng, 0.4))
    return page


def _watermarked(sheet: Layer, rng: np.random.Generator) -> np.ndarray:
    """A picture agency's name, once or many times, and at times its thin slanting lines."""
    shape, count = sheet.shape[:2], rng.choice([1, 1, 4, 9])
    name = lettering.word(
        str(rng.choice(["Stock photo", "PREVIEW", "sample.com"])), lettering.any_font(rng, 40)
    )
    size, slant = len(sheet) * rng.uniform(0.3, 0.9) / count**0.5, rng.choice([0, 30, 45])
    marks = [lettering.placed(name, shape, at, size, slant) for at in rng.random((count, 2)) * len(sheet)]
    if rng.random() < 0.4:
        step = rng.uniform(70, 250)
        marks += [canvas.ruling(shape, step, rng.uniform(0.5, 1.3), turn) for turn in (np.pi / 4, -np.pi / 4)]
    paint(sheet, np.maximum.reduce(marks) * rng.uniform(0.1, 0.4), np.full(3, rng.uniform(0.3, 1)))
    return as_bytes(sheet)


def _shrunk(page: Page, rng: np.random.Generator) -> np.ndarray:
    floor_share = 1 - page.walls.sum() / (page.inside.sum() + 1)
    least = float(np.clip(FINEST_PITCH / page.pitch / min(1, 1.6 * floor_share + 0.01), 0.22, 0.9))
    side = len(page.pixels)
    small: Layer = cv2.resize(
        page.pixels, (int(side * canvas.log_uniform(rng, least, 0.9)),) * 2, interpolation=cv2.INTER_AREA
    )
    if rng.random() < 0.25:
        small = as_bytes((small / np.float32(255) - 1) * rng.uniform(1.1, 1.8) + 1.03)
    if rng.random() < 0.45:
        small = camera.compressed(small, int(rng.integers(55, 95)))
    return cv2.resize(small, (side, side), interpolation=cv2.INTER_CUBIC)


def _tilted(page: Page, rng: np.random.Generator) -> Page:
    side, lean = len(page.pixels), rng.uniform(0.15, 0.45)
    corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32)
    seen = np.array([[lean / 3, lean / 3], [1 - lean / 3, lean / 3], [1 + lean / 2, 1], [-lean / 2, 1]])
    seen += rng.normal(0, 0.04, seen.shape)
    warp = cv2.getPerspectiveTransform(corners * side, seen.astype(np.float32) * side)
    table = as_bytes(canvas.dark(rng) + rng.uniform(0, 0.7)).tolist()
    pixels: Layer = cv2.warpPerspective(page.pixels, warp, (side, side), borderValue=table)
    return page.warped(
        pixels,
        lambda layer: cv2.warpPerspective(layer, warp, (side, side)),
        lambda points: np.reshape(
            np.float64(cv2.perspectiveTransform(points.reshape(-1, 1, 2), warp)), points.shape
        ),
    )
