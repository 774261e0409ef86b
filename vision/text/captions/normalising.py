"""Putting a caption in one plain form, so that a pattern needs only one spelling."""

import re
import unicodedata
from difflib import get_close_matches

from mazelens.solver.symbols.grid import Kind

_LONG_KEY_WORDS = ("diagonally", "diagonal", "horizontally", "vertically", "sequence", "alternate")
"""Any word that comes close to one of these is taken for it."""
_SHORT_KEY_WORDS = ("letter", "number", "follow", "pattern", "multiples", "backwards")
"""These have near neighbours in English, so only a dropped letter is put back."""
_NUMERALS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905


def normalised(caption: str, kind: Kind | None) -> str:
    """Lower case, with no accents or quotes, ranges and numerals in one form, and key words respelled.

    >>> normalised("Count by fives, 5-50. Not dlagonally!", Kind.NUMBER)
    'count by 5, 5 to 50. not diagonally!'
    """
    text = re.sub(r"(?<=[a-z]{2})-\s*\n\s*", "", caption.lower())
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    text = re.sub(r"(?<![-\w])(\d+|[a-z]) ?[-\u2013] ?(\d+|[a-z])\b(?! ?-)", r"\1 to \2", text)
    text = re.sub(rf"\b(by|in|of|number) ({'|'.join(_NUMERALS)})(?:e?s)?\b", _in_digits, text)
    text = re.sub(r"->|→|[,>]", ", ", re.sub(r"['\u2019]", "", text))
    text = re.sub(r"[^\w,.;!?]+", " ", text).replace(" ,", ",")
    if kind is Kind.LETTER:  # an O in a list of letters is often read as a zero
        text = re.sub(r"(?<=\b[a-z], )0\b|(?<=, )0(?=[,.])|\b0(?=, [a-z0]\b)", "o", text)
    return re.sub(r"[a-z]{5,}", _respelled, text)


def _in_digits(match: re.Match[str]) -> str:
    return f"{match[1]} {_NUMERALS.index(match[2]) + 1}"


def _respelled(match: re.Match[str]) -> str:
    word = match[0]
    for known in _SHORT_KEY_WORDS:
        # A plural without its s is no misreading.
        if any(known[:i] + known[i + 1 :] == word for i in range(len(known.removesuffix("s")))):
            return known
    close = get_close_matches(word, _LONG_KEY_WORDS, n=1, cutoff=0.78) if len(word) > 6 else []
    return close[0] if close else word
