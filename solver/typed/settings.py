"""What the lines round a maze say about it: `start: B2`, `rules: jump`, its size, its ends as numbers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from ..errors import BadInput
from ..places import Cell
from ..text_lines import NumberedLine

WAY_OUT = "out"

_SETTING = re.compile(r"\W*(start|goal|end|finish|exit|rules?|wall)\W*?[:=]\s*(.+?)[\s,]*", re.IGNORECASE)
_CELL = r"[A-Za-z]{1,3}[1-9][0-9]{0,6}"
_RULE_WORDS = re.compile(r"(sequence|jump|arrow|path)(\s*,\s*[^\s,]+)*")
_NUMBERS = re.compile(
    r"(?:[\W\d_]|size|dimensions?|rows?|col(?:umn)?s?|width|height|start|goal|end|finish|exit|by|[xy])+",
    re.IGNORECASE,
)
_LEGEND_ENTRY = re.compile(r"""\s*['"]?(\S)['"]?\s*(?:=|: |- |is )\s*([a-z]{3,}[a-z ]*)\.?""", re.IGNORECASE)
_LONGEST_SETTING = 2000  # characters


@dataclass(frozen=True)
class Settings:
    """The caller's choices, and beneath them the text's own."""

    start: Cell | None = None
    goal: Cell | None = None
    way_out: bool = False
    """Whether the aim is to step outside the walls."""
    rules: str | None = None
    wall: str | None = None
    """The symbol that is wall, in a maze of blocks."""
    start_numbers: tuple[int, ...] = ()
    """Row and column or x and y, from 0 or from 1."""
    goal_numbers: tuple[int, ...] = ()


def take_settings(lines: list[NumberedLine], given: Settings) -> tuple[list[NumberedLine], Settings]:
    """The lines that set nothing, and the settings. "Start: at the top" is only words."""
    rest, stated = [], Settings()
    for line in lines:
        changed = _with_line(stated, line) if len(line.text) < _LONGEST_SETTING else None
        if changed is None:
            rest.append(line)
        stated = changed or stated
    return rest, replace(
        stated,
        start=given.start or stated.start,
        goal=given.goal or stated.goal,
        way_out=stated.way_out and not given.goal,
        rules=given.rules or stated.rules,
    )


def format_settings(
    start: Cell | None = None, goal: Cell | str | None = None, rules: str | None = None
) -> str:
    """
    >>> format_settings(goal=Cell(0, 2), rules="jump")
    'goal: C1\\nrules: jump\\n'
    """
    values = {"start": start, "goal": goal, "rules": rules}
    return "".join(
        f"{name}: {value.name if isinstance(value, Cell) else value}\n"
        for name, value in values.items()
        if value
    )


def numbers_in(lines: Iterable[NumberedLine]) -> list[int]:
    """The numbers of those lines that hold nothing else but their labels."""
    numeric = (
        line.text for line in lines if len(line.text) < _LONGEST_SETTING and _NUMBERS.fullmatch(line.text)
    )
    return [int(number) for text in numeric for number in re.findall(r"[0-9]{1,7}", text)]


def _with_line(settings: Settings, line: NumberedLine) -> Settings | None:
    """None unless the line is a setting or a legend. A legend can only say which of 0 and 1 is wall."""
    if match := _SETTING.fullmatch(line.text):
        return _with_setting(settings, match[1].lower(), match[2].strip("\"'"), line)
    if not re.search("[A-Za-z]{3}", line.text):
        return None
    entries = [_LEGEND_ENTRY.fullmatch(part) for part in re.split("[,;] ", line.text)]
    legend = {entry[1]: entry[2].lower() for entry in entries if entry}
    if len(legend) < len(entries):
        return None
    walls = [digit for digit in "01" if re.fullmatch(r"(walls?|blocked|obstacles?) *", legend.get(digit, ""))]
    return replace(settings, wall=settings.wall or walls[0]) if walls else settings


def _with_setting(settings: Settings, name: str, value: str, line: NumberedLine) -> Settings | None:
    if name.startswith("rule"):
        return replace(settings, rules=value.lower()) if _RULE_WORDS.fullmatch(value.lower()) else None
    if name == "wall":
        return replace(settings, wall=value) if re.fullmatch(r"\S|-?[0-9]+", value) else None
    if re.fullmatch(_CELL, value):
        cell, earlier = Cell.named(value), settings.start if name == "start" else settings.goal
        if earlier not in (None, cell):
            raise BadInput(f"Line {line.number} names a second {name}: keep only one.")
        return replace(settings, start=cell) if name == "start" else replace(settings, goal=cell)
    if pair := re.fullmatch(r"\W*([0-9]{1,7})\W+([0-9]{1,7})\W*", value):
        numbers = int(pair[1]), int(pair[2])
        return (
            replace(settings, start_numbers=numbers)
            if name == "start"
            else replace(settings, goal_numbers=numbers)
        )
    return replace(settings, way_out=True) if name == "goal" and value.lower() == WAY_OUT else None
