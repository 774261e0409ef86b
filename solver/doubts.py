"""What may be wrong with a reading or an answer.

A doubt states facts and names no option or button. The command line, the web page and the gallery
each word its `Remedy` for their own users, so a new kind of doubt is one line of `DoubtKind`.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum

from .geometry import Point
from .places import Cell

EVEN_CHANCE = 0.5
SURE = 0.8
"""The least confidence of an answer that is given without a doubt."""


class Remedy(Enum):
    """What settles a doubt, in words that suit a caller of the library."""

    ENDS = "Choose the start and the goal."
    WALLS = "Check the walls there, or retake the picture closer."
    ROUTE = "Check the route, or retake the picture closer."
    CELL = "Check the cell."
    VIA = "Name the places that the route must pass."
    RULE = "Check the cells, or choose the rule."
    CROSSING = "Check which strand goes where, or retake the picture closer."
    SHARPER = "Take a sharper, closer picture in even light."
    WHOLE = "Retake the picture with the whole maze in view."
    ANGLE = "Retake the picture from another angle."
    NONE = ""


class DoubtKind(Enum):
    """Each is a sentence, whose gaps a doubt's `details` fill, and a remedy. Its name is stored in files."""

    # Any maze
    CUT_OFF = "This maze runs off the edge of the picture.", Remedy.WHOLE
    GLARE = "Glare may hide part of the maze here.", Remedy.ANGLE
    HARD_TO_READ = "This maze is hard to make out.", Remedy.ROUTE
    READINGS_DISAGREE = "Readings of this maze disagree about the route.", Remedy.ROUTE
    MAY_BE_NO_MAZE = "This may be no maze at all.", Remedy.ROUTE
    THINGS_TO_COLLECT = 'The page says "{}", which this route may not do.', Remedy.VIA
    EXTRA_RULE = 'The page says "{}", which this route may not obey.', Remedy.VIA
    OTHER = "{}", Remedy.NONE

    # Its ends
    NO_START = "It is not clear where this maze begins.", Remedy.ENDS
    ENDS_UNCLEAR = "The ends of this maze are not clear.", Remedy.ENDS
    ENDS_GUESSED = "The ends are a guess, from the marks in {} and {}.", Remedy.ENDS
    RIVAL_ENDS = "This could be an end too.", Remedy.ENDS
    END_FAR_FROM_FLOOR = "The given end is far from this maze, and was moved here.", Remedy.ENDS
    WORDS_UNREAD = "Words that may mark the ends could not be read.", Remedy.ENDS
    OTHER_ABOUT_ENDS = "{}", Remedy.ENDS

    # Walls
    END_WALLED_OFF = "This end seems walled off, so the route may reach it from the wrong side.", Remedy.WALLS
    POSSIBLE_WALL = "A line here may be a wall across the route.", Remedy.WALLS
    POSSIBLE_GAP = "This wall may have a gap that gives a shorter route.", Remedy.WALLS
    ONLY_THROUGH_WALL = "There is a route only if the way is open here.", Remedy.WALLS
    WALLS_AS_PATH = (
        "The path is what was read as wall, and may have false breaks or joins.",
        Remedy.ROUTE,
    )

    # Typed walls
    UNKNOWN_MARK = (
        "{} (line {}) holds '{}', which is taken for floor. If it is a wall, type it as one.",
        Remedy.NONE,
    )
    WALL_SYMBOL_UNCLEAR = (
        "'{}' is taken for wall, but '{}' may be. Add a line such as \"wall: {}\".",
        Remedy.NONE,
    )
    SIZE_DIFFERS = (
        "The text says {} by {}, but has {} rows of {} cells. Correct one or the other.",
        Remedy.NONE,
    )

    # Workbooks
    UNKNOWN_LOOK = (
        "{} is taken for floor, but may show a wall. If so, style it as the other walls.",
        Remedy.NONE,
    )
    FILLS_ARE_PATH = "The filled cells are taken for the path, as only they join the ends.", Remedy.NONE

    # Symbols
    CELL_UNCLEAR = "{} was read as {} but may be {}.", Remedy.CELL
    CELL_DECIDES = "{} was read as {} but may be {}, which changes the answer.", Remedy.CELL
    MORE_CELLS_UNCLEAR = "More cells are in doubt ({}).", Remedy.SHARPER
    ROW_LEFT_OUT = "An outer row or column could not be read, and was left out.", Remedy.SHARPER
    NO_RULE_SUITS = "No usual rule suits this grid, so it is misread or no maze.", Remedy.RULE
    CAPTION_HAS_NO_ROUTE = "The caption's rule has no route, but another has one of {} moves.", Remedy.RULE
    RULES_TIE = "Two rules suit this maze, with routes of {} and {} moves.", Remedy.RULE
    CAPTION_UNREAD = "Any instruction on the page went unread. {}", Remedy.NONE
    TWIST_ASSUMED = "The plain rule, {}, has no route, and no twist was stated.", Remedy.RULE
    INSTRUCTION_UNUSED = 'The page says "{}", which this rule does not account for.', Remedy.RULE
    SYMBOL_UNUSED = "The {} play no part in this rule.", Remedy.RULE
    MARK_UNUSED = "{} is marked as an end, but this route neither begins nor ends there.", Remedy.ENDS
    RUN_CUT_SHORT = "The order runs on past {}, so this route may leave some of it out.", Remedy.ENDS
    ORDER_UNKNOWN = "There are too many pictures to guess their order.", Remedy.RULE

    # Tangled lines
    CROSSING_UNCLEAR = "The strands could go either way here.", Remedy.CROSSING
    STRAND_BREAKS_OFF = "A strand seems to stop here, and may go on.", Remedy.CROSSING

    def __init__(self, sentence: str, remedy: Remedy) -> None:
        self.sentence, self.remedy = sentence, remedy

    @property
    def key(self) -> str:
        """Its name in JSON."""
        return self.name.lower().replace("_", "-")


@dataclass(frozen=True)
class Doubt:
    """Something to check.

    >>> Doubt(DoubtKind.ENDS_GUESSED, details=("B2", "D4")).message
    'The ends are a guess, from the marks in B2 and D4. Choose the start and the goal.'
    """

    kind: DoubtKind
    at: Point | None = None
    """The middle of a ring to draw, if the doubt has a place."""
    radius: float = 0.0
    cell: Cell | None = None
    """The cell of a symbol maze that it concerns."""
    details: tuple[str, ...] = ()
    """One for each gap in the kind's sentence."""
    choices: tuple[str, ...] = ()
    """The symbols or the rules that would settle it, likeliest first."""
    places: tuple[Point, ...] = ()
    """Other likely ends, likeliest first."""

    @property
    def problem(self) -> str:
        return self.kind.sentence.format(*self.details)

    @property
    def remedy(self) -> Remedy:
        return self.kind.remedy

    @property
    def message(self) -> str:
        """The problem, and what to do about it."""
        return f"{self.problem} {self.remedy.value}".rstrip()

    @property
    def about_ends(self) -> bool:
        """Whether it goes away once the user chooses the ends."""
        return self.remedy is Remedy.ENDS

    def moved(self, move: Callable[[Point], Point], zoom: float) -> "Doubt":
        """The same doubt on another drawing of its maze."""
        places = tuple(map(move, self.places))
        return replace(self, at=self.at and move(self.at), radius=self.radius * zoom, places=places)


def confidence_of(estimate: float | None, doubts: tuple[Doubt, ...]) -> float:
    """The chance that an answer is right: its reader's estimate, or else all that its doubts can tell."""
    if estimate is not None:
        return estimate
    return EVEN_CHANCE if doubts else 1.0
