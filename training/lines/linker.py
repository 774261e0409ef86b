"""Fit the model that links pieces of strand: `python -m training.lines.linker vision/lines/linker.npz`.

It learns from the pieces that the shipped strand network yields, so fit it again after training that.
"""

import argparse
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from scipy.spatial import KDTree
from torch import Tensor, nn

from mazelens.solver.lines.curves import dot, headings, with_orientation
from mazelens.vision.lines.linker import DROP, LOOSE, TIP
from mazelens.vision.lines.links import Candidates, find_candidates
from mazelens.vision.lines.network import label
from training.synthetic.tangles import TanglePage

from .pages import shared_points, training_page, whole_page

FIRST_SEED, PAGES, EPOCHS = 100_000, 2000, 24
HIDDEN, NOISE, BATCH = 96, 0.04, 8
UNKNOWN, LINKS = -1, 3  # a choice is one of these, a way to stay unlinked, or LINKS plus a link's index
NEAR_TIP = 35
WHOLE_EVERY = 4


class Example(NamedTuple):
    link_facts: NDArray[np.float32]
    end_facts: NDArray[np.float32]
    links: NDArray[np.intp]
    choices: NDArray[np.intp]


def lesson(seed: int) -> TanglePage:
    """Three small crowded pages to each whole one, whose strands also have long lonely stretches."""
    if seed % WHOLE_EVERY:
        return training_page(seed)
    return whole_page(seed).resized(np.random.default_rng(seed).uniform(0.65, 1.15))


def example(page: TanglePage) -> Example | None:
    if not (found := find_candidates(label(page.pixels), page.pixels)):
        return None
    return Example(found.link_facts, found.end_facts, found.links, true_choices(found, page))


