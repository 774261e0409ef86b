"""Generate damaged glyphs for training.glyphs.

python -m training.glyph_data OUT.npz [--count N] [--fonts FOLDER...]
"""

import argparse
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from mazelens.solver.symbols.grid import ARROWS
from mazelens.vision.symbols import labels
from mazelens.vision.symbols.labels import INDEX, SIDE
from training.synthetic import glyph_shapes
from training.synthetic.camera import compressed
from training.synthetic.canvas import Layer
from training.synthetic.glyph_shapes import Ink
from training.synthetic.symbol_mazes import pick

from . import glyph_fonts
from .glyph_fonts import Fonts, emoji, glyph, has_glyph

SEED = 3
CANVAS = 2 * SIDE

SHARES = {
    labels.UPPER: 0.22,
    labels.LOWER: 0.15,
    labels.LOWER[:5]: 0.04,
    labels.NUMBERS[:10]: 0.15,
    labels.NUMBERS[10:]: 0.08,
    tuple(ARROWS): 0.07,
    (labels.ASTERISK,): 0.035,
    (labels.BLANK,): 0.03,
    (labels.DOT, labels.TARGET, labels.HOUSE, labels.GOAL_WORD, labels.START_WORD): 0.04,
    (labels.PICTURE,): 0.075,
    (labels.TURNED,): 0.11,
}
"""Of all glyphs. The first few small letters count twice, since most letter mazes use only those."""
WORDS = {
    labels.GOAL_WORD: ("GOAL", "Goal", "END", "End", "FINISH", "Finish"),
    labels.START_WORD: ("START", "Start"),
}
DRAWN = {labels.DOT: glyph_shapes.dot, labels.TARGET: glyph_shapes.target, labels.HOUSE: glyph_shapes.house}
SIGNS = "♠♣♥♦♤♧♡♢☀☁☂☃☎☕☘☺☾♪♫⚓⚽✂✄✈✉✊✋✌✎✿❀❤★☆■□▲△◆◇" + "".join(map(chr, range(0x1F5CB, 0x1F5D1)))
EMOJI = [chr(code) for code in (*range(0x1F330, 0x1F394), *range(0x1F400, 0x1F480), *range(0x1F680, 0x1F6A5))]
HOUSE_ICON = "\uf015"

cv2.setNumThreads(1)


class Foundry:
    """Casts clean glyphs. Each comes with the length that counts as its full size."""

    def __init__(self, fonts: Fonts, rng: Generator) -> None:
        self.rng, self.families = rng, fonts.families
        self.sign_fonts = [fonts.named(name)[0] for name in glyph_fonts.SIGN_FONTS]
        self.emoji_font = fonts.named(glyph_fonts.EMOJI_FONT)[0]
        self.icon_font = fonts.named(glyph_fonts.ICON_FONT)[0]

    def cast(self, label: str) -> tuple[Ink, float]:
        rng = self.rng
        if label == labels.TURNED:
            ink, size = self.cast(pick(rng, pick(rng, (labels.UPPER, labels.LOWER, labels.NUMBERS[:20]))))
            return np.ascontiguousarray(np.rot90(ink, int(rng.integers(1, 4)))), size
        if label == labels.ASTERISK:
            ink = glyph_shapes.asterisk(rng) if rng.random() < 0.2 else glyph(self._font("*"), "*")
            return ink, max(ink.shape) * rng.uniform(1, 2)
        if label in labels.MARKS or label in ARROWS:
            ink = self._mark(label)
            return ink, max(ink.shape) * (0.75 if label in WORDS else rng.uniform(0.85, 1.15))
        font = self._font(label)
        ink, capital = glyph(font, label), glyph(font, "H").shape[0]
        return ink, capital * rng.uniform(0.85, 1.05) if label.islower() else capital

    def _font(self, text: str) -> Path:
        while True:
            path = pick(self.rng, pick(self.rng, self.families))
            slanted = any(word in path.name for word in ("Ital", "ital", "bli", "It.", "BI."))
            if slanted and self.rng.random() < 0.8:
                continue
            wrong_case = text.islower() and path.name.startswith(glyph_fonts.CAPITALS_ONLY)
            if has_glyph(path, text[0]) and not wrong_case:
                return path

    def _mark(self, label: str) -> Ink:
        rng = self.rng
        if label in ARROWS:
            font = pick(rng, self.sign_fonts)
            if rng.random() < 0.15 and has_glyph(font, label):
                return glyph(font, label)
            return glyph_shapes.arrow(rng, 45 * list(ARROWS).index(label))
        if label in WORDS:
            return glyph(self._font("a"), pick(rng, WORDS[label]))
        if label == labels.HOUSE and rng.random() < 0.35:
            return glyph(self.icon_font, HOUSE_ICON) if rng.random() < 0.6 else emoji(self.emoji_font, "🏠")
        return DRAWN[label](rng) if label in DRAWN else self._picture()

    def _picture(self) -> Ink:
        rng, style = self.rng, self.rng.random()
        if style < 0.25:
            return glyph_shapes.figure(rng)
        if style < 0.5:
            ink = emoji(self.emoji_font, pick(rng, EMOJI))
            return ink if ink.size else self._picture()
        font, sign = pick(rng, self.sign_fonts), pick(rng, SIGNS if style < 0.8 else EMOJI)
        return glyph(font, sign) if has_glyph(font, sign) else self._picture()


