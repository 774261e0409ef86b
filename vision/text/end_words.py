"""Which print names a maze's start or goal: START, FINISH, "exit here", ZIEL and their like."""

import math
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from .ocr import TextBox
from .page import PageText, TextLine


class Role(StrEnum):
    START = "start"
    GOAL = "goal"


class Meaning(NamedTuple):
    role: Role
    strength: float
    """From 0 to 1: START is 1, a misread word or one with other uses, such as IN, is less."""


@dataclass(frozen=True)
class EndWord:
    """A label on the page that names an end."""

    role: Role
    strength: float
    """That of its meaning, times the score of its reading."""
    line: TextLine

    def is_the_same_print(self, other: "EndWord") -> bool:
        apart = math.dist(self.line.box.centre, other.line.box.centre)
        return self.role is other.role and apart < max(self.line.box.length, other.line.box.length) / 2


# Accents are dropped before words are compared.
_PLAIN = {
    Role.START: """
        start starts starting begin beginning enter entrance entry depart entree debut
        anfang eingang beginn inicio entrada comienzo comienza empieza comeco comece partida
        inizio partenza entrata ingresso ingang indgang inngang alku lahto poczatek wejscie
        baslangic basla giris mulai masuk rajt bejarat старт начало вход αρχη 起点 起點 入口 开始 開始
        スタート いりぐち 출발 시작 입구
    """,
    Role.GOAL: """
        finish finished exit goal end ends arrivee sortie ziel ende ausgang meta llegada
        chegada saida arrivo uscita traguardo fine einde uitgang udgang utgang maali koniec
        wyjscie bitis cikis selesai keluar kijarat финиш конец выход τελος 终点 終點 出口 结束 ゴール
        でぐち 도착 출구
    """,
}
_WITH_OTHER_USES = {
    Role.START: "in go from",
    Role.GOAL: "out home stop fin fim final mal slut cil cel doel done win winner target "
    "salida",  # the exit, but on a race track the start
}
_INITIALS = {"s": Role.START, "f": Role.GOAL, "g": Role.GOAL, "e": Role.GOAL}
_FILLERS = "here the way line point you are is at maze hier ici aqui qui la le el de".split()  # noqa: SIM905
_BUTTONS = {"reset", "restart", "generate", "solve", "pause", "clear", "new game", "new maze"}
_ALSO_BUTTONS = {"start", "stop", "exit", "go"}
_LOOKALIKES = str.maketrans("015$|", "oissi")
_OTHER_USES, _MISREAD, INITIAL = 0.6, 0.7, 0.3
_LONE_LETTER, _LONGEST_LABEL = 1.4, 9.0  # a box's length over its thickness
_PLAINLY_READ = 0.85  # a dot or a face reads as some letter, but less surely
_SECOND_SIDE = 480  # pixels; it finds as many missed labels as a finer search does
_FEW_LETTERS = 6  # among more lone letters than this, an S or an F means nothing


