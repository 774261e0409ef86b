"""Whether a normalised caption allows or forbids each twist, such as diagonals and U-turns."""

import re
from collections.abc import Sequence

from mazelens.solver.symbols.grid import Kind, SymbolMaze

_ENGLISH = r"\b(?:the|you|your|and|or|moves?|steps?|allowed|diagonally|turns?|follow)\b"
_FOREIGN_DENIAL = (
    r"\b(?:no|non|nao|nunca|ni|sin|sem|senza|ne|pas|sans|nicht|ohne|niet|geen|ikke|inte)\b"
    r"|\b(?:kein|interdit|proh?ibi|verbo|vietat)"
)

_DENIAL = r"\b(?:no|not|never|nor|without|cannot|cant|dont|neither)\b"
_DENIAL_REACH = 7  # words
_NEW_CLAUSE = r"\bbut\b|\band (?:you|may|can)\b|, you\b"
_REST_OF_SUBJECT = r"(?: (?!but\b|is\b|are\b|and (?:you|do|never)\b)\w+){0,4}"
_DENIED_AFTER = (
    _REST_OF_SUBJECT + r"(?: (?:is|are) (?:not|never)| arent| isnt"
    r"|(?: is| are)? (?:forbidden|prohibited|illegal|banned|not allowed))"
)
_OWN_VERB = _REST_OF_SUBJECT + r" (?:is|are) "

_DIAGONAL = (
    r"\bdiagonal\w*|\b(?:eight|8) (?:directions|neighbou?r\w*)"
    r"|\bcorner to corner|\b(?:like|as) a (?:chess )?(?:king|queen)"
)
_ONLY_SIDES = (
    r"(?:horizontally (?:or|and) vertically|vertically (?:or|and) horizontally"
    r"|up,? (?:or |and )?down|left,? (?:or |and )?right|orthogonal)"
    r"(?:,? (?:or |and )?(?:left|right|across|sideways|up|down))*"
    r"(?: only|[.;]|, (?!or|and|left|right|up|down)\w\w)"
)
"""A list of directions that was read to its end."""
_U_TURN = (
    r"\bu ?turn\w*|\b(?:doubl|turn)\w* (?:straight )?back|\bstraight back|\brevers\w+ (?:your )?direction"
)
_EVERY_OTHER = r"every (?:second|other) (?:move|jump|turn|step)|\balternat\w+"
_FLIPPED = r"diagonal|backward|tail"
_COLOUR_CHANGE = (
    r"(?:different|another|other|opposite) colou?r|chang\w+ colou?rs?"
    r"|alternat\w+ (?:\w+ )?(?:colou?rs?|red|blue)"
)
_ONE_STEP = (
    r"\bone (?:square|cell|space|step|box|arrow) (?:at a time|only|in the direction)"
    r"|\bnext (?:square|cell|box)"
)


def stances(text: str, maze: SymbolMaze, rule: Sequence[str]) -> dict[str, bool | None]:
    """By rule word: allowed, forbidden, or None if it is not spoken of. `rule` is what else was stated."""
    steps = "sequence" in rule or "path" in rule
    if not re.search(_ENGLISH, text):
        allowed = re.search(r"\bdiagona", text) and not re.search(_FOREIGN_DENIAL, text)
        return {"diagonal": True} if allowed and steps and not maze.layout.is_honeycomb else {}
    sentences = re.split(r"[.;!?]+", text)
    found = {"u-turn": _stance(_U_TURN, sentences)}
    if maze.layout.is_honeycomb:
        return found
    # Where circles switch diagonals on and off, a mention of diagonals is about them.
    toggles = "circle" in text and any(tile.circled for tile in maze.tally)
    if any(re.search(_EVERY_OTHER, sentence) and re.search(_FLIPPED, sentence) for sentence in sentences):
        found["alternate"] = True
    elif maze.kind is Kind.ARROW:
        found["one-step"] = bool(re.search(_ONE_STEP, text)) or None
    elif not toggles:
        found["diagonal"] = _stance(_DIAGONAL, sentences)
        if found["diagonal"] is None and steps and "diag" not in text and re.search(_ONLY_SIDES, text):
            found["diagonal"] = False
    if len(maze.colours) > 1 and not any(word.startswith("order=") for word in rule):
        found["colour-change"] = _stance(_COLOUR_CHANGE, sentences) or None
    return found


def _stance(topic: str, sentences: list[str]) -> bool | None:
    """None unless the topic comes up, and every mention of it agrees."""
    said = {_is_allowed(match) for sentence in sentences for match in re.finditer(topic, sentence)}
    return said.pop() if len(said) == 1 else None


def _is_allowed(mention: re.Match[str]) -> bool:
    before, after = mention.string[: mention.start()], mention.string[mention.end() :]
    if re.match(_OWN_VERB, after) and before.rstrip().endswith(","):
        before = ""  # a clause of its own: "No U-turns, diagonal moves are fine"
    clause = re.split(_NEW_CLAUSE, before)[-1].split()[-_DENIAL_REACH:]
    return not (re.search(_DENIAL, " ".join(clause)) or re.match(_DENIED_AFTER, after))
