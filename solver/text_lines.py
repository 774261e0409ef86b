"""The lines of a text with their numbers, so that every fault can be named by its place."""

import re
import unicodedata
from typing import NamedTuple

# Variation selectors, zero-width marks, the end-of-file mark of DOS, and a terminal's colour codes.
_INVISIBLE = re.compile(r"[\ufe0e\ufe0f\u200b\ufeff\x1a]|\x1b\[[0-9;]*m")
# Windows PowerShell takes a program's UTF-8 output for its own code page before it saves it.
_GARBLED_ARROWS = {
    arrow.encode().decode(code_page): arrow for arrow in "→↗↑↖←↙↓↘" for code_page in ("cp437", "cp850")
}
_GARBLED = re.compile("|".join(map(re.escape, _GARBLED_ARROWS)))


class NumberedLine(NamedTuple):
    number: int
    text: str
    trailing_spaces: int = 0


def numbered_lines(text: str) -> list[NumberedLine]:
    """Every line, in plain characters and with no space at its end.

    >>> numbered_lines("a\\r\\n\\uff42 ")
    [NumberedLine(number=1, text='a', trailing_spaces=0), NumberedLine(number=2, text='b', trailing_spaces=1)]
    """
    mended = _GARBLED.sub(lambda match: _GARBLED_ARROWS[match[0]], text)
    plain = _INVISIBLE.sub("", unicodedata.normalize("NFKC", mended))
    stripped = ((line, line.rstrip(" ")) for line in plain.splitlines())
    return [
        NumberedLine(number, kept, len(line) - len(kept)) for number, (line, kept) in enumerate(stripped, 1)
    ]
