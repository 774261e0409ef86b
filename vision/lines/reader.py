"""Read a tangle: follow its strands in views of several sizes until they agree."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.doubts import SURE, Doubt, DoubtKind
from mazelens.solver.geometry import Point, Points, resampled
from mazelens.solver.lines.tangle import Tangle, find_crossings

from ..readings import LinesReading, Pixels, ShowStage
from .charts import is_chart
from .confidence import confidence_of, warnings_of
from .following import Following, follow
from .joining import Risk
from .labels import read_labels
from .likeness import likeness_of
from .network import label
from .views import Crop, Manner
from .voting import Vote, votes

USUAL_SIDE = 560
FIRST_ZOOMS = (1, 0.55, 1.5)
FURTHER_VIEWS = (
    Manner(1.2, transposed=True),
    Manner(0.83),
    Manner(1.2, turn=25),
    Manner(1.3, emboldened=True),
    Manner(1.4, transposed=True),
    Manner(0.9, transposed=True, turn=-160, emboldened=True),
    Manner(1.9),
)
WORTH_A_LOOK, WORTH_A_GUESS = 0.45, 0.65  # in likeness to a tangle
BEST_WIDTHS = (2.2, 10.0)  # pixels of a view, between which the network sees a strand best
CROP_MARGIN = 0.2
FEWEST_VIEWS = 3
SETTLED = 0.95  # the confidence at which it looks no further
WEAK = 0.9  # a strand's chance, under which it is pointed out where it may go wrong
RING = 22  # pixels of a usual view
STEP = 2.0  # and between the points of a line


def read_tangle(picture: Pixels, *, show: ShowStage | None = None) -> LinesReading | None:
    """The tangle in a picture, if it holds one."""
    if not (answers := look_until_settled(picture, show)):
        return None
    result = answers[0]
    likeness, confidence = likeness_of(result.chosen, result.pixel), confidence_of(warnings_of(result))
    if likeness < WORTH_A_GUESS or (likeness < 1 and confidence < SURE):
        return None
    doubts = _doubts(result) if confidence < SURE else []
    if likeness >= 1 and is_chart(picture, result.chosen):
        likeness = WORTH_A_GUESS
    if likeness < 1:
        doubts.append(Doubt(DoubtKind.MAY_BE_NO_MAZE))
        confidence *= likeness / 2
    tangle = _tangle(result.chosen, result.pixel)
    return LinesReading(tangle, tuple(doubts), confidence, read_labels(picture, tangle))


def look_until_settled(picture: Pixels, show: ShowStage | None = None) -> list[Vote]:
    """The different answers of the views, the likeliest first.

    It takes as many views as settle the answer, or show that this is no tangle.
    """
    first = _first_look(picture, show)
    if first is None:
        return []
    box, side = _framing(picture, first)
    pixel = float(np.sqrt((box[1] - box[0]).prod())) / side
    readings = [first]
    for count, manner in enumerate(FURTHER_VIEWS, 2):
        if found := _followed(Crop.of(picture, box, side, manner), show):
            readings.append(found)
        if count < FEWEST_VIEWS:
            continue
        answers = sorted(votes(readings, pixel), key=lambda each: -confidence_of(warnings_of(each)))
        if len(readings) >= FEWEST_VIEWS and confidence_of(warnings_of(answers[0])) > SETTLED:
            break
        if all(likeness_of(each, pixel) < WORTH_A_LOOK for each in readings[1:]):
            break
    return answers


def _first_look(picture: Pixels, show: ShowStage | None) -> Following | None:
    """The whole picture at the usual size, or smaller for broad roads, or larger for a tangle far away."""
    full = np.sqrt(picture.shape[0] * picture.shape[1])
    for zoom in FIRST_ZOOMS:
        if zoom > 1 and full < USUAL_SIDE * zoom:
            break
        found = _followed(Crop.of(picture, None, USUAL_SIDE * zoom), show)
        if found and likeness_of(found, full / USUAL_SIDE / max(zoom, 1)) > WORTH_A_LOOK:
            return found
    return None


def _followed(view: Crop, show: ShowStage | None) -> Following | None:
    """The strands in a view, placed on the picture."""
    found = follow(label(view.pixels), view.pixels)
    if show:
        show("strands", _with_strands(view.pixels, found.strands if found else []))
    return found and replace(
        found,
        strands=list(map(view.to_picture, found.strands)),
        loops=list(map(view.to_picture, found.loops)),
        forks=list(map(view.to_picture, found.forks)),
        width=found.width * view.scale,
        risks=[_placed(risk, view) for risk in found.risks],
    )


def _placed(risk: Risk, view: Crop) -> Risk:
    """A line that runs off the picture, as a map's road does, has no tip there."""
    at = view.to_picture(risk.at)
    return risk._replace(at=at, chance=1 if view.is_at_edge(at) and not risk.is_crossing else risk.chance)


def _framing(picture: Pixels, found: Following) -> tuple[Points, float]:
    """The box to look at, and the side that suits its strands."""
    points = np.concatenate(found.strands)
    low, high = points.min(axis=0), points.max(axis=0)
    margin = CROP_MARGIN * (high - low).max()
    box = np.array([low - margin, high + margin]).clip(0, picture.shape[1::-1])
    width = found.width * USUAL_SIDE / np.sqrt((box[1] - box[0]).prod())
    return box, USUAL_SIDE * float(np.clip(np.clip(width, *BEST_WIDTHS) / width, 0.55, 1.3))


def _doubts(result: Vote) -> list[Doubt]:
    return [
        Doubt(
            DoubtKind.CROSSING_UNCLEAR if spot.is_crossing else DoubtKind.STRAND_BREAKS_OFF,
            Point(*spot.at.tolist()),
            RING * result.pixel,
        )
        for spot in result.weak_spots(max(WEAK, result.chances.min()))
    ]


def _tangle(found: Following, pixel: float) -> Tangle:
    lines = [resampled(line, STEP * pixel) for line in (*_in_order(found.strands), *found.loops)]
    for loop in lines[len(found.strands) :]:
        loop[-1] = loop[0]
    return Tangle(tuple(lines), find_crossings(lines, 1.5 * STEP * pixel + found.width / 2), found.width)


def _in_order(strands: list[Points]) -> list[Points]:
    """From left to right and listed from the top, or where most run up and down,
    from the top and listed from the left.
    """
    travel = np.array([strand[-1] - strand[0] for strand in strands])
    axis = int(np.argmax(np.abs(travel).min(axis=0) + np.abs(travel).mean(axis=0)))
    onward = [strand[:: 1 if way[axis] > 0 else -1] for strand, way in zip(strands, travel, strict=True)]
    return sorted(onward, key=lambda strand: strand[0, 1 - axis])


def _with_strands(pixels: Pixels, strands: list[Points]) -> Pixels:
    picture = pixels // 3 + 170
    for index, strand in enumerate(strands):
        colour = cv2.cvtColor(np.array([[[index * 67 % 180, 255, 200]]], np.uint8), cv2.COLOR_HSV2RGB)
        cv2.polylines(picture, [strand.round().astype(np.int32)], False, colour[0, 0].tolist(), 2)
    return np.asarray(picture, np.uint8)
