"""What a maze comes wrapped in when it is copied from a web page, an email or a program."""

import re
from itertools import groupby

from ..text_lines import NumberedLine

_FENCE = re.compile(r"\s*```\w*")
_MARGIN = re.compile(r"""\s*(?:(?:> ?)*>(?: |$)|//+(?: |$)|- (?=["']))""")
_LEAST_LINES = 3


def unwrapped(lines: list[NumberedLine]) -> list[NumberedLine]:
    """The lines with code fences blanked, and without a margin of >, // or list dashes that several share.

    >>> [line.text for line in unwrapped([NumberedLine(n, "> # #") for n in (1, 2, 3)])]
    ['# #', '# #', '# #']
    """
    bare = []
    for margin, group in groupby(lines, _margin):
        run = list(group)
        cut = len(margin) + 1 if margin and len(run) >= _LEAST_LINES else 0
        bare += [line._replace(text=line.text[cut:]) for line in run] if cut else run
    return [NumberedLine(line.number, "") if _FENCE.fullmatch(line.text) else line for line in bare]


def _margin(line: NumberedLine) -> str:
    match = _MARGIN.match(line.text[:40])
    return match[0].rstrip() if match else ""
