"""How each kind of wall maze is laid out, and how its ends are marked."""

from dataclasses import replace

from .end_marks import Manner
from .layouts import Habits

ANY_TILING = {"squares": 6, "rings": 1.6, "hexagons": 0.7, "triangles": 0.5, "pebbles": 0.9}
PRINTABLE = Habits(
    {"gates": 6, "centre": 1.2, "inside": 2, "escape": 0.6},
    ANY_TILING,
    distorted=0.2,
    curved=0.15,
    freehand=0.04,
    whorls=0.05,
    wide_gates=0.1,
    narrow_gates=0.08,
    winding=0.22,
)
ACTIVITY = replace(
    PRINTABLE,
    figure=0.2,
    notches=0.25,
    clearings=0.8,
    decoys=0.25,
    curved=0.3,
    distorted=0.25,
    framed=0.16,
    freehand=0.09,
)
WORKSHEET = replace(
    ACTIVITY,
    ends={"gates": 8, "centre": 1, "inside": 1, "escape": 0.4},
    tilings={"squares": 7, "rings": 1.2, "hexagons": 0.4},
    distorted=0.04, curved=0.12, freehand=0, whorls=0, framed=0.1, notches=0.3, loops=0.1, winding=0.08,
)  # fmt: skip
ROOMS = replace(WORKSHEET, tilings={"squares": 7, "hexagons": 1}, framed=0, loops=0.4, doorways=True)
DOODLE = replace(
    PRINTABLE,
    ends={"gates": 5, "centre": 0.7, "inside": 4, "escape": 0.4},
    distorted=0.7,
    loops=0.5,
    freehand=0.33,
    wide_gates=0.15,
)
PLAN = Habits(
    {"gates": 1, "centre": 6, "inside": 0.3},
    {"squares": 3, "rings": 5, "pebbles": 1.0},
    distorted=0.6, curved=0.35, winding=0.4, decoys=0.12, figure=0.03, whorls=0.03,
)  # fmt: skip
GAME = Habits(
    {"gates": 2, "inside": 5, "escape": 2}, {"squares": 1.0}, 0.03, 0, 0, 0, 0.1, loops=0.6, winding=0
)

PLAIN_MARKS: dict[Manner, float] = {
    (): 5, ("arrow",): 3.5, ("word",): 2, ("arrow", "word"): 1.2, ("spot",): 4, ("letter",): 1,
    ("spot", "word"): 0.4, ("picture",): 1, ("cell",): 1, ("bar",): 1.5,
}  # fmt: skip
PICTURE_MARKS: dict[Manner, float] = {
    ("picture",): 5, ("arrow", "picture"): 4, ("word", "picture"): 1, ("arrow", "word", "picture"): 1,
    ("arrow",): 2.5, ("arrow", "word"): 1, ("word",): 1, ("spot", "picture"): 0.4, (): 0.3,
    ("letter", "picture"): 0.3, ("arrow", "letter"): 0.3,
}  # fmt: skip
PEN_MARKS: dict[Manner, float] = {(): 4, ("spot",): 5, ("arrow",): 1.5, ("word",): 1.5, ("letter",): 1}
PLAN_MARKS: dict[Manner, float] = {(): 8, ("arrow",): 1, ("letter",): 1, ("word",): 0.4, ("picture",): 1}
