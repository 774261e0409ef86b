"""The fields that every kind of saved maze is built from."""

import base64
import math
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Self

import numpy as np
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from mazelens.solver.doubts import Doubt, DoubtKind
from mazelens.solver.errors import BadInput
from mazelens.solver.geometry import Point
from mazelens.solver.places import Cell
from mazelens.solver.walls.plan import Mask
from mazelens.vision.loading import MOST_PIXELS

FURTHEST = 10**7  # pixels

Count = Annotated[int, Field(ge=1, le=FURTHEST)]
Chance = Annotated[float, Field(ge=0, le=1)]
Coordinate = Annotated[float, Field(ge=-FURTHEST, le=FURTHEST), AfterValidator(lambda value: round(value, 2))]
XY = tuple[Coordinate, Coordinate]

_KINDS = {kind.key: kind for kind in DoubtKind}
_CLAUSE_END = re.compile(r"(?<=[.:]) +")


class Saved(BaseModel):
    """Unknown fields are passed over, and null is as good as a missing field."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        return {name: value for name, value in fields.items() if value is not None}


class SavedMaze(Saved):
    kind: str
    title: str = ""
    confidence: Chance | None = None


class SavedDoubt(Saved):
    """`message` and `about_ends` stand for a doubt whose kind is missing, or is one of a later release."""

    kind: str = ""
    message: str
    about_ends: bool = False
    at: XY | None = None
    radius: Annotated[float, Field(ge=0, le=FURTHEST)] = 0.0
    details: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    places: tuple[XY, ...] = ()

    @classmethod
    def of(cls, doubt: Doubt) -> Self:
        return cls(
            kind=doubt.kind.key,
            message=doubt.message,
            about_ends=doubt.about_ends,
            at=doubt.at,
            radius=round(doubt.radius, 2),
            details=doubt.details,
            choices=doubt.choices,
            places=doubt.places,
        )

    def restored(self) -> Doubt:
        kind, details = _KINDS.get(self.kind), self.details
        if kind is None or kind.sentence.count("{}") != len(details):
            kind = DoubtKind.OTHER_ABOUT_ENDS if self.about_ends else DoubtKind.OTHER
            details = (_without_options(self.message),)
        at, places = self.at and Point(*self.at), tuple(map(Point._make, self.places))
        return Doubt(kind, at, self.radius, details=details, choices=self.choices, places=places)


def _without_options(message: str) -> str:
    """The first release stored the command line's wording, which suits no other reader.

    >>> _without_options("The ends are a guess: give --start and --goal.")
    'The ends are a guess.'
    """
    clauses = _CLAUSE_END.split(message)
    kept = [clause for clause in clauses if "--" not in clause]
    return " ".join(kept).rstrip(".:") + "." if 0 < len(kept) < len(clauses) else message


def damaged(what: str) -> BadInput:
    return BadInput(f"The saved maze is damaged ({what}): mend it, or read the picture again.")


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Blame a field for any failure to make sense of it."""
    try:
        yield
    except (BadInput, ValueError, zlib.error):
        raise damaged(f'"{name}" is missing or wrong') from None


def cell_named(name: str | None, field: str) -> Cell | None:
    with reading(field):
        return None if name is None else Cell.named(name)


def packed(mask: Mask) -> str:
    return base64.b64encode(zlib.compress(np.packbits(mask).tobytes())).decode()


def unpacked(text: str, shape: tuple[int, int]) -> Mask:
    count = math.prod(shape)
    if count > MOST_PIXELS:
        raise ValueError("too large")
    size, stream = math.ceil(count / 8), zlib.decompressobj()
    data = stream.decompress(base64.b64decode(text, validate=True), size + 1)
    if not stream.eof or len(data) != size:
        raise ValueError("not of this shape")
    return np.unpackbits(np.frombuffer(data, np.uint8), count=count).reshape(shape).view(np.bool_)