class Press:
    """Prints a glyph among lines and neighbours, and photographs it badly."""

    def __init__(self, foundry: Foundry, rng: Generator) -> None:
        self.foundry, self.rng = foundry, rng
        self.grid = np.dstack(np.meshgrid(*2 * [np.arange(CANVAS, dtype=np.float32)]))
        self.clouds = [self._cloud(int(rng.integers(3, 8))) for _ in range(2000)]

    def _cloud(self, knots: int) -> Layer:
        coarse = self.rng.standard_normal((knots, knots), np.float32)
        return cv2.resize(coarse, (CANVAS, CANVAS), interpolation=cv2.INTER_CUBIC)

    def print(self, label: str) -> Ink:
        rng, height = self.rng, CANVAS * self.rng.triangular(0.38, 0.7, 0.9)
        if label == labels.BLANK:
            layer = self._stray((0, 0), height) * rng.uniform(0, 0.36) * (rng.random() < 0.5)
        else:
            layer = self._set(*self.foundry.cast(label), height, rng.standard_t(4, 2).clip(-6, 6) * 1.4)
            layer = self._worn(layer)
        layer = self._photographed(np.maximum(layer, self._clutter(height)), height)
        if label != labels.BLANK:  # the reader scales a glyph to its peak, but leaves a faint one faint
            layer = layer / (max(layer[6:-6, 6:-6].max(), 0.05) / min(1, rng.uniform(0.6, 2)))
        return (np.clip(layer, 0, 1) * 255).astype(np.uint8)

    def _set(self, ink: Ink, size: float, height: float, offset: NDArray[np.float64]) -> Layer:
        rng = self.rng
        scale = np.array([np.exp(rng.normal(0, 0.13)), 1]) * height / size
        scale *= min(1, 0.92 * CANVAS / max(scale * ink.shape[::-1]))
        move = cv2.getRotationMatrix2D((0, 0), rng.normal(0, 3.0), 1)
        move[:, :2] = move[:, :2] @ [[1, rng.normal(0, 0.05)], [0, 1]] * scale
        move[:, 2] = (CANVAS - 1) / 2 + offset - move[:, :2] @ (np.array(ink.shape[::-1]) - 1) / 2
        return cv2.warpAffine(ink, move, (CANVAS, CANVAS)).astype(np.float32) / 255

    def _stray(self, offset: Layer | tuple[int, int], height: float) -> Layer:
        """A mirrored glyph, as if from the back of the page."""
        ink, size = self.foundry.cast(pick(self.rng, labels.UPPER + labels.NUMBERS[:10]))
        return self._set(ink[:, ::-1], size, height, offset + self.rng.normal(0, 4, 2))

    def _worn(self, layer: Layer) -> Layer:
        rng = self.rng
        if rng.random() < 0.3:
            wobble = np.dstack([pick(rng, self.clouds), pick(rng, self.clouds)]) * rng.uniform(0.3, 1.5)
            layer = cv2.remap(layer, self.grid + wobble, None, cv2.INTER_LINEAR)
        if rng.random() < 0.4:
            soft = cv2.GaussianBlur(layer, (0, 0), rng.uniform(0.7, 1.4))
            level = rng.uniform(0.15, 0.55)  # low for spread ink, high for starved
            layer = np.clip((soft / max(soft.max(), 0.01) - level) * 4 + 0.5, 0, 1) * (soft > 0.03)
        if rng.random() < 0.3:
            layer = layer * np.clip(1 + pick(rng, self.clouds) * rng.uniform(0, 0.22), 0.3, 1.3)
        return layer

    def _clutter(self, height: float) -> Layer:
        """Show-through, scraps of ruling, a ring, specks, grain and a neighbour's edge, each by chance."""
        rng = self.rng
        layer: Layer = np.zeros((CANVAS, CANVAS), np.float32)
        if rng.random() < 0.2:
            layer = self._stray(rng.normal(0, 16, 2), height) * rng.uniform(0.05, 0.25)
        middle, reach = CANVAS // 2, max(height * rng.uniform(0.68, 1), 26)
        for _ in range(rng.choice([0, 0, 0, 1, 2])):
            at, begin = middle + reach * rng.choice([-1, 1]), rng.uniform(-60, 30)
            ends = np.array([[at, begin], [at + rng.normal(0, 2), begin + rng.uniform(20, 120)]])
            ends = ends[:, :: rng.choice([-1, 1])].astype(int).tolist()
            cv2.line(layer, ends[0], ends[1], rng.uniform(0.1, 0.9), int(rng.integers(1, 5)))
        if rng.random() < 0.1:  # the corner of a tile or a shadow
            corners = rng.integers(-20, CANVAS + 20, (2, 2)).tolist()
            cv2.rectangle(layer, corners[0], corners[1], rng.uniform(0.03, 0.22), cv2.FILLED)
        if rng.random() < 0.07:
            cv2.circle(layer, (middle, middle), int(reach), rng.uniform(0.1, 0.9), int(rng.integers(1, 4)))
        for _ in range(rng.choice([0, 0, 0, 0, 0, 1, 1, 3])):
            cv2.circle(
                layer, rng.integers(0, CANVAS, 2).tolist(), int(rng.integers(1, 4)), rng.uniform(0.3, 1), -1
            )
        if rng.random() < 0.05:
            grains = rng.normal(rng.uniform(0, CANVAS, 2), 16, (rng.integers(10, 120), 2))
            x, y = grains.astype(int).T % CANVAS
            layer[y, x] = layer[y - 1, x] = rng.uniform(0.4, 1.3)
        if rng.random() < 0.1:
            layer = np.maximum(layer, self._stray(np.array([rng.choice([-1, 1]) * height * 1.15, 0]), height))
        return layer

    def _photographed(self, layer: Layer, height: float) -> Layer:
        rng, harshness = self.rng, self.rng.random()
        blur = 0.4 + height * 0.1 * harshness * np.exp(rng.normal(0, 0.2, 2)).clip(0.6, 1.25)
        layer = cv2.GaussianBlur(layer, (0, 0), blur[0], sigmaY=blur[1])
        side = int(CANVAS * np.clip(rng.uniform(8, 36) / height, 0, 1))
        layer = layer + pick(rng, self.clouds) * rng.uniform(0, 0.03)
        small: Layer = cv2.resize(layer, (side, side), interpolation=cv2.INTER_AREA)
        if rng.random() < 0.25:
            small += (small - cv2.GaussianBlur(small, (0, 0), 1.2)) * rng.uniform(0.3, 1.5)
        small += rng.standard_normal(small.shape, np.float32) * rng.uniform(0, 0.06) * harshness
        if rng.random() < 0.5:
            contrast = rng.uniform(60, 200)
            grey = np.clip(225 - small * contrast, 0, 255).astype(np.uint8)
            small = (225 - compressed(grey, int(rng.integers(40, 90))).astype(np.float32)) / contrast
        layer = cv2.resize(
            small, (SIDE, SIDE), interpolation=cv2.INTER_AREA if side > SIDE else cv2.INTER_LINEAR
        )
        return np.maximum(layer - rng.uniform(-0.02, 0.05), 0) ** rng.uniform(0.8, 1.25)


def generate(fonts: Fonts, count: int) -> tuple[Ink, NDArray[np.int64]]:
    rng = np.random.default_rng(SEED)
    press, groups = Press(Foundry(fonts, rng), rng), list(SHARES)
    names = [pick(rng, groups[group]) for group in rng.choice(len(groups), count, p=list(SHARES.values()))]
    return np.array([press.print(name) for name in names]), np.array([INDEX[name] for name in names])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=400_000)
    parser.add_argument(
        "--fonts", type=Path, nargs="+", default=[Path("/usr/share/fonts"), Path("/usr/share/texmf/fonts")]
    )
    options = parser.parse_args()
    glyphs, answers = generate(Fonts(options.fonts), options.count)
    np.savez(options.out, glyphs=glyphs, answers=answers, labels=labels.LABELS)


if __name__ == "__main__":
    main()
