"""Conditional formats. Those that compare a cell with a value are applied, and others are known as unread."""

import operator
import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from mazelens.solver.places import Cell

from .looks import Palette, blend
from .ranges import CellRange

Values = Mapping[Cell, object]
Test = Callable[[Cell], bool]

NOT_CALCULATED = object()
"""The value of a formula that was saved without its result."""

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "<>": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_SIGNS = {
    "equal": "=",
    "notEqual": "<>",
    "lessThanOrEqual": "<=",
    "greaterThanOrEqual": ">=",
    "lessThan": "<",
    "greaterThan": ">",
}
_TEXT_TESTS: dict[str, Callable[[str, str], bool]] = {
    "containsText": lambda text, part: part in text,
    "notContainsText": lambda text, part: part not in text,
    "beginsWith": str.startswith,
    "endsWith": str.endswith,
    "containsBlanks": lambda text, _: not text.strip(),
    "notContainsBlanks": lambda text, _: bool(text.strip()),
}
_OPERAND = r'"[^"]*"|[^<>="]+'


class Unreadable(Exception):
    """A rule, or a value that it needs, is beyond what is worked out here."""


@dataclass(frozen=True)
class Condition:
    ranges: list[CellRange]
    fill_at: Callable[[Cell], int | None]
    """The colour that it gives a cell, if any. This and `applies` may raise `Unreadable`."""
    applies: Test
    weights: list[int]
    stops_others: bool


def conditions_of(formats: list[Any], styles: Any, palette: Palette, values: Values) -> list[Condition]:
    """The rules that change fills or borders, or that stop others, the one that wins first."""
    rules = sorted(
        ((rule, str(each.sqref)) for each in formats for rule in each.rules), key=lambda r: r[0].priority
    )
    return [
        condition
        for rule, names in rules
        for condition in _conditions(rule, list(map(CellRange.named, names.split())), styles, palette, values)
    ]


def unreadable_condition(ranges: list[CellRange]) -> Condition:
    return Condition(ranges, lambda cell: None, _unreadable, [], stops_others=False)


def _unreadable(cell: Cell) -> bool:
    raise Unreadable


def _conditions(
    rule: Any, ranges: list[CellRange], styles: Any, palette: Palette, values: Values
) -> Iterator[Condition]:
    style = None if rule.dxfId is None else styles[rule.dxfId]
    fill = palette.conditional_fill(style.fill) if style and style.fill else None
    weights = palette.weights(style and style.border)
    try:
        if rule.type == "colorScale":
            scale = _colour_scale(rule.colorScale, ranges, palette, values)
            yield Condition(
                ranges, scale, lambda cell: _is_number(_value(values, cell)), [], stops_others=False
            )
        elif fill is not None or any(weights) or rule.stopIfTrue:
            first = Cell(min(each.top for each in ranges), min(each.left for each in ranges))
            yield Condition(
                ranges, lambda cell: fill, _test(rule, first, values), weights, bool(rule.stopIfTrue)
            )
    except (Unreadable, ValueError):
        yield unreadable_condition(ranges)


def _value(values: Values, cell: Cell) -> object:
    if (value := values.get(cell)) is NOT_CALCULATED:
        raise Unreadable
    return value


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _test(rule: Any, first: Cell, values: Values) -> Test:
    def own(cell: Cell) -> object:
        return _value(values, cell)

    if rule.type in _TEXT_TESTS:
        holds, part = _TEXT_TESTS[rule.type], (rule.text or "").lower()
        if not part and "Blanks" not in rule.type:
            raise Unreadable
        return lambda cell: holds("" if own(cell) is None else str(own(cell)).lower(), part)
    if rule.type == "cellIs":
        bounds = [_operand(formula, first, values) for formula in rule.formula]
        if rule.operator in _SIGNS and bounds:
            return lambda cell: _compare(own(cell), _SIGNS[rule.operator], bounds[0](cell))
        low, high = bounds
        inside = rule.operator == "between"
        return lambda cell: (
            inside == (_compare(own(cell), ">=", low(cell)) and _compare(own(cell), "<=", high(cell)))
        )
    formula = rule.formula[0].lstrip("=") if rule.type == "expression" and rule.formula else ""
    if not (parts := re.fullmatch(rf"\s*({_OPERAND})({'|'.join(_COMPARISONS)})\s*({_OPERAND})", formula)):
        raise Unreadable
    left, right = _operand(parts[1], first, values), _operand(parts[3], first, values)
    return lambda cell: _compare(left(cell), parts[2], right(cell))


def _operand(formula: str, first: Cell, values: Values) -> Callable[[Cell], object]:
    """A constant, or a reference that moves with the cell unless a $ holds it."""
    text = formula.strip().lstrip("=")
    if reference := re.fullmatch(r"(\$?)[A-Z]{1,3}(\$?)[1-9][0-9]{0,6}", text):
        row, column = Cell.named(text)
        down, across = not reference[2], not reference[1]
        return lambda cell: _value(
            values, Cell(row + down * (cell.row - first.row), column + across * (cell.column - first.column))
        )
    if re.fullmatch(r'"[^"]*"', text):
        return lambda cell: text[1:-1]
    constant = text == "TRUE" if text in ("TRUE", "FALSE") else float(text)
    return lambda cell: constant


def _compare(left: object, sign: str, right: object) -> bool:
    """As in Excel, numbers come before text, and text before truth values. A blank is 0, "" or false."""

    def key(value: object, other: object) -> tuple[int, object]:
        if value is None:
            value = "" if isinstance(other, str) else False if isinstance(other, bool) else 0
        if isinstance(value, bool):
            return 2, value
        return (0, value) if _is_number(value) else (1, str(value).lower())

    return _COMPARISONS[sign](key(left, right), key(right, left))


def _colour_scale(
    scale: Any, ranges: list[CellRange], palette: Palette, values: Values
) -> Callable[[Cell], int]:
    inside = (value for cell, value in values.items() if any(each.holds(cell) for each in ranges))
    numbers = np.array([value for value in inside if _is_number(value)] or [0], float)

    def stop(point: Any) -> float:
        match point.type:
            case "min" | "max":
                return float(getattr(numbers, point.type)())
            case "percent":
                return float(numbers.min() + np.ptp(numbers) * float(point.val) / 100)
            case "percentile":
                return float(np.percentile(numbers, float(point.val)))
        return float(point.val)

    stops, colours = list(map(stop, scale.cfvo)), list(map(palette.colour, scale.color))

    @cache
    def colour_of(number: float) -> int:
        return blend(colours, [float(np.interp(number, stops, share)) for share in np.eye(len(stops))])

    return lambda cell: colour_of(float(str(values[cell])))
