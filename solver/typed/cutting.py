"""Cutting a text into rows of cells, for a maze of blocks: by a delimiter, by spaces or by characters."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache, partial
from itertools import pairwise

from ..text_lines import NumberedLine
from .marked_walls import GOAL_MARKS, PLAIN_FLOOR, START_MARKS
from .rows import Rows

_DELIMITERS = ",;\t|"
_SEPARATORS = str.maketrans("", "", ' \t,;"')
_CELL_WORDS = re.compile(rf"\b(?:true|false|{'|'.join((*START_MARKS, *GOAL_MARKS))})\b", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,4}(?:\.0*(?:e\+0+)?|e\+0+)", re.IGNORECASE)
_ONE_CELL = re.compile(
    rf".|-?[1-9][0-9]?|100|255|{_WHOLE_NUMBER.pattern}|{_CELL_WORDS.pattern}", re.IGNORECASE
)
_FEW_NUMBERS = re.compile(r"[^\w#]*(?:(?:0|[1-9][0-9]{0,3})(?:[^\w#]|x)*){1,8}")
_RULING = re.compile(r"[\s|+:=-]+")
_LABEL = re.compile(
    rf"^\s*({'|'.join((*START_MARKS, *GOAL_MARKS))}) ?-+>|<-+ ?({'|'.join((*START_MARKS, *GOAL_MARKS))})$",
    re.IGNORECASE,
)
_SAMPLED_LINES, _SAMPLED_CHARACTERS = 200, 2000
_COMMON = 0.05  # of the characters
_MOSTLY = 0.8
_LEAST_ROWS = 3  # of a maze


def cut_rows(lines: list[NumberedLine]) -> Rows | None:
    """None if there are not two lines that look alike."""
    lines, labelled = _without_labels(lines)
    typed = [line for line in lines if line.text.strip()]
    if _delimiter(rows := [line for line in typed if not _RULING.fullmatch(line.text)]) == "|":
        typed = rows
    is_row = _find_rows(typed)
    if sum(is_row) < 2:
        return None
    first, last = is_row.index(True), len(typed) - is_row[::-1].index(True)
    body, others = typed[first:last], typed[:first] + typed[last:]
    if delimiter := _delimiter(body):
        rows_cut = _by_delimiter(body, delimiter)
    elif _is_spaced(body):
        rows_cut = _by_spaces(body)
    else:
        rows_cut = _with_labelled_gaps(_with_blank_margins(_by_characters(body), lines), labelled)
    faults = [
        f"Line {line.number} lies among the rows but is not one: correct or remove it."
        for line, fits in zip(body, is_row[first:last], strict=True)
        if not fits and _is_wordy(line.text)
    ]
    faults += _spoilt_rows([*typed[:first][-1:], *typed[last:][:1]], rows_cut, delimiter) + _even_parts(body)
    return replace(rows_cut, other_lines=others, faults=faults + rows_cut.faults)


def rows_of_cells(cells: list[list[str]], line_numbers: list[int], column_numbers: list[int]) -> Rows:
    """Rows that are cut already, as a sheet's are."""
    rows = Rows([list(map(_cell, row)) for row in cells], line_numbers, [], column_numbers=column_numbers)
    return _without_headings(rows)


def _spoilt_rows(neighbours: list[NumberedLine], rows: Rows, delimiter: str | None) -> list[str]:
    """A first or last row with a word in one cell, such as #DIV/0!, must not pass for a title."""
    faults, symbols = [], rows.counts.keys() - {" "}
    for line in neighbours:
        cells = list(map(_cell, line.text.split(delimiter)))
        odd = [cell for cell in cells if cell not in symbols]
        if len(odd) == 1 and len(cells) > 3 and any(len(row) == len(cells) for row in rows.cells):
            faults.append(f"Line {line.number} holds '{odd[0][:20]}', which is no cell: correct it.")
    return faults


def _even_parts(body: list[NumberedLine]) -> list[str]:
    """Blank lines that part the rows into blocks of one height may well part mazes."""
    breaks = [index for index in range(1, len(body)) if body[index].number > body[index - 1].number + 1]
    heights = {end - begin for begin, end in pairwise([0, *breaks, len(body)])}
    if not breaks or len(heights) > 1 or min(heights) < _LEAST_ROWS:
        return []
    number = body[breaks[0] - 1].number + 1
    return [f'Line {number} may part two mazes: remove it, or put a line such as "Maze 2" there.']


