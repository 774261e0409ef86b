"""The fitted model that prices the choices at a piece's end: link it, stop there, or drop the piece."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from .links import Candidates, Facts

TIP, LOOSE, DROP = range(3)
"""An end that is not linked is a strand's tip, or has lost its continuation, or belongs to no one strand."""

RELUCTANCE = 3.0  # to leave an end loose: unlike some training pages, a printed puzzle can be followed
# Training pages are crowded, so their long pieces are often frames. In a sparse puzzle they are strands.
LONG, LONG_DROP = 150, 0.02  # pixels, and the price of dropping each further one


@dataclass(frozen=True, eq=False)
class Prices:
    """Each is minus the logarithm of a chance, summed over the ends concerned."""

    links: NDArray[np.float64]
    stops: NDArray[np.float64]
    drops: NDArray[np.float64]
    """For each piece."""
    tip_chances: NDArray[np.float64]
    """For each end, the chance that it is a tip if the strand stops there."""


def price(candidates: Candidates) -> Prices:
    links = _perceptron("link", candidates.link_facts).mean(axis=(1, 2))
    ends = _perceptron("end", candidates.end_facts)
    totals = np.logaddexp.reduce(ends, axis=1)
    for side in candidates.links.T:
        np.logaddexp.at(totals, side, links)
    stops = np.logaddexp(ends[:, TIP], ends[:, LOOSE] - RELUCTANCE)
    lengths = np.array([len(piece) for piece in candidates.pieces])
    return Prices(
        totals[candidates.links].sum(axis=1) - 2 * links,
        totals - stops,
        (totals - ends[:, DROP]).reshape(-1, 2).sum(axis=1) + (lengths - LONG).clip(0) * LONG_DROP,
        np.exp(ends[:, TIP] - np.logaddexp(ends[:, TIP], ends[:, LOOSE])),
    )


def _perceptron(name: str, facts: Facts) -> NDArray[np.float64]:
    weights, values = _weights(), facts.reshape(-1, facts.shape[-1])
    for layer in range(3):
        values = values.clip(0) if layer else values
        values = values @ weights[f"{name}.{2 * layer}.weight"].T + weights[f"{name}.{2 * layer}.bias"]
    return values.reshape(*facts.shape[:-1], values.shape[-1]).astype(np.float64)


@cache
def _weights() -> dict[str, Facts]:
    with files(__package__).joinpath("linker.npz").open("rb") as file, np.load(file) as archive:
        return dict(archive)
