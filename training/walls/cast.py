"""Teach a pretrained MobileNet where the ends of an illustrated maze are, and which of them is the start.

python -m training.walls.cast [--after STEP]

It prints its losses on pages that it is never taught, and replaces the shipped weights each time. So they are
its checkpoint too, and `--after` the last step that was printed resumes a run.
"""

import argparse
from collections import deque
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import cv2
import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from mazelens.vision.readings import Pixels
from mazelens.vision.walls.cast import BEYOND, CAST, CELL, SIDE

from ..exports import export, exported_state
from ..synthetic import camera, canvas, path_pages, wall_pages
from ..synthetic.canvas import Layer
from ..synthetic.page_mix import Genre
from ..synthetic.pages import Page
from ..synthetic.story_pages import story_page
from .calibration import WEIGHTS
from .pretrained import freeze_depthwise, usual_pixels

Random = np.random.Generator

PRETRAINED = "mobilenetv4_conv_small.e2400_r224_in1k"
STEPS, BATCH, FRESH = 6000, 12, 6  # so many pages of each batch are new
KEPT_PAGES, TRIAL_PAGES, TRIAL_EVERY = 3000, 144, 300
BODY_RATE, HEAD_RATE = 5e-4, 3e-3
WIDTH = 48
OTHER_GENRES: dict[Genre, float] = {
    wall_pages.activity: 4,
    wall_pages.worksheet: 4,
    path_pages.sparse_road: 1,
}
OTHER_SHARE = 0.42
SPREAD = 0.8 * CELL


class Lesson(NamedTuple):
    pixels: Pixels
    starts_and_goals: Layer
    """For each cell, how much of a start and of a goal lies there. An end with no role is half of each."""


class CastNetwork(nn.Module):
    """In: red, green and blue from 0 to 1. Out: each cell's log odds of an end, and of its being a start."""

    def __init__(self) -> None:
        super().__init__()
        body = timm.create_model(PRETRAINED, pretrained=True)
        self.frozen = nn.Sequential(body.conv_stem, body.bn1, body.blocks[0]).requires_grad_(False)
        self.body = body.blocks[1:4]
        freeze_depthwise(self.body)
        self.head = nn.ModuleDict(
            {
                "across": nn.ModuleList(_layer(width, WIDTH, 1) for width in (64, 96, 128)),
                "page": nn.Conv2d(WIDTH, WIDTH, 1),
                "mixing": nn.ModuleList(_layer(WIDTH, WIDTH, 3) for _ in range(3)),
                "out": nn.Conv2d(WIDTH, 2, 1),
            }
        )
        self.head["out"].state_dict()["bias"][0] = -6.5
        self.mean, self.spread = usual_pixels(body.pretrained_cfg)

    def forward(self, pixels: Tensor) -> Tensor:
        features, levels = self.frozen((pixels - self.mean) / self.spread), []
        for stage, across in zip(self.body, self.head["across"], strict=True):
            levels.append(across(features := stage(features)))
        # A drawing is an end only if the page has no better claimant.
        features = self.head["page"](levels[-1].amax((2, 3), keepdim=True))
        for number, mixing in enumerate(self.head["mixing"]):
            features = functional.interpolate(features, scale_factor=2.0) if number else features
            features = mixing(features + levels.pop())
        return self.head["out"](features)


def _layer(before: int, after: int, side: int) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(before, after, side, 1, side // 2, bias=False), nn.BatchNorm2d(after), nn.ReLU()
    )


def train(done: int, rng: Random) -> None:
    network, shipped = CastNetwork(), WEIGHTS.with_name(CAST)
    if done:
        network.load_state_dict(network.state_dict() | exported_state(shipped))
    optimiser = torch.optim.AdamW([{"params": part.parameters()} for part in (network.body, network.head)])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, [BODY_RATE, HEAD_RATE], STEPS, pct_start=0.08)
    for _ in range(done):
        optimiser.step()  # with no gradients yet, only the schedule moves on
        schedule.step()
    seeds = [*range(TRIAL_PAGES), *range(TRIAL_PAGES + done * FRESH, 10**6)]
    # Another process draws the pages meanwhile.
    lessons = iter(torch.utils.data.DataLoader(seeds, num_workers=1, collate_fn=_lesson, prefetch_factor=30))
    trial = _batch(list(islice(lessons, TRIAL_PAGES)), rng)
    kept = deque(islice(lessons, 10 * BATCH), KEPT_PAGES)
    for step in range(done + 1, STEPS + 1):
        old = [kept[number] for number in rng.integers(len(kept), size=BATCH - FRESH)]
        kept += (fresh := list(islice(lessons, FRESH)))
        network.train().frozen.eval()
        optimiser.zero_grad()
        _losses(network, *_batch(old + fresh, rng)).sum().backward()
        optimiser.step()
        schedule.step()
        if step % TRIAL_EVERY == 0:
            with torch.no_grad():
                print(step, "place {:.3f} role {:.3f}".format(*_losses(network.eval(), *trial)), flush=True)
            export(network, 3, partial := shipped.with_suffix(".partial"), folded=False)
            partial.replace(shipped)


