"""Walls typed as lines between posts.

+---+---+
| S     |
+---+   +
"""

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..errors import BadInput
from ..places import Cell
from ..text_lines import NumberedLine
from ..walls.lattice import Lattice
from .line_styles import in_plain_lines
from .marked_walls import END_MARKS, GOAL_MARKS, START_MARKS, MarkedWalls, require_cell_count
from .posts import columns_of, evenly_spaced

_BESIDE_A_DASH = re.compile(r"(?<=-)[^-\s|]|[^-\s|](?=-)")
_FILLED = "#█"
_LEAST_RULED = 0.7  # of a ruled line's characters are posts and walls
_MOST_CHARACTERS = 16  # a cell, once every line is as long as the longest


def parse_ruled(lines: list[NumberedLine]) -> MarkedWalls | None:
    """The walls, or None if the text draws none in this way."""
    lines = in_plain_lines(lines)
    post = _post(lines)
    ruled = [index for index, line in enumerate(lines) if _is_ruled(line.text, post)]
    barred = sum("|" in line.text for line in lines)
    if not ruled or not (barred or (post == "+" and len(ruled) > 1)) or _is_table(lines, post):
        return None
    if len(ruled) <= 2 and barred > 3:  # a frame round blocks
        return None
    return _marked_walls(lines, ruled, post)


def parse_plus_posts(lines: list[NumberedLine]) -> MarkedWalls:
    """Walls in the form that mazelens writes."""
    return _marked_walls(lines, [index for index, line in enumerate(lines) if _is_ruled(line.text, "+")], "+")


def _is_table(lines: list[NumberedLine], post: str) -> bool:
    """Whether the lines only rule a table: every row has the same bars, and most fields hold one word."""
    within = _framed_columns(lines, post)
    barred = (line.text[within].strip() for line in lines if "|" in line.text and "--" not in line.text)
    rows = [text.removeprefix("|").removesuffix("|").split("|") for text in barred]
    words = [
        word for row in rows for text in row if len(word := text.split()) == 1 and word[0][0] not in _FILLED
    ]
    if sum(word[0].lower() not in "sg" for word in words) < 2 or 2 * len(words) <= sum(map(len, rows)):
        return False
    fields, count = Counter(map(len, rows)).most_common(1)[0]
    return len(words) > 2 and fields > 1 and 2 * count > len(rows)


def _framed_columns(lines: list[NumberedLine], post: str) -> slice:
    """From the first corner of the top wall to its last. Row numbers and remarks lie outside."""
    top = next((line.text for line in lines if _is_ruled(line.text, post)), "")
    first, last = top.find(post), top.rfind(post)
    has_corners = post and first < last and "-" not in top[:first]
    return slice(first, last + 1) if has_corners else slice(None)


def _post(lines: list[NumberedLine]) -> str:
    """The character at the corners, or "" if there is none."""
    dashed = [line.text[:1000] for line in lines if "-" in line.text][:200]
    counts = Counter(mark for text in dashed for mark in _BESIDE_A_DASH.findall(text))
    post, count = counts.most_common(1)[0] if counts else ("", 0)
    return post if count > 1 and (post in "oO" or not post.isalnum()) else ""


def _is_ruled(text: str, post: str) -> bool:
    dashes, posts = text.count("-"), text.count(post) if post else 0
    drawn = dashes + posts + text.count("|") + (post != "+") * text.count("+")
    others = len(text) - text.count(" ") - drawn
    if others > 2 and drawn < _LEAST_RULED * (drawn + others):
        return False
    if not post:
        return dashes > others
    return bool(dashes and (posts or "|" in text)) or (posts > 1 and (post == "+" or "|" not in text))


