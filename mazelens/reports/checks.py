"""An author's report on a maze, and the verdict on a printed answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mazelens.solver.errors import BadInput
from mazelens.solver.places import Cell

from ..model.base import SolutionData
from ..model.places import NamedRoute, parse_route
from ..play.boards import board_for
from .base import Pocket, Survey
from .fields import Json, counted, points_as_json
from .results import headlines, reporter_for, solution_as_json

MOST_COUNTED_ROUTES = 10**15
_MOST_NAMED = 12


@dataclass(frozen=True)
class Verdict:
    """The judgement of a route. It is legal if every move is, and it ends at the goal."""

    legal: bool
    message: str
    moves: int
    first_illegal_move: int | None = None
    """Counted from 1, or 0 if the route does not begin at the start."""
    extra_moves: int | None = None
    """How much shorter the best route is than a legal one."""


@dataclass(frozen=True, eq=False)
class Report:
    solution: SolutionData
    survey: Survey
    verdict: Verdict | None = None

    @property
    def solvable(self) -> bool:
        return len(self.solution.route) > 0

    def describe(self) -> list[str]:
        survey = self.survey
        counts = {"junction": survey.junctions, "dead end": survey.dead_ends, "loop": survey.loops}
        counts |= {"room": survey.rooms} if survey.rooms else {}
        lines = headlines(self.solution)
        if self.solvable:
            lines.append(_uniqueness(survey))
        lines.append(", ".join(counted(count, noun) for noun, count in counts.items()) + ".")
        lines.append(f"Out of reach: {_listed([_pocket_name(pocket) for pocket in survey.unreachable])}.")
        if survey.visits is not None and self.solvable:
            revisited = [f"{cell.name} {count} times" for cell, count in survey.visits.items()]
            lines.append(f"Visited more than once: {_listed(revisited)}.")
        return lines + ([self.verdict.message] if self.verdict else [])

    def to_dict(self) -> Json:
        survey = self.survey
        fields = solution_as_json(self.solution) | {
            "solvable": self.solvable,
            "only_route": survey.only_route,
            "junctions": survey.junctions,
            "dead_ends": survey.dead_ends,
            "loops": survey.loops,
            "rooms": survey.rooms,
            "unreachable": [
                {"at": points_as_json(p.at), "cells": list(map(list, p.cells))} for p in survey.unreachable
            ],
        }
        if survey.shortest_routes is not None:
            fields["shortest_routes"] = min(survey.shortest_routes, MOST_COUNTED_ROUTES)
        if survey.visits is not None:
            fields["revisits"] = [
                {"cell": list(cell), "visits": count} for cell, count in survey.visits.items()
            ]
        return fields | ({"verdict": dict(vars(self.verdict))} if self.verdict else {})


def check(solution: SolutionData, route: NamedRoute | None) -> Report:
    verdict = None if route is None else _judge(solution, parse_route(route))
    reporter = reporter_for(solution.maze)
    if doubts := reporter.authors_doubts():
        solution = replace(solution, doubts=(*solution.doubts, *doubts))
    return Report(solution, reporter.survey(), verdict)


def _judge(solution: SolutionData, cells: Sequence[Cell]) -> Verdict:
    if solution.maze.shape is None:
        raise BadInput(
            "This maze has no rows and columns of cells, so a route cannot be named: leave out --route."
        )
    if not cells:
        raise BadInput("The route is empty: name its cells from the start on, as in --route A1,B1,B2.")
    board, moves = board_for(solution.maze), len(cells) - 1
    here = board.opening()
    if here.cell and cells[0] != here.cell:
        return Verdict(
            False, f"The route begins at {cells[0].name}, but the start is {here.cell.name}.", moves, 0
        )
    for number, cell in enumerate(cells[1:], 1):
        options = [] if board.is_goal(here.state) else board.options(here.state)
        taken = next((option for option in options if option.cell == cell), None)
        if taken is None:
            ways = _listed([option.cell.name for option in options if option.cell and min(option.cell) >= 0])
            why = (
                "it has reached the goal already"
                if board.is_goal(here.state)
                else f"the legal moves are to: {ways}"
            )
            message = f"Move {number}, from {cells[number - 1].name} to {cell.name}, is illegal; {why}."
            return Verdict(False, message, moves, number)
        here = taken
    if not board.is_goal(here.state):
        # The last step of an escape may lead off the sheet, where cells have no names.
        exits = (o for o in board.options(here.state) if o.cell and not solution.maze.holds(o.cell))
        if not any(board.is_goal(option.state) for option in exits):
            return Verdict(
                False, f"Every move is legal, but the route stops short at {cells[-1].name}.", moves
            )
        moves += solution.cells is not None and not solution.maze.holds(solution.cells[-1])
    extra = max(0, moves - (solution.moves or 0))
    best = f"the best takes {solution.moves}, which is {extra} fewer" if extra else "none is shorter"
    return Verdict(
        True, f"The route is legal, in {counted(moves, 'move')}; {best}.", moves, extra_moves=extra
    )


def _uniqueness(survey: Survey) -> str:
    if survey.only_route:
        return "The shortest route is the only one."
    if survey.shortest_routes is None:
        return "Another route is as short, to within a corridor's width."
    over = "over " if survey.shortest_routes > MOST_COUNTED_ROUTES else ""
    return f"There are {over}{min(survey.shortest_routes, MOST_COUNTED_ROUTES):,} shortest routes."


def _pocket_name(pocket: Pocket) -> str:
    if not pocket.cells:
        return f"the part at {pocket.at.x:.0f},{pocket.at.y:.0f}"
    return pocket.cells[0].name + (
        f" and {len(pocket.cells) - 1:,} joined to it" if len(pocket.cells) > 1 else ""
    )


def _listed(names: list[str]) -> str:
    more = f", and {len(names) - _MOST_NAMED:,} more" if len(names) > _MOST_NAMED else ""
    return ", ".join(names[:_MOST_NAMED]) + more if names else "none"
