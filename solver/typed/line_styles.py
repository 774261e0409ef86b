"""Box drawing and underscores, rewritten with +, - and |. Lines keep their numbers.

┌───┬─┐     _ _ _
│ ╷ ╵ │    |_  | |
└─┴───┘    |_ _ _|
"""

import re
import unicodedata
from collections import Counter
from functools import cache

from ..errors import BadInput
from ..text_lines import NumberedLine
from .posts import columns_of, evenly_spaced

_LOOKALIKES = str.maketrans("=\u2013\u2014\u2212¦", "----|")
_BOX = re.compile(r"[\u2500-\u257f]")
_ARROW = re.compile(r"(?<![-+])-{1,3}>|<-{1,3}(?![-+])")
_LEAST_DRAWN = 0.7  # of the characters


def in_plain_lines(lines: list[NumberedLine]) -> list[NumberedLine]:
    """The text with its walls in ASCII, and without the arrows that point at its gaps."""
    texts = (line.text.expandtabs().translate(_LOOKALIKES) for line in lines)
    lines = [
        NumberedLine(line.number, _ARROW.sub(lambda arrow: " " * len(arrow[0]), text))
        for line, text in zip(lines, texts, strict=True)
    ]
    if sum(bool(_BOX.search(line.text)) for line in lines) > 1:
        return _from_box_drawing(lines)
    return _from_underscores(lines) if _is_underscored(lines) else lines


@cache
def _arms(character: str) -> str:
    """Which of up, down, left and right a box-drawing character reaches."""
    name = unicodedata.name(character).replace("VERTICAL", "UP DOWN").replace("HORIZONTAL", "LEFT RIGHT")
    return "".join(way[0] for way in ("UP", "DOWN", "LEFT", "RIGHT") if way in name.split())


def _from_box_drawing(lines: list[NumberedLine]) -> list[NumberedLine]:
    def plain(match: re.Match[str]) -> str:
        return {"LR": "-", "UD": "|"}.get(_arms(match[0]), "+")

    def beneath(text: str) -> str:
        return "".join("|" if _BOX.match(mark) and "D" in _arms(mark) else " " for mark in text).rstrip()

    drawn = [line for line in lines if _BOX.search(line.text)]
    converted = {line.number: _BOX.sub(plain, line.text) for line in drawn}
    between = [converted[line.number] for line in drawn[1::2]]
    if 2 * sum("-" in text or "+" in text for text in between) <= len(between) and len(drawn) > 2:
        return [NumberedLine(line.number, converted.get(line.number, line.text)) for line in lines]
    # Every line is a row of posts, and the rooms lie between the lines.
    spread = []
    for line in lines:
        spread.append(NumberedLine(line.number, converted.get(line.number, line.text).replace("|", "+")))
        if line.number in converted and line != drawn[-1]:
            spread.append(NumberedLine(line.number, beneath(line.text)))
    return spread


def _is_underscored(lines: list[NumberedLine]) -> bool:
    text = "".join(line.text for line in lines if "|" in line.text)
    bars, floors = text.count("|"), text.count("_")
    return bars > 3 and floors > 1 and bars + floors >= _LEAST_DRAWN * (len(text) - text.count(" "))


def _from_underscores(lines: list[NumberedLine]) -> list[NumberedLine]:
    """Each line is a row of rooms and the wall beneath it."""
    drawn = [
        line for line in lines if "|" in line.text or re.fullmatch(r"[\s.,]*_.?[\s_.,]*.?[\s_.,]*", line.text)
    ]
    if "|" in drawn[0].text:
        raise BadInput(f"Line {drawn[0].number} has no wall above it: begin with a line of underscores.")
    posts = evenly_spaced([Counter(columns_of(line.text, "|")) for line in drawn], drawn[1])
    spread = []
    for line in lines:
        if not drawn[0].number <= line.number <= drawn[-1].number:
            spread.append(line)
        elif line.text:
            if line != drawn[0]:
                spread.append(NumberedLine(line.number, re.sub(r"[_.,]", " ", line.text)))
            floors = ["-" if mark == "_" else " " for mark in line.text.ljust(posts[-1] + 1)[: posts[-1] + 1]]
            for post in posts:
                floors[post] = "+"
            spread.append(NumberedLine(line.number, "".join(floors)))
    return spread