def true_choices(found: Candidates, page: TanglePage) -> NDArray[np.intp]:
    """What each end should do."""
    choices = np.full(2 * len(found.pieces), DROP)
    if not page.strands:
        return choices
    points, shared = np.concatenate(page.strands), shared_points(page)
    ways = np.concatenate([headings(strand) for strand in page.strands])
    sizes = np.array([len(strand) for strand in page.strands])
    owner = np.repeat(np.arange(len(sizes)), sizes)
    tree, claimed = KDTree(with_orientation(points, ways)), np.zeros(len(points), bool)
    places: dict[
        int, tuple[int, int]
    ] = {}  # an end's point on the strands, and which way along them it faces
    for index in np.argsort([-len(piece) for piece in found.pieces]).tolist():
        piece, along = found.pieces[index], headings(found.pieces[index])
        distance, nearest = (np.asarray(each) for each in tree.query(with_orientation(piece, along)))
        on = distance < 2.2 + page.width / 4
        if on.mean() < 0.5 or (shared | claimed)[nearest[on]].mean() > 0.75:
            continue
        claimed[nearest[on]] = True
        for end, sign in ((2 * index, -1), (2 * index + 1, 1)):
            choices[end] = UNKNOWN
            tail = np.arange(len(piece))[::-sign][:12]
            steps = np.flatnonzero(on[tail] & ~shared[nearest[tail]])
            if len(steps):
                facing = np.sign(dot(along[tail[steps]], ways[nearest[tail[steps]]])).astype(int) * sign
                guesses = nearest[tail[steps]] + facing * steps
                middle = int(np.argsort(guesses)[len(steps) // 2])
                strand = np.flatnonzero(owner == owner[nearest[tail[steps[middle]]]])
                places[end] = int(guesses[middle].clip(strand[0], strand[-1])), int(facing[middle])
    following = {end: _next_end(end, places, owner) for end in places}
    links = {frozenset(pair): index for index, pair in enumerate(found.links.tolist())}
    for end, other in following.items():
        point, facing = places[end]
        if other is None:
            beyond = point + facing * NEAR_TIP
            choices[end] = LOOSE if 0 <= beyond < len(owner) and owner[beyond] == owner[point] else TIP
        elif following[other] == end:
            link = links.get(frozenset((end, other)))
            choices[end] = LOOSE if link is None else LINKS + link
    return choices


def _next_end(end: int, places: dict[int, tuple[int, int]], owner: NDArray[np.intp]) -> int | None:
    point, facing = places[end]
    ahead = [
        (gap, other)
        for other, (there, way) in places.items()
        if way != facing
        and other != end ^ 1
        and owner[there] == owner[point]
        and (gap := (there - point) * facing) > -4
    ]
    return min(ahead)[1] if ahead else None


class Linker(nn.Module):
    def __init__(self, sample: Example) -> None:
        super().__init__()
        self.link, self.end = (
            nn.Sequential(
                nn.Linear(facts.shape[-1], HIDDEN),
                nn.ReLU(),
                nn.Linear(HIDDEN, HIDDEN // 2),
                nn.ReLU(),
                nn.Linear(HIDDEN // 2, out),
            )
            for facts, out in ((sample.link_facts, 1), (sample.end_facts, LINKS))
        )

    def forward(self, page: Example) -> Tensor:
        """The summed surprise at each end's true choice."""
        link_facts, end_facts, pairs, choices = map(torch.from_numpy, page)
        if self.training:  # noise keeps it from leaning on any one fact
            link_facts, end_facts = (
                facts + NOISE * torch.randn(facts.shape[-1]) for facts in (link_facts, end_facts)
            )
        links, ends = self.link(link_facts).mean(dim=(1, 2)).clamp(max=30), self.end(end_facts).clamp(max=30)
        totals = ends.exp().sum(dim=1).index_add(0, pairs.ravel(), links.exp().repeat_interleave(2))
        place = torch.where(
            choices < LINKS, torch.arange(len(ends)) * LINKS + choices, ends.numel() + choices - LINKS
        )
        surprise: Tensor = totals.log() - torch.cat([ends.ravel(), links])[place]
        # Some labels are wrong, where strands lie on each other, so no one end may weigh without limit.
        return -torch.log(torch.exp(-surprise[choices != UNKNOWN]) + 1e-4).sum()


def _joined(pages: list[Example]) -> Example:
    ends, links = (
        np.cumsum([0, *map(len, each)]) for each in ([p.choices for p in pages], [p.links for p in pages])
    )
    return Example(
        np.concatenate([page.link_facts for page in pages]),
        np.concatenate([page.end_facts for page in pages]),
        np.concatenate([page.links + ends[k] for k, page in enumerate(pages)]),
        np.concatenate([page.choices + links[k] * (page.choices >= LINKS) for k, page in enumerate(pages)]),
    )


def fit(examples: list[Example], seed: int = 0) -> Linker:
    torch.manual_seed(seed)
    rng, linker = np.random.default_rng(seed), Linker(examples[0])
    held_out, taught = examples[: len(examples) // 20], examples[len(examples) // 20 :]
    optimiser = torch.optim.AdamW(linker.parameters(), weight_decay=0.15)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.008, EPOCHS * (len(taught) // BATCH), pct_start=0.1
    )
    for epoch in range(EPOCHS):
        linker.train()
        for batch in rng.permutation(len(taught))[len(taught) % BATCH :].reshape(-1, BATCH):
            optimiser.zero_grad()
            (linker(_joined([taught[index] for index in batch])) / 100).backward()
            nn.utils.clip_grad_norm_(linker.parameters(), 1.0)
            optimiser.step()
            schedule.step()
        linker.eval()
        with torch.no_grad():
            surprise = sum(linker(page).item() for page in held_out) / sum(
                len(page.choices) for page in held_out
            )
        print(f"epoch {epoch + 1}: {surprise:.4f} nats an end, held out", flush=True)
    return linker


def save(linker: Linker, out: Path) -> None:
    weights: dict[str, Any] = {name: weight.numpy() for name, weight in linker.state_dict().items()}
    np.savez(out, **weights)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    pages = map(lesson, range(FIRST_SEED, FIRST_SEED + PAGES))
    out = parser.parse_args().out
    save(fit([each for each in map(example, pages) if each]), out)


if __name__ == "__main__":
    main()
