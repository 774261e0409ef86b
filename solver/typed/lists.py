"""Rows written as the lists or strings of JSON, Python, Java or C, turned into plain lines."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import accumulate

from ..errors import BadInput
from ..text_lines import NumberedLine

_STRING = r""""[^"\n]*"|'[^'\n]*'"""
_LIST = re.compile(rf"""[\[{{(]((?:{_STRING}|[^\[\]{{}}()"':])*+)[\]}})]""")
_ITEM = re.compile(rf"{_STRING}|[^\s,;]+")
_BETWEEN_LISTS = re.compile(r"(?:[\s,;]|(?://|#)(?!(?:[^\n,]*,){2}[^\n]*[\]})])[^\n]*\n)*+")
_QUOTED_LINE = re.compile(rf"\s*({_STRING})[\s,;+]*")
_ROW_BEFORE = re.compile(r"[\]})]\s*,\s*\Z|[^\s\w:=(\[{\]]\Z")
_ROW_AFTER = re.compile(r"""\s*,\s*[\[{(]|[\s,]*["'][^\w"']""")
_KEY = re.compile(r"""(?=["'][A-Za-z_]+["']\s*:)""")
_LEAST_WIDTH = 3  # lists of two are places, and one item in brackets is a circled cell


def without_list_syntax(lines: list[NumberedLine]) -> list[NumberedLine]:
    """A line for each row, with commas between its cells. Text that holds no such rows stays as it is.

    >>> [line.text for line in without_list_syntax([NumberedLine(1, "[[1, 0, 1], [1, 1, 1]]")])]
    ['1,0,1', '1,1,1']
    """
    text = "\n".join(line.text for line in lines)
    starts = list(accumulate((len(line.text) + 1 for line in lines[:-1]), initial=0))

    def number_at(offset: int) -> int:
        return lines[bisect_right(starts, offset) - 1].number

    def words_between(begin: int, end: int, width: int) -> list[NumberedLine]:
        """The text round the rows, which must hold no further one."""
        cells = re.compile(rf"(?:(?:{_STRING}|[^\s,\[\]{{}}()]{{1,5}}),\s*){{{max(3, width - 3)}}}")
        # A row whose brackets or quotes are broken still touches the others.
        touching = (
            _ROW_AFTER.match(text, begin, end) if begin else _ROW_BEFORE.search(text, max(0, end - 99), end)
        )
        if row := touching or cells.search(text, begin, end):
            raise BadInput(
                f"Line {number_at(row.start())} holds cells outside the list of rows: "
                "check its brackets, and give one maze at a time."
            )
        parts = (" ".join(part.split()) for part in _KEY.split(text[begin:end]))
        return [NumberedLine(number_at(begin), part) for part in parts if re.search(r"\w", part)]

    run = max(_runs(text), key=lambda run: run[-1].end() - run[0].start(), default=None)
    if run is None:
        return _unquoted(lines)
    if len(run) == 1:
        strings = re.compile(_STRING).finditer(text, *run[0].span(1))
        rows = [_unquoted_line(number_at(string.start()), string[0]) for string in strings]
        width = len(rows[0].text)
    else:
        rows = [NumberedLine(number_at(match.start()), ",".join(_items(match))) for match in run]
        width = len(_items(run[0]))
    return [*words_between(0, run[0].start(), width), *rows, *words_between(run[-1].end(), len(text), width)]


def _items(match: re.Match[str]) -> list[str]:
    return [item.strip("\"'").strip() for item in _ITEM.findall(match[1])]


def _runs(text: str) -> list[list[re.Match[str]]]:
    """Each series of lists that could be rows, and each lone list of strings that could."""
    runs: list[list[re.Match[str]]] = []
    for match in _LIST.finditer(text):
        if runs and _BETWEEN_LISTS.fullmatch(text, runs[-1][-1].end(), match.start()):
            runs[-1].append(match)
        else:
            runs.append([match])
    return [run for run in runs if (_are_rows(run) if len(run) > 1 else _holds_rows(run[0]))]


def _are_rows(run: list[re.Match[str]]) -> bool:
    return Counter(len(_ITEM.findall(match[1])) for match in run[:9]).most_common(1)[0][0] >= _LEAST_WIDTH


def _holds_rows(match: re.Match[str]) -> bool:
    items = _ITEM.findall(match[1])
    return len(items) > 1 and all(
        re.fullmatch(_STRING, item) and len(item) - 2 >= _LEAST_WIDTH for item in items
    )


def _unquoted_line(number: int, string: str) -> NumberedLine:
    text = string[1:-1].rstrip(" ")
    return NumberedLine(number, text, len(string) - 2 - len(text))


def _unquoted(lines: list[NumberedLine]) -> list[NumberedLine]:
    matches = [_QUOTED_LINE.fullmatch(line.text) for line in lines]
    if 2 * sum(map(bool, matches)) <= sum(bool(line.text) for line in lines):
        return lines
    return [
        _unquoted_line(line.number, match[1]) if match else line
        for line, match in zip(lines, matches, strict=True)
    ]
