"""What a caption says about a symbol maze's rule. Common rules are known in other languages too."""

import re
import unicodedata
from collections.abc import Iterator
from difflib import get_close_matches

from mazelens.solver.places import Cell
from mazelens.solver.symbols.clues import CLEAR_MARK, Clues, EndMark
from mazelens.solver.symbols.grid import Kind, SymbolMaze
from mazelens.solver.symbols.movement import LONG_RUN

from .instructions import asking

_KEY_WORDS = ("diagonally", "diagonal", "horizontally", "vertically", "sequence", "alternate")
_OFTEN_MISREAD = ("letter", "number", "follow", "pattern", "multiples", "backwards")
_ENGLISH = r"\b(?:the|you|your|and|or|moves?|steps?|allowed|diagonally|turns?|follow)\b"
_DENIAL = r"\b(?:no|not|never|nor|without|cannot|cant|dont|neither)\b"
_FOREIGN_DENIAL = (
    r"\b(?:no|non|nao|nunca|ni|sin|sem|senza|ne|pas|sans|nicht|ohne|niet|geen|ikke|inte)\b"
    r"|\b(?:kein|interdit|proh?ibi|verbo|vietat)"
)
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
_ONE_STEP = (
    r"\bone (?:square|cell|space|step|box|arrow) (?:at a time|only|in the direction)"
    r"|\bnext (?:square|cell|box)"
)
_JUMP = (
    r"\b(?:jump|hop|leap|bounce)\w*|how (?:far|many (?:squares|cells|spaces|steps))|that (?:many|number of)"
)
_SEQUENCE = r"\bsequence|\bin (?:\w+ )?order\b(?! to)|\bpattern\b|\balphabetical|\bspell"
_MAYBE_SEQUENCE = r"\bcount(?:ing)?\b|\balphabet"
"""But a sheet from an alphabet series may say to follow one letter, and then to count them."""
_FOLLOW = (
    r"\b(?:follow\w*|colou?r\w*|shade|circle|connect\w*|dab|dot|trace|only|through|path of"
    r"|step\w* on|highlight)\b"
)
_A_SYMBOL = r"(?:letter|number|word|letra|lettre|lettera|litere|buchstaben?|numero|nombre|chiffre|zahl)s?"
_SOME_PICTURES = rf"{_FOLLOW}(?: all| only)? the (?:\w+ )?\w+[^s\W]s\b"
_AVOID = r"\b(?:avoid\w*|not|never|dont|except|without)\b(?: \w+){0,4} $"
_NUMERALS = "one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_NUMBER_KINDS = {
    "even": r"\beven (?:number|maze|path)|\bevens\b|\b(?:nombres?|numer\w+) (?:pairs?|pares|pari)\b"
    r"|\bgeraden? zahl",
    "odd": r"\bodd (?:number|maze|path)|\bodds\b|\bimpairs?\b|\bimpares\b|\bdispari\b|\bungeraden?\b",
    "prime": r"\bprime(?:s| numbers?)\b|\b(?:nombres?|numer\w+) (?:premiers?|primos?|primi)\b"
    r"|\bprimzahl|\bpriemgetal",
}
_OF_A_NUMBER = {
    "multiples": r"\b(?:multipl(?:es?|os?|i)|vielfachen?|veelvouden|divisibles?|table) (?:of|by|de|di|von"
    r"|van|par|por) (\d{1,3})\b"
    r"|\b(\d{1,3}) ?(?:times|x) tables?",
    "factors": r"\b(?:factors?|divisors?|diviseurs?|divisores|teiler) (?:of|de|von) (\d{1,4})\b",
}
_BEYOND_OUR_RULES = (
    r"\b(?:adds? up|sums?|subtract\w*|multiply|equals?|equivalent|rhym\w+|knights?|synonyms?|nouns?|verbs?)\b"
    r"|\b(?:greater|less|more|bigger|smaller|larger|higher|lower) than (?:\d|the (?:last|one"
    r"|number|previous))"
    r"|\b(?:square|cube|composite|triangular|negative|digit) numbers|\bconsonants|\bhidden\b"
    r"|\bfind (?:\w+ ){0,3}words?\b"
    r"|\b(?:begins?|starts?|ends?)(?:ning|ing)? with the (?:\w+ )?sound|\b(?:increase|decrease)s? by"
    r"|\b(?:that|which) (?:begin|start|end)s? (?:with|in)|\brounds? to|\b(?:ones|tens|hundreds) place"
    r"|\bbetween \d|\b(?:bigger|larger|higher|greater|smaller|lower) number"
    r"|\bnot (?:a )?(?:multiple|divisible)|\b(?:multiples of|divisible by) (?:both )?\d+ (?:and|or) \d"
    r"|\bletters (?P<one>[a-z]) (?:and|or) (?!(?P=one))[a-z]\b"
)
_CASES = (
    r"\b(?:upper ?case|upper (?:and|or)|capitals?|big (?:letter|[a-z]\b))",
    r"\b(?:lower ?case|lower (?:and|or)|(?:small|little) (?:letter|[a-z]\b))",
)
_CORNER = (
    r"\b(start|begin|from|reach|to|end|finish)(?:s|ing|ning)? (?:(?:at|in|on|from) )?(?:the )?"
    r"(top|upper|bottom|lower) (left|right)"
)
_COMMON = 0.1
"""The share of the cells that a symbol must fill to be the one to follow."""