def folded(text: str) -> str:
    """In lower case, and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold().replace("\u0131", "i"))
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", letters))


_WORDS = {
    folded(word): Meaning(role, strength)
    for table, strength in ((_PLAIN, 1.0), (_WITH_OTHER_USES, _OTHER_USES))
    for role, words in table.items()
    for word in words.split()
}
_NOT_MISREAD = re.compile(r"stars?|smart|star[ek]|state|tart|being|goa[td]|[cf]oal|edit|exist|center")


def meaning_of(text: str) -> Meaning | None:
    """The end that a label names, if that is all it says.

    >>> meaning_of("Start here!").role, meaning_of("FIN1SH").role, meaning_of("Start at the top")
    (<Role.START: 'start'>, <Role.GOAL: 'goal'>, None)
    """
    words = re.findall(r"[^\W_]+", folded(text))
    if len(words) == 1 and words[0] in _INITIALS:
        return Meaning(_INITIALS[words[0]], INITIAL) if text.strip().isupper() else None
    if words == ["you", "are", "here"]:
        return Meaning(Role.START, 1.0)
    if len(words) > 1 and all(len(word) <= 2 for word in words):  # letters set wide apart
        words = ["".join(words)]
    # A stray character is an arrow or a bit of wall beside the word; a number tells several starts apart.
    kept = [word for word in words if word not in _FILLERS and (len(word) > 1 or word in _WORDS)]
    if len(kept) != 1 or len(words) > 3:
        return None
    word = re.sub(r"(?<=...)here$", "", kept[0])
    return _WORDS.get(word) or _misread(word)


def end_words(lines: Iterable[TextLine]) -> list[EndWord]:
    """The labels among lines of print. A word that only ends or begins a paragraph is none."""
    lines = list(lines)
    if sum(len(line.text) == 1 for line in lines) > _FEW_LETTERS:
        lines = [line for line in lines if len(line.text) > 1]
    buttons = [line.box for line in lines if folded(line.text) in _BUTTONS]
    lines = [line for line in lines if not _is_a_button(line, buttons)]
    prose = [line.box for line in lines if len(line.text.split()) >= 4]
    return [
        EndWord(meaning.role, meaning.strength * line.score, line)
        for line in lines
        if (meaning := meaning_of(line.text))
        and not (_reads_as_prose(line.text) and any(_continues(line.box, above) for above in prose))
    ]


def find_end_words(page: PageText) -> list[EndWord]:
    """The labels on a page. One that names just one end is searched again, since it mostly names both."""
    words = _labels_in(page, page.boxes)
    if len(named := {word.role for word in words if word.strength > INITIAL}) == 1:
        again = _labels_in(page, page.boxes_at(_SECOND_SIDE))
        words += [word for word in again if word.role not in named and word.strength > INITIAL]
    return words


def words_in_marks(page: PageText, marks: Iterable[TextBox]) -> list[EndWord]:
    """The labels in boxes that the search of the page may have missed. Among other letters, an E is none."""
    lines = [line for line in page.read(marks) if line.score > _PLAINLY_READ]
    if any(len(line.text) == 1 and meaning_of(line.text) for line in lines):
        lone = page.lines(lambda box: box.length < _LONE_LETTER * box.thickness)
        if sum(line.text.isalpha() and not meaning_of(line.text) for line in {*lines, *lone}) > 1:
            lines = [line for line in lines if len(line.text) > 1]
    return end_words(lines)


def _labels_in(page: PageText, boxes: list[TextBox]) -> list[EndWord]:
    """Long lines are left unread, unless a label may be the last word of one."""
    lettered = sum(box.length < _LONE_LETTER * box.thickness for box in boxes) > 2 * _FEW_LETTERS
    shortest = _LONE_LETTER if lettered else 0
    long = [box for box in boxes if box.length > _LONGEST_LABEL * box.thickness]
    short = page.read(box for box in boxes if box.length >= shortest * box.thickness and box not in long)
    suspects = [line.box for line in short if meaning_of(line.text) and _reads_as_prose(line.text)]
    above = page.read(box for box in long if any(_continues(suspect, box) for suspect in suspects))
    return end_words(short + above)


def _misread(word: str) -> Meaning | None:
    if _NOT_MISREAD.fullmatch(word) or word.isdigit():
        return None
    word = word.translate(_LOOKALIKES)
    near = {
        meaning
        for known, meaning in _WORDS.items()
        if known == word or (meaning.strength == 1 and _is_long(known) and _one_edit_apart(word, known))
    }
    if len({meaning.role for meaning in near}) != 1:
        return None
    return Meaning(max(near).role, max(near).strength * _MISREAD)


def _is_long(word: str) -> bool:
    """Whether one wrong letter leaves it recognisable. Short foreign words lie too near English ones."""
    return len(word) >= 6 or word in ("start", "enter", "begin", "exit", "goal")


def _one_edit_apart(first: str, second: str) -> bool:
    shorter, longer = sorted((first, second), key=len)
    if len(shorter) == len(longer):
        return sum(a != b for a, b in zip(first, second, strict=True)) == 1
    return len(shorter) >= 4 and any(longer[:i] + longer[i + 1 :] == shorter for i in range(len(longer)))


def _is_a_button(line: TextLine, buttons: list[TextBox]) -> bool:
    """Whether it may be one, and stands in a row or a column with a program's other buttons."""
    offsets = (np.abs(np.subtract(line.box.centre, box.centre)) for box in buttons)
    return folded(line.text) in _ALSO_BUTTONS and any(each.min() < line.box.thickness for each in offsets)


def _reads_as_prose(text: str) -> bool:
    return text.endswith(".") or text[0].islower()


def _continues(box: TextBox, above: TextBox) -> bool:
    """Whether a box lies as the next line of a paragraph would."""
    top_left, top_right = above.corners[:2]
    along = (top_right - top_left) / above.width
    offset = np.subtract(box.centre, above.centre)
    across, down = float(offset @ along), float(offset @ (-along[1], along[0]))
    return abs(across) < above.width / 2 and 0 < down < 1.6 * above.height and box.height < 1.5 * above.height