def _is_wordy(text: str) -> bool:
    words = re.findall(r"[^\W\d_]{3,}", text[:_SAMPLED_CHARACTERS].lower())
    return any(len(set(word)) > 2 and not _CELL_WORDS.fullmatch(word) for word in words)


def _find_rows(lines: list[NumberedLine]) -> list[bool]:
    """For each line, whether it is made of the symbols that most of the text is."""
    texts = [line.text.strip() for line in lines]
    sample = texts[:: len(texts) // _SAMPLED_LINES + 1]
    plain = [text for text in sample if not _is_wordy(text)]
    sample = plain if len(plain) > 1 else sample
    counts = Counter("".join(text[:_SAMPLED_CHARACTERS] for text in sample).translate(_SEPARATORS))
    common = "".join(mark for mark, count in counts.items() if count >= _COMMON * counts.total())
    without_common = str.maketrans("", "", common)
    usual = sorted(map(len, sample))[len(sample) // 2] if sample else 0
    commented = any(text.startswith("#") and _is_wordy(text) for text in texts[:_SAMPLED_LINES])

    def is_row(text: str) -> bool:
        symbols = text.translate(_SEPARATORS)
        known = len(symbols) - len(symbols.translate(without_common))
        if _is_wordy(text):
            return known >= (0.5 if abs(len(text) - usual) <= 1 else 0.7) * len(symbols)
        if len(text) < _MOSTLY * usual and _FEW_NUMBERS.fullmatch(text[:40]):
            numbers = re.findall("[0-9]+", text)
            return known == len(symbols) and len(numbers) not in (1, 2, 4)
        if len(text) == usual > 3 and not _RULING.fullmatch(text):
            return True
        if len(text) == 1:
            return text in "SGEFAB" or (known > 0 and not commented)
        return known > 0 and 3 * known >= len(_CELL_WORDS.sub("s", text).translate(_SEPARATORS))

    return list(map(is_row, texts))


def _delimiter(lines: list[NumberedLine]) -> str | None:
    """The mark that parts the cells of most lines."""
    texts = [line.text.strip()[:_SAMPLED_CHARACTERS] for line in lines[:_SAMPLED_LINES]]
    for mark in _DELIMITERS:
        parted = [text for text in texts if mark in text]
        fields = [field.strip(' "') for text in parted for field in text.strip(mark).split(mark)]
        single = sum(not field or bool(_ONE_CELL.fullmatch(field)) for field in fields)
        if 2 * len(parted) > len(texts) and single >= _MOSTLY * len(fields):
            return mark
    return None


@lru_cache(1024)
def _cell(word: str) -> str:
    word = word.strip().strip("\"'").strip() or " "
    if _WHOLE_NUMBER.fullmatch(word):
        return str(int(float(word)))
    return {"true": "1", "false": "0"}.get(word.lower(), word)


def _by_delimiter(body: list[NumberedLine], delimiter: str) -> Rows:
    cells = [list(map(_cell, line.text.split(delimiter))) for line in body]
    spans = [[column for column, cell in enumerate(row) if cell != " "] for row in cells]
    filled = [span for span in spans if span]
    first = min((span[0] for span in filled), default=0)
    last = max((span[-1] for span in filled), default=0)
    has_blanks = sum(map(len, filled)) < _MOSTLY * sum(span[-1] + 1 - span[0] for span in filled)
    kept = [index for index, span in enumerate(spans) if span or has_blanks]
    rows: list[Sequence[str]] = [cells[index][first : last + 1] for index in kept]
    return _without_headings(Rows(rows, [body[index].number for index in kept], [], has_blanks))


def _without_headings(rows: Rows) -> Rows:
    """Drop the column and row numbers that a spreadsheet or pandas wrote."""

    def counts_up(cells: Sequence[str]) -> bool:
        return len(cells) > 3 and any(list(cells) == list(map(str, range(n, n + len(cells)))) for n in (0, 1))

    if any(counts_up(row) or counts_up(row[1:]) for row in rows.cells[:1]):
        rows = replace(rows, cells=rows.cells[1:], line_numbers=rows.line_numbers[1:])
    if counts_up([row[0] for row in rows.cells if row]):
        rows = replace(rows, cells=[row[1:] for row in rows.cells], column_numbers=rows.column_numbers[1:])
    return rows


def _is_spaced(body: list[NumberedLine]) -> bool:
    words = [word for line in body[:_SAMPLED_LINES] for word in line.text[:_SAMPLED_CHARACTERS].split()]
    loose = sum(len(word) for word in words if not _ONE_CELL.fullmatch(word))
    return loose <= max(3, 0.1 * sum(map(len, words))) and len(words) > 1.5 * min(len(body), _SAMPLED_LINES)


def _by_spaces(body: list[NumberedLine]) -> Rows:
    cells: list[Sequence[str]] = [list(map(_cell, line.text.split())) for line in body]
    rows = Rows(cells, [line.number for line in body], [])
    counts = rows.counts
    second = counts.most_common(2)[-1][1] if len(counts) > 1 else 0
    if len(set(map(len, cells))) == 1 or second > max(2, _COMMON * counts.total()):
        return _without_headings(rows)
    # Only the walls are typed, a few spaces apart.
    rows = _by_characters(body)
    fullest = max(rows.cells, key=lambda row: len(row) - row.count(" "))
    places = [column for column, cell in enumerate(fullest) if cell != " "]
    pitch = Counter(later - earlier for earlier, later in pairwise(places)).most_common(1)[0][0]
    faults = [
        f"Line {number} is out of step: put each of its cells beneath those of the others."
        for row, number in zip(rows.cells, rows.line_numbers, strict=True)
        if len(row) - row.count(" ") != len(row[::pitch]) - row[::pitch].count(" ")
    ]
    return replace(rows, cells=[row[::pitch] for row in rows.cells], faults=faults)


def _by_characters(body: list[NumberedLine]) -> Rows:
    texts, numbers = [line.text.rstrip().expandtabs() for line in body], [line.number for line in body]
    counts = Counter("".join(text.strip() for text in texts))
    symbols = sum(count > 2 for mark, count in counts.items() if mark != " ")
    if counts[" "] < 2 and symbols > 1:
        return Rows([text.strip() for text in texts], numbers, [])
    indents = sorted(len(text) - len(text.lstrip()) for text in texts)
    return Rows([text[indents[0] :] for text in texts], numbers, [], has_blanks=True)


def _with_blank_margins(rows: Rows, lines: list[NumberedLine]) -> Rows:
    """With no outer wall, spaces that pad every line to one length are floor, and a route may use them."""
    first, last = rows.line_numbers[0], rows.line_numbers[-1]
    widths = {line.number: len(line.text) + line.trailing_spaces for line in lines}
    width = max(map(len, rows.cells))
    outline = replace(rows, cells=["".join(row).ljust(width) for row in rows.cells]).outline
    if not rows.has_blanks or outline[" "] <= (1 - _MOSTLY) * outline.total() + 2:
        return rows
    if len({widths.get(number) for number in range(first, last + 1)}) > 1:
        return rows
    blank = {line.number for line in lines if not line.text and widths[line.number] == widths[first]}
    while first - 1 in blank:
        first -= 1
    while last + 1 in blank:
        last += 1
    body = [line for line in lines if first <= line.number <= last]
    if len({line.number for line in body}) < len(body):  # several rows on one line of a list
        return rows
    return Rows([line.text.ljust(widths[first]) for line in body], [line.number for line in body], [], True)


def _without_labels(lines: list[NumberedLine]) -> tuple[list[NumberedLine], dict[tuple[int, int], str]]:
    """Blank out labels such as "START -->", and give each by its line and by its side, 0 or -1."""
    labels = {}

    def blank(number: int, match: re.Match[str]) -> str:
        labels[number, 0 if match[1] else -1] = (match[1] or match[2]).lower()
        return " " * len(match[0])

    return [
        NumberedLine(line.number, _LABEL.sub(partial(blank, line.number), line.text).rstrip())
        if "->" in line.text or "<-" in line.text
        else line
        for line in lines
    ], labels


def _with_labelled_gaps(rows: Rows, labels: dict[tuple[int, int], str]) -> Rows:
    cells, width = list(rows.cells), max(map(len, rows.cells))
    for (number, side), word in labels.items():
        if number in rows.line_numbers:
            index = rows.line_numbers.index(number)
            row = [*cells[index], *" " * (width - len(cells[index]))]
            row[side] = word if row[side] in PLAIN_FLOOR else row[side]
            cells[index] = row
    return replace(rows, cells=cells)
