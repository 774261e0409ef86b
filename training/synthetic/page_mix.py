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
    wall_pages.printable: (21, 0.33, 2.6),
    wall_pages.activity: (28, 0.13, 8),
    wall_pages.doodle: (14, 0.85, 8),
    wall_pages.old_plan: (9, 0.2, 7),
    wall_pages.game_screen: (5, 0.05, 10),
    path_pages.road: (10, 0.12, 11),
    path_pages.woven: (7, 0.1, 14),
    path_pages.one_line: (2, 0.15, 8),
}
MAZELESS = 0.08
PUZZLE_SIDE = 448
FAINTEST = 27  # grey levels between a wall and the floor
# Most pages are at the scale that the reader zooms to. The rest serve its first look at a whole picture.
PITCHES = {(2.6, 7.0): 0.17, (7.0, 11.0): 0.13, (11.0, 22.0): 0.66, (22.0, 45.0): 0.19, (45.0, 75.0): 0.035}


def any_page(side: int, rng: np.random.Generator) -> Page:
    """A page of at most `side` pixels each way."""
    roll = rng.random
    if roll() < MAZELESS:
        return captured(mazeless(side, rng), 0.2, rng)
    genre = canvas.one_of({genre: share for genre, (share, _, _) in GENRES.items()}, rng)
    _, photographed, finest = GENRES[genre]
    low, high = canvas.one_of({span: share for span, share in PITCHES.items() if span[1] > finest}, rng)
    pitch = canvas.log_uniform(rng, max(low, finest), high) * (1.25 if genre is path_pages.road else 1)
    fill = rng.uniform(*canvas.one_of({(0.3, 0.55): 0.7, (0.55, 0.9): 8, (0.9, 1.3): 0.9}, rng))
    page = genre(side, pitch, fill * side / pitch, rng)
    while not _is_legible(page):
        page = genre(side, pitch, fill * side / pitch, rng)
    if roll() < 0.04 and fill < 0.7:
        page = _plate(page, rng)
    seen = captured(page, photographed, rng)
    page = seen if _is_legible(seen) else page
    return _trimmed(page, rng) if roll() < 0.35 else page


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
    kept = np.maximum(page.inside, page.marks * (rng.random() < 0.85)) > 0.5
    left, top, width, height = cv2.boundingRect(kept.astype(np.uint8))
    before, above, after, below = (rng.uniform(-0.1, 1, 4) * rng.choice([0, 4, 14])).astype(int).tolist()
    if rng.random() < 0.25:
        before, above, after, below = (-rng.integers(0, 2 + int(page.pitch / 14), 4)).tolist()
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

    if len(one.crossings) or 3 * min(height, width) < side:
        return page
    # Along each axis: the maze, its mirror image, and the maze again.
    moves = [np.array([(1, 0), (-1, 2 * span - 1), (1, 2 * span)]) for span in (width, height)]
    images = [np.array([across, down]).T for across in moves[0] for down in moves[1]]
    ends = tuple(end._replace(at=end.at * flip + shift) for end in one.ends for flip, shift in images)
    arrows = tuple(arrow * flip + shift for arrow in one.arrows for flip, shift in images)
    return replace(one.warped(tiled(one.pixels), tiled, lambda points: points), ends=ends, arrows=arrows)


def puzzle_page(seed: int) -> tuple[str, Page]:
    """A genre's name and a whole maze of it, at a size that people print, for benchmarks and for fitting."""
    rng = np.random.default_rng(seed)
    genre = canvas.one_of({genre: share for genre, (share, _, _) in GENRES.items()}, rng)
    pitch = canvas.log_uniform(rng, 15, 34)
    page = genre(PUZZLE_SIDE, pitch, rng.uniform(0.55, 0.75) * PUZZLE_SIDE / pitch, rng)
    while not _is_legible(page):
        page = genre(PUZZLE_SIDE, pitch, rng.uniform(0.55, 0.75) * PUZZLE_SIDE / pitch, rng)
    return genre.__name__, captured(page, GENRES[genre][1], rng)