def read_clues(caption: str, maze: SymbolMaze, *, both_cases: bool = False) -> Clues:
    """What the caption states outright. Whatever it leaves unsaid, or says both ways, stays open.

    `both_cases` says that the grid has capitals and small letters, which its tiles do not tell apart.

    >>> from mazelens.solver.symbols.text import parse_grid
    >>> clues = read_clues("Colour the even numbers, but not diagonally.", parse_grid("1 2 3"))
    >>> clues.stated, clues.denied
    (('path', 'only=even'), ('diagonal',))
    """
    text = _cleaned(caption)
    if maze.kind is Kind.LETTER:
        text = re.sub(r"(?<=\b[a-z], )0\b|(?<=, )0(?=[,.])|\b0(?=, [a-z0]\b)", "o", text)
    first, last = _range(text, maze)
    stated = _family_and_test(text, maze, ranged=first is not None)
    if not re.search(_ENGLISH, text):
        allowed = re.search(r"\bdiagona", text) and not re.search(_FOREIGN_DENIAL, text)
        stated += ["diagonal"] * bool(
            allowed and {"sequence", "path"} & set(stated) and not maze.layout.is_honeycomb
        )
        return Clues(tuple(stated), (), first, last)
    stances = _stances(text, maze, stated)
    stated += [word for word, allowed in stances.items() if allowed]
    denied = [word for word, allowed in stances.items() if allowed is False]
    if "sequence" in stated and _order(text, maze) == maze.symbols:
        denied.append("order")
    unexplained = asking(caption, _BEYOND_OUR_RULES)
    if not any(word.startswith("only=") for word in stated) and maze.kind is not Kind.PICTURE:
        unexplained += asking(caption)
    if both_cases and len(cases := [case for case in _CASES if re.search(case, text)]) == 1:
        unexplained += asking(caption, cases[0])
    return Clues(tuple(stated), tuple(denied), first, last, tuple(dict.fromkeys(unexplained)))


def named_corners(caption: str, maze: SymbolMaze) -> Iterator[EndMark]:
    """As in "begin at the top left and reach the bottom right"."""
    for verb, height, side in re.findall(_CORNER, _cleaned(caption)):
        cell = Cell(
            0 if height in ("top", "upper") else maze.rows - 1, 0 if side == "left" else maze.columns - 1
        )
        if cell in maze.filled:
            weights = (CLEAR_MARK + 1, -CLEAR_MARK)
            yield EndMark((cell,), *weights[:: 1 if verb in ("start", "begin", "from") else -1])


