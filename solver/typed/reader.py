"""Deciding what a text is. It goes to one parser, which accounts for every line of it or names the fault."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from ..errors import BadInput
from ..symbols.text import grid_of
from ..text_lines import NumberedLine, numbered_lines
from ..walls.lattice import MOST_CELLS
from .blocks import are_blocks, parse_blocks, parse_moving_ai
from .cutting import cut_rows
from .lists import without_list_syntax
from .mazes import TypedGrid, TypedWalls
from .ruled import parse_ruled
from .settings import Settings, take_settings
from .wall_tables import parse_wall_table
from .walls import with_ends
from .wrapping import unwrapped

LONGEST_TEXT = 10 * MOST_CELLS  # characters
MOST_LINES = 200_000
MOST_MAZES = 100

_HEADING = re.compile(r"\W*maze\W*[0-9]+\W*", re.IGNORECASE)
_LEAST_LINES = 3


def parse_text(text: str, given: Settings) -> list[TypedWalls | TypedGrid]:
    """The mazes of a text. The given ends help to tell wall from floor, and a given rule asks for symbols."""
    if len(text) > LONGEST_TEXT or max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise BadInput(
            f"The text has over {LONGEST_TEXT:,} characters or {MOST_LINES:,} lines: give a picture."
        )
    lines = unwrapped(numbered_lines(text))
    parts = _under_headings(lines) or _walled_paragraphs(lines)
    if len(parts) > MOST_MAZES:
        raise BadInput(f"The text holds more than {MOST_MAZES} mazes: split it into several files.")
    return [_parse_one(part, Settings(rules=given.rules)) for part in parts] or [_parse_one(lines, given)]


def _parse_one(lines: list[NumberedLine], given: Settings) -> TypedWalls | TypedGrid:
    lines, settings = take_settings(without_list_syntax(lines), given)
    if walls := _parse_walls(lines, settings):
        return walls
    if (settings.start_numbers and not settings.start) or (settings.goal_numbers and not settings.goal):
        raise BadInput(
            "The text gives an end as two numbers, which may mean either order: write it as in C1."
        )
    maze = grid_of(lines, surely_symbols=settings.rules is not None)
    return TypedGrid(replace(maze, start=settings.start, goal=settings.goal), settings.rules)


def _parse_walls(lines: list[NumberedLine], settings: Settings) -> TypedWalls | None:
    blocks = parse_moving_ai(lines)
    if not blocks and (walls := parse_ruled(lines) or (not settings.rules and parse_wall_table(lines))):
        return with_ends(walls, settings)
    rows = None if blocks else cut_rows(lines)
    if rows and are_blocks(rows) and (not settings.rules or rows.counts["#"]):
        blocks = parse_blocks(rows, settings)
    return with_ends(blocks.walls, settings, blocks.doubts, blocks.notes) if blocks else None


def _under_headings(lines: list[NumberedLine]) -> list[list[NumberedLine]]:
    """The parts that begin with lines such as "Maze 2", if there are several.

    Above the first there may be a maze with no heading, or settings that hold for every part.
    """
    headings = [index for index, line in enumerate(lines) if _HEADING.fullmatch(line.text[:80])]
    if not headings:
        return []
    above, *parts = (lines[begin:end] for begin, end in pairwise([0, *headings, None]))
    if _holds_a_maze(above):
        return [above, *parts] if len(parts) > 1 or _holds_a_maze(parts[0]) else []
    words = set(take_settings(above, Settings())[0])
    shared = [line for line in above if line not in words]
    return [[*shared, *part] for part in parts] if len(parts) > 1 else []


def _holds_a_maze(lines: list[NumberedLine]) -> bool:
    if sum(bool(line.text) for line in lines) < _LEAST_LINES:
        return False
    try:
        _parse_one(lines, Settings())
    except BadInput:
        return False
    return True


def _walled_paragraphs(lines: list[NumberedLine]) -> list[list[NumberedLine]]:
    """The parts between blank lines, if there are several and each is a maze with a wall all round."""
    paragraphs = (
        list(group) for typed, group in groupby(lines, lambda line: bool(line.text.strip())) if typed
    )
    ends = []
    large = [paragraph for paragraph in paragraphs if len(paragraph) >= _LEAST_LINES]
    for paragraph in large if len(large) > 1 else []:
        try:
            walls = _parse_walls(take_settings(paragraph, Settings())[0], Settings())
        except BadInput:
            return []
        if walls and not walls.is_walled:
            return []
        ends += [paragraph[-1].number] * bool(walls)
    return [lines[begin:end] for begin, end in pairwise([0, *ends[:-1], None])] if len(ends) > 1 else []
