"""The text form of a symbol maze, read as people type it."""

import csv
import re
import unicodedata
from collections import Counter

from ..errors import BadInput
from ..places import Cell
from ..text_lines import NumberedLine, numbered_lines
from .grid import ARROWS, EMPTY, GOAL, MOST_CELLS, WILDCARD, Kind, Layout, SymbolMaze, Tile, kind_of

LONGEST_TEXT = 40 * MOST_CELLS
STRAY_SHARE = 0.3
"""A sort of symbol that fills less of the grid than this is a slip, or a row of headings."""

_LOOKALIKES = str.maketrans("➡⬆⬅⬇∗✱·_", "→↑←↓**..", "\ufe0e\ufe0f\u200b\ufeff")  # noqa: RUF001
_SYMBOL = rf"p[0-9]{{1,3}}|[0-9]{{1,4}}|goal|[^\W\d_]|[*@.{''.join(ARROWS)}]"
_TILE = re.compile(rf"(?:([^\W\d_]+):)?(?:({_SYMBOL})|\(({_SYMBOL})\))")
_WORD = re.compile(r"(?:([^\W\d_]+):)?([^\W\d_]{2,20})")
_HONEYCOMB = re.compile(rf"\s*honeycomb\W+({'|'.join(Layout)})\W*")
_DELIMITERS = ",;\t|"
_FEW_SYMBOLS = 16  # with more, any word may be spelt from the grid's letters


def parse_tile(text: str) -> Tile:
    """Read one cell.

    >>> parse_tile("Red:(3)")
    Tile(symbol='3', colour='red', circled=True)
    """
    tile = _tile(_plain(text).strip())
    if tile is None and (word := _WORD.fullmatch(_plain(text).strip())):
        return Tile(word[2], word[1] or "")
    if tile is None:
        raise BadInput(f"'{text[:20]}' is not a cell. Write one like a, 12, ↘, *, @, ., (3) or red:↘.")
    return tile


def is_tile(text: str) -> bool:
    return _tile(_plain(text).strip()) is not None


def parse_grid(text: str) -> SymbolMaze:
    return grid_of(numbered_lines(text), surely_symbols=True)


def grid_of(typed: list[NumberedLine], *, surely_symbols: bool = False) -> SymbolMaze:
    """Read a grid. Blank lines, and words or its size above or below it, are passed over.

    Unless it is `surely_symbols`, a list of words or one column of numbers is no grid.
    """
    if sum(len(line.text) for line in typed) > LONGEST_TEXT:
        raise BadInput(f"The text is too long for a grid of {MOST_CELLS:,} cells. Give one maze at a time.")
    lines = [NumberedLine(line.number, plain) for line in typed if not _is_blank(plain := _plain(line.text))]
    heading = _HONEYCOMB.fullmatch(lines[0].text) if lines else None
    layout, lines = (Layout(heading[1]), lines[1:]) if heading else (Layout.SQUARES, lines)
    cut = dict(zip(lines, _split(lines), strict=True))
    words = _grid_of_words(cut)
    rows = words or _without_prose(_without_size(cut))
    if not rows or (not surely_symbols and not words and _is_no_grid(rows)):
        raise BadInput(
            "There is no grid in the text, and no walls. Type one row a line, "
            "with spaces between the cells or # for walls."
        )
    titles = {line.number for line in typed if line.text.strip().istitle()}
    rows = _without_margins(rows)
    rows = _with_unspaced_rows(rows, [line for line in cut if line.number not in titles])
    _check_widths(rows)
    tiles = tuple(
        tuple(_placed_tile(word, Cell(row, column), line) for column, word in enumerate(words))
        for row, (line, words) in enumerate(rows.items())
    )
    return _without_strays(SymbolMaze(tiles, layout=layout))


def format_grid(maze: SymbolMaze) -> str:
    """The text form, with its columns lined up."""
    words = [[str(tile) or "." for tile in row] for row in maze.tiles]
    width = max(len(word) for row in words for word in row)
    heading = f"honeycomb {maze.layout}\n" if maze.layout.is_honeycomb else ""
    return heading + "".join(" ".join(word.ljust(width) for word in row).rstrip() + "\n" for row in words)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).lower()


