"""Any page that the wall reader may meet, as it reaches the reader."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from . import canvas, path_pages, scenes, wall_pages
from .mazeless_pages import mazeless
from .pages import Page
from .tile_pages import tile_map, typed

Genre = Callable[[int, float, float, np.random.Generator], Page]


class Share(NamedTuple):
    of_pages: float
    photographed: float
    finest_pitch: float
    faintest: float = 27
    """Grey levels between a wall and the floor."""


GENRES: dict[Genre, Share] = {
    wall_pages.printable: Share(23, 0.33, 2.6),
    wall_pages.activity: Share(33, 0.1, 8, 48),
    wall_pages.worksheet: Share(26, 0.1, 4, 48),
    wall_pages.doodle: Share(19, 0.85, 8),
    wall_pages.old_plan: Share(9, 0.2, 7),
    wall_pages.game_screen: Share(5, 0.05, 10, 40),
    tile_map: Share(9, 0.03, 7, 40),
    typed: Share(2, 0.03, 11, 40),
    path_pages.road: Share(13, 0.1, 11, 44),
    path_pages.sparse_road: Share(10, 0.1, 11, 40),
    path_pages.woven: Share(7, 0.1, 14),
    path_pages.one_line: Share(2, 0.15, 8),
}
MAZELESS = 0.11
SMALL, SMALL_SIDE = 0.3, 232  # a maze of few cells makes a small close-up, and children's mazes have few
PUZZLE_SIDE = 448
# Most pages are at the scale that the reader zooms to. The rest serve its first look at a whole picture.
PITCHES = {(2.6, 7.0): 0.13, (7.0, 11.0): 0.16, (11.0, 22.0): 0.66, (22.0, 45.0): 0.2, (45.0, 75.0): 0.035}


def any_page(side: int, rng: np.random.Generator) -> Page:
    """A page of at most `side` pixels each way."""
    roll = rng.random
    side = min(side, SMALL_SIDE) if roll() < SMALL else side
    if roll() < MAZELESS:
        return captured(mazeless(side, rng), 0.2, rng)
    genre, share = _any_genre(rng)
    finest = share.finest_pitch
    low, high = canvas.one_of({span: odds for span, odds in PITCHES.items() if span[1] > finest}, rng)
    pitch = canvas.log_uniform(rng, max(low, finest), high) * (1.25 if genre is path_pages.road else 1)
    pitch = min(pitch, side / 4.5)
    fill = rng.uniform(*canvas.one_of({(0.3, 0.55): 0.7, (0.55, 0.9): 8, (0.9, 1.3): 1.2}, rng))
    page = _legible_page(genre, side, pitch, fill, rng)
    if roll() < 0.04 and fill < 0.7:
        page = _plate(page, rng)
    seen = captured(page, share.photographed, rng)
    page = seen if _contrast(seen) > 0.7 * share.faintest + 8 else page
    return _trimmed(page, rng) if roll() < 0.35 else page


def captured(page: Page, photographed: float, rng: np.random.Generator) -> Page:
    return scenes.snapped(page, rng) if rng.random() < photographed else scenes.reproduced(page, rng)


def _any_genre(rng: np.random.Generator) -> tuple[Genre, Share]:
    genre = canvas.one_of({genre: share.of_pages for genre, share in GENRES.items()}, rng)
    return genre, GENRES[genre]


def _legible_page(genre: Genre, side: int, pitch: float, fill: float, rng: np.random.Generator) -> Page:
    """Random colours now and then hide the walls."""
    while _contrast(page := genre(side, pitch, fill * side / pitch, rng)) < GENRES[genre].faintest:
        continue
    return page


def _contrast(page: Page) -> float:
    edges = cv2.morphologyEx(page.pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
    floor = (page.floor > 0.5).astype(np.uint8)
    rim = cv2.morphologyEx(floor, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    return float(max(cv2.mean(edges, rim)))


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
    genre, share = _any_genre(rng)
    page = _legible_page(genre, PUZZLE_SIDE, canvas.log_uniform(rng, 15, 34), rng.uniform(0.55, 0.75), rng)
    return genre.__name__, captured(page, share.photographed, rng)