def _stances(text: str, maze: SymbolMaze, stated: list[str]) -> dict[str, bool | None]:
    """Whether each twist is allowed, forbidden or not spoken of."""
    sentences = re.split(r"[.;!?]+", text)
    stances = {"u-turn": _stance(_U_TURN, sentences)}
    if maze.layout.is_honeycomb:
        return stances
    if any(re.search(_EVERY_OTHER, s) and re.search(r"diagonal|backward|tail", s) for s in sentences):
        stances["alternate"] = True
    elif maze.kind is Kind.ARROW:
        stances["one-step"] = bool(re.search(_ONE_STEP, text)) or None
    elif not any(tile.circled for tile in maze.tally) or "circle" not in text:
        stances["diagonal"] = _stance(_DIAGONAL, sentences)
        if stances["diagonal"] is None and {"sequence", "path"} & set(stated) and _names_only_sides(text):
            stances["diagonal"] = False
    if len(maze.colours) > 1 and not any(word.startswith("order=") for word in stated):
        stances["colour-change"] = _stance(_COLOUR_CHANGE, sentences) or None
    return stances


def _cleaned(caption: str) -> str:
    text = re.sub(r"(?<=[a-z]{2})-\s*\n\s*", "", caption.lower())
    text = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))
    text = re.sub(r"(?<![-\w])(\d+|[a-z]) ?[-\u2013] ?(\d+|[a-z])\b(?! ?-)", r"\1 to \2", text)
    text = re.sub(rf"\b(by|in|of|number) ({'|'.join(_NUMERALS)})(?:e?s)?\b", _in_digits, text)
    text = re.sub(r"->|→|[,>]", ", ", re.sub(r"['\u2019]", "", text))
    text = re.sub(r"[^\w,.;!?]+", " ", text).replace(" ,", ",")
    return re.sub(r"[a-z]{5,}", lambda word: _respelled(word[0]), text)


def _in_digits(match: re.Match[str]) -> str:
    return f"{match[1]} {_NUMERALS.index(match[2]) + 1}"


def _respelled(word: str) -> str:
    shortened = (
        known
        for known in _OFTEN_MISREAD
        if any(known[:i] + known[i + 1 :] == word for i in range(len(known) - known.endswith("s")))
    )
    close = get_close_matches(word, _KEY_WORDS, n=1, cutoff=0.78) if len(word) > 6 else []
    return next(iter([*shortened, *close]), word)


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


def _family_and_test(text: str, maze: SymbolMaze, *, ranged: bool) -> list[str]:
    order = [f"order={'-'.join(names)}"] if (names := _order(text, maze)) else []
    if maze.kind is Kind.ARROW:
        return ["arrow"] * ("arrow" in text) + order
    followed = _followed(text, maze)
    ordered = ranged or bool(
        re.search(_SEQUENCE, text) or (re.search(_MAYBE_SEQUENCE, text) and not followed)
    )
    if maze.kind is Kind.LETTER and re.search(rf"{_FOLLOW}(?: all)?(?: the)? vowels", text):
        return ["path", "only=vowel"]
    if maze.kind is Kind.NUMBER:
        if step := _step(text):
            return ["sequence", f"count-by={step}"]
        if test := _number_test(text):
            return ["sequence"] if re.search(r"\bin order\b(?! to)", text) else ["path", f"only={test}"]
        if re.search(_JUMP, text) and max(map(len, maze.symbols)) < 3 and len(maze.symbols) <= 12:
            return [] if ordered else ["jump", *(order if set(names) <= set(maze.colours) else ())]
    if ordered or (order and maze.kind is not Kind.NUMBER):
        return ["sequence", *(order if names != maze.symbols else ())]
    if followed:
        return ["path", f"only={followed}"]
    return ["path"] if maze.kind is Kind.PICTURE and re.search(_SOME_PICTURES, text) else []


def _step(text: str) -> int | None:
    """As in "count backwards by 5s", or "de 5 en 5"."""
    match = re.search(r"\bcount\w*(?: \w+){0,3}? (?:by|in) (\d{1,3})(?: ?s)?\b", text)
    match = match or re.search(r"\b(?:de|di) (\d{1,3}) (?:en|em|in) \1\b", text)
    if not match or not int(match[1]):
        return None
    return -int(match[1]) if re.search(r"\bcount\w* (?:\w+ ){0,3}(?:back\w*|down)\b", text) else int(match[1])


