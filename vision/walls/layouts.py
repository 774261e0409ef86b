"""A floor plan with its ends chosen, from the most cautious set of walls that still makes a maze."""

from dataclasses import dataclass

from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import FloorPlan, Mask, WallMaze
from mazelens.solver.walls.routing import gates

from . import masks
from .bridges import with_bridges
from .choosing import Choice, choose_ends
from .ends import End, possible_ends
from .floors import floor_plan, mended, unframed, with_notches_opened
from .gateways import find_gates
from .ground import Ground
from .ink import Ink
from .labyrinths import as_labyrinth
from .marks import find_marks
from .outlines import SURELY_INSIDE
from .views import View

Given = tuple[Cell | None, Cell | None]

FIRM_END = 0.6  # with no end of this weight, the floor may still be a labyrinth
NOTCH_GATE = 0.7  # its weight as an end
WHOLE = 0.7  # where one part has this share of the floor, there is no weave to look for
INK_LEVELS = (0.3, 0.55)  # darkness, from faint lines to firm ones
CUT_OFF = 0.05  # of the outline: more, enclosed beside it, is the space within a frame
STILL_CONNECTED = 0.8  # of the largest floor, that true walls leave in one piece


@dataclass(frozen=True)
class Layout:
    rough: FloorPlan
    """Before its breaks were mended."""
    ground: Ground
    choice: Choice

    @property
    def maze(self) -> WallMaze:
        return WallMaze(self.ground.plan, self.choice.start.place, self.choice.goal.place)

    @property
    def joined(self) -> bool:
        return self.ground.joins(self.choice.start.place, self.choice.goal.place)

    @property
    def leads_to_centre(self) -> bool:
        """Whether its floor is in one piece and has an inner end, as a labyrinth's has."""
        inner = any(end.kind != "gate" for end in (self.choice.start, self.choice.goal))
        return inner and self.joined and self.ground.connected > 0.9


def lay_out(view: View, outline: Mask, ink: Ink, given: Given) -> Layout | None:
    """The network's walls, with any ink it overlooked that fits in as walls.

    Ruled lines, paving and stains shatter the floor when taken for walls. True walls never do.
    """
    walls, core = view.layers.walls > 0.5, view.layers.inside > SURELY_INSIDE
    outline = _to_outer_wall(outline, ink)
    plain = _layout(view, ink, floor_plan(walls, outline, core), given)
    if plain is None or plain.ground.plan.bridges:
        return plain
    fringe = masks.grown(outline, 0.3 * ink.pitch)
    for level in INK_LEVELS:
        extra = ink.overlooked(level, fringe)
        if extra.sum() < ink.pitch / 4:
            break
        rough = floor_plan(
            walls | extra, outline | masks.spread(extra & outline, extra, int(ink.pitch)), core
        )
        least_floor = STILL_CONNECTED * plain.ground.areas.max() - (extra & plain.ground.plan.floor).sum()
        if rough is None or masks.parts(rough.floor).areas.max() < least_floor:
            continue
        cautious = _layout(view, ink, rough, given)
        if (
            cautious is not None
            and cautious.ground.areas.max() >= least_floor
            and _is_still_a_maze(cautious, plain)
        ):
            return cautious
    return plain


def _to_outer_wall(outline: Mask, ink: Ink) -> Mask:
    """The outline with any stretch of corridor that it cut off, where the network missed the wall beyond."""
    near = ink.unmarked(INK_LEVELS[0]) & masks.grown(outline, 2 * ink.pitch)
    enclosed = masks.parts(masks.without_holes(outline | near) & ~outline & ~near)
    touching = enclosed.counts(masks.grown(outline, 1)) > ink.pitch / 2
    return outline | masks.grown(enclosed.only(touching & (enclosed.areas < CUT_OFF * outline.sum())), 3)


def _is_still_a_maze(cautious: Layout, plain: Layout) -> bool:
    ends = cautious.choice.start, cautious.choice.goal
    shut_in = any(end.kind == "mark" and end.marks[0].distance(end.place) > 1 for end in ends)
    both_clear = plain.choice.clear and not plain.choice.rival
    return (
        cautious.joined
        and not shut_in
        and (plain.choice.guessed or not cautious.choice.guessed)
        and cautious.ground.areas.max() >= 0.5 * plain.ground.areas.max()
        and cautious.ground.plan.corridor > 0.3 * plain.ground.plan.corridor
        and (cautious.choice.weight > min(plain.choice.weight, 2) - 0.3 or not both_clear)
        and not (both_clear and cautious.choice.rival)
    )


def _layout(view: View, ink: Ink, rough: FloorPlan | None, given: Given) -> Layout | None:
    """The plan with its ends, or, if it has none, the plan freed of its frame."""
    if rough is None:
        return None
    layout = _with_ends(view, ink, rough, given)
    if layout.choice.guessed and (within := unframed(rough)) is not None:
        rough, layout = within, _with_ends(view, ink, within, given)
    if layout.choice.guessed and (notched := with_notches_opened(rough)) is not None:
        ground = Ground(mended(notched))
        found = [End(ground.snapped(place), "gate", NOTCH_GATE) for place in gates(notched)]
        opened = Layout(notched, ground, choose_ends(ground, found, *given))
        return layout if opened.choice.guessed else opened
    return layout


def _with_ends(view: View, ink: Ink, rough: FloorPlan, given: Given) -> Layout:
    ground = Ground(mended(rough))
    if ground.connected < WHOLE and (weave := with_bridges(rough)).bridges:
        ground = Ground(weave)
    plan = ground.plan
    pitch = plan.corridor * min(3, float(plan.inside.sum() / plan.floor.sum()))
    found = possible_ends(ground, find_gates(ground, view, ink), find_marks(view, plan, pitch), pitch)
    choice = choose_ends(ground, found, *given)
    if not any(given) and all(end.weight < FIRM_END for end in found):
        choice = as_labyrinth(ground) or choice
    return Layout(rough, ground, choice)
