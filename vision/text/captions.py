"""What a caption, in English and as Tesseract spells it, says about a maze's rule."""

import re
from difflib import get_close_matches

from mazelens.solver.symbols.grid import Kind, SymbolMaze
from mazelens.solver.symbols.inference import Clues
from mazelens.solver.symbols.rules import Family

_KEY_WORDS = ("diagonally", "diagonal", "horizontally", "vertically", "sequence", "alternate")
_ENGLISH = r"\b(?:the|you|and|or|moves?|steps?|allowed|diagonally|turns?|follow)\b"
_DENIAL = r"\b(?:no|not|never|nor|without|cannot|cant|dont|neither)\b"
_SUBJECT = r"(?: (?!but\b|is\b|are\b|and (?:you|do|never)\b)\w+){0,4}"
_DENIED_AFTER = (
    _SUBJECT + r"(?: (?:is|are) (?:not|never)| arent| isnt"
    r"|(?: is| are)? (?:forbidden|prohibited|illegal|banned|not allowed))"
)
_PERMITTED_AFTER = _SUBJECT + r" (?:is|are) "
_DIAGONAL = (
    r"\bdiagonal\w*|\b(?:eight|8) (?:directions|neighbou?r\w*)"
    r"|\bcorner to corner|\b(?:like|as) a (?:chess )?(?:king|queen)"
)
_SIDES = (
    r"horizontally (?:or|and) vertically|vertically (?:or|and) horizontally"
    r"|up,? (?:or |and )?down|left,? (?:or |and )?right|orthogonal"
)
_U_TURN = (
    r"\bu ?turn\w*|\b(?:doubl|turn)\w* (?:straight )?back|\bstraight back|\brevers\w+ (?:your )?direction"
)
_EVERY_OTHER = r"every (?:second|other) (?:move|jump|turn|step)|\balternat\w+"
_COLOUR_CHANGE = (
    r"(?:different|another|other|opposite) colou?r|chang\w+ colou?rs?"
    r"|alternat\w+ (?:\w+ )?(?:colou?rs?|red|blue)"
)
_FAMILIES = {
    Family.JUMP: r"\b(?:jump|hop|leap|bounce)\w*|how (?:far|many (?:squares|cells|spaces|steps))",
    Family.SEQUENCE: r"\bsequence|\bin (?:\w+ )?order\b|\bpattern\b|\bcount(?:ing)?\b|\balphabet|\bspell",
}


def read_clues(caption: str, maze: SymbolMaze) -> Clues:
    """What the caption states outright. Whatever it leaves unsaid, or says both ways, stays open.

    >>> from mazelens.solver.symbols.text import parse_grid
    >>> read_clues("Move across or down, but not diagonally.", parse_grid("a b c")).diagonal
    False
    """
    text = _cleaned(caption)
    if not re.search(_ENGLISH, text):  # "diagonal" is a word in many tongues, but "not" is not
        return Clues()
    sentences = re.split(r"[.;!?]+", text)
    flipping = any(re.search(_EVERY_OTHER, s) and re.search(r"diagonal|backward|tail", s) for s in sentences)
    family = _family(text, maze)
    diagonal = None if flipping or "circle" in text else _stance(_DIAGONAL, sentences)
    if diagonal is None and family is Family.SEQUENCE and _names_only_sides(text):
        diagonal = False
    return Clues(
        family,
        diagonal,
        u_turn=_stance(_U_TURN, sentences),
        alternate=flipping or None,
        colour_change=(len(maze.colours) > 1 and _stance(_COLOUR_CHANGE, sentences)) or None,
        order=_order(text, maze) if family is not Family.JUMP or maze.colours else (),
    )


def _cleaned(caption: str) -> str:
    text = re.sub(r"(?<=[a-z]{2})-\s*\n\s*", "", caption.lower())
    text = re.sub(r"->|→|[,>]", ", ", re.sub(r"['\u2019]", "", text))
    text = re.sub(r"[^\w,.;!?]+", " ", text).replace(" ,", ",")
    return re.sub(r"[a-z]{7,}", lambda word: _respelled(word[0]), text)


def _respelled(word: str) -> str:
    return next(iter(get_close_matches(word, _KEY_WORDS, n=1, cutoff=0.78)), word)


def _stance(topic: str, sentences: list[str]) -> bool | None:
    """Whether the caption allows something, forbids it, or neither."""
    stances = set()
    for sentence in sentences:
        for match in re.finditer(topic, sentence):
            before, after = sentence[: match.start()], sentence[match.end() :]
            if re.match(_PERMITTED_AFTER, after) and before.rstrip().endswith(","):
                before = ""  # a clause of its own: "No U-turns, diagonal moves are fine"
            clause = re.split(r"\bbut\b|\band (?:you|may|can)\b|, you\b", before)[-1].split()[-7:]
            stances.add(not (re.search(_DENIAL, " ".join(clause)) or re.match(_DENIED_AFTER, after)))
    return stances.pop() if len(stances) == 1 else None


def _names_only_sides(text: str) -> bool:
    """A list of directions that was read to its end, with no diagonal in it."""
    more = r"(?:,? (?:or |and )?(?:left|right|across|sideways|up|down))*"
    end = r"(?: only|[.;]|, (?!or|and|left|right|up|down)\w\w)"
    return "diag" not in text and bool(re.search(rf"(?:{_SIDES}){more}{end}", text))


def _family(text: str, maze: SymbolMaze) -> Family | None:
    if maze.kind is Kind.ARROW:
        return Family.ARROW if "arrow" in text else None
    named = [family for family, words in _FAMILIES.items() if re.search(words, text)]
    if maze.kind is not Kind.NUMBER:
        return Family.SEQUENCE if Family.SEQUENCE in named else None
    return named[0] if len(named) == 1 else None


def _order(text: str, maze: SymbolMaze) -> tuple[str, ...]:
    """The longest list of the grid's own symbols or colours that uses them all."""
    for names in (maze.colours, maze.symbols):
        if len(names) < 2 or maze.kind is Kind.PICTURE:
            continue
        one = "(?:{})".format("|".join(map(re.escape, names)))
        lists = [
            re.findall(rf"\b{one}\b", run)
            for run in re.findall(rf"\b{one}(?:,? (?:then )?{one}\b){{2,}}", text)
        ]
        complete = [_period(run) for run in lists if set(run) == set(names)]
        if names is maze.symbols:
            complete += [
                (*spelled,)
                for spelled in re.findall(r"\bspell\w* (?:out )?(?:the word )?(\w+)", text)
                if set(spelled) == set(names)
            ]
        if complete:
            return max(complete, key=len)
    return ()


def _period(run: list[str]) -> tuple[str, ...]:
    """The shortest beginning of which the run is a repetition: a, b, c, a, b gives a, b, c."""
    length = next(n for n in range(1, len(run) + 1) if run[n:] == run[: len(run) - n])
    return tuple(run[:length])
