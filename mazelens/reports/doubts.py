"""Doubts as the command line words them: each remedy names its options."""

from collections.abc import Iterable

from mazelens.solver.doubts import Doubt, Remedy

from .fields import Json, points_as_json

_NEEDS_QUOTES = set("*()")


def doubt_message(doubt: Doubt) -> str:
    return f"{doubt.problem} {_remedy(doubt)}".rstrip()


def doubt_lines(doubts: Iterable[Doubt]) -> list[str]:
    return [f"Check{f' at {d.at.x:.0f},{d.at.y:.0f}' if d.at else ''}: {doubt_message(d)}" for d in doubts]


def doubts_as_json(doubts: Iterable[Doubt]) -> list[Json]:
    return [
        {"kind": doubt.kind.key, "message": doubt_message(doubt)}
        | ({"at": points_as_json(doubt.at), "radius": round(float(doubt.radius), 2)} if doubt.at else {})
        | ({"places": points_as_json(doubt.places)} if doubt.places else {})
        for doubt in doubts
    ]


def _remedy(doubt: Doubt) -> str:
    match doubt.remedy:
        case Remedy.ENDS if doubt.places:
            places = " or ".join(f"{x:.0f},{y:.0f}" for x, y in doubt.places)
            return f"Give the ends with --start and --goal; one may be at {places}."
        case Remedy.ENDS:
            return "Give the ends with --start and --goal."
        case Remedy.CELL if doubt.cell and doubt.choices:
            setting = f"{doubt.cell.name}={doubt.choices[0] or '.'}"
            return "If it is, add --set " + (f'"{setting}"' if _NEEDS_QUOTES & set(setting) else setting)
        case Remedy.VIA:
            return "Check it, and give --via for each place that it must pass."
        case Remedy.RULE:
            offers = " or ".join(f"--rules {rules}" for rules in doubt.choices) or "--rules"
            return f"Check the cells with `read`, or give {offers}."
    return str(doubt.remedy.value)
