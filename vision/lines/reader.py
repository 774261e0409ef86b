"""Read a tangle: follow its strands in views of several sizes until they agree."""

from dataclasses import replace

import cv2
import numpy as np

from mazelens.solver.doubts import SURE, Doubt, DoubtKind
from mazelens.solver.geometry import Point, Points, resampled
from mazelens.solver.lines.tangle import Tangle, find_crossings

from ..readings import LinesReading, Pixels, ShowStage
from .confidence import confidence_of, warnings_of
from .following import Following, follow
from .labels import read_labels
from .likeness import likeness_of
from .network import label
from .views import Crop
from .voting import Vote, vote

USUAL_SIDE = 560
FIRST_VIEWS, FURTHER_VIEWS = (1, 0.55, 1.5), (1.2, 0.83, 1.4, 1.07, 0.72)  # times the usual side
WORTH_A_LOOK, WORTH_A_GUESS = 0.45, 0.65  # in likeness to a tangle
BEST_WIDTHS = (2.2, 10.0)  # pixels of a view, between which the network sees a strand best
CROP_MARGIN = 0.2
FEWEST_VIEWS = 3
SETTLED, WEAK = 0.97, 0.9  # a strand's chances: to look no further, and to point out where it may go wrong
RING = 22  # pixels of a usual view
STEP = 2.0  # and between the points of a line


def read_tangle(picture: Pixels, *, show: ShowStage | None = None) -> LinesReading | None:
    """The tangle in a picture, if it holds one."""
    result = look_until_settled(picture, show)
    if result is None:
        return None
    likeness, confidence = likeness_of(result.chosen, result.pixel), confidence_of(warnings_of(result))
    if likeness < WORTH_A_GUESS or (likeness < 1 and confidence < SURE):
        return None
    doubts = _doubts(result) if confidence < SURE else []
    if likeness < 1:
        doubts.append(Doubt(DoubtKind.MAY_BE_NO_MAZE))
        confidence *= likeness / 2
    tangle = _tangle(result.chosen, result.pixel)
    return LinesReading(tangle, tuple(doubts), confidence, read_labels(picture, tangle))


def look_until_settled(picture: Pixels, show: ShowStage | None = None) -> Vote | None:
    """The vote of as many views as it takes to leave no weak spot, or to see that this is no tangle."""
    first = _first_look(picture, show)
    if first is None:
        return None
    box, side = _framing(picture, first)
    pixel = float(np.sqrt((box[1] - box[0]).prod())) / side
    readings = [first]
    result = vote(readings, pixel)
    for turn, zoom in enumerate(FURTHER_VIEWS):
        if found := _followed(Crop.of(picture, box, side * zoom, transposed=turn % 2 == 0), show):
            readings.append(found)
            result = vote(readings, pixel)
        if len(readings) >= FEWEST_VIEWS and not result.weak_spots(SETTLED):
            break
        if turn and likeness_of(result.chosen, pixel) < WORTH_A_LOOK:
            break
    return result


def _first_look(picture: Pixels, show: ShowStage | None) -> Following | None:
    """The whole picture at the usual size, or smaller for broad roads, or larger for a tangle far away."""
    full = np.sqrt(picture.shape[0] * picture.shape[1])
    for zoom in FIRST_VIEWS:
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
        width=found.width * float(view.scale.mean()),
        risks=[risk._replace(at=view.to_picture(risk.at)) for risk in found.risks],
    )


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
