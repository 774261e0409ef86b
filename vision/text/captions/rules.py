"""The family of rule that a normalised caption states, with its test or its order.

The commonest rules are known in French, Spanish, German, Italian, Portuguese and Dutch too.
"""

import re

from mazelens.solver.symbols.grid import Kind, SymbolMaze

from .orders import counting_step, listed_order, named_range

_JUMP = (
    r"\b(?:jump|hop|leap|bounce)\w*|how (?:far|many (?:squares|cells|spaces|steps))|that (?:many|number of)"
)
_MOST_JUMP_LENGTHS = 12
"""On a sheet with more different numbers, it is only a frog that hops."""
_IN_ORDER = r"\bin order\b(?! to)"
_SEQUENCE = r"\bsequence|\bin (?:\w+ )?order\b(?! to)|\bpattern\b|\balphabetical|\bspell"
_MAYBE_SEQUENCE = r"\bcount(?:ing)?\b|\balphabet"
"""But a sheet from an alphabet series may say to follow one letter, and then to count them."""
_FOLLOW = (
    r"\b(?:follow\w*|colou?r\w*|shade|circle|connect\w*|dab|dot|trace|only|through|path of"
    r"|step\w* on|highlight)\b"
)
_A_SYMBOL = r"(?:letter|number|word|letra|lettre|lettera|litere|buchstaben?|numero|nombre|chiffre|zahl)s?"
_SOME_PICTURES = rf"{_FOLLOW}(?: all| only)? the (?:\w+ )?\w+[^s\W]s\b"
_COMMON = 0.12
"""The share of the cells that a symbol must fill to be the one to follow."""

# These two match the text that comes before a mention.
_AVOIDED = r"\b(?:avoid\w*|not|never|dont|except|without)\b(?: \w+){0,4} $"
_AN_END = (
    r"\b(?:at|on|from|to|reach|(?:start|begin|end)\w* with|desde|hasta|depuis|von|bis) (?:the |la |el |le )?$"
)

_NUMBER_KINDS = {
    "even": r"\beven (?:number|maze|path)|\bevens\b|\b(?:nombres?|numer\w+) (?:pairs?|pares|pari)\b"
    r"|\bgeraden? zahl",
    "odd": r"\bodd (?:number|maze|path)|\bodds\b|\bimpairs?\b|\bimpares\b|\bdispari\b|\bungeraden?\b",
    "prime": r"\bprime(?:s| numbers?)\b|\b(?:nombres?|numer\w+) (?:premiers?|primos?|primi)\b"
    r"|\bprimzahl|\bpriemgetal",
}
_OPPOSITES = {"even": "odd", "odd": "even"}
_OF_A_NUMBER = {
    "multiples": r"\b(?:multipl(?:es?|os?|i)|vielfachen?|veelvouden|divisibles?|table) "
    r"(?:of|by|de|di|von|van|par|por) (\d{1,3})\b|\b(\d{1,3}) ?(?:times|x) tables?",
    "factors": r"\b(?:factors?|divisors?|diviseurs?|divisores|teiler) (?:of|de|von) (\d{1,4})\b",
}


def stated_rule(text: str, maze: SymbolMaze) -> list[str]:
    """Rule words, the family first. There are none if the caption leaves the family open."""
    names = listed_order(text, maze)
    order = [f"order={'-'.join(names)}"] if names else []
    if maze.kind is Kind.ARROW:
        return ["arrow", *order] if "arrow" in text else order
    if maze.kind is Kind.LETTER and re.search(rf"{_FOLLOW}(?: all)?(?: the)? vowels", text):
        return ["path", "only=vowel"]
    followed = _followed(text, maze)
    hinted = named_range(text, maze) or re.search(_MAYBE_SEQUENCE, text)
    ordered = re.search(_SEQUENCE, text) or (hinted and not followed)
    if maze.kind is Kind.NUMBER:
        if step := counting_step(text):
            return ["sequence", f"count-by={step}"]
        if test := _number_test(text):
            return ["sequence"] if re.search(_IN_ORDER, text) else ["path", f"only={test}"]
        lengths = len(maze.symbols) <= _MOST_JUMP_LENGTHS and max(map(len, maze.symbols)) < 3
        if lengths and re.search(_JUMP, text):
            return [] if ordered else ["jump", *(order if set(names) <= set(maze.colours) else ())]
    if ordered or (order and maze.kind is not Kind.NUMBER):
        return ["sequence", *(order if names != maze.symbols else ())]
    if followed:
        return ["path", f"only={followed}"]
    return ["path"] if maze.kind is Kind.PICTURE and re.search(_SOME_PICTURES, text) else []


def _follows(words: str, match: re.Match[str]) -> bool:
    return bool(re.search(words, match.string[: match.start()]))


def _number_test(text: str) -> str | None:
    """The one kind of number to keep to. Avoiding a kind gives a test only if it has an opposite."""
    if re.search(r"\b(?:odd|even) (?:and|or) (?:odd|even)", text):
        return None
    tests: set[str | None] = set()
    for kind, words in _NUMBER_KINDS.items():
        for match in re.finditer(words, text):
            tests.add(_OPPOSITES.get(kind) if _follows(_AVOIDED, match) else kind)
    for kind, words in _OF_A_NUMBER.items():
        for match in re.finditer(words, text):
            number = int(match[1] or match[2])
            tests.add(f"{kind}-of-{number}" if number and not _follows(_AVOIDED, match) else None)
    return tests.pop() if len(tests) == 1 else None


def _followed(text: str, maze: SymbolMaze) -> str | None:
    """The one letter, number, word or colour that the caption says to keep to, if the grid is rich in it."""
    named = set()
    for name in (*maze.symbols, *maze.colours):
        held = sum(count for tile, count in maze.tally.items() if name in (tile.symbol, tile.colour))
        if held < _COMMON * len(maze.filled):
            continue
        for match in re.finditer(_mention(re.escape(name), is_colour=name in maze.colours), text):
            if not _follows(_AVOIDED, match) and ("only" in text or not _follows(_AN_END, match)):
                named.add(name)
    return named.pop() if len(named) == 1 else None


def _mention(name: str, *, is_colour: bool) -> str:
    """A pattern for "follow the red", "the letter Bb" or "dab all the b's", but not "the letters a, b, c"."""
    if is_colour:
        return rf"{_FOLLOW}(?: all)?(?: the)? {name}\b"
    listed = rf", (?!{name}\b)\w{{1,3}},"
    return rf"\b{_A_SYMBOL} {name}(?:{name}|s)?\b(?!{listed})|{_FOLLOW}(?: all)? the {name}s\b"