def _tile(word: str) -> Tile | None:
    if not word:
        return Tile(EMPTY)
    if not (match := _TILE.fullmatch(re.sub(r"(?<=[0-9])(?:\.0+(?:e\+0+)?|e\+0+)$", "", word))):
        return None
    colour, plain, circled = match.groups()
    symbol = plain or circled
    if symbol == ".":
        return Tile(EMPTY)
    symbol = str(int(symbol)) if symbol.isdecimal() else GOAL if symbol == "goal" else symbol
    return Tile(symbol, colour or "", bool(circled))


def _is_blank(line: str) -> bool:
    """Whether a line is only space, delimiters or ruling."""
    return not re.sub(rf'[\s{_DELIMITERS}"+=:-]', "", line)


def _split(lines: list[NumberedLine]) -> list[list[str]]:
    """Cut each line into words, in the way that most of the lines call for."""
    texts = [line.text for line in lines]
    spaced = [re.findall(rf'[^\s{_DELIMITERS}"]+', text) for text in texts]
    delimiter = max(_DELIMITERS, key=lambda mark: sum(mark in text for text in texts))
    if all(delimiter in text for text in texts[len(texts) // 2 :][:2]) and texts:
        fields = [next(csv.reader([text], delimiter=delimiter, skipinitialspace=True)) for text in texts]
        fields = [[field.strip() for field in row] for row in fields]
        # Only a delimiter that alone parts the cells can mark an empty one.
        if sum(len(f) >= len(s) > 1 for f, s in zip(fields, spaced, strict=True)) * 2 > len(texts):
            return [f if len(f) >= len(s) else s for f, s in zip(fields, spaced, strict=True)]
    return _split_unspaced(spaced) if 2 * sum(map(_is_run_together, spaced)) >= len(texts) else spaced


def _is_run_together(words: list[str]) -> bool:
    """Whether a line is one word that is no cell, or too long a number to be a row alone."""
    return len(words) == 1 and (_tile(words[0]) is None or (len(words[0]) > 2 and words[0].isdecimal()))


def _split_unspaced(spaced: list[list[str]]) -> list[list[str]]:
    """Cut rows typed with no separator. A word unlike all the other rows stays whole, as a title."""
    lines_with = Counter(character for words in spaced for character in set("".join(words)))
    pictures = lines_with["p"] * 2 > len(spaced) and lines_with["1"] > 0
    pattern = r"p[0-9]+|\(.\)|." if pictures else r"\(.\)|."
    rows = [re.findall(pattern, words[0]) if len(words) == 1 else words for words in spaced]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    few_symbols = sum(lines > 1 for lines in lines_with.values()) <= len(ARROWS) + 2
    for index, (words, row) in enumerate(zip(spaced, rows, strict=True)):
        strange = sum(lines_with[word] == 1 and word.isalpha() for word in row)
        if len(words) == 1 and len(rows) > 2 and strange > 1 and (len(row) != width or few_symbols):
            rows[index] = words
    return rows


def _without_size(rows: dict[NumberedLine, list[str]]) -> dict[NumberedLine, list[str]]:
    """Drop a line such as "5 7" that stands over 5 rows of 7 cells."""
    lines = list(rows)
    for index, line in enumerate(lines[:3]):
        if size := re.fullmatch(r"\W*([0-9]{1,4})(?:\W+([0-9]{1,4}))?\W*", line.text):
            rest = _without_prose({other: rows[other] for other in lines[index + 1 :]})
            shape = {len(rest), *map(len, rest.values())}
            if {int(number) for number in size.groups() if number} == shape and min(shape) > 2:
                return rest | {other: rows[other] for other in lines[index + 1 :]}
    return rows


def _is_no_grid(rows: dict[NumberedLine, list[str]]) -> bool:
    cells = [word for words in rows.values() for word in words if word]
    if max(map(len, rows.values())) < 2:
        return GOAL not in cells
    if 2 * sum(bool(re.search(rf"[\s{_DELIMITERS}]", line.text.strip())) for line in rows) >= len(rows):
        return False
    letters = {ord(word) for word in cells if len(word) == 1 and word.isalpha()}
    if len(letters) > 1 and sum(word.isdecimal() for word in cells) > 2:
        return True
    # Words use letters from all over the alphabet, and a maze those of one run, or a few again and again.
    scattered = bool(letters) and max(letters) - min(letters) >= 1.5 * len(letters) > len(cells) / 3
    return GOAL not in cells and (len(rows) < 2 or scattered)


def _with_unspaced_rows(
    rows: dict[NumberedLine, list[str]], lines: list[NumberedLine]
) -> dict[NumberedLine, list[str]]:
    """A line of the grid's own symbols is a row however it is spaced, so that none is lost as a title."""
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    regular = {line: words for line, words in rows.items() if len(words) == width}
    alphabet = {character for words in regular.values() for word in words for character in word} | set("*@.")
    found = dict(rows)
    for line in (line for line in lines if line not in regular):
        cells = re.findall(rf'p[0-9]+|\(.\)|[^\s{_DELIMITERS}"]', line.text)
        strange = sum(not alphabet.issuperset(cell) for cell in cells)
        is_words = len(re.findall(r"[^\W\d_]{2,}", line.text)) > 2 or line.text.endswith(":")
        if is_words or abs(len(cells) - width) > 1 or strange > max(len(cells) > 1, len(cells) / 3):
            continue
        if len(cells) == width and not strange and len(alphabet) <= _FEW_SYMBOLS:
            found[line] = cells
        elif line not in rows:
            raise BadInput(
                f"Line {line.number} looks like a row, but is not typed like the others. "
                "Correct it, or end it with a colon if it is a title."
            )
    return dict(sorted(found.items()))


def _without_prose(rows: dict[NumberedLine, list[str]]) -> dict[NumberedLine, list[str]]:
    widths = Counter(map(len, rows.values())).most_common(1)

    def is_row(words: list[str]) -> bool:
        typed = [word for word in words if word]
        cells = sum(_tile(word) is not None for word in typed)
        full = len(typed) == widths[0][0] and (
            len(typed) > 2 or not re.search(r"[^\W\d_]{3}(?!\w*:)", " ".join(typed))
        )
        return 2 * cells > len(typed) or (2 * cells == len(typed) and full)

    numbers = [line.number for line, words in rows.items() if is_row(words)]
    return {line: row for line, row in rows.items() if numbers and numbers[0] <= line.number <= numbers[-1]}


def _grid_of_words(rows: dict[NumberedLine, list[str]]) -> dict[NumberedLine, list[str]]:
    """The rows of a sight-word maze. Unlike prose, they are of one length, and one word fills many cells."""
    widths = Counter(map(len, rows.values())).most_common(1)
    even = {line: words for line, words in rows.items() if len(words) == widths[0][0] > 2}
    cells = [word for words in even.values() for word in words]
    spelled = Counter(word for word in cells if _WORD.fullmatch(word) and _tile(word) is None)
    is_grid = len(even) > 2 and 2 * spelled.total() > len(cells) and 4 * max(spelled.values()) >= len(cells)
    return even if is_grid else {}


def _without_margins(rows: dict[NumberedLine, list[str]]) -> dict[NumberedLine, list[str]]:
    """Drop the empty columns that a spreadsheet, or a delimiter at each end of a line, leaves."""
    used = [column for words in rows.values() for column, word in enumerate(words) if word]
    first, last = min(used), max(used)
    return {line: words[first : last + 1] for line, words in rows.items()}


def _check_widths(rows: dict[NumberedLine, list[str]]) -> None:
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    for row, (line, words) in enumerate(rows.items(), 1):
        if len(words) != width:
            raise BadInput(
                f"Row {row} (line {line.number}) has {len(words)} cells where the others have {width}. "
                "Make the rows of one length, with . for an empty cell."
            )


def _placed_tile(word: str, cell: Cell, line: NumberedLine) -> Tile:
    try:
        return parse_tile(word)
    except BadInput as error:
        raise BadInput(f"{cell.name} (line {line.number}): {error}") from None


def _without_strays(maze: SymbolMaze) -> SymbolMaze:
    """Take a lone G for the goal mark, and refuse any other odd one out."""
    if maze.kind in (Kind.NUMBER, Kind.ARROW) and len(goals := maze.holding("g")) == 1:
        maze = maze.with_tiles({goals[0]: Tile(GOAL)})
    symbols = {cell: tile.symbol for cell, tile in maze.filled.items() if tile.symbol not in (WILDCARD, GOAL)}
    strays = [cell for cell, symbol in symbols.items() if kind_of(symbol) is not maze.kind]
    if maze.kind is Kind.WORD:
        return maze  # "a" and "I" are words too
    if maze.kind and strays and len(strays) <= max(1, STRAY_SHARE * len(symbols)):
        raise BadInput(
            f"{strays[0].name} holds '{symbols[strays[0]]}' in a grid of {maze.kind.value}. "
            "Correct it, or write @ for the goal and . for an empty cell."
        )
    return maze
