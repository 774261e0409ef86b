"""What the glyph network takes and tells apart. Training and reading both depend on this order."""

from string import ascii_lowercase, ascii_uppercase

from mazelens.solver.symbols.grid import ARROWS

SIDE = 32
"""The network sees one glyph as ink from 0 to 1, on a square this many pixels wide."""

LOWER, UPPER = tuple(ascii_lowercase), tuple(ascii_uppercase)
NUMBERS = tuple(map(str, range(101)))
ASTERISK, BLANK, DOT, TARGET, HOUSE = "asterisk", "blank", "dot", "target", "house"
GOAL_WORD, START_WORD = "goal-word", "start-word"
PICTURE = "picture"
TURNED = "turned"
"""A letter or number on its side or upside down."""

MARKS = (ASTERISK, BLANK, DOT, TARGET, HOUSE, GOAL_WORD, START_WORD, PICTURE, TURNED)
LABELS = (*LOWER, *UPPER, *NUMBERS, *ARROWS, *MARKS)
INDEX = {label: index for index, label in enumerate(LABELS)}
