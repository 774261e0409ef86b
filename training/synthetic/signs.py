"""The signs that mark a maze's ends, as sprites: arrows, words, letters, spots and flags."""

import numpy as np

from . import art, canvas, lettering
from .art import Sprite
from .canvas import Layer, oval

SIDE = 48
WORD_PAIRS = {
    ("Start", "Finish"): 8, ("Start", "End"): 4, ("Start", "Goal"): 2, ("Start here", "Finish"): 1,
    ("In", "Out"): 1.5, ("Enter", "Exit"): 1.5, ("Entrance", "Exit"): 0.5, ("Begin", "End"): 0.5,
    ("Start", "Ziel"): 0.7, ("Inicio", "Meta"): 0.4, ("Entrada", "Salida"): 0.4, ("Départ", "Arrivée"): 0.5,
    ("Start here", "End here"): 0.5, ("Start", "Stop"): 0.4, ("Go", "Home"): 0.3, ("Entrée", "Sortie"): 0.3,
}  # fmt: skip
LETTER_PAIRS = ("SF", "SG", "SE", "AB")
GREEN, RED, BLUE = (0.05, 0.7, 0.1), (0.92, 0.08, 0.08), (0.1, 0.2, 0.9)


def arrow(colour: Layer, rng: np.random.Generator) -> Sprite:
    """It points to the right."""
    head, shaft, neck = rng.uniform(0.3, 0.9), rng.uniform(0.15, 0.6), rng.uniform(-0.35, 0.45)
    flare, barb = rng.choice([1, 1, 1, rng.uniform(0.2, 1.6)]), rng.choice([0, 0, 0.15])
    half = np.array([[-0.9, shaft * head * flare], [neck, shaft * head], [neck - barb, head]])
    outline = (np.vstack([half, [0.9, 0], half[::-1] * (1, -1), half[:1]]) + 1) * SIDE / 2
    shape, kind = (SIDE, SIDE), rng.random()
    if kind < 0.5:
        return _edged(canvas.blurred(canvas.filled(shape, [outline]), 0.1 + 3 * kind), colour, rng)
    if kind < 0.57:
        return art.tinted(canvas.filled(shape, [outline[2:5]]), colour)
    along = np.linspace(0, 1, 8)
    bend = rng.choice([0, 0, 0, 0, -0.45, 0.45]) * SIDE * (1 - along) ** 3
    stem = np.column_stack([SIDE * (0.05 + 0.8 * along), SIDE / 2 + bend])
    cover = canvas.strokes(shape, [stem, outline[2:5]], SIDE * rng.uniform(0.05, 0.15))
    return art.tinted(np.maximum(cover, canvas.filled(shape, [outline[2:5]]) * (kind < 0.8)), colour)


def lettered_arrow(text: str, colour: Layer, style: int) -> Sprite:
    """A broad arrow to the right, with a word in it."""
    rng = np.random.default_rng(style)
    word = lettering.word(text.upper() if rng.random() < 0.5 else text, lettering.any_font(rng, 40))
    shape, shaft, neck = (SIDE, 2 * SIDE), rng.uniform(0.45, 0.7), rng.uniform(0.2, 0.5)
    half = np.array([(-0.97, shaft), (neck, shaft), (neck, 0.97)])
    outline = (np.vstack([half, (0.97, 0), half[::-1] * (1, -1), half[:1]]) + 1) * (SIDE, SIDE / 2)
    is_pale = rng.random() < 0.5
    sprite = art.tinted(canvas.filled(shape, [outline]), canvas.pastel(rng) if is_pale else colour)
    size = min(1.3 * SIDE, 0.8 * shaft * SIDE * word.shape[1] / len(word))
    cover = lettering.placed(word, shape, (0.85 * SIDE, SIDE / 2), size)
    cover = np.maximum(cover, canvas.strokes(shape, [outline], 2) * is_pale)[..., None]
    return np.asarray(sprite * (1 - cover) + cover * [*(colour if is_pale else (1, 1, 1)), 1], np.float32)


def lettered(text: str, colour: Layer, style: int) -> Sprite:
    """Print, bare or on a badge. Two signs of one `style` look alike."""
    rng = np.random.default_rng(style)
    text = (text, text.upper(), text.upper(), text.lower())[rng.integers(4 if len(text) > 1 else 1)]
    cover = lettering.word(text, lettering.any_font(rng, 40))
    if rng.random() < 0.75:
        return art.tinted(cover, colour)
    wider = max(0, len(cover) - cover.shape[1]) // 2
    cover = np.pad(cover, ((10, 10), (10 + wider, 10 + wider)))
    height, width = cover.shape
    corners, reach = (24, 0.48) if len(text) < 3 else (4, 0.68)
    outline = oval((width / 2, height / 2), (width * reach, height * reach), corners, np.pi / 4)
    badge = canvas.filled((height, width), [outline])
    if rng.random() < 0.5:
        return np.dstack([(colour + cover[..., None] * (1 - colour)) * badge[..., None], badge])
    cover = np.maximum(cover, badge - canvas.grown(np.pad(badge, 3), -3)[3:-3, 3:-3])
    return np.dstack([badge[..., None] - cover[..., None] * (1 - colour), badge])


def spot(colour: Layer, style: int) -> Sprite:
    """A dot, box, star, ring, cross, chequered flag or printed tag."""
    rng, shape = np.random.default_rng(style), (SIDE, SIDE)
    kind = canvas.one_of(
        {"dot": 8, "box": 5, "star": 1.5, "ring": 2.5, "cross": 0.7, "tag": 0.8, "daub": 2}, rng
    )
    corners = {"box": 4, "star": 10, "cross": 4, "daub": 9}.get(kind, 24)
    outline = oval((0, 0), SIDE * (0.68 if corners == 4 else 0.48), corners, np.pi / 4)
    if kind == "star":
        outline[1::2] *= 0.45
    if kind == "daub":
        outline *= rng.uniform(0.65, 1, (corners + 1, 1))
    if kind == "tag":
        light = np.pad(rng.random((4, 4)) < 0.45, 1).repeat(8, axis=0).repeat(8, axis=1)
        return np.dstack([light, light, light, np.ones(shape)]).astype(np.float32)
    if kind in ("ring", "cross"):
        lines = [outline] if kind == "ring" else [outline[[0, 2]], outline[[1, 3]]]
        return art.tinted(canvas.strokes(shape, np.array(lines) * 0.82 + SIDE / 2, rng.uniform(3, 8)), colour)
    return _edged(canvas.filled(shape, [outline + SIDE / 2]), colour, rng)


def _edged(cover: Layer, colour: Layer, rng: np.random.Generator) -> Sprite:
    sprite = art.tinted(cover, colour)
    if rng.random() < 0.2:
        core = canvas.grown(np.pad(cover, 3), -rng.uniform(1.5, 3))[3:-3, 3:-3, None]
        sprite[..., :3] = core * (colour if colour.max() > 0.35 else 1)
    return sprite