def _losses(network: CastNetwork, pixels: Tensor, truth: Tensor) -> Tensor:
    """The chances round a place add up to that of an end there, however vague the place is."""
    (odds, start_odds), ends = network(pixels).unbind(1), truth.sum(dim=1)
    place = functional.binary_cross_entropy_with_logits(odds, ends, reduction="sum")
    role = -(truth * functional.logsigmoid(torch.stack([start_odds, -start_odds], dim=1))).sum()
    return torch.stack([place, role]) / ends.sum()


def _lesson(seeds: Sequence[int]) -> Lesson:
    rng = np.random.default_rng([*seeds, SIDE])
    if rng.random() < OTHER_SHARE:
        across = canvas.log_uniform(rng, 6, 22)
        page = canvas.one_of(OTHER_GENRES, rng)(SIDE, SIDE * rng.uniform(0.56, 0.8) / across, across, rng)
    else:
        page = story_page(SIDE, rng)
    page = page.photographed(rng, rng.uniform(0.1, 0.6), zoom=1) if rng.random() < 0.07 else page
    truth = np.zeros((2, SIDE // CELL, SIDE // CELL), np.float32)
    for end in (end for end in page.ends if (end.gate or end.marked) and not end.ornament):
        across, down = np.exp(-0.5 * ((np.arange(CELL / 2, SIDE, CELL) - end.at[:, None]) / SPREAD) ** 2)
        shares = {"start": (1, 0), "goal": (0, 1), "either": (0.5, 0.5)}[end.role]
        truth += np.multiply.outer(shares, np.outer(down, across)) * (CELL / SPREAD) ** 2 / (2 * np.pi)
    return Lesson(_trimmed(page, rng), truth)


def _trimmed(page: Page, rng: Random) -> Pixels:
    """A page may stop just beyond its maze, where no end stands."""
    pixels = np.full_like(page.pixels, BEYOND)
    places = [*np.argwhere(page.inside[::4, ::4] > 0.5)[:, ::-1] * 4]
    places += [end.at + sign * (0.9 * end.size + 8) for end in page.ends for sign in (-1, 1)]
    margins = rng.uniform(0, 70, (2, 2)) * rng.choice([0.3, 1, 9])
    left, top = (np.min(places, axis=0) - margins[0]).clip(0).astype(int)
    right, bottom = (np.max(places, axis=0) + margins[1]).astype(int)
    pixels[top:bottom, left:right] = page.pixels[top:bottom, left:right]
    return pixels


def _batch(lessons: Sequence[Lesson], rng: Random) -> tuple[Tensor, Tensor]:
    pixels, truth = zip(*(_varied(*lesson, rng) for lesson in lessons), strict=True)
    planes = np.array(pixels).transpose(0, 3, 1, 2).copy()
    return torch.from_numpy(planes) / 255, torch.from_numpy(np.array(truth))


def _varied(pixels: Pixels, truth: Layer, rng: Random) -> Lesson:
    """Mirrored, grey or coarse."""
    if rng.random() < 0.5:
        pixels, truth = pixels[:, ::-1], truth[..., ::-1]
    if rng.random() < 0.07:
        pixels = np.asarray(np.dstack([cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)] * 3), np.uint8)
    if rng.random() < 0.3:
        blurred = np.asarray(cv2.GaussianBlur(pixels, (0, 0), rng.uniform(0.3, 0.8)), np.uint8)
        pixels = camera.compressed(blurred, int(rng.integers(65, 100)))
    return Lesson(pixels, truth)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--after", type=int, default=0, metavar="STEP")
    cv2.setNumThreads(1)
    torch.manual_seed(0)
    train(parser.parse_args().after, np.random.default_rng(0))