def _number_test(text: str) -> str | None:
    tests = set()
    for kind, words in _NUMBER_KINDS.items():
        for match in re.finditer(words, text):
            avoided = re.search(_AVOID, text[: match.start()])
            tests.add({"even": "odd", "odd": "even"}.get(kind) if avoided else kind)
    for kind, words in _OF_A_NUMBER.items():
        for match in re.finditer(words, text):
            number = int(match[1] or match[2])
            tests.add(
                f"{kind}-of-{number}" if number and not re.search(_AVOID, text[: match.start()]) else None
            )
    return (
        tests.pop()
        if len(tests) == 1 and not re.search(r"\b(?:odd|even) (?:and|or) (?:odd|even)", text)
        else None
    )


def _followed(text: str, maze: SymbolMaze) -> str | None:
    """The one letter, number, word or colour that the caption says to keep to, if the grid is rich in it."""
    named = set()
    for name in (*maze.symbols, *maze.colours):
        spelled = re.escape(name)
        if name in maze.colours:
            words = rf"{_FOLLOW}(?: all)?(?: the)? {spelled}\b"
        else:
            words = rf"\b{_A_SYMBOL} {spelled}(?:{spelled}|s)?\b|{_FOLLOW}(?: all)? the {spelled}s\b"
        held = sum(count for tile, count in maze.tally.items() if name in (tile.symbol, tile.colour))
        mentions = (
            match for match in re.finditer(words, text) if not re.search(_AVOID, text[: match.start()])
        )
        if held >= _COMMON * len(maze.filled) and any(not _names_an_end(text, m.start()) for m in mentions):
            named.add(name)
    return named.pop() if len(named) == 1 else None


def _names_an_end(text: str, place: int) -> bool:
    return bool(
        re.search(
            r"\b(?:at|on|from|to|reach|desde|hasta|depuis|von|bis) (?:the |la |el |le )?$", text[:place]
        )
        and "only" not in text
    )


def _range(text: str, maze: SymbolMaze) -> tuple[str | None, str | None]:
    """As in "from 1 to 20" or "from A to Z"."""
    ranges = re.findall(r"\b(\d{1,4}|[a-z]) (?:to|through|thru|al?|ate|bis|tot|do) (\d{1,4}|[a-z])\b", text)
    for first, last in ranges if len(maze.symbols) >= LONG_RUN else ():
        # "Ages 4 to 6" is too short a run.
        if {first, last} <= set(maze.symbols) and abs(
            maze.symbols.index(first) - maze.symbols.index(last)
        ) > 4:
            return first, last
    return None, None


def _order(text: str, maze: SymbolMaze) -> tuple[str, ...]:
    """The longest list of the grid's own symbols or colours that does not merely begin a longer one."""
    for names in (maze.colours, () if maze.kind is Kind.PICTURE else maze.symbols):
        if len(names) < 2:
            continue
        one = "(?:{})".format("|".join(map(re.escape, names)))
        runs = re.findall(rf"\b{one}(?:,? (?:then |and )?{one}\b){{2,}}", text)
        lists = [re.findall(rf"\b{one}\b", run) for run in runs]
        if maze.kind is Kind.LETTER and names is maze.symbols:
            spelled = re.findall(
                r"\bspell\w* (?:out )?(?:the (?:word|name) )?(\w{3,})|\b(\w{2,5}) pattern", text
            )
            words = ("".join(found) for found in spelled)
            lists += [
                list(word) for word in words if set(word) <= set(names) and word not in ("the", "out", "your")
            ]
        whole = [_period(run) for run in lists if set(run) == set(names) or not _begins(run, names)]
        if whole := [run for run in whole if len(run) > 1]:
            return max(whole, key=len)
    return ()


def _begins(run: list[str], names: tuple[str, ...]) -> bool:
    """Whether a list may be only the first of a longer count or of the alphabet."""
    if len(set(run)) < len(run):
        return False
    return run[0].isdecimal() or "".join(run) in "".join(names) or "".join(run)[::-1] in "".join(names)


def _period(run: list[str]) -> tuple[str, ...]:
    """The shortest beginning of which the run is a repetition: a, b, c, a, b gives a, b, c."""
    length = next(n for n in range(1, len(run) + 1) if run[n:] == run[: len(run) - n])
    return tuple(run[:length])
