"""One reading of one outline: its plan, its ends and the verdict on its route."""

from dataclasses import dataclass, replace

import numpy as np

from mazelens.solver.doubts import SURE, Doubt, DoubtKind
from mazelens.solver.geometry import Point
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze

from ..readings import Pixels
from ..text.end_words import find_end_words, words_in_marks
from ..text.page import PageText
from .answer_signs import with_answer_tips
from .cast import Cast
from .confidence import judged, quality
from .drawings import passed_by
from .end_ranking import chosen_ends
from .evidence import OPEN, SOLID, Evidence, Sign
from .floors import glare_on, laid_out
from .given_ends import on_floor
from .inked_signs import BARE
from .labyrinths import with_tips
from .margins import ways_round
from .network import STEP
from .reading import WallReading
from .roles import mark_boxes, start_odds
from .shut_gates import shut_gates
from .slightness import slightness
from .views import View
from .word_signs import with_words

MAY_BE_MARKED = 0.15  # the strength of a mark
HOPELESS = 0.1  # in quality


@dataclass(frozen=True)
class Request:
    picture: Pixels
    start: Point | None = None
    goal: Point | None = None
    reads_words: bool = True
    cast: Cast | None = None
    is_a_road: bool = False
    """Then the ground is no wall to a word that stands on it."""

    @property
    def given(self) -> list[Point]:
        return [end for end in (self.start, self.goal) if end]


def read_outline(request: Request, view: View, outline: Mask) -> WallReading | None:
    if (found := proposed(request, view, outline)) is None:
        return None
    return read_plan(request, view, *found)


def read_exact_plan(request: Request, view: View, plan: FloorPlan, signs: tuple[Sign, ...]) -> WallReading:
    """For a floor that was not the network's to judge."""
    risks = dict.fromkeys(("unclear", "unlike", "inverted", "cut off"), 0.0) | {"slight": slightness(plan)}
    evidence = Evidence(np.where(plan.floor, OPEN, SOLID).astype(np.int8), glare_on(view, plan), signs, risks)
    return read_plan(request, view, plan, with_meanings(request, view, plan, evidence))


def read_plan(request: Request, view: View, plan: FloorPlan, evidence: Evidence) -> WallReading:
    placement = view.placement
    (start, start_doubts), (goal, goal_doubts) = (
        on_floor(plan, placement, end, evidence.signs) if end else (None, ())
        for end in (request.start, request.goal)
    )
    ends = chosen_ends(plan, evidence.signs, start, goal)
    maze = WallMaze(plan, ends.start, ends.goal)
    evidence = _without_false_ways(evidence, view, maze)
    reading = judged(maze, evidence, placement, ends.chances)
    unread = len(request.given) < 2 and _may_have_words(evidence, view) and PageText(request.picture).failure
    chosen = {ends.start, ends.goal} - {start, goal}
    shut = shut_gates((sign for sign in evidence.signs if sign.place in chosen), plan, view)
    return reading.with_doubts(
        shut + start_doubts + goal_doubts + (Doubt(DoubtKind.WORDS_UNREAD),) * bool(unread)
    )


def proposed(request: Request, view: View, outline: Mask) -> tuple[FloorPlan, Evidence] | None:
    """The plan with every sign of an end. Print is read only where it could matter, since that is slow."""
    if (found := laid_out(request.picture, view, outline)) is None:
        return None
    plan, evidence = found
    if quality(evidence) < HOPELESS and not request.given:
        return None
    return plan, with_meanings(request, view, plan, evidence)


def with_meanings(request: Request, view: View, plan: FloorPlan, evidence: Evidence) -> Evidence:
    if len(request.given) == 2:
        return evidence
    signs = evidence.signs
    if request.reads_words and _may_have_words(evidence, view):
        page = PageText(request.picture)
        walled = replace(plan, inside=plan.floor) if request.is_a_road else plan
        signs = with_words(signs, words := find_end_words(page), request.picture, walled, view)
        marked = words_in_marks(page, mark_boxes(view, signs))
        missed = [word for word in marked if not any(map(word.is_the_same_print, words))]
        signs = with_words(signs, missed, request.picture, walled, view)
    signs = with_answer_tips(signs, plan, view)
    signs = request.cast.weighed(signs, view.placement) if request.cast else signs
    if sum(sign.strength > SURE for sign in signs) < 2:
        signs = with_tips(signs, plan)
    return replace(evidence, signs=_with_roles(signs, request.picture, view, plan))


def _without_false_ways(evidence: Evidence, view: View, maze: WallMaze) -> Evidence:
    """Once the ends are known, a route may go neither over other drawings nor round the outside."""
    in_the_way = passed_by(view.drawings, maze) & (view.paper.ink > BARE)
    openness = np.where(in_the_way, SOLID, evidence.openness * ~ways_round(maze))
    signs = tuple(sign for sign in evidence.signs if openness[sign.place] > 0)
    return replace(evidence, openness=openness, signs=signs)


def _with_roles(signs: tuple[Sign, ...], picture: Pixels, view: View, plan: FloorPlan) -> tuple[Sign, ...]:
    maze = view.region_of(plan.inside[::STEP, ::STEP])
    # Rounded, since the last digits vary with the number of threads.
    return tuple(
        replace(sign, start_odds=round(start_odds(picture, view, maze, sign.place), 2))
        if sign.mark > MAY_BE_MARKED
        else sign
        for sign in signs
    )


def _may_have_words(evidence: Evidence, view: View) -> bool:
    plain_gates = sum(sign.way_in > SURE for sign in evidence.signs) == 2
    return not plain_gates or view.shows_marks
