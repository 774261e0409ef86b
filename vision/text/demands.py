"""The wordings that ask for more than the way from start to goal, and the sentences that use them.

Patterns are matched in lower case, with no accents or punctuation.
"""

import re

from .end_words import folded

LONGEST_QUOTE = 140

_SEVERAL = (
    r"(?:all|every|each|both|(?:the )?(?:1?\d|two|three|four|five|six|seven|eight|nine|ten))\b"
    r"(?! (?:of )?(?:the )?(?:letters|other|ways?|paths?|routes?|mazes?|solutions?|differences)\b)"
)
_ON_THE_WAY = (
    r"(?:the|an?|some) (?!(?:\w+ )?(?:way|path|route|exit|maze|letters)\b)(?:\w+ ){1,2}"
    r"(?:before (?:you|s?he|they|\w+ing|the (?:exit|finish|end))|first|to (?:open|unlock)"
    r"|(?:on|along) \w+ way|(?:and )?then (?:go|get|head|reach|find|take|leave|escape|exit|open))"
)
COLLECT = (
    r"\b(?:collect|gather|grab|pick up|fetch|visit|eat|rescue|(?:pass|go|going|passing) (?:through|by))\w* "
    rf"(?:{_SEVERAL}|{_ON_THE_WAY})"
    r"|\b(?:ramasse|recupere|recoge|sammle|raccogli|recolhe|colete|verzamel|zbierz)\w* (?:\w+ ){0,2}"
    r"(?:tou|tod|alle|tutt|wszystk|\d|deux|trois|dos\b|tres|zwei|drei|due|tre\b|twee|drie)"
)
RESTRICT = "|".join(
    (
        r"\bone ?way (?:street|arrow|door|gate|road|sign)|\bagainst (?:an|the|any) (?:\w+ )?arrow",
        r"\b(?:no|never|not|cannot|cant|dont|without|only|must)(?: \w+){0,2} "
        r"(?:(?:left|right) turns?|turn\w* (?:left|right))",
        r"\b(?:avoid\w*|without touching|(?:stay|keep) away from|(?:not|dont|never|cannot|cant) "
        r"(?:touch|\w+ (?:through|past|into)|(?:step|land|walk) on))\b"
        r"(?! (?:\w+ ){0,2}(?:walls?|lines?|sides?|edges?|dead|hedges?|borders?|getting|wrong)\b)",
        r"\b(?:teleport|portal|warp)s?\b|\bexactly once\b|\bevery (?:square|cell|room|dot|space)\b.* once",
    )
)
OTHER_AIM = r"\blongest (?:path|route|way)|\badds? up to|\b(?:total|sum) of \d|\b(?:lowest|least) cost"
AMONG_WALLS_COLLECT = (
    rf"\b(?:find|get|catch|touch|pass|stop at)(?:s|ing)? (?:{_SEVERAL}|{_ON_THE_WAY})"
    r"|\b(?:collect|visit)\w* (?:\w+ ){1,7}in order\b(?! to)|\bkeys? (?:open|unlock)"
)
AMONG_WALLS_RESTRICT = r"\bdirection (?:\w+ ){0,2}arrows?|\barrows? (?:\w+ ){0,3}direction|\balternate\b"
"""Over a grid of symbols, these two only put its own rule in words, as "find all the Bs" does."""
_ADDRESSES_THE_READER = (
    r"\b(?:you|your|help|must|each|only)\b|^(?:\w+ )?"
    r"(?:collect|gather|grab|pick|visit|eat|rescue|pass|go|get|fetch|find|avoid|no|never|dont|do|stay|keep|stop"
    r"|follow|use|make|draw|guide|lead|try|be|start|begin|colou?r|shade|move|trace|circle|add|solve|connect"
    r"|take|catch|jump|ramasse|recupere|recoge|sammle|raccogli|recolhe|colete|verzamel|zbierz"
    r"|s[ei]gu[ei]|siga|suis|folge|volg|male|pinte|trouve)"
)


def asking(text: str, demand: str) -> list[str]:
    """The sentences that tell the reader to do something which matches a pattern, fit to be quoted."""
    quotes = []
    for sentence in dict.fromkeys(_sentences(text)):
        words = re.sub(r"\W+", " ", re.sub("['\u2019]", "", folded(sentence))).strip()
        if re.search(demand, words) and re.search(_ADDRESSES_THE_READER, words):
            quotes.append(
                sentence if len(sentence) <= LONGEST_QUOTE else sentence[: LONGEST_QUOTE - 3] + "..."
            )
    return quotes


def _sentences(text: str) -> list[str]:
    joined = re.sub(r"\s+", " ", re.sub(r"(?<=[a-z]{2})-\s*\n\s*", "", text))
    return [sentence.strip() for sentence in re.findall(r"[^.!?]+[.!?]?", joined) if sentence.strip()]
