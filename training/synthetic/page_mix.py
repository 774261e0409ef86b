"""Any page that the wall reader may meet, as it reaches the reader."""

from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from . import canvas, path_pages, scenes, wall_pages
from .mazeless_pages import mazeless
from .pages import Page

Genre = Callable[[int, float, float, np.random.Generator], Page]

# For each genre: its share of the pages, the share of those that are photographed, and its finest pitch.
GENRES: dict[Genre, tuple[float, float, float]] = {
    wall_pages.printable: (22, 0.35, 2.6),
    wall_pages.activity: (24, 0.15, 7),
    wall_pages.doodle: (13, 0.85, 7),
    wall_pages.old_plan: (11, 0.2, 7),
    wall_pages.game_screen: (5, 0.05, 10),
    path_pages.road: (11, 0.12, 11),
    path_pages.woven: (4.5, 0.15, 9),
    path_pages.one_line: (2.5, 0.15, 8),
}
MAZELESS = 0.08
PUZZLE_SIDE = 448
FAINTEST = 20  # grey levels between a wall and the floor
# Most pages are at the scale that the reader zooms to. The rest serve its first look at a whole picture.
PITCHES = {(2.6, 7.0): 0.2, (7.0, 11.0): 0.15, (11.0, 22.0): 0.56, (22.0, 45.0): 0.23, (45.0, 75.0): 0.06}


def any_page(side: int, rng: np.random.Generator) -> Page:
    """A page of at most `side` pixels each way."""
    roll = rng.random
    if roll() < MAZELESS:
        return captured(mazeless(side, rng), 0.2, rng)
    genre = canvas.one_of({genre: share for genre, (share, _, _) in GENRES.items()}, rng)
    _, photographed, finest = GENRES[genre]
    low, high = canvas.one_of({span: share for span, share in PITCHES.items() if span[1] > finest}, rng)
    pitch = canvas.log_uniform(rng, max(low, finest), high) * (1.25 if genre is path_pages.road else 1)
    fill = rng.uniform(*canvas.one_of({(0.3, 0.6): 1, (0.6, 0.95): 7, (0.95, 1.3): 1.2}, rng))
    page = genre(side, pitch, fill * side / pitch, rng)
    while not _is_legible(page):
        page = genre(side, pitch, fill * side / pitch, rng)
    if roll() < 0.04 and fill < 0.7:
        page = _plate(page, rng)
    page = captured(page, photographed, rng)
    return _trimmed(page, rng) if roll() < 0.3 else page


def captured(page: Page, photographed: float, rng: np.random.Generator) -> Page:
    return scenes.snapped(page, rng) if rng.random() < photographed else scenes.reproduced(page, rng)


def _is_legible(page: Page) -> bool:
    """Random colours now and then hide the walls."""
    edges = cv2.morphologyEx(page.pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    floor = (page.floor > 0.5).astype(np.uint8)
    rim = cv2.morphologyEx(floor, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return bool(max(cv2.mean(edges, rim)) > FAINTEST)


def _trimmed(page: Page, rng: np.random.Generator) -> Page:
    """Cropped to the maze and its marks, or even into the outer wall."""
    kept = np.maximum(page.inside, page.marks * (rng.random() < 0.8)) > 0.5
    left, top, width, height = cv2.boundingRect(kept.astype(np.uint8))
    before, above, after, below = (rng.uniform(-0.1, 1, 4) * rng.choice([0, 4, 14])).astype(int).tolist()
    if min(width, height) < 32:
        return page
    return page.cropped(
        max(0, left - before), max(0, top - above), left + width + after, top + height + below
    )


def _plate(page: Page, rng: np.random.Generator) -> Page:
    """The maze and its mirror images, close together or touching."""
    side, one = len(page.pixels), _trimmed(page, rng)
    height, width = one.inside.shape

    def tiled(layer: np.ndarray) -> np.ndarray:
        return np.asarray(cv2.copyMakeBorder(layer, 0, side - height, 0, side - width, cv2.BORDER_REFLECT))

    def images(at: np.ndarray) -> list[np.ndarray]:
        xs, ys = (
            [place, 2 * span - 1 - place, 2 * span + place]
            for place, span in zip(at, (width, height), strict=True)
        )
        return [np.array([x, y]) for x in xs for y in ys]

    if len(one.crossings) or 3 * min(height, width) < side:
        return page
    ends = tuple(end._replace(at=at) for end in one.ends for at in images(end.at))
    return replace(one.warped(tiled(one.pixels), tiled, lambda points: points), ends=ends)


def puzzle_page(seed: int) -> tuple[str, Page]:
    """A genre's name and a whole maze of it, at a size that people print, for benchmarks and for fitting."""
    rng = np.random.default_rng(seed)
    genre = canvas.one_of({genre: share for genre, (share, _, _) in GENRES.items()}, rng)
    pitch = canvas.log_uniform(rng, 15, 34)
    page = genre(PUZZLE_SIDE, pitch, rng.uniform(0.55, 0.75) * PUZZLE_SIDE / pitch, rng)
    while not _is_legible(page):
        page = genre(PUZZLE_SIDE, pitch, rng.uniform(0.55, 0.75) * PUZZLE_SIDE / pitch, rng)
    return genre.__name__, captured(page, GENRES[genre][1], rng)
