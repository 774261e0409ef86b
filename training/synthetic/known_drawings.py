"""Drawings whose kind is known, by many illustrators: characters, prizes, scenery and vehicles."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from mazelens.vision.walls.figures import CHARACTER, KINDS, PRIZE, SCENERY

from . import art, emoji_sets

VEHICLE = KINDS
MIXED_FOLDERS = {"clothing", "bodypart", "body_parts", "toys", "easter"}
SUBJECTS: dict[int, art.Subject] = {
    CHARACTER: "character",
    PRIZE: "prize",
    SCENERY: "nature",
    VEHICLE: "character",
}
RANGES = {
    CHARACTER: (
        (0x1F400, 0x1F419), (0x1F41B, 0x1F43C), (0x1F466, 0x1F47F), (0x1F638, 0x1F640), (0x1F645, 0x1F64B),
        (0x1F980, 0x1F9AE), (0x1F43F, 0x1F43F), (0x1F481, 0x1F483), (0x1F54A, 0x1F54A), (0x1F577, 0x1F577),
        (0x1F934, 0x1F939), (0x1F600, 0x1F60A), (0x26C4, 0x26C4), (0x26F9, 0x26F9), (0x1F3CA, 0x1F3CC),
        (0x1F9D1, 0x1F9DF), (0x1F916, 0x1F916), (0x1F385, 0x1F385), (0x1F3C2, 0x1F3C4), (0x1F6B4, 0x1F6B6),
    ),
    PRIZE: (
        (0x1F345, 0x1F384), (0x1F3E0, 0x1F3F0), (0x1F950, 0x1F96F), (0x1F9C0, 0x1F9CB), (0x1F48D, 0x1F48E),
        (0x1F3C5, 0x1F3C6), (0x1F4B0, 0x1F4B0), (0x1F511, 0x1F511), (0x1F9B4, 0x1F9B4), (0x2B50, 0x2B50),
        (0x1F3BE, 0x1F3C1), (0x1F388, 0x1F388), (0x1F392, 0x1F392), (0x1F3D5, 0x1F3DB), (0x1F30D, 0x1F30F),
        (0x26BD, 0x26BE), (0x26F2, 0x26F3), (0x26FA, 0x26FA), (0x1F451, 0x1F452), (0x1F45E, 0x1F462),
        (0x1F4D5, 0x1F4DA), (0x1F6A9, 0x1F6AA), (0x1F6C1, 0x1F6C1), (0x1F6CF, 0x1F6CF), (0x1F9F6, 0x1F9F6),
        (0x1F330, 0x1F330), (0x1F33D, 0x1F33D),
    ),
    SCENERY: (
        (0x1F331, 0x1F335), (0x1F337, 0x1F33C), (0x1F33E, 0x1F344), (0x2600, 0x2601), (0x26C5, 0x26C5),
        (0x1F324, 0x1F329), (0x2618, 0x2618), (0x26F0, 0x26F0), (0x1F3D4, 0x1F3D4), (0x2744, 0x2744),
        (0x1F308, 0x1F308), (0x1F30A, 0x1F30A), (0x1F41A, 0x1F41A), (0x1FAA8, 0x1FAA8), (0x1FAB5, 0x1FAB5),
    ),
    VEHICLE: (
        (0x1F680, 0x1F688), (0x1F68A, 0x1F68E), (0x1F690, 0x1F69C), (0x1F6A2, 0x1F6A2), (0x1F6A4, 0x1F6A4),
        (0x1F6B2, 0x1F6B2), (0x1F3CD, 0x1F3CE), (0x26F5, 0x26F5), (0x2708, 0x2708),
    ),
}  # fmt: skip
EMOJI = {kind: [code for first, last in RANGES[kind] for code in range(first, last + 1)] for kind in RANGES}
FIRST_NEW_EMOJI = 0x1F900  # Symbola has none of these
KEPT_BACK = "fluent-emoji-flat", "openmoji"  # for scoring


class Drawing(NamedTuple):
    sprite: Callable[[], art.Sprite]
    emoji: int | None = None


Drawings = dict[int, list[Drawing]]


def packaged_drawings() -> Drawings:
    """From Debian's clip art and picture fonts."""

    def of(kind: int) -> list[Drawing]:
        files = [path for path in art.paths_of(SUBJECTS[kind]) if MIXED_FOLDERS.isdisjoint(path.parts)]
        files = [path for path in files if ("vehicles" in path.parts) == (kind == VEHICLE)]
        emoji = [("NotoColorEmoji", code) for code in EMOJI[kind]]
        emoji += [("Symbola", code) for code in EMOJI[kind] if code < FIRST_NEW_EMOJI]
        return [
            *(Drawing(partial(art.opened, path)) for path in files),
            *(Drawing(partial(art.emoji, font, code), code) for font, code in emoji),
        ]

    return {kind: of(kind) for kind in SUBJECTS}


@cache
def taught_emoji() -> Drawings:
    return emoji_from([family for family in emoji_sets.VERSIONS if family not in KEPT_BACK])


def emoji_from(families: Sequence[str]) -> Drawings:
    return {
        kind: [
            Drawing(partial(emoji_sets.drawn, family, name), code)
            for family in families
            for code in codes
            for name in emoji_sets.names_of(family, code)
        ]
        for kind, codes in EMOJI.items()
    }