def _marked_walls(lines: list[NumberedLine], ruled: list[int], post: str) -> MarkedWalls:
    if not ruled:
        raise BadInput("The walls are not drawn in full: begin and end with a line like +---+---+.")
    before, after = lines[: ruled[0]], lines[ruled[-1] + 1 :]
    for near, side in ((before[::-1], "above"), (after, "below")):
        line = next((line for line in near if line.text), None)
        if line and re.search(r"^\s*\||\|$", line.text):
            raise BadInput(f"Line {line.number} has no wall {side} it: add a line like +---+---+.")
    if len(ruled) < 2:
        raise BadInput(f"Line {lines[ruled[0]].number} is the only wall: end with a line like +---+---+.")
    body = _without_blank_lines(lines, ruled)
    height = _room_height(body, post)
    posts = _post_columns(body, height, post)
    require_cell_count((len(body) // height) * (len(posts) - 1))
    require_cell_count(len(body) * posts[-1] // _MOST_CHARACTERS)
    drawn = "".join(line.text[posts[0] : posts[-1] + 1].ljust(posts[-1] + 1 - posts[0]) for line in body)
    sheet = np.frombuffer(drawn.encode("utf-32-le", "replace"), np.uint32).reshape(len(body), -1)
    lattice = _lattice(sheet, np.subtract(posts, posts[0]), height, body)
    marks = _marks(body, height, posts, post, lattice)
    _add_outer_marks(marks, before[-1:], after[:1], posts, lattice)
    solid = lattice.solid.copy()
    for cells in marks.values():
        solid[tuple(np.transpose(cells))] = False
    numbers = [line.number for line in body[1::height]]
    return MarkedWalls(Lattice.of(solid, lattice.above, lattice.beside), numbers, marks, [*before, *after])


def _without_blank_lines(lines: list[NumberedLine], ruled: list[int]) -> list[NumberedLine]:
    """A blank line between two ruled ones is a row of rooms with no wall down it."""
    is_ruled = set(ruled)
    return [
        lines[index]
        for index in range(ruled[0], ruled[-1] + 1)
        if lines[index].text or {index - 1, index + 1} <= is_ruled
    ]


def _room_height(body: list[NumberedLine], post: str) -> int:
    """Lines from one ruled line to the next."""
    ruled = [index for index, line in enumerate(body) if _is_ruled(line.text, post)]
    steps = np.diff(ruled).tolist()
    height = min(
        Counter(steps).most_common(1)[0][0], max(2, math.gcd(*steps)) if math.gcd(*steps) > 1 else 99
    )
    odd = next((index for index in ruled if height < 2 or index % height), None)
    if odd is not None:
        raise BadInput(
            f"Line {body[odd or 1].number} is out of step: alternate ruled lines with lines of rooms."
        )
    return int(height)


def _post_columns(body: list[NumberedLine], height: int, post: str) -> list[int]:
    found = [
        Counter(columns_of(line.text, "|" if index % height else f"|+{post}"))
        for index, line in enumerate(body)
    ]
    uses = Counter(column for columns in found[::height] for column in columns)
    posts = sorted(column for column, count in uses.items() if 2 * count > len(found[::height]))

    def misfit(posts: list[int]) -> int | None:
        allowed = set(posts)
        return next((index for index, columns in enumerate(found) if not allowed.issuperset(columns)), None)

    # Where every ruled line has all its posts, a line that differs is a slip. Otherwise posts are sparse.
    complete = 2 * sum(columns.keys() == set(posts) for columns in found[::height]) > len(found[::height])
    index = misfit(posts)
    if len(posts) < 2 or (index is not None and (not complete or found[index].keys() > set(posts))):
        posts = evenly_spaced(found, body[index or 0])
    index = misfit(posts)
    if index is None and min(np.diff(posts)) > 1:
        return posts
    if index and index % height:
        raise BadInput(f"Line {body[index].number} has a | out of place: put each one beneath a corner.")
    raise BadInput(f"Line {body[index or 0].number} is out of step: put its corners beneath the others.")


def _lattice(
    sheet: NDArray[np.uint32], posts: NDArray[np.intp], height: int, body: list[NumberedLine]
) -> Lattice:
    def count(lines: NDArray[np.uint32], marks: str) -> NDArray[np.int32]:
        """For each cell, how many of the characters between its posts are one of these."""
        found = np.isin(lines, [ord(mark) for mark in marks])
        found[:, posts] = False
        return np.add.reduceat(found, posts[:-1], axis=1, dtype=np.int32)

    def refuse(faults: NDArray[np.bool_], offset: int, fault: str) -> None:
        if faults.any():
            row, column = np.argwhere(faults)[0]
            raise BadInput(f"Line {body[row * height + offset].number} {fault.format(column + 1)}.")

    dashes, widths = count(sheet[::height], "-"), np.diff(posts) - 1
    marked = count(sheet[::height], "SGEFABsgefab") > 0
    marked[1:-1] = False
    broken = (dashes > 0) & (dashes < widths) & ~marked
    refuse(broken, 0, "has only part of a wall at cell {}: fill it with - or clear it")
    beside = sheet[1::height, posts] == ord("|")
    solid = np.zeros((len(beside), len(widths)), bool)
    for offset in range(1, height):
        rooms = sheet[offset::height]
        refuse(
            (rooms[:, posts] == ord("|")) != beside, offset, "has only part of a wall at cell {}: complete it"
        )
        unknown = ~np.isin(rooms[:, posts], [ord(mark) for mark in "| .*·"])
        unknown[:, [0, -1]] &= ~np.isin(rooms[:, posts[[0, -1]]], [ord(mark) for mark in "SGEFABsgefab<>→←"])
        refuse(unknown, offset, "has neither a | nor a space before cell {}: correct it")
        solid |= (count(rooms, _FILLED) > 0) | ((count(rooms, "X") == widths) & (widths > 1))
    unknown = count(sheet[::height], "- .*·") < widths
    unknown[[0, -1]] &= ~marked[[0, -1]] & (count(sheet[::height], "v^↓↑")[[0, -1]] == 0)
    refuse(unknown, 0, "has neither a wall nor a gap at cell {}: correct it")
    return Lattice((dashes > 0) & ~marked, beside, solid)


def _marks(
    body: list[NumberedLine], height: int, posts: list[int], post: str, lattice: Lattice
) -> dict[str, list[Cell]]:
    """The words in the rooms, and the end marks in a gap of the outer wall or beside it."""
    rows, columns = lattice.shape
    marks: dict[str, list[Cell]] = defaultdict(list)
    for index, line in enumerate(body):
        row, is_ruled = min(index // height, rows - 1), index % height == 0
        if is_ruled and 0 < index < len(body) - 1:
            continue
        text = line.text.replace(post, "+") if is_ruled and post else line.text
        for match in re.finditer(rf"XX+|[^\W_]+|[^\s|+{_FILLED}-]", text):
            word, middle = match[0].lower(), (match.start() + match.end() - 1) / 2
            column = int(np.clip(np.searchsorted(posts, middle) - 1, 0, columns - 1))
            inside = not is_ruled and posts[0] < middle < posts[-1]
            at_gap = is_ruled or not lattice.beside[row, 0 if middle <= posts[0] else -1]
            for mark in word if word in ("sg", "gs") else [word]:
                if (inside and not re.fullmatch("xx+", mark)) or (at_gap and mark in END_MARKS):
                    marks[mark].append(Cell(row, column))
    return {mark: list(dict.fromkeys(cells)) for mark, cells in marks.items()}


def _add_outer_marks(
    marks: dict[str, list[Cell]],
    above: list[NumberedLine],
    below: list[NumberedLine],
    posts: list[int],
    lattice: Lattice,
) -> None:
    """A word such as Start right over or under a gap marks the room inside."""
    for lines, edge in ((above, 0), (below, -1)):
        for match in (match for line in lines for match in re.finditer(r"\w+", line.text)):
            if match[0].lower() not in (*START_MARKS, *GOAL_MARKS) or len(match.string.split()) > 3:
                continue
            for column, (left, right) in enumerate(pairwise(posts)):
                if not lattice.above[edge, column] and match.start() < right and match.end() > left + 1:
                    marks.setdefault(match[0].lower(), [Cell(edge % lattice.shape[0], column)])
